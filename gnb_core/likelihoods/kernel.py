"""Measurements of any shape: a small normal curve on every training value. See lesson 07."""

import numpy as np

from gnb_core._support import awkward_curves, fast_kernel
from gnb_core._support.arrays import Array
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.gaussian import Gaussian, log_normal_density


def silverman(sd: float, n: float) -> float:
    """The bandwidth: the standard deviation of each small curve. More values allow narrower."""
    return float(sd * (0.75 * max(n, 1)) ** -0.2)


class Density:
    """One class's kernel density for one feature: the mean of the small curves."""

    def __init__(self, values: Array, weights: Array, bandwidth: float) -> None:
        self.bandwidth = bandwidth
        self.centres, times = fast_kernel.merged(values, weights, bandwidth)
        self.shares = times / times.sum()

    def log_height(self, x: Array) -> Array:
        logs = log_normal_density(x[:, None], self.centres, np.array(self.bandwidth))
        largest = logs.max(axis=1)  # taken out first, so that the curves cannot all round to 0
        return largest + np.log(np.exp(logs - largest[:, None]) @ self.shares)


class Kernel(Likelihood):
    """p(value | class) is the height of that class's kernel density at the value."""

    def fit(self, x: Array, groups: list[Array], weights: Array | None) -> None:
        """Find `densities`, by class and feature. A feature that never varies has none."""
        self.curves = Gaussian(self.names, self.ddof, self.alpha)
        self.curves.fit(x, groups, weights)
        self.densities: dict[tuple[int, int], Density] = {}
        weights = np.ones(len(x)) if weights is None else weights
        for c, j in np.argwhere(self.curves.sd > 0).tolist():
            rows = groups[c][~np.isnan(x[groups[c], j])]
            values, times = x[rows, j].astype(float), weights[rows]
            if not len(rows):  # the class takes the curve of all the classes together
                values, times = self.curves.mean[c, [j]], np.ones(1)
            bandwidth = silverman(self.curves.sd[c, j], times.sum())
            self.densities[c, j] = Density(values, times, bandwidth)

    @np.errstate(over="ignore", under="ignore")
    def log_terms(self, x: Array) -> Array:
        x = awkward_curves.within_reach(x, self.curves.mean, self.curves.sd, self.names)
        terms = np.zeros((len(self.curves.mean), x.shape[1], len(x)))
        for (c, j), density in self.densities.items():
            known = ~np.isnan(x[:, j])
            terms[c, j, known] = fast_kernel.at(
                x[known, j], density.log_height, density.bandwidth, len(density.centres)
            )
        return terms.swapaxes(1, 2)
