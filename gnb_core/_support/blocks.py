"""Cut large arrays into pieces that fit the processor's cache."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from gnb_core._support.arrays import Array, is_sparse

BLOCK = 2**15  # numbers handled at a time: few enough to stay in the processor's cache
SMALL = 10_000  # rows x features x classes; up to here the textbook formulas answer


def is_large(x: Any, classes: int) -> bool:
    """Whether a matrix should take a fast path. A single dense row never does."""
    return is_sparse(x) or (len(x) > 1 and x.size * classes > SMALL)


def slices(rows: int, width: int, classes: int = 1) -> list[slice]:
    """Cut rows of this width into blocks that fit the cache.

    A block's matrix products also stay too small for NumPy to share among threads. On a busy
    computer, waiting for a second thread at every block can take a hundred times as long.
    """
    step = min(max(BLOCK // width // math.ceil(classes / 8), 16), 8192)
    return [slice(start, start + step) for start in range(0, rows or 1, step)]


def strips(values: Array) -> list[Array]:
    """Views of a few columns each, if the array is stored column by column like a DataFrame's."""
    step = max(16 * BLOCK // len(values), 1) if values.flags.f_contiguous else values.shape[1]
    return [values[:, start : start + step] for start in range(0, values.shape[1], step)]


def blocks(values: Any, rows: Array, weights: Array | None) -> Iterator[tuple[Any, Array]]:
    """Copies of the chosen rows, a block at a time, each with how many times its rows count."""
    packed = is_sparse(values)
    for some in [rows] if packed else map(rows.__getitem__, slices(len(rows), values.shape[1])):
        times = np.ones(len(some)) if weights is None else weights[some]
        if packed:
            yield values[some], times
            continue
        if values.flags.c_contiguous:
            block = values.take(some, axis=0)
        else:  # `take` would first copy the whole of an array that is not stored row by row
            block = values.T.take(some, axis=1).T if values.flags.f_contiguous else values[some]
        yield block.astype(float, copy=False), times
