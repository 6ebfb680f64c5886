"""Weka's ARFF format, which declares its own columns."""

import re

import pandas as pd

from .base import Reading, TableError, check_size, some
from .cells import Cells
from .columns import convert
from .header import unique_names
from .missing import spellings

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]++)\s*(\S.*)", re.I)
VALUE = re.compile(rf"{QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
# The parts of a Java date format, as strftime writes them.
DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "EEE": "%a", "M": "%m"}
DATE_PARTS |= dict(zip("dHhmsSaZXz", (f"%{c}" for c in "dHIMSfpzzZ"), strict=True))


def is_arff(data: bytes) -> bool:
    """Say whether the text opens, after any comments, as ARFF does."""
    return bool(re.match(rb"(?:\s++|%[^\n]*+)*+@(relation|attribute)\s", data, re.I))


def read_arff(data: bytes, reading: Reading) -> tuple[pd.DataFrame, list[list[str]]]:
    """Return the table, with nominal and string attributes as text, and each row's cells."""
    lines = (
        (number, line.strip())
        for number, line in enumerate(data.decode().split("\n"), 1)
        if line.strip()[:1] not in ("", "%") and number not in reading.skip_lines
    )
    names, kinds = [], []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith("@relation"):
            continue
        found = ATTRIBUTE.match(line)
        if not found or not re.match(r"\{|numeric|real|integer|string|date", found[2], re.I):
            raise TableError(
                f"Line {number} ({some([line])}) should declare a numeric, nominal, string or "
                "date attribute, or be @data. Correct it, or save the table as CSV."
            )
        names.append(_unquote(found[1]))
        kinds.append(_values(found[2]))
    # A sparse row leaves out zeros, and a nominal attribute's first value.
    defaults = ["".join(kind[1:2]) if kind[0] == "{" else "0" for kind in kinds]
    rows: dict[int, list[str]] = {}
    for number, line in lines:
        check_size(rows=len(rows), columns=len(names))
        rows[number] = _row(number, _values(line), defaults, reading)
    if not rows:
        raise TableError("The ARFF file has no rows below a @data line.")
    reading.note("Took the names and kinds of the columns from the ARFF header.")
    reading.decimal, names = ".", unique_names(names, reading)
    cells = pd.DataFrame(list(rows.values()), list(rows), names, dtype=object)
    columns = {n: Cells(n, cells[n], reading) for n in names}
    for column, kind in zip(columns.values(), kinds, strict=True):
        column.blank({"?"} & {*column.cells})
        column.declared = _declared(column, kind)
    return convert(dict(columns), reading), list(rows.values())


def _declared(column: Cells, kind: list[str]) -> str:
    """Return "numeric", "text" or a date format, once every cell is seen to fit it."""
    reading, word = column.reading, kind[0].lower()
    excused = {"", *spellings(column.name, reading)}
    cells = [] if column.name in reading.text else [c for c in column.cells if c not in excused]
    if word == "{" and (strays := sorted({*cells} - {*kind[1:-1]})):
        raise column.stray(strays, f"whose declared values are {some(kind[1:-1])}.")
    if word != "date":
        return "text" if word in ("{", "string") else "numeric"
    java = " ".join(kind[1:])
    form = re.sub(
        r"'(.*?)'|([A-Za-z])\2*",
        lambda m: m[1] or DATE_PARTS.get(m[0]) or DATE_PARTS.get(m[2], m[0].replace("'", "")),
        java,
    )
    try:
        dates = pd.to_datetime(cells, format=form or "ISO8601", errors="coerce", utc=True)
    except (ValueError, re.error):  # a format that strftime cannot follow
        dates = pd.to_datetime([None] * len(cells))
    if strays := [cell for cell, bad in zip(cells, dates.isna(), strict=True) if bad]:
        raise column.stray(strays, f"which is not a date of the form {java or 'yyyy-MM-dd'}.")
    return form or "ISO8601"


def _row(number: int, values: list[str], defaults: list[str], reading: Reading) -> list[str]:
    row = values
    if values[:1] == ["{"] and values[-1] == "}" and len(values) % 2 == 0:
        given = dict(zip(values[1:-1:2], values[2:-1:2], strict=True))
        row = [given.pop(str(place), default) for place, default in enumerate(defaults)]
        row += given
    if len(row) != len(defaults):
        raise TableError(
            f"Line {number} does not have one value for each of the {len(defaults)} attributes"
            f"{' (row weights are not supported)' if values[-1:] == ['}'] else ''}.",
            reading.also("skip_lines", number),
        )
    return row


def _values(line: str) -> list[str]:
    return [_unquote(value) for value in VALUE.findall(line) if value[0] != "%"]


def _unquote(value: str) -> str:
    if value[0] in "'\"" and value[-1] == value[0]:
        return re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), value[1:-1]).strip()
    return value
