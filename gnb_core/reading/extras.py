"""Rows that hold no values: empty ones, notes and repeats of the heading."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

import numpy as np
import pandas as pd

from .base import Reading, Row, TableError, on_lines, some
from .numbers import is_word
from .profile import Profile, filled
from .records import Records
from .totals import STATISTIC, SUMMARY, TOTAL

RULE = re.compile(r"[-=:+]{3,}|```\w*")
REMARK = re.compile(r"[#*©]|(source|note|generated|exported|end of|copyright)s?\b", re.I)


def is_empty(cells: list[str]) -> bool:
    """Say whether a row holds nothing, or only a drawn line."""
    if len(cells) < 2:  # a lone column writes a missing value as ""
        return not cells or bool(RULE.fullmatch(cells[0]) and cells[0] != "---")
    return not cells[0][:1].isalnum() and all(not c or RULE.fullmatch(c) for c in cells)


def rows_on(records: Records, lines: np.ndarray) -> Iterator[Row]:
    """Yield the rows on these lines, but for the empty ones."""
    for line in map(int, lines):
        if not is_empty(cells := records.cells(line)) and (any(cells) or '"' in records.text(line)):
            yield line, cells


def footer(records: Records, lines: np.ndarray, profile: Profile, reading: Reading) -> list[Row]:
    """Return the notes below the table."""
    notes: list[Row] = []
    for (line, cells), _ in pairwise(rows_on(records, lines[::-1])):  # one row always stays
        at = lines.searchsorted(line)
        above = lines[max(at - 3, 0) : at]
        set_off = len(list(rows_on(records, above))) < len(above)
        if not _is_note(cells, profile, set_off, bool(notes), reading.like is None):
            break
        notes.append((line, cells))
    return notes


def _is_note(cells: list[str], profile: Profile, set_off: bool, more: bool, eager: bool) -> bool:
    first = next(filter(None, cells), "")
    place = cells.index(first) if first else profile.width
    if place >= profile.width:
        return bool(first)
    column, (familiar, strange) = profile.columns[place], profile.labels(cells)
    if not is_word(first) or column.count(first) > 1 or familiar:
        return False
    numbers, short = profile.numbers(cells), len(cells) < profile.width
    if REMARK.match(first) and (short or (place in profile.numeric and not numbers)):
        return True
    if filled(cells) > min(2, profile.usual / 2):
        return set_off and profile.words(cells) > 0 == numbers and filled(cells) < profile.usual
    if set_off or first.endswith(":") or (profile.words(cells) and not numbers and eager):
        return True
    if filled(cells) == 2 or profile.is_prose(place):
        return False
    # What is left is one cell, which is a value if it is shaped like the others in its column.
    shapes = [(bool(re.search(r"\d", c)), " " in c, ":" in c) for c in (first, *column[1:])]
    unlike = shapes.count(shapes[0]) <= 1 + column[1:].count(first) and len(column) > 3
    return bool(REMARK.match(first) or (eager and (unlike or (more and strange))))


def suspects(cells: pd.DataFrame, header: list[str]) -> set[int]:
    """Return the lines that are empty, that start like the header, or that may be a heading."""
    empty = np.arange(len(cells))
    for _, column in cells.items():
        left = column if len(empty) == len(cells) else column.iloc[empty]
        if column.dtype.kind in "if":
            empty = empty[left.isna().to_numpy()]
        else:
            blank = [c for c in left.unique() if not c[:1].isalnum() and is_empty([c.strip(), ""])]
            empty = empty[left.isin(blank).to_numpy()]
        if not len(empty):
            break
    lines = set(cells.index[empty].tolist())
    place = next((i for i, name in enumerate(header) if name), -1)
    if place in cells and (column := cells[place]).dtype.kind == "O":
        alike = [c for c in column.unique() if c.strip("\ufeff ").lower() == header[place].lower()]
        lines.update(cells.index[column.isin(alike)].tolist())
    return lines


def between(
    records: Records,
    lines: np.ndarray,
    odd: set[int],
    heading: list[Row],
    header: list[str],
    profile: Profile,
    reading: Reading,
) -> list[int]:
    """Look at the odd lines among the values, and return the lines to leave out."""
    names = [name.lower() for name in header if name]
    worded = any(map(is_word, names[-1:]))  # names that are numbers could come again as values
    empty, comments = [], []
    repeats: dict[int, list[str]] = {}
    titles: dict[int, list[str]] = {}
    for line in sorted(odd):
        cells, at = records.cells(line), lines.searchsorted(line)
        below = rows_on(records, lines[at + 1 : at + 2])
        if not any(rows_on(records, lines[at : at + 1])):
            empty.append(line)
            titles.update(below)
        elif len(cells) != profile.length and cells[0].startswith("#"):
            comments.append((line, cells))
        elif worded and [c.lstrip("\ufeff").lower() for c in cells if c] == names:
            above = rows_on(records, lines[:at][::-1])
            repeats.update([(line, cells), *takewhile(lambda r: profile.is_title(r[1]), above)])
            more = rows_on(records, lines[at + 1 : at + 4])
            repeats.update(row for row in more if row[1] in (c for _, c in heading))
        elif filled(cells) == 1 and SUMMARY.fullmatch("".join(cells)) and profile.is_title(cells):
            titles[line] = cells
    gone = reading.leave_out(repeats.items(), "as a repeat of the heading")
    gone += reading.leave_out(comments, "as a comment")
    for line, cells in titles.items():
        if profile.numbers(cells):
            heads = any(map(re.compile(f"{TOTAL}|{STATISTIC}", re.I).fullmatch, cells))
        else:
            heads = profile.is_title(cells) or profile.words(cells) > profile.labels(cells)[0]
        if heads and profile.numeric and line not in gone + reading.keep_lines:
            end = min((n for n in empty if n > line + 1), default=lines[-1] + 1)
            block = rows_on(records, lines[(line <= lines) & (lines < end)])
            gone += _block(list(block), profile, reading)
    if reading.typed:  # a row of empty cells stays, but not a drawn line or a blank one
        empty = [n for n in empty if any(records.cells(n)) or records.counts[n] < profile.width > 1]
    if empty := sorted({*empty} - {*reading.keep_lines}):
        reading.note(f"Left out empty {on_lines(empty)}.")
    return empty + gone


def _block(rows: list[Row], profile: Profile, reading: Reading) -> list[int]:
    """Leave out a summary that is set off from the table. Under any other heading, ask."""
    line, cells = rows[0]
    summary = any(map(SUMMARY.fullmatch, cells)) and len(rows) <= 30
    if profile.numbers(cells):  # such as Mean, then SD, then N
        unlike = len(rows) < 10 and not any(profile.labels(row)[0] for _, row in rows)
        summary &= unlike and len(rows) > 1 and reading.like is None
    elif not summary and reading.like is None:
        raise TableError(
            f"Line {line} ({some([' '.join(filter(None, cells))])}) looks like a heading among "
            "the values. It may head more rows of this table, or another table on "
            f"{on_lines([n for n, _ in rows])}.",
            reading.also("skip_lines", line),
            *[reading.also("skip_lines", *dict(rows))] * (len(rows) > 1),
            reading.also("keep_lines", line),
        )
    return reading.leave_out(rows, "as a summary") if summary else []
