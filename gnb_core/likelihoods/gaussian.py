"""Measurements: one normal curve for each class and feature, as in lessons 04 and 05."""

import math

import numpy as np

from gnb_core._support.arrays import Array
from gnb_core._support.blocks import blocks, slices, strips
from gnb_core._support.tables import NOT_FINITE, refuse
from gnb_core.likelihoods.base import Likelihood

ROOT_TWO_PI = math.sqrt(2 * math.pi)
TINY, HUGE = 1e-140, 1e140  # numbers between these can be squared in a float


class Gaussian(Likelihood):
    """p(x | class) = exp(-z^2 / 2) / (sd * sqrt(2 pi)), where z = (x - mean) / sd."""

    def fit(self, x: Array, groups: list[Array]) -> None:
        with np.errstate(all="ignore"):
            self.mean, self.sd = self._summarize(x, groups)
            # A feature that never varies has sd 0. It tells no classes apart, so it drops out.
            self.per_sd = np.where(self.sd > 0, 1 / self.sd, 0)
            self.log_peak = np.where(self.sd > 0, np.log(self.per_sd / ROOT_TWO_PI), 0)
            # For `_quick`: each curve's own z at a centre, which is the narrowest curve's mean.
            self.centre = self.mean[self.sd.argmin(axis=0), np.arange(x.shape[1])]
            z = (self.centre - self.mean) * self.per_sd
            self.a, self.b = -(self.per_sd**2) / 2, -z * self.per_sd
            self.c = self.log_peak - z * z / 2
            self.quick_is_exact = abs(z).max() < 500 and self.sd.max() < HUGE

    def log_terms(self, x: Array) -> Array:
        refuse(np.isinf(x), x, self.names, NOT_FINITE)
        # Past this reach, x - mean would round to the same number for every class.
        reach = 1e12 * (self.sd.max(axis=0) + np.ptp(self.mean, axis=0))
        x = np.clip(x, self.centre - reach, self.centre + reach)
        z = (x - self.mean[:, None]) * self.per_sd[:, None]
        terms = self.log_peak[:, None] - z * z / 2
        np.copyto(terms, 0, where=np.isnan(x))
        return terms

    def log_scores(self, x: Array) -> Array:
        with np.errstate(all="ignore"):
            scores = (
                self._quick(x) if self.quick_is_exact else np.full((len(self.a), len(x)), np.nan)
            )
            if not scores.min(initial=0) > -1e6:
                # Far from every class, one huge term would round the others away. Measuring each
                # feature against its own best class keeps them all.
                far = np.flatnonzero(~(scores.max(axis=0) > -1e6) | np.isinf(scores).any(axis=0))
                for some in slices(len(far), self.mean.size):
                    terms = self.log_terms(x[far[some]])
                    scores[:, far[some]] = np.einsum("crf->cr", terms - terms.max(axis=0))
        return scores

    def _quick(self, x: Array) -> Array:
        """The sum of `log_terms` with the square multiplied out: a u^2 + b u + c, u = x - centre.

        That is two matrix products. It loses digits when classes lie hundreds of standard
        deviations apart, so `log_scores` then takes the long way.
        """
        total = np.empty((len(self.a), len(x)))
        constant = self.c.sum(axis=1, keepdims=True)
        for rows in slices(len(x), x.shape[1], len(self.a)):
            u = x[rows] - self.centre
            linear = self.b @ u.T + constant
            if math.isnan(linear[0].sum()):
                missing = np.isnan(u)
                u[missing] = 0
                linear = self.b @ u.T + self.c @ (1.0 - missing.T)
            u *= u
            np.add(self.a @ u.T, linear, out=total[:, rows])
        return total

    def _summarize(self, x: Array, groups: list[Array]) -> tuple[Array, Array]:
        count, mean, squares = np.concatenate(
            [[moments(strip, rows) for rows in groups] for strip in strips(x)], axis=2
        ).swapaxes(0, 1)
        sd = np.sqrt(squares / (count - self.ddof))
        if sd.min() > TINY and sd.max() < HUGE:
            return mean, sd
        size = np.fmax.reduce(abs(mean))
        extreme = ~(squares.max(axis=0) < HUGE**2) | ((size > 0) & (size < TINY))
        if extreme.any():  # too large or too small to square: work in other units
            refuse(np.isinf(x), x, self.names, NOT_FINITE)
            unit = np.where(extreme, np.fmax.reduce(abs(x)), 1)
            if (unit != 1).any():
                mean, sd = self._summarize(x / unit, groups)
                return mean * unit, sd * unit
        return with_stand_ins(count, mean, squares, self.ddof)


def moments(x: Array, rows: Array) -> tuple[Array, Array, Array]:
    """Per feature, over the chosen rows: how many values, their mean, and sum((x - mean)^2)."""
    count, total, squares = np.zeros((3, x.shape[1]))
    # Measuring from one of the values keeps the sums small, and exactly 0 for a constant.
    origin = x[rows[0]].astype(float)
    for block in blocks(x, rows):
        ones, gaps = np.ones(len(block)), block - origin
        sums = ones @ gaps
        if math.isnan(sums.sum()):  # some values are missing, and perhaps the origin too
            missing = np.isnan(block)
            if np.isnan(origin).any():
                origin = np.where(np.isnan(origin), np.fmax.reduce(block), origin)
                gaps = block - origin
            gaps[missing] = 0
            sums, count = ones @ gaps, count - ones @ missing
        gaps *= gaps
        count, total, squares = count + len(block), total + sums, squares + ones @ gaps
    shift = total / np.maximum(count, 1)
    return count, origin + shift, squares - total * shift


def with_stand_ins(count: Array, mean: Array, squares: Array, ddof: int) -> tuple[Array, Array]:
    """Means and standard deviations, with a stand-in wherever the textbook gives none or 0."""
    # A class whose values never vary borrows the feature's variance within the other classes...
    pooled = squares.sum(axis=0) / np.maximum(count - ddof, 0).sum(axis=0)
    # ...or, if none varies, the variance of rounding to the smallest gap between two classes.
    gaps = np.diff(np.sort(mean, axis=0), axis=0)
    step = np.nan_to_num(np.fmin.reduce(np.where(gaps > 0, gaps, np.nan), initial=np.nan))
    stand_in = np.where(pooled > 0, pooled, step**2 / 12)
    variance = np.where(squares > 0, squares / (count - ddof), stand_in)
    # A class with no values at all gets the curve of all the classes together.
    centre = np.nan_to_num(np.nansum(count * mean, axis=0) / count.sum(axis=0))
    spread = np.nansum(squares + count * (mean - centre) ** 2, axis=0) / (count.sum(axis=0) - ddof)
    variance = np.where(count > 0, variance, np.where(stand_in > 0, spread, 0))
    return np.where(count > 0, mean, centre), np.sqrt(variance)
