"""Read new rows, and line them up with the table that the model learnt from."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core.reading import TableError, read_table
from gnb_core.reading.base import some
from gnb_core.reading.columns import label_key
from gnb_core.reading.table import Typed, read_typed
from gnb_core.reporting.choosing import Plan, find_column


def read_new(source: Any, plan: Plan, **options: Any) -> tuple[pd.DataFrame, Typed]:
    """A file of new rows, as read and as typed. One with no header may have the class or not."""
    # Columns that are only passed through can hold anything.
    unused = [str(name) for name in plan.columns.index if name not in plan.kinds]
    options["text"] = [*unused, *options.get("text", [])]
    errors = []
    for like in plan.table.drop(columns=[plan.target]), plan.table, plan.table[list(plan.kinds)]:
        try:
            new, typed = read_typed(source, like=like, **options)
        except TableError as error:
            errors.append(TableError(error.problem, *_useful(error.choices, plan, unused)))
            continue
        if new.attrs["header"] or list(new) == list(like):
            return new, typed
    if errors:
        raise errors[0]
    raise TableError(
        f"The new rows have no header and {counted(new.shape[1], 'column')}, but training had "
        f"{plan.table.shape[1] - 1} besides the class. Give them the same columns, or a header.",
        header=True,
    )


def _useful(choices: list[tuple[str, Any]], plan: Plan, unused: list[str]) -> list[tuple[str, Any]]:
    """A feature's kind was settled in training, so reading it as text is no way out."""
    return [
        (name, [column for column in value if column not in unused] if name == "text" else value)
        for name, value in choices
        if name != "text" or value[-1] not in plan.kinds
    ]


def matched(plan: Plan, new: pd.DataFrame) -> pd.DataFrame:
    """The features of the new rows, named and spelt as in training, and in the same units."""
    found = {}
    for name in plan.kinds:
        with suppress(ValueError):
            found[name] = new[find_column(new, name)]
    if absent := [name for name in plan.kinds if name not in found]:
        raise ValueError(
            f"The new rows lack {some(absent)}. Their columns are {some(new.columns)}. "
            "Add what is lacking, even if it is empty, or leave it out of the model."
        )
    for name, column in found.items():
        if unit := plan.table.attrs.get("units", {}).get(name):
            found[name] = column = _in_unit(column, unit)
        if plan.kinds[name] == "categorical":
            found[name] = respelt(column, plan.table[name])
    return pd.DataFrame(found)


def _in_unit(column: pd.Series, unit: str) -> pd.Series:
    """The column as numbers, unless it is known to be in another unit."""
    if column.dtype.kind == "O" and column.notna().any():  # such as "100 lb", typed in a dict
        text = pd.DataFrame({"row": 0, column.name: column}).to_csv(index=False)
        read = read_table(text.encode(), header=True, sep=",", quiet=True)
        column = read.iloc[:, 1].set_axis(column.index)
    theirs = column.attrs.get("units", {}).get(column.name) or unit
    if theirs.casefold() != unit.casefold():
        raise ValueError(
            f"The new rows give {column.name!r} in {theirs!r}, but training had it in {unit!r}. "
            "Convert it, or leave it out of the model."
        )
    return column


def respelt(column: pd.Series, training: pd.Series) -> pd.Series:
    """The labels as training spells them, whatever their case and padding."""

    def key(value: Any) -> str:
        return label_key(str(value)).removesuffix(".0")

    seen = training.dropna().unique().tolist()
    exact, alike = set(seen), {key(value): value for value in seen}
    codes, values = pd.factorize(column)
    values = [
        v if v in exact else alike.get(key(v), v if key(v) else None) for v in values.tolist()
    ]
    return pd.Series(np.array([*values, None], object)[codes], column.index, object)
