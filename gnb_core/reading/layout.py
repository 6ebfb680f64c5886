"""Find the table among a file's rows: below its titles, above its footers, and unbroken."""

from itertools import islice, pairwise

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted

from .base import SAMPLE, Reading, TableError, check_size, on_lines
from .extras import between, footer, rows_on, suspects
from .header import find_header, read_heading
from .numbers import parse
from .plain import read_columns
from .profile import Profile, filled, trimmed
from .records import Records
from .separator import DECLARED
from .totals import summaries, summary_labels


def find_table(records: Records, reading: Reading) -> tuple[list[str], pd.DataFrame]:
    """Return the names, empty where there is none, and the cells, indexed by line and place."""
    records.check(reading)
    every = _without(records.lines, reading.skip_lines)
    every = every[every > 1] if DECLARED.fullmatch(records.text(1)) else every
    rows = list(islice(rows_on(records, every), SAMPLE))
    if not any(any(cells) for _, cells in rows):
        raise TableError("The file is empty: there is no table to read.")
    for (_, cells), (_, below) in pairwise(rows[:30] if reading.sep == " " else []):
        if cells[:1] == ["#"] and len(cells) == len(below) + 1 and all(map(parse, below)):
            del cells[0]  # NumPy writes its header as a comment
    check_size(rows=len(every), columns=int(np.median([len(cells) for _, cells in rows])))
    profile = Profile(rows)
    at = find_header(rows, profile, reading)
    reading.had_header = at is not None
    names = header = [] if at is None else rows[at][1]
    if at is None:
        top = start = next((i for i, (_, c) in enumerate(rows) if not profile.is_title(c)), 0)
        reading.note("Found no row of names, so the first row counts as values.")
    else:
        names, top, start = read_heading(rows, at, records, profile, reading)
    if start == len(rows):
        problem = f"Line {rows[at or 0][0]} looks like names, and no rows of values follow."
        raise TableError(problem, header=False)
    reading.leave_out(rows[:top], "above the table")
    lines = every[every >= rows[start][0]]
    notes = footer(records, lines, profile, reading)
    lines = lines[lines < notes[-1][0]] if notes else lines
    lines = lines[lines <= next(rows_on(records, lines[::-1]))[0]]

    # Read the rows of the usual length, and look at the others and at any that seem odd.
    length = max(profile.length, len(names))
    check_size(rows=len(lines), columns=length)
    copies = records.copies(rows[at][0]) if at is not None and profile.numeric else []
    even = _without(lines[records.counts[lines] == length], copies)
    cells = read_columns(records, even, reading) if len(even) else pd.DataFrame()
    labels = summary_labels(cells)
    odd = {*np.setdiff1d(lines, even, assume_unique=True).tolist(), *suspects(cells, header)}
    odd |= {found[0] for found in labels.values() if not found[1:]}
    empty, gone = between(records, lines, odd, rows[top:start], header, profile, reading)
    if reading.keep_empty:
        empty = [
            line for line in empty if any(records.cells(line)) or records.counts[line] < length > 1
        ]
    if empty := sorted({*empty} - {*reading.keep_lines}):
        reading.note(f"Left out empty {on_lines(empty)}.")
    lines = _without(lines, empty + gone)
    if kept := np.intersect1d(every, reading.keep_lines).tolist():
        lines = np.union1d(lines, kept)
    if not len(lines):
        raise TableError("No row of values is left.", reading.also("keep_lines", *gone))
    _make_even(records, lines, length, max(profile.width, len(names)), profile, reading)
    if not np.array_equal(lines, even):
        cells = read_columns(records, lines, reading)
        labels = summary_labels(cells)
    found = summaries(cells, labels, records, profile, reading)
    if gone := reading.leave_out(((n, records.cells(n)) for n in found), "as a summary"):
        cells = read_columns(records, _without(lines, gone), reading)
    reading.leave_out(notes, "below the table")
    return names + [""] * (length - len(names)), cells


def _without(lines: np.ndarray, others: list[int]) -> np.ndarray:
    return lines[~np.isin(lines, others)] if others else lines


def _make_even(
    records: Records, lines: np.ndarray, length: int, width: int, profile: Profile, reading: Reading
) -> None:
    """Give every row the same length, or refuse those with too few or too many values."""
    uneven = {n: records.typed(n) for n in lines[records.counts[lines] != length].tolist()}
    short = [n for n, cells in uneven.items() if len(cells) < width and any(cells)]
    # Some programs leave off the empty cells at the end of a row, and then many rows are short.
    sample = map(records.cells, short[:SAMPLE])
    habit = len(short) >= max(2, len(lines) / 20) and reading.sep != " "
    habit = habit and not any(
        profile.words(c) or profile.labels(c)[0] < profile.labels(c)[1] > 1 for c in sample
    )
    keep, broken, squeezed = set(reading.keep_lines), [], []
    for line, typed in uneven.items():
        cells = trimmed(list(map(str.strip, typed)))
        if len(cells) > length and reading.sep == "\t" and filled(cells) == width:
            typed = list(filter(str.strip, typed))
            squeezed.append(line)
        elif len(cells) > length and line in keep:
            typed = [*typed[: width - 1], records.sep.join(typed[width - 1 : len(cells)])]
        elif len(cells) > length or (
            cells and len(typed) < width and not habit and line not in keep
        ):
            broken.append(line)
        records.odd[line] = (typed + [""] * length)[:length]
    if broken:
        line, *others = broken
        also = f" Also look at {on_lines(others)}." if others else ""
        cells = uneven[line]
        fits = not profile.words(cells) and (
            len(cells) < width or profile.is_prose(profile.width - 1)
        )
        raise TableError(
            f"Line {line} has {counted(len(cells), 'value')} where the table has "
            f"{counted(width, 'column')}: {records.sep.join(cells)[:100]!r}. "
            f"A separator may be missing, or one too many.{also}",
            reading.also("skip_lines", *broken[:100]),
            *[reading.also("keep_lines", *broken[:100])] * fits,
        )
    if short:
        reading.note(
            f"Counted the last cells as missing where they were left off, on {on_lines(short)}."
        )
    if squeezed:
        reading.note(f"Read doubled tabs as one on {on_lines(squeezed)}.")
