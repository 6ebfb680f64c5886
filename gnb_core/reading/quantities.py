"""Whether a column holds numbers, and if so in which unit and with which decimal mark."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np

from .base import SAMPLE, TableError, some
from .cells import MANY, Cells
from .numbers import AMBIGUOUS, CURRENCY, Number, parse, proven_mark, unit_key

# A number would lose the leading zeros, the last digits, or a telephone number's plus.
CODE = re.compile(r"0\d{2,}|\d{16,}|\+\d{8,}")
GRADE = re.compile(r"1?\d[-+]?")
SCALES = {"%", "‰", "k", "bn", "mn", "mio", "thousand", "million", "billion", "lakh", "cr", "万"}


def as_numbers(column: Cells, present: list[str], numeric: bool) -> dict[str, float] | None:
    """Return the number in each of these cells, or None if they are labels."""
    any_unit = numeric or _shares_a_unit(present[:MANY])
    if not numeric:
        if not any(parse(cell, any_unit) for cell in present[:MANY]):
            return None
        if any(map(CODE.fullmatch, present)) and "".join(present).replace("+", "").isdigit():
            column.note("Kept as text, so that no digit is lost:")
            return None
        if all(map(GRADE.fullmatch, present)) and not "".join(present).isdigit():
            column.note("Kept as text, since they look like grades:")
            return None
    # Most columns are plain, and float() reads those many times faster than parse().
    if not re.search(r"[^-+.\deE]", "".join(present)):
        with suppress(ValueError):  # a TableError too, which comes again below
            plain = np.array(present, dtype=float)
            doubtful = list(filter(AMBIGUOUS.fullmatch, present))
            if np.isfinite(plain).all() and (not doubtful or _mark(column, doubtful) == "."):
                return dict(zip(present, plain.tolist(), strict=True))
    parsed = {cell: number for cell in present if (number := parse(cell, any_unit))}
    if words := [cell for cell in present if cell not in parsed]:
        if numeric or not _are_labels(column, words, parsed):
            also = f" It also has {some(words[1:])}." if words[1:] else ""
            raise column.stray(words, f"which otherwise holds numbers.{also}")
        return None
    few = len(parsed) <= min(12, len(column.codes) / 5)
    if few and not numeric and len({unit_key(n.unit) for n in parsed.values()} - {""}) > 1:
        column.note("Kept as text, since the units differ:")
        return None  # levels such as 6 months and 1 year
    scale = 100 if _unit(column, parsed) == "%" else 1
    return {cell: value / scale for cell, value in _values(column, parsed).items()}


def _shares_a_unit(cells: list[str]) -> bool:
    """Say whether most cells end alike, as 88 bhp and 103 bhp do, but not just 2D and 3D."""
    found = [(cell, n) for cell in cells if (n := parse(cell, True)) and n.unit]
    if any(re.match(r"0\d", cell) for cell in cells):  # codes such as 007A
        return False
    most = max(Counter(unit_key(n.unit) for _, n in found).values(), default=0)
    return most > len(cells) / 2 and (most > 5 or most > 1 <= sum(" " in c for c, _ in found))


def _are_labels(column: Cells, words: list[str], parsed: dict[str, Number]) -> bool:
    """Tell labels such as 2, 4 and "more" from numbers with stray words among them."""
    times = column.times
    strays, numbers = (sum(times[cell] for cell in set(cells)) for cells in (words, parsed))
    share = strays / (strays + numbers)
    whole = all(cell.split()[0].isdigit() for cell in parsed)
    levels = whole and len(parsed) <= 12 and share > 0.02 and strays >= 2 * len(words) + 1
    codes = whole and share > 0.1 and len(words) > 3
    labels = levels or codes or (share > 0.5 and len(parsed) < 3 * len(words))
    if labels and share < 0.9:
        column.note("Kept as text, since numbers and words are mixed:")
    return labels


def _unit(column: Cells, parsed: dict[str, Number]) -> str:
    """Return the one unit of the column. A zero fits any."""
    units: dict[str, list[str]] = {}
    for cell, number in parsed.items():
        if any(number.values.values()):
            units.setdefault(unit_key(number.unit), []).append(cell)
    if not (SCALES & units.keys() or any(n.unit == "M" for n in parsed.values())):
        units.pop("", None)  # a bare number shares the unit, unless that changes its size
    usual, *others = sorted(units.values(), key=len, reverse=True) or [[]]
    if others:
        raise column.stray(others[0], f"which is not in the same unit as {usual[0]!r}.")
    unit = parsed[usual[0]].unit if usual else ""
    if unit:
        column.reading.units[column.name] = unit
        column.note("Read 50% as 0.5 in" if unit == "%" else f"Took the unit {unit!r} off")
    return unit


def _mark(column: Cells, doubtful: list[str]) -> str:
    """Choose between 1,234 and 1.234: by the column, then by the file, or else stop."""
    reading, times = column.reading, column.times
    if reading.decimal:
        return proven_mark(times, firmly=True) or reading.decimal
    head = Counter(column.cells[code] for code in column.codes[:SAMPLE])
    if own := proven_mark(head) or proven_mark(times):
        return own
    written = "," if "," in doubtful[0] else "."
    usual = reading.sep == "," or (reading.sep in (" ", "\n") and written == ".")
    mark = reading.mark or ("." if usual else None)
    if mark == written:
        # Whoever writes 1.200 for 1.2 would write 950.000, not 950.
        bare = sum(n for cell, n in times.items() if re.fullmatch(r"[^\d-]*[1-9]\d{0,2}\D*", cell))
        padded = any(re.search(r"0\D*$", cell) for cell in doubtful)
        mixed = bare >= 0.02 * (times.total() - times[""]) and (padded or not reading.mark)
        if mixed or (not reading.mark and re.search(CURRENCY, doubtful[0])):
            mark = None
    if mark:
        return mark
    values = parse(doubtful[0], True).values  # type: ignore[union-attr]  # it is a number
    raise TableError(
        f"{column.where(doubtful[0])}, which could be {values[written]:g} or "
        f"{max(values.values(), key=abs):g}: it is {values['.']:g} if the decimal mark is a point, "
        f"and {values[',']:g} if it is a comma.",
        *(("decimal", mark) for mark in sorted(".,", key=written.__eq__)),
    )


def _values(column: Cells, parsed: dict[str, Number]) -> dict[str, float]:
    doubtful = [cell for cell, number in parsed.items() if number.doubtful]
    mark = _mark(column, doubtful) if doubtful else "."
    if doubtful and (odd := [cell for cell, number in parsed.items() if mark not in number.values]):
        error = column.stray(odd, f"which has another decimal mark than {doubtful[0]!r}.")
        other = [] if column.reading.decimal else [("decimal", ".,".replace(mark, ""))]
        raise TableError(error.problem, *error.choices, *other)
    values, commas, thousands = {}, False, False
    for cell, (options, unit) in parsed.items():
        used, digits = mark if mark in options else next(iter(options)), cell.replace(unit, "")
        commas |= used == "," and "," in digits
        thousands |= ("," if used == "." else ".") in digits
        values[cell] = options[used]
    if commas:
        column.note("Read the comma as a decimal mark in")
    if thousands:
        column.note("Took out thousands separators in")
    return values
