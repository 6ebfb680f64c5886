"""One model, trained on many parts of one table. Tests hold this equal to a `fit` for each part.

The table is checked and read once, and its words are counted once. Many parts are then worked out
together, so that NumPy is called a few times, and not a few times for each.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from gnb_core._support.arrays import Array
from gnb_core._support.checks import check_priors, check_settings
from gnb_core._support.labels import rows_by_class
from gnb_core._support.logs import add_up, largest, log
from gnb_core._support.training import Training
from gnb_core.likelihoods import KINDS, Categorical, Gaussian, Likelihood, Text
from gnb_core.likelihoods.laplace import fractions
from gnb_core.model import NaiveBayes

CELLS = 2**16  # numbers that one batch may hold
WIDE = 8000  # cells of a table; a larger one gains nothing from being fitted in batches


class Batch:
    """Some test sets among the `rows`. The other rows train.

    `test` holds all the sets end to end, and `part` says which set each of its rows is in.
    """

    def __init__(self, rows: Array, tests: list[Array]) -> None:
        self.rows, self.tests, self.test = rows, tests, np.concatenate(tests)
        self.part = np.repeat(np.arange(len(tests)), [*map(len, tests)])


class Refits:
    """`classes`, each row's place among them (`codes`), and the model's answers for any part."""

    def __init__(self, model: NaiveBayes, X: Any, y: Any) -> None:
        check_settings(model.kinds, KINDS, model.ddof, model.alpha)
        training = Training(X, y, None, model.kinds)
        self.model, self.table = model, training.table
        self.classes, self.codes = training.classes, training.codes.astype(int)
        self.width = len(self.codes) * len(training.names) // 8  # about what one part holds
        self.scorers = [
            self._scorer(KINDS[kind](names, model.ddof, model.alpha))
            for kind, names in training.names_by_kind().items()
        ]

    def log_joints(self, tests: Iterable[Array], rows: Array | None = None) -> Iterator[Array]:
        """For each test set, its log joints over the largest, by class and row.

        The model for a set learns from the rest of `rows`, which are all the table's by default.
        """
        rows, tests = np.arange(len(self.codes)) if rows is None else rows, iter(tests)
        size = len(self.classes)
        totals = np.bincount(self.codes[rows], minlength=size)[:, None]
        while some := list(islice(tests, max(CELLS // (self.width * size + 1), 1))):
            batch = Batch(rows, some)
            cells = self.codes[batch.test] * len(some) + batch.part
            trained = totals - np.bincount(cells, minlength=size * len(some)).reshape(size, -1)
            log_joint = sum(score(batch) for score in self.scorers)
            log_joint += log(self._priors(trained))[:, batch.part]
            log_joint -= largest(log_joint)
            ends = np.cumsum([0, *map(len, some)]).tolist()
            yield from (log_joint[:, start:end] for start, end in pairwise(ends))

    def _priors(self, trained: Array) -> Array:
        if self.model.priors is None:
            return trained / trained.sum(axis=0)
        present = self.classes[trained.all(axis=1)]
        return check_priors(self.model.priors, present)[:, None].repeat(trained.shape[1], axis=1)

    def _scorer(self, part: Likelihood) -> Callable[[Batch], Any]:
        """A function from a batch to this kind's log likelihoods, by class and test row."""
        x = part.read(self.table)
        if type(part) is Text:
            return self._counter(part.learn_words(x))
        if type(part) is Categorical:  # a category is a bag with one word in it
            return self._counter([_one_hot(codes, len(values)) for codes, values in x])
        if type(part) is Gaussian and x.size <= WIDE:
            return partial(
                self._side_by_side, part, x if x.dtype == np.float32 else x.astype(float)
            )
        if isinstance(x, np.ndarray):
            return partial(self._one_by_one, part, partial(np.ascontiguousarray(x).take, axis=0))
        return partial(self._one_by_one, part, lambda rows: part.read(self.table.take(rows)))

    def _one_by_one(self, part: Likelihood, pick: Callable[[Array], Any], batch: Batch) -> Array:
        scores = []
        for test in batch.tests:
            train = np.setdiff1d(batch.rows, test, assume_unique=True)
            groups = rows_by_class(self.codes[train].astype(np.min_scalar_type(len(self.classes))))
            seen = [c for c, rows in enumerate(groups) if len(rows)]
            fitted = type(part)(part.names, part.ddof, part.alpha)
            fitted.fit(pick(train), [groups[c] for c in seen], None)
            scores.append(np.zeros((len(self.classes), len(test))))
            scores[-1][seen] = fitted.log_likelihood(pick(test))
        return np.hstack(scores)

    def _side_by_side(self, part: Likelihood, x: Array, batch: Batch) -> Array:
        """The model leaves a missing value out, and learns each feature apart from the others.

        So one wide table can hold a copy of the features for every part, with its test rows blank.
        """
        parts, longest = len(batch.tests), max(map(len, batch.tests))
        copies = np.full((len(x), parts, x.shape[1]), np.nan, x.dtype)
        copies[batch.rows] = x[batch.rows, None]
        copies[batch.test, batch.part] = np.nan
        wide = Gaussian([*part.names] * parts, part.ddof, part.alpha)
        wide.fit(copies.reshape(len(x), -1), rows_by_class(self.codes), None)
        place = np.arange(len(batch.part)) - batch.part.searchsorted(batch.part)
        tested = np.zeros((longest, parts, x.shape[1]), x.dtype)
        tested[place, batch.part] = x[batch.test]
        terms = wide.log_terms(tested.reshape(longest, -1))
        sums = add_up(terms.reshape(len(self.classes), longest * parts, -1))
        return sums[:, place * parts + batch.part]

    def _counter(self, bags: list[Any]) -> Callable[[Batch], Array]:
        ends = np.cumsum([0, *(bag.shape[1] for bag in bags)]).tolist()
        self.width = max(self.width, ends[-1])
        return partial(self._counted, sparse.hstack(bags, format="csr"), ends)

    def _counted(self, words: Any, ends: list[int], batch: Batch) -> Array:
        """A part's counts are those of all the rows, less those of its test rows."""
        parts, tested = len(batch.tests), words[batch.test]
        counts = self._counts(words[batch.rows], batch.rows, 0, 1)
        counts = counts - self._counts(tested, batch.test, batch.part, parts)
        log_p = np.zeros(counts.shape)
        for start, end in pairwise(ends):
            seen = counts[..., start:end].any(axis=1, keepdims=True)  # the others are left out
            tops = fractions(counts[..., start:end], self.model.alpha)[0] * seen
            with np.errstate(invalid="ignore"):
                log_p[..., start:end] = np.where(seen, log(tops / tops.sum(2, keepdims=True)), 0)
        # Each row's words are moved to its own part's columns.
        columns = tested.indices + np.repeat(batch.part * ends[-1], np.diff(tested.indptr))
        shape = len(batch.test), parts * ends[-1]
        moved = sparse.csr_array((tested.data, columns, tested.indptr), shape=shape)
        return np.transpose(moved @ log_p.swapaxes(1, 2).reshape(-1, len(self.classes)))

    def _counts(self, words: Any, rows: Array, part: Any, parts: int) -> Array:
        """How often each word comes in these rows, by part, class and word."""
        shape = parts, len(self.classes), words.shape[1]
        starts = (part * shape[1] + self.codes[rows]) * shape[2]
        cells = np.repeat(starts, np.diff(words.indptr)) + words.indices
        return np.bincount(cells, words.data, np.prod(shape)).reshape(shape)


def _one_hot(codes: Array, size: int) -> Any:
    """A row for each code, with a 1 in its place, or nothing if it is missing."""
    known = codes >= 0
    parts = np.ones(known.sum()), codes[known], np.append(0, known.cumsum())
    return sparse.csr_array(parts, shape=(len(codes), size))
