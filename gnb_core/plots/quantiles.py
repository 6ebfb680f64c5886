"""A histogram beside its Q-Q plot: lesson 07."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from gnb_core._support.phrases import counted
from gnb_core._support.tables import NOT_FINITE, numbers, refuse
from gnb_core._support.targets import measurements
from gnb_core.assumptions.normality import assess, normal_scores
from gnb_core.assumptions.rounding import measuring_step
from gnb_core.plots.curves import FittedCell
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import (
    GREY,
    INK,
    PALE,
    axis_label,
    dots,
    new_figure,
    shortened,
    spoken,
    styled,
)
from gnb_core.prepare import group

POINTS = 600  # more would only overprint each other


@styled
def qq(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Picture:
    """One class's values of one feature: a histogram and a Q-Q plot, with `normality`'s verdict."""
    _need_one_of(feature, measurements(table, target), "numeric features")
    groups = group(table[[feature, target]], target)
    _need_one_of(name, list(groups), "classes")
    values = numbers(groups[name], [feature]).astype(float)
    refuse(np.isinf(values), values, [feature], NOT_FINITE)
    values, step = np.sort(values[~np.isnan(values)]), measuring_step(numbers(table, [feature]))
    row, place = assess(values, step), list(groups).index(name)
    margins = {"left": 0.115, "right": 0.96, "bottom": 0.22, "top": 0.88, "wspace": 0.4}
    figure, (bars, points) = new_figure(1, 2, size=(9, 3.7), **margins)
    title = name if isinstance(name, str) else f"{spoken(target)} {name}"
    figure.suptitle(f"{shortened(title, 5, 13)}: {row['verdict']}", fontsize=13, y=0.985)
    bars.set_xlabel(shortened(axis_label(feature), 3.6), labelpad=16)
    points.set_xlabel("expected, if normal", labelpad=16)
    points.set_ylabel("observed")
    figure.supylabel("density", x=0.008, y=0.55, fontsize=12)

    cell = FittedCell(bars, values, step, place, ticks=2)
    if np.isnan(cell.sd):
        reach = 3 * (step or abs(cell.edges).max())
        bars.set_xlim(cell.edges[0] - reach, cell.edges[-1] + reach)
        cell.bars.set_visible(False)
        points.text(0.5, 0.5, "no spread to plot", ha="center", color=GREY)
        points.set(xticks=[], yticks=[])
    else:
        reach = 3.3 * cell.sd
        bars.set_xlim(min(cell.edges[0], cell.mean - reach), max(cell.edges[-1], cell.mean + reach))
        scores = normal_scores(len(values))
        expected = cell.mean + cell.sd * scores
        # Even steps along the axis keep every point of the tails, where the misfit shows.
        some = np.unique(scores.searchsorted(np.linspace(scores[0], scores[-1], POINTS)))
        some = some if len(values) > POINTS else np.arange(len(values))
        ends = expected[[0, -1]]
        points.fill_between(ends, ends - step / 2, ends + step / 2, color=PALE, linewidth=0)
        points.plot(ends, ends, color=INK, linewidth=1.3)
        points.plot(expected[some], values[some], **dots(place, markersize=5, alpha=0.7))
        points.ticklabel_format(scilimits=(-3, 5))
        for axis in points.xaxis, points.yaxis:
            axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    bars.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    bars.ticklabel_format(axis="x", scilimits=(-3, 5))
    alt = f"A histogram and a Q-Q plot of {spoken(feature)} in class {name}: {row['verdict']}."
    return Picture(figure, alt, lambda: _findings(row, step))


def _findings(row: dict[str, Any], step: float) -> str:
    rows = counted(row["rows"], "row")
    if np.isnan(row["misfit"]):
        why = {"constant": "all with the same value", "two values": "with only two values"}
        return f"{rows}, {why.get(row['verdict'], 'which is too few')}, so there is no test."
    plain, rounded = (
        "< 0.001" if p < 0.001 else f"= {p:.3f}" if p < 0.1 else f"= {p:.2f}"
        for p in (row["shapiro_p"], row["rounded_p"])
    )
    allowing = f" Allowing for rounding to {step:g}, p {rounded}." * (
        row["shapiro_p"] != row["rounded_p"]
    )
    return f"{rows}. Misfit {row['misfit']:.2f}. Shapiro-Wilk p {plain}.{allowing}"


def _need_one_of(choice: Any, options: list[Any], what: str) -> None:
    if choice not in options:
        raise ValueError(f"{choice!r} is not one of the {what}. Choose from {options[:30]}.")
