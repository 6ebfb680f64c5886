"""Two repairs to the textbook model, each made only as far as the training rows call for it.

Bins replace normal curves that fit badly (lesson 07). Tempering raises every joint to one power,
which makes the posteriors less sure and leaves the winner as it is (lesson 13).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from gnb_core._refits import Refits
from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import shuffler
from gnb_core.assumptions.calibration import brier_score
from gnb_core.evaluate import divisions
from gnb_core.model import NaiveBayes
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import FEW, Folds

INNER = 3  # folds within the training rows
SMALL = 500  # rows; with fewer, curves that learn from only two thirds seem worse than they are
GAP = 0.02  # allowed between the mean confidence and the accuracy
LEAST_ROWS, MOST_CELLS = 2000, 120_000  # a larger table tries the repairs on a sample
UNDO = "For the model with no repairs, use textbook=True."
LOWEST, HIGHEST = 1e-4, 3.0  # powers


@dataclass(frozen=True)
class Repair:
    """Whether measurements get bins, the power of the joints, and the accuracy in the trial."""

    bins: bool = False
    power: float = 1.0
    accuracy: float = 0.0

    @property
    def changes(self) -> str:
        """What this does to the model, in words."""
        bins = "Bins beat normal curves here, so each measurement is cut into ten bins."
        tempered = (
            f"The probabilities are tempered: each joint is raised to the power {self.power:.2g}, "
            "which changes no prediction."
        )
        return " ".join([bins] * self.bins + [tempered] * (self.power != 1))

    def powers(self, model: NaiveBayes, logs: Array) -> Array:
        """The power for each row of the model's log posteriors, as a column."""
        # With no evidence there is none to count twice, so the prior stands.
        unmoved = abs(logs - np.log(model.prior_.to_numpy())).max(axis=1, keepdims=True) < 1e-9
        return np.where(unmoved, 1, self.power)

    def tempered(self, model: NaiveBayes, logs: Array) -> Array:
        """The posteriors after tempering, from the model's log posteriors."""
        return np.asarray(softmax(self.powers(model, logs) * logs, axis=1))


class Trials:
    """Tries the repairs by cross-validation within some of a plan's rows."""

    def __init__(self, plan: Plan) -> None:
        X, y = plan.features(), plan.table[plan.target].astype("category")
        wanted = [] if plan.textbook else [False, True] if plan.binnable else [False]
        self.models = [Refits(plan.model(bins), X, y) for bins in wanted]
        self.most = max(MOST_CELLS // X.shape[1], LEAST_ROWS)

    def for_new_rows(self, ways: list[Folds]) -> Repair:
        """The repair that all the rows call for, on the folds that flatter the model least."""
        repairs = [self.choose(folds, np.arange(len(folds.codes))) for folds in ways]
        return min(repairs, key=lambda repair: repair.accuracy)

    def choose(self, folds: Folds, rows: Array) -> Repair:
        """The repair that these rows call for. No other row plays a part."""
        rows = np.sort(shuffler(0).permutation(rows)[: self.most])
        used, numbers = np.unique(folds.numbers[rows], return_inverse=True)
        if not self.models or len(rows) < FEW or len(used) < 2:
            return Repair()
        # Whole folds are joined, so that rows which belong together still stay together.
        joints = [_held_out(model, rows, numbers % INNER) for model in self.models]
        codes = folds.codes[rows]
        right = [logs.argmax(axis=0) == codes for logs in joints]
        bins = folds.compare(right[-1], right[0], rows) > 0
        logs = joints[bins]
        if len(rows) < SMALL and not bins:
            logs = _held_out(self.models[0], rows, numbers)
        return Repair(bins, best_power(logs, codes), right[bins].mean())


def _held_out(model: Refits, rows: Array, numbers: Array) -> Array:
    """The log joints of these rows, each from a model that learnt from their other folds."""
    tests = [test for _, test in divisions(numbers)]
    logs = np.hstack([*model.log_joints([rows[test] for test in tests], rows)])
    return logs[:, np.concatenate(tests).argsort()]


def best_power(logs: Array, codes: Array) -> float:
    """The power for these log joints, which are by class and row.

    It has the lowest Brier score among those that bring the mean confidence close to the accuracy.
    Log loss would let a few rows that are far from every curve make all the others too unsure.
    """
    truth = np.equal.outer(np.arange(len(logs)), codes)
    accuracy = np.mean(logs.argmax(axis=0) == codes)

    def loss(log_power: Any) -> float:
        posteriors = softmax(np.exp(log_power) * logs, axis=0)
        gap = abs(posteriors.max(axis=0).mean() - accuracy)
        return float(brier_score(posteriors.T, truth.T) + max(gap - GAP, 0))

    # Only a fair number of mistakes can show that the model should be surer than it is.
    ends = np.log([LOWEST, HIGHEST if (1 - accuracy) * len(codes) >= FEW else 1])
    best = minimize_scalar(loss, bounds=ends, method="bounded", options={"xatol": 0.02})
    return float(np.exp(best.x)) if best.fun < loss(0) - 1e-9 else 1.0
