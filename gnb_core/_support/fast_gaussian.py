"""The numbers of `likelihoods/gaussian.py`, for large tables. Tests hold the two ways equal."""

import math
from collections.abc import Callable

import numpy as np

from gnb_core._support.arrays import Array, Names
from gnb_core._support.awkward_curves import with_stand_ins
from gnb_core._support.blocks import blocks, is_large, slices, strips
from gnb_core._support.logs import FLOOR
from gnb_core._support.tables import NOT_FINITE, refuse

TINY, HUGE = 1e-120, 1e120  # numbers between these can be squared in a float


def must_fit(x: Array, groups: list[Array], weights: Array | None) -> bool:
    """Whether the table is large or weighted, or has numbers that cannot be squared."""
    return weights is not None or is_large(x, len(groups)) or not can_be_squared(x)


def can_be_squared(x: Array) -> bool:
    size = np.abs(x, dtype=float)
    return not ((size > HUGE) | ((size < TINY) & (size > 0))).any()


def fit(
    x: Array, groups: list[Array], weights: Array | None, names: Names, ddof: int
) -> tuple[Array, Array]:
    """Each class's means and standard deviations."""
    if weights is not None:  # n - ddof needs every row to count at least once
        weights = weights / min(weights.min(), 1)
    n, mean, squares = np.concatenate(
        [[_moments(strip, rows, weights) for rows in groups] for strip in strips(x)], axis=2
    ).swapaxes(0, 1)
    size = np.fmax.reduce(abs(mean))
    extreme = ~(squares.max(axis=0) < HUGE**2) | (size > HUGE) | ((size > 0) & (size < TINY))
    if extreme.any():  # work in other units
        refuse(np.isinf(x), x, names, NOT_FINITE)
        unit = np.where(extreme, np.fmax.reduce(abs(x)), 1)
        if (unit != 1).any():
            mean, sd = fit(x / unit, groups, weights, names, ddof)
            return mean * unit, sd * unit
    mean, variance = with_stand_ins(n, mean, squares / (n - ddof), ddof, x.dtype)
    return mean, np.sqrt(variance)


def _moments(x: Array, rows: Array, weights: Array | None) -> tuple[Array, Array, Array]:
    """Per feature, over the chosen rows: how many values, their mean, and sum((x - mean)^2)."""
    n, total, squares = np.zeros((3, x.shape[1]))
    # Measuring from one of the values keeps the sums small, and exactly 0 for a constant.
    origin = x[rows[0] if weights is None else rows[weights[rows].argmax()]].astype(float)
    for gaps, times in blocks(x, rows, weights):
        if math.isnan(origin.sum()):
            origin = np.where(np.isnan(origin), np.fmax.reduce(gaps), origin)
        gaps -= origin
        sums = times @ gaps
        if math.isnan(sums.sum()):
            missing = np.isnan(gaps)
            gaps[missing] = 0
            sums, n = times @ gaps, n + times @ ~missing
        else:
            n += times.sum()
        gaps *= gaps
        total += sums
        squares += times @ gaps
    shift = total / np.maximum(n, 1)
    return n, origin + shift, squares - total * shift


def centre_of(mean: Array, sd: Array) -> Array:
    """For each feature, the mean of its narrowest curve. Measuring from there loses least."""
    return mean[sd.argmin(axis=0), np.arange(mean.shape[1])]


def multiplied_out(mean: Array, sd: Array, centre: Array) -> tuple[Array, Array, Array, Array]:
    """Each log density as a u^2 + b u + c, where u = x - centre, and whether that is sound.

    It is not where the classes lie hundreds of standard deviations apart, since digits are lost.
    """
    per_sd = np.where(sd > 0, 1 / sd, 0)
    z = (centre - mean) * per_sd
    c = np.where(sd > 0, np.log(per_sd / math.sqrt(2 * math.pi)) - 0.5 * z * z, 0)
    return -0.5 * per_sd**2, -z * per_sd, c, ((abs(z) < 500) & (sd < HUGE)).all(axis=(-2, -1))


@np.errstate(all="ignore")
def log_likelihood(x: Array, mean: Array, sd: Array, textbook: Callable[[Array], Array]) -> Array:
    """The log densities added up, by class and row, as two matrix products.

    Those lose digits for a row that lies far from every class, so such rows go to `textbook`.
    """
    centre = centre_of(mean, sd)
    a, b, c, sound = multiplied_out(mean, sd, centre)
    total, far = np.empty((len(mean), len(x))), np.arange(len(x))
    if sound:
        constant = c.sum(axis=1, keepdims=True)
        for rows in slices(len(x), x.shape[1], len(mean)):
            u = x[rows] - centre
            linear = b @ u.T + constant
            if math.isnan(linear[0].sum()):
                missing = np.isnan(u)
                u[missing] = 0
                linear = b @ u.T + c @ (1.0 - missing.T)
            u *= u
            np.add(a @ u.T, linear, out=total[:, rows])
        if total.min() > FLOOR:
            return total
        far = np.flatnonzero(~(total.max(axis=0) > FLOOR) | np.isinf(total).any(axis=0))
    for some in slices(len(far), mean.size):
        total[:, far[some]] = textbook(x[far[some]])
    return total
