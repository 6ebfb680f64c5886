"""One model, trained on many parts of one table. Tests hold this equal to a `fit` for each part.

The table is checked and read once, and its words are counted once. Many parts are then worked out
together, so that NumPy is called a few times, and not a few times for each.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, pairwise
from typing import Any

import numpy as np

from gnb_core._refits.counts import Counts, one_hot
from gnb_core._refits.curves import Curves, suits
from gnb_core._refits.parts import Batch, OneByOne, Pool, Scorer
from gnb_core._support.arrays import Array
from gnb_core._support.checks import check_priors, check_settings
from gnb_core._support.logs import largest, log
from gnb_core._support.training import Training
from gnb_core.likelihoods import KINDS, Categorical, Gaussian, Likelihood, Text
from gnb_core.model import NaiveBayes

CELLS = 2**19  # numbers that one array of a batch may hold


class Refits:
    """`classes`, each row's place among them (`codes`), and the model's answers for any part."""

    def __init__(self, model: NaiveBayes, X: Any, y: Any) -> None:
        check_settings(model.kinds, KINDS, model.ddof, model.alpha)
        training = Training(X, y, None, model.kinds)
        self.priors, self.classes = model.priors, training.classes
        self.codes = training.codes.astype(int)
        self.scorers = [
            _scorer(KINDS[kind](names, model.ddof, model.alpha), training.table)
            for kind, names in training.names_by_kind().items()
        ]

    def log_joints(self, tests: Iterable[Array], rows: Array | None = None) -> Iterator[Array]:
        """For each test set, its log joints over the largest, by class and row.

        The model for a set learns from the rest of `rows`, which are all the table's by default.
        """
        pool, tests = Pool(self.codes, len(self.classes), rows), iter(tests)
        scorers = [scorer(pool) for scorer in self.scorers]
        for first in tests:
            width = max(len(first) * pool.classes, *(s.width(len(first)) for s in scorers), 1)
            batch = Batch([first, *islice(tests, CELLS // width)], pool)
            log_joint = sum(scorer.log_likelihood(batch) for scorer in scorers)
            log_joint += log(self._priors(batch.trained)).repeat(batch.sizes, axis=1)
            log_joint -= largest(log_joint)
            ends = np.cumsum([0, *batch.sizes]).tolist()
            yield from (log_joint[:, start:end] for start, end in pairwise(ends))

    def _priors(self, trained: Array) -> Array:
        if self.priors is None:
            return trained / trained.sum(axis=0)
        present = self.classes[trained.all(axis=1)]
        return check_priors(self.priors, present)[:, None].repeat(trained.shape[1], axis=1)


def _scorer(kind: Likelihood, table: Any) -> Callable[[Pool], Scorer]:
    """The quickest way to this kind's log likelihoods."""
    x = kind.read(table)
    if type(kind) is Text:
        return partial(Counts, kind.learn_words(x), kind.alpha)
    if type(kind) is Categorical:  # a category is a bag with one word in it
        return partial(Counts, [one_hot(codes, len(values)) for codes, values in x], kind.alpha)
    if type(kind) is Gaussian and suits(x):
        return partial(Curves, kind, x)
    if isinstance(x, np.ndarray):
        return partial(OneByOne, kind, partial(np.ascontiguousarray(x).take, axis=0))
    return partial(OneByOne, kind, lambda rows: kind.read(table.take(rows)))
