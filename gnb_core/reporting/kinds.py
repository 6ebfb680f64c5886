"""What one column holds, to judge by its name and its values."""

import re
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.tables import usual_kinds
from gnb_core._support.words import word_count
from gnb_core.reading.columns import DATE

IGNORE = "ignore"
MEASURED = ("gaussian", "binned", "kernel")
MOST_LEVELS = 10  # whole numbers with no more values than this are counted, not given a curve

# The reasons that also decide the folds.
DATES = "dates or times, which new rows will not share"
DATE_PART = "part of a date"
NAMED = "an identifier, to judge by its name and its values"
SELDOM = "an identifier: few of its values come twice"
COUNTER = "an identifier: it numbers the rows"
CHOSEN = "your choice"

ID_NAME = re.compile(r"(.* )?(id|uuid|identifier)|id .*")
SERIAL_NAME = re.compile(r"(.* )?(no|nr|number|code|key|name|phone|ticket)|index|serial|row|#")
PERSON_NAME = re.compile(
    r"(patient|subject|subj|participant|person|individual|respondent|speaker|user|customer|client"
    r"|student|pupil|player|donor|animal|mouse|rat)( ?(id|no|nr|num|number|code|name|#))?"
)
CODE_NAME = re.compile(r"(.* )?(code|zip|zipcode|postcode)")
DATE_NAME = re.compile(r"(.* )?(date|datetime|timestamp)|date .*")
TIME_NAME = re.compile(r"(.* )?(time|t|step|second|minute|hour|day|week|month|quarter|year|period)")
TIME = re.compile(r"\d\d?:\d\d")
PERIOD = re.compile(r"(19|20)\d\d(-[01]\d|[- ]?Q\d|-?W\d\d?)")
QUANTITY = re.compile(r"-?(0|[1-9]\d{0,6})([.,]\d+| ?[^\W\d]+|[.,]\d+ ?[^\W\d]+)?")


def choose_kind(column: pd.Series, classes: pd.Series | None = None) -> tuple[str, str]:
    """The kind of likelihood for this column, or "ignore", and the reason."""
    known, name = column.dropna(), spelt(column.name)
    values = known.nunique()
    if values == 1 and len(known) < len(column):
        return IGNORE, 'one value or a gap; if a gap means "no", write that in'
    if values < 2:
        return IGNORE, "the same in every row" if values else "empty"
    numeric = usual_kinds(known.to_frame(0), [0]) == ["gaussian"]
    if numeric and DATE_NAME.fullmatch(name) and known.min() > 10_000:  # such as 20240131
        return IGNORE, DATES
    if numeric and not whole(known):
        return "gaussian", "measurements"
    sample = [] if numeric else [str(value) for value in known.iloc[:: len(known) // 200 + 1]]
    if column.dtype.kind in "mM" or (sample and _dated(sample, values)):
        return IGNORE, DATES
    varied = values == len(known) or values > max(10, len(known) / 2)
    sentences = sample and (varied or values > 50) and np.median([*map(word_count, sample)]) >= 3
    numbered = values > 3 and not sentences and all(re.search(r"\d", s) for s in sample)
    if (
        (ID_NAME.fullmatch(name) and (varied or values > MOST_LEVELS))
        or (SERIAL_NAME.fullmatch(name) and values > 0.9 * len(known))
        or (PERSON_NAME.fullmatch(name) and numbered)
    ):
        return IGNORE, NAMED
    if numeric:
        if _numbers_the_rows(column, classes):
            return IGNORE, COUNTER
        if values <= min(MOST_LEVELS, len(known) / 5) or values == 2 or CODE_NAME.fullmatch(name):
            return "categorical", f"whole numbers with only {values:,} different values"
        return "gaussian", "measurements in whole numbers"
    if sentences:
        return "text", "free text, counted word by word"
    if varied and np.mean([bool(QUANTITY.fullmatch(s)) for s in sample]) > 0.9:
        return IGNORE, "numbers held as text; to use them, read the file with read_table"
    if varied:
        return IGNORE, SELDOM
    return "categorical", f"{values:,} different labels"


def _dated(sample: list[str], values: int) -> bool:
    if values > MOST_LEVELS and all(map(PERIOD.fullmatch, sample)):
        return True
    return bool(
        np.mean([bool(DATE.match(s) or TIME.match(s)) and len(s) < 33 for s in sample]) > 0.9
    )


def _numbers_the_rows(column: pd.Series, classes: pd.Series | None) -> bool:
    known = column.dropna()
    x, rows, values = known.to_numpy(float), len(known), known.nunique()
    if values >= 5 and np.mean(np.diff(x) == 1) > 0.9:
        # A count may start again with each class. One that cycles within a class is a clock.
        fresh = values if classes is None else column.groupby(classes.to_numpy()).nunique().sum()
        return bool(fresh > 0.9 * rows)
    if known.name == "column_1" and values > 0.9 * rows and np.median(x) >= 100_000:
        return True  # long numbers at the start of a file with no header
    # Measurements that crowd a range this narrow would coincide far more often.
    span = np.ptp(x) + 1
    by_chance = rows + span * np.expm1(-rows / span)
    return bool(by_chance > 8 * (rows - values + 1))


def whole(known: pd.Series) -> bool:
    """Whether these are all whole numbers."""
    x = pd.to_numeric(known, errors="coerce").to_numpy(float)
    return bool(((x == x.round()) & (abs(x) < 2**63)).all())


def spelt(name: Any) -> str:
    """A name as words in lower case: "PassengerId" is "passenger id"."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", apart.lower()))
