"""Does a normal curve fit each feature in each class? Lesson 07."""

import math
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri
from scipy.stats import shapiro

from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import shuffler
from gnb_core._support.targets import measurements_by_class
from gnb_core.assumptions.rounded_shapiro import rounded_p
from gnb_core.assumptions.rounding import measuring_step

FITS = ("looks normal", "roughly normal", "far from normal")
FIGURES = ("misfit", "beyond_rounding", "shapiro_p", "rounded_p")
LEVEL = 0.01  # stricter than the usual 0.05, because every table makes many tests
SLIGHT, LARGE = 0.1, 0.3  # misfits, in standard deviations
FEWEST, MOST = 8, 5000  # rows in a test; SciPy's p-value is unreliable past 5000


def normality(table: pd.DataFrame, target: Hashable) -> pd.DataFrame:
    """How well a normal curve fits, with a row for each class and numeric feature.

    rows:            how many values are known.
    misfit:          the typical distance of a Q-Q plot's points from its line, in standard
                     deviations. It is the `misfit` of lesson 07.
    beyond_rounding: the part of the misfit that rounding cannot explain. The verdict uses this.
    shapiro_p:       the p-value of the Shapiro-Wilk test, which rounding alone can make small.
    rounded_p:       the same test, judged against normal samples that are rounded alike.
    verdict:         "looks normal", "roughly normal" or "far from normal". Otherwise it is
                     "constant", "two values", or "too few rows": under 8 values, or so few that
                     even a large misfit could be chance.

    >>> from gnb_core import load
    >>> normality(load("iris"), "species").loc[("setosa", "sepal_width"), "verdict"]
    'looks normal'
    """
    features, x, classes, groups = measurements_by_class(table, target)
    steps = [measuring_step(values) for values in x.T]
    cells = [
        assess(values[rows], step)
        for rows in groups
        for values, step in zip(x.T, steps, strict=True)
    ]
    names = pd.Index(features, tupleize_cols=False)
    index = pd.MultiIndex.from_product([classes, names], names=["class", "feature"])
    return pd.DataFrame(cells, index=index)


def assess(values: Any, step: float) -> dict[str, Any]:
    """One row of `normality`, for values that were rounded to `step` (0: not rounded)."""
    values = np.asarray(values, dtype=float)
    values = np.sort(values[~np.isnan(values)])
    n, distinct = len(values), np.count_nonzero(np.diff(values)) + 1
    row = {"rows": n, **dict.fromkeys(FIGURES, math.nan)}
    if n > 1 and distinct == 1:
        return row | {"verdict": "constant"}
    if n < FEWEST:
        return row | {"verdict": "too few rows"}
    if distinct == 2:  # some rounded normal curve fits any two neighbouring values
        return row | {"verdict": "two values"}

    # Measured from the lowest value, as a share of the range, any units are safe to square.
    span = values[-1] - values[0]
    values, step = (values - values[0]) / span, step / span
    sd = float(values.std(ddof=1))
    gaps = abs(values - values.mean() - sd * normal_scores(n))
    misfit = math.sqrt(np.mean(gaps**2)) / sd
    beyond = math.sqrt(np.mean(np.maximum(gaps - step / 2, 0) ** 2)) / sd

    tested = values[_sample(n)] if n > MOST else values
    plain = rounded = 0.0
    if tested[0] < tested[-1]:
        plain = float(shapiro(tested).pvalue)
        # Rounding lowers W by about step^2 / (12 variance), and chance by about 1 / n.
        matters = len(tested) * step**2 / (12 * tested.var()) > 0.05
        rounded = rounded_p(tested, step) if matters else plain
    # Chance alone gives a misfit of about 1 / sqrt(n). This also covers rows left out of the test.
    real = rounded < LEVEL or beyond > 3 / math.sqrt(n)
    verdict = FITS[(beyond >= SLIGHT) + (beyond >= LARGE)] if real else FITS[0]
    if not real and beyond >= LARGE:  # a large misfit, yet chance could have made it
        verdict = "too few rows"
    return row | dict(zip(FIGURES, (misfit, beyond, plain, rounded), strict=True), verdict=verdict)


@lru_cache(maxsize=16)
def normal_scores(n: int) -> Array:
    """Where n sorted values from the standard normal curve belong: the middles of n equal areas.

    >>> normal_scores(5).round(2)
    array([-1.28, -0.52,  0.  ,  0.52,  1.28])
    """
    scores = ndtri((np.arange(n) + 0.5) / n)
    scores.flags.writeable = False
    return scores


@lru_cache(maxsize=16)
def _sample(n: int) -> Array:
    return np.sort(shuffler(0).permutation(n)[:MOST])
