"""`read_table`: the stages of reading, in order."""

import io
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from gnb_core._support.phrases import counted

from .arff import is_arff, read_arff
from .base import Reading, Row, TableError, on_lines
from .columns import convert, tidy
from .delimited import SAMPLE, choose_separator, lines_of, split
from .large import read_even
from .layout import find_table, unique_names
from .source import Source, decode, load
from .workbook import SIGNATURES, sheet_rows


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    header: bool | int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: str | Iterable[object] = (),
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
    missing: more spellings of a missing value, such as -999.
    text: columns to keep as they are written.
    skip_lines, keep_lines: lines to leave out; lines to keep that it would leave out.
    like: a table read before, whose names, kinds and spellings this file shares.

    >>> read_table(b"length;kind\n5,1;Oak\n4,9;Elm\n")
    Read 2 rows and 2 columns.
    Split the columns at semicolons.
    Read the comma as a decimal mark in 'length'.
       length kind
    0     5.1  Oak
    1     4.9  Elm
    """
    if sep is not None and (len(sep) != 1 or sep in '"\r'):
        raise TableError(f"sep must be one character, such as ';', but is {sep!r}.")
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', but is {decimal!r}.")
    gaps, texts, skip, keep = (
        [value] if isinstance(value, str | int | float | dict) else list(value)
        for value in (missing, text, skip_lines, keep_lines)
    )
    if not all(str(line).isdecimal() for line in skip + keep):
        raise TableError("skip_lines and keep_lines take line numbers, such as [3, 171].")
    reading = Reading(
        *(sheet, encoding, sep, header, decimal, dayfirst),
        missing=gaps,
        text=frozenset(map(str, texts)),
        skip_lines=frozenset(int(str(line)) for line in skip),
        keep_lines=frozenset(int(str(line)) for line in keep),
        like=like,
    )
    if skip:
        reading.notes.append(f"Left out {on_lines(sorted(reading.skip_lines))}, as you asked.")
    path = Path(source).absolute() if isinstance(source, str | Path) else None
    with suppress(OSError, ValueError):  # the careful way below will name the cause
        if path and path.is_file():
            with path.open("rb") as file:
                return _finish(*_from_even(file, path.name, reading), path.name, quiet)
    name, data = load(source)
    if data.startswith(SIGNATURES):
        rows = [row for row in sheet_rows(data, reading) if row[0] not in reading.skip_lines]
        # In a sheet, a row with nothing in it is an empty line even if there is only one column.
        table = _from_rows([(line, c if any(c) else []) for line, c in rows], reading)
    elif is_arff(content := decode(data, reading)):
        table = read_arff(content, reading)
    else:
        if not path or reading.encoding != "utf_8":
            with suppress(ValueError):
                utf8 = io.BytesIO(data if reading.encoding == "utf_8" else content.encode())
                even = _from_even(utf8, name, replace(reading, encoding="utf_8"))
                return _finish(*even, name, quiet)
        lines = lines_of(content)
        reading.sep = choose_separator(lines[:SAMPLE], name, reading)
        table = _from_rows(split(lines, reading), reading)
    return _finish(table, reading, name, quiet)


def read_typed(source: Source, **overrides: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the table, and the same rows with every cell as it was typed."""
    name, data = load(source)
    upload = {"name": name, "content": data}
    table = read_table(upload, **{**overrides, "quiet": True})
    plain: dict[str, Any] = {"text": list(table), "missing": (), "quiet": True}
    return table, read_table(upload, **overrides | plain).fillna("")


def _from_even(file: BinaryIO, name: str, reading: Reading) -> tuple[pd.DataFrame, Reading]:
    trial = replace(reading, notes=list(reading.notes))
    if even := read_even(file, name, trial):
        return _from_cells(*even, trial), trial
    raise TableError("The short cut does not apply.")


def _from_rows(rows: list[Row], reading: Reading) -> pd.DataFrame:
    names, body = find_table(rows, reading)
    lines, cells = zip(*body, strict=True)
    return _from_cells(names, pd.DataFrame(list(cells), list(lines), dtype=object), reading)


def _from_cells(names: list[str], cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Name the columns, convert them, and leave out those that only the file's layout made."""
    names = [re.sub(r"^Unnamed: \d+$", "", " ".join(tidy(name).split())) for name in names]
    known = [] if reading.like is None else [str(name) for name in reading.like]
    if not reading.had_header and len(known) == len(names):
        names = known
    spelling = {name.casefold(): name for name in known}
    names = [name if name in known else spelling.get(name.casefold(), name) for name in names]
    used = [i for i, name in enumerate(names) if name or (cells[i] != "").any()] or [0]
    if not reading.had_header and len(cells) < 5:  # in so few rows, a gap may be a missing value
        used = list(range(used[0], used[-1] + 1))
    if len(used) < len(names):
        reading.notes.append(f"Left out {counted(len(names) - len(used), 'empty column')}.")
    cells = cells[used].set_axis(unique_names([names[i] for i in used], reading), axis=1)
    table = convert(cells, reading)
    if reading.had_header and not names[used[0]] and len(used) > 1:
        first = table.iloc[:, 0]
        if first.dtype == "int64" and first.is_unique:
            reading.notes.append("Left out the unnamed first column, which numbers the rows.")
            return table.iloc[:, 1:]
    return table


def _finish(table: pd.DataFrame, reading: Reading, name: str, quiet: bool) -> pd.DataFrame:
    rows, columns = table.shape
    origin = f" from {name}" if name else ""
    notes = [
        f"Read {counted(rows, 'row')} and {counted(columns, 'column')}{origin}.",
        *reading.notes,
    ]
    table.attrs = {"notes": notes, "header": reading.had_header, "decimal": reading.mark}
    table.attrs |= {n: getattr(reading, n) for n in ("sheets", "sheet", "encoding", "units")}
    table.attrs |= {"target": None, "missing": reading.missing}
    if not quiet:
        print(*notes, sep="\n")
    return table
