"""A file's rows, by line number: one at a time to look at, or all at once as columns.

NumPy counts the cells on every line, and pandas splits the lines that are plain. Any other row
is split here, and written out plainly for pandas, so the two cannot disagree about it.
"""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from .base import Reading, TableError, on_lines

UNSPLIT = "\n"  # the separator of a single column: no line holds it
NEWLINE, QUOTE, BLANKS = ord("\n"), ord('"'), (ord(" "), ord("\t"))
BLOCK = 2**20  # bytes that are scanned at a time


class Records:
    """`lines` are those on which a row starts, and `counts[line]` is its number of cells."""

    def __init__(self, data: bytes, sep: str, odd: dict[int, list[str]] | None = None) -> None:
        self.data, self.sep, self.odd = data, sep, odd or {}
        self.joint = sep if sep.isascii() and sep != UNSPLIT else "\0"
        self.unclosed: list[int] = []
        self.long: list[int] = []
        if odd is not None:  # a sheet, whose rows come split
            self.lines, self.starts = np.array(list(odd), int), np.zeros(len(odd) + 3, int)
            self.counts = np.array([0, *map(len, odd.values())])
            return
        cuts = sorted(
            {0, len(data), *(data.find(b"\n", i) + 1 for i in range(BLOCK, len(data), BLOCK))}
        )
        scans = _each(self._scan, pairwise(cuts))
        ends, counts, tricky = map(np.concatenate, zip(*scans, strict=True))
        self.starts, self.counts = np.r_[0, 0, ends + 1], np.r_[0, counts]
        begins = np.arange(len(self.counts)) > 0
        for line in (np.flatnonzero(tricky | (not sep.isascii())) + 1).tolist():
            if begins[line]:
                self.odd[line], used = self._split(line)
                self.counts[line], begins[line + 1 : line + used] = len(self.odd[line]), False
                self.long += [line] * (used > 1)
        self.lines = np.flatnonzero(begins)

    def _scan(self, span: tuple[int, int]) -> tuple[np.ndarray, ...]:
        """Return each line's end, its number of cells, and whether its quoting is tricky."""
        block, sep = np.frombuffer(self.data, np.uint8)[slice(*span)], ord(self.joint)
        ends = np.flatnonzero(block == NEWLINE)
        starts, tricky = np.r_[0, ends[:-1] + 1], np.zeros(len(ends), bool)
        if self.sep == " ":
            blank = (block == BLANKS[0]) | (block == BLANKS[1]) | (block == NEWLINE)
            cell_ends = ~blank & np.roll(blank, -1)
        else:
            cell_ends = block == sep
            cell_ends[ends] = ends > starts
        if self.data.find(b'"', *span) >= 0:
            quotes = block == QUOTE
            tricky = np.logical_xor.reduceat(quotes, starts)
            quotes[ends[tricky]] = True
            inside, at = np.logical_xor.accumulate(quotes), np.flatnonzero(quotes)
            outer = block.take(np.where(inside[at], at - 1, at + 1), mode="wrap")
            tricky[ends.searchsorted(at[~np.isin(outer, (sep, NEWLINE, QUOTE))])] = True
            tricky |= ends - starts > csv.field_size_limit()
            cell_ends &= ~inside
        return ends + span[0], np.add.reduceat(cell_ends, starts, dtype=np.int32), tricky

    def text(self, line: int) -> str:
        """Return one line as it stands."""
        return self.data[self.starts[line] : self.starts[line + 1]].decode()[:-1]

    def _split(self, line: int) -> tuple[list[str], int]:
        """Return the cells of the row that starts here, and how many lines it takes."""
        text, spaced = self.text(line), self.sep == " "
        plain = re.findall(r"[^ \t]+", text) if spaced else text.split(self.sep)
        if '"' not in text:
            return plain if text else [], 1
        # A strict reading keeps a stray quotation mark from swallowing the rows below it.
        for strict, end in ((True, min(line + 5000, len(self.counts))), (False, line + 1)):
            texts = map(self.text, range(line, end))
            reader = csv.reader(
                ((text.expandtabs().strip() if spaced else text) + "\n" for text in texts),
                delimiter="\0" if self.sep == UNSPLIT else self.sep,
                skipinitialspace=spaced or ' "' in text,
                strict=strict,
            )
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                continue
            # Two stray marks can look like one quoted cell, but each line is then a whole row.
            below = (self.text(n).count(self.sep) + 1 for n in range(line + 1, line + used))
            if min(used, len(cells)) > 2 and {len(plain), *below} == {len(cells)}:
                break
            if strict or not cells[-1].endswith("\n"):
                return cells, used
        if self.sep not in ("\t", UNSPLIT):  # these seldom quote, so there the mark is text
            self.unclosed.append(line)
        return plain, 1

    def typed(self, line: int) -> list[str]:
        """Return a row's cells as they stand."""
        if line in self.odd:
            return self.odd[line]
        if self.sep != " " and '"' in (text := self.text(line)):  # `_scan` found its quoting plain
            return next(csv.reader([text], delimiter=self.joint))
        return self._split(line)[0]

    def rows(self, lines: list[int], places: list[int]) -> Iterator[list[str]]:
        """Yield these cells of each of these rows, as they stand."""
        for row in map(self.typed, lines):
            yield row if len(row) == len(places) else [row[i] if row else "" for i in places]

    def cells(self, line: int) -> list[str]:
        """Return a row's cells, trimmed."""
        return list(map(str.strip, self.typed(line)))

    def copies(self, line: int) -> list[int]:
        """Return the lines of text that are the same as this one."""
        sizes, text = np.diff(self.starts), self.text(line)
        alike = np.flatnonzero(sizes == sizes[line]).tolist() if text else []
        return [n for n in alike if self.data.startswith(text.encode(), self.starts[n])]

    def check(self, reading: Reading) -> None:
        """Refuse quotation marks that are never closed."""
        if unclosed := sorted({*self.unclosed} - {*reading.skip_lines}):
            also = f" Also look at {on_lines(unclosed[1:])}." if unclosed[1:] else ""
            raise TableError(
                f"Line {unclosed[0]} opens a quotation mark that is not closed, or has a quoted "
                f"cell of more than {csv.field_size_limit():,} characters.{also}",
                reading.also("skip_lines", *unclosed),
            )
        if self.long:
            reading.note(f"Quoted text runs on past the end of {on_lines(self.long)}.")

    def read(self, lines: np.ndarray, **options: Any) -> list[pd.DataFrame]:
        """Return rows of one length as pandas reads them, in a part for each thread."""
        sep = r"\s+" if self.sep == " " else self.joint
        options |= {"header": None, "keep_default_na": False, "skip_blank_lines": False}
        parts = np.array_split(lines, min(4, len(lines), 1 + len(self.data) // BLOCK))
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            files = (io.BytesIO(b"".join(self._plainly(part))) for part in parts)
            return _each(lambda file: pd.read_csv(file, sep=sep, **options), files)

    def _plainly(self, lines: np.ndarray) -> Iterator[bytes | memoryview]:
        odd, data = np.isin(lines, list(self.odd)), memoryview(self.data)
        last = np.r_[(np.diff(lines) != 1) | odd[1:] | odd[:-1], True]
        for start, end in zip(lines[np.roll(last, 1)].tolist(), lines[last].tolist(), strict=True):
            if start in self.odd:
                cells = "\0".join(self.odd[start]).replace('"', '""')
                yield ('"' + cells.replace("\0", f'"{self.joint}"') + '"\n').encode()
            else:
                yield data[self.starts[start] : self.starts[end + 1]]


def _each(work: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    """Do the work on each item, side by side if there are several."""
    if len(items := list(items)) == 1:
        return [work(items[0])]
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(work, items))
