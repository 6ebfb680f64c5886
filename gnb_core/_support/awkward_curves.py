"""What to do where the normal curve's formula has no answer: no spread, or a value too far away."""

from typing import Any

import numpy as np

from gnb_core._support.arrays import Array, Names
from gnb_core._support.tables import NOT_FINITE, refuse


def with_stand_ins(
    n: Array, mean: Array, variance: Array, ddof: int, dtype: Any
) -> tuple[Array, Array]:
    """Means and variances by class and feature, with a stand-in where there is none or it is 0.

    A feature that never varies keeps its variance of 0, and drops out.
    """
    # Floats are rounded: 0.1 + 0.2 is not quite 0.3. A spread of that size is no spread.
    rounding, sd = 1.2e-7 if dtype == np.float32 else 1e-14, np.sqrt(variance)
    size = abs(mean) + sd
    if sd.min() > 100 * rounding * size.max():
        return mean, variance
    largest = np.fmax.reduce(np.fmax(size, abs(mean)))
    nearly_zero = (size > 1e-19 * largest) & (size < 1e-12 * largest)  # as 0.1 + 0.2 - 0.3 is
    varies = (sd > rounding * size) & ~nearly_zero
    freedom = np.maximum(n - ddof, 0)
    squares = np.where(varies, variance * freedom, 0)

    # A class that never varies takes the variance within the classes, pooled. It must be no wider
    # than a class that does vary, or a value that it never had would count in its favour.
    pooled = squares.sum(axis=0) / freedom.sum(axis=0)
    narrowest = np.where(varies, variance, np.inf).min(axis=0)
    # If no class varies, it takes the variance of rounding to the smallest gap between two.
    gaps = np.diff(np.sort(mean, axis=0), axis=0)
    step = np.fmin.reduce(np.where(gaps > 2 * rounding * largest, gaps, np.nan), initial=np.nan)
    stand_in = np.where(pooled > 0, np.minimum(pooled, narrowest), np.nan_to_num(step) ** 2 / 12)
    variance = np.where(varies, variance, stand_in)

    # A class with no values at all takes the curve of all the classes together.
    centre = np.nan_to_num(np.nansum(n * mean, axis=0) / n.sum(axis=0))
    spread = np.nansum(squares + n * (mean - centre) ** 2, axis=0) / (n.sum(axis=0) - ddof)
    variance = np.where(n > 0, variance, np.where(stand_in > 0, spread, 0))
    return np.where(n > 0, mean, centre), variance


def within_reach(x: Array, mean: Array, sd: Array, names: Names) -> Array:
    """The values, limited to where x - mean still differs from class to class in a float."""
    if abs(x).max(initial=0) < 1e11 * sd.min():
        return x
    refuse(np.isinf(x), x, names, NOT_FINITE)
    reach = 1e12 * (sd.max(axis=0) + np.ptp(mean, axis=0))
    return np.clip(x, mean[0] - reach, mean[0] + reach)
