"""Cross-validation of Naive Bayes, and of each feature alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import softmax

from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import shuffler
from gnb_core.assumptions.calibration import brier_score
from gnb_core.evaluate import divisions
from gnb_core.model import NaiveBayes
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import Folds
from gnb_core.reporting.repairs import Repair, Trials

Progress = Callable[[str], object]
BAYES, GUESS, LOGISTIC = "Naive Bayes", "Always the commonest class", "Logistic regression"
TEXTBOOK = "Naive Bayes with normal curves only"
UNLEAKED = "Naive Bayes without the possible leaks"
MOST_TERMS = 3_000_000  # rows x classes x features that one fold spends on single features


@dataclass(frozen=True)
class Run:
    """Naive Bayes on one set of folds. Each row's results come from the other folds."""

    folds: Folds
    posteriors: Array
    untempered: Array
    textbook_right: Array  # whether each row is right with no repairs
    repairs: list[Repair]  # by fold
    features: pd.DataFrame  # what each can do

    @property
    def right(self) -> Array:
        return np.equal(self.untempered.argmax(axis=1), self.folds.codes)

    @cached_property
    def lead(self) -> int:
        return self.folds.lead(self.untempered)


def hardest_run(plan: Plan, ways: list[Folds], trials: Trials, progress: Progress) -> Run:
    """`naive_bayes` on the folds that flatter it least, since any of the ties may be the one."""
    runs = [naive_bayes(plan, folds, trials, progress) for folds in ways]
    return min(runs, key=lambda run: (run.lead, run.right.mean()))


def naive_bayes(plan: Plan, folds: Folds, trials: Trials, progress: Progress) -> Run:
    """Cross-validate. Each fold's repairs are chosen from its own training rows."""
    posteriors, untempered = np.zeros((2, len(folds.codes), len(folds.classes)))
    textbook, made = np.empty_like(folds.codes), []
    X, sums, rows = plan.features(), np.zeros((4, len(plan.kinds))), 0
    most = max(MOST_TERMS // (len(folds.classes) * X.shape[1]), 50)
    y = pd.Series(folds.codes, X.index, "category")
    for fold, (train, test) in enumerate(divisions(folds.numbers)):
        progress(f"Naive Bayes, fold {fold + 1} of {folds.numbers.max() + 1}")
        made.append(repair := trials.choose(folds, train))
        training, held = (X.take(train), y.take(train)), X.take(test)
        model = plan.model().fit(*training)
        logs, seen = model.predict_log_proba(held), model.classes_  # a fold can lack a rare class
        textbook[test] = seen[logs.argmax(axis=1)]
        if repair.bins:
            model = plan.model(bins=True).fit(*training)
            logs = model.predict_log_proba(held)
        untempered[np.ix_(test, seen)] = np.exp(logs)
        posteriors[np.ix_(test, seen)] = repair.tempered(model, logs)
        test = shuffler(0).permutation(test)[:most]
        sums += _single_features(plan, model, X.iloc[test], folds.codes[test, None] == seen)
        rows += len(test)
    alone, without, error, prior_error = sums / rows
    found = {"strength": np.maximum(1 - error / prior_error, 0), "alone": alone, "without": without}
    features = pd.DataFrame(found, index=list(plan.kinds))
    features = features.sort_values("strength", ascending=False, kind="stable")
    return Run(folds, posteriors, untempered, textbook == folds.codes, made, features)


def _single_features(plan: Plan, model: NaiveBayes, rows: pd.DataFrame, truth: Array) -> Array:
    """Per feature: rows right with it alone and without it, its squared error, and the prior's."""
    terms, prior = model.log_terms(rows), model.prior_.to_numpy()[:, None]
    terms, clues = np.split(terms, [len(plan.kinds)], axis=2)
    terms[:, :, [name in plan.missing_codes for name in plan.kinds]] += clues
    terms -= terms.max(axis=1, keepdims=True)
    alone = terms + np.log(prior)
    without = terms.sum(axis=2, keepdims=True) - terms + np.log(prior)
    right = [np.take_along_axis(truth, s.argmax(axis=1), axis=1).sum(0) for s in (alone, without)]
    errors = [len(rows) * brier_score(p, truth[..., None]) for p in (softmax(alone, 1), prior)]
    return np.array(np.broadcast_arrays(*right, *errors))
