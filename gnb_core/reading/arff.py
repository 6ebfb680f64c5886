"""Weka's ARFF format, which declares its own columns."""

import re

import pandas as pd

from .base import Reading, TableError, check_size, some
from .columns import convert
from .delimited import lines_of
from .layout import unique_names

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]++)\s*(\S.*)", re.I)
VALUE = re.compile(rf"{QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def is_arff(text: str) -> bool:
    """Say whether the text opens, after any comments, as ARFF does."""
    return bool(re.match(r"(?:\s++|%[^\r\n]*+)*+@(relation|attribute)\s", text, re.I))


def read_arff(text: str, reading: Reading) -> pd.DataFrame:
    """Return the table, with nominal and string attributes as text."""
    lines = (
        (number, line.strip())
        for number, line in enumerate(lines_of(text), 1)
        if line.strip()[:1] not in ("", "%") and number not in reading.skip_lines
    )
    names, kinds, defaults = [], [], []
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
        kinds.append(found[2].lower())
        # A sparse row leaves out zeros, and a nominal attribute's first value.
        defaults.append("".join(_values(found[2])[1:2]) if found[2][0] == "{" else "0")
    rows: dict[int, list[str]] = {}
    for number, line in lines:
        check_size(rows=len(rows), columns=len(names))
        rows[number] = _row(number, _values(line), defaults)
    if not rows:
        raise TableError("The ARFF file has no rows below a @data line.")
    reading.notes.append("Took the names and kinds of the columns from the ARFF header.")
    names = unique_names(names, reading)
    labels = {n for n, kind in zip(names, kinds, strict=True) if kind.startswith(("{", "string"))}
    reading.text |= labels
    reading.missing = [*reading.missing, "?"]
    reading.decimal = "."
    numeric = {n for n, kind in zip(names, kinds, strict=True) if kind[0] in "nri"}
    cells = pd.DataFrame(list(rows.values()), list(rows), names, dtype=object)
    return convert(cells, reading, numeric)


def _row(number: int, values: list[str], defaults: list[str]) -> list[str]:
    row = values
    if values[:1] == ["{"] and values[-1] == "}" and len(values) % 2 == 0:
        given = dict(zip(values[1:-1:2], values[2:-1:2], strict=True))
        row = [given.pop(str(place), default) for place, default in enumerate(defaults)]
        row += given
    if len(row) != len(defaults):
        raise TableError(
            f"Line {number} does not have one value for each of the {len(defaults)} attributes"
            f"{' (row weights are not supported)' if values[-1:] == ['}'] else ''}.",
            skip_lines=[number],
        )
    return row


def _values(line: str) -> list[str]:
    return [_unquote(value) for value in VALUE.findall(line) if value[0] != "%"]


def _unquote(value: str) -> str:
    if value[0] in "'\"" and value[-1] == value[0]:
        return re.sub(r"\\(.)", lambda m: ESCAPES.get(m[1], m[1]), value[1:-1]).strip()
    return value
