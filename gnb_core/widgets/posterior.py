"""From one row's evidence to its posterior: lesson 05."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.model import NaiveBayes
from gnb_core.plots.style import axis_label
from gnb_core.widgets.live import Live, slider


def trace(table: pd.DataFrame, target: Hashable, flower: Any) -> Live:
    """One flower on a slider for each feature, traced to its posterior by a model of the table."""
    features = measurements(table, target)
    ranges = pd.concat([table[features], pd.DataFrame([flower])[features]]).agg(["min", "max"])
    model = NaiveBayes().fit(table[features], table[target])
    controls = {
        name: slider(axis_label(name), flower[name], low, high, 0.1)
        for name, (low, high) in ranges.items()
    }
    return Live(partial(plots.trace, model, ranges), controls)


def evidence_steps(model: NaiveBayes, row: Any) -> Live:
    """The posterior as the row's features become known, one at a time."""
    known = slider("features known", 1, 0, model.n_features_in_, 1)
    return Live(partial(plots.evidence_steps, model, dict(row)), {"known": known})


def prior_sliders(model: NaiveBayes, row: Any) -> Live:
    """One row's posterior, with a slider for how common each class is."""
    controls = {str(name): slider(str(name), 10, 1, 100, 1, width=295) for name in model.classes_}
    return Live(partial(plots.prior_to_posterior, model, dict(row)), controls)
