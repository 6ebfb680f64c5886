"""What every stage of reading shares: the limits, the error, and the choices made so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

Row = tuple[int, list[str]]  # a line number and its trimmed cells


class Limits(NamedTuple):
    """The most that `read_table` takes. A workbook's size counts unpacked."""

    megabytes: int = 250
    columns: int = 5_000
    cells: int = 50_000_000


LIMITS = Limits()


class TableError(ValueError):
    """A file that cannot be read without a guess or a loss.

    `problem` is the cause in words. `choices` lists the ways past it, each as an argument of
    `read_table` and its value, earlier settings included. `fixes` holds the first for each name.
    """

    def __init__(self, problem: str, *choices: tuple[str, Any], **fixes: Any) -> None:
        self.problem, self.choices = problem, [*choices, *fixes.items()]
        self.fixes: dict[str, Any] = {}
        for name, value in self.choices:
            self.fixes.setdefault(name, value)
        ways = " or ".join(f"{name}={value!r}" for name, value in self.choices)
        super().__init__(f"{problem} Correct the file, or pass {ways}." if ways else problem)


@dataclass
class Reading:
    """The caller's overrides, filled in with what the reader decides."""

    sheet: str | int | None
    encoding: str | None
    sep: str | None
    header: bool | int | None
    decimal: str | None
    dayfirst: bool | None
    missing: list[Any]  # spellings, and dicts of them by column
    text: frozenset[str]
    skip_lines: frozenset[int]
    keep_lines: frozenset[int]
    like: pd.DataFrame | None
    notes: list[str] = field(default_factory=list)
    had_header: bool = True
    mark: str | None = None  # the decimal mark of the file as a whole
    sheets: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)


def check_size(size: int = 0, rows: int = 0, columns: int = 0) -> None:
    """Refuse a file, given in bytes or in rows and columns, that is past a limit."""
    amounts = (size / 1e6, columns, rows * columns)
    for unit, amount, limit in zip(LIMITS._fields, amounts, LIMITS, strict=True):
        if amount > limit:
            raise TableError(
                f"The file holds more than the limit of {limit:,} {unit}. "
                "Save a smaller part of it, with nothing outside the table."
            )


def some(values: Iterable[object]) -> str:
    """Name the first few values, each cut short.

    >>> some(range(8))
    '0, 1, 2, 3, 4 and 3 more'
    """
    items = list(values)
    shown = (f"{v[:40]}..." if isinstance(v, str) and len(v) > 43 else v for v in items[:5])
    return ", ".join(map(repr, shown)) + (f" and {len(items) - 5:,} more" if items[5:] else "")


def on_lines(numbers: Sequence[int]) -> str:
    """Name one line or several."""
    return f"line{'s' if numbers[1:] else ''} {some(numbers)}"
