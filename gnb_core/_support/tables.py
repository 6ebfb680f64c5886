"""Turn whatever a caller passes as X into arrays, or say what is wrong with it.

A "table" here is a DataFrame, a two-dimensional array of numbers or a sparse matrix. The columns of
the last two are named 0, 1, 2 and so on.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array, Names, is_sparse

Picker = Callable[[Array | slice], Any]
NOT_FINITE = "a measurement must be finite. Correct it, or make it NaN to leave it out."
NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "complex"}


def is_one_row(X: Any, names: Names) -> bool:
    """Whether X is a single row, for a model with these features."""
    if isinstance(X, pd.Series):
        return len(names) > 1 or (names[0] in X.index and isinstance(names[0], str))
    if isinstance(X, Mapping):
        return not any(pd.api.types.is_list_like(X.get(name)) for name in names)
    if isinstance(X, list | tuple):
        return len(names) > 1 and len(X) > 0 and not pd.api.types.is_list_like(X[0])
    return isinstance(X, str) or (getattr(X, "ndim", 2) == 1 and len(names) > 1)


def as_table(X: Any) -> Any:
    """X as a table. A flat list or a Series is one column."""
    if isinstance(X, pd.DataFrame):
        if not X.columns.is_unique:
            twice = X.columns[X.columns.duplicated()].tolist()[0]
            raise ValueError(f"Two columns are named {twice!r}. Rename one of them.")
        return X
    if isinstance(X, np.ndarray) and X.dtype.kind in "biuf" and X.ndim in (1, 2):
        if isinstance(X, np.ma.MaskedArray):
            X = np.ma.filled(X.astype(float), np.nan)
        return np.asarray(X if X.ndim == 2 else X[:, None])
    if is_sparse(X):
        from scipy import sparse

        is_table = isinstance(X, sparse.csr_array) and X.ndim == 2
        return X if is_table else sparse.csr_array(X.reshape(1, -1) if X.ndim == 1 else X)
    if hasattr(X, "__array__") and not hasattr(X, "ndim"):
        return as_table(np.asarray(X))
    if not pd.api.types.is_list_like(X) or getattr(X, "ndim", 1) > 2:
        raise TypeError(
            "X must be a table with a row per example: a DataFrame, a two-dimensional array "
            f"or a list of rows. This {type(X).__name__} is not one."
        )
    if isinstance(X, list | tuple) and X and isinstance(X[0], list | tuple):
        for number, row in enumerate(X):
            if not hasattr(row, "__len__") or len(row) != len(X[0]):
                raise ValueError(
                    f"Row {number} is {row!r}, but row 0 has {len(X[0])} values. "
                    "Give every row the same number, with None for a missing one."
                )
    return as_table(pd.DataFrame(X).infer_objects())


def with_plain_columns(table: pd.DataFrame) -> pd.DataFrame:
    """The table with pandas' sparse columns written out, and `Decimal` columns as floats."""
    plain = table.copy(deep=False)
    for name, values in table.items():
        if isinstance(values.dtype, pd.SparseDtype):
            plain[name] = values.sparse.to_dense()
        elif pd.api.types.infer_dtype(values) == "decimal":
            plain[name] = _as_floats(values)
    return plain


def names_of(table: Any) -> Names:
    """The names of a table's columns."""
    if not isinstance(table, pd.DataFrame):
        return range(table.shape[1])
    names = table.columns.tolist()
    return range(len(names)) if names == [*range(len(names))] else names


def new_rows(X: Any, names: Names, columns: Names) -> Any:
    """X as a table that has all the named features. `columns` are all those of training."""
    one_row = getattr(X, "ndim", 1) == 1 and not is_sparse(X) and is_one_row(X, names)
    table = as_table([X] if one_row else X)
    present = names_of(table)
    if present == names:
        return table
    if isinstance(X, pd.DataFrame | pd.Series | Mapping) or not isinstance(present, range):
        absent = set(names).difference(present)
        if not absent:
            return table
        # Where one side has no names of its own, the order of the columns decides instead.
        if not isinstance(present, range) and not isinstance(names, range):
            raise ValueError(
                f"The model was trained with {sorted(absent, key=str)}, which these rows lack. "
                "Check the spelling, or give None for a value that you don't know."
            )
    if len(present) == len(columns):
        names = columns
    elif len(present) != len(names):
        raise ValueError(
            f"The model was trained on {len(names)} columns, but these rows have {len(present)}. "
            "Give the same columns in the same order, without the class."
        )
    if isinstance(table, pd.DataFrame):
        return table.set_axis(names, axis="columns")
    return pd.DataFrame(dense(table), columns=names, copy=False)


def usual_kinds(table: Any, names: Names) -> list[str]:
    """The kind of each named column when nobody says: Gaussian for numbers, else categorical."""
    if not isinstance(table, pd.DataFrame):
        return ["categorical" if table.dtype.kind == "b" else "gaussian"] * len(names)
    dtypes = dict(zip(names_of(table), table.dtypes.tolist(), strict=True))
    return ["gaussian" if _is_numeric(table, n, dtypes[n]) else "categorical" for n in names]


def _is_numeric(table: pd.DataFrame, name: Hashable, dtype: Any) -> bool:
    if dtype != np.dtype(object):
        return dtype.kind in "iufc"
    inferred = pd.api.types.infer_dtype(table[name])
    # A stray word among floats is a slip to report, not a reason to count floats as categories.
    return inferred in NUMERIC or any(isinstance(v, float) for v in table[name].dropna())


def numbers(table: Any, names: Names, sparse_too: bool = False) -> Any:
    """The named columns as one matrix, with NaN for missing values. Not always a copy."""
    if not isinstance(table, pd.DataFrame):
        if not sparse_too:
            _refuse_sparse(table)
        return table if len(names) == table.shape[1] else table[:, names]
    table = table if names_of(table) == names else table[list(names)]
    values = table.to_numpy()
    if values.dtype.kind in "biuf":
        return values
    return np.array([_as_floats(table[name]) for name in names]).T


def _as_floats(column: pd.Series) -> Array:
    values = pd.to_numeric(
        column.astype(object) if column.dtype.kind in "mM" else column, errors="coerce"
    )
    if values.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: column {column.name!r} needs real numbers.")
    strays = column[values.isna() & column.notna()].tolist()
    if strays:
        raise ValueError(
            f"Column {column.name!r} should hold numbers, but holds {strays[0]!r}. Correct that "
            f"value or make it None, or train with kinds={{{column.name!r}: 'categorical'}}."
        )
    return values.to_numpy(float, na_value=np.nan)


def column(table: Any, name: Any) -> Array:
    """One column's values, of any type."""
    _refuse_sparse(table)
    return np.asarray(table[name].array) if isinstance(table, pd.DataFrame) else table[:, name]


def row_picker(table: Any) -> Picker:
    """A function that gives a few of the table's rows as an ordinary array."""
    if not isinstance(table, pd.DataFrame):
        return lambda rows: dense(table[rows])
    # Converting a small table whole is quicker than picking rows with pandas.
    cells = table.size
    if cells < 20_000 or (cells < 500_000 and all(d.kind in "iuf" for d in table.dtypes.tolist())):
        return table.to_numpy().__getitem__
    return lambda rows: table.iloc[rows].to_numpy()


def dense(x: Any) -> Any:
    """A sparse matrix as an ordinary array, and anything else as it is."""
    return x.toarray() if is_sparse(x) else x


def _refuse_sparse(table: Any) -> None:
    if is_sparse(table):
        raise ValueError(
            "A sparse matrix holds counts. Pass kinds='multinomial' or kinds='bernoulli', or make "
            "it an ordinary array with toarray()."
        )


def refuse(bad: Array, values: Array, names: Names, why: str) -> None:
    """Raise an error that names the first bad value of a matrix, if there is one."""
    if bad.any():
        row, place = np.argwhere(bad)[0].tolist()
        raise ValueError(f"Column {names[place]!r} holds {values[row, place]:g}, but {why}")
