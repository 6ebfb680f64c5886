"""What the columns of the first rows hold, to compare any one row with."""

import re
from collections import Counter
from statistics import median

from .base import Row
from .numbers import MISSING, UNIT, is_word, parse

UNITS = re.compile(rf"[(\[].*[)\]]|\S+/\S+|units?|count|ratio|degrees|{UNIT}", re.I)
USUAL_NAMES = {"text", "message", "review", "comment", "subject", "name", "label", "class"}


def filled(cells: list[str]) -> int:
    """Count the cells that are not empty."""
    return len(cells) - cells.count("")


def trimmed(cells: list[str]) -> list[str]:
    """Return the cells without the empty ones at the end."""
    return cells[: next((i for i in range(len(cells), 0, -1) if cells[i - 1]), 0)]


class Profile:
    """`length` is a row's usual number of cells; `width` leaves out any empty ones at the end."""

    def __init__(self, rows: list[Row]) -> None:
        every = [cells for _, cells in rows if any(cells)] or [[""]]
        lengths = Counter(map(len, [cells for cells in every if cells[0][:1] != "#"] or every))
        self.length = max(lengths, key=lambda n: (lengths[n] * min(n, 4), -n if n > 2 else -1e9))
        whole = [cells[: self.length] for cells in every if len(cells) >= self.length]
        self.width = max(1, *(len(trimmed(cells)) for cells in whole))
        self.usual = median(map(filled, whole))
        body = [cells for cells in whole if filled(cells) >= self.usual / 2]
        self.columns = [[cells[i] for cells in body if cells[i]] for i in range(self.width)]
        self.numeric = set()
        for i, column in enumerate(self.columns):
            sample = column[1:][-30:] or column
            if sum(bool(parse(c)) for c in sample) >= max(1, sum(map(is_word, sample))):
                self.numeric.add(i)
        others = (i for i in range(self.width) if i not in self.numeric)
        self.times = {i: Counter(map(str.lower, self.columns[i])) for i in others}

    def numbers(self, cells: list[str]) -> int:
        """Count a row's numbers in columns of numbers."""
        return sum(bool(parse(c)) for i, c in enumerate(cells) if i in self.numeric)

    def words(self, cells: list[str]) -> int:
        """Count a row's words in columns of numbers."""
        return sum(is_word(c) for i, c in enumerate(cells) if i in self.numeric)

    def labels(self, cells: list[str], copies: int = 1) -> tuple[int, int]:
        """Count a row's familiar and strange cells in columns of repeated labels."""
        seen = []
        for i, cell in enumerate(map(str.lower, cells)):
            if cell and (times := self.times.get(i)) is not None:
                recurs = times[cell] > copies or cell == "?"
                repeated = len(times) - (cell in times) <= (times.total() - times[cell]) / 2 >= 1
                seen += [recurs] * (recurs or repeated or cell in USUAL_NAMES)
        return sum(seen), len(seen) - sum(seen)

    def is_prose(self, i: int) -> bool:
        """Say whether most of a column's cells are several words."""
        return sum(" " in cell for cell in self.columns[i]) > len(self.columns[i]) / 2

    def is_units(self, cells: list[str]) -> bool:
        """Say whether a row below the names gives units and no values."""
        stated = [cell for cell in cells if cell.lower() not in MISSING]
        units = sum(bool(UNITS.fullmatch(cell)) for cell in stated)
        dashes = "-" in cells and not stated
        return dashes or (self.words(cells) > 0 == self.numbers(cells) and units >= len(stated) / 2)

    def is_title(self, cells: list[str]) -> bool:
        """Say whether a row is a comment, or a word or two that are unlike the values."""
        first = next(filter(None, cells), "")
        if first == "#" or (len(cells) != self.width and first.startswith("#")):
            return True
        sparse = filled(cells) <= min(2, self.usual / 2)
        familiar, strange = self.labels(cells)
        unlike = len(cells) < self.width or self.words(cells) or " " in first or strange
        return bool(sparse and is_word(first) and unlike and not familiar)
