"""Split, group and summarize: lessons 02, 03 and 04."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.labels import encode_classes, rows_by_class
from gnb_core._support.shuffling import shuffler, training_size
from gnb_core._support.targets import class_column, measurements, need_dataframe


def split(
    table: pd.DataFrame, weight: float = 0.67, seed: int = 0, stratify: Hashable | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Shuffle the rows, and give round(weight * n) of them to training and the rest to testing.

    Each side keeps at least one row. `stratify` names a column whose class shares both sides keep.

    >>> train, test = split(pd.DataFrame({"x": range(150)}), weight=0.67)
    >>> len(train), len(test)
    (100, 50)
    """
    need_dataframe(table)
    size, order = training_size(len(table), weight), shuffler(seed).permutation(len(table))
    if stratify is None:
        return table.iloc[order[:size]], table.iloc[order[size:]]
    groups = rows_by_class(encode_classes(class_column(table, stratify).iloc[order])[1])
    quotas, remainders = np.divmod(np.array([len(rows) for rows in groups]) * size, len(table))
    # The places left over by rounding down go to the classes that it cost the most.
    quotas[np.argsort(-remainders, kind="stable")[: size - quotas.sum()]] += 1
    trains = np.zeros(len(table), dtype=bool)
    for rows, quota in zip(groups, quotas, strict=True):
        trains[rows[:quota]] = True
    return table.iloc[order[trains]], table.iloc[order[~trains]]


def group(table: pd.DataFrame, target: Hashable) -> dict[Any, pd.DataFrame]:
    """A dict from each class, in sorted order, to its rows."""
    classes, codes = encode_classes(class_column(table, target))
    groups = zip(classes.tolist(), rows_by_class(codes), strict=True)
    return {name: table.iloc[rows] for name, rows in groups}


def summarize(table: pd.DataFrame, target: Hashable, ddof: int = 1) -> pd.DataFrame:
    """The mean and standard deviation of each numeric feature, with a row for each class.

    >>> table = pd.DataFrame({"x": [1, 2, 3], "size": ["small"] * 3})
    >>> summarize(table, "size").loc["small", "x"].to_dict()
    {'mean': 2.0, 'std': 1.0}
    """
    classes, codes = encode_classes(class_column(table, target))
    features = measurements(table, target)
    labels = pd.Index(classes[codes], name=target)
    groups = table[features].astype(float).groupby(labels)
    summary = pd.concat({"mean": groups.mean(), "std": groups.std(ddof=ddof)}, axis="columns")
    return summary.swaplevel(axis="columns")[features]
