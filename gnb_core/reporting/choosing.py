"""The plan for a table: its class column, its features, and the model that learns from them."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core._support.tables import as_table, numbers, with_plain_columns
from gnb_core.likelihoods import KINDS
from gnb_core.model import NaiveBayes
from gnb_core.reading import LIMITS
from gnb_core.reading.base import some
from gnb_core.reading.columns import label_key
from gnb_core.reporting.kinds import CHOSEN, DATE_PART, IGNORE, MEASURED, choose_kind, spelt, whole
from gnb_core.reporting.missing_codes import find_codes
from gnb_core.reporting.target import choose_target, unfit_for_classes
from gnb_core.reporting.ties import Tie, find_ties, named_tie

ALPHA = 0.25  # with bins. Adding 1 to each of ten would outweigh the rows of a small class.
MissingCodes = Mapping[Any, Any] | Literal[False] | None


@dataclass(frozen=True)
class Plan:
    """What a model of a table learns from. `columns` has the kind of each, and the reason."""

    table: pd.DataFrame  # the rows that have a class
    target: Hashable
    columns: pd.DataFrame
    notes: list[str]
    ties: list[Tie]  # what may keep rows together in a fold
    missing_codes: dict[Any, list[float]]  # by measurement, the values that stay out of its curve
    textbook: bool = False  # whether to make no repairs

    @cached_property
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
        end = " (missing code)"
        while any(f"{name}{end}" in self.table for name in self.missing_codes):
            end += "'"
        return {name: f"{name}{end}" for name in self.kinds if name in self.missing_codes}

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

    @property
    def feature_kinds(self) -> dict[Any, str]:
        """The kind of each column of `features`."""
        return self.kinds | dict.fromkeys(self.clues.values(), "categorical")

    @cached_property
    def binnable(self) -> list[Any]:
        """The measurements that may get bins: all but those for which the user chose curves."""
        free = self.columns[(self.columns["kind"] == "gaussian") & (self.columns["why"] != CHOSEN)]
        return free.index.tolist()

    @property
    def measured(self) -> list[Any]:
        """The measurements, whatever shape they are given."""
        return [name for name, kind in self.kinds.items() if kind in MEASURED]

    def model(self, bins: bool = False) -> NaiveBayes:
        """The model for `features`, not yet trained. Every fold and `fit` start from this."""
        if not bins:
            return NaiveBayes(self.feature_kinds)
        return NaiveBayes(self.feature_kinds | dict.fromkeys(self.binnable, "binned"), alpha=ALPHA)

    def fit(self, bins: bool = False) -> NaiveBayes:
        """The model, trained on all the rows."""
        return self.model(bins).fit(self.features(), self.table[self.target].astype("category"))


def make_plan(
    table: pd.DataFrame,
    target: Any = None,
    kinds: Mapping[Any, str] | None = None,
    group_by: Any = None,
    missing_codes: MissingCodes = None,
    textbook: bool = False,
) -> Plan:
    """Settle the class column and the kinds, or say why the table cannot be classified."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"This needs a table, not a {type(table).__name__}. Use read_table first.")
    if not 2 <= as_table(table).shape[1] <= LIMITS.columns:
        raise ValueError(
            f"The table has {counted(table.shape[1], 'column')}. It needs a column of classes and "
            f"at least one feature to predict them from, and at most {LIMITS.columns:,} in all."
        )
    table, notes = with_plain_columns(table), []
    if target is None:
        target, why = choose_target(table)
        notes.append(f"Chose {target!r} as the class column, because {why}.")
    target = find_column(table, target)
    if problem := unfit_for_classes(table[target]):
        raise ValueError(f"The column {target!r} {problem}")
    if unlabelled := int(table[target].isna().sum()):
        notes.append(f"Left out {counted(unlabelled, 'row')} with no class.")
        table = table[table[target].notna()]
    if table[target].dtype.kind == "f" and whole(table[target]):
        table = table.astype({target: "int64"})

    columns = _choose_kinds(table, target, kinds)
    if (columns["kind"] == IGNORE).all():
        reasons = "; ".join(f"{name!r}: {why}" for name, why in columns["why"].head().items())
        raise ValueError(f"No column is left to predict {target!r} from ({reasons}).")
    if group_by is None:
        ties = find_ties(table, target, columns)
    else:
        ties = [] if group_by is False else [named_tie(_feature(table, target, group_by))]
    codes = {} if missing_codes is False else _choose_codes(table, target, columns, missing_codes)
    if codes:
        found = some(f"{name} = {value:.15g}" for name in codes for value in codes[name])
        notes.append(
            f"Took {found} to mean “missing”. Such a value stays out of the normal curve, and "
            "counts as a clue of its own. If it is a real measurement, use missing_codes=False."
        )
    return Plan(table, target, columns, notes, ties, codes, textbook)


def _choose_kinds(table: pd.DataFrame, target: Hashable, kinds: Any) -> pd.DataFrame:
    found = {name: choose_kind(table[name], table[target]) for name in table if name != target}
    parts = [name for name in found if spelt(name) in ("day", "month", "year")]
    found |= dict.fromkeys(parts if len(parts) == 3 else [], (IGNORE, DATE_PART))
    if not isinstance(kinds, Mapping | None):
        raise TypeError(f"kinds must be a dict such as {{'Id': 'ignore'}}, not {kinds!r}.")
    for given, kind in (kinds or {}).items():
        if kind not in (*KINDS, IGNORE):
            raise ValueError(f"{kind!r} is not a kind. Choose from {', '.join(KINDS)} or ignore.")
        column = _feature(table, target, given)
        if kind not in ("categorical", "text", IGNORE) and column.dtype.kind not in "biuf":
            raise ValueError(
                f"The column {column.name!r} does not hold numbers, so it cannot be {kind}."
            )
        found[column.name] = kind, CHOSEN
    return pd.DataFrame(list(found.values()), list(found), ["kind", "why"])


def _choose_codes(
    table: pd.DataFrame, target: Hashable, columns: pd.DataFrame, given: Any
) -> dict[Any, list[float]]:
    if not isinstance(given, Mapping | None):
        raise TypeError(f"missing_codes must be a dict such as {{'age': [99]}}, not {given!r}.")
    measured = columns.index[columns["kind"].isin(MEASURED)].tolist()
    codes = dict(zip(measured, map(find_codes, numbers(table, measured).T), strict=True))
    for name, values in (given or {}).items():
        column = _feature(table, target, name)
        if column.name not in codes:
            raise ValueError(
                f"Missing codes are for a measurement, and {column.name!r} is not used as one."
            )
        values = pd.Series([*values] if pd.api.types.is_list_like(values) else [values])
        wanted = pd.to_numeric(values, errors="coerce").astype(float)
        if absent := values[~wanted.isin(column.dropna().astype(float))].tolist():
            raise ValueError(f"The column {column.name!r} never holds the code {some(absent)}.")
        codes[column.name] = sorted(set(wanted))
    return {name: values for name, values in codes.items() if values}


def _feature(table: pd.DataFrame, target: Hashable, name: Any) -> pd.Series:
    """The column that a setting names."""
    if (name := find_column(table, name)) == target:
        raise ValueError(f"{name!r} is the class column, and this setting is for other columns.")
    return table[name]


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
