"""The parts of any picture of a fitted curve: the bell, a histogram under it, and its y axis."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Affine2D

from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import training_size
from gnb_core.assumptions.rounding import bin_edges
from gnb_core.likelihoods.gaussian import log_normal_density
from gnb_core.plots.numbers import as_given, rounded
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import GREY, INK, colour, dots, text_width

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
