"""Which kind of feature each column is, or why it cannot mean what the caller intends."""

import re
from collections.abc import Hashable, Mapping
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array, Names, is_sparse
from gnb_core._support.tables import Picker, names_of, usual_kinds
from gnb_core._support.words import word_count

SAMPLE = 200  # rows that show what a column is like
NUMBER = re.compile(r"\s*[-+]?(?!0\d)(\d*)([.,]\d+)*(?<=\d)(e[-+]?\d+)?\s*", re.I)  # 007 is a code


def choose_kinds(kinds: Any, table: Any, pick: Picker, names: Names) -> dict[Hashable, str]:
    """The kind of every feature: the one that the caller gave, or else the usual one."""
    given = kinds if isinstance(kinds, Mapping) else {}
    if unknown := set(given).difference(names):
        raise ValueError(f"kinds names {unknown.pop()!r}, but the features are {[*names[:30]]}.")
    if len(given) == len(names):
        return {name: str(given[name]) for name in names}
    usual = [kinds] * len(names) if isinstance(kinds, str) else usual_kinds(table, names)
    chosen = dict(zip(names, usual, strict=True)) | {name: str(given[name]) for name in given}
    if is_sparse(table) or kinds in ("multinomial", "text"):
        return chosen

    sample = pick(slice(None, None, table.shape[0] // SAMPLE + 1))
    columns = {n: j for j, n in enumerate(names_of(table)) if n in chosen and n not in given}
    if (gaps := pd.isna(sample)).any():
        _refuse_ticks(sample, gaps, columns)
    if kinds == "categorical" or sample.dtype != object:
        return chosen
    dtypes = table.dtypes.tolist()
    for name, j in columns.items():
        if chosen[name] == "categorical" and dtypes[j].name != "category":
            known = sample[~gaps[:, j], j].tolist()
            distinct = set(map(str, known))
            _refuse_numbers_as_text(table, name, distinct)
            if len(distinct) > min(0.8 * len(known), 50) and median(map(word_count, known)) >= 3:
                chosen[name] = "text"  # sentences that seldom repeat
    return chosen


def _refuse_numbers_as_text(table: pd.DataFrame, name: Hashable, distinct: set[str]) -> None:
    """A few whole numbers can be codes. Fractions, or many different numbers, are measurements."""
    numbers = list(filter(None, map(NUMBER.fullmatch, distinct)))
    fractions = sum(bool(number[2]) for number in numbers)
    if len(numbers) <= len(distinct) / 2 or (len(numbers) <= 10 and fractions < 3):
        return
    strays = (v for v in table[name].dropna().tolist() if not NUMBER.fullmatch(str(v)))
    beside = next((f", beside {stray!r}" for stray in strays), "")
    raise ValueError(
        f"Column {name!r} holds numbers as text, such as {min(n[0] for n in numbers)!r}{beside}. "
        "If they are measurements, convert them with pd.to_numeric(column, errors='coerce'), or "
        f"read the file with read_table. If they are codes, pass kinds={{{name!r}: 'categorical'}}."
    )


def _refuse_ticks(sample: Array, gaps: Array, columns: dict[Hashable, int]) -> None:
    """Rows such as {"free": True} have gaps that mean "no", but the model leaves a gap out."""
    filled = ~gaps.all(axis=0)
    ticked: Any = filled & gaps.any(axis=0)
    for j in np.flatnonzero(ticked):
        ticked[j] = all(np.ndim(value) == 0 and value == 1 for value in sample[~gaps[:, j], j])
    ticks = [name for name, j in columns.items() if ticked[j]]
    if len(ticks) >= max(filled.sum() / 2, 2):
        raise ValueError(
            f"Columns such as {ticks[0]!r} hold only True (or 1) and gaps. A gap means unknown, so "
            "they would tell nothing. If a gap means absent, use pd.DataFrame(X).fillna(0) with "
            "kinds='bernoulli', and give new rows the same columns."
        )
