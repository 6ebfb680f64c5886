"""Which rows are tested together, and how much a result on those folds can show."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, stats
from scipy.sparse.csgraph import connected_components

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes
from gnb_core._support.shuffling import fold_numbers
from gnb_core.evaluate import wilson_interval
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.drift import drift_explains
from gnb_core.reporting.ties import Tie

LONG = 20_000  # rows
FEW = 10  # rows; with fewer, a class cannot be in every fold
PARTS = 3  # groups in a stretch of time: ten stretches alone are too few for a test


@dataclass(frozen=True)
class Folds:
    """Each row's class, fold and group. A group counts as one case, and lies in one fold."""

    classes: Array
    codes: Array
    numbers: Array
    groups: Array
    tie: Tie | None
    copies: int  # rows with the features of an earlier row, which chance explains poorly
    matches: int  # such rows that it explains well

    @property
    def guessed(self) -> Array:
        """Whether each row is of the commonest class."""
        return np.equal(self.codes, np.bincount(self.codes).argmax())

    def score(self, right: Array, rows: Any = slice(None)) -> dict[str, float]:
        """The share that is right, with a Wilson interval on what the rows are worth."""
        right, groups = right[rows], self.groups[rows]
        # Rows that are all right show no likeness in their results, but may in their class.
        alike = max(_design_effect(right, groups), self.class_effect)
        worth: Any = len(right) / np.clip(alike, 1, np.bincount(groups)[groups].mean())
        low, high = wilson_interval(right.mean() * worth, worth)
        return {"right": int(right.sum()), "share": float(right.mean()), "low": low, "high": high}

    @cached_property
    def class_effect(self) -> float:
        """How many rows make one case, to judge by how far a group's rows share their class."""
        return _design_effect(self.guessed, self.groups)

    def compare(self, one: Array, other: Array, rows: Any = slice(None)) -> int:
        """1 if `one` is right more often, -1 if `other` is, and 0 if luck could explain the gap.

        The two hold a result for each of `rows`. The level is 5%. The test is McNemar's exact one,
        or a t-test where groups differ in how many rows they win or lose.
        """
        gaps = np.bincount(pd.factorize(self.groups[rows])[0], one.astype(int) - other)
        wins, losses = int((gaps > 0).sum()), int((gaps < 0).sum())
        if not gaps.sum():
            return 0
        if np.ptp(gaps) and abs(gaps).max() > 1:
            luck = stats.ttest_1samp(gaps, 0).pvalue
        else:
            luck = stats.binomtest(wins, wins + losses).pvalue
        return int(np.sign(gaps.sum())) if luck < 0.05 else 0

    def lead(self, posteriors: Array) -> int:
        """`compare` for a model against the guess. A lead that drift explains is none."""
        lead = self.compare(posteriors.argmax(axis=1) == self.codes, self.guessed)
        return 0 if lead > 0 and self.drifts(posteriors) else lead

    def drifts(self, posteriors: Array) -> bool:
        """Whether the rows are in time, and slow change could explain a model's success."""
        tie = self.tie
        return tie is not None and tie.timed and drift_explains(tie.keys, self.codes, posteriors)


def make_folds(plan: Plan) -> list[Folds]:
    """Ten folds, or five for a long table: one set for each thing that ties rows together.

    With no tie and no copies, they are those of `out_of_fold`.
    """
    classes, codes = encode_classes(plan.table[plan.target])
    codes, count = codes.astype(int), 10 if len(codes) <= LONG else 5
    originals, matches = _originals(plan, codes)
    copies = len(codes) - len(np.unique(originals))
    ties: list[Tie | None] = [*plan.ties] or [None]
    found = []
    for tie in ties:
        if tie and tie.timed:
            times = tie.keys[originals]  # a copy goes with its original, while any time is left
            parts = _stretches(times if np.ptp(times) else tie.keys, codes, count)
            groups, numbers = (
                np.unique(k, return_inverse=True)[1] for k in (parts, parts // PARTS)
            )
        else:
            keys = _joined(tie.keys, originals) if tie else originals
            _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
            numbers = fold_numbers(codes[firsts], min(count, len(firsts)))[groups]
        found.append(Folds(classes, codes, numbers, groups, tie, copies, matches))
    return found


def _joined(keys: Array, originals: Array) -> Array:
    """The groups, with those that share a copied row made one, unless that makes one huge."""
    links = sparse.coo_matrix((np.ones(len(keys)), (keys, keys[originals])), (len(keys),) * 2)
    joined: Array = connected_components(links)[1][keys]
    return joined if np.bincount(joined).max() <= len(keys) / 5 else keys


def _stretches(times: Array, codes: Array, count: int) -> Array:
    """Each row's part of the time. Every `PARTS` of them, in order, make one of `count` folds."""

    def cut(own: Any) -> Array:
        return (stats.rankdata(own, "min") - 1) * count * PARTS // len(own)

    parts = cut(times)
    if parts.max() < PARTS:  # nearly all the rows have the last date
        return np.unique(times, return_inverse=True)[1] * PARTS
    rows = pd.crosstab(parts // PARTS, codes)
    if len(rows) == count and ((rows.max() > 0.6 * rows.sum()) & (rows.sum() >= FEW)).any():
        # One stretch would take most of a class out of training, so cut each class's own time.
        return pd.Series(times).groupby(codes).transform(cut).to_numpy()
    return parts


def _originals(plan: Plan, codes: Array) -> tuple[Array, int]:
    """For each row, the row that it is a copy of, or itself. And how many rows match by chance.

    Among a few yes-or-no answers, different cases often match. Holding all such rows out
    together would test the model on a case that it is never allowed to learn.
    """
    X, rows = plan.table[list(plan.kinds)], np.arange(len(codes))
    patterns = pd.factorize(pd.util.hash_pandas_object(X, index=False))[0]
    firsts = np.unique(patterns, return_index=True)[1]
    if len(firsts) == len(rows):
        return rows, 0
    # How many others of its class would each distinct row match, if the features were independent?
    own = codes[firsts]
    peers = np.bincount(own)[own]
    twins = np.maximum(peers - 1.0, 1)
    for name, column in X.iloc[firsts].items():
        cells = pd.factorize(pd.factorize(column)[0] * (own.max() + 1) + own)[0]
        twins *= np.bincount(cells)[cells] / peers
        if plan.kinds[name] == "text":  # nobody writes the same sentence by chance
            twins[column.notna().to_numpy()] = 0
    originals = np.where(twins[patterns] < 0.1, firsts[patterns], rows)
    if len(np.unique(originals)) < FEW:
        originals = rows
    return originals, int((originals != firsts[patterns]).sum())


def _design_effect(values: Array, groups: Array) -> float:
    """How many times the variance of a mean grows because rows in a group are alike."""
    gaps = values - values.mean()
    return float((np.bincount(groups, gaps) ** 2).sum() / (gaps @ gaps)) if gaps.any() else 1.0
