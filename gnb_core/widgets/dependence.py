"""Features that depend on each other: lesson 08."""

from collections.abc import Hashable
from functools import partial

import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.plots.dependence import COPIES, OPENING, STRONGEST
from gnb_core.widgets.data_sets import Tables, per_table
from gnb_core.widgets.live import Live, picker, slider


def correlation(tables: Tables) -> Live:
    """The correlations within classes, for the data set that you pick."""
    return per_table(plots.correlation, tables)


def two_borders() -> Live:
    """The boundaries of Naive Bayes and QDA, with a slider for the correlation within classes."""
    r = slider("correlation", OPENING, -STRONGEST, STRONGEST, 0.05)
    return Live(plots.two_borders, {"r": r})


def copied_feature(table: pd.DataFrame, target: Hashable) -> Live:
    """What extra copies of one feature do to confidence and accuracy."""
    features = measurements(table, target)
    scene = {"feature": picker("feature", features, features[-1])}
    copies = slider("extra copies", 0, 0, COPIES, 1)
    return Live(partial(plots.copied_feature, table.copy(), target), {"copies": copies}, scene)
