"""The four classifiers that the pictures of lesson 12 compare, and the splits that they share."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes
from gnb_core._support.targets import class_column, measurements
from gnb_core.model import NaiveBayes
from gnb_core.prepare import split

SPLITS = 20


class Quadratic:
    """Quadratic discriminant analysis, with scikit-learn's `reg_param`. Classes count from 0.

    Given fewer rows in a class than features, scikit-learn 1.9 refuses any `reg_param`, and 1.6
    ignores the directions that the rows miss. `solver="eigen"` would serve, but 1.6 lacks it.
    """

    def __init__(self, reg_param: float = 0.0) -> None:
        self.reg_param = reg_param

    def fit(self, X: Array, y: Array) -> Self:
        self.classes = []
        for rows in (X[y == c] for c in range(y.max() + 1)):
            covariance = np.atleast_2d(np.cov(rows.T, ddof=0))
            variances, directions = np.linalg.eigh(covariance)
            variances = (1 - self.reg_param) * variances + self.reg_param
            if variances.min() < 1e-10:
                raise np.linalg.LinAlgError("A class has no spread in some direction.")
            height = np.log(len(rows)) - np.log(variances).sum() / 2
            self.classes.append((rows.mean(axis=0), directions / np.sqrt(variances), height))
        return self

    def predict_proba(self, X: Array) -> Array:
        logs = np.array([h - (((X - mu) @ to_z) ** 2).sum(1) / 2 for mu, to_z, h in self.classes])
        return softmax(logs, axis=0).T


def _linear(shrinkage: float) -> Any:
    return LinearDiscriminantAnalysis(solver="lsqr", shrinkage=shrinkage)


def _logistic(C: float = 1) -> Any:
    return LogisticRegression(C=C, solver="newton-cg", tol=1e-6)


# Each makes new models: the default one first, then those that tuning may choose in its place.
RIVALS: dict[str, Callable[[], list[Any]]] = {
    "Naive Bayes": lambda: [NaiveBayes(), *(GaussianNB(var_smoothing=s) for s in (0.1, 1))],
    "LDA": lambda: [LinearDiscriminantAnalysis(), _linear(0.1), _linear(0.5)],
    "QDA": lambda: [Quadratic(), Quadratic(0.1), Quadratic(0.5)],
    "logistic regression": lambda: [_logistic(), _logistic(0.1), _logistic(10)],
}


class Contest:
    """A table's measurements `X` and its classes `y`, which count from 0."""

    def __init__(self, table: pd.DataFrame, target: Hashable) -> None:
        self.classes, self.y = encode_classes(class_column(table, target))
        self.features = measurements(table, target)
        self.X = table[self.features].to_numpy(float, na_value=np.nan)
        if not np.isfinite(self.X).all():
            raise ValueError("These models cannot use a missing or infinite value. Drop its row.")

    def sizes(self, wanted: Iterable[int]) -> list[int]:
        """The training sizes that give each class two rows, and leave 30% of the table over."""
        rows, rarest = len(self.y), np.bincount(self.y).min()
        sizes = [n for n in wanted if n * rarest >= 2 * rows and n <= 0.7 * rows]
        if len(sizes) < 2 or len(self.classes) < 2:
            raise ValueError(
                f"This needs two or more classes, each with more rows. The table has {rows} rows, "
                f"and its smallest class has {rarest}."
            )
        return sizes

    def splits(
        self, size: int, count: int = SPLITS
    ) -> Iterator[tuple[Array, Array, StandardScaler]]:
        """The training rows, the other rows, and a scaler that has seen only the training rows."""
        labels = pd.DataFrame({"y": self.y})
        for seed in range(count):
            train, rest = (p.index.to_numpy() for p in split(labels, size / len(labels), seed, "y"))
            yield train, rest, StandardScaler().fit(self.X[train])


def trained(models: Iterable[Any], X: Array, y: Array) -> list[Any]:
    """Each model after training, or None if these rows are too few for it."""
    results = []
    for model in models:
        try:
            results.append(model.fit(X, y))
        except np.linalg.LinAlgError:
            results.append(None)
    return results


def hits(model: Any, X: Array, y: Array) -> Array:
    """1 for each right prediction and 0 for each wrong one. With no model, all are NaN."""
    if model is None:
        return np.full(len(y), np.nan)
    return (model.predict_proba(X).argmax(axis=1) == y).astype(float)


def accuracies(contest: Contest, size: int) -> Array:
    """Mean test accuracy by rival, for its default and for its tuned setting.

    Half of the rows that do not train choose the setting. The other half give both scores.
    """
    y, scores = contest.y, []
    for train, rest, scaler in contest.splits(size):
        X = scaler.transform(contest.X)
        rest = rest[np.argsort(y[rest], kind="stable")]  # so that both halves have every class
        for make in RIVALS.values():
            models = trained(make(), X[train], y[train])
            right = np.array([hits(model, X[rest], y[rest]) for model in models])
            validation, test = right[:, ::2].mean(axis=1), right[:, 1::2].mean(axis=1)
            scores.append([test[0], test[np.nanargmax(validation)]])
    return np.reshape(scores, (SPLITS, len(RIVALS), 2)).mean(axis=0)
