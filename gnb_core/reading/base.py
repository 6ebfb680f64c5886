"""What every stage of reading shares: the limits, the error, and the choices made so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

Row = tuple[int, list[str]]  # a line number and its trimmed cells
Choice = tuple[str, Any]  # an argument of `read_table`, and its value
SAMPLE = 200  # the first rows, which decide the separator, the names and the decimal mark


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

    def __init__(self, problem: str, *choices: Choice, **fixes: Any) -> None:
        self.problem, self.choices = problem, [*choices, *fixes.items()]
        self.fixes = dict(self.choices) | dict(reversed(self.choices))
        ways = " or ".join(f"{name}={value!r}" for name, value in self.choices)
        super().__init__(f"{problem} Correct the file, or pass {ways}." if ways else problem)


@dataclass
class Reading:
    """The caller's overrides, filled in with what the reader decides."""

    sheet: str | int | None = None
    encoding: str | None = None
    sep: str | None = None
    header: bool | int | None = None
    decimal: str | None = None
    dayfirst: bool | None = None
    missing: Any = ()  # these four become lists
    text: Any = ()
    skip_lines: Any = ()
    keep_lines: Any = ()
    like: pd.DataFrame | None = None
    typed: bool = False  # whether the caller wants every row and cell back as typed
    had_header: bool = True
    mark: str | None = None  # the decimal mark that the file as a whole proves
    target: int | None = None  # the place of the column that the file declares as its class
    stated: dict[int, str] = field(default_factory=dict)  # by place, from a row of units
    sheets: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    gaps: dict[int, set[str]] = field(default_factory=dict)  # in columns that pandas converted
    notes: dict[str, list[object]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.sep is not None and (len(self.sep) != 1 or self.sep in '"\r'):
            raise TableError(f"sep must be one character, such as ';', but is {self.sep!r}.")
        if self.decimal not in (None, ".", ","):
            raise TableError(f"decimal must be '.' or ',', but is {self.decimal!r}.")
        skip, keep = listed(self.skip_lines), listed(self.keep_lines)
        if not all(str(line).isdecimal() for line in skip + keep):
            raise TableError("skip_lines and keep_lines take line numbers, such as [3, 171].")
        self.skip_lines, self.keep_lines = sorted(set(map(int, skip))), sorted(set(map(int, keep)))
        self.missing, self.text = listed(self.missing), list(map(str, listed(self.text)))

    def note(self, start: str, *items: object) -> None:
        """Note a sentence. The items of all sentences that start alike are listed together."""
        self.notes.setdefault(start, []).extend(items)

    def sentences(self) -> list[str]:
        """Return the notes in full."""
        notes = self.notes.items()
        return [f"{start} {some(dict.fromkeys(rest))}." if rest else start for start, rest in notes]

    def leave_out(self, rows: Iterable[Row], why: str) -> list[int]:
        """Note rows as left out, but for those that the caller keeps, and return their lines."""
        gone = {line: cells for line, cells in rows if line not in self.keep_lines}
        if lines := sorted(gone):
            said = some([" ".join(filter(None, gone[lines[0]]))])
            self.note(f"Left out {on_lines(lines)} {why} ({said}).")
        return lines

    def also(self, name: str, *values: object) -> Choice:
        """Return the choice that adds these values to one of the lists."""
        return name, [*getattr(self, name), *values]

    def earlier(self, name: str, default: Any = None) -> Any:
        """Return what `like` recorded about its own file."""
        return default if self.like is None else self.like.attrs.get(name, default)


def listed(value: Any) -> list[Any]:
    """Return one value or several as a list."""
    several = isinstance(value, Iterable) and not isinstance(value, str | dict)
    return list(value) if several else [value] * (value is not None)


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
