"""Categories and words. A part's counts are those of all the rows, less those of its test rows."""

from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from gnb_core._refits.parts import Batch, Pool, Scorer
from gnb_core._support.arrays import Array
from gnb_core._support.logs import log
from gnb_core.likelihoods.laplace import fractions


class Counts(Scorer):
    """Each bag is a sparse matrix of counts, with a column for each of its words."""

    def __init__(self, bags: list[Any], alpha: float, pool: Pool) -> None:
        self.words, self.alpha, self.pool = sparse.hstack(bags, format="csr"), alpha, pool
        self.ends = np.cumsum([0, *(bag.shape[1] for bag in bags)]).tolist()
        self.totals = self._counts(self.words[pool.rows], pool.rows, 0, 1)

    def width(self, tested: int) -> int:
        return max(self.totals.size, tested * self.words.nnz // self.words.shape[0])

    def log_likelihood(self, batch: Batch) -> Array:
        parts, tested, size = len(batch.tests), self.words[batch.test], self.ends[-1]
        counts = self.totals - self._counts(tested, batch.test, batch.part, parts)
        log_p = np.zeros(counts.shape)
        for start, end in pairwise(self.ends):
            seen = counts[..., start:end].any(axis=1, keepdims=True)  # the others are left out
            tops = fractions(counts[..., start:end], self.alpha)[0] * seen
            with np.errstate(invalid="ignore"):
                log_p[..., start:end] = np.where(seen, log(tops / tops.sum(2, keepdims=True)), 0)
        # Each row's words are moved to its own part's columns.
        columns = tested.indices + np.repeat(batch.part * size, np.diff(tested.indptr))
        shape = len(batch.test), parts * size
        moved = sparse.csr_array((tested.data, columns, tested.indptr), shape=shape)
        return np.transpose(moved @ log_p.swapaxes(1, 2).reshape(-1, self.pool.classes))

    def _counts(self, words: Any, rows: Array, part: Any, parts: int) -> Array:
        """How often each word comes in these rows, by part, class and word."""
        shape = parts, self.pool.classes, words.shape[1]
        starts = (part * shape[1] + self.pool.codes[rows]) * shape[2]
        cells = np.repeat(starts, np.diff(words.indptr)) + words.indices
        return np.bincount(cells, words.data, np.prod(shape)).reshape(shape)


def one_hot(codes: Array, size: int) -> Any:
    """A row for each code, with a 1 in its place, or nothing if it is missing."""
    known = codes >= 0
    parts = np.ones(known.sum()), codes[known], np.append(0, known.cumsum())
    return sparse.csr_array(parts, shape=(len(codes), size))
