"""Can the posteriors be trusted? Lesson 08."""

from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.labels import check_order, encode_classes
from gnb_core.evaluate import wilson_interval

CONFIDENCE_EDGES = (0, 0.6, 0.8, 0.9, 0.99, 0.999, 1)


def calibration(actual: Any, posteriors: pd.DataFrame) -> pd.DataFrame:
    """How sure the model was against how often it was right, with a row per band of confidence.

    A row's confidence is its largest posterior. `posteriors` has a column for each class, as from
    `out_of_fold`, and is compared with `actual` by position. `low` and `high` are the ends of the
    accuracy's 95% Wilson interval. Bands with no rows are left out.

    >>> posteriors = pd.DataFrame({"a": [0.95, 0.95], "b": [0.05, 0.05]})
    >>> calibration(["a", "b"], posteriors).round(2)  # doctest: +NORMALIZE_WHITESPACE
                rows  right  confidence  accuracy   low  high
    band
    90% to 99%     2      1        0.95       0.5  0.09  0.91
    """
    if not isinstance(posteriors, pd.DataFrame):
        raise TypeError("posteriors must be a DataFrame with a column per class: see out_of_fold.")
    check_order(actual=actual, posteriors=posteriors)
    classes, codes = encode_classes(actual)
    p = posteriors.to_numpy(float)
    if len(codes) != len(p) or not len(p):
        raise ValueError(
            f"There are {len(codes)} actual classes and {len(p)} rows of posteriors. "
            "Give one of each for every row, and at least one row."
        )
    if not ((p >= 0).all() and np.allclose(p.sum(axis=1), 1, atol=0.02)):
        raise ValueError("Each row of posteriors must hold probabilities that add up to 1.")
    places = posteriors.columns.get_indexer(classes)
    if places.max() < 0:
        raise ValueError(
            f"The posteriors' columns, {posteriors.columns.tolist()[:6]}, must be named after "
            f"the classes, {classes.tolist()[:6]}."
        )
    confidence, right = p.max(axis=1), places[codes] == p.argmax(axis=1)
    bands, result = np.digitize(confidence, CONFIDENCE_EDGES[1:-1]), {}
    for band in np.unique(bands):
        inside = bands == band
        rows, hits = int(inside.sum()), int(right[inside].sum())
        name = " to ".join(f"{100 * edge:g}%" for edge in CONFIDENCE_EDGES[band : band + 2])
        mean = confidence[inside].mean()
        result[name] = (rows, hits, mean, hits / rows, *wilson_interval(hits, rows))
    fields = ["rows", "right", "confidence", "accuracy", "low", "high"]
    return pd.DataFrame.from_dict(result, orient="index", columns=fields).rename_axis("band")


def brier_score(posteriors: Array, truth: Array) -> Any:
    """The mean squared error of the posteriors. `truth` says where they should be 1.

    Both are by row, or by row and class: the classes' errors then add up. A third axis stays.

    >>> float(brier_score(np.array([0.5, 1.0]), np.array([True, True])))
    0.125
    """
    by_class = ((posteriors - truth) ** 2).mean(axis=0)
    return np.atleast_1d(by_class).sum(axis=0)
