"""Which of a table's features and classes a picture shows."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.targets import class_column, measurements, measurements_by_class
from gnb_core.assumptions.rounding import measuring_step
from gnb_core.prepare import group


def chosen(names: Sequence[Any], among: Sequence[Any], noun: str) -> list[Any]:
    """The names as a list, or an error that lists what there is to choose from."""
    names = [names] if isinstance(names, str) else list(names)
    for name in names or [None]:
        if name not in among:
            raise ValueError(f"There is no {noun} called {name!r}. Choose from {[*among][:30]}.")
    return names


def measured(table: pd.DataFrame, target: Hashable, features: Sequence[Any]) -> Array:
    """The values of these numeric features, a column for each, with NaN for a gap."""
    class_column(table, target)
    chosen(features, measurements(table, target), "column of numbers")
    distinct = list(dict.fromkeys(features))
    values = measurements_by_class(table[[*distinct, target]], target)[1]
    return values[:, [distinct.index(name) for name in features]]


class OneClass(NamedTuple):
    """One feature in one class."""

    values: Array  # one for each row of the table, with NaN for a gap or another class
    step: float  # that the whole column was measured to
    place: int  # of the class, which gives its colour

    @property
    def known(self) -> Array:
        """The class's own values, from the smallest up."""
        return np.sort(self.values[~np.isnan(self.values)])


def one_class(table: pd.DataFrame, target: Hashable, feature: Hashable, name: Any) -> OneClass:
    """This feature in this class, or an error that lists what there is to choose from."""
    values, classes = measured(table, target, [feature])[:, 0], list(group(table, target))
    chosen([name], classes, "class")
    own = np.where(table[target] == name, values, np.nan)
    return OneClass(own, measuring_step(values), classes.index(name))


def pages(names: Sequence[Any], size: int, alone: int) -> list[tuple[Any, ...]]:
    """The names in pages of this size. As many as `alone` need only one page.

    >>> pages("abcde", 2, 4), pages("abc", 2, 4)
    ([('a', 'b'), ('c', 'd'), ('e',)], [('a', 'b', 'c')])
    """
    size = size if len(names) > alone else alone
    return [tuple(names[start : start + size]) for start in range(0, len(names), size)]


def by_separation(table: pd.DataFrame, target: Hashable) -> list[Any]:
    """The numeric features, starting with the one whose classes lie furthest apart.

    That is measured by the share of a feature's variance that lies between the classes' means.
    """
    features = measurements(table, target)
    values = pd.DataFrame(measured(table, target, features))
    means = values.groupby(table[target].to_numpy()).transform("mean")
    shares = (means.where(values.notna()).var() / values.var()).where(values.nunique() > 1, -1)
    return [features[place] for place in (-shares.to_numpy()).argsort(kind="stable")]
