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
from gnb_core.evaluate import divisions
from gnb_core.model import NaiveBayes
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import FEW, Folds

INNER = 3  # folds within the training rows
LEAST_ROWS, MOST_CELLS = 3000, 300_000  # a larger table tries the repairs on a sample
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
        # Whole folds are joined, so that rows which belong together still stay together.
        used, places = np.unique(folds.numbers[rows], return_inverse=True)
        if not self.models or len(rows) < FEW or len(used) < 2:
            return Repair()
        tests = [rows[test] for _, test in divisions(places * INNER // len(used))]
        rows = np.concatenate(tests)
        joints = [np.hstack([*model.log_joints(tests, rows)]) for model in self.models]
        right = [logs.argmax(axis=0) == folds.codes[rows] for logs in joints]
        bins = folds.compare(right[-1], right[0], rows, level=0.1) > 0  # 5% on one side
        # Only a fair number of mistakes can show that the model should be surer than it is.
        highest = HIGHEST if (~right[bins]).sum() >= FEW else 1
        return Repair(
            bins, best_power(joints[bins], folds.codes[rows], highest), right[bins].mean()
        )


def best_power(logs: Array, codes: Array, highest: float) -> float:
    """The power that gives the lowest Brier score to these log joints, by class and row.

    Log loss would let a few rows that are far from every curve make all the others too unsure.
    """
    truth = np.equal.outer(np.arange(len(logs)), codes)

    def brier(log_power: Any) -> float:
        return float(((softmax(np.exp(log_power) * logs, axis=0) - truth) ** 2).sum())

    ends = np.log([LOWEST, highest])
    best = minimize_scalar(brier, bounds=ends, method="bounded", options={"xatol": 0.02})
    return float(np.exp(best.x)) if best.fun < brier(0) - 1e-9 else 1.0
