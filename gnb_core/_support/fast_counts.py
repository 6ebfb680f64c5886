"""The sums of `likelihoods/counts.py` as matrix products, which keep a sparse matrix sparse."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gnb_core._support.arrays import Array, Names, is_sparse
from gnb_core._support.blocks import blocks, slices
from gnb_core._support.logs import log
from gnb_core._support.tables import refuse


def totals(x: Any, rows: Array, weights: Array | None, names: Names) -> Any:
    """Each column's sum over the chosen rows."""
    return sum(times @ checked(block, names) for block, times in blocks(x, rows, weights))


def present_and_absent(x: Any, rows: Array, weights: Array | None) -> Array:
    """For each column, how many of the chosen rows have it, and how many lack it."""
    have, known = np.zeros((2, x.shape[1]))
    for block, times in blocks(x, rows, weights):
        present, missing = _presence(block)
        have += times @ present
        known += times.sum() - (0 if missing is None else times @ missing)
    absent = known - have
    if weights is not None:  # sums of fractions need not cancel exactly
        absent[absent < 1e-12 * weights[rows].sum()] = 0
    return np.stack([have, absent], axis=1)


def multinomial(p: Array, names: Names) -> Callable[[Any], Array]:
    """A function from a matrix of counts to its log likelihoods, by class and row."""
    (per_draw,) = _logs(p)
    return lambda x: _by_blocks(x, per_draw, len(p), lambda block: checked(block, names) @ per_draw)


def bernoulli(p_present: Array, p_absent: Array) -> Callable[[Any], Array]:
    """The same for presence. A row starts from "everything is absent", and corrects that."""
    if_present, if_absent = _logs(p_present, p_absent)
    all_absent, change = if_absent.sum(axis=0), if_present - if_absent

    def product(block: Any) -> Array:
        present, missing = _presence(block)
        return all_absent + present @ change - (0 if missing is None else missing @ if_absent)

    return lambda x: _by_blocks(x, change, len(p_present), product)


def checked(block: Any, names: Names) -> Any:
    """The counts with 0 for missing ones, or an error if one is negative or infinite."""
    values = block.data if is_sparse(block) else block
    if values.min(initial=0) >= 0 and values.max(initial=0) < np.inf:
        return block
    bad = (values < 0) | np.isinf(values)
    why = "a count must be 0 or more, and finite. Correct it, or make the column Gaussian."
    if not is_sparse(block):
        refuse(bad, values, names, why)
        return np.nan_to_num(values)
    refuse(bad[None], values[None], [names[i] for i in block.indices], why)
    return _refilled(block, np.nan_to_num(values))


def _logs(*chances: Array) -> list[Array]:
    """log p by feature and class.

    A matrix product cannot do 0 * log 0 = 0. So any zeros are marked in a second set of columns,
    and `_by_blocks` rules a class out wherever a row meets one of them.
    """
    if all(p.all() for p in chances):
        return [np.log(p).T.copy() for p in chances]
    return [np.vstack([np.where(p > 0, log(p), 0), p == 0]).T.copy() for p in chances]


def _by_blocks(x: Any, logs: Array, classes: int, product: Callable[[Any], Array]) -> Array:
    pieces = [x] if is_sparse(x) else [x[rows] for rows in slices(len(x), *logs.shape)]
    total = np.concatenate([product(piece) for piece in pieces]).T.copy()
    if len(total) == classes:
        return total
    return np.where(total[classes:] > 0, -np.inf, total[:classes])


def _refilled(x: Any, values: Array) -> Any:
    return type(x)((values, x.indices, x.indptr), shape=x.shape)


def _presence(x: Any) -> tuple[Any, Any]:
    """Two matrices of 0 and 1: where a value is above 0, and (or None) where it is missing."""
    if is_sparse(x):
        if not x.has_canonical_format:  # a cell stored in two pieces is present only once
            x = x.copy()
            x.sum_duplicates()
        present, missing = _presence(x.data)
        return _refilled(x, present), None if missing is None else _refilled(x, missing)
    lowest = x.min(initial=1)  # NaN if any value is
    present = np.ones(x.shape) if lowest > 0 else (x > 0).astype(float)
    return present, np.isnan(x).astype(float) if np.isnan(lowest) else None
