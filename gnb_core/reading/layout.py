"""Find the table among a file's rows: below its titles, above its footers, and unbroken."""

from itertools import islice, pairwise

import numpy as np
import pandas as pd

from .base import SAMPLE, Reading, Row, TableError, check_size
from .extras import between, footer, rows_on, suspects
from .header import find_header, read_heading
from .numbers import parse
from .plain import read_columns
from .profile import Profile
from .records import Records
from .separator import DECLARED
from .totals import summaries, summary_labels
from .uneven import make_even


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
        if not profile.is_prose(profile.width - 1):  # a longer row that is kept widens the table
            kept = every[np.isin(every, reading.keep_lines)]
            names = [""] * records.counts[kept].max(initial=0)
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
    cells = _values(records, lines, rows[top:start], header, names, profile, reading)
    reading.leave_out(notes, "below the table")
    return names + [""] * (cells.shape[1] - len(names)), cells


def _values(
    records: Records,
    lines: np.ndarray,
    heading: list[Row],
    header: list[str],
    names: list[str],
    profile: Profile,
    reading: Reading,
) -> pd.DataFrame:
    """Read the rows of the usual length, look at those that are odd, and read again if need be."""
    length = max(profile.length, len(names))
    check_size(rows=len(lines), columns=length)
    copies = records.copies(heading[0][0]) if heading and profile.numeric else []
    even = _without(lines[records.counts[lines] == length], copies)
    cells = read_columns(records, even, reading) if len(even) else pd.DataFrame()
    labels = summary_labels(cells)
    odd = {*np.setdiff1d(lines, even, assume_unique=True).tolist(), *suspects(cells, header)}
    odd |= {found[0] for found in labels.values() if not found[1:]}
    lines = _without(lines, between(records, lines, odd, heading, header, profile, reading))
    if kept := [line for line in reading.keep_lines if line not in reading.skip_lines]:
        lines = np.union1d(lines, np.intersect1d(records.lines, kept))
    if not len(lines):
        raise TableError("The file has no rows of values.")
    make_even(records, lines, len(names), profile, reading)
    if not np.array_equal(lines, even):
        cells = read_columns(records, lines, reading)
        labels = summary_labels(cells)
    found = summaries(cells, labels, records, profile, eager=reading.like is None)
    gone = reading.leave_out(((line, records.cells(line)) for line in found), "as a summary")
    lines = _without(lines, gone)
    if reading.typed:  # empty rows that only set off a summary go with it
        lines = lines[lines <= next((n for n in lines[::-1] if any(records.cells(n))), lines[-1])]
    return cells if len(lines) == len(cells) else read_columns(records, lines, reading)


def _without(lines: np.ndarray, others: list[int]) -> np.ndarray:
    return lines[~np.isin(lines, others)] if others else lines
