"""How many random splits a picture can try and still open in a second or two.

The number comes from the table's size and never from a clock, so every computer draws the same.
"""

from collections.abc import Hashable

import pandas as pd

from gnb_core._support.targets import class_column
from gnb_core.model import NaiveBayes

# Work is counted in cells of the table, once for each class and twice more for training.
BUDGET, MOST = 150_000_000, 30_000_000  # for a picture, and for a single split
CHARACTER = 2  # the work for each letter of a text


def settled_model(table: pd.DataFrame, target: Hashable) -> NaiveBayes:
    """An untrained model with the whole table's kinds, since a few rows can mislead about them."""
    y = class_column(table, target)
    return NaiveBayes(NaiveBayes().fit(table.drop(columns=[target]), y).kinds_)


def affordable_splits(table: pd.DataFrame, target: Hashable) -> int:
    """The number of splits in all, or an error if the table is too large for even a few."""
    kinds = settled_model(table, target).get_params()["kinds"]
    X = table[[*kinds]]
    texts = [X[name].dropna().astype(str) for name, kind in kinds.items() if kind == "text"]
    work = X.size * (table[target].nunique() + 2)
    work += CHARACTER * sum(int(text.str.len().sum()) for text in texts)
    if work > MOST:
        raise ValueError(
            "This picture trains the model many times, and this table is too large for that. "
            f"Give it a sample, such as table.sample({len(table) * MOST // work // 10 + 2})."
        )
    return BUDGET // work
