"""Splits and folds, against `cross_val_score` with an encoder."""

from functools import partial
from typing import Any

import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import ShuffleSplit, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

import gnb_core as gnb
from benchmarks.model import RANDOM, measurements, named, shipped
from benchmarks.timing import Rows, quicker, race, shown


def _peer_for(X: pd.DataFrame) -> tuple[Any, Any]:
    """scikit-learn's nearest model, and the table in the form that it is quickest on."""
    numeric = X.select_dtypes("number").shape[1]
    if numeric == X.shape[1]:
        return GaussianNB(), X.to_numpy()
    if not numeric:
        codes = OrdinalEncoder(
            handle_unknown="use_encoded_value", unknown_value=X.nunique().max() + 1
        )
        return make_pipeline(codes, CategoricalNB(min_categories=X.nunique().max() + 2)), X.fillna(
            "?"
        )
    steps = make_column_transformer(
        (SimpleImputer(), make_column_selector(dtype_include="number")),
        (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
        sparse_threshold=0,
    )
    return make_pipeline(steps, GaussianNB()), X


def rows() -> Rows:
    yield "Table", "1,000 splits", "10 folds"
    tables = {
        name: shipped(name) for name in ("iris", "wine", "breast_cancer", "votes", "penguins")
    }
    numbers, y = named(*measurements(5000, 10, 3))
    words = pd.DataFrame(RANDOM.choice(list("abcdefg"), numbers.shape)).add_prefix("w")
    tables |= {"5,000 x 10 numbers": (numbers, y), "5,000 x 20 mixed": (numbers.join(words), y)}
    for name, (X, y) in tables.items():
        (peer, cells), table = _peer_for(X), X.assign(y=y)
        theirs = partial(cross_val_score, peer, cells, pd.factorize(y)[0])
        # The peer takes the same time for each split, so a tenth of them is enough.
        own, other = race(
            partial(gnb.repeated_splits, table, "y"),
            partial(theirs, cv=ShuffleSplit(100, train_size=0.8)),
        )
        folds = partial(theirs, cv=StratifiedKFold(10, shuffle=True))
        yield (
            name,
            f"{shown(own)}, **{10 * other / own:.0f}x**",
            quicker(partial(gnb.cross_validate, table, "y"), folds),
        )
