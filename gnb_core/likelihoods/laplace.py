"""Laplace's correction, for every kind of feature that counts: lesson 09."""

import numpy as np

from gnb_core._support.arrays import Array


def fractions(counts: Array, alpha: float) -> tuple[Array, Array]:
    """The numerators, count + alpha, and their sum over the last axis, which is the denominator."""
    # With no counts and no alpha every share would be 0 / 0. Adding 1 gives equal shares.
    numerators = counts + (alpha or ~counts.any(axis=-1, keepdims=True))
    return numerators, numerators.sum(axis=-1, keepdims=True)


def shares(counts: Array, alpha: float) -> Array:
    """Counts as probabilities that add up to 1 along the last axis.

    >>> shares(np.array([[3, 0], [0, 0]]), alpha=1)
    array([[0.8, 0.2],
           [0.5, 0.5]])
    """
    return np.divide(*fractions(counts, alpha))
