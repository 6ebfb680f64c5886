"""How good is a classifier, and how sure can you be of that? Lesson 06.

`model` is any classifier with scikit-learn's conventions, a Pipeline too, and by default
`NaiveBayes()`. It is copied before each fit, so the one that you pass stays as it is.
"""

import math
from collections.abc import Hashable, Iterable, Iterator
from itertools import tee
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri, softmax
from sklearn.base import clone

from gnb_core._refits import Refits
from gnb_core._support.arrays import Array
from gnb_core._support.labels import check_order, encode_classes
from gnb_core._support.shuffling import fold_numbers, shuffler, training_size
from gnb_core._support.targets import class_column
from gnb_core.model import NaiveBayes


def accuracy(actual: Any, predicted: Any) -> float:
    """The share of predictions that are right. The two are compared by position.

    >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.75
    """
    _, truth, guess = _paired(actual, predicted)
    return float(np.mean(truth == guess))


def confusion_matrix(actual: Any, predicted: Any) -> pd.DataFrame:
    """Counts, with a row for each actual class and a column for each predicted one."""
    classes, truth, guess = _paired(actual, predicted)
    counts = np.bincount(truth * len(classes) + guess, minlength=len(classes) ** 2)
    return pd.DataFrame(
        counts.reshape(len(classes), -1),
        index=pd.Index(classes, name="actual"),
        columns=pd.Index(classes, name="predicted"),
    )


def wilson_interval(right: int, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """The range of true accuracies that fit `right` out of `total` independent test rows.

    >>> [round(end, 3) for end in wilson_interval(29, 30)]
    [0.833, 0.994]
    """
    if not (0 <= right <= total and total > 0 and 0 < confidence < 1):
        raise ValueError(f"No interval exists for {right} right of {total} at {confidence}.")
    z = float(ndtri((1 + confidence) / 2))
    centre, half = right + z * z / 2, z * math.sqrt(right * (total - right) / total + z * z / 4)
    low, high = (float(end / (total + z * z)) for end in (centre - half, centre + half))
    return max(low, 0.0), min(high, 1.0)


def repeated_splits(
    table: pd.DataFrame,
    target: Hashable,
    weight: float = 0.8,
    repeats: int = 1000,
    seed: int = 0,
    model: Any = None,
) -> pd.Series:
    """The test accuracy on many random splits. The first is `split(table, weight, seed)`."""
    X, y, model = _task(table, target, model)
    if not (isinstance(repeats, Integral) and repeats >= 1):
        raise ValueError(f"repeats must be a whole number, 1 or more, not {repeats!r}.")
    size, random = training_size(len(table), weight), shuffler(seed)
    orders = (random.permutation(len(table)) for _ in range(repeats))
    scores = _accuracies(model, X, y, ((order[:size], order[size:]) for order in orders))
    return pd.Series(scores, name="accuracy").rename_axis("split")


def divisions(numbers: Array) -> list[tuple[Array, Array]]:
    """The positions of the training rows and the test rows, for each fold in `numbers`."""
    return [
        (np.flatnonzero(numbers != k), np.flatnonzero(numbers == k)) for k in np.unique(numbers)
    ]


def each_fold(
    X: pd.DataFrame, y: pd.Series, numbers: Array, model: Any = None
) -> Iterator[tuple[Any, Array, Array]]:
    """Train a copy of the model for each fold. `numbers` holds each row's fold.

    Yields that copy, the positions of the rows that it did not see, and the places of its
    `classes_` among all the classes, since training can miss a rare one.
    """
    classes = pd.Index(encode_classes(y)[0])
    for train, test in divisions(numbers):
        fitted = clone(NaiveBayes() if model is None else model).fit(X.take(train), y.take(train))
        yield fitted, test, classes.get_indexer(fitted.classes_)


def out_of_fold(
    table: pd.DataFrame, target: Hashable, folds: int = 10, seed: int = 0, model: Any = None
) -> pd.DataFrame:
    """Each row's posteriors, from a model trained on the other folds. A column for each class.

    The folds are shuffled and stratified, and depend only on the classes, `folds` and `seed`.
    """
    X, y, model = _task(table, target, model)
    if not hasattr(model, "predict_proba"):
        raise TypeError(f"This {type(model).__name__} gives no probabilities. Use cross_validate.")
    classes, numbers = encode_classes(y)[0], fold_numbers(y, folds, seed)
    posteriors = np.zeros((len(table), len(classes)))
    if type(model) is NaiveBayes:
        tests = [test for _, test in divisions(numbers)]
        for test, log_joint in zip(tests, Refits(model, X, y).log_joints(tests), strict=True):
            posteriors[test] = softmax(log_joint, axis=0).T
    else:
        for fitted, test, seen in each_fold(X, y, numbers, model):
            posteriors[np.ix_(test, seen)] = fitted.predict_proba(X.iloc[test])
    return pd.DataFrame(posteriors, index=table.index, columns=classes)


def cross_validate(
    table: pd.DataFrame, target: Hashable, folds: int = 10, seed: int = 0, model: Any = None
) -> pd.Series:
    """The accuracy on each fold, from a model trained on the others. See `out_of_fold`."""
    X, y, model = _task(table, target, model)
    scores = _accuracies(model, X, y, divisions(fold_numbers(y, folds, seed)))
    return pd.Series(scores, name="accuracy").rename_axis("fold")


def _task(table: pd.DataFrame, target: Hashable, model: Any) -> tuple[pd.DataFrame, pd.Series, Any]:
    """The features, the classes, and the model to copy."""
    y, X = class_column(table, target), table.drop(columns=[target])
    return X, y, NaiveBayes() if model is None else model


def _accuracies(
    model: Any, X: pd.DataFrame, y: pd.Series, splits: Iterable[tuple[Array, Array]]
) -> list[float]:
    """For each pair of training rows and test rows, the accuracy of a copy of the model."""
    if type(model) is NaiveBayes:  # a quicker way to the same numbers
        refits, (tests, again) = Refits(model, X, y), tee(test for _, test in splits)
        return [
            np.count_nonzero(log_joint.argmax(axis=0) == refits.codes[test]) / len(test)
            for log_joint, test in zip(refits.log_joints(tests), again, strict=True)
        ]
    return [
        accuracy(y.take(test), clone(model).fit(X.take(train), y.take(train)).predict(X.take(test)))
        for train, test in splits
    ]


def _paired(actual: Any, predicted: Any) -> tuple[Array, Array, Array]:
    """The classes on either side, and both sides as places among them."""
    check_order(actual=actual, predicted=predicted)
    both = [np.asarray(side, dtype=object).ravel() for side in (actual, predicted)]
    if len(both[0]) != len(both[1]) or not len(both[0]):
        raise ValueError(
            f"There are {len(both[0])} actual classes and {len(both[1])} predictions. "
            "Give one of each for every row, and at least one row."
        )
    classes, codes = encode_classes(np.concatenate(both))
    truth, guess = np.split(codes.astype(int), 2)
    return classes, truth, guess
