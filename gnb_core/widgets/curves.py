"""Histograms and normal curves: lessons 00, 03 and 04."""

from collections.abc import Hashable
from functools import partial
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.plots.choosing import by_separation, chosen, one_class
from gnb_core.plots.grid import grid_pages
from gnb_core.prepare import group
from gnb_core.widgets.choosing import page_picker, slider_unit
from gnb_core.widgets.live import Live, picker, slider, tick_box, weight_slider


def normal_curve() -> Live:
    """The normal curve, with sliders for its mean and standard deviation."""
    mean, sd = slider("mean", 5, 3, 7, 0.1), slider("standard deviation", 0.8, 0.2, 1, 0.05)
    return Live(plots.normal_curve, {"mean": mean, "sd": sd})


def pooled_histograms(table: pd.DataFrame, target: Hashable, feature: Hashable = None) -> Live:
    """One feature's histogram, pooled and by class.

    It starts on `feature`, or else on the one that separates the classes best.
    """
    features = measurements(table, target)
    start = by_separation(table, target)[0] if feature is None else feature
    scene = {
        "feature": picker("feature", features, *chosen([start], features, "column of numbers"))
    }
    return Live(partial(plots.pooled_histograms, table.copy(), target), scene=scene)


def curves_grid(table: pd.DataFrame, target: Hashable) -> Live:
    """Every fitted curve over its histogram, with a slider for the split's weight.

    With more than 6 features or classes, a list chooses the page of them that shows.
    """
    paged = zip(["features", "classes"], grid_pages(table, target), strict=True)
    scene = {name: page_picker(name, pages) for name, pages in paged if len(pages) > 1}
    draw = partial(plots.curves_grid, table.copy(), target)
    return Live(draw, {"weight": weight_slider()}, scene)


def curve_close_up(table: pd.DataFrame, target: Hashable) -> Live:
    """One fitted curve, for the feature and class that you pick."""
    features = measurements(table, target)
    groups = group(table, target)
    varies = next(iter(groups.values()))[features].nunique() > 1
    scene = {
        "feature": picker(
            "feature", features, [*compress(features, varies)][-1] if varies.any() else None
        ),
        "name": picker("class", groups),
    }
    return Live(
        partial(plots.curve_close_up, table.copy(), target), {"weight": weight_slider()}, scene
    )


def fit_by_hand(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Live:
    """Fit a curve to one class's histogram by eye, then reveal the computed one."""
    values = pd.Series(one_class(table, target, feature, name).known)
    if values.nunique() < 2:
        raise ValueError(
            f"In class {name!r}, {feature!r} does not have two different values, so no curve "
            "can be fitted. Choose another feature or class."
        )
    label, unit = slider_unit(feature, np.array([0, values.std()]))
    table = table[[feature, target]].set_axis([label, target], axis="columns")
    table[label], values = table[label] / unit, values / unit
    mean, sd = values.mean(), values.std()
    step = float(10 ** np.floor(np.log10(sd / 5)))
    # Most values can be equal, so the quantiles alone may leave out the mean.
    first, last = values.quantile([0.1, 0.95])
    ends = [[min(first, mean - sd / 2), max(last, mean + sd / 2)], [sd / 1.8, sd * 1.6]]
    limits = (np.array(ends) / step).round() * step
    (low, high), (narrowest, widest) = limits.tolist()
    controls = {
        "mean": slider("mean", low, low, high, step / 2, width=300),
        "sd": slider("standard deviation", widest, narrowest, widest, step / 2, width=380),
        "reveal": tick_box("reveal the fitted curve", width=200),
    }
    return Live(partial(plots.fit_by_hand, table, target, label, name, limits), controls)
