"""From cells of text to columns of numbers, dates, truth values or labels."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype, is_string_dtype

from gnb_core._support.phrases import counted

from .base import Reading, TableError, some
from .numbers import AMBIGUOUS, MISSING, NO_NUMBER, Number, decimal_mark, parse

CODE = re.compile(r"0\d{2,}|\d{16,}")  # a number would lose the leading zeros or the last digits
DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|(\d\d?[- ])?[A-Za-z]{3,9}[- ](\d\d?, )?\d{4}")
CLEAR_DATES = ("ISO8601", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
MANY = 1000  # with more distinct values than this, a column is not a set of labels
LONGEST_GAP = max(map(len, NO_NUMBER))

Findings = defaultdict[str, list[str]]  # the start of a sentence, and what it applies to


def convert(cells: pd.DataFrame, reading: Reading, numeric: Collection[str] = ()) -> pd.DataFrame:
    """Give each column its kind. The index holds line numbers, for messages."""
    if unknown := sorted(reading.text - {*cells, *getattr(reading.like, "columns", ())}):
        raise TableError(f"There is no column {some(unknown)}. The columns are {some(cells)}.")
    found: Findings = defaultdict(list)
    head = cells.head(100).select_dtypes(exclude="number").to_numpy().ravel()
    mark = reading.decimal or reading.mark or decimal_mark(parse(c.strip()) for c in set(head))
    if not mark and reading.like is not None:
        mark = reading.like.attrs.get("decimal")
    result, gaps = {}, {}
    for name, values in cells.items():
        if is_numeric_dtype(values):
            gaps[name] = int(np.isnan(values.to_numpy()).sum())
        else:
            column = Column(values, reading, found)
            values = column.convert(mark, name in numeric)
            gaps[name] = values.isna().sum() if "" in column.cells else 0
        numbers = values.to_numpy() if values.dtype == float else None
        if numbers is not None and _whole(numbers[:100]) and _whole(numbers):
            values = values.astype("int64")
        result[name] = values
    reading.notes += [f"{start} {some(dict.fromkeys(items))}." for start, items in found.items()]
    if total := sum(gaps.values()):
        where = some(name for name in gaps if gaps[name])
        reading.notes.append(f"Found {counted(total, 'missing value')}, in {where}.")
    reading.mark = mark
    return pd.DataFrame(result, copy=False).reset_index(drop=True)


def _whole(numbers: np.ndarray) -> bool:
    return bool((numbers == numbers.round()).all() and (abs(numbers) < 2**53).all())


def label_key(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")


def tidy(text: str) -> str:
    """Trim text, and write accents and spaces in one way."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
        text = text.replace("\u200b", "").replace("\ufeff", "")
    return text.strip()


class Column:
    """One column's distinct cells, each of which is read once."""

    def __init__(self, cells: pd.Series, reading: Reading, found: Findings) -> None:
        self.name, self.lines, self.reading, self.found = cells.name, cells.index, reading, found
        if len(cells) > MANY and cells.iloc[: MANY + 1].is_unique:  # no repeats worth finding
            self.codes, distinct = np.arange(len(cells)), cells
        else:
            self.codes, distinct = pd.factorize(cells)
        self.cells = list(map(str.strip, distinct.tolist()))
        if not (joined := ",".join(self.cells)).isascii() and tidy(joined) != joined:
            self.cells = list(map(tidy, self.cells))
        self.counts = np.bincount(self.codes)
        self.like = None if reading.like is None else reading.like.get(self.name)
        if self.like is not None and self.like.isna().all():
            self.like = None

    def convert(self, mark: str | None, numeric: bool) -> pd.Series:
        """Return the values, given the decimal mark of the file as a whole."""
        asked = [m.get(self.name, []) if isinstance(m, dict) else m for m in self.reading.missing]
        if missing := {str(value) for values in asked for value in np.ravel(values)}:
            self._blank({c for c in self.cells if {c, re.sub(r"[.,]0+$", "", c)} & missing})
        if self.name in self.reading.text:
            return self._spread(self.cells, "str")
        like = self.like
        gaps = {c for c in self.cells if len(c) <= LONGEST_GAP and c.lower() in NO_NUMBER}
        labelled = like is not None and is_string_dtype(like.dropna())
        if not labelled:
            numeric |= like is not None and is_numeric_dtype(like) and not is_bool_dtype(like)
            present = [c for c in self.cells if c not in gaps] if gaps else self.cells
            numbers = self._numbers(present, mark, numeric)
            if numbers is not None:
                self._blank(gaps)
                return self._spread([numbers.get(c, np.nan) for c in self.cells], float)
        known = list(like.dropna().unique()) if labelled and like is not None else []
        self._blank(self._missing_labels(gaps, known))
        present = list(filter(None, self.cells))
        if not labelled and all(c.lower() in ("true", "false") for c in present):
            truths = [c.lower() == "true" if c else np.nan for c in self.cells]
            return self._spread(truths, object if "" in self.cells else bool)
        if not labelled and all(map(DATE.match, present[:20])):
            dates = self._dates()
            if dates is not None:
                return pd.Series(dates.take(self.codes), self.lines)
        return self._spread(self._labels(known), "str")

    def _spread(self, values: Collection[object], dtype: object) -> pd.Series:
        if dtype == "str" and "" in values:
            values = [value or None for value in values]
        return pd.Series(pd.array(values, dtype).take(self.codes), self.lines, dtype=dtype)

    def _blank(self, spellings: set[str]) -> None:
        if spellings := spellings - {""}:
            self.found["Counted as missing:"] += sorted(spellings)
            self.cells = ["" if cell in spellings else cell for cell in self.cells]

    def _line(self, cell: str) -> int:
        return int(self.lines[np.argmax(self.codes == self.cells.index(cell))])

    def _where(self, cell: str) -> str:
        return f"Line {self._line(cell)} has {some([cell])} in the column {self.name!r}"

    def _numbers(
        self, present: list[str], mark: str | None, numeric: bool
    ) -> dict[str, float] | None:
        """Return each cell's number, or None if this is not a column of numbers."""
        if not present:  # nothing but gaps, unless one of them is a label such as "None"
            return {} if numeric or all(c.lower() in MISSING for c in self.cells) else None
        if not numeric and not any(map(parse, present[:MANY])):
            return None
        if not numeric and any(map(CODE.fullmatch, present)) and "".join(present).isdigit():
            self.found["Kept as text, so that no digit is lost:"].append(self.name)
            return None
        # Most columns are plain, and float() reads those many times faster than parse().
        if mark != "," and not re.search(r"[^-+.\deE]", "".join(present)):
            with suppress(ValueError):
                plain = np.array(present, dtype=float)
                if np.isfinite(plain).all() and (mark or not any(map(AMBIGUOUS.match, present))):
                    return dict(zip(present, plain.tolist(), strict=True))
        parsed = {cell: number for cell in present if (number := parse(cell))}
        if words := [cell for cell in present if cell not in parsed]:
            self._check_words(words, parsed, numeric)
            return None
        few = len(parsed) <= min(12, len(self.codes) / 5)
        if few and not numeric and len({n.unit for n in parsed.values()} - {""}) > 1:
            self.found["Kept as text, since the units differ:"].append(self.name)
            return None  # levels such as 6 months and 1 year
        return self._settle(parsed, mark)

    def _check_words(self, words: list[str], parsed: dict[str, Number], numeric: bool) -> None:
        """Refuse stray words among numbers, but allow labels such as 2, 4 and "more"."""
        times: Counter[str] = Counter()
        for cell, number in zip(self.cells, self.counts.tolist(), strict=True):
            times[cell] += number
        strays, numbers = sum(times[w] for w in words), sum(times[n] for n in parsed)
        share = strays / (strays + numbers)
        whole = all(cell.split()[0].isdigit() for cell in parsed)
        levels = whole and len(parsed) <= 12 and share > 0.02 and strays >= 2 * len(words) + 1
        codes = whole and share > 0.1 and len(words) > 3
        if not numeric and (levels or codes or (share > 0.5 and len(parsed) < 3 * len(words))):
            if share < 0.9:
                self.found["Kept as text, since numbers and words are mixed:"].append(self.name)
            return
        also = f" It also has {some(words[1:])}." if words[1:] else ""
        raise TableError(
            f"{self._where(words[0])}, which otherwise holds numbers.{also}",
            missing=[*self.reading.missing, {self.name: words[:5]}],
            text=[*sorted(self.reading.text), self.name],
            skip_lines=sorted({*self.reading.skip_lines, self._line(words[0])}),
        )

    def _settle(self, parsed: dict[str, Number], mark: str | None) -> dict[str, float]:
        """Choose between 1,234 and 1.234, and take off a unit that the whole column shares."""
        reading = self.reading
        units = {n.unit: cell for cell, n in parsed.items() if any(n.values.values())}
        if len(units.keys() - {""}) > 1 or units.keys() == {"", "%"}:
            first, second = sorted(units.values(), key=lambda c: not parsed[c].unit)[:2]
            raise TableError(
                f"{self._where(second)}, which is not in the same unit as {first!r}.",
                text=[*sorted(reading.text), self.name],
            )
        unit = max(units, default="")
        if unit:
            reading.units[self.name] = unit
            known = {} if reading.like is None else reading.like.attrs.get("units", {})
            if known.get(self.name, unit) != unit:
                raise TableError(
                    f"{self._where(units[unit])}, which is in {unit}, but the first table has it "
                    f"in {known[self.name]}.",
                    text=[*sorted(reading.text), self.name],
                )
        mark = reading.decimal or decimal_mark(parsed.values()) or mark
        values, commas, thousands = {}, False, False
        for cell, (options, _) in parsed.items():
            unsure = len(set(options.values())) > 1
            if unsure and not mark and reading.sep != "," and ("," in cell or reading.sep == ";"):
                low, high = sorted(options.values(), key=abs)
                raise TableError(
                    f"{self._where(cell)}, which could be {low:g} or {high:g}. The decimal "
                    "mark may be a point or a comma, and nothing in the file says which.",
                    decimal="," if "," in cell else ".",
                )
            used = (mark or ".") if (mark or ".") in options else next(iter(options))
            commas |= used == "," and "," in cell
            thousands |= ("," if used == "." else ".") in cell
            values[cell] = options[used] / (100 if unit == "%" else 1)
        for applies, start in (
            (commas, "Read the comma as a decimal mark in"),
            (thousands, "Took out thousands separators in"),
            (unit, "Read 50% as 0.5 in" if unit == "%" else f"Took the unit {unit!r} off"),
        ):
            if applies:
                self.found[start].append(self.name)
        return values

    def _missing_labels(self, gaps: set[str], known: list[str]) -> set[str]:
        """Return the gaps that are not labels, as NA is among country codes and - is beside +."""
        others = [c for c in self.cells[:MANY] if c not in gaps]
        labels = set(known) | ({"-", "--"} if "+" in others else set())
        others += known
        if all(map(str.isupper, others)) and any(len(c) == 2 and c != "NO" for c in others):
            labels.add("NA")
        labels |= {"Na", "Nan", "Nat"}  # sodium, and two given names
        missing = {c for c in gaps - labels if c.lower() in MISSING}
        for label in sorted(gaps - missing - {""}):
            self.found[f"Kept {label!r} as a label, not as a missing value, in"].append(self.name)
        return missing

    def _dates(self) -> pd.DatetimeIndex | None:
        """Return the dates, or None unless exactly one reading fits every cell."""
        first = next(filter(None, self.cells))
        formats = list(CLEAR_DATES)
        if found := re.match(r"\d\d?([-/.])\d\d?\1(\d\d(?:\d\d)?)( \d+:\d+)?(:\d+)?$", first):
            orders = {True: ["dm"], False: ["md"], None: ["dm", "md"]}[self.reading.dayfirst]
            rest = "%Y" if len(found[2]) == 4 else "%y"
            rest += " %H:%M" * bool(found[3]) + ":%S" * bool(found[4])
            formats = [found[1].join([f"%{order[0]}", f"%{order[1]}", rest]) for order in orders]
        readings: list[pd.DatetimeIndex] = []
        for form in formats:
            with suppress(ValueError, OverflowError):
                dates = pd.to_datetime(self.cells, format=form, utc=True).tz_localize(None)
                readings += [] if readings and dates.equals(readings[0]) else [dates]
        if len(readings) > 1:
            start = "Kept dates as text, since the day or the month could come first, in"
            self.found[start].append(self.name)
        return readings[0] if len(readings) == 1 else None

    def _labels(self, known: list[str]) -> list[str]:
        """Give labels that differ in case, spacing or a full stop their commonest spelling."""
        if len(self.cells) > MANY:
            return self.cells
        spelling: dict[str, str] = {}
        commonest = [self.cells[i] for i in np.argsort(-self.counts, kind="stable")]
        for label in filter(None, known + commonest):
            spelling.setdefault(label_key(label), label)
        keep = {"", *known}
        labels = [c if c in keep else spelling[label_key(c)] for c in self.cells]
        changed = {old: new for old, new in zip(self.cells, labels, strict=True) if old != new}
        # Case has meaning in genotypes (AA, Aa, aa) and in an alphabet.
        genotypes = any(len(c) == 2 and c[0] == c[1].upper() != c[1] for c in self.cells)
        if genotypes or sum(len(c) == 1 for c in changed) > 5:
            return self.cells
        if changed:
            self.found["Respelt to match the other labels in their column:"] += changed
        return labels
