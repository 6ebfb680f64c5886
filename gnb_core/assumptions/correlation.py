"""Are the features independent within each class? Lesson 08."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from gnb_core._support.arrays import Array
from gnb_core._support.targets import measurements_by_class

LEVEL = 0.01  # the chance of any false alarm in a whole table
NOTABLE = 0.3  # a weaker correlation in one class is not worth singling out
SUPPORT = 5  # rows: two extreme values that meet in one row make a strong correlation by chance


class Hidden(NamedTuple):
    """A correlation in one class that pooling the classes hides."""

    one: Any
    other: Any
    name: Any  # the class
    own: float
    pooled: float


def correlation(table: pd.DataFrame, target: Hashable, pooled: bool = False) -> pd.DataFrame:
    """The correlation of each two numeric features within the classes.

    Every value is measured from its own class's mean, and the classes are then pooled. Pooling can
    hide a correlation: +0.9 in one class and -0.9 in another give 0. So where one class's is over
    twice the pooled one, and chance cannot explain that, the pair gets that class's instead.
    `pooled=True` always gives the pooled one.

    A pair uses the rows that have both values. It gets NaN if those are too few, or one feature
    never varies.

    >>> from gnb_core import load
    >>> float(correlation(load("iris"), "species").loc["sepal_length", "petal_length"].round(2))
    0.76
    """
    return correlations(table, target, pooled)[0]


def correlations(
    table: pd.DataFrame, target: Hashable, pooled: bool = False
) -> tuple[pd.DataFrame, list[Hidden]]:
    """`correlation`'s table, and the pairs in it that show one class's own, strongest first."""
    features, x, classes, groups = measurements_by_class(table, target)
    size = len(features)
    products, squares, freedom, surest, own = np.zeros((5, size, size))
    owner = np.zeros((size, size), dtype=int)
    tests = max(len(groups) * size * (size - 1) // 2, 1)
    for place, (gaps, known) in enumerate(_deviations(x, groups)):
        together, alone, rows = gaps.T @ gaps, (gaps * gaps).T @ known, known.T @ known
        products += together
        squares += alone
        freedom += np.maximum(rows - 1, 0)
        if len(gaps) > SUPPORT and not pooled:
            r = _ratio(together, alone)
            at_least = _least_size(r, rows, LEVEL / tests) * _widely_supported(gaps, together)
            better = at_least > surest
            surest[better], own[better], owner[better] = at_least[better], r[better], place

    r = np.where(freedom > 1, _ratio(products, squares), np.nan)
    is_hidden = (abs(own) >= NOTABLE) & (abs(own) > 2 * abs(r)) & (surest > abs(r))
    names = classes.tolist()
    hidden = [
        Hidden(features[i], features[j], names[owner[i, j]], float(own[i, j]), float(r[i, j]))
        for i, j in np.argwhere(np.triu(is_hidden))
    ]
    result = pd.DataFrame(np.where(is_hidden, own, r), index=features, columns=features)
    return result, sorted(hidden, key=lambda pair: -abs(pair.own))


def _deviations(x: Array, groups: list[Array]) -> Iterator[tuple[Array, Array]]:
    """For each class: the distances from its means (0 if missing), and 1 for each known value."""
    span = np.fmax.reduce(x) - np.fmin.reduce(x)
    for rows in groups:
        part = x[rows]
        known = 1.0 - np.isnan(part)
        # Measuring from one of the values makes a constant's gaps exactly 0.
        gaps = np.nan_to_num((part - np.fmin.reduce(part)) / np.where(span > 0, span, 1))
        yield (gaps - gaps.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known, known


def _ratio(products: Array, squares: Array) -> Array:
    scale = np.sqrt(squares * squares.T)
    return (products / np.where(scale > 0, scale, np.nan)).clip(-1, 1)


def _least_size(r: Array, rows: Array, level: float) -> Array:
    """The end of r's confidence interval that is nearer to 0, by Fisher's z."""
    z = -ndtri(level / 2)
    least = np.tanh(np.arctanh(abs(r).clip(max=0.9999)) - z / np.sqrt(np.maximum(rows - 3, 1e-9)))
    # Fisher's z trusts a perfect r in very few rows, which two-valued features often give. Whatever
    # the values, shuffling one feature gives r a variance of 1 / (rows - 1).
    return np.where(r * r * (rows - 1) > z * z, least, 0)


def _widely_supported(gaps: Array, products: Array) -> Array:
    """Whether each sum of products comes from several rows. If k rows make it, the ratio is k."""
    return products**2 > SUPPORT * ((gaps * gaps).T @ (gaps * gaps))
