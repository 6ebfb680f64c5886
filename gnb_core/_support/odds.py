"""How each piece of evidence moves the odds of one class against another."""

import numpy as np

from gnb_core._support.arrays import Array


def leaders(log_posteriors: Array) -> Array:
    """The places of each row's winner, and of each row's runner-up. Takes a column per class."""
    return np.argsort(-log_posteriors, axis=1, kind="stable")[:, :2].T


def log_factors(log_prior: Array, terms: Array, one: Array, other: Array) -> Array:
    """For each row, the log of the prior's factor on the odds, then that of each feature's.

    `terms` is by row, class and feature. `one` and `other` hold a class's place for each row.
    """
    rows = np.arange(len(terms))
    top, bottom = (np.c_[log_prior[side], terms[rows, side]] for side in (one, other))
    # Evidence that rules out both classes favours neither.
    return np.subtract(top, bottom, out=np.zeros(top.shape), where=top != bottom)
