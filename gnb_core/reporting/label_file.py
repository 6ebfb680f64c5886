"""Classes that come in a file of their own."""

from typing import Any

import pandas as pd

from gnb_core._support.phrases import counted


def with_labels(table: pd.DataFrame, labels: pd.DataFrame, name: Any = None) -> pd.DataFrame:
    """The table with the classes as its last column."""
    if labels.shape != (len(table), 1):
        raise ValueError(
            f"The file of classes needs one column, with a class for each of the {len(table):,} "
            f"rows in the same order. It has {counted(labels.shape[1], 'column')} and "
            f"{counted(len(labels), 'row')}."
        )
    name = name or (labels.columns[0] if labels.attrs["header"] else "class")
    if name in table:
        raise ValueError(f"Both files have a column {name!r}. Give one of them another name.")
    joined = table.assign(**{name: labels.iloc[:, 0]})
    joined.attrs |= {"target": name, "notes": table.attrs["notes"] + labels.attrs["notes"]}
    return joined
