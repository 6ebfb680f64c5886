"""Normal curves. A part's sums are those of all the rows, less those of its test rows."""

import numpy as np

from gnb_core._refits.parts import Batch, Pool, Scorer
from gnb_core._support import fast_gaussian
from gnb_core._support.arrays import Array
from gnb_core._support.awkward_curves import with_stand_ins
from gnb_core._support.blocks import slices
from gnb_core._support.labels import rows_by_class
from gnb_core._support.logs import FLOOR
from gnb_core.likelihoods.gaussian import Gaussian, summarize

MOST_CELLS = 2**22  # `powers` takes up to three times the table's memory
KEPT = 1e-4  # a difference that is a smaller share of its terms has lost too many digits


def suits(x: Array) -> bool:
    """Whether `Curves` can take this matrix."""
    return x.size <= MOST_CELLS and fast_gaussian.can_be_squared(x)


class Curves(Scorer):
    """With u = x - centre, fitting and scoring are both matrix products with u^2, u and 1.

    Wherever a product would lose digits, the textbook formulas answer in its place.
    """

    def __init__(self, kind: Gaussian, x: Array, pool: Pool) -> None:
        self.kind, self.x, self.pool = Gaussian(kind.names, kind.ddof, kind.alpha), x, pool
        self.kind.fit(x, rows_by_class(pool.codes), None)
        self.centre = fast_gaussian.centre_of(self.kind.mean, self.kind.sd)
        known = ~np.isnan(x)
        u = np.where(known, x - self.centre, 0)
        self.has_gaps = not known.all()
        # All three are 0 for a missing value. With none missing, one column of 1s serves all.
        ones = known if self.has_gaps else known[:, :1]
        self.powers = np.ascontiguousarray(np.hstack([u * u, u, ones]))
        self.groups = [pool.rows[pool.codes[pool.rows] == c] for c in range(pool.classes)]
        self.totals = np.array([self.powers[rows].sum(axis=0) for rows in self.groups])

    def width(self, tested: int) -> int:
        return max(max(tested, self.pool.classes) * self.powers.shape[1], len(self.x))

    @np.errstate(all="ignore")
    def log_likelihood(self, batch: Batch) -> Array:
        # The test sets are stacked. Row 0 fills up the shorter ones, and counts for nothing.
        real = np.arange(max(batch.sizes)) < np.array(batch.sizes)[:, None]
        tests = np.zeros(real.shape, int)
        tests[real] = batch.test
        powers = self.powers.take(tests, axis=0)
        codes = np.where(real, self.pool.codes[tests], -1)
        members = codes[:, None] == np.arange(self.pool.classes)[:, None]
        mean, sd = self._fit(batch, self.totals - members.astype(float) @ powers)

        a, b, c, sound = fast_gaussian.multiplied_out(mean, sd, self.centre)
        c = c if self.has_gaps else c.sum(axis=2, keepdims=True)
        scores = np.concatenate([a, b, c], axis=2) @ powers.swapaxes(1, 2)
        if not scores.min() > FLOOR:  # a row may be far from every class that its part has seen
            seen = np.where(batch.trained.T[..., None], scores, -np.inf)
            sound &= (seen.max(axis=1) > FLOOR).all(axis=1)
        for part in np.flatnonzero(~sound):
            self.kind.mean, self.kind.sd = mean[part], sd[part]
            scores[part] = self.kind.log_likelihood(self.x[tests[part]])
        return np.hstack([own[:, :size] for own, size in zip(scores, batch.sizes, strict=True)])

    def _fit(self, batch: Batch, sums: Array) -> tuple[Array, Array]:
        """Means and standard deviations from the sums of the powers, by part, class and feature."""
        ddof, features = self.kind.ddof, len(self.centre)
        squares, total, n = np.broadcast_arrays(*np.split(sums, [features, 2 * features], axis=2))
        squares = squares - total * total / n
        mean, variance = self.centre + total / n, squares / (n - ddof)

        lost = (n > 0) & (squares < KEPT * self.totals[:, :features])
        for c in np.flatnonzero(lost.any(axis=(0, 2))):
            rows, cells = self.groups[c], np.argwhere(lost[:, c])
            for part, feature in (cells[some].T for some in slices(len(cells), len(rows))):
                values = self.x[rows, feature[:, None]].astype(float)
                values[batch.is_tested[part[:, None], rows]] = np.nan
                _, mean[part, c, feature], variance[part, c, feature] = summarize(values, ddof)
        mean[n == 0] = variance[n <= ddof] = np.nan

        # Each feature gets its stand-ins apart from the others, so the parts can lie side by side.
        n, mean, variance = (np.concatenate(one, axis=1) for one in (n, mean, variance))
        both = np.array(with_stand_ins(n, mean, variance, ddof, self.x.dtype))
        mean, variance = both.reshape(2, self.pool.classes, -1, features).swapaxes(1, 2)
        return mean, np.sqrt(variance)
