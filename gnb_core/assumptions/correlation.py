"""Are the features independent within each class? Lesson 08."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from gnb_core._support.targets import measurements_by_class


def correlation(table: pd.DataFrame, target: Hashable) -> pd.DataFrame:
    """The correlation of each two numeric features within the classes.

    Every value is measured from its own class's mean, and the classes are then pooled. A pair uses
    the rows that have both values. It gets NaN if those are too few, or one feature never varies.

    >>> from gnb_core import load
    >>> float(correlation(load("iris"), "species").loc["sepal_length", "petal_length"].round(2))
    0.76
    """
    features, x, _, groups = measurements_by_class(table, target)
    products, squares, freedom = np.zeros((3, len(features), len(features)))
    span = np.fmax.reduce(x) - np.fmin.reduce(x)
    for rows in groups:
        part = x[rows]
        known = 1.0 - np.isnan(part)
        # Measuring from one of the values makes a constant's gaps exactly 0.
        gaps = np.nan_to_num((part - np.fmin.reduce(part)) / np.where(span > 0, span, 1))
        gaps = (gaps - gaps.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known
        products += gaps.T @ gaps
        squares += (gaps * gaps).T @ known
        freedom += np.maximum(known.T @ known - 1, 0)
    scale = np.sqrt(squares * squares.T)
    r = products / np.where((scale > 0) & (freedom > 1), scale, np.nan)
    return pd.DataFrame(r.clip(-1, 1), index=features, columns=features)
