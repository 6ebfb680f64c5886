"""What each kind of likelihood makes of one class's measurements: lesson 07."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from gnb_core._support.arrays import Array
from gnb_core._support.phrases import counted
from gnb_core.assumptions.rounding import bin_edges
from gnb_core.model import NaiveBayes
from gnb_core.plots.choosing import one_class
from gnb_core.plots.fitted import bell
from gnb_core.plots.numbers import number_axis
from gnb_core.plots.picture import Picture
from gnb_core.plots.quantiles import class_title
from gnb_core.plots.style import (
    GREY,
    INK,
    axis_label,
    colour,
    new_figure,
    spoken,
    styled,
)

TITLES = {"gaussian": "normal curve", "binned": "bins", "kernel": "kernel density"}
UNLIKE = 4  # a shape that is this many times as tall as the histogram gets a scale of its own


@styled
def fitted_shapes(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Picture:
    """One class's histogram of one feature, under a normal curve, bins and a kernel density.

    Each line is p(value | class), as `NaiveBayes` with that kind computes it from the whole table.
    """
    own = one_class(table, target, feature, name)
    values, step, place = own.known, own.step, own.place
    margins = {"left": 0.1, "right": 0.97, "bottom": 0.17, "top": 0.82, "wspace": 0.3}
    figure, panels = new_figure(1, len(TITLES), size=(9, 3.7), **margins)
    figure.suptitle(class_title(target, name), fontsize=13, y=0.985)
    figure.supxlabel(axis_label(feature), fontsize=12)
    figure.supylabel("density", x=0.008, fontsize=12)
    for axes, title in zip(panels, TITLES.values(), strict=True):
        axes.set_title(title, fontsize=12, pad=12)
    alt = f"A normal curve, bins and a kernel density for {spoken(feature)} in class {name}."
    if not len(values) or table[feature].nunique() < 2:
        for axes in panels:
            axes.text(0.5, 0.5, "nothing to fit", ha="center", color=GREY)
            axes.set(xticks=[], yticks=[])
        why = "This feature is the same in every row, so the model leaves it out."
        return Picture(figure, alt, lambda: why if len(values) else "This class has no values.")

    X = table[[feature]]
    models = {kind: NaiveBayes(kinds=kind).fit(X, table[target]) for kind in TITLES}
    column = models["gaussian"].classes_.tolist().index(name)
    mean, sd = models["gaussian"].mean_.iloc[column, 0], models["gaussian"].sd_.iloc[column, 0]
    bars = bin_edges(values, step, fine=True)
    heights = np.histogram(values, bars, density=True)[0]
    cuts = _edges(models["binned"])
    ends = min(bars[0], mean - 3.3 * sd), max(bars[-1], mean + 3.3 * sd)
    # A narrow peak could fall between evenly spaced points, so add some where the peaks are.
    peaks = np.r_[bell(mean, sd)[0], np.quantile(values, np.linspace(0, 1, 101))]
    smooth = np.unique(np.r_[np.linspace(*ends, 400), peaks.clip(*ends)])

    tops = []
    for axes, (kind, model) in zip(panels, models.items(), strict=True):
        axes.stairs(heights, bars, fill=True, fc=colour(place), alpha=0.4)
        x = (cuts[:-1] + cuts[1:]) / 2 if kind == "binned" else smooth
        density = np.exp(model.log_terms(pd.DataFrame(x, columns=X.columns))[:, column, 0])
        if kind == "binned":
            axes.stairs(density, cuts, color=INK, linewidth=1.8, zorder=3)
            density = density[(cuts[1:] > ends[0]) & (cuts[:-1] < ends[1])]
        else:
            axes.plot(x, density, color=INK, linewidth=1.8)
        tops.append(max(density.max(), heights.max()))
    shared = max(top for top in [heights.max(), *tops] if top <= UNLIKE * heights.max())
    for axes, top in zip(panels, tops, strict=True):
        number_axis([axes], *ends)
        axes.set_ylim(0, 1.05 * max(top, shared))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="y", scilimits=(-3, 5))

    caption = (
        f"The shaded histogram shows this class's {counted(len(values), 'row')}. Each black line "
        f"is the model's likelihood. All classes share the same {counted(len(cuts) - 1, 'bin')}."
    )
    if values[0] == values[-1]:
        caption += " The class has one value only, so the curves use a substitute for its spread."
    if max(tops) > shared:
        caption += " The vertical scales differ."
    return Picture(figure, alt, lambda: caption)


def _edges(model: NaiveBayes) -> Array:
    part: Any = model.likelihoods_["binned"]
    return np.asarray(part.edges[0])
