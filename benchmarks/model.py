"""`fit` and `predict_proba`, against scikit-learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

import gnb_core as gnb
from benchmarks.timing import Rows, quicker

RANDOM = np.random.default_rng(0)


def measurements(rows: int, features: int, classes: int) -> tuple[Any, Any]:
    """Normal features whose means depend on the class."""
    y = RANDOM.integers(classes, size=rows)
    return RANDOM.normal(size=(rows, features)) + RANDOM.normal(size=(classes, features))[y], y


def named(X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y).map("class {}".format)


def shipped(name: str) -> tuple[pd.DataFrame, pd.Series]:
    table = gnb.load(name)
    return table.iloc[:, :-1], table.iloc[:, -1]


class MixedPeer:
    """scikit-learn has no mixed model, so its users add the scores of two."""

    def fit(self, X: pd.DataFrame, y: Any) -> None:
        self.parts = [
            make_pipeline(make_column_transformer((step, make_column_selector(**pick))), model).fit(
                X, y
            )
            for step, pick, model in [
                ("passthrough", {"dtype_include": "number"}, GaussianNB()),
                (OrdinalEncoder(), {"dtype_exclude": "number"}, CategoricalNB()),
            ]
        ]

    def predict_proba(self, X: pd.DataFrame) -> Any:
        one, other = (part.predict_proba(X) for part in self.parts)
        joint = one * other / self.parts[0][-1].class_prior_
        return joint / joint.sum(axis=1, keepdims=True)


def _cases() -> Iterator[tuple[str, Any, Any, str | None, Any]]:
    X, y = shipped("iris")
    yield "Iris, array", X.to_numpy(), pd.factorize(y)[0], None, GaussianNB()
    yield "Iris, DataFrame", X, y, None, GaussianNB()
    yield "Breast cancer, DataFrame", *shipped("breast_cancer"), None, GaussianNB()
    for shape in (20_000, 12, 4), (1_000_000, 20, 3), (100_000, 20, 100), (60_000, 784, 10):
        X, y = measurements(*shape)
        name = "{:,} x {}, {} classes".format(*shape)
        yield f"{name}, array", X, y, None, GaussianNB()
        yield f"{name}, DataFrame", *named(X, y), None, GaussianNB()
    X, y = measurements(200_000, 20, 3)
    X[RANDOM.random(X.shape) < 0.1] = np.nan
    yield "200,000 x 20, 10% missing", X, y, None, make_pipeline(SimpleImputer(), GaussianNB())

    encoded = make_pipeline(OrdinalEncoder(), CategoricalNB())
    X, y = shipped("votes")
    yield "Categorical, votes", X.fillna("?"), y, None, encoded
    words, y = named(
        RANDOM.choice(list("abcdefg"), (200_000, 10)), RANDOM.integers(3, size=200_000)
    )
    yield "Categorical, 200,000 x 10", words, y, None, encoded
    penguins = gnb.load("penguins").dropna()
    yield "Mixed, penguins", penguins.iloc[:, :-1], penguins["species"], None, MixedPeer()
    mixed = words.join(pd.DataFrame(RANDOM.normal(size=words.shape)).add_prefix("n"))
    yield "Mixed, 200,000 x 20", mixed, y, None, MixedPeer()

    y = RANDOM.integers(5, size=100_000)
    dense = RANDOM.poisson(0.5, (len(y), 200))
    packed = sparse.random_array((len(y), 50_000), density=0.001, rng=RANDOM).tocsr().ceil()
    for kind, peer in ("bernoulli", BernoulliNB()), ("multinomial", MultinomialNB()):
        yield f"{kind.title()}, digits", *shipped("digits"), kind, peer
        yield f"{kind.title()}, 100,000 x 200", dense, y, kind, peer
        yield f"{kind.title()}, sparse 100,000 x 50,000", packed, y, kind, peer

    X, y = shipped("spam")
    counted = make_pipeline(CountVectorizer(token_pattern=r"\w+"), MultinomialNB())
    yield "Text, spam", X["subject"], y, "text", counted
    essays = [" ".join(map("w{}".format, RANDOM.zipf(1.3, 100) % 50_000)) for _ in range(20_000)]
    yield "Text, 20,000 x 100 words", essays, RANDOM.integers(2, size=len(essays)), "text", counted


def _compare(X: Any, y: Any, kinds: str | None, peer: Any) -> list[str]:
    ours, row = gnb.NaiveBayes(kinds), X[:1]
    return [
        quicker(lambda: ours.fit(X, y), lambda: peer.fit(X, y)),
        quicker(lambda: ours.predict_proba(X), lambda: peer.predict_proba(X)),
        quicker(lambda: ours.predict_proba(row), lambda: peer.predict_proba(row)),
    ]


def rows() -> Rows:
    yield "Input", "`fit`", "`predict_proba`", "on one row"
    for name, X, y, kinds, peer in _cases():
        yield name, *_compare(X, y, kinds, peer)
