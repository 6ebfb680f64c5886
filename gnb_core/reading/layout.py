"""Find the table among a file's rows: below its titles, above its footers, and unbroken."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from gnb_core._support.phrases import counted

from .base import Reading, Row, TableError, check_size, on_lines, some
from .delimited import SAMPLE
from .header import Profile, filled, find_header
from .numbers import is_word, parse

RULE = re.compile(r"[-=:+]{3,}|```\w*")
TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|totaal|totale)\b.{0,12}", re.I)
STATISTIC = re.compile(r"(mean|average|avg|median|count|min|max|sd|std|st\.? ?dev)\W*", re.I)
REMARK = re.compile(r"[#*©]|(source|note|generated|exported|end of|copyright)s?\b", re.I)


def find_table(rows: list[Row], reading: Reading) -> tuple[list[str], list[Row]]:
    """Return the names, empty where there is none, and the rows of values, all of one width."""
    empty = {line for line, cells in rows if _is_empty(cells)}
    keep = reading.keep_lines
    rows = [row for row in rows if row[0] not in empty or row[0] in keep]
    if not any(any(cells) for _, cells in rows):
        raise TableError("The file is empty: there is no table to read.")
    for (_, cells), (_, below) in pairwise(rows[:30] if reading.sep == " " else []):
        if cells[:1] == ["#"] and len(cells) == len(below) + 1 and all(map(parse, below)):
            del cells[0]  # NumPy writes its header as a comment
    width = _width(rows[:SAMPLE])
    check_size(rows=len(rows), columns=width)
    profile = Profile(rows[:SAMPLE], width)
    at = find_header(rows[:SAMPLE], profile, reading)
    reading.had_header = at is not None
    left_out: dict[str, list[Row]] = {}
    if at is None:
        names, header = [""] * width, None
        start = next((i for i, (_, c) in enumerate(rows) if not _is_title(c, profile)), 0)
        left_out["above the table"] = rows[:start]
        reading.notes.append("Found no row of names, so the first row counts as values.")
    else:
        header = rows[at][1]
        names, top, start = _names(rows, at, profile, reading)
        left_out["above the table"] = rows[:top]
        if start + 1 < len(rows) and profile.is_units(rows[start][1]):
            left_out["as units"] = [rows[start]]
            start += 1
    end = len(rows)
    while end > start + 1 and _is_footer(rows, end - 1, profile):
        end -= 1
    left_out["below the table"] = rows[end:]
    body = rows[start:end]
    if header and any(header):
        repeats = _repeats(body, header, rows[:start], profile)
        left_out["as a repeat of the heading"] = [row for row in body if row[0] in repeats]
    left_out["as a comment"] = [
        (line, c) for line, c in body if len(c) != width and "".join(c[:1]).startswith("#")
    ]
    gone = set()
    for why, group in left_out.items():
        if group := [row for row in group if row[0] not in keep]:
            gone |= {line for line, _ in group}
            said = some([" ".join(filter(None, group[0][1]))])
            reading.notes.append(f"Left out {on_lines([n for n, _ in group])} {why} ({said}).")
    body = [row for row in rows[:start] if row[0] in keep] + body + rows[end:]
    body = [row for row in body if row[0] not in gone]
    if not body:
        raise TableError(
            f"Line {rows[at or 0][0]} looks like names, and no rows of values follow.", header=False
        )
    if inner := sorted(line for line in empty - keep if body[0][0] < line < body[-1][0]):
        reading.notes.append(f"Left out empty {on_lines(inner)}.")
    return names, _even(body, width, reading)


def _is_empty(cells: list[str]) -> bool:
    if len(cells) < 2:  # a lone column writes a missing value as ""
        return not cells or bool(RULE.fullmatch(cells[0]) and cells[0] != "---")
    return not cells[0][:1].isalnum() and all(not c or RULE.fullmatch(c) for c in cells)


def _width(rows: list[Row]) -> int:
    """Return the usual length of a row, less any columns at the end that no row fills."""
    plain = [cells for _, cells in rows if any(cells) and not cells[0].startswith("#")]
    lengths = Counter(map(len, plain or [cells for _, cells in rows if any(cells)] or [[""]]))
    usual = max(lengths, key=lambda n: (lengths[n] * min(n, 4), -n if n > 2 else -1e9))
    last = (i for _, cells in rows if len(cells) >= usual for i in range(usual) if cells[i])
    return max(last, default=0) + 1


def _is_title(cells: list[str], profile: Profile) -> bool:
    first = next(filter(None, cells), "")
    if first == "#" or (len(cells) != profile.width and first.startswith("#")):
        return True
    sparse = filled(cells) <= min(2, profile.usual / 2)
    familiar, strange = profile.labels(cells)
    unlike = len(cells) < profile.width or profile.words(cells) or " " in first or strange
    return bool(sparse and is_word(first) and unlike and not familiar)


def _is_footer(rows: list[Row], at: int, profile: Profile) -> bool:
    cells = rows[at][1]
    first = next(filter(None, cells), "")
    place = cells.index(first) if first else profile.width
    if place >= profile.width:
        return bool(first)
    column = profile.columns[place]
    if not is_word(first) or column.count(first) > 1 or profile.labels(cells)[0] > 0:
        return False
    in_numbers, short = place in profile.numeric, len(cells) < profile.width
    prose = sum(" " in cell for cell in column) > len(column) / 2
    if (TOTAL.fullmatch(first) or STATISTIC.fullmatch(first)) and profile.numbers(cells):
        gaps = filled(cells) < profile.usual
        return at > 2 and (in_numbers or gaps or (bool(TOTAL.fullmatch(first)) and not prose))
    if REMARK.match(first) and (short or (in_numbers and not profile.numbers(cells))):
        return True
    if filled(cells) > min(2, profile.usual / 2):
        return False
    set_off = any(b[0] - a[0] > 1 for a, b in pairwise(rows[max(at - 3, 0) : at + 1]))
    if filled(cells) == 2:
        return set_off or first.endswith(":")
    sentence = first.count(" ") > (0 if short else 1) or ":" in first or bool(REMARK.match(first))
    return in_numbers or (not prose and (set_off or sentence))


def _names(
    rows: list[Row], at: int, profile: Profile, reading: Reading
) -> tuple[list[str], int, int]:
    """Return the names, and the places where they start and where the values do."""
    line, names = rows[at]
    width, top, start = profile.width, at, at + 1
    if any(names[width:]) or len(names) < width:
        # R writes no name above its row names.
        firsts = [cells[0] for _, cells in rows[start : start + SAMPLE] if cells]
        like_labels = firsts[:3] == ["1", "2", "3"] or not any(map(parse, firsts))
        if len(names) != width - 1 or not like_labels or len(set(firsts)) < max(2, len(firsts)):
            raise TableError(
                f"Line {line} has {counted(len(names), 'name')}, but the rows below have "
                f"{counted(width, 'value')}.",
                skip_lines=[line],
            )
        names = ["", *names]
    names = [names[0].removeprefix("# "), *names[1:width]]
    named = [name for name, column in zip(names, profile.columns, strict=True) if column]
    if "" in named[1:] or len(set(named)) < len(named):  # perhaps one half of a two-row header
        below = rows[start][1] if start < len(rows) else []
        if profile.words(below) > 1 and not profile.numbers(below) and not profile.is_units(below):
            start += 1
        elif at and rows[at - 1][0] == line - 1 and filled(rows[at - 1][1]) > 1:
            top -= 1
    if start - top == 2:
        names, group = [], ""
        for upper, lower in zip_longest(rows[top][1], rows[top + 1][1], fillvalue=""):
            group = upper or (group if lower else "")
            names.append(lower if group == lower else f"{group} {lower}".strip())
        reading.notes.append(f"Joined lines {rows[top][0]} and {rows[top + 1][0]} into names.")
    return (names + [""] * width)[:width], top, start


def _repeats(body: list[Row], header: list[str], heading: list[Row], profile: Profile) -> set[int]:
    """Return the lines that repeat the header, with the titles above and units below each."""
    lines = set()
    names = [name.lower() for name in header if name]
    starts = {name.lower() for name in header[:1]}
    for at, (line, cells) in enumerate(body):
        if not (cells and (first := cells[0].lstrip("\ufeff").lower()) in starts):
            continue
        if list(filter(None, [first, *map(str.lower, cells[1:])])) == names and is_word(names[-1]):
            lines.add(line)
            lines.update(n for n, c in body[at + 1 : at + 2] if c == heading[-1][1])
            while (at := at - 1) >= 0 and _is_title(body[at][1], profile):
                lines.add(body[at][0])
    return lines


def _even(body: list[Row], width: int, reading: Reading) -> list[Row]:
    """Trim separators from the ends of rows, and refuse rows with too few or too many values."""
    broken, squeezed = [], []
    for line, cells in body:
        if not any(cells):
            cells[:] = [""] * width
        elif any(cells[width:]) and reading.sep == "\t" and filled(cells) == width:
            cells[:] = filter(None, cells)
            squeezed.append(line)
        elif len(cells) < width or any(cells[width:]):
            broken.append((line, cells))
        else:
            del cells[width:]
    if broken:
        (line, cells), *others = broken
        also = f" Also look at {on_lines([n for n, _ in others])}." if others else ""
        raise TableError(
            f"Line {line} has {counted(len(cells), 'value')} where the table has "
            f"{counted(width, 'column')}: {(reading.sep or ',').join(cells)[:100]!r}. "
            f"A separator may be missing, or one too many.{also}",
            skip_lines=sorted({*reading.skip_lines, *(n for n, _ in broken[:20])}),
        )
    if squeezed:
        reading.notes.append(f"Read doubled tabs as one on {on_lines(squeezed)}.")
    return body


def unique_names(names: list[str], reading: Reading) -> list[str]:
    """Name the unnamed columns by their place, and number the names that come twice."""
    result: dict[str, None] = {}
    renamed = []
    copies: Counter[str] = Counter()
    given = set(names)
    for place, name in enumerate(names, 1):
        new = name = name or f"column_{place}"
        while new in result or (new != name and new in given):
            copies[name] += 1
            new = f"{name}_{copies[name] + 1}"
        result[new] = None
        renamed += [new] if new != name else []
    if renamed:
        reading.notes.append(f"Numbered the names that came twice: {some(renamed)}.")
    return list(result)
