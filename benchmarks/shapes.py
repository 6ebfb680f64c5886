"""`binned` and `kernel`: `fit`, and then `predict_proba` on the same rows."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KernelDensity
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer

import gnb_core as gnb
from benchmarks.model import measurements
from benchmarks.timing import Rows, quicker, race, shown


class KernelPeer:
    """A `KernelDensity` for each class and feature."""

    def fit(self, X: Any, y: Any) -> None:
        self.priors = np.bincount(y) / len(y)
        self.densities = [
            [
                KernelDensity(bandwidth=x.std() * (0.75 * len(x)) ** -0.2, rtol=1e-3).fit(
                    x[:, None]
                )
                for x in X[y == c].T
            ]
            for c in range(len(self.priors))
        ]

    def predict_proba(self, X: Any) -> Any:
        logs = [
            sum(d.score_samples(X[:, [j]]) for j, d in enumerate(own)) for own in self.densities
        ]
        return softmax(np.transpose(logs) + np.log(self.priors), axis=1)


def _both(model: Any, X: Any, y: Any) -> None:
    model.fit(X, y)
    model.predict_proba(X)


def rows() -> Rows:
    yield "Input", "`binned`", "`kernel`"
    binned = make_pipeline(KBinsDiscretizer(10, encode="ordinal"), CategoricalNB())
    for shape in (150, 4, 3), (2000, 10, 3), (20_000, 10, 3), (200_000, 10, 3):
        X, y = measurements(*shape)
        ours = [partial(_both, gnb.NaiveBayes(kind), X, y) for kind in ("binned", "kernel")]
        kernel = (
            quicker(ours[1], partial(_both, KernelPeer(), X, y))
            if len(X) < 10_000
            else shown(*race(ours[1]))
        )
        yield "{:,} x {}".format(*shape), quicker(ours[0], partial(_both, binned, X, y)), kernel
