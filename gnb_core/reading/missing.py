"""The `missing` setting: more spellings of a missing value, for all columns or for one."""

import re

from .base import Reading, TableError, listed, some
from .cells import MANY, Cells
from .numbers import NO_NUMBER, is_word


def spellings(name: str, reading: Reading) -> set[str]:
    """Return the values that count as missing in one column, here or in `like`."""
    found = []
    for setting in reading.missing + reading.earlier("missing", []):
        by_name = isinstance(setting, dict)
        found += listed({str(k): v for k, v in setting.items()}.get(name) if by_name else setting)
    return set(map(_bare, found))


def _bare(value: object) -> str:
    """Write 0, 0.0 and 0,00 alike."""
    return re.sub(r"(?<=\d)[.,]0+$", "", text) if (text := str(value)).endswith("0") else text


def blank_as_asked(columns: list[Cells], reading: Reading) -> None:
    """Apply the setting, and say which parts of it match nothing."""
    hits: dict[str, list[Cells]] = {}
    for column in columns:
        if asked := spellings(column.name, reading):
            for value in sorted(asked.intersection(map(_bare, column.cells))):
                hits.setdefault(value, []).append(column)
    for setting in reading.missing:
        for name, values in setting.items() if isinstance(setting, dict) else [(None, setting)]:
            for value in map(_bare, listed(values)):
                found = [c for c in hits.get(value, []) if name is None or str(name) == c.name]
                if not found:
                    where = "" if name is None else f" in {name!r}"
                    reading.note(f"No cell{where} holds the missing value", value)
                elif name is None and reading.like is None:
                    _check_everywhere(value, found, [m for m in reading.missing if m != setting])
    for value, found in hits.items():
        for column in found:
            column.cells = ["" if _bare(cell) == value else cell for cell in column.cells]
            column.note(f"Counted {value!r} as missing, as you asked, in")


def _check_everywhere(value: str, columns: list[Cells], settings: list[object]) -> None:
    """Refuse a value for the whole table that is one of two classes, or one of a few levels."""
    real = []
    for column in columns:
        others = {_bare(cell) for cell in column.cells[:MANY] if cell not in NO_NUMBER} - {value}
        if value.removeprefix("-").isdecimal():
            steps = (-2, -1, 1, 2) if len(others) == 1 else (-1, 1) if columns[1:] else ()
            level = len(others) <= 20 and any(str(int(value) + step) in others for step in steps)
        else:
            level = len(others) == 1 and is_word(value) and is_word(*others)
        real += [column.name] * level
    if real:
        names = [column.name for column in columns]
        rest = [name for name in names if name not in real]
        groups = [rest] if rest else [[name] for name in names[:3] if names[1:]]
        raise TableError(
            f"Counting {value!r} as missing in every column would erase it from {some(real)}, "
            "where it looks like a real value. Say in which columns it is missing.",
            *(("missing", [*settings, {n: [value] for n in group}]) for group in [*groups, names]),
        )
