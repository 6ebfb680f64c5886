"""One column of text, held as its distinct cells, so that each is read once."""

import unicodedata
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from .base import Reading, TableError, some
from .numbers import NO_NUMBER
from .workbook import as_shown

MANY = 1000  # with more distinct values than this, a column is not a set of labels
TEXT = pd.Series([""]).dtype  # "str" in pandas 3, and object before


def tidy(text: str) -> str:
    """Trim text, and write accents and spaces in one way."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
        text = text.replace("\u200b", "").replace("\ufeff", "")
    return text.strip()


class Cells:
    """Row `i` of the column, on line `lines[i]`, holds `cells[codes[i]]`."""

    def __init__(self, name: str, column: pd.Series, reading: Reading) -> None:
        self.name, self.lines, self.reading = name, column.index, reading
        self.declared = ""  # by the file: "numeric", "text" or a date format
        if len(column) > MANY and column.iloc[:MANY].is_unique:  # no repeats worth finding
            self.codes, distinct = np.arange(len(column)), column
        else:
            self.codes, distinct = pd.factorize(column)
        self.cells: list[str] = list(map(str.strip, distinct.tolist()))
        if not (joined := ",".join(self.cells)).isascii() and tidy(joined) != joined:
            self.cells = list(map(tidy, self.cells))

    @property
    def times(self) -> Counter[str]:
        """How often each cell comes."""
        times: Counter[str] = Counter()
        for cell, count in zip(self.cells, np.bincount(self.codes).tolist(), strict=True):
            times[cell] += count
        return times

    def spread(self, values: Collection[object], dtype: object = TEXT) -> pd.Series:
        """Return the whole column, given a value for each distinct cell."""
        if dtype is TEXT and self.reading.sheets:
            values = [as_shown(str(value)) for value in values]
        if dtype is TEXT and "" in values:
            values = [value or np.nan for value in values]
        return pd.Series(
            pd.Series(values, dtype=dtype).array.take(self.codes), dtype=dtype, copy=False
        )

    def gaps(self) -> set[str]:
        """Return the cells that would mean "missing" among numbers."""
        found = NO_NUMBER.intersection(map(str.lower, self.cells))
        return {cell for cell in self.cells if cell.lower() in found} if found else set()

    def blank(self, spellings: Collection[str]) -> None:
        """Count these cells as missing."""
        if spellings := set(spellings) - {""}:
            self.reading.note("Counted as missing:", *sorted(spellings))
            self.cells = ["" if cell in spellings else cell for cell in self.cells]

    def note(self, start: str) -> None:
        """Note a sentence that ends with the column's name."""
        self.reading.note(start, self.name)

    def lines_of(self, cells: Collection[str]) -> list[int]:
        """Return the lines that hold these cells."""
        return self.lines[pd.Index(self.cells).isin(cells)[self.codes]].tolist()

    def where(self, cell: str) -> str:
        """Start a sentence about a cell."""
        return f"Line {self.lines_of([cell])[0]} has {some([cell])} in the column {self.name!r}"

    def stray(self, cells: list[str], why: str) -> TableError:
        """Return the error for cells that do not fit the column, with each way past them."""
        lines, also = self.lines_of(cells), self.reading.also
        choices = [also("missing", {self.name: cells[:20]}), also("text", self.name)]
        if len(lines) <= 20 and len(lines) < len(self.lines):
            choices.append(also("skip_lines", *lines))
        return TableError(f"{self.where(cells[0])}, {why}", *choices)
