"""One feature against another: lessons 01 and 06."""

from collections.abc import Callable, Hashable
from functools import partial

import pandas as pd

from gnb_core import plots
from gnb_core._support.targets import measurements
from gnb_core.widgets.live import Live, picker


def scatter(table: pd.DataFrame, target: Hashable) -> Live:
    """Any feature against any other."""
    return _two_features(plots.scatter, table, target, 0)


def decision_regions(table: pd.DataFrame, target: Hashable) -> Live:
    """Where each class wins, for any two features."""
    return _two_features(plots.decision_regions, table, target, -2)


def _two_features(
    draw: Callable[..., plots.Picture], table: pd.DataFrame, target: Hashable, first: int
) -> Live:
    features = measurements(table, target)
    x, y = (features[place % len(features)] for place in (first, first + 1))
    scene = {"x": picker("x axis", features, x), "y": picker("y axis", features, y)}
    return Live(partial(draw, table.copy(), target), scene=scene)
