"""Histograms and normal curves: lessons 00, 03 and 04."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.prepare import group
from gnb_core.widgets.live import Live, picker, slider, tick_box, weight_slider


def normal_curve() -> Live:
    """The normal curve, with sliders for its mean and standard deviation."""
    mean, sd = slider("mean", 5, 3, 7, 0.1), slider("standard deviation", 0.8, 0.2, 1, 0.05)
    return Live(plots.normal_curve, {"mean": mean, "sd": sd})


def pooled_histograms(table: pd.DataFrame, target: Hashable) -> Live:
    """One feature's histogram, pooled and by class."""
    feature = picker("feature", measurements(table, target))
    return Live(partial(plots.pooled_histograms, table.copy(), target), scene={"feature": feature})


def curves_grid(table: pd.DataFrame, target: Hashable) -> Live:
    """Every fitted curve over its histogram, with a slider for the split's weight."""
    return Live(partial(plots.curves_grid, table.copy(), target), {"weight": weight_slider()})


def curve_close_up(table: pd.DataFrame, target: Hashable) -> Live:
    """One fitted curve, for the feature and class that you pick."""
    features = measurements(table, target)
    scene = {
        "feature": picker("feature", features, features[-1]),
        "name": picker("class", group(table, target)),
    }
    return Live(
        partial(plots.curve_close_up, table.copy(), target), {"weight": weight_slider()}, scene
    )


def fit_by_hand(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> Live:
    """Fit a curve to one class's histogram by eye, then reveal the computed one."""
    values = group(table, target)[name][feature]
    step = float(10 ** np.floor(np.log10(values.std() / 5)))
    ends = [values.quantile([0.1, 0.95]), [values.std() / 1.8, values.std() * 1.6]]
    limits = (np.array(ends) / step).round() * step
    (low, high), (narrowest, widest) = limits.tolist()
    controls = {
        "mean": slider("mean", low, low, high, step / 2, width=340),
        "sd": slider("sd", widest, narrowest, widest, step / 2, width=340),
        "reveal": tick_box("reveal the fitted curve", width=200),
    }
    return Live(partial(plots.fit_by_hand, table.copy(), target, feature, name, limits), controls)
