"""Histograms and normal curves: lessons 00, 03 and 04."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from gnb_core._support.arrays import Array
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler, training_size
from gnb_core.assumptions.rounding import bin_edges, measuring_step
from gnb_core.likelihoods.gaussian import log_normal_density
from gnb_core.plots.choosing import chosen, measured
from gnb_core.plots.numbers import as_given, number_axis, rounded
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    GREY,
    INK,
    axis_label,
    class_legend,
    class_words,
    colour,
    dots,
    legible,
    new_figure,
    shortened,
    spoken,
    styled,
    text_width,
)
from gnb_core.prepare import group

Z = np.linspace(-4, 4, 81)


def bell(mean: float, sd: float, z: Array = Z) -> tuple[Array, Array]:
    """Points along a normal curve, with one on its very peak however narrow it is."""
    return mean + sd * z, np.exp(log_normal_density(z, np.zeros(1), np.ones(1))) / sd


class Ruler:
    """A y axis from 0 that can change its scale without a full redraw.

    Give artists `transform=ruler.transform`, and call `fit` with the tallest of them.
    """

    def __init__(self, axes: Axes, form: str = "{:g}", ticks: int = 1) -> None:
        self._scale, self._form, self.top = Affine2D(), form, 1.0
        self.transform = self._scale + axes.transData
        places = np.arange(1, ticks + 1) / ticks
        axes.set_ylim(0, 1.02)
        axes.set_yticks([0, *places], ["0"] + [""] * ticks)
        left = axes.get_yaxis_text1_transform(7)[0]
        self._labels = {
            y: moving_text(axes, 0, y, "right", transform=left, size=11) for y in places
        }

    def fit(self, tallest: float) -> None:
        """Choose the first round top at or above this height."""
        power = 10 ** np.floor(np.log10(tallest))
        self.top = next(t * power for t in (1, 1.5, 2, 3, 4, 6, 8, 10) if t * power >= tallest)
        self._scale.clear().scale(1, 1 / self.top)
        for place, label in self._labels.items():
            label.set_text(self._form.format(place * self.top))


def scale_width(values: Array, share: float = 1.5) -> float:
    """About how many inches a ruler's labels need beside the density of these values."""
    known = values[~np.isnan(values)]
    spread = (known.std() or abs(known[0]) / 25) if len(known) else 0
    power = 10 ** np.floor(np.log10(0.5 / (spread or 0.5)))
    return 0.06 + max(text_width(f"{share * power * near:g}", 11) for near in (1, 10))


class FittedCell:
    """One class's values of one feature: a histogram of area 1, under the curve fitted to them."""

    def __init__(self, axes: Axes, values: Array, step: float, place: int, ticks: int = 1) -> None:
        self.edges, self.ruler = bin_edges(values, step), Ruler(axes, ticks=ticks)
        look: Any = {"transform": self.ruler.transform, "animated": True}
        heights = np.zeros(len(self.edges) - 1)
        self.bars = axes.stairs(heights, self.edges, fill=True, fc=colour(place), alpha=0.4, **look)
        (self.curve,) = axes.plot([], [], color=colour(place), **look)
        (self.marker,) = axes.plot(
            [], [], clip_on=False, **dots(place, mec=INK, markersize=9), **look
        )
        self.note = moving_text(axes, 0.5, 0.4, transform=axes.transAxes, color=GREY)
        self.count, self.mean, self.sd = 0, np.nan, np.nan
        # A floor under the scale keeps it still while the training rows change a little.
        self._floor = 0.0
        self._floor = 1.15 * self.show(values)
        self._values = values

    @property
    def span(self) -> tuple[float, float]:
        """Ends wide enough for the curve of the first two values, the first three, and so on."""
        so_far = pd.Series(self._values).expanding()
        mean, reach = so_far.mean().to_numpy(), 3 * so_far.std().to_numpy()
        ends = np.r_[self.edges, mean - reach, mean + reach]
        if len(self.edges) == 2:  # a lone bar would fill the whole width
            ends = np.r_[ends, self.edges + np.diff(self.edges) * [-2, 2]]
        return np.nanmin(ends), np.nanmax(ends)

    @property
    def summary(self) -> tuple[str, str]:
        """The mean and the standard deviation as text, to the same decimal place."""
        if np.isnan(self.sd):
            return as_given(self.mean), "0"
        return rounded(self.mean, self.sd), rounded(self.sd, self.sd)

    def show(self, values: Array) -> float:
        """Draw these values, with a marker for a curve if they don't vary. Returns the height."""
        values = values[~np.isnan(values)]
        counts = np.bincount(self.edges.searchsorted(values) - 1, minlength=len(self.edges) - 1)
        heights = counts / (max(len(values), 1) * (self.edges[1] - self.edges[0]))
        varies = len(values) > 1 and values.min() < values.max()
        self.count, self.mean = len(values), values.mean() if len(values) else np.nan
        self.sd = values.std(ddof=1) if varies else np.nan
        x, density = bell(self.mean, self.sd) if varies else (Z[:0], Z[:0])
        self.note.set_text("" if len(values) else "no rows")
        self.bars.set_data(heights)
        self.curve.set_data(x, density)
        self.marker.set_data(([], []) if varies else (values[:1], 0 * values[:1]))
        self.marker.set_visible(not varies)
        tallest = max(heights.max(), density.max(initial=0))
        self.ruler.fit(max(tallest, self._floor) or 1)
        return tallest


def training_rows(rows: int, weight: float | None) -> slice:
    """The shuffled rows that train at this weight, or all of them if there is none."""
    return slice(rows if weight is None else training_size(rows, weight))


def class_values(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Array:
    """One feature's values in the order in which `split` takes them. Other classes' are NaN."""
    values, classes = measured(table, target, [feature])[:, 0], list(group(table, target))
    chosen([name], classes, "class")
    own = np.where(table[target] == name, values, np.nan)
    return own[shuffler(0).permutation(len(table))]


def _close_up(
    table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any
) -> tuple[Any, Axes, FittedCell, Array]:
    """A figure with one large cell, and the feature's values with other classes' rows blank."""
    values = class_values(table, target, feature, name)
    step, room = measuring_step(measured(table, target, [feature])), scale_width(values, 0.75)
    figure, axes = new_figure(size=(9, 3.6), bottom=0.16, left=(0.42 + room) / 9)
    place = list(group(table, target)).index(name)
    cell = FittedCell(axes, values, step, place, ticks=2)
    axes.set(xlabel=axis_label(feature), title=shortened(legible(class_words(name), "class"), 2.2))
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
