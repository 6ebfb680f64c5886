"""Numbers in captions and on axes, in whatever units the table has."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gnb_core.plots.style import DPI, text_width


def rounded(value: float, spread: float) -> str:
    """The value, to the decimal place that gives `spread` two significant figures.

    >>> rounded(5.006, 0.352), rounded(48820.26172983832, 9400), rounded(0.00363, 0.00294)
    ('5.01', '48,820', '0.0036')
    >>> rounded(3.14159e-9, 2e-10), rounded(3.14159e12, 2e12)
    ('3.14e-09', '3.1e+12')
    """
    if not 0 < spread < math.inf:
        return as_given(value)
    last = math.floor(math.log10(spread)) - 1  # the power of ten of the last digit
    if -6 <= last <= 4:
        return f"{value:z,.{max(-last, 0)}f}"
    first = math.floor(math.log10(abs(value))) if value else last - 1
    return f"{value:.{first - last}e}" if first >= last else "0"


def as_given(value: Any) -> str:
    """One cell of a table, to six significant figures if it is a fraction.

    >>> as_given(48820.26172983832), as_given(5.0), as_given(None), as_given("sunny")
    ('48820.3', '5.0', 'unknown', 'sunny')
    """
    if pd.isna(value):
        return "unknown"
    if not isinstance(value, float | np.floating):
        return str(value)
    return repr(float(f"{value:.6g}")) if abs(float(value)) < 1e5 else f"{value:.6g}"


def from_log(log: float) -> str:
    """The number that has this natural log, even if it is too small or too large for a float.

    >>> from_log(math.log(0.07791)), from_log(math.log(3.2e-7)), from_log(-2000)
    ('0.0779', '3.2e-07', '2.6e-869')
    """
    if log == -math.inf:
        return "0"
    if math.log(0.001) <= log < math.log(999):
        return f"{math.exp(log):#.3g}".rstrip(".")
    power, rest = divmod(log / math.log(10), 1)
    digits, carry = f"{10**rest:.1e}".split("e")
    return f"{digits}e{int(power) + int(carry):+03d}"


def number_axis(column: Sequence[Axes] | Any, low: float, high: float) -> None:
    """Give these axes one x scale, labelled under the last with as many numbers as fit."""
    inches = column[-1].bbox.width / DPI

    def room(ticks: list[tuple[float, str]]) -> list[tuple[float, str]]:
        """Those whose labels stay under the axis, or none if two labels would touch."""
        kept, end = list[tuple[float, str]](), -np.inf
        for tick, label in ticks:
            middle, half = (tick - low) / (high - low) * inches, text_width(label, 11) / 2
            if half - 0.1 <= middle <= inches - half + 0.1:
                if middle - half < end + 0.08:
                    return []
                kept, end = [*kept, (tick, label)], middle + half
        return kept

    ticks = [*_ticks(low, high, min(max(int(inches / 0.35), 5), 9)).items()]
    finer = [*_ticks(low, high, 9).items()]
    thinned = (own[start::n] for own in (ticks, finer) for n in range(1, 7) for start in range(n))
    shown = max(map(room, thinned), key=lambda kept: min(len(kept), 2))
    for axes in column:
        labels = [label for _, label in shown if axes is column[-1]]
        axes.set_xticks([tick for tick, _ in shown], labels)
        axes.set_xlim(low, high)


def number_plane(axes: Axes) -> None:
    """Number both axes of a plot that fills its figure, and make room for the y axis's labels."""
    ticks = _ticks(*axes.get_ylim(), 6)
    axes.set_yticks([*ticks], [*ticks.values()])
    inches = max(text_width(label, 11) for label in ["0.00", *ticks.values()])
    inches += 0.28 + 0.2 * len(axes.get_ylabel().splitlines())
    box = axes.get_position()
    left = inches * DPI / axes.figure.bbox.width
    axes.set_position((left, box.y0, box.x1 - left, box.height))
    number_axis([axes], *axes.get_xlim())


def _ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Round numbers from low to high, with their labels."""
    # The locator takes a very short range for an empty one, so it works in units of the range.
    unit = 10.0 ** math.floor(math.log10(high - low))
    steps = MaxNLocator(most, steps=[1, 2, 5, 10], min_n_ticks=1)
    ticks = np.round(steps.tick_values(low / unit, high / unit), 6) * unit
    return {tick: _label(tick, unit) for tick in ticks if low <= tick <= high}


def _label(value: float, unit: float) -> str:
    """A round number, with an exponent only if the axis's range is very short or very long."""
    if 1e-3 <= unit < 1e6 or not value:
        return f"{value:z,.12g}".replace("-", "−")
    return np.format_float_scientific(value, 11, trim="-").replace(".e", "e").replace("-", "−")
