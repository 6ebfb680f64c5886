"""From cells of text to columns of numbers, dates, truth values or labels."""

import re
import unicodedata
from contextlib import suppress
from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from gnb_core._support.phrases import counted

from .base import Reading, TableError, some
from .cells import MANY, Cells
from .missing import blank_as_asked
from .numbers import MISSING, parse, unit_key
from .quantities import CODE, as_numbers

DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?!\d)|(\d\d?[- ])?[A-Za-z]{3,9}[- ](\d\d?, )?\d{4}"
)
CLEAR_DATES = ("ISO8601", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
# Beside codes and regions, NA is Namibia or North America.
PLACE = re.compile(r"(?!(YES|NO|OK|TRUE|FALSE|(FE)?MALE|LOW|MEDIUM|HIGH)$)[A-Z]{2,5}|Europe|Asia.*")


def convert(columns: dict[str, Cells | pd.Series], reading: Reading) -> pd.DataFrame:
    """Give each column of cells its kind. Those that are a Series have one already."""
    known = {*columns, *getattr(reading.like, "columns", ())}
    for setting in ("text", "missing"):
        for value in (values := getattr(reading, setting)):
            names = value if isinstance(value, dict) else [value] * (setting == "text")
            if unknown := [name for name in map(str, names) if name not in known]:
                problem = f"There is no column {some(unknown)}. The columns are {some(columns)}."
                raise TableError(problem, (setting, [v for v in values if v != value]))
    blank_as_asked([c for c in columns.values() if isinstance(c, Cells)], reading)
    result, gaps = {}, {}
    for name, column in columns.items():
        if isinstance(column, Cells):
            values = _converted(column)
            gaps[name] = values.isna().sum() if "" in column.cells else 0
        else:
            values, gaps[name] = column.reset_index(drop=True), column.isna().sum()
        if values.dtype == float and _whole(values.to_numpy()[:100]) and _whole(values.to_numpy()):
            values = values.astype("int64")
        if reading.like is not None and name in reading.like and values.dtype.kind in "if":
            _check_unit(name, values, reading.like[name], reading)
        result[name] = values
    if total := sum(gaps.values()):
        reading.note(f"Found {counted(total, 'missing value')}, in", *filter(gaps.get, gaps))
    return pd.DataFrame(result, copy=False)


def _whole(numbers: np.ndarray) -> bool:
    return bool((numbers == numbers.round()).all() and (abs(numbers) < 2**53).all())


def label_key(label: str) -> str:
    """Return what is left of a label without its case, spacing and last full stop."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")


def _check_unit(name: str, values: pd.Series, like: pd.Series, reading: Reading) -> None:
    """Refuse another unit than in `like`. A bare number fits any, but 25 is not 25%."""
    unit, before = reading.units.get(name, ""), reading.earlier("units", {}).get(name, "")
    if not before and (named := re.search(r"[(\[](.+)[)\]]$", name)) and parse(f"1{named[1]}"):
        before = named[1].strip("%")
    if unit and before:
        differs = unit_key(unit) != unit_key(before)
    elif "%" in (unit, before) and like.dtype.kind in "if":
        percent, bare = (values, like) if unit else (like, values)
        differs = bare.abs().max() > 1 + 2 * percent.abs().max()
    else:
        differs = False
    if differs:
        raise TableError(
            f"The column {name!r} is in {unit or 'plain numbers'} here, but in "
            f"{before or 'plain numbers'} in the first table. Write both in the same unit.",
            reading.also("text", name),
        )


def _converted(column: Cells) -> pd.Series:
    like, cells = column.reading.like, column.cells
    if column.name in column.reading.text or column.declared == "text":
        return column.spread(cells)
    if column.declared not in ("", "numeric"):
        dates = pd.to_datetime(cells, format=column.declared, utc=True).tz_localize(None)
        return pd.Series(dates.take(column.codes))
    if like is None or column.declared:
        return _guessed(column, numeric=bool(column.declared))
    if column.name not in like:  # it only passes through, so it is converted only without loss
        with suppress(TableError):
            trial = copy(column)
            trial.reading = replace(column.reading, notes={}, units={})
            values = _guessed(trial)
            written = values.astype(str).where(values.notna(), "").str.removesuffix(".0")
            if (written == column.spread(cells).fillna("").str.removesuffix(".0")).all():
                return values
        return column.spread(cells)
    before = like[column.name].dropna()
    if before.dtype.kind == "i" and any(map(CODE.fullmatch, cells)) and before.is_unique:
        return column.spread(cells)  # an identifier such as 007
    if len(before) and is_string_dtype(before):
        known = before.unique().tolist()
        column.blank(_missing_labels(column, column.gaps(), known))
        return column.spread(_labels(column, known))
    return _guessed(column, numeric=len(before) > 0 and before.dtype.kind in "iuf")


def _guessed(column: Cells, numeric: bool = False) -> pd.Series:
    gaps = column.gaps()
    present = [cell for cell in column.cells if cell not in gaps] if gaps else column.cells
    if present:
        numbers = as_numbers(column, present, numeric)
    else:  # nothing but gaps, unless one of them is a label such as "None"
        numbers = {} if numeric or all(c.lower() in MISSING for c in column.cells) else None
    if numbers is not None:
        column.blank(gaps)
        return column.spread([numbers.get(cell, np.nan) for cell in column.cells], float)
    column.blank(_missing_labels(column, gaps, []))
    present = list(filter(None, column.cells))
    if all(cell.lower() in ("true", "false") for cell in present):
        truths = [cell.lower() == "true" if cell else np.nan for cell in column.cells]
        return column.spread(truths, object if "" in column.cells else bool)
    if all(map(DATE.match, present[:20])) and (dates := _dates(column, present[0])) is not None:
        return pd.Series(dates.take(column.codes))
    return column.spread(_labels(column, []))


def _missing_labels(column: Cells, gaps: set[str], known: list[str]) -> set[str]:
    """Return the gaps that are not labels, as NA is among country codes and - is beside +."""
    others = [cell for cell in column.cells[:MANY] if cell not in gaps] + known
    labels = {*known, "Na", "Nan", "Nat"}  # sodium, and two given names
    labels |= {"-", "--"} if "+" in others else set()
    labels |= {"NA"} if sum(bool(PLACE.fullmatch(c)) for c in others) >= len(others) / 2 else set()
    missing = {cell for cell in gaps - labels if cell.lower() in MISSING}
    for label in sorted(gaps - missing - {""}):
        column.note(f"Kept {label!r} as a label, not as a missing value, in")
    return missing


def _dates(column: Cells, first: str) -> pd.DatetimeIndex | None:
    """Return the dates, or None unless exactly one reading fits every cell."""
    formats = list(CLEAR_DATES)
    if found := re.match(r"\d\d?([-/.])\d\d?\1(\d\d(?:\d\d)?)( \d+:\d+)?(:\d+)?( [AP]M)?$", first):
        orders = {True: ["dm"], False: ["md"], None: ["dm", "md"]}[column.reading.dayfirst]
        rest = "%Y" if len(found[2]) == 4 else "%y"
        rest += (" %I:%M" if found[5] else " %H:%M") * bool(found[3]) + ":%S" * bool(found[4])
        rest += " %p" * bool(found[5])
        formats = [found[1].join([f"%{order[0]}", f"%{order[1]}", rest]) for order in orders]
    readings: list[pd.DatetimeIndex] = []
    for form in formats:
        with suppress(ValueError, OverflowError):
            dates = pd.to_datetime(column.cells, format=form, utc=True).tz_localize(None)
            readings += [] if readings and dates.equals(readings[0]) else [dates]
    if len(readings) > 1:
        column.note("Kept dates as text, since the day or the month could come first, in")
    return readings[0] if len(readings) == 1 else None


def _labels(column: Cells, known: list[str]) -> list[str]:
    """Give labels that differ in case, spacing or a full stop their commonest spelling."""
    cells = column.cells
    # Case has meaning in genotypes (AA, Aa, aa) and, below, in an alphabet.
    if len(cells) > MANY or any(len(c) == 2 and c[0] == c[1].upper() != c[1] for c in cells):
        return cells
    spelling: dict[str, str] = {}
    for label in filter(None, known + [cell for cell, _ in column.times.most_common()]):
        spelling.setdefault(label_key(label), label)
    keep = {"", *known}
    labels = [cell if cell in keep else spelling[label_key(cell)] for cell in cells]
    changed = [old for old, new in zip(cells, labels, strict=True) if old != new]
    if sum(len(cell) == 1 for cell in changed) > 5:
        return cells
    if changed:
        column.reading.note("Respelt to match the other labels in their column:", *changed)
    return labels
