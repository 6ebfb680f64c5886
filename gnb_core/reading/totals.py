"""Rows that sum up other rows: totals, subtotals and averages."""

import re

import numpy as np
import pandas as pd

from .base import Reading
from .numbers import parse
from .profile import Profile, filled
from .records import Records

TOTAL = r"(?:sub-? ?)?total[se]?|sum|(?:zwischen)?summe|gesamt|(?:gesamt)?ergebnis|totaal"
STATISTIC = r"(?:mean|average|median|count)s?|avg|m(?:in|ax)(?:imum)?|sd|std|st\.? ?dev|summary"
SUMMARY = re.compile(rf"(?:grand )?(.{{0,40}}?)\b(?:({TOTAL})|{STATISTIC})\b(.{{0,40}})", re.I)
WORDS = (
    "tota",
    "sum",
    "gesamt",
    "ergebnis",
    "mean",
    "av",
    "median",
    "count",
    "min",
    "max",
    "sd",
    "st",
)


def summary_labels(cells: pd.DataFrame) -> dict[tuple[int, str], list[int]]:
    """Return the lines of each label that may name a summary, by its column and itself."""
    found: dict[tuple[int, str], list[int]] = {}
    for place, column in cells.select_dtypes(exclude="number").items():
        short = [cell for cell in column.unique().tolist() if len(cell) < 50]
        if any(map("\n".join(short).lower().__contains__, WORDS)):
            named = column[column.isin(list(filter(SUMMARY.fullmatch, short)))]
            for line, label in named.items():
                found.setdefault((place, label), []).append(line)
    return found


def summaries(
    cells: pd.DataFrame,
    labels: dict[tuple[int, str], list[int]],
    records: Records,
    profile: Profile,
    reading: Reading,
) -> list[int]:
    """Return the lines of summaries. A label such as "average" counts only if all its rows do."""
    named = cells.index.isin([line for lines in labels.values() for line in lines])
    last = cells.index[~named].max()
    numbers: dict[int, np.ndarray] = {}

    def adds_up(line: int, ways: list[str]) -> bool:
        """Say whether a row's numbers follow from all the rows above, or from the last group."""
        row, above = records.cells(line), np.flatnonzero(~named & (cells.index < line))
        group = above[np.flatnonzero(np.diff(above, prepend=-2) > 1).max(initial=0) :]
        terms = 0
        for i in sorted(profile.numeric, key=lambda i: cells[i].dtype.kind == "O")[:5]:
            if number := parse(row[i]):
                column = cells[i]
                if i not in numbers:
                    text = column.dtype.kind == "O"
                    numbers[i] = (
                        column.map(lambda c: _value(c, reading)) if text else column
                    ).to_numpy(float)
                decimals = len(re.sub(r"^[^.,]*[.,]?|\D", "", row[i]))
                found = [pd.Series(numbers[i][rows]).agg(ways) for rows in (above, group)]
                error = np.abs(np.subtract.outer(np.ravel(found), list(number.values.values())))
                if not (error <= max(0.51 / 10**decimals, 1e-9)).any():
                    return False
                terms = max(terms, int((abs(numbers[i][above]) > 0).sum()))
        return terms > 2

    def is_summary(line: int, place: int, label: str, once: bool) -> bool:
        before, total, after = SUMMARY.fullmatch(label).groups("")  # type: ignore[union-attr]
        row, rest = records.cells(line), (before + after).strip(" :-().")
        grouped = bool(rest) and bool((cells[place] == rest).any())  # as in "oak Total"
        final, gaps = once and line > last, filled(row) < profile.usual
        if not profile.numbers(row) or line == cells.index[0]:
            return False
        if place in profile.numeric:
            return bool(total) or not rest
        if reading.like is not None:  # a new row is never lost for its label alone
            return adds_up(line, ["sum"] if total else ["mean"])
        if total:
            sure = grouped or (not rest and (gaps or final)) or (final and gaps)
            return (sure and (once or gaps or grouped)) or adds_up(line, ["sum"])
        ways = ["mean", "median", "min", "max", "std", "count"]
        return (final and gaps and not rest) or (
            (final or grouped or not once) and adds_up(line, ways)
        )

    found = [
        line
        for (place, label), lines in labels.items()
        if place < profile.width
        and all(is_summary(n, place, label, len(lines) == 1) for n in lines)
        for line in lines
    ]
    # A last row of sums is a total whatever it is called.
    if len(cells) > 4 and last == cells.index[-1] and not profile.labels(records.cells(last))[0]:
        found += [int(last)] * adds_up(last, ["sum"])
    return found


def _value(cell: str, reading: Reading) -> float:
    values = number.values if (number := parse(cell.strip())) else {".": np.nan}
    return values.get(reading.mark or ".", next(iter(values.values())))
