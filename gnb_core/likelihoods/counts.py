"""Counts, dense or sparse: whether each thing is present, or how many times (lessons 09, 10)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from gnb_core._support.arrays import Array
from gnb_core._support.blocks import blocks, slices
from gnb_core._support.tables import refuse
from gnb_core.likelihoods.base import Likelihood, log, shares


class Counted(Likelihood):
    """What Bernoulli and multinomial features share: sums of counts times logs."""

    takes_sparse = True

    def _weights(self, p: Array) -> Array:
        """log p by feature and class, ready for a matrix product.

        Such a product cannot do 0 * log 0 = 0. So with alpha=0 the zeros are marked in a second
        set of columns, and `_totals` rules a class out wherever a row meets one of them.
        """
        return np.ascontiguousarray(
            (np.log(p) if self.alpha else np.vstack([np.where(p > 0, log(p), 0), p == 0])).T
        )

    def _totals(self, products: list[Array]) -> Array:
        total = np.ascontiguousarray(np.concatenate(products).T)
        if self.alpha:
            return total
        logs, zeros_met = np.split(total, 2)
        return np.where(zeros_met > 0, -np.inf, logs)


class Bernoulli(Counted):
    """Each feature is present (above 0) or absent, and both are evidence."""

    def read(self, table: Any) -> Any:
        x = super().read(table)
        if sparse.issparse(x) and not x.has_canonical_format:
            x = x.copy()
            x.sum_duplicates()  # a cell stored in two pieces is still present only once
        return x

    def fit(self, x: Any, groups: list[Array]) -> None:
        counts = np.zeros((len(groups), x.shape[1], 2))
        for tally, rows in zip(counts, groups, strict=True):
            tally[:, 1] = len(rows)
            for block in _chosen(x, rows):
                present, missing = _presence(block)
                tally[:, 0] += _column_sums(present)
                tally[:, 1] -= 0 if missing is None else _column_sums(missing)
        counts[..., 1] -= counts[..., 0]
        self.p_present, self.p_absent = np.moveaxis(shares(counts, self.alpha), 2, 0)
        # A row starts from "everything is absent" and corrects that, so sparse rows stay sparse.
        self.if_absent = self._weights(self.p_absent)
        self.all_absent = _column_sums(self.if_absent)
        self.change = self._weights(self.p_present) - self.if_absent

    def log_terms(self, x: Any) -> Array:
        x = _dense(x)
        return xlogy(x > 0, self.p_present[:, None]) + xlogy(x <= 0, self.p_absent[:, None])

    def log_likelihood(self, x: Any) -> Array:
        return self._totals([
            self.all_absent + present @ self.change - (0 if gaps is None else gaps @ self.if_absent)
            for present, gaps in map(_presence, _slices(x, self.change))
        ])  # fmt: skip

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        return super().evidence(_dense(row))


class Multinomial(Counted):
    """The columns are one bag, and each count is that many draws from it.

    The number of orders in which the draws could have come is the same for every class, so the
    likelihood leaves it out.
    """

    def fit(self, x: Any, groups: list[Array]) -> None:
        counts = [sum(_column_sums(self._counts(b)) for b in _chosen(x, rows)) for rows in groups]
        self.p = shares(np.array(counts), self.alpha)
        self.per_draw = self._weights(self.p)

    def _counts(self, block: Any) -> Any:
        """The block, checked, with 0 for missing counts."""
        values = block.data if sparse.issparse(block) else block
        if values.min(initial=0) >= 0 and values.max(initial=0) < np.inf:
            return block
        bad = (values < 0) | np.isinf(values)
        why = "a count must be 0 or more, and finite. Correct it, or make the column Gaussian."
        if not sparse.issparse(block):
            refuse(bad, values, self.names, why)
            return np.nan_to_num(values)
        refuse(bad[None], values[None], [self.names[i] for i in block.indices], why)
        return _refilled(block, np.nan_to_num(values))

    def log_terms(self, x: Any) -> Array:
        return xlogy(self._counts(_dense(x)), self.p[:, None])

    def log_likelihood(self, x: Any) -> Array:
        return self._totals(
            [self._counts(block) @ self.per_draw for block in _slices(x, self.per_draw)]
        )

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        return self.drawn(self.read(row))

    def drawn(self, x: Any) -> list[tuple[Any, Any, Array]]:
        """The evidence in a one-row matrix. What was never drawn has no say."""
        counts, terms = _dense(x)[0], self.log_terms(x)[:, 0]
        return [
            (self.names[i], counts[i], terms[:, i]) for i in np.flatnonzero(counts > 0).tolist()
        ]


def _dense(x: Any) -> Any:
    return x.toarray() if sparse.issparse(x) else x


def _chosen(x: Any, rows: Array) -> Iterator[Any]:
    return iter([x[rows]]) if sparse.issparse(x) else blocks(x, rows)


def _slices(x: Any, weights: Array) -> list[Any]:
    return [x] if sparse.issparse(x) else [x[rows] for rows in slices(len(x), *weights.shape)]


def _refilled(x: Any, values: Array) -> Any:
    return sparse.csr_array((values, x.indices, x.indptr), shape=x.shape)


def _column_sums(block: Any) -> Array:
    return np.ones(block.shape[0]) @ block  # in floats, so that small integers cannot overflow


def _presence(x: Any) -> tuple[Any, Any]:
    """Two matrices of 0 and 1: where a value is above 0, and (or None) where it is missing."""
    if sparse.issparse(x):
        present, missing = _presence(x.data)
        return _refilled(x, present), None if missing is None else _refilled(x, missing)
    lowest = x.min(initial=1)  # NaN if any value is
    present = np.ones(x.shape) if lowest > 0 else (x > 0).astype(float)
    return present, np.isnan(x).astype(float) if np.isnan(lowest) else None
