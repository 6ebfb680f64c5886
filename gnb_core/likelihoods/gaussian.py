"""Measurements: one normal curve for each class and feature, as in lessons 04 and 05.

NumPy does the arithmetic for all rows, classes and features at once, so there are few loops. A
missing value is written as NaN, "not a number", and is left out.
"""

import math

import numpy as np

from gnb_core._support import awkward_curves, fast_gaussian
from gnb_core._support.arrays import Array
from gnb_core._support.blocks import is_large
from gnb_core.likelihoods.base import Likelihood


def summarize(values: Array, ddof: int) -> tuple[Array, Array, Array]:
    """The number, the mean and the variance of each feature's values in one class."""
    n = (~np.isnan(values)).sum(axis=1)  # axis=1: one result for each feature
    mean = total(values) / n
    squares = (values - mean[:, None]) ** 2
    variance = total(squares) / (n - ddof)
    return n, mean, variance


def total(values: Array) -> Array:
    """The sum of each feature's values, without the missing ones."""
    return np.where(np.isnan(values), 0, values).sum(axis=1)


def log_normal_density(x: Array, mu: Array, sigma: Array) -> Array:
    """The log of exp(-z^2 / 2) / (sigma * sqrt(2 pi))."""
    z = (x - mu) / sigma
    width = sigma * math.sqrt(2 * math.pi)
    return -0.5 * z**2 - np.log(width)


class Gaussian(Likelihood):
    """p(value | class) is the height of that class's normal curve at the value."""

    @np.errstate(all="ignore")  # 0 / 0 gives NaN without a warning
    def fit(self, x: Array, groups: list[Array], weights: Array | None) -> None:
        """Find `mean` and `sd`. Each has a row for each class and a column for each feature."""
        if fast_gaussian.must_fit(x, groups, weights):
            self.mean, self.sd = fast_gaussian.fit(x, groups, weights, self.names, self.ddof)
            return
        features = x.T.astype(float)  # .T gives each feature a row
        summaries = [summarize(features.take(rows, axis=1), self.ddof) for rows in groups]
        n, mean, variance = np.array(summaries).swapaxes(0, 1)
        # A variance of 0 gives no curve, so it is replaced by a stand-in. See lesson 07.
        mean, variance = awkward_curves.with_stand_ins(n, mean, variance, self.ddof, x.dtype)
        self.mean, self.sd = mean, np.sqrt(variance)

    @np.errstate(all="ignore")
    def log_terms(self, x: Array) -> Array:
        """The log density of every value, under each class's curve for its feature."""
        x = awkward_curves.within_reach(x, self.mean, self.sd, self.names)
        terms = log_normal_density(x, self.mean[:, None], self.sd[:, None])
        # A missing value, or a feature that never varies, gave NaN. Adding 0 leaves it out.
        terms[np.isnan(terms)] = 0
        return terms

    def log_likelihood(self, x: Array) -> Array:
        """The terms added up. A large table takes a quicker way to the same numbers."""
        if is_large(x, len(self.mean)):
            return fast_gaussian.log_likelihood(x, self.mean, self.sd, super().log_likelihood)
        return super().log_likelihood(x)
