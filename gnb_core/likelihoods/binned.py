"""Measurements of any shape: cut each feature into ten bins, and count. See lesson 07."""

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core._support.bins import bin_numbers, by_feature, quantile_edges
from gnb_core._support.logs import log
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.laplace import shares

BINS = 10


class Binned(Likelihood):
    """p(value | class) is the height of that class's histogram: a bin's share over its width.

    The bins hold about equally many training rows, and all classes have the same ones. A value
    beyond the first or the last bin counts as in it.
    """

    def fit(self, x: Array, groups: list[Array], weights: Array | None) -> None:
        """Find each feature's `edges`, and the `log_heights` of its bins in each class."""
        self.edges, self.log_heights = [], []
        for values in by_feature(x, self.names):
            edges = quantile_edges(values, weights, BINS)
            bins, size = bin_numbers(values, edges), len(edges)
            counts = [
                np.bincount(bins[rows], None if weights is None else weights[rows], size)[1:]
                for rows in groups
            ]
            # Bin 0 stays 0: it is where a missing value is looked up.
            log_heights = np.zeros((len(groups), size))
            if size > 2:  # a feature that never varies has one bin, and drops out
                log_heights[:, 1:] = log(shares(np.array(counts), self.alpha)) - log(np.diff(edges))
            self.edges.append(edges)
            self.log_heights.append(log_heights)

    def log_terms(self, x: Array) -> Array:
        features = enumerate(by_feature(x, self.names))
        return np.stack([self._term(j, values) for j, values in features], axis=2)

    def log_likelihood(self, x: Array) -> Array:
        # One feature at a time, so that a long table never holds all its terms at once.
        total = np.zeros((len(self.log_heights[0]), len(x)))
        for j, values in enumerate(by_feature(x, self.names)):
            total += self._term(j, values)
        return total

    def _term(self, feature: int, values: Array) -> Array:
        return self.log_heights[feature].take(bin_numbers(values, self.edges[feature]), axis=1)
