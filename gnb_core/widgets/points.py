"""One feature against another: lessons 01 and 06."""

from collections.abc import Callable, Hashable
from functools import partial

import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.plots.choosing import by_separation
from gnb_core.widgets.live import Live, picker


def scatter(table: pd.DataFrame, target: Hashable) -> Live:
    """Any feature against any other."""
    return _two_features(
        plots.scatter, table, target, in_order=len(measurements(table, target)) <= 4
    )


def decision_regions(table: pd.DataFrame, target: Hashable) -> Live:
    """Where each class wins, for any two features."""
    return _two_features(plots.decision_regions, table, target, in_order=False)


def _two_features(
    draw: Callable[..., plots.Picture], table: pd.DataFrame, target: Hashable, in_order: bool
) -> Live:
    """It starts on the table's first two features, or the two that separate the classes best."""
    features = measurements(table, target)
    pair = sorted((features if in_order else by_separation(table, target))[:2], key=features.index)
    x, y = pair[0], pair[-1]
    scene = {"x": picker("x axis", features, x), "y": picker("y axis", features, y)}
    return Live(partial(draw, table.copy(), target), scene=scene)
