"""Rows with too few or too many cells, and text that spills past the last named column."""

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted

from .base import SAMPLE, Reading, TableError, on_lines
from .plain import as_text
from .profile import Profile, filled, trimmed
from .records import Records


def make_even(
    records: Records, lines: np.ndarray, names: int, profile: Profile, reading: Reading
) -> None:
    """Give every row the same length, or refuse those with too few or too many values."""
    length, width = max(profile.length, names), max(profile.width, names)
    uneven = {n: records.typed(n) for n in lines[records.counts[lines] != length].tolist()}
    short = [n for n, cells in uneven.items() if len(cells) < width and any(cells)]
    keep, broken, squeezed = set(reading.keep_lines), [], []
    # Some programs leave off the empty cells at the end of a row, and then many rows are short.
    many = len(short) >= max(2, len(lines) / 20) and reading.sep != " "
    if many and all(_in_place(records.cells(line), profile) for line in short[:SAMPLE]):
        keep.update(short)
    for line, typed in uneven.items():
        cells = trimmed(list(map(str.strip, typed)))
        if len(cells) > length and reading.sep == "\t" and filled(cells) == width:
            typed = list(filter(str.strip, typed))
            squeezed.append(line)
        elif line not in keep and (len(cells) > length or (cells and len(typed) < width)):
            broken.append(line)
        elif len(cells) > length:
            typed = [*typed[: width - 1], records.sep.join(typed[width - 1 : len(cells)])]
        records.odd[line] = (typed + [""] * length)[:length]
    if broken:
        cells, also = uneven[broken[0]], f" Also look at {on_lines(broken[1:])}." * bool(broken[1:])
        widens = not reading.had_header and reading.sep != " "
        room = len(cells) < width or widens or profile.is_prose(profile.width - 1)
        raise TableError(
            f"Line {broken[0]} has {counted(len(cells), 'value')} where the table has "
            f"{counted(width, 'column')}: {records.sep.join(cells)[:100]!r}. "
            f"A separator may be missing, or one too many.{also}",
            reading.also("skip_lines", *broken[:100]),
            *[reading.also("keep_lines", *broken[:100])] * (room and _in_place(cells, profile)),
        )
    if short:
        reading.note(f"Counted the cells left off the end of {on_lines(short)} as missing.")
    if squeezed:
        reading.note(f"Read doubled tabs as one on {on_lines(squeezed)}.")


def _in_place(cells: list[str], profile: Profile) -> bool:
    familiar, strange = profile.labels(cells)
    return not profile.words(cells) and strange <= max(1, familiar)


def is_filled(column: pd.Series) -> pd.Series:
    """Say for each cell of a column whether it holds anything."""
    return column.notna() if column.dtype.kind in "if" else column.str.strip() != ""


def join_spill(
    cells: pd.DataFrame, names: list[str], records: Records, reading: Reading
) -> pd.DataFrame:
    """Put back the text that a few rows spill from the last named column into unnamed ones."""
    last = len(trimmed(names) or names) - 1
    beyond = list(range(last + 1, len(names)))
    spills = np.any([is_filled(cells[i]) for i in beyond], axis=0)
    if not 0 < spills.mean() < 0.5:
        return cells
    cells = as_text(cells, [last, *beyond], records)
    if cells[last][:SAMPLE].str.strip().str.contains(" ").mean() > 0.5:
        for line in (lines := cells.index[spills].tolist()):
            row = records.typed(line)
            whole = records.sep.join(trimmed(row[last:]))
            records.odd[line] = [*row[:last], whole, *[""] * len(beyond)]
        where = on_lines(lines)
        reading.note(f"Joined the text that spills into unnamed columns on {where} to", names[last])
        return as_text(cells, [last, *beyond], records)
    belongs = is_filled(cells[last + 1]) & cells[last + 1].isin(cells[last][~spills])
    if pushed := cells.index[belongs].difference(reading.keep_lines).tolist():
        raise TableError(
            f"Line {pushed[0]} has a value beyond the last named column, {names[last]!r}, that "
            "seems to belong in it. A separator may be one too many.",
            reading.also("skip_lines", *pushed),
            reading.also("keep_lines", *pushed),
        )
    return cells
