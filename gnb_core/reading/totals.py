"""Rows that sum up other rows: totals, subtotals and averages."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd

from .base import SAMPLE
from .numbers import parse, proven_mark
from .profile import Profile, filled
from .records import Records

TOTAL = r"(?:sub-? ?)?total[se]?|sum|(?:zwischen)?summe|gesamt|(?:gesamt)?ergebnis|totaal"
STATISTIC = r"(?:mean|average|median|count)s?|avg|m(?:in|ax)(?:imum)?|sd|std|st\.? ?dev|summary"
SUMMARY = re.compile(rf"(?:grand )?(.{{0,40}}?)\b(?:({TOTAL})|{STATISTIC})\b(.{{0,40}})", re.I)
STEMS = "tota sum gesamt ergebnis mean av median count min max sd std dev"  # a quick first look
Labels = dict[tuple[int, str, bool], list[int]]


def summary_labels(cells: pd.DataFrame) -> Labels:
    """Return the lines of labels like "oak Total", by column, label, and whether oak is one too."""
    found: Labels = {}
    for place, column in cells.select_dtypes(exclude="number").items():
        short = [cell for cell in column.unique().tolist() if len(cell) < 40]
        if not any(map("".join(short).lower().__contains__, STEMS.split())):
            continue
        few = {cell for cell in short if cell.count(" ") < 5}
        rests = {cell: _rest(cell) for cell in few if SUMMARY.fullmatch(cell)}
        if len(rests) > 50:  # these are sentences, but for those that name a group or nothing
            rests = {cell: rest for cell, rest in rests.items() if not rest or rest in few}
        for line, label in column[column.isin(rests)].items() if rests else ():
            grouped = bool(rests[label]) and rests[label] in few
            found.setdefault((place, label, grouped), []).append(line)
    return found


def _rest(label: str) -> str:
    return re.sub(r"^\W*((for|of) )?|\W+$", "", SUMMARY.sub(r"\1\3", label))


def summaries(
    cells: pd.DataFrame, labels: Labels, records: Records, profile: Profile, eager: bool
) -> list[int]:
    """Return the lines of summaries. Unless `eager`, only their numbers can show them to be."""
    named = cells.index.isin([line for lines in labels.values() for line in lines])
    last = cells.index[~named].max()
    numbers = cache(lambda i: _values(cells[i]) if cells[i].dtype.kind == "O" else cells[i])

    def adds_up(line: int, way: str) -> bool:
        """Say whether a row's numbers follow from all the rows above, or from the last group."""
        row, above = records.cells(line), np.flatnonzero(~named & (cells.index < line))
        group = above[np.flatnonzero(np.diff(above, prepend=-2) > 1).max(initial=0) :]
        telling = False
        for i in sorted(profile.numeric, key=lambda i: cells[i].dtype.kind == "O")[:5]:
            if parse(row[i]) and len(above):
                decimals = len(re.sub(r"^[^.,]*|\D", "", row[i]))
                value, rounding = numbers(i)[line], 0.51 / 10**decimals
                found = [numbers(i).iloc[rows].agg(way) for rows in (above, group)]
                if not np.isclose(found, value, atol=rounding, rtol=1e-9).any():
                    return False
                sizes = numbers(i).iloc[group].abs()
                telling |= len(above) > 2 and (way != "sum" or abs(value) > sizes.max() > 0)
        return bool(telling)

    def is_summary(line: int, place: int, label: str, grouped: bool, once: bool) -> bool:
        row, bare, total = records.cells(line), not _rest(label), re.search(TOTAL, label, re.I)
        final, gaps = once and line > last, filled(row) < profile.usual
        if not any(map(parse, row)) or line == cells.index[0]:
            return False
        if place in profile.numeric:
            return bool(total or bare)
        if total:
            plain = grouped or (bare and (gaps or final)) or (final and gaps)
            return (eager and plain) or adds_up(line, "sum")
        if eager and final and gaps and bare and label not in ("Max", "Min"):  # given names too
            return True
        word = re.search(r"\b(median|min|max|count|(sd|std|st\.? ?dev))", label.lower())
        way = "mean" if not word else "std" if word[2] else word[1]
        return (final or grouped or not once) and adds_up(line, way)

    found = []
    for key, lines in labels.items():
        # A class may be called "average", so a label counts only if all its rows do.
        if all(is_summary(line, *key, once=len(lines) == 1) for line in lines):
            found += lines
    # A last row of sums is a total whatever it is called.
    if len(cells) > 4 and last == cells.index[-1] and not profile.labels(records.cells(last))[0]:
        found += [int(last)] * adds_up(last, "sum")
    return found


def _values(column: pd.Series) -> pd.Series:
    """Return a column's numbers, near enough to add up, before its decimal mark is settled."""
    numbers = {cell: parse(cell.strip()) for cell in column.unique()}
    mark = proven_mark(Counter(column[:SAMPLE].str.strip())) or ""
    values = {
        c: n.values.get(mark, max(n.values.values(), key=abs)) for c, n in numbers.items() if n
    }
    return column.map(values).astype(float)
