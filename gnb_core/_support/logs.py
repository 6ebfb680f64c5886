"""Logarithms, and sums of them that lose nothing."""

import numpy as np

from gnb_core._support.arrays import Array

FLOOR = -1e5  # e to this power is 0 in a float, yet a sum of this size keeps ten decimals


@np.errstate(divide="ignore")
def log(p: Array) -> Array:
    """The logarithm, with log 0 = minus infinity and no warning about it."""
    return np.log(p)


def add_up(terms: Array) -> Array:
    """Add log densities, given by class, row and feature, over the features.

    A value that is far from every class has a huge term, which would round the others away. Such a
    feature's terms are raised by the same amount in every class. That changes no posterior, and
    the likelihood is 0 before and after.
    """
    sums = np.einsum("crf->cr", terms)
    if sums.min(initial=0) > FLOOR:
        return sums
    best = terms.max(axis=0)
    far = (best < FLOOR) & np.isfinite(best)
    return np.einsum("crf->cr", terms - np.where(far, best, 0) + FLOOR * far)


def largest(log_joint: Array) -> Array:
    """Each example's largest log joint, or an error if all its joints are 0."""
    best = log_joint.max(axis=0)
    if best.min(initial=0) == -np.inf:
        raise ValueError(
            f"Every class rules out row {best.argmin()} (counting from 0): each has a count or "
            "a prior of zero for it. Train with alpha above 0, so that no count is zero."
        )
    return best
