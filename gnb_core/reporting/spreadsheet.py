"""Predictions as a CSV file that is safe to open in a spreadsheet."""

import csv
import re
from contextlib import suppress
from typing import Any

import pandas as pd

from gnb_core._support.phrases import counted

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


def csv_with_notes(predictions: pd.DataFrame) -> tuple[str, list[str]]:
    """The text of `as_csv`, and a note if it had to change a cell."""
    safe, changed = predictions.copy(), sum(map(_would_run, predictions))
    for place, (name, column) in enumerate(predictions.items()):  # a file may repeat a name
        if column.dtype.kind == "O":
            if formulas := _formulas(column.tolist()):
                runs = column.isin(formulas)
                safe.isetitem(place, column.astype(object).mask(runs, "'" + column.astype(str)))
                changed += runs.sum()
        elif column.dtype.kind == "f" and re.fullmatch(r"P\(.*\)", str(name), re.DOTALL):
            safe.isetitem(place, column.round(6))
    safe = safe.rename(columns=lambda name: f"'{name}" if _would_run(name) else name)
    text = safe.to_csv(index=False, lineterminator="\n")
    if "\r" in text:  # the writer may leave it unquoted, and a spreadsheet would start a row there
        text = safe.to_csv(index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    note = f"Put an apostrophe before {counted(changed, 'cell')} that a spreadsheet would run."
    return text, [note] if changed else []


def _formulas(cells: list[Any]) -> set[str]:
    """The cells that would run. One search of the whole column usually shows that none does."""
    with suppress(TypeError):  # a cell that is not text
        joined = "\0".join(["", *cells, ""])
        if not SUSPECT.search(joined) and joined.count("\0") == len(cells) + 1:
            return set()
    return set(filter(_would_run, {cell for cell in cells if isinstance(cell, str)}))


def _would_run(value: Any) -> bool:
    return isinstance(value, str) and bool(FORMULA.match(value)) and not HARMLESS.fullmatch(value)
