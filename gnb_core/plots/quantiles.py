"""A histogram beside its Q-Q plot: lesson 07."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gnb_core._support.arrays import Array
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler
from gnb_core.assumptions.normality import FEWEST, LARGE, LEVEL, SLIGHT, assess, normal_scores
from gnb_core.assumptions.rounding import bin_edges
from gnb_core.plots.choosing import one_class
from gnb_core.plots.fitted import FittedCell, bell
from gnb_core.plots.numbers import number_axis
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import (
    GREY,
    INK,
    PALE,
    axis_label,
    colour,
    dots,
    name_label,
    new_figure,
    spoken,
    styled,
)

POINTS = 600  # more would only overprint each other
BARS: dict[str, Any] = {"fill": True, "fc": colour(0), "alpha": 0.4}
SHAPES: dict[str, Callable[[np.random.RandomState, int], Array]] = {
    "normal": lambda random, n: random.normal(10, 2, n),
    "slightly skewed": lambda random, n: random.lognormal(2, 0.08, n),
    "skewed": lambda random, n: random.lognormal(2, 0.6, n),
    "heavy tails": lambda random, n: 10 + random.standard_t(3, n),
    "two peaks": lambda random, n: random.normal(random.choice([7, 13], n), 1),
}


@styled
def qq(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Picture:
    """One class's values of one feature: a histogram and a Q-Q plot, with `normality`'s verdict."""
    own = one_class(table, target, feature, name)
    values, step, place = own.known, own.step, own.place
    row = assess(values, step)
    margins = {"left": 0.115, "right": 0.96, "bottom": 0.17, "top": 0.88, "wspace": 0.4}
    figure, (bars, points) = new_figure(1, 2, size=(9, 3.7), **margins)
    figure.suptitle(f"{class_title(target, name)}: {row['verdict']}", fontsize=13, y=0.985)
    bars.set_xlabel(axis_label(feature, 3.6))
    points.set_xlabel("expected, if normal")
    points.set_ylabel("observed")
    figure.supylabel("density", x=0.008, y=0.55, fontsize=12)

    cell = FittedCell(bars, values, step, place, ticks=2)
    if np.isnan(cell.sd):
        reach = 3 * (step or abs(cell.edges).max())
        number_axis([bars], cell.edges[0] - reach, cell.edges[-1] + reach)
        cell.bars.set_visible(False)
        points.text(0.5, 0.5, "no spread to plot", ha="center", color=GREY)
        points.set(xticks=[], yticks=[])
    else:
        reach = 3.3 * cell.sd
        ends = min(cell.edges[0], cell.mean - reach), max(cell.edges[-1], cell.mean + reach)
        number_axis([bars], *ends)
        _draw_points(points, values, step, place)
        number_axis([points], *points.get_xlim())
        points.ticklabel_format(axis="y", scilimits=(-3, 5))
        points.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    alt = f"A histogram and a Q-Q plot of {spoken(feature)} in class {name}: {row['verdict']}."
    return Picture(figure, alt, lambda: _findings(row, step))


@styled
def qq_shapes(rows: int = 500, sample: int = 1) -> Picture:
    """An invented sample of each of five known shapes: its histogram over its Q-Q plot."""
    margins: Any = {"left": 0.05, "right": 0.99, "bottom": 0.21, "top": 0.91, "wspace": 0.14}
    figure, (above, below) = new_figure(2, len(SHAPES), height_ratios=[1, 1.7], **margins)
    found = []
    for (shape, draw), bars, points in zip(SHAPES.items(), above, below, strict=True):
        values = np.sort(draw(shuffler(sample), rows))
        row, (mean, sd) = assess(values, 0), (values.mean(), values.std(ddof=1))
        bars.stairs(*np.histogram(values, bin_edges(values, 0), density=True), **BARS)
        bars.plot(*bell(mean, sd), color=colour(0), linewidth=1.6)
        _draw_points(points, values, step=0, place=0, size=3.5)
        bars.set_title(shape)
        points.set_xlabel(f"misfit {_misfit(row['misfit'])}\n{row['verdict']}", fontsize=11.5)
        for axes in bars, points:
            axes.set(xticks=[], yticks=[])
        found.append(f"{shape}: {row['verdict']}")
    above[0].set_ylabel("density")
    below[0].set_ylabel("observed")
    figure.supxlabel("Each Q-Q plot has the expected values along the bottom.", size=11, c=GREY)
    alt = f"Histograms and Q-Q plots of {rows} values from five shapes. {'; '.join(found)}."
    return Picture(figure, alt)


def _draw_points(axes: Axes, values: Array, step: float, place: int, size: float = 5) -> None:
    """Sorted values against expected ones, and a line as wide as rounding can move a point."""
    scores = normal_scores(len(values))
    expected = values.mean() + values.std(ddof=1) * scores
    # Even steps along the axis keep every point of the tails, where the misfit shows.
    some = np.unique(scores.searchsorted(np.linspace(scores[0], scores[-1], POINTS)))
    some = some if len(values) > POINTS else np.arange(len(values))
    ends = expected[[0, -1]]
    axes.fill_between(ends, ends - step / 2, ends + step / 2, color=PALE, linewidth=0)
    axes.plot(ends, ends, color=INK, linewidth=1.3)
    axes.plot(expected[some], values[some], **dots(place, markersize=size, alpha=0.7))


def _findings(row: dict[str, Any], step: float) -> str:
    rows = counted(row["rows"], "row")
    if np.isnan(row["misfit"]):
        why = {"constant": "all with the same value", "two values": "with only two values"}
        few = f"which is fewer than {FEWEST}"
        return f"{rows}, {why.get(row['verdict'], few)}, so there is no test."
    whole, beyond = _misfit(row["misfit"]), _misfit(row["beyond_rounding"])
    part = f", of which {beyond} is beyond rounding" * (whole != beyond)
    plain, rounded = _p_value(row["shapiro_p"]), _p_value(row["rounded_p"])
    allowing = f", or p {rounded} if you allow for rounding" * (plain != rounded)
    measured = f", measured in steps of {step:g}" * bool(part or allowing)
    reasons = {
        "looks normal": "Chance could explain that misfit.",
        "roughly normal": f"That is more than chance, but {beyond} is below {LARGE}.",
        "far from normal": f"That is more than chance, and {beyond} is large ({LARGE} or more).",
        "too few rows": "With so few rows, chance could explain even that large misfit.",
    }
    reason = reasons[row["verdict"]]
    if row["beyond_rounding"] < SLIGHT:
        reason = f"A misfit of {beyond} is small (below {SLIGHT})."
    return f"{rows}{measured}. Misfit {whole}{part}. Shapiro-Wilk p {plain}{allowing}. {reason}"


def _misfit(size: float) -> str:
    return _on_its_side(size, 2, SLIGHT, LARGE)


def _p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"= {_on_its_side(p, 3 if p < 0.1 else 2, LEVEL, 0.05)}"


def _on_its_side(value: float, decimals: int, *limits: float) -> str:
    """The value, with more decimals if rounding would take it across a limit.

    >>> _on_its_side(0.2968, 2, 0.3), _on_its_side(0.3012, 2, 0.3)
    ('0.297', '0.30')
    """
    while any(value < limit <= round(value, decimals) for limit in limits):
        decimals += 1
    return f"{value:.{decimals}f}"


def class_title(target: Hashable, name: Any) -> str:
    """A class's name for a title. A number, such as 7, becomes "digit 7"."""
    title = name if isinstance(name, str) else f"{spoken(target)} {name}"
    return name_label(title, "this class", 5, 13)
