"""The Shapiro-Wilk test, judged against normal samples that are rounded like the data."""

import math
from functools import lru_cache

import numpy as np
from scipy.optimize import root
from scipy.special import ndtr, ndtri

from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import shuffler

BATCH, SAMPLES = 200, 2000  # simulated samples: at a time, and at most


def rounded_p(values: Array, step: float) -> float:
    """The share of normal samples, rounded alike, whose W is as low as these sorted values'."""
    n, weights = len(values), _shapiro_weights(len(values))
    observed = 1 - (weights @ values) ** 2 / (n * values.var())
    # Counted in steps, a rounded sample is no more than a count at each whole number.
    levels, chances = _rounded_normal(
        (values.mean() - values[0]) / step % 1, values.var() / step**2
    )
    running, random, as_low, drawn = np.append(0, weights.cumsum()), shuffler(0), 0, 0
    while drawn < SAMPLES and as_low < 50:  # a large p-value needs few samples
        counts = random.multinomial(n, chances, BATCH)
        spread = counts @ levels**2 - (counts @ levels) ** 2 / n
        weighted = running[counts.cumsum(axis=1)].sum(axis=1)
        testable = np.count_nonzero(counts, axis=1) > 2
        shortfall = testable * (1 - weighted**2 / np.where(testable, spread, 1))
        as_low, drawn = as_low + int((shortfall >= observed - 1e-9).sum()), drawn + BATCH
        if not as_low and observed > 2 * shortfall.max():  # out of reach of the other batches too
            drawn = SAMPLES
    return (as_low + 1) / (drawn + 1)


def _rounded_normal(mean: float, variance: float) -> tuple[Array, Array]:
    """Whole numbers and their chances, for a normal curve with these moments after rounding."""
    reach = math.ceil(4.5 * math.sqrt(variance)) + 1
    levels = np.arange(-reach, reach + 1)

    def chances(centre: float, sd: float) -> Array:
        return np.diff(ndtr((levels[:-1] + 0.5 - centre) / abs(sd)), prepend=0, append=1)

    if variance > 0.5:  # rounding keeps the mean and adds 1/12 to the variance, unless it is coarse
        return levels, chances(mean, math.sqrt(variance - 1 / 12))
    moments = np.array([levels - mean, (levels - mean) ** 2 - variance]) / variance
    return levels, chances(*root(lambda curve: moments @ chances(*curve), [mean, 0.5]).x)


@lru_cache(maxsize=16)
def _shapiro_weights(n: int) -> Array:
    """The weights in W (Royston, 1992). SciPy's test hides them, and is too slow to simulate."""
    m = ndtri((np.arange(n) + 0.625) / (n + 0.25))
    ends = m[-2:] / math.sqrt(m @ m) + [
        np.polyval([-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0], n**-0.5),
        np.polyval([-2.706056, 4.434685, -2.071190, -0.147981, 0.221157, 0], n**-0.5),
    ]
    middle = m[2:-2] * math.sqrt((1 - 2 * ends @ ends) / (m[2:-2] @ m[2:-2]))
    return np.concatenate([-ends[::-1], middle, ends])
