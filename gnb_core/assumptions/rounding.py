"""Measurements are rounded, and histograms and tests of normality have to allow for it."""

from typing import Any

import numpy as np

from gnb_core._support.arrays import Array


def measuring_step(values: Any) -> float:
    """The step that the values were rounded to, or 0 if they show none.

    >>> measuring_step([5.1, 4.9, 5.4]), measuring_step([3750, 3800, 3475])
    (0.1, 25.0)
    """
    distinct = np.unique(_known(values))
    if len(distinct) < 2:
        return 0.0
    slack = 1e-7 if np.array_equal(distinct, _single(distinct)) else 1e-14
    for decimals in range(13):
        scaled = distinct * 10.0**decimals
        whole = scaled.round()
        if abs(whole).max() > 1e15:
            break
        if (abs(scaled - whole) <= np.minimum(slack * abs(scaled), 0.01)).all():
            return int(np.gcd.reduce(np.diff(whole).astype(np.int64))) / 10**decimals
    return 0.0


def bin_edges(values: Any, step: float | None = None, most: int = 60, fine: bool = False) -> Array:
    """Histogram bins that are whole multiples of the measuring step, with edges between values.

    Other bins catch unequal numbers of possible values, which draws false spikes and gaps.
    `fine` sets the width by the middle half of the values, so that a narrow peak shows.

    >>> bin_edges([1.0, 1.1, 1.1, 1.2]).round(2)
    array([0.95, 1.05, 1.15, 1.25])
    """
    known = _known(values)
    step = measuring_step(known) if step is None else step
    low, span = (known.min(), np.ptp(known)) if len(known) else (0.0, 0.0)
    spread = known.std() if span else 0.0
    if fine and span:  # the middle half of a normal curve is 1.349 standard deviations wide
        spread = min(spread, np.ptp(np.quantile(known, [0.25, 0.75])) / 1.349)
    wanted = max(2.4 * spread / len(known) ** (1 / 3), span / most) if span else 0.0
    step = step or wanted or abs(low) / 10 or 1.0
    width = step * max(round(wanted / step), 1)
    return low - step / 2 + width * np.arange(int((span + step / 2) / width) + 2)


def _known(values: Any) -> Array:
    values = np.asarray(values, dtype=float).ravel()
    return values[np.isfinite(values)]


def _single(values: Array) -> Array:
    with np.errstate(over="ignore"):
        return values.astype(np.float32)
