"""The site's pictures: the build, the first move, and a step beside the same step in JupyterLab.

The site is built twice, first with no recordings, unless BUILT_SITE names a full build to use.
The browser has a 2x screen, an empty cache, and a line of 10 Mbit/s and 50 ms.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page

from benchmarks.browser import key_to_picture
from benchmarks.timing import Rows, seconds, shown
from tools.browser import SLIDER, offline_page, open_lab
from tools.build_site import BUILD
from tools.site.lesson import ROOT
from tools.site.serving import served

LINE = {"latency": 50, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
# The first pictures with a slider in some lessons. Each step of these changes the image.
PICTURES = {
    "00_overview": ["bayes_areas", "normal_curve"],
    "02_split": ["split_weight"],
    "04_summarize": ["fit_by_hand", "curves_grid"],
}
KEYS = (["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * 2
PAUSE = 300  # milliseconds between two presses
# The player names the canvas once it has drawn. Reading a pixel makes the browser finish the work.
WATCH = """figure => {
    window.nextFrame = new Promise(resolve => {
        let pressed;
        addEventListener("keydown", () => pressed = performance.now(), {once: true, capture: true});
        new MutationObserver((_, observer) => {
            if (!pressed || figure.matches(".gnb-waiting")) return;
            figure.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
            resolve(performance.now() - pressed);
            observer.disconnect();
        }).observe(figure, {attributeFilter: ["aria-label"], subtree: true});
    });
}"""

# A visitor who goes straight to the first slider. It runs in the page, as a driver adds delays.
MOVE_AT_ONCE = """addEventListener("DOMContentLoaded", () => {
    const slider = document.querySelector(".gnb-player [type=range]");
    if (!slider) return document.querySelector("article a[href*='00_overview']").click();
    const caption = slider.closest("figure").querySelector("[role=status]");
    const moved = () => requestAnimationFrame(() => window.movedAt = Date.now());
    new MutationObserver(() => slider.closest(".gnb-waiting") || moved())
        .observe(caption, {childList: true});
    slider.focus();
    slider.stepUp();
    slider.dispatchEvent(new Event("input", {bubbles: true}));
});"""


@contextmanager
def _visitor() -> Iterator[tuple[Page, list[int]]]:
    """A browser on the slow line, and the size of each response that it has had."""
    with offline_page(scale=2) as page:
        page.unroute_all()  # a route turns the browser's cache off
        sizes: list[int] = []
        tools = page.context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **LINE})
        yield page, sizes


def _press(figure: Locator, key: str) -> float:
    figure.get_by_role("slider").first.focus()
    figure.evaluate(WATCH)
    figure.page.keyboard.press(key)
    return figure.page.evaluate("nextFrame")


def _with_slider(page: Page, place: int) -> Locator:
    return page.locator(".gnb-player:has([type=range])").nth(place)


def _first_move(address: str) -> tuple[float, int]:
    """The seconds from the link to a moved slider, and the bytes once all has been fetched."""
    with _visitor() as (page, sizes):
        page.add_init_script(MOVE_AT_ONCE)
        start = time.time()
        page.goto(address, wait_until="commit")
        page.wait_for_function("window.movedAt")
        taken = page.evaluate("movedAt") / 1000 - start
        page.wait_for_timeout(2000)
        return taken, sum(sizes)


def _step(figure: Locator) -> float:
    """The median milliseconds of a step."""
    times = []
    for key in KEYS:
        figure.page.wait_for_timeout(PAUSE)
        times.append(_press(figure, key))
    return statistics.median(times)


def _steps(address: str, lesson: str) -> Iterator[tuple[str, str]]:
    names, ours = PICTURES[lesson], []
    with _visitor() as (page, _):
        page.goto(f"{address}notebooks/{lesson}.html")
        for place in range(len(names)):
            figure = _with_slider(page, place)
            figure.scroll_into_view_if_needed()
            figure.locator("canvas").wait_for()
            ours.append(_step(figure))
    with open_lab(scale=2) as lab:
        lab.open(f"{lesson}.ipynb")
        lab.run_all()
        for place, (name, own) in enumerate(zip(names, ours, strict=True)):
            slider = lab.live(place, with_slider=True).locator(SLIDER).first
            peer = key_to_picture(slider, len(KEYS))
            result = f"{own:.1f} ms, against {peer:.0f} ms in JupyterLab: **{peer / own:.0f}x**"
            yield f"A step of `{name}`", result


def _build() -> None:
    command = [sys.executable, "-m", "tools.build_site"]
    subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=True)


def rows() -> Rows:
    yield "What", "Result"
    site = Path(os.environ.get("BUILT_SITE", BUILD / "site"))
    if "BUILT_SITE" not in os.environ:
        shutil.rmtree(BUILD / "cache" / "pictures" / "full", ignore_errors=True)
        yield "A full build", shown(seconds(_build))
        yield "A second build, with nothing changed", shown(seconds(_build))
    for name, folder in ("The site", site), ("Its pictures", site / "_static" / "pictures"):
        sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
        yield name, f"{sum(sizes) / 1e6:.0f} MB in {len(sizes):,} files"
    with served(site) as address:
        for name, link in ("lesson 00", "notebooks/00_overview.html"), ("the front page", ""):
            times, fetched = zip(*(_first_move(address + link) for _ in range(3)), strict=True)
            result = f"{shown(statistics.median(times))}, {max(fetched) / 1e6:.2f} MB"
            yield f"From a link to {name} to a moved slider", result
        for lesson in PICTURES:
            yield from _steps(address, lesson)
