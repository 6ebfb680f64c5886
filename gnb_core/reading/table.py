"""`read_table`: the stages of reading, in order."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pandas as pd

from gnb_core._support.phrases import counted

from .arff import is_arff, read_arff
from .base import Reading, on_lines
from .cells import Cells, tidy
from .columns import convert
from .header import unique_names
from .layout import find_table
from .missing import spellings
from .plain import as_text
from .records import Records
from .separator import choose_separator
from .source import Source, as_utf8, load
from .uneven import is_filled, join_spill
from .workbook import SIGNATURES, as_shown, sheet_rows


class Typed(NamedTuple):
    """A file's cells as they were typed. The rows come one at a time, and only once."""

    names: list[str]
    rows: Iterator[list[str]]

    def table(self) -> pd.DataFrame:
        """Return all the rows as a table of text."""
        return pd.DataFrame(list(self.rows), columns=self.names, dtype=object)


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    header: bool | int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: str | float | Iterable[object] = (),
    text: str | Iterable[str] = (),
    skip_lines: int | Iterable[int] = (),
    keep_lines: int | Iterable[int] = (),
    like: pd.DataFrame | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    r"""Read a CSV, text, Excel, ods or ARFF file, from a path or an upload.

    It prints what it decided, unless `quiet`, and keeps that in `table.attrs["notes"]`. A broken
    or ambiguous file raises `TableError`. Lines and sheets count from 1. To overrule it:

    sheet, encoding: the sheet's name or number; an encoding such as "cp1251".
    sep, decimal: the separator (" " for any spaces, "\n" for one column); "." or ",".
    header: True, False, or the line that holds the names.
    dayfirst: whether 01/02/2024 is in February.
    missing: more spellings of a missing value, such as -999, or {"bmi": 0} for one column.
    text: columns to keep as they are written.
    skip_lines, keep_lines: lines to leave out; lines to keep that it would leave out.
    like: a table read before, whose names, kinds, units and spellings this file shares.

    >>> read_table(b"length;kind\n5,1;Oak\n4,9;Elm\n")
    Read 2 rows and 2 columns.
    Split the columns at semicolons.
    Read the comma as a decimal mark in 'length'.
       length kind
    0     5.1  Oak
    1     4.9  Elm
    """
    settings = (sheet, encoding, sep, header, decimal, dayfirst, missing, text)
    table, _ = _read(source, Reading(*settings, skip_lines, keep_lines, like))
    if not quiet:
        print(*table.attrs["notes"], sep="\n")
    return table


def read_typed(source: Source, **overrides: Any) -> tuple[pd.DataFrame, Typed]:
    r"""Return `read_table`'s table, and the same rows with every column and cell as typed.

    >>> table, typed = read_typed(b",price\n7,$1.50\n8,n/a\n")
    >>> table.to_dict("list"), typed.names, list(typed.rows)
    ({'price': [1.5, nan]}, ['', 'price'], [['7', '$1.50'], ['8', 'n/a']])
    """
    return _read(source, Reading(**overrides, typed=True))


def _read(source: Source, reading: Reading) -> tuple[pd.DataFrame, Typed]:
    name, data = load(source)
    given = {setting for setting, value in vars(reading).items() if value is not None}
    if data.startswith(SIGNATURES):
        records = sheet_rows(data, reading)
        reading.sep = reading.encoding = None
        table, typed = _from_records(records, reading)
        idle = {"sep", "encoding"}
    elif is_arff(data := as_utf8(data, reading)):
        table, cells = read_arff(data, reading)
        typed = Typed(list(table), iter(cells))
        idle = {"sheet", "sep", "header", "decimal", "dayfirst"}
    else:
        reading.sep = choose_separator(data, name, reading)
        table, typed = _from_records(Records(data, reading.sep), reading)
        idle = {"sheet"}
    kinds = {dtype.kind for dtype in table.dtypes}
    if "M" not in kinds:
        idle.add("dayfirst")
    if kinds.isdisjoint("if"):
        idle.add("decimal")
    for setting in sorted(idle & given):
        reading.note("Found nothing in this file to use a setting on:", setting)
    rows, columns = table.shape
    size = f"{counted(rows, 'row')} and {counted(columns, 'column')}"
    table.attrs = {
        "notes": [f"Read {size}{f' from {name}' if name else ''}.", *reading.sentences()],
        "header": reading.had_header,
        "decimal": reading.mark,
        "encoding": reading.encoding,
        "sheets": reading.sheets,
        "sheet": reading.sheet if reading.sheets else None,
        "units": reading.units,
        "target": table.attrs.get("target"),
        "missing": reading.missing,
    }
    return table, typed


def _from_records(records: Records, reading: Reading) -> tuple[pd.DataFrame, Typed]:
    """Find the table, name its columns and convert them."""
    written, cells = find_table(records, reading)
    _check_lines(records, reading)
    names = [re.sub(r"^Unnamed: \d+$", "", " ".join(tidy(name).split())) for name in written]
    cells = join_spill(cells, names, records, reading)
    places = _columns(cells, names, reading)
    numbers = [i for i in places if cells[i].dtype.kind in "if"]
    again = [i for i in numbers if _has_settings(places[i], reading)]
    cells, numbers = as_text(cells, again, records), sorted({*numbers} - {*again})
    for i in numbers:
        if gaps := sorted(reading.gaps[i] - {""}):
            reading.note("Counted as missing:", *gaps)
        if reading.mark == "," and (cells[i] % 1).any():
            reading.note("Read the comma as a decimal mark in", places[i])
    reading.units = {places[i]: unit for i, unit in reading.stated.items() if i in places}
    columns = {
        n: cells[i] if i in numbers else Cells(n, cells[i], reading) for i, n in places.items()
    }
    table = convert(columns, reading)
    table.attrs["target"] = None if reading.target is None else places.get(reading.target)
    first = table.iloc[:, 0]
    unnamed = reading.had_header and not names[min(places)] and len(places) > 1
    if unnamed and first.dtype == "int64" and first.is_unique:
        if not reading.typed:  # or else it comes back with the typed cells
            reading.note("Left out the unnamed first column, which numbers the rows.")
        table = table.iloc[:, 1:]
    heads = [written[i] if reading.had_header else name for i, name in places.items()]
    rows = records.rows(cells.index.tolist(), list(places))
    return table, Typed(heads, ([*map(as_shown, row)] for row in rows) if reading.sheets else rows)


def _columns(cells: pd.DataFrame, names: list[str], reading: Reading) -> dict[int, str]:
    """Return each column's name by its place, without those that only the file's layout made."""
    known = [] if reading.like is None else [str(name) for name in reading.like]
    used = [i for i in cells if names[i] or is_filled(cells[i]).any()] or [0]
    if not reading.had_header and len(cells) < 5:  # in so few rows, a gap may be a missing value
        used = list(range(used[0], used[-1] + 1))
    if not reading.had_header and len(known) in (len(names), len(used)):
        return dict(zip(cells if len(known) == len(names) else used, known, strict=True))
    if inner := used[-1] + 1 - len(used):
        reading.note(f"Left out {counted(inner, 'empty column')}.")
    spelling = {name.casefold(): name for name in known}
    names = [name if name in known else spelling.get(name.casefold(), name) for name in names]
    return dict(zip(used, unique_names([names[i] for i in used], reading), strict=True))


def _has_settings(name: str, reading: Reading) -> bool:
    """Say whether what the caller gave bears on a column, which must then be read as text."""
    like = reading.like
    measured = like is None or (name in like and like[name].dtype == float)
    return name in reading.text or bool(spellings(name, reading)) or not measured


def _check_lines(records: Records, reading: Reading) -> None:
    """Say which lines were skipped, and which of the lines given are not in the file."""
    asked = pd.Index(reading.skip_lines + reading.keep_lines)
    absent = asked[~asked.isin(records.lines)].tolist()
    if skipped := [line for line in reading.skip_lines if line not in absent]:
        reading.note(f"Left out {on_lines(skipped)}, as you asked.")
    if absent:
        reading.note(f"No row starts on {on_lines(absent)}, so there is none to skip or keep.")
