"""Find the class among the columns of X. As a feature, it would give every answer away."""

import warnings
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array, is_sparse
from gnb_core._support.tables import Picker, column, names_of

FEWEST = 10  # rows beyond one for each class; with fewer, a real feature can match by chance


def class_columns(
    table: Any, pick: Picker, y: Any, labels: Array, groups: list[Array], kinds: Any
) -> list[Hashable]:
    """The columns to leave out. `labels` holds the classes. A column named in `kinds` stays."""
    names = names_of(table)
    name = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
    suspects = [names[place] for place in _suspects(pick, groups)]
    if named := isinstance(table, pd.DataFrame) and name in names:
        suspects = list(dict.fromkeys([name, *suspects]))
    found: list[Hashable] = []
    for suspect in suspects:
        values = table[:, [suspect]].toarray()[:, 0] if is_sparse(table) else column(table, suspect)
        codes, distinct = pd.factorize(values, use_na_sentinel=False)
        by_class = [distinct[np.unique(codes[rows])].tolist() for rows in groups]
        decides = sum(map(len, by_class)) == len(distinct)  # no value occurs in two classes
        one_each = decides and len(distinct) == len(groups)
        equal = one_each and not pd.isna(distinct).any() and by_class == labels[:, None].tolist()
        has_its_name = named and suspect == name
        if equal and has_its_name:
            found.append(suspect)
        elif isinstance(kinds, Mapping) and suspect in kinds:
            continue
        elif equal and labels.dtype.kind not in "biuf":
            found.append(suspect)
        elif len(codes) < len(groups) + FEWEST:
            continue
        elif one_each or (decides and has_its_name and isinstance(name, str)):
            # Classes that are numbers may be this very column, encoded as scikit-learn does.
            if (has_its_name or labels.dtype.kind in "biuf") and len(found) + 1 < len(names):
                found.append(suspect)
                _warn(suspect, "was left out. If it is a real feature, name it in kinds")
            else:
                _warn(suspect, "may be a copy of y. Drop it, or name it in kinds to keep it")
    return found


def _suspects(pick: Picker, groups: list[Array]) -> list[int]:
    """The columns that, in a few rows, have one value in one class and another in the next."""
    if len(groups) < 2:
        return []
    one, other = groups[0][:8], groups[1][:8]
    values = pick(np.concatenate([one, other]))
    if values.dtype == object:  # a cell may hold anything, so compare how they are written
        values = np.frompyfunc(str, 1, 1)(values)
    a, b = values[: len(one)], values[len(one) :]
    return np.flatnonzero((a == a[0]).all(0) & (b == b[0]).all(0) & (a[0] != b[0])).tolist()


def _warn(name: Hashable, what: str) -> None:
    warnings.warn(f"Column {name!r} gives every row's class away, so it {what}.", stacklevel=5)
