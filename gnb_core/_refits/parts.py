"""The parts of a table, and the plain way to score them, which serves every kind of feature."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core._support.labels import rows_by_class
from gnb_core.likelihoods import Likelihood


class Pool:
    """The rows that the parts share out. `codes` holds the class of each row of the whole table."""

    def __init__(self, codes: Array, classes: int, rows: Array | None) -> None:
        self.codes, self.classes = codes, classes
        self.rows = np.arange(len(codes)) if rows is None else rows
        self.class_sizes = np.bincount(codes[self.rows], minlength=classes)


class Batch:
    """Some test sets. For each, the pool's other rows train.

    `test` holds all the sets end to end, and `part` says which set each of its rows is in.
    `trained` is the number of training rows, by class and part.
    """

    def __init__(self, tests: list[Array], pool: Pool) -> None:
        self.tests, self.sizes, self.test = tests, [*map(len, tests)], np.concatenate(tests)
        self.part = np.arange(len(tests)).repeat(self.sizes)
        cells = pool.codes[self.test] * len(tests) + self.part
        tested = np.bincount(cells, minlength=pool.classes * len(tests))
        self.trained = pool.class_sizes[:, None] - tested.reshape(pool.classes, -1)
        self._rows = len(pool.codes)

    @cached_property
    def is_tested(self) -> Array:
        """Whether a row is in a part's test set, by part and row of the whole table."""
        marks = np.zeros((len(self.tests), self._rows), bool)
        marks[self.part, self.test] = True
        return marks


class Scorer(ABC):
    """One kind of feature, for all the parts of a pool."""

    @abstractmethod
    def log_likelihood(self, batch: Batch) -> Array:
        """By class and test row, each from the training rows of its own part."""

    def width(self, tested: int) -> int:
        """How many numbers a part with this many test rows adds to the largest array."""
        return 0


class OneByOne(Scorer):
    """A `fit` for each part. `pick` gives some rows in the form that the kind reads."""

    def __init__(self, kind: Likelihood, pick: Callable[[Array], Any], pool: Pool) -> None:
        self.kind, self.pick, self.pool = kind, pick, pool

    def log_likelihood(self, batch: Batch) -> Array:
        kind, pool, scores = self.kind, self.pool, []
        for test in batch.tests:
            train = np.setdiff1d(pool.rows, test, assume_unique=True)
            groups = rows_by_class(pool.codes[train].astype(np.min_scalar_type(pool.classes)))
            seen = [c for c, rows in enumerate(groups) if len(rows)]
            fitted = type(kind)(kind.names, kind.ddof, kind.alpha)
            fitted.fit(self.pick(train), [groups[c] for c in seen], None)
            scores.append(np.zeros((pool.classes, len(test))))
            scores[-1][seen] = fitted.log_likelihood(self.pick(test))
        return np.hstack(scores)
