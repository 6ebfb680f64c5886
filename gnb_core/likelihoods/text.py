"""Raw text: count its words, then treat the counts as multinomial (lesson 10)."""

from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from gnb_core._support.arrays import Array
from gnb_core._support.tables import column
from gnb_core._support.words import runs, words
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.counts import Multinomial


class Text(Likelihood):
    """One bag of words for each column. A word that training never saw is left out."""

    # A model saved in format 1 took a clause of Chinese as one word, and must go on doing so.
    cuts_unspaced = False

    def read(self, table: Any) -> list[Array]:
        columns = (column(table, name).astype(object) for name in self.names)
        return [np.where(pd.isna(texts), "", texts) for texts in columns]

    def fit(self, x: list[Array], groups: list[Array], weights: Array | None) -> None:
        self.bags: list[Multinomial] = []
        for counts, vocabulary in zip(self.learn_words(x), self.vocabularies, strict=True):
            self.bags.append(Multinomial(list(vocabulary), self.ddof, self.alpha))
            self.bags[-1].fit(counts, groups, weights)

    def learn_words(self, x: list[Array]) -> list[Any]:
        """Find each column's vocabulary, and return the counts of its words."""
        self.cuts_unspaced = True
        # Each of these gives a new word the next number.
        growing: list[dict[str, int]] = [defaultdict(count().__next__) for _ in x]
        counts = [self._count_words(*pair, learn=True) for pair in zip(x, growing, strict=True)]
        self.vocabularies = [dict(vocabulary) for vocabulary in growing]
        return counts

    def log_terms(self, x: list[Array]) -> Array:
        return np.stack([bag.log_likelihood(counts) for bag, counts in self._bagged(x)], axis=2)

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        return [
            (f"{name}: {word}", int(times), terms)
            for name, (bag, counts) in zip(self.names, self._bagged(self.read(row)), strict=True)
            for word, times, terms in bag.drawn(counts)
        ]

    def _bagged(self, x: list[Array]) -> list[tuple[Multinomial, Any]]:
        return list(zip(self.bags, map(self._count_words, x, self.vocabularies), strict=True))

    def _count_words(self, texts: Array, vocabulary: dict[str, int], learn: bool = False) -> Any:
        """A sparse matrix with a row for each text and a column for each word of the vocabulary."""
        places: list[int] = []
        ends = [0]
        for found in map(words if self.cuts_unspaced else runs, map(str, texts)):
            places += (
                [vocabulary[w] for w in found] if learn else [vocabulary.get(w, -1) for w in found]
            )
            ends.append(len(places))
        indices = np.array(places, dtype=np.int64)
        known = indices >= 0
        starts = np.append(0, known.cumsum())[ends]
        shape = len(texts), len(vocabulary)
        return sparse.csr_array((np.ones(starts[-1]), indices[known], starts), shape=shape)
