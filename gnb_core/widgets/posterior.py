"""From one row's evidence to its posterior: lesson 05."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import class_column
from gnb_core.model import NaiveBayes
from gnb_core.plots.choosing import pages
from gnb_core.plots.style import class_labels
from gnb_core.plots.tracing import ROOM
from gnb_core.widgets.choosing import control_label, paged, slider_range, slider_unit
from gnb_core.widgets.live import Live, picker, slider


def trace(table: pd.DataFrame, target: Hashable, flower: Any) -> Live:
    """One row with a control for each feature, traced to its posterior by a model of the table.

    Four features show at a time. The model leaves out a feature that the row has no value for.
    """
    y, row = class_column(table, target), _one_row(flower)
    given = [name for name in table.columns if name != target and not pd.isna(row.get(name))]
    if not given:
        raise ValueError(
            f"The row has no value for any of {[*table.columns.drop(target)][:30]}. "
            "Give a dict from these names to values, or a row such as table.iloc[0]."
        )
    whole = NaiveBayes().fit(table[given], y)
    whole.predict(row)  # for its message about a value that does not suit its column
    columns, kinds, controls, ranges = {}, {}, {}, {}
    for feature, kind in whole.kinds_.items():
        name, values, start = feature, table[feature], row[feature]
        if kind == "text" or values.nunique() < 2:
            continue
        if kind == "gaussian":
            known = np.r_[values.dropna().to_numpy(float), float(start)]
            name, unit = slider_unit(feature, known)
            values, (low, high, step) = values / unit, slider_range(known / unit)
            control = slider(control_label(name, 2.4), float(start) / unit, low, high, step)
            ranges[name] = low, high
        else:
            options = dict.fromkeys([*sorted(values.dropna().unique().tolist(), key=str), start])
            control = picker(
                control_label(name, 2.4), [(str(one), one) for one in options], start, width=440
            )
        columns[name], kinds[name], controls[str(name)] = values, kind, control
    if not columns:
        raise ValueError(
            "This picture needs a feature of numbers or categories whose values vary. "
            "For a column of text, use word_pulls."
        )
    model = NaiveBayes(kinds).fit(pd.DataFrame(columns), y)
    unused = table.shape[1] - 1 - len(columns)
    note = f"Features left out (no value in this row, one value in all rows, or text): {unused}."
    draw = partial(plots.trace, model, pd.DataFrame(ranges), note=note if unused else "")
    return paged(draw, controls, pages([*columns], ROOM, ROOM))


def evidence_steps(model: NaiveBayes, row: Any) -> Live:
    """The posterior as the row's features become known, one at a time. It starts with all."""
    row = _one_row(row)
    model.predict(row)  # for its message about a model that is not trained yet
    known = slider("features known", len(model.kinds_), 0, len(model.kinds_), 1)
    return Live(partial(plots.evidence_steps, model, row), {"known": known})


def prior_sliders(model: NaiveBayes, row: Any) -> Live:
    """One row's posterior, with a slider for how common each class is."""
    classes = model.prior_.index
    controls = {
        str(name): slider(label, 10, 1, 100, 1, width=295)
        for name, label in zip(classes, class_labels(classes, 1.3), strict=True)
    }
    return Live(partial(plots.prior_to_posterior, model, _one_row(row)), controls)


def _one_row(row: Any) -> dict[Any, Any]:
    if isinstance(row, pd.DataFrame) and len(row) == 1:
        return row.to_dict("records")[0]
    if not isinstance(row, Mapping | pd.Series):
        raise TypeError(
            "Give one row, as a dict from each feature's name to its value or as table.iloc[0], "
            f"not a {type(row).__name__}."
        )
    return dict(row)
