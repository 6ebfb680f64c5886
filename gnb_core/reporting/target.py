"""Which column of a table holds the classes, and which cannot."""

import re
from collections.abc import Hashable

import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core.reporting.kinds import IGNORE, choose_kind, spelt, whole

MOST_CLASSES = 200
CLASS_NAMES = (
    re.compile(r"(class|label|target|outcome)(es|s)?( \w+)?|y|survived"),
    re.compile(
        r"(.* )?(class|label|target|outcome|species|variety|cultivar|diagnosis|churn|party)"
        r"|result|response|exited|attrition|default|fraud|spam"
    ),
)


class NoClassColumn(ValueError):
    """No column was named, and none looks like classes."""


def unfit_for_classes(column: pd.Series) -> str:
    """The end of a sentence on why this column cannot hold the classes, or "" if it can."""
    times = column.value_counts()
    known, values = times.sum(), (times > 0).sum()
    if values < 2:
        return f"has {counted(values, 'different value')}. A classifier needs two classes or more."
    if column.dtype.kind in "mM":
        return "holds dates. Choose a column of classes."
    fractions = column.dtype.kind == "f" and not whole(column.dropna())
    thin = column.dtype.kind in "iuf" and values > 20 and (times == 1).sum() > values / 4
    if values > 0.8 * known or thin or (values > 10 and (fractions or values > known / 2)):
        return (
            f"has {values:,} different values in {known:,} rows, so it looks like a quantity or an "
            "identifier. Choose a column of classes, or cut this one into a few ranges."
        )
    if values > MOST_CLASSES:
        return (
            f"has {values:,} different values, and the limit is {MOST_CLASSES} classes. "
            "If it is a quantity, cut it into a few ranges."
        )
    return ""


def choose_target(table: pd.DataFrame) -> tuple[Hashable, str]:
    """The column that most probably holds the classes, and why."""
    if (declared := table.attrs.get("target")) is not None and declared in table:
        return declared, "the file says so"
    for pattern in CLASS_NAMES:
        named = [name for name in table if pattern.fullmatch(spelt(name))]
        if named := [name for name in named if not unfit_for_classes(table[name])]:
            return named[0] if named[0] == table.columns[0] else named[-1], "of its name"
    if CLASS_NAMES[0].fullmatch(spelt(table.columns[-1])):  # meant as the class, though unfit
        return table.columns[-1], "of its name"
    fit = [name for name in table if not unfit_for_classes(table[name])]
    kinds = {name: choose_kind(table[name]) for name in fit}
    words = [n for n in fit if kinds[n][0] == "categorical" and table[n].dtype.kind not in "iuf"]
    fit = [n for n in fit if n in words or (kinds[n][0] != IGNORE and table[n].nunique() <= 20)]
    if not fit:
        raise NoClassColumn(
            "No column looks like classes: each is a quantity, an identifier or a constant. Name "
            "the class column, or add the classes if they are in a file of their own."
        )
    first, last = table.columns[0], table.columns[-1]
    if first in fit and last in fit and _like_the_rest(table, last) > _like_the_rest(table, first):
        return first, "it comes first, and its values are unlike those of the other columns"
    if last in fit:
        rival = f" (but check {first!r} too)" if first in fit and first == "column_1" else ""
        return last, f"it comes last, and its few values repeat{rival}"
    if first in fit and (first in words or not words):
        return first, "it comes first, and its few values repeat"
    return (words or fit)[-1], "it is the last column that looks like classes"


def _like_the_rest(table: pd.DataFrame, name: Hashable) -> bool:
    """Whether a column has much the same values as most others, as one answer among many has."""
    own, *others = (set(table[n].head(2000).dropna()) for n in [name, *table.columns.drop(name)])
    return sum(len(own & other) > 0.7 * len(own | other) for other in others) > len(others) / 2
