"""Predictions as a CSV file that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from types import SimpleNamespace

import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core.reading.table import Typed

FOR_EXCEL = "utf-8-sig"  # without the mark at the start, Excel garbles accents
FORMULA = re.compile(r"\s*[-+=@]")
SUSPECT = re.compile(r"\0\s*(?:[+=@]|-(?![\d.,]*\0))")  # the same, but for negative numbers
# These start like a formula, but call no function and reach no other cell or program.
HARMLESS = re.compile(
    r"""\s*(
        [-+@] (?!.*\b[A-Za-z]{1,3}\$?\d+\b) [\w .,%°$€£'’?]*  # -3, -5 °C, +ve, @anna; not +A1
      | [-+] [\d.,]+ [eE][-+]?\d+                             # -1.5e-3
      | \+ \d [\d ()./-]{7,}                                  # a telephone number
      | [-+/]+                                                # ++, +/-
    )\s*""",
    re.VERBOSE,
)


def as_csv(predictions: pd.DataFrame) -> str:
    """A table as CSV, with an apostrophe before any text that a spreadsheet would run.

    >>> print(as_csv(pd.DataFrame({"a": ["=1+1", "-3", "+ve"]})), end="")
    a
    '=1+1
    -3
    +ve
    """
    return csv_with_notes(predictions)[0]


def csv_with_notes(table: pd.DataFrame, before: Typed | None = None) -> tuple[str, list[str]]:
    """The text of `as_csv`, and a note if it had to change a cell.

    `before` goes to the left of the table. Its rows pass through one by one, so a long file's
    cells are never all in memory.
    """
    rows, lines, changed = _as_text(table), list[str](), 0
    if before:
        rows = map(list.__add__, chain([before.names], before.rows), rows)
    # A cell with either character of this line end gets quoted, so neither can start a row.
    writer = csv.writer(SimpleNamespace(write=lines.append), lineterminator="\r\n")
    for row in rows:
        joined = "\0".join(["", *row, ""])  # one search clears most rows
        if SUSPECT.search(joined) or joined.count("\0") > len(row) + 1:
            changed += sum(runs := [*map(_would_run, row)])
            row = ["'" * run + cell for run, cell in zip(runs, row, strict=True)]
        writer.writerow(row)
        lines[-1] = lines[-1][:-2] + "\n"
    note = f"Put an apostrophe before {counted(changed, 'cell')} that a spreadsheet would run."
    return "".join(lines), [note] if changed else []


def _as_text(table: pd.DataFrame) -> Iterator[list[str]]:
    """The names, then each row. Posteriors are rounded."""
    columns = []
    for name, column in table.items():
        if column.dtype.kind == "f" and re.fullmatch(r"P\(.*\)", str(name), re.DOTALL):
            column = column.round(6)
        columns.append([str(name), *column.astype(str).where(column.notna(), "").tolist()])
    return map(list, zip(*columns, strict=True))


def _would_run(cell: str) -> bool:
    return bool(FORMULA.match(cell)) and not HARMLESS.fullmatch(cell)
