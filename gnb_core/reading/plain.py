"""Speed: pandas converts the columns of plain numbers, wherever `columns.py` would agree."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, union_categoricals

from .base import SAMPLE, Reading
from .numbers import NO_NUMBER, is_word, proven_mark
from .records import BLOCK, Records

PLAIN = {m: re.compile(rf" *-?(?!0\d\d)\d+([{m}]\d+)?([eE][-+]?\d+)? *", re.ASCII) for m in ".,"}


def read_columns(records: Records, lines: np.ndarray, reading: Reading) -> pd.DataFrame:
    """Return rows of one length, with each column as text unless it is plainly numbers."""
    head = list(map(Counter, zip(*map(records.cells, lines[:SAMPLE].tolist()), strict=True)))
    proofs = list(map(proven_mark, head))
    # The numbers that a sheet stores say nothing of how its text cells are written.
    marks = {*proofs, reading.earlier("decimal")} - {None, "." if reading.sheets else None}
    reading.mark = reading.decimal or (marks.pop() if len(marks) == 1 else None)
    mark, kinds, gaps = reading.mark or ".", {}, {}
    for i, seen in enumerate(head):
        values = {cell for cell in seen if cell.lower() not in NO_NUMBER}
        if values and records.data and all(map(PLAIN[mark].fullmatch, values)):
            gaps[i] = {"", *seen} - values
        else:
            kinds[i] = "category" if len(seen) < 50 and all(map(is_word, values)) else "object"
    reading.gaps = gaps
    parts = records.read(lines, dtype=kinds, na_values=gaps, decimal=mark)
    columns = {i: _joined([part[i] for part in parts]) for i in range(len(head))}
    holds = cache(lambda text: text.encode() in records.data)
    padded = cache(lambda: _holds_leading_zeros(records.data))

    def is_sure(i: int, values: np.ndarray) -> bool:
        size = max(-np.nanmin(values), np.nanmax(values))
        if size >= 1e15 or proofs[i] == mark:
            return size < 1e15
        whole = 1 if values.dtype != float else np.mean(values[~np.isnan(values)] % 1 == 0)
        if whole < 1:
            return whole < 0.02 and bool(reading.mark or reading.sep in (",", " "))
        # These may have been written as 007, as +49..., or as 1.000 for a thousand.
        thousand = values.dtype == float and holds(f"{mark}000")
        return not (thousand or padded() or (size >= 1e7 and holds("+")))

    again = [
        i
        for i, column in columns.items()
        if column is None or (i in gaps and not (column.dtype.kind in "if" and is_sure(i, column)))
    ]
    return as_text(pd.DataFrame(columns, lines, copy=False), again, records)


def as_text(cells: pd.DataFrame, columns: list[int], records: Records) -> pd.DataFrame:
    """Return the cells with these columns read again, as they were typed."""
    if not columns:
        return cells
    text = pd.concat(records.read(cells.index.to_numpy(), dtype=object, usecols=columns))
    both = pd.concat([cells.drop(columns=columns), text.set_axis(cells.index)], axis=1)
    return both[cells.columns]


def _joined(parts: list[pd.Series]) -> np.ndarray | pd.Categorical | None:
    """Return one column from its parts, or None if pandas took some labels for numbers."""
    if parts[0].dtype != "category":
        return np.concatenate([part.to_numpy() for part in parts])
    labels = all(infer_dtype(part.cat.categories) == "string" for part in parts)
    return union_categoricals(parts) if labels else None


def _holds_leading_zeros(data: bytes) -> bool:
    for start in range(0, len(data), BLOCK):
        block = np.frombuffer(data, np.uint8)[start : start + BLOCK + 3]
        digit = block - ord("0") < 10
        first = ~digit[:-3] & (block[:-3] != ord(".")) & (block[1:-2] == ord("0"))
        if (first & digit[2:-1] & digit[3:]).any():
            return True
    return False
