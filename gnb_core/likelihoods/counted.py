"""What categories and bins share: each value has a place, and the places are counted by class."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core._support.logs import log
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.laplace import shares


class Counted(Likelihood):
    """A kind that looks each value up in a table of its feature."""

    def log_shares(
        self, places: Array, size: int, groups: list[Array], weights: Array | None
    ) -> Array:
        """The log share of places 1 to `size` in each class. Place 0 is for a missing value."""
        counts = [
            np.bincount(places[rows], None if weights is None else weights[rows], size + 1)[1:]
            for rows in groups
        ]
        return log(shares(np.array(counts), self.alpha))

    @abstractmethod
    def each_term(self, x: Any) -> Iterator[Array]:
        """For each feature, log p(value | class) by class and row."""

    def log_terms(self, x: Any) -> Array:
        return np.stack([*self.each_term(x)], axis=2)

    def log_likelihood(self, x: Any) -> Array:
        # One feature at a time, so that a long table never holds all its terms at once.
        terms = self.each_term(x)
        total = next(terms)
        for term in terms:
            total += term
        return total
