"""Raw text: count its words, then treat the counts as multinomial (lesson 10)."""

import re
import unicodedata
from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from gnb_core._support.arrays import Array
from gnb_core._support.tables import column
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.counts import Multinomial

# Accents and the vowel signs of many scripts are "marks", which \w alone would cut a word at.
MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
WORD = re.compile(rf"\w[\w{MARKS}]*")


def words(text: str) -> list[str]:
    """The words of a text: runs of letters and digits, in lower case.

    >>> words("Win a FREE phone, today!")
    ['win', 'a', 'free', 'phone', 'today']
    """
    return WORD.findall(unicodedata.normalize("NFC", text.lower()))


class Text(Likelihood):
    """One bag of words for each column. A word that training never saw is left out."""

    def read(self, table: Any) -> list[Array]:
        columns = (column(table, name).astype(object) for name in self.names)
        return [np.where(pd.isna(texts), "", texts) for texts in columns]

    def fit(self, x: list[Array], groups: list[Array]) -> None:
        self.vocabularies: list[dict[str, int]] = []
        self.bags: list[Multinomial] = []
        for texts in x:
            vocabulary: dict[str, int] = defaultdict(count().__next__)  # numbers each new word
            counts = _count_words(texts, vocabulary, learn=True)
            self.vocabularies.append(dict(vocabulary))
            self.bags.append(Multinomial(list(vocabulary), self.ddof, self.alpha))
            self.bags[-1].fit(counts, groups)

    def _bagged(self, x: list[Array]) -> list[tuple[Multinomial, Any]]:
        return list(zip(self.bags, map(_count_words, x, self.vocabularies), strict=True))

    def log_terms(self, x: list[Array]) -> Array:
        return np.stack([bag.log_likelihood(counts) for bag, counts in self._bagged(x)], axis=2)

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        return [
            (f"{name}: {word}", int(times), terms)
            for name, (bag, counts) in zip(self.names, self._bagged(self.read(row)), strict=True)
            for word, times, terms in bag.drawn(counts)
        ]


def _count_words(texts: Array, vocabulary: dict[str, int], learn: bool = False) -> Any:
    """A sparse matrix with a row for each text and a column for each word of the vocabulary."""
    places: list[int] = []
    ends = [0]
    for found in map(words, map(str, texts)):
        places += (
            [vocabulary[w] for w in found] if learn else [vocabulary.get(w, -1) for w in found]
        )
        ends.append(len(places))
    indices = np.array(places, dtype=np.int64)
    known = indices >= 0
    starts = np.append(0, known.cumsum())[ends]
    shape = len(texts), len(vocabulary)
    return sparse.csr_array((np.ones(starts[-1]), indices[known], starts), shape=shape)
