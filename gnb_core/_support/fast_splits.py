"""Many random splits from one fit of the model. Tests hold this equal to a fit for each split.

The model leaves a missing value out, and learns each feature apart from the others. So one wide
table can hold a copy of the features for every split, with that split's test rows blank.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes, rows_by_class
from gnb_core._support.logs import add_up, log
from gnb_core._support.tables import names_of, numbers

CELLS = 2**17  # of one wide table


def suits(model: Any, X: pd.DataFrame) -> bool:
    """Whether the features are all Gaussian, and few enough for several copies."""
    return set(model.kinds.values()) == {"gaussian"} and model.priors is None and X.size < CELLS / 2


def accuracies(
    kind: Any, model: Any, X: pd.DataFrame, y: pd.Series, orders: Iterator[Array], size: int
) -> list[float]:
    """The test accuracy for each order of the rows, of which the first `size` train.

    `kind` is the class of the model's likelihood.
    """
    x, codes = numbers(X, names_of(X)), encode_classes(y)[1]
    groups, scores = rows_by_class(codes), []
    x = x if x.dtype == np.float32 else x.astype(float)
    while batch := list(islice(orders, CELLS // x.size)):
        test = np.array(batch)[:, size:].T  # a column for each split
        copies = np.repeat(x[:, None], len(batch), axis=1)
        copies[test, np.arange(len(batch))] = np.nan
        wide = kind(range(copies[0].size), model.ddof, model.alpha)
        wide.fit(copies.reshape(len(x), -1), groups, None)
        terms = wide.log_terms(x[test].reshape(len(test), -1))
        log_likelihood = add_up(terms.reshape(len(groups), test.size, -1))
        trained = [len(rows) - (codes[test] == c).sum(axis=0) for c, rows in enumerate(groups)]
        log_joint = log(np.array(trained) / size)[:, None] + log_likelihood.reshape(-1, *test.shape)
        scores += (log_joint.argmax(axis=0) == codes[test]).mean(axis=0).tolist()
    return scores
