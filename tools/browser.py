"""Drive real JupyterLab in the system's Chromium. Tests and benchmarks import this.

To run a notebook and photograph it from top to bottom:

    python -m tools.browser notebooks/04_summarize.ipynb shots
"""

import argparse
import functools
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from playwright.sync_api import Browser, Locator, Page, Route, sync_playwright

from gnb_core._support.files import write_new

PATIENCE = 180  # seconds
BROWSERS = (
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
NOTEBOOK = "jupyterapp.shell.currentWidget"
LIVE_PICTURE = ".gnb-live img, img.gnb-live"
SLIDER = ".noUi-handle, .ui-slider-handle"  # in ipywidgets 8 and 7

WATCH_PICTURE = """(picture, patience) => {
    window.nextPicture = new Promise((resolve, reject) => {
        picture.addEventListener("load", () => resolve(), {once: true});
        setTimeout(() => reject(new Error("The picture did not change.")), patience);
    });
}"""


def find_chromium() -> str | None:
    """Return the browser that the CHROMIUM variable names, or else the first one installed."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@functools.cache
def launch_options() -> dict[str, Any]:
    """Return how to start Chromium without its address bar's popups, which cost a second a window.

    Chromium reads only one list of features to disable, so a trial start finds Playwright's own.
    """
    chromium = find_chromium()
    if not chromium:
        raise FileNotFoundError("Install Chromium, or set CHROMIUM to a Chrome-like browser.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        browser.close()
    disabled = re.findall(r"--disable-features=([\w,]+)", command)
    features = ",".join([*disabled, "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"])
    return {"executable_path": chromium, "args": [f"--disable-features={features}"]}


@contextmanager
def running_chromium() -> Iterator[Browser]:
    options = launch_options()
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser


@contextmanager
def offline_page(
    width: int = 1280,
    height: int = 900,
    scale: float = 1,
    blocked: list[str] | None = None,
    browser: Browser | None = None,
) -> Iterator[Page]:
    """Open a page that reaches only this machine. Other requests are added to `blocked`.

    The page starts with no storage and no cache, also in a `browser` that has shown others.
    """
    refused = [] if blocked is None else blocked
    with nullcontext(browser) if browser else running_chromium() as running:
        page = running.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        page.set_default_timeout(PATIENCE * 1000)

        def refuse(route: Route) -> None:
            refused.append(route.request.url)
            route.abort()

        page.route(re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])"), refuse)
        yield page
        for context in running.contexts:
            context.close()


def saved_pictures(notebook: Path) -> int:
    """Return how many pictures a notebook file holds, and so a page should show."""
    cells = json.loads(notebook.read_bytes())["cells"]
    return sum("image/png" in o.get("data", {}) for cell in cells for o in cell.get("outputs", []))


def printed_pages(page: Page) -> set[int]:
    """Return how many sides the page takes on A4 and on Letter paper."""
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter")}


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def lab_server(
    folder: Path | None,
    options: Sequence[str] = (),
    command: Sequence[str] = (),
    log: Path | None = None,
) -> Iterator[str]:
    """Run `gnb lab` on a free loopback port, and yield its address with the token.

    The user's own Jupyter settings are neither read nor changed. `command` replaces `gnb lab`,
    and `log` is a file for what it prints.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        private = {f"JUPYTER_{name}_DIR": scratch for name in ("CONFIG", "DATA", "RUNTIME")}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        log = log or home / "log"
        with log.open("w") as printed:
            server = subprocess.Popen(
                [
                    *(command or [sys.executable, "-m", "gnb_core.cli", "lab"]),
                    *([str(folder)] if folder else []),
                    *["--no-browser", "--allow-root", "--ip=127.0.0.1"],
                    *[f"--port={port}", "--port-retries=0"],
                    *["--LabApp.expose_app_in_browser=True", *options],
                ],
                env={**os.environ, **private, "JUPYTER_TOKEN": token},
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=printed,
            )
        try:
            deadline = time.monotonic() + PATIENCE
            while not is_listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/?token={token}"
        finally:
            server.terminate()
            server.wait(PATIENCE)


@dataclass
class Lab:
    """JupyterLab in a browser page, with the learner's folder behind it."""

    page: Page
    url: str
    folder: Path
    blocked: list[str] = field(default_factory=list)

    def open(self, name: str) -> None:
        """Open a notebook of the folder, and wait for its kernel."""
        address = urlsplit(self.url)
        path = f"{address.path}lab/tree/{quote(name)}"
        self.page.goto(address._replace(path=path).geturl())
        self.wait_for(name)

    def wait_for(self, name: str) -> None:
        """Wait until this notebook is in front, with its kernel ready."""
        self.page.wait_for_function(
            f"""name => window.jupyterapp && {NOTEBOOK}?.context?.path === name
                && {NOTEBOOK}.sessionContext.session?.kernel?.status === "idle" """,
            arg=name,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name: str, **arguments: object) -> None:
        """Run one of JupyterLab's commands, such as "docmanager:save", and wait for it."""
        self.page.evaluate(
            """([name, args, patience]) => new Promise((resolve, reject) => {
                jupyterapp.commands.execute(name, args).then(() => resolve(), reject);
                setTimeout(() => reject(new Error(name + " did not finish.")), patience);
            })""",
            [name, arguments, PATIENCE * 1000],
        )

    def run_all(self) -> None:
        """Run every cell, and wait until the kernel is idle and the widgets are drawn."""
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            f"""() => {NOTEBOOK}.sessionContext.session.kernel.status === "idle"
                && !{NOTEBOOK}.node.textContent.includes("Loading widget...")"""
        )

    def errors(self) -> list[str]:
        """Return the exceptions and broken widgets that the open notebook shows."""
        broken = self.page.locator(".jupyter-widgets-error-widget").count()
        return [
            "A widget failed to draw: see the browser's console."
        ] * broken + self.page.evaluate(
            f"""() => {NOTEBOOK}.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error")
                .map(output => output.ename + ": " + output.evalue)"""
        )

    def live(self, number: int = 0, with_slider: bool = False) -> Locator:
        """Scroll to an output that holds a live picture, counting from 0, and return it."""
        outputs = self.page.locator(".jp-OutputArea-output", has=self.page.locator(LIVE_PICTURE))
        if with_slider:
            outputs = outputs.filter(has=self.page.locator(SLIDER))
        outputs.nth(number).scroll_into_view_if_needed()
        return outputs.nth(number)

    def nudge(self, output: Locator) -> None:
        """Move an output's first slider one step to the right, and wait for the new picture."""
        output.locator(SLIDER).first.focus()
        picture = output.locator(LIVE_PICTURE).first
        picture.evaluate("picture => picture.decode()")
        picture.evaluate(WATCH_PICTURE, 30_000)
        self.page.keyboard.press("ArrowRight")
        self.page.evaluate("nextPicture")

    def screenshots(self, folder: Path, stem: str) -> list[Path]:
        """Photograph the open notebook one screen at a time, with a little overlap."""
        folder.mkdir(parents=True, exist_ok=True)
        view = self.page.locator(".jp-NotebookPanel:visible .jp-WindowedPanel-outer")
        last_cell = view.locator(".jp-Cell").last
        # JupyterLab scrolls to the end after Run All, and lays cells out as they near the view.
        self.page.wait_for_timeout(1000)
        view.evaluate("view => view.scrollTo(0, 0)")
        paths: list[Path] = []
        while True:
            self.page.wait_for_timeout(400)
            paths.append(folder / f"{stem}-{len(paths) + 1:02}.png")
            view.screenshot(path=paths[-1])
            if last_cell.evaluate("cell => cell.getBoundingClientRect().bottom < innerHeight - 20"):
                return paths
            view.evaluate("view => view.scrollBy(0, view.clientHeight - 80)")


@contextmanager
def open_lab(
    *notebooks: Path,
    folder: Path | None = None,
    width: int = 1280,
    height: int = 900,
    scale: float = 1,
    log: Path | None = None,
) -> Iterator[Lab]:
    """Start `gnb lab` and a browser. `notebooks` join the lessons in a (temporary) folder."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = folder or Path(scratch)
        for notebook in notebooks:
            write_new(folder / notebook.name, notebook.read_bytes())
        blocked: list[str] = []
        with (
            lab_server(folder, log=log) as url,
            offline_page(width, height, scale, blocked) as page,
        ):
            yield Lab(page, url, folder, blocked)


def main() -> int:
    parser = argparse.ArgumentParser(description="Run a notebook in JupyterLab and photograph it.")
    parser.add_argument("notebook", type=Path)
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--width", type=int, default=1100)
    parser.add_argument("--height", type=int, default=1600)
    parser.add_argument("--dark", action="store_true", help="use JupyterLab's dark theme")
    parser.add_argument("--unrun", action="store_true", help="show the saved outputs")
    options = parser.parse_args()
    with open_lab(options.notebook, width=options.width, height=options.height) as lab:
        lab.open(options.notebook.name)
        lab.command("application:toggle-left-area")
        if options.dark:
            lab.command("apputils:change-theme", theme="JupyterLab Dark")
            lab.page.locator("body[data-jp-theme-light=false]").wait_for()
        if not options.unrun:
            lab.run_all()
        print(*lab.screenshots(options.outdir, options.notebook.stem), sep="\n")
        problems = lab.errors() + [f"Blocked a request for {url}" for url in lab.blocked]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
