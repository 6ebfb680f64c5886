"""A normal curve, bins and a kernel density: lesson 07."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.plots.choosing import one_class
from gnb_core.prepare import group
from gnb_core.widgets.live import Live, picker


def fitted_shapes(
    table: pd.DataFrame, target: Hashable, feature: Hashable = None, name: Any = None
) -> Live:
    """The three shapes over the histogram that you pick. It opens on `feature` in class `name`."""
    features, classes = measurements(table, target), list(group(table, target))
    feature = features[-1] if feature is None else feature
    name = classes[0] if name is None else name
    one_class(table, target, feature, name)  # its error lists the choices, and a list's does not
    scene = {
        "feature": picker("feature", features, feature, width=320),
        "name": picker("class", classes, name),
    }
    return Live(partial(plots.fitted_shapes, table.copy(), target), scene=scene)
