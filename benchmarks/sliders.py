"""Every slider of every lesson in real JupyterLab, against an image of one pixel."""

import textwrap

from benchmarks.browser import ONE_PIXEL, key_to_picture, milliseconds
from benchmarks.timing import Rows
from tools.browser import LIVE_PICTURE, SLIDER, Lab, open_lab
from tools.refresh import LESSONS

MOVES = 11


def _slowest_slider(lab: Lab, number: int) -> tuple[str, float]:
    output = lab.live(number, with_slider=True)
    times = [key_to_picture(handle, MOVES) for handle in output.locator(SLIDER).all()]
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
