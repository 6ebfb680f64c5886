"""The class column and the measurements of a DataFrame, for calls that name a `target`."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes, rows_by_class
from gnb_core._support.tables import NOT_FINITE, as_table, numbers, refuse, usual_kinds


def measurements(table: pd.DataFrame, target: Hashable) -> list[Any]:
    """The names of the numeric features."""
    class_column(table, target)
    names = [name for name in table.columns if name != target]
    kinds = zip(names, usual_kinds(table, names), strict=True)
    if features := [name for name, kind in kinds if kind == "gaussian"]:
        return features
    raise ValueError(f"This needs a column of numbers, and none of {names[:30]} is one.")


def class_column(table: pd.DataFrame, target: Hashable) -> pd.Series:
    """The column named `target`, or an error that lists the columns."""
    need_dataframe(table)
    if not isinstance(target, Hashable) or target not in table.columns:
        shown = target if isinstance(target, Hashable) else type(target)
        raise ValueError(f"Name the class column: {shown!r} is not in {list(table.columns)[:30]}.")
    return table[target]


def need_dataframe(table: Any) -> None:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"This needs a pandas DataFrame, not a {type(table).__name__}.")


def measurements_by_class(
    table: pd.DataFrame, target: Hashable
) -> tuple[list[Any], Array, Array, list[Array]]:
    """The numeric features' names and values, the classes, and each class's row numbers."""
    classes, codes = encode_classes(class_column(table, target))
    if not len(codes):
        raise ValueError("This table has no rows. Check the step that made it.")
    features = measurements(as_table(table), target)
    x = np.asfortranarray(numbers(table, features), dtype=float)
    refuse(np.isinf(x), x, features, NOT_FINITE)
    return features, x, classes, rows_by_class(codes)
