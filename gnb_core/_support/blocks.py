"""Cut large arrays into pieces that fit the processor's cache."""

import math
from collections.abc import Iterator

from gnb_core._support.arrays import Array

BLOCK = 2**15  # numbers handled at a time: few enough to stay in the processor's cache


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


def blocks(values: Array, rows: Array) -> Iterator[Array]:
    """Copies of the chosen rows as floats, a block at a time."""
    for some in map(rows.__getitem__, slices(len(rows), values.shape[1])):
        if values.flags.c_contiguous:
            block = values.take(some, axis=0)
        else:  # `take` would first copy the whole of an array that is not stored row by row
            block = values.T.take(some, axis=1).T if values.flags.f_contiguous else values[some]
        yield block.astype(float, copy=False)
