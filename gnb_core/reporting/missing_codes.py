"""Numbers that stand for "missing", such as -999. The classes play no part in finding them."""

import re

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array

USUAL = re.compile(r"-\d|-?(9+[7-9]|77+|88+)(\.9+)?")  # -1, 99, -999, 998, 88, 99.9
WILD = 8  # a gap this many times the spread of the other values is no part of their tail
SMALL_COUNT = 15  # whole numbers that come down this far may well come down to 0


def find_codes(x: Array) -> list[float]:
    """The repeated values that lie far from all the others.

    >>> find_codes(np.array([21.5, 0, 30.2, 27.0, 0, 24.8, 33.1, 26.4, 0, 28.9]))
    [0.0]
    """
    x, codes = np.sort(x[np.isfinite(x)].astype(float)), list[float]()
    while found := _at_the_start(x) or _at_the_start(x[::-1]):
        x, codes = x[~np.isin(x, found)], codes + found
    return sorted(codes)


def _at_the_start(x: Array) -> list[float]:
    """The code at the start of sorted values, or a run of usual ones such as 97, 98 and 99."""
    starts = np.flatnonzero(np.diff(x, prepend=np.nan))
    values = x[starts]
    for n in range(1, min(4, len(values) - 4)):
        outer, rest, times = values[:n].tolist(), x[starts[n] :], starts[n]
        usual = all(USUAL.fullmatch(f"{value:.15g}") for value in outer)
        if not usual and (n > 1 or times < 2):
            break
        low, middle, high = rest[[len(rest) // 4, len(rest) // 2, 3 * len(rest) // 4]]
        gap, tail = abs(outer[-1] - rest[0]), abs(middle - rest[0])
        spread = abs(high - low) or np.ptp(rest) / 2
        if gap <= 3 * np.median(abs(np.diff(values[n : n + 20]))):
            continue  # only the next step of a count or a scale
        far = gap >= max(spread, tail / 2)  # a long tail has wide gaps of its own
        if usual:
            found = (far or outer[-1] < 0 <= rest.min()) if times > 1 else gap > WILD * spread
        elif outer == [0]:
            count = not (rest % 1).any() and (gap < SMALL_COUNT or times >= len(x) / 3)
            found = far and not count and times < len(x) / 2
        else:
            found = gap > np.ptp(rest) and 3 <= times < len(x) / 3
        if found:
            return outer
    return []


def wild_value(column: pd.Series) -> float | None:
    """The value beyond a gap that is many times the usual spread, if there is one."""
    values = np.unique(column.dropna().to_numpy(float))
    if len(values) < 12:
        return None
    low, high = np.quantile(values, [0.1, 0.9], method="nearest")
    at = np.diff(values).argmax()
    if values[at + 1] - values[at] <= WILD * (high - low):
        return None
    return float(values[at] if values[at] < low else values[at + 1])
