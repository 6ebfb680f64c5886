"""What the model asks of every kind of feature."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np

from gnb_core._support.arrays import Array, Names
from gnb_core._support.tables import column, numbers


class Likelihood(ABC):
    """p(x | class) for all the columns of one kind."""

    takes_sparse: ClassVar[bool] = False

    def __init__(self, names: Names, ddof: int, alpha: float) -> None:
        self.names, self.ddof, self.alpha = names, ddof, alpha

    def read(self, table: Any) -> Any:
        """This kind's columns, in the form that the other methods take as `x`."""
        return numbers(table, self.names)

    @abstractmethod
    def fit(self, x: Any, groups: list[Array]) -> None:
        """Learn from the training rows. `groups` holds each class's row numbers."""

    @abstractmethod
    def log_terms(self, x: Any) -> Array:
        """log p(value | class), by class, row and column. A missing value gives 0."""

    def log_likelihood(self, x: Any) -> Array:
        """The terms added up, by class and row. Adding logs is the naive multiplication."""
        return self.log_terms(x).sum(axis=2)

    def log_scores(self, x: Any) -> Array:
        """The log likelihood, give or take an amount that is the same for every class."""
        return self.log_likelihood(x)

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        """The name, value and term per class of each piece of evidence in a one-row table."""
        values = [column(row, name)[0] for name in self.names]
        return list(zip(self.names, values, self.log_terms(self.read(row))[:, 0].T, strict=True))


def shares(counts: Array, alpha: float) -> Array:
    """Counts as shares of the last axis, after Laplace's correction. No counts: equal shares.

    >>> shares(np.array([[3, 0], [0, 0]]), alpha=1)
    array([[0.8, 0.2],
           [0.5, 0.5]])
    """
    counts = counts + (alpha or ~counts.any(axis=-1, keepdims=True))
    return counts / counts.sum(axis=-1, keepdims=True)


def log(p: Array) -> Array:
    """The logarithm, with log 0 = minus infinity and no warning about it."""
    with np.errstate(divide="ignore"):
        return np.log(p)
