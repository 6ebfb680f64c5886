"""Controls that suit any table: a list of pages, and slider steps that suit a feature."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core.assumptions.rounding import measuring_step
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import axis_label, spoken
from gnb_core.widgets.live import Live, picker

PAGE = "features shown"


def page_picker(label: str, pages: Sequence[tuple[Any, ...]]) -> Any:
    """A list whose value is one page of names. Each page is listed by its names."""
    options = [(", ".join(map(spoken, page)), page) for page in pages]
    return picker(label, options, pages[0], width=440)


def paged(
    draw: Callable[..., Picture], controls: dict[str, Any], pages: Sequence[tuple[Any, ...]]
) -> Live:
    """A picture of one page of features, which `draw` is given, with only their controls showing.

    The hidden controls keep their values, and these still go to the picture.
    """
    if len(pages) == 1:
        return Live(partial(draw, pages[0]), controls)
    choice = page_picker("features", pages)
    choice.layout.width = "884px"  # a line of its own

    def show_page() -> None:
        for page in pages:
            for name in page:
                controls[str(name)].layout.display = None if page == choice.value else "none"

    return Live(lambda **scene: draw(scene[PAGE]), controls, {PAGE: choice}, show_page)


def control_label(feature: Any, inches: float) -> str:
    """A feature's name for a control. The browser can show letters that the pictures cannot."""
    return axis_label(feature, inches) if str(feature).isascii() else spoken(feature)


def slider_range(values: Array) -> tuple[float, float, float]:
    """Ends that hold the values, and a step: their own if it gives 200 at most, or a round one.

    >>> slider_range(np.array([4.3, 5.0, 7.9])), slider_range(np.array([0.05263, 0.09, 0.1634]))
    ((4.3, 7.9, 0.1), (0.052, 0.164, 0.001))
    """
    low, high, step = float(np.nanmin(values)), float(np.nanmax(values)), measuring_step(values)
    if step >= (high - low) / 200:
        return low, high, step / 10 if step > (high - low) / 5 else step
    power = 10.0 ** math.floor(math.log10((high - low) / 200))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= (high - low) / 200)
    ends = math.floor(low / step) * step, math.ceil(high / step) * step
    return round(ends[0], 10), round(ends[1], 10), round(step, 10)


def slider_unit(name: Any, values: Array) -> tuple[Any, float]:
    """A feature's name and 1, or a name and a unit for values too small or large for a slider.

    >>> slider_unit("mass", np.array([2e-9, 7e-9]))
    ('mass (× 1e-09)', 1e-09)
    """
    span = np.nanmax(values) - np.nanmin(values)
    if 0.02 <= span < 1e6:
        return name, 1.0
    unit = float(f"1e{math.floor(math.log10(span))}")
    return f"{name} (× {unit:g})", unit
