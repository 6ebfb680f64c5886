"""Counts, dense or sparse: whether each thing is present, or how many times (lessons 09, 10)."""

from functools import cached_property
from typing import Any

import numpy as np

from gnb_core._support import fast_counts
from gnb_core._support.arrays import Array
from gnb_core._support.blocks import is_large
from gnb_core._support.logs import log
from gnb_core._support.tables import dense
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.laplace import shares


class Bernoulli(Likelihood):
    """Each feature is present (above 0) or absent, and both are evidence."""

    takes_sparse = True

    def fit(self, x: Any, groups: list[Array], weights: Array | None) -> None:
        counts = [fast_counts.present_and_absent(x, rows, weights) for rows in groups]
        self.p_present, self.p_absent = np.moveaxis(shares(np.array(counts), self.alpha), 2, 0)

    def log_terms(self, x: Any) -> Array:
        x = dense(x)
        terms = np.where(x > 0, log(self.p_present)[:, None], log(self.p_absent)[:, None])
        return np.where(np.isnan(x), 0, terms)

    def log_likelihood(self, x: Any) -> Array:
        return self._fast(x) if is_large(x, len(self.p_present)) else super().log_likelihood(x)

    @cached_property
    def _fast(self) -> Any:
        return fast_counts.bernoulli(self.p_present, self.p_absent)

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        return super().evidence(dense(row))


class Multinomial(Likelihood):
    """The columns are one bag, and each count is that many draws from it.

    The number of orders in which the draws could have come is the same for every class, so the
    likelihood leaves it out.
    """

    takes_sparse = True

    def fit(self, x: Any, groups: list[Array], weights: Array | None) -> None:
        counts = [fast_counts.totals(x, rows, weights, self.names) for rows in groups]
        self.p = shares(np.array(counts), self.alpha)

    def log_terms(self, x: Any) -> Array:
        counts = fast_counts.checked(dense(x), self.names)
        # What was never drawn adds 0, even if its probability is 0 too.
        return counts * np.where(counts > 0, log(self.p)[:, None], 0)

    def log_likelihood(self, x: Any) -> Array:
        return self._fast(x) if is_large(x, len(self.p)) else super().log_likelihood(x)

    @cached_property
    def _fast(self) -> Any:
        return fast_counts.multinomial(self.p, self.names)

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        return self.drawn(self.read(row))

    def drawn(self, x: Any) -> list[tuple[Any, Any, Array]]:
        """The evidence in a one-row matrix. What was never drawn has no say."""
        counts, terms = dense(x)[0], self.log_terms(x)[:, 0]
        places = np.flatnonzero(counts > 0).tolist()
        return [(self.names[i], counts[i], terms[:, i]) for i in places]
