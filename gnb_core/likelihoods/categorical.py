"""Categories: count how often each value appears in each class, as in lesson 09."""

from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.logs import log
from gnb_core._support.tables import column
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.laplace import shares

Coded = tuple[Array, list[Any]]  # each row's place among a column's values (-1: missing), and those


class Categorical(Likelihood):
    """P(value | class) = (count + alpha) / (the class's known values + alpha * categories)."""

    def read(self, table: Any) -> list[Coded]:
        coded = []
        for name in self.names:
            values = column(table, name)
            try:
                codes, found = pd.factorize(values)
            except TypeError:
                raise TypeError(
                    f"Column {name!r} holds lists or dicts. Give it one plain value in each row."
                ) from None
            coded.append((codes.astype(np.int32), list(found)))
        return coded

    def fit(self, x: list[Coded], groups: list[Array], weights: Array | None) -> None:
        self.places = [{value: place for place, value in enumerate(values)} for _, values in x]
        self.log_p = []
        for codes, values in x:
            size = len(values) + 1
            counts = [
                np.bincount(codes[rows] + 1, None if weights is None else weights[rows], size)[1:]
                for rows in groups
            ]
            # The last place stays 0: it is where missing and unseen values are looked up.
            log_p = np.zeros((len(groups), size))
            log_p[:, :-1] = log(shares(np.array(counts), self.alpha))
            self.log_p.append(log_p)

    def log_terms(self, x: list[Coded]) -> Array:
        return np.stack([self._term(x, feature) for feature in range(len(x))], axis=2)

    def log_likelihood(self, x: list[Coded]) -> Array:
        # One feature at a time, so that a long table never holds all its terms at once.
        total = self._term(x, 0)
        for feature in range(1, len(x)):
            total += self._term(x, feature)
        return total

    def _term(self, x: list[Coded], feature: int) -> Array:
        codes, values = x[feature]
        places = [self.places[feature].get(value, -1) for value in values]
        return self.log_p[feature].take([*places, -1], axis=1).take(codes, axis=1)
