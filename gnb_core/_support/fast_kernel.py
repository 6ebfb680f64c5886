"""A kernel density for many values, in a time that grows only in proportion to their number.

The formula pairs each new value with each training value. Where that is too many pairs, a fine grid
stands in for the values. Tests hold the two ways close.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.blocks import slices

STEPS = 16  # of the grid, in one bandwidth
MOST_CENTRES = 1000
MOST_PAIRS = 200_000


def merged(values: Array, weights: Array, bandwidth: float) -> tuple[Array, Array]:
    """The centres of the small curves, and how many times each counts."""
    places, centres = pd.factorize(values)
    if len(centres) <= MOST_CENTRES:
        return centres, np.bincount(places, weights)
    grid, left, right, share = _on_grid(values, bandwidth)
    times = np.bincount(np.r_[left, right], np.r_[weights * (1 - share), weights * share])
    return grid[times > 0], times[times > 0]


def at(x: Array, formula: Callable[[Array], Array], bandwidth: float, centres: int) -> Array:
    """The log density at each x: by the formula, or on a straight line between two grid points."""

    def exactly(points: Array) -> Array:
        return np.concatenate([formula(points[some]) for some in slices(len(points), centres)])

    if len(x) * centres > MOST_PAIRS:
        grid, left, right, share = _on_grid(x.astype(float), bandwidth)
        if len(grid) < len(x):
            logs = exactly(grid)
            return logs[left] * (1 - share) + logs[right] * share
    return exactly(x)


def _on_grid(x: Array, bandwidth: float) -> tuple[Array, Array, Array, Array]:
    """The grid points in use, the places of the two beside each x, and how far along x is."""
    step = bandwidth / STEPS
    whole = np.floor(x / step)
    places, used = pd.factorize(whole)
    points = np.union1d(used, used + 1)
    left, right = points.searchsorted([used, used + 1])
    return points * step, left[places], right[places], x / step - whole
