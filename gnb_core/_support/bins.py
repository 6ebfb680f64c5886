"""Where to cut a measurement into bins, and which bin each value is in."""

from collections.abc import Iterator

import numpy as np

from gnb_core._support.arrays import Array, Names
from gnb_core._support.tables import NOT_FINITE, refuse

AT_ONCE = 8  # columns; that many neighbours in a row come from memory together


def by_feature(x: Array, names: Names) -> Iterator[Array]:
    """Each column of a matrix of measurements, as floats that lie side by side in memory."""
    for start in range(0, x.shape[1], AT_ONCE):
        some = np.asfortranarray(x[:, start : start + AT_ONCE], float)
        refuse(np.isinf(some), some, names[start : start + AT_ONCE], NOT_FINITE)
        yield from some.T


def quantile_edges(values: Array, weights: Array | None, bins: int) -> Array:
    """The edges of bins that hold about equally many values. Equal values stay in one bin.

    An edge lies halfway between two values. There are fewer bins where values repeat a lot.

    >>> quantile_edges(np.array([0, 0, 0, 0, 0, 2, 4, 8.0]), None, 4).tolist()
    [-1.0, 1.0, 3.0, 10.0]
    """
    known = len(values) - np.count_nonzero(np.isnan(values))  # sorting puts the others last
    ordered = np.sort(values)[:known]
    # Floats are rounded: 0.1 + 0.2 is not quite 0.3. No edge goes between such values.
    (gaps,) = (ordered[1:] - ordered[:-1] > 1e-13 * abs(ordered[1:])).nonzero()
    if not len(gaps):
        return np.array([-np.inf, np.inf])
    if weights is None:
        below, total = gaps + 1.0, known
    else:
        running = weights[values.argsort()[:known]].cumsum()
        below, total = running[gaps], running[-1]
    wanted = total * np.arange(1, bins) / bins
    nearest = gaps[sorted({*(below[:-1] + below[1:]).searchsorted(2 * wanted).tolist()})]
    cuts = ordered[nearest] / 2 + ordered[nearest + 1] / 2
    # The outer edges lie half a gap beyond the ends, so that no bin has a width of 0.
    low = ordered[0] - (ordered[gaps[0] + 1] - ordered[gaps[0]]) / 2
    high = ordered[-1] + (ordered[gaps[-1] + 1] - ordered[gaps[-1]]) / 2
    return np.array([low, *cuts.tolist(), high])


def bin_numbers(values: Array, edges: Array) -> Array:
    """Each value's bin, counting from 1. A missing value gets 0."""
    starts = np.concatenate([[-np.inf], edges[1:-1]])
    return (values > starts[:, None]).sum(axis=0, dtype=np.uint8)
