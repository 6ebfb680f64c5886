"""What ties rows together, so that they are not separate cases: an identifier, or time."""

import warnings
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.tables import numbers
from gnb_core.reporting import kinds
from gnb_core.reporting.kinds import IGNORE, MEASURED, MOST_LEVELS, choose_kind, spelt

MOST = 2  # identifiers, and columns of dates; each costs one cross-validation
FEWEST_DATES = 5
COMPARED = 30  # measurements, to see whether rows are alike


@dataclass(frozen=True)
class Tie:
    """Rows with the same key belong together. If `timed`, the keys count up in time."""

    name: Hashable  # what the user knows it by, or None for the order of the rows
    keys: Array
    timed: bool


def named_tie(column: pd.Series) -> Tie:
    """The tie by a column that the user named."""
    if column.nunique() < 2:
        raise ValueError(f"The rows cannot be grouped by {column.name!r}: it has no two values.")
    if choose_kind(column)[1] == kinds.DATES and (times := _times(column)) is not None:
        return _by_time(times)
    seldom = column.nunique() > 0.9 * column.count()
    if column.dtype.kind in "iuf" and (seldom or kinds.TIME_NAME.fullmatch(spelt(column.name))):
        return _by_time(column)
    if column.dropna().is_unique:
        raise ValueError(
            f"Grouping by {column.name!r} would do nothing, since none of its values comes twice. "
            "Name a column of dates, or one that says which rows belong together."
        )
    return _by_value(column)


@np.errstate(all="ignore")  # it is for the model to refuse an infinite value
def find_ties(table: pd.DataFrame, target: Hashable, columns: pd.DataFrame) -> list[Tie]:
    """The ties that the table shows. `columns` has the kind of each column, and the reason."""
    classes = pd.factorize(table[target])[0]
    names = columns.index[columns["kind"].isin(MEASURED)][:COMPARED].tolist()
    measured = pd.DataFrame(numbers(table, names), columns=names, dtype=float)
    ties = [
        *islice(_identifiers(table, columns, classes, _within(measured, [classes])), MOST),
        *islice(_dates(table, columns), MOST),
    ]
    cells = [classes, *(tie.keys for tie in ties[:1]), *_sorted_by(table, columns)]
    if not any(tie.timed for tie in ties) and _in_sequence(measured, cells):
        ties.append(Tie(None, np.arange(len(table)), timed=True))
    return ties


def _identifiers(
    table: pd.DataFrame, columns: pd.DataFrame, classes: Array, within: pd.DataFrame
) -> Iterator[Tie]:
    for column, kind, why in _candidates(table, columns):
        if why == kinds.DATES or (why == kinds.CHOSEN and kind != IGNORE):
            continue  # a user who makes it a feature expects new rows to share its values
        tie = _by_value(column)
        values = tie.keys.max() + 1
        if why in (kinds.NAMED, kinds.SELDOM):
            if values < len(column):
                yield tie
        # Whatever its name, each value has one class, and the rows that share it are alike.
        elif (
            (3 if kinds.ID_NAME.fullmatch(spelt(column.name)) else MOST_LEVELS) < values
            and values <= len(column) / 2
            and len(pd.unique(tie.keys + values * classes)) <= 1.1 * values
            and (within.groupby(tie.keys).var().mean() / within.var()).median() < 0.7
        ):
            yield tie


def _dates(table: pd.DataFrame, columns: pd.DataFrame) -> Iterator[Tie]:
    parts = {spelt(name): name for name in columns.index[columns["why"] == kinds.DATE_PART]}
    if len(parts) == 3:
        order = [table[parts[part]] for part in ("year", "month", "day")]
        # Names of months come in the order in which they first appear.
        places = [pd.factorize(part, sort=part.dtype.kind in "iuf")[0] for part in order]
        yield _by_time(pd.Series(np.dot([10_000, 100, 1], places), name="day, month and year"))
    for column, _, why in _candidates(table, columns):
        counts_time = kinds.TIME_NAME.fullmatch(spelt(column.name))
        dated = why == kinds.DATES or (counts_time and why == kinds.COUNTER)
        times = _times(column) if dated else None
        if times is not None and times.nunique() >= FEWEST_DATES:
            yield _by_time(times)


def _candidates(table: pd.DataFrame, columns: pd.DataFrame) -> Iterator[tuple[pd.Series, Any, Any]]:
    """Each column with its kind and the reason, and the index too if it has a name or dates."""
    for name, kind, why in columns.itertuples():
        if (kind, why) == (IGNORE, kinds.CHOSEN):  # leaving a column out does not untie its rows
            yield table[name], kind, choose_kind(table[name])[1]
        elif why != "measurements":
            yield table[name], kind, why
    for level in map(table.index.get_level_values, range(table.index.nlevels)):
        if level.name is not None or isinstance(level, pd.DatetimeIndex | pd.PeriodIndex):
            column = pd.Series(level, name=level.name or "index")
            yield column, *choose_kind(column)


def _times(column: pd.Series) -> pd.Series | None:
    """Dates in a form that sorts, if they have one. A time of day alone gives no order."""
    if column.dtype.kind in "iufmM" or isinstance(column.dtype, pd.PeriodDtype):
        return column
    if column.dropna().astype(str).str.match(r"\d\d?:").all():
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pandas warns of whichever reading does not fit
        readings = [
            pd.to_datetime(column.astype(str), errors="coerce", dayfirst=dayfirst, utc=True)
            for dayfirst in (False, True)
        ]
    best = max(readings, key=pd.Series.count)
    return best if best.count() > 0.9 * column.count() else None


def _by_time(times: pd.Series) -> Tie:
    """Rows with no date come last."""
    return Tie(times.name, _numbered(times, sort=True), timed=True)


def _by_value(column: pd.Series) -> Tie:
    return Tie(column.name, _numbered(column, sort=False), timed=False)


def _numbered(column: pd.Series, sort: bool) -> Array:
    """A number for each value, and one of its own for each gap."""
    keys, values = pd.factorize(column, sort=sort)
    return np.where(keys < 0, len(values) - 1 + np.cumsum(keys < 0), keys)


def _within(measured: pd.DataFrame, cells: list[Array]) -> pd.DataFrame:
    """Each value, measured from the mean of its cell."""
    return measured - measured.groupby(cells).transform("mean")


def _sorted_by(table: pd.DataFrame, columns: pd.DataFrame) -> list[Array]:
    """The categorical columns whose equal values stand together, as numbers."""
    names = columns.index[columns["kind"] == "categorical"][:COMPARED]
    numbered = (pd.factorize(table[name])[0] for name in names)
    return [keys for keys in numbered if np.count_nonzero(np.diff(keys)) <= 2 * keys.max()]


def _in_sequence(measured: pd.DataFrame, cells: list[Array]) -> bool:
    """Whether each row resembles the one before it, and neither its cell nor a sort is why."""
    distinct = _within(measured, cells).drop_duplicates()
    # For separate cases, the mean squared step from row to row is twice the variance.
    steps = ((distinct.diff() ** 2).mean() / (2 * distinct.var())).dropna()
    if len(distinct) < 50 or not (steps < 0.5).mean() >= 0.5:
        return False
    rises = measured[steps.index].groupby(cells).diff()
    in_order = steps.index[~(rises < 0).any() | ~(rises > 0).any()]
    return all(kinds.TIME_NAME.fullmatch(spelt(name)) for name in in_order)
