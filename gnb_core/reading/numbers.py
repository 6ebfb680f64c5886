"""Numbers, and the lack of one, as people write them."""

import math
import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from .base import SAMPLE

_SPELLINGS = (
    "? ?? n/a n.a. n.a na <na> nan nat null (null) \\n missing (blank) . .. - -- --- – — "
    "#n/a #na #div/0! #value! #ref! #num! #name? #null! #nv #spill! #calc! #wert! #zahl!"
)
# Excel shows a row of hashes where a column is too narrow.
MISSING = frozenset(["", *_SPELLINGS.split(), *("#" * n for n in range(3, 256))])
# Among numbers these mean "missing" too, but among labels they are labels.
NO_NUMBER = MISSING | {"none", "nil", "unknown", "not available", "no data", "nd", "n.d.", "*"}

CURRENCY = (
    r"[A-Z]{0,2}[$¢-¥₠-₿฿]|(?:[Kk]r|R[sp]|Fr|Tk|KSh)\.?|RM|R(?= )|zł|Kč"
    r"|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|PKR|BRL|MXN|[CA]AD|AUD|NZD|ZAR|NGN|KES|[SND][EOK]K|PLN|AED"
)
UNIT = (
    r"%|°[CF]?|[kcmμn]?m[23]?|[kmμ]?g|[mdc]?[lL]|m?s|sec|min|h|hrs?|hours?|days?|months?|years?"
    r"|yrs?|lbs?|oz|in|ft|mph|km/h|m/s|k?Hz|[kh]?Pa|mmHg|mg/d?[lL]|mmol/[lL]|kcal|k?Wh?|[KMG]B|bpm"
    rf"|ppm|pcs|{CURRENCY}"
)
# Any short word can be a unit, if most of a column shares it: but not in 4th, 9 am or 5 Jan.
ANY_UNIT = (
    r"(?!(?i:st|nd|rd|th|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$)"
    r"(?:(?:sq|cu|fl|deg)\.? )?(?:[^\W\d_]|[°‰/]){1,12}(?: per \w+)?[23.]?"
)
WRITTEN = {
    loose: re.compile(
        rf"([-+(]?)(?:({CURRENCY}) ?)?([-(]?)([.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)([eE][-+]?[0-9]+)?"
        rf" ?({UNIT}{f'|{ANY_UNIT}' * loose})?([-)]?)"
    )
    for loose in (False, True)
}
DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d\d)*([,' ]\d{3})+)(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?"),
}
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
TYPOGRAPHY = str.maketrans("−–’", "--'")


class Number(NamedTuple):
    """A cell's value under each decimal mark that makes sense of it, and its unit."""

    values: dict[str, float]
    unit: str

    @property
    def doubtful(self) -> bool:
        """Whether the two marks give different values."""
        return len(set(self.values.values())) > 1


@lru_cache(maxsize=8192)
def parse(cell: str, any_unit: bool = False) -> Number | None:
    """Read one cell, or return None if it is not a finite number.

    >>> parse("($1,234)")
    Number(values={'.': -1234.0, ',': -1.234}, unit='$')
    """
    if len(cell) > 80:
        return None
    if not cell.isascii():
        if re.search(r"\d[⁰¹²³⁴-⁹¼-¾]", cell):  # NFKC would turn 10² into 102
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(TYPOGRAPHY)
    found = WRITTEN[any_unit].fullmatch(cell)
    if not found:
        return None
    before, currency, between, digits, power, unit, after = found.groups("")
    sign = SIGNS.get(before + between + after)
    values = {}
    for mark, thousands in (".,", ",."):
        if sign and DIGITS[mark].fullmatch(digits) and not (power and thousands in digits):
            bare = digits.replace(thousands, "").replace(",", ".")
            value = sign * float(bare.replace(" ", "").replace("'", "") + power)
            if math.isfinite(value):
                values[mark] = value
    return Number(values, currency + unit) if values else None


def unit_key(unit: str) -> str:
    """Return one spelling for kg, Kg, kgs and kg."""
    unit = unit.casefold().removesuffix(".")
    return unit.removesuffix("s") if len(unit) > 2 and "/" not in unit else unit


def is_word(cell: str) -> bool:
    """Say whether a cell holds something that is neither a number nor a sign of a missing one."""
    return cell.lower() not in NO_NUMBER and not parse(cell)


def proven_mark(cells: Counter[str], firmly: bool = False) -> str | None:
    """Return the decimal mark that a column proves by more than a typing error or two.

    >>> proven_mark(Counter(["1,200", "3,400", "0,950"]))
    ','
    >>> proven_mark(Counter(["1,200", "3,400", "1,20"])) is None
    True
    """
    proofs: dict[str, Counter[str]] = {".": Counter(), ",": Counter()}
    doubtful = 0
    for cell, times in cells.items():
        if AMBIGUOUS.fullmatch(cell):
            doubtful += times
        elif ("." in cell or "," in cell) and (number := parse(cell, True)):
            doubtful += times * number.doubtful
            if len(number.values) == 1:
                proofs[next(iter(number.values))][cell] = times
    mark = max(proofs, key=lambda mark: proofs[mark].total())
    count = proofs[mark].total()
    firm = any(re.search(r"[.,]\d{3}(?!\d)", cell) for cell in proofs[mark])
    most = count >= max(doubtful, 1 if cells.total() < SAMPLE else 3)
    many = len(proofs[mark]) > 2 and count >= doubtful / 25
    return mark if firm or ((most or many) and not firmly) else None
