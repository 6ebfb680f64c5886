"""Which column holds the classes, which columns are features, and of what kind."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core._support.tables import as_table, numbers, usual_kinds
from gnb_core.likelihoods import KINDS
from gnb_core.model import NaiveBayes
from gnb_core.reading import LIMITS
from gnb_core.reading.base import some
from gnb_core.reading.columns import DATE, label_key

IGNORE = "ignore"
MOST_CLASSES = 200
MOST_CODES = 10  # whole numbers with no more values than this are counted, not given a curve
CLASS_NAMES = (
    re.compile(r"(class|label|target|outcome)(es|s)?( \w+)?|y|survived"),
    re.compile(
        r"(.* )?(class|label|target|outcome|species|variety|cultivar|diagnosis|churn|party)"
        r"|result|response|exited|attrition|default|fraud|spam"
    ),
)
ID_NAME = re.compile(r"(.* )?(id|uuid|identifier)|id .*")
SERIAL_NAME = re.compile(r"(.* )?(no|nr|number|code|key|name|phone|ticket)|index|serial|row|#")
CODE_NAME = re.compile(r"(.* )?(code|zip|zipcode|postcode)")
TIME = re.compile(r"\d\d?:\d\d")

MissingCodes = Mapping[Any, Any] | Literal[False] | None


class NoClassColumn(ValueError):
    """No column was named, and none looks like classes."""


@dataclass(frozen=True)
class Plan:
    """What a model of a table learns from. `columns` has the kind of each, and the reason."""

    table: pd.DataFrame  # the rows that have a class
    target: Hashable
    columns: pd.DataFrame
    notes: list[str]
    group_by: list[Hashable]  # the columns that may tie rows together in a fold
    missing_codes: dict[Any, list[float]]  # by measurement, the values that stay out of its curve

    @property
    def kinds(self) -> dict[Any, str]:
        """The kind of each column that is used."""
        return {name: kind for name, kind in self.columns["kind"].items() if kind != IGNORE}

    @property
    def summary(self) -> list[str]:
        """The notes, and a sentence for each reason to leave columns out."""
        out = self.columns[self.columns["kind"] == IGNORE].groupby("why", sort=False)
        return [*self.notes, *(f"Left out {some(rows.index)} ({why})." for why, rows in out)]

    @property
    def clues(self) -> dict[Any, str]:
        """For each column with missing codes, the name of the feature that says where they are."""
        names = [name for name in self.kinds if name in self.missing_codes]
        return {name: f"{name} (missing code)" for name in names}

    def features(self, rows: pd.DataFrame | None = None) -> pd.DataFrame:
        """What the model sees of these rows, or of the table's own.

        A missing code becomes a gap in its measurement, and a True in that measurement's clue.
        """
        X = (self.table if rows is None else rows)[list(self.kinds)]
        changed: dict[Any, pd.Series] = {}
        for name, clue in self.clues.items():
            values = pd.Series(numbers(X, [name])[:, 0], X.index, float)
            coded = values.isin(self.missing_codes[name])
            changed |= {name: values.mask(coded), clue: coded.astype(object).where(values.notna())}
        return pd.DataFrame({**dict(X.items()), **changed}) if changed else X

    def model(self) -> NaiveBayes:
        """The model for `features`, not yet trained. Every fold and `fit` start from this."""
        return NaiveBayes(self.kinds | dict.fromkeys(self.clues.values(), "categorical"))

    def fit(self) -> NaiveBayes:
        """The model, trained on all the rows."""
        return self.model().fit(self.features(), self.table[self.target])


def make_plan(
    table: pd.DataFrame,
    target: Any = None,
    kinds: Mapping[Any, str] | None = None,
    group_by: Any = None,
    missing_codes: MissingCodes = None,
) -> Plan:
    """Settle the class column and the kinds, or say why the table cannot be classified."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"This needs a table, not a {type(table).__name__}. Use read_table first.")
    if not 2 <= as_table(table).shape[1] <= LIMITS.columns:
        raise ValueError(
            f"The table has {counted(table.shape[1], 'column')}. It needs a column of classes and "
            f"at least one feature to predict them from, and at most {LIMITS.columns:,} in all."
        )
    notes = []
    if target is None:
        target, why = choose_target(table)
        notes.append(f"Chose {target!r} as the class column, because {why}.")
    target = find_column(table, target)
    if problem := unfit_for_classes(table[target]):
        raise ValueError(f"The column {target!r} {problem}")
    if unlabelled := int(table[target].isna().sum()):
        notes.append(f"Left out {counted(unlabelled, 'row')} with no class.")
        table = table[table[target].notna()]
    if table[target].dtype.kind == "f" and _whole(table[target]):
        table = table.astype({target: "int64"})

    features = table.drop(columns=[target])
    found = {name: _kind(values) for name, values in features.items()}
    parts = [name for name in found if _spelt(name) in ("day", "month", "year")]
    found |= dict.fromkeys(parts if len(parts) == 3 else [], (IGNORE, "part of a date"))
    if not isinstance(kinds, Mapping | None):
        raise TypeError(f"kinds must be a dict such as {{'Id': 'ignore'}}, not {kinds!r}.")
    for name, kind in (kinds or {}).items():
        if kind not in (*KINDS, IGNORE):
            raise ValueError(f"{kind!r} is not a kind. Choose from {', '.join(KINDS)} or ignore.")
        if (name := find_column(table, name)) == target:
            raise ValueError(f"{name!r} is the class column, so it cannot have a kind.")
        if kind not in ("categorical", "text", IGNORE) and table[name].dtype.kind not in "biuf":
            raise ValueError(f"The column {name!r} does not hold numbers, so it cannot be {kind}.")
        found[name] = kind, "your choice"
    columns = pd.DataFrame(list(found.values()), list(found), ["kind", "why"])
    groups = [] if group_by is None or group_by is False else [find_column(table, group_by)]
    codes = {
        find_column(table, name): np.ravel(values).astype(float).tolist()
        for name, values in (missing_codes or {}).items()
        if np.size(values)
    }
    plan = Plan(table, target, columns, notes, groups, codes)
    if not plan.kinds:
        reasons = "; ".join(f"{name!r}: {why}" for name, why in columns["why"].head().items())
        raise ValueError(f"No column is left to predict {target!r} from ({reasons}).")
    return plan


def find_column(table: pd.DataFrame, name: Any) -> Hashable:
    """The column of this name, whatever its case, padding and underscores."""
    if isinstance(name, Hashable) and name in table.columns:
        return name
    wanted, *keys = (label_key(str(n).replace("_", " ")) for n in [name, *table])
    alike = table.columns[[key == wanted for key in keys]].tolist()
    if len(alike) != 1:
        names = ", ".join(map(repr, table.columns[:40])) + " and more" * (table.shape[1] > 40)
        raise ValueError(f"There is no column {name!r}. The columns are {names}.")
    return alike[0]


def unfit_for_classes(column: pd.Series) -> str:
    """The end of a sentence on why this column cannot hold the classes, or "" if it can."""
    times = column.value_counts()
    known, values = times.sum(), (times > 0).sum()
    if values < 2:
        return f"has {counted(values, 'different value')}. A classifier needs two classes or more."
    if column.dtype.kind in "mM":
        return "holds dates. Choose a column of classes."
    fractions = column.dtype.kind == "f" and not _whole(column.dropna())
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
    for pattern in CLASS_NAMES:
        named = [name for name in table if pattern.fullmatch(_spelt(name))]
        if named := [name for name in named if not unfit_for_classes(table[name])]:
            return named[0] if named[0] == table.columns[0] else named[-1], "of its name"
    if CLASS_NAMES[0].fullmatch(_spelt(table.columns[-1])):  # meant as the class, though unfit
        return table.columns[-1], "of its name"
    fit = [name for name in table if not unfit_for_classes(table[name])]
    kinds = {name: _kind(table[name]) for name in fit}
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


def _kind(column: pd.Series) -> tuple[str, str]:
    known, name = column.dropna(), _spelt(column.name)
    values = known.nunique()
    if values == 1 and len(known) < len(column):
        return IGNORE, 'one value or a gap; if a gap means "no", write that in'
    if values < 2:
        return IGNORE, "the same in every row" if values else "empty"
    numeric = usual_kinds(known.to_frame(0), [0]) == ["gaussian"]
    if numeric and not _whole(known):
        return "gaussian", "measurements"
    sample = [str(value) for value in known.iloc[:: len(known) // 200 + 1]]
    dated = np.mean([bool(DATE.match(s) or TIME.match(s)) and len(s) < 33 for s in sample]) > 0.9
    if column.dtype.kind in "mM" or dated:
        return IGNORE, "dates or times, which new rows will not share"
    varied = values == len(known) or values > max(10, len(known) / 2)
    named = ID_NAME.fullmatch(name) and (varied or values > MOST_CODES)
    if named or (SERIAL_NAME.fullmatch(name) and values > 0.9 * len(known)):
        return IGNORE, "an identifier, to judge by its name and its many values"
    if numeric:
        if _numbers_the_rows(known, values):
            return IGNORE, "an identifier: it numbers the rows"
        if values <= min(MOST_CODES, len(known) / 5) or values == 2 or CODE_NAME.fullmatch(name):
            return "categorical", f"whole numbers with only {values:,} different values"
        return "gaussian", "measurements in whole numbers"
    if (varied or values > 50) and np.median([len(s.split()) for s in sample]) >= 3:
        return "text", "free text, counted word by word"
    if varied:
        return IGNORE, "an identifier: few of its values come twice"
    return "categorical", f"{values:,} different labels"


def _numbers_the_rows(known: pd.Series, values: int) -> bool:
    x, rows = known.to_numpy(float), len(known)
    if values >= 5 and np.mean(np.diff(x) == 1) > 0.9:
        return True
    if known.name == "column_1" and values > 0.9 * rows and np.median(x) >= 100_000:
        return True  # long numbers at the start of a file with no header
    # Measurements that crowd a range this narrow would coincide far more often.
    span = np.ptp(x) + 1
    by_chance = rows + span * np.expm1(-rows / span)
    return bool(by_chance > 8 * (rows - values + 1))


def _whole(known: pd.Series) -> bool:
    x = pd.to_numeric(known, errors="coerce").to_numpy(float)
    return bool(((x == x.round()) & (abs(x) < 2**63)).all())


def _spelt(name: Any) -> str:
    """A name as words in lower case: "PassengerId" is "passenger id"."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", apart.lower()))
