"""Measurements of any shape: cut each feature into ten bins, and count. See lesson 07."""

from collections.abc import Iterator

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core._support.bins import bin_numbers, by_feature, quantile_edges
from gnb_core.likelihoods.counted import Counted

BINS = 10


class Binned(Counted):
    """p(value | class) is the height of that class's histogram: a bin's share over its width.

    The bins hold about equally many training rows, and all classes have the same ones. A value
    beyond the first or the last bin counts as in it.
    """

    def fit(self, x: Array, groups: list[Array], weights: Array | None) -> None:
        """Find each feature's `edges`, and the `log_heights` of its bins in each class."""
        self.edges, self.log_heights = [], []
        for values in by_feature(x, self.names):
            edges = quantile_edges(values, weights, BINS)
            bins, widths = bin_numbers(values, edges), edges[1:] - edges[:-1]
            # Bin 0 stays 0: it is where a missing value is looked up.
            log_heights = np.zeros((len(groups), len(edges)))
            if len(widths) > 1:  # a feature that never varies has one bin, and drops out
                log_shares = self.log_shares(bins, len(widths), groups, weights)
                log_heights[:, 1:] = log_shares - np.log(widths)
            self.edges.append(edges)
            self.log_heights.append(log_heights)

    def each_term(self, x: Array) -> Iterator[Array]:
        features = zip(by_feature(x, self.names), self.edges, self.log_heights, strict=True)
        for values, edges, log_heights in features:
            yield log_heights.take(bin_numbers(values, edges), axis=1)
