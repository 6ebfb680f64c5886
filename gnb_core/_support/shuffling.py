"""Which rows train and which test, the same on every computer."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes


def training_size(rows: int, weight: Any) -> int:
    """How many of the rows a split with this weight trains on."""
    if not (isinstance(weight, Real) and 0 <= float(weight) <= 1):
        raise ValueError(f"weight is the training share, from 0 to 1 (like 0.8), not {weight!r}.")
    if rows < 2:
        raise ValueError(f"A split needs two rows or more, and this table has {rows}.")
    return min(max(round(float(weight) * rows), 1), rows - 1)


def shuffler(seed: Any) -> np.random.RandomState:
    """The source of every shuffle. NumPy keeps this one the same from version to version."""
    if not (isinstance(seed, Integral) and 0 <= int(seed) < 2**32):
        raise ValueError(f"seed must be a whole number from 0 to 2**32 - 1, not {seed!r}.")
    return np.random.RandomState(int(seed))


def fold_numbers(labels: Any, folds: int = 10, seed: int = 0) -> Array:
    """Each row's fold: every class is shuffled, then dealt out like cards."""
    codes = encode_classes(labels)[1]
    if not (isinstance(folds, Integral) and 2 <= folds <= len(codes)):
        raise ValueError(f"folds must be from 2 to the number of rows, {len(codes)}, not {folds}.")
    order = shuffler(seed).permutation(len(codes))
    numbers = np.empty(len(codes), dtype=int)
    numbers[order[codes[order].argsort(kind="stable")]] = np.arange(len(codes)) % folds
    return numbers
