"""Categories: count how often each value appears in each class, as in lesson 09."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.tables import column
from gnb_core.likelihoods.counted import Counted

Coded = tuple[Array, list[Any]]  # each row's place among a column's values (-1: missing), and those


class Categorical(Counted):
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
            # The last place stays 0: it is where missing and unseen values are looked up.
            log_p = np.zeros((len(groups), len(values) + 1))
            log_p[:, :-1] = self.log_shares(codes + 1, len(values), groups, weights)
            self.log_p.append(log_p)

    def each_term(self, x: list[Coded]) -> Iterator[Array]:
        for (codes, values), known, log_p in zip(x, self.places, self.log_p, strict=True):
            places = [known.get(value, -1) for value in values]
            yield log_p.take([*places, -1], axis=1).take(codes, axis=1)
