"""Which character, if any, separates the cells of a text file."""

import re
from collections import Counter

from .base import SAMPLE, Reading
from .numbers import is_word, parse
from .records import UNSPLIT, Records

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
DECLARED = re.compile(r'"?sep=([^"])"?\W*', re.I)  # Excel's hint on the first line


def choose_separator(data: bytes, name: str, reading: Reading) -> str:
    """Return the separator that splits the first lines most evenly and most cleanly."""
    lines = data[: data.find(b"\n", 200_000) + 1 or None].decode().split("\n")[:SAMPLE]
    if declared := DECLARED.fullmatch(lines[0]):
        lines[0] = ""
    sample = [s for n, s in enumerate(lines, 1) if s.strip() and n not in reading.skip_lines]
    sample = [line for line in sample if line[0] != "#"] or sample
    if reading.sep or declared:
        sep = reading.sep or declared[1]  # type: ignore[index]
    elif all(parse(s.strip()) and " " not in s for s in sample[1:]) and (
        sample[1:] and is_word(sample[0]) and not re.search("[,;\t]", sample[0])
    ):
        sep = UNSPLIT  # one name above numbers such as 35,5
    else:
        text = "\n".join(sample) + "\n"
        scores = {
            sep: _score(Records(text.encode(), sep), name) for sep in SEPARATORS if sep in text
        }
        sep = max(scores, key=scores.__getitem__) if any(scores.values()) else UNSPLIT
    if sep not in (",", UNSPLIT):
        reading.note(f"Split the columns at {SEPARATORS.get(sep, repr(sep))}.")
    return sep


def _score(sample: Records, name: str) -> float:
    lines = [line for line in sample.lines.tolist() if line not in sample.unclosed]
    counts = sample.counts[lines].tolist()
    if not (widths := Counter(count for count in counts if count > 1)):
        return 0
    [(width, even)] = widths.most_common(1)
    cells = [cell for n in lines if sample.counts[n] == width for cell in sample.cells(n)][:2000]
    numbers = sum(bool(parse(cell)) for cell in cells) / max(len(cells), 1)
    headed = counts[0] == width
    # Rows may leave off their empty last cells, so a header vouches for the shorter ones.
    vouched = sample.sep != " " and counts[0] == max(counts)
    share = (widths.total() if vouched else even) / len(lines)
    spaced = sample.sep + " " in sample.text(lines[-1])
    # Prose holds spaces and commas too, so a lone column of it must not be split.
    if sample.sep == " " and (
        numbers <= (0.25 if width > 2 else 0.5) or widths.total() <= len(lines) / 2
    ):
        if share < 0.9 or not headed or name.lower().endswith(".csv") or width + numbers <= 2:
            return 0
    elif not headed and (even < 2 or (width < 3 and not numbers and (share < 0.7 or spaced))):
        return share / 10 if numbers else 0
    mixed = sum(bool(re.search(r'[\t;|,"]|\d +-?\d', c)) and not parse(c) for c in cells)
    return share + 1 - mixed / max(len(cells), 1)
