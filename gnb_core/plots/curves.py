"""Histograms and normal curves: lessons 00, 03 and 04."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gnb_core._support.arrays import Array
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler
from gnb_core.assumptions.rounding import bin_edges, measuring_step
from gnb_core.plots.choosing import measured, one_class
from gnb_core.plots.fitted import FittedCell, Z, bell, scale_width, training_rows
from gnb_core.plots.numbers import number_axis, rounded
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import (
    GREY,
    INK,
    axis_label,
    class_legend,
    class_words,
    colour,
    dots,
    name_label,
    new_figure,
    spoken,
    styled,
)
from gnb_core.prepare import group


def _close_up(
    table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any
) -> tuple[Any, Axes, FittedCell, Array]:
    """A figure with one large cell, and the feature's values with other classes' rows blank."""
    values, step, place = one_class(table, target, feature, name)
    values = values[shuffler(0).permutation(len(values))]  # the order in which `split` takes them
    room = scale_width(values, 0.75)
    figure, axes = new_figure(size=(9, 3.6), bottom=0.16, left=(0.42 + room) / 9)
    cell = FittedCell(axes, values, step, place, ticks=2)
    axes.set(xlabel=axis_label(feature), title=name_label(class_words(name), "class", 2.2))
    number_axis([axes], *cell.span)
    axes.set_ylabel("density", labelpad=72 * room)
    return figure, axes, cell, values


@styled
def curve_close_up(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Picture:
    """One cell of the grid, with its mean and standard deviation marked. Moves with `weight`."""
    figure, axes, cell, values = _close_up(table, target, feature, name)
    look: Any = {"transform": cell.ruler.transform, "animated": True, "color": INK, "lw": 1.5}
    (centre,) = axes.plot([], [], linestyle="--", label="mean", **look)
    (spread,) = axes.plot([], [], marker="|", ms=10, label="mean ± 1 sd", **look)
    figure.legend(
        [centre, spread], ["mean", "mean ± 1 sd"], loc="upper right", ncols=2, borderaxespad=0
    )

    def update(weight: float | None = None) -> str:
        own = values[training_rows(len(values), weight)]
        cell.show(own)
        x, density = bell(cell.mean, cell.sd, np.array([-1.0, 0, 1]))
        centre.set_data([x[1]] * 2, [0, density[1]])
        spread.set_data(x[::2], density[::2])
        rows = f"{counted(int(np.isfinite(own).sum()), 'training row')} of {class_words(name)}"
        if np.isnan(cell.mean):
            return f"{rows}: there is nothing to fit."
        if np.isnan(cell.sd):
            return (
                f"{rows}: mean {cell.mean:.6g}. The values do not vary, so no curve can be fitted."
            )
        mean, sd = cell.summary
        return (
            f"{rows}: mean {mean}, standard deviation {sd}, "
            f"peak density {rounded(density[1], density[1] / 10)}."
        )

    return Picture(figure, f"A histogram of {name} {spoken(feature)} under its curve.", update)


@styled
def fit_by_hand(
    table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any, limits: Array
) -> Picture:
    """A histogram and a curve to fit to it. `limits` holds the ranges of `mean` and of `sd`."""
    figure, axes, cell, values = _close_up(table, target, feature, name)
    (low, high), (narrowest, widest) = limits
    number_axis([axes], low - 3 * widest, high + 3 * widest)
    cell.ruler.fit(max(cell.ruler.top, bell(0, narrowest)[1].max()))
    (yours,) = axes.plot([], [], "--", color=INK, transform=cell.ruler.transform, animated=True)
    known = values[~np.isnan(values)]

    def update(mean: float = low, sd: float = widest, reveal: bool = False) -> str:
        yours.set_data(*bell(mean, sd))
        cell.curve.set_visible(reveal)
        inside = np.mean(abs(known - mean) <= sd + 1e-9)
        answer = " The fitted curve has mean {} and standard deviation {}.".format(*cell.summary)
        return (
            "Your dashed curve expects 68% of the values within one standard deviation of its "
            f"mean. In the data, {inside:.0%} are in that range.{answer * reveal}"
        )

    return Picture(figure, f"A histogram of {name} {spoken(feature)} and your own curve.", update)


@styled
def normal_curve() -> Picture:
    """The normal curve. Moves with `mean` (3 to 7) and `sd` (0.2 to 1)."""
    figure, axes = new_figure(size=(9, 3.5), top=0.96, bottom=0.16)
    axes.set(xlim=(0, 10), ylim=(0, 2.1), xlabel="length (cm)", ylabel="density (per cm)")
    axes.axhline(1, color=GREY, linewidth=1, linestyle=":")
    (shade,) = axes.fill([0], [0], color=colour(0), alpha=0.3, linewidth=0, animated=True)
    (curve,) = axes.plot([], [], color=colour(0), animated=True)

    def update(mean: float = 5.0, sd: float = 0.8) -> str:
        x, density = bell(mean, sd, Z / 4)
        curve.set_data(*bell(mean, sd))
        shade.set_xy(np.c_[[x[0], *x, x[-1]], [0, *density, 0]])
        return (
            f"Height of the peak: {density.max():.2f}. Shaded area, from {x[0]:.2f} to "
            f"{x[-1]:.2f} cm: {np.trapezoid(density, x):.2f}."
        )

    return Picture(
        figure, "A bell curve, shaded within one standard deviation of its mean.", update
    )


@styled
def pooled_histograms(table: pd.DataFrame, target: Hashable, feature: Hashable) -> Picture:
    """One feature's histogram over all rows, above the same bars drawn class by class."""
    figure, (pooled, apart) = new_figure(2, 1, size=(9, 4.1), top=0.91, bottom=0.14, hspace=0.15)
    values, groups = measured(table, target, [feature])[:, 0], group(table, target)
    class_legend(figure, groups)
    edges, step = bin_edges(values, most=60), measuring_step(values)
    if step and edges[1] - edges[0] > 1.5 * step:  # finer bins, since each class is narrower
        width = step * np.ceil((edges[1] - edges[0]) / step / 4)
        edges = np.arange(edges[0], edges[-1] + width / 2, width)
    everything = np.histogram(values, edges)[0]
    pooled.stairs(everything, edges, fill=True, color=GREY, alpha=0.6)
    for place, name in enumerate(groups):
        counts = np.histogram(values[table[target] == name], edges)[0]
        apart.stairs(counts, edges, fill=True, color=colour(place), alpha=0.35)
        apart.stairs(counts, edges, color=colour(place), linewidth=1.6)
        tops = (edges[:-1] + np.diff(edges) / 2)[counts > 0], counts[counts > 0]
        apart.plot(*tops, **dots(place, markersize=5))
    for axes, label in (pooled, "all rows"), (apart, "by class"):
        axes.set(ylim=(0, max(everything.max(), 1) * 1.08), ylabel=label)
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    if len(groups) > 6:  # on the scale of all rows, so many classes would be too flat to see
        apart.set_ylim(0, max(apart.dataLim.y1, 1) * 1.15)
    number_axis([pooled, apart], *edges[[0, -1]] + np.ptp(edges) * np.array([-0.03, 0.03]))
    apart.set_xlabel(axis_label(feature))
    return Picture(figure, f"Histograms of {spoken(feature)}: all rows together, then by class.")
