"""Every slider of every lesson in real JupyterLab, against an image of one pixel."""

import statistics
import textwrap

from benchmarks.browser import ONE_PIXEL, milliseconds
from benchmarks.timing import Rows
from tools.browser import LIVE_PICTURE, SLIDER, Lab, open_lab
from tools.refresh import LESSONS

MOVES = 6


def _slowest_slider(lab: Lab, number: int) -> tuple[str, float]:
    output, times = lab.live(number, with_slider=True), []
    for place, handle in enumerate(output.locator(SLIDER).all()):
        now, top = (float(handle.get_attribute(f"aria-value{end}") or 0) for end in ("now", "max"))
        keys = ["ArrowRight", "ArrowLeft"][:: 1 if now < top else -1]
        moves = []
        for move in range(MOVES):
            lab.page.wait_for_timeout(150)
            moves.append(lab.nudge(output, place, keys[move % 2]))
        times.append(statistics.median(moves))
    return output.locator("[role=img]").first.get_attribute("aria-label") or "", max(times)


def rows() -> Rows:
    yield "Lesson", "Picture", "Slowest slider", "Against one pixel"
    floor = milliseconds(ONE_PIXEL)
    yield "", "A single pixel", f"{floor:.0f} ms", ""
    for path in LESSONS:
        if "Live picture" not in path.read_text("utf-8"):
            continue
        with open_lab(scale=2) as lab:
            lab.open(path.name)
            lab.run_all()
            lab.page.wait_for_timeout(2000)
            outputs = lab.page.locator(".jp-OutputArea-output", has=lab.page.locator(LIVE_PICTURE))
            for number in range(outputs.filter(has=lab.page.locator(SLIDER)).count()):
                alt, time = _slowest_slider(lab, number)
                picture = textwrap.shorten(alt, 50, placeholder="...")
                yield path.name[:2], picture, f"{time:.0f} ms", f"**{time / floor:.1f}x**"
