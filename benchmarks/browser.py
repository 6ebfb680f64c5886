"""Key press to new picture in real JupyterLab on a 2x screen, against `interact` and ipympl.

All three draw the same figure with the same code, and none recomputes the band of accuracies.
"""

import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as NoAnswer

from benchmarks.timing import Rows
from tools.browser import SLIDER, open_lab

SET_UP = """
import ipywidgets as ipw, matplotlib.pyplot as plt
import gnb_core as gnb
from gnb_core.plots import splits

iris, known, compute = gnb.load("iris"), {}, splits.repeated_splits
splits.repeated_splits = lambda t, c, w, n: known[w] if w in known else known.setdefault(w, compute(t, c, w, n))
slider = ipw.FloatSlider(0.67, min=0.01, max=0.99, step=0.01)
"""  # noqa: E501
WAYS = {
    "ours": 'gnb.widgets.NAME(iris, "species")',
    "interact": """
%matplotlib inline
@ipw.interact(weight=slider)
def draw(weight):
    plt.figure(gnb.plots.NAME(iris, "species").at(weight=weight).figure)
    plt.show()
""",
    "ipympl": """
%matplotlib widget
picture = gnb.plots.NAME(iris, "species").at(weight=0.67)
picture.figure.dpi = picture.figure._original_dpi = 100  # ipympl doubles it for this screen
for artist in picture.figure.findobj():
    artist.set_animated(False)
with plt.ioff():
    canvas = plt.figure(picture.figure).canvas
slider.observe(lambda change: (picture.at(weight=change.new), canvas.draw_idle()), "value")
ipw.VBox([slider, canvas])
""",
}
# Jupyter's own round trip, with next to nothing to draw or send.
ONE_PIXEL = """
import io, PIL.Image
image = ipw.Image()
def draw(_):
    PIL.Image.new("L", (1, 1), round(slider.value * 100)).save(file := io.BytesIO(), "png")
    image.value = file.getvalue()
slider.observe(draw, "value")
ipw.VBox([slider, image])
"""
ENDS = "min", "now", "max"
# A picture has arrived when an image loads or, for ipympl, is drawn on a canvas.
WATCH = """() => {
    if (window.times) return times.splice(0);
    window.times = [];
    let pressed;
    const arrived = () => { if (pressed) times.push(performance.now() - pressed); pressed = 0; };
    addEventListener("keydown", () => pressed = performance.now(), true);
    document.addEventListener("load", arrived, true);
    const canvas = CanvasRenderingContext2D.prototype, draw = canvas.drawImage;
    canvas.drawImage = function (...rest) { draw.apply(this, rest); arrived(); };
}"""


def key_to_picture(handle: Locator, moves: int = 30) -> float:
    """A slider's median milliseconds, going toward its farther end and turning at the ends.

    The page is asked nothing while a picture is on its way: each question would delay it.
    """
    page, step = handle.page, 1
    handle.focus()
    page.evaluate(WATCH)
    page.wait_for_timeout(500)
    for move in range(moves):
        low, now, high = (float(handle.get_attribute(f"aria-value{x}") or 0) for x in ENDS)
        if move == 0 or now in (low, high):
            step = 1 if high - now > now - low else -1
        arrived = page.evaluate("times.length")
        time.sleep(0.05)
        page.keyboard.press("ArrowRight" if step > 0 else "ArrowLeft")
        time.sleep(0.15)
        with suppress(NoAnswer):  # a step can leave the picture as it was
            page.wait_for_function(f"times.length > {arrived}", polling=200, timeout=3000)
    return statistics.median(page.evaluate("times"))


def milliseconds(code: str) -> float:
    """The time of the one slider that this cell shows."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "timing.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, (SET_UP, code))])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, path)
        with open_lab(path, scale=2) as lab:
            lab.open(path.name)
            lab.run_all()
            lab.page.wait_for_timeout(2000)
            return key_to_picture(lab.page.locator(SLIDER).first)


def rows() -> Rows:
    yield "Picture", "Ours", "`interact` and pyplot", "ipympl"
    for name in "curves_grid", "split_weight":
        ours, *peers = (milliseconds(code.replace("NAME", name)) for code in WAYS.values())
        yield name, f"{ours:.0f} ms", *(f"{peer:.0f} ms, **{peer / ours:.1f}x**" for peer in peers)
    yield "a single pixel", f"{milliseconds(ONE_PIXEL):.0f} ms", "", ""
