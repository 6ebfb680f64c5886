"""Which row, if any, names the columns, and which further rows belong to the heading."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from statistics import mode

from gnb_core._support.phrases import counted

from .base import SAMPLE, Reading, Row, TableError
from .numbers import is_word, parse
from .profile import Profile, filled, trimmed
from .records import Records

SURVEY = re.compile(r'\{"ImportId":.*|(Open-Ended )?Response')  # Qualtrics; SurveyMonkey
ORANGE_KINDS = re.compile(r"[cdst]?|continuous|discrete|string|text|time")
ORANGE_FLAGS = re.compile(r"(([cmiw]|class|meta|ignore|weight|\S+=\S+) ?)*")


def find_header(rows: list[Row], profile: Profile, reading: Reading) -> int | None:
    """Return the place among the rows of the one that names the columns, if there is one."""
    header, width = reading.header, profile.width
    if header is False:
        return None
    if header is not None and header is not True:
        for at, (line, _) in enumerate(rows):
            if line == header:
                return at
        problem = f"Line {header} holds no names. Lines count from 1."
        raise TableError(problem, ("header", True), ("header", False))
    least = min(profile.usual, max(1.5, profile.usual / 2))
    wide = [
        at
        for at, (_, cells) in enumerate(rows[:SAMPLE])
        if max(min(2, width), width - 1) <= len(cells)
        and not (cells[0] == "#" and reading.sep == " ")
        and not (any(cells[width:]) and (reading.sep == " " or cells[0].startswith("#")))
        and (filled(cells) >= least or cells[:1] == [""] == cells[width - 2 : width - 1])
    ]
    if not wide:
        return None
    if reading.like is not None and not header:
        known = {str(name).casefold() for name in reading.like}
        for at in wide[:10]:
            cells = rows[at][1]
            if sum(c.casefold() in known for c in cells) > min(filled(cells), len(known)) / 2:
                return at
        if not reading.earlier("header", True) and not profile.words(rows[wide[0]][1]):
            return None

    above: list[int] = []  # rows of words above the first full row of values
    for at in wide[:30]:
        cells = rows[at][1]
        if profile.words(cells) >= max(1, profile.numbers(cells)):
            above.append(at)
        elif filled(cells) >= profile.usual:
            break
    if above:
        best = max(
            above,
            key=lambda at: (
                at == above[0] or not profile.is_units(rows[at][1]),
                not any(map(SURVEY.fullmatch, rows[at][1])),
                not rows[at][1][0].startswith("# "),
                len(set(rows[at][1][:width]) - {""}),
                not any(rows[at][1][width:]),
                at > 0 and rows[at][0] - rows[at - 1][0] > 1,  # set off by an empty line
            ),
        )
    else:
        best = next((at for at in wide if filled(rows[at][1]) >= profile.usual), wide[0])
        best = wide[0] if not rows[wide[0]][1][0] else best
    line, cells = rows[best]
    # A header that comes again must not vouch for itself, though a row of labels may repeat.
    copies = sum(other == cells for _, other in rows)
    familiar, strange = profile.labels(cells, copies)
    if header:
        return best
    if above:
        return best if above[1:] or profile.words(cells) > familiar - strange else None
    if profile.numbers(cells):
        return best if _numbered(cells, rows[best + 1 :], profile, strange > familiar) else None
    if copies > 1 and (width == 1 or cells == rows[best + 1][1] or width + strange < 4):
        return None
    if familiar > strange or len(set(cells)) <= filled(cells) / 2:
        return None
    unsure = False
    for cell, (_, *below) in zip(cells, (c or [""] for c in profile.columns), strict=False):
        shape, *shapes = (re.sub(r"\d+", "0", c) for c in (cell, *below))
        if "0" in (usual := mode(shapes or [""])) and shapes.count(usual) > len(below) / 2:
            return None if shape == usual else best  # a code or a date, like those below it
        prose = sum(c.count(" ") > 3 for c in {*below}) > len(below) / 2
        unsure |= prose and cell.count(" ") > 3 and cell[-1] not in "?:" and strange < 2
    if unsure:
        problem = f"Line {line} could hold the names of the columns, or the first values."
        raise TableError(problem, ("header", True), ("header", False))
    return best


def _numbered(cells: list[str], below: list[Row], profile: Profile, strange: bool) -> bool:
    """Say whether rising numbers are names, such as 0, 1, 2, years or wavelengths."""
    numbers = [c for c in cells if parse(c)]
    if not below or not all(re.fullmatch(r"\d+(\.\d+)?", c) for c in numbers):
        return False
    steps = {float(b) - float(a) for a, b in pairwise(numbers)}
    if min(steps, default=1) <= 0:
        return False
    if len(numbers) > 2 and (strange or profile.words(cells)) and len(steps) < len(numbers) / 2 + 1:
        return True
    counts = steps == {1} and re.fullmatch(r"0|(19|20)\d\d", numbers[0])
    unlike = any(not c.isdigit() or len(c) < len(numbers[0]) for c in below[0][1] if parse(c))
    return bool(counts) and (unlike or len(numbers) > 3)


def read_heading(
    rows: list[Row], at: int, records: Records, profile: Profile, reading: Reading
) -> tuple[list[str], int, int]:
    """Return the names, and the places where they start and where the values do."""
    names, top, start = _fitted(rows, at, records, profile, reading), at, at + 1
    while start < min(at + 4, len(rows) - 1) and _is_heading(rows, at, start, profile, reading):
        start += 1
    named = [name for name, column in zip(names, profile.columns, strict=False) if column]
    if "" in named[1:] or len(set(named)) < len(named):  # perhaps one half of a two-row header
        below = start > at + 1 and not profile.is_units(rows[at + 1][1])
        if not below and at and rows[at - 1][0] == rows[at][0] - 1 and filled(rows[at - 1][1]) > 1:
            top -= 1
        if below or top < at:
            names, group = [], ""
            for upper, lower in zip_longest(rows[top][1], rows[top + 1][1], fillvalue=""):
                group, lower = upper or (group if lower else ""), SURVEY.sub("", lower)
                names.append(lower if group == lower else f"{group} {lower}".strip())
            reading.note(f"Joined lines {rows[top][0]} and {rows[top + 1][0]} into names.")
            at = top + 1
    names = trimmed(names)
    for line, cells in rows[at + 1 : start]:
        why = "as units" if profile.is_units(cells) else "as part of the heading"
        reading.leave_out([(line, cells)], why)
        if profile.is_units(cells):
            # A bare 25 below this row stays 25, so its unit is not that of "25%", which is 0.25.
            units = (cell.strip("()[]").replace("%", "percent") for cell in cells)
            reading.stated = {i: unit for i, unit in enumerate(units) if is_word(unit)}
        elif line == rows[at][0] + 2:
            flagged = (i for i, cell in enumerate(cells) if {"class", "c"} & {*cell.split()})
            reading.target = next(flagged, None)
    return names, top, start


def _fitted(
    rows: list[Row], at: int, records: Records, profile: Profile, reading: Reading
) -> list[str]:
    """Return the names of the header, once they are seen to match the rows below in number."""
    (line, names), below = rows[at], [row for row in rows[at + 1 : at + SAMPLE] if row[1]]
    names, count = [names[0].removeprefix("# "), *names[1:]], len(trimmed(names))
    longest = records.counts[line + 1 :].max() if below else count
    if profile.width <= len(names) and count <= longest:
        return names
    if len(names) == profile.width - 1:  # R writes no name above its row names
        firsts = [cells[0] for _, cells in below]
        numbers = [int(first) for first in firsts if first.isdecimal()]
        rising = numbers == sorted(numbers) and (
            numbers[:3] == [1, 2, 3] or len(numbers) > 3 + 6 * (reading.sep == ",")
        )
        quoted = all(records.text(n).startswith('"') for n, _ in below)
        if len(set(firsts)) == len(firsts) > 1 and (
            quoted or rising or not any(map(parse, firsts))
        ):
            return ["", *names]
    if reading.header is not True and reading.header == line:
        return names
    raise TableError(
        f"Line {line} has {counted(count, 'name')}, but the rows below have "
        f"{counted(profile.width, 'value')}.",
        reading.also("skip_lines", line),
        ("header", line),
    )


def _is_heading(rows: list[Row], at: int, place: int, profile: Profile, reading: Reading) -> bool:
    """Say whether a row just below the names says more about the columns, and holds no values."""
    cells, below = rows[place][1], rows[place + 1][1]
    familiar, strange = profile.labels(cells)
    if profile.is_units(cells):
        return True
    if profile.numbers(cells):
        return False
    # Orange writes each column's kind, then its role.
    kinds, roles = ({*dict(rows[at : at + 3]).get(rows[at][0] + n, [""])} for n in (1, 2))
    orange = "class" in roles or all(map(ORANGE_KINDS.fullmatch, kinds))
    orange &= all(map(ORANGE_FLAGS.fullmatch, roles))
    if (
        orange
        and any(kinds)
        and ("" in roles or "class" in roles)
        and (reading.sep == "\t" or any(roles))
    ):
        return rows[place][0] <= rows[at][0] + 2
    pairs = zip(cells, profile.columns, strict=False)
    if any(SURVEY.fullmatch(cell) and column.count(cell) < 2 for cell, column in pairs):
        return True
    if any(cell.startswith('{"ImportId"') for cell in below):
        return True
    again = zip(*([c.replace(" ", "") for c in row] for row in (cells, rows[at][1])), strict=False)
    if not familiar and any(cell == name and len(name) > 3 for cell, name in again):
        return True
    words, asks = profile.words(cells), any(cell.endswith("?") for cell in cells)
    unlike = words > 1 + familiar or (not familiar and (words > 0 or asks) and words + strange > 1)
    return unlike and reading.like is None


def unique_names(names: list[str], reading: Reading) -> list[str]:
    """Name the unnamed columns by their place, and number the names that come twice."""
    result: dict[str, None] = {}
    copies: Counter[str] = Counter()
    given = set(names)
    for place, name in enumerate(names, 1):
        new = name = name or f"column_{place}"
        while new in result or (new != name and new in given):
            copies[name] += 1
            new = f"{name}_{copies[name] + 1}"
        result[new] = None
        if new != name:
            reading.note("Numbered the names that came twice:", new)
    return list(result)
