"""Cross-validation of Naive Bayes, of each feature alone and of its rivals, on the same folds."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from gnb_core._support.arrays import Array
from gnb_core._support.shuffling import shuffler
from gnb_core.assumptions.calibration import brier_score
from gnb_core.evaluate import each_fold
from gnb_core.likelihoods import words
from gnb_core.model import NaiveBayes
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import LONG, Folds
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
    for fold, (model, test, seen) in enumerate(each_fold(X, y, folds.numbers, plan.model())):
        progress(f"Naive Bayes, fold {fold + 1} of {folds.numbers.max() + 1}")
        train, held = np.delete(np.arange(len(X)), test), X.take(test)
        made.append(repair := trials.choose(folds, train))
        logs = model.predict_log_proba(held)
        textbook[test] = seen[logs.argmax(axis=1)]
        if repair.bins:
            model = plan.model(bins=True).fit(X.take(train), y.take(train))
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


class _Logistic(LogisticRegression):
    """scikit-learn's, which also accepts a fold that leaves one class to train on."""

    def fit(self, X: Any, y: Any) -> Self:
        if y.nunique() > 1:
            return super().fit(X, y)
        self.classes_, self.coef_, self.intercept_ = y.unique(), np.zeros((1, X.shape[1])), 0.0
        return self


# NumPy's threads and SciPy's get in each other's way in this solver: one alone is far faster.
@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def logistic(plan: Plan, folds: Folds, progress: Progress) -> Array:
    """Each row's class by logistic regression. Every step that learns does so inside the fold."""
    inputs, measured, counted, texts = {}, list[str](), list[str](), list[str]()
    for number, ((_, column), kind) in enumerate(
        zip(plan.features().items(), plan.feature_kinds.values(), strict=True)
    ):
        if kind == "categorical":
            group, values = counted, pd.factorize(column)[0]
        elif kind == "text":  # the extra word is the vocabulary of a fold that has no other
            group, values = texts, (column.astype("string").fillna("") + " _").to_numpy()
        else:
            group, values = measured, column.to_numpy(float, na_value=np.nan)
        inputs[str(number)] = values
        group.append(str(number))
    X = pd.DataFrame(inputs)
    scaled = make_pipeline(StandardScaler(), SimpleImputer(keep_empty_features=True, copy=False))
    steps = make_column_transformer(
        (scaled, measured),
        (OneHotEncoder(handle_unknown="ignore"), counted),
        *((CountVectorizer(analyzer=words), name) for name in texts),
    )
    tolerance = 1e-4 if len(X) <= LONG else 1e-3
    rival = make_pipeline(steps, _Logistic(max_iter=200, tol=tolerance))
    predicted = np.empty_like(folds.codes)
    trained = each_fold(X, pd.Series(folds.codes), folds.numbers, rival)
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        warnings.filterwarnings("ignore", "scipy.optimize: The `disp`")  # older scikit-learn
        for fold, (model, test, _) in enumerate(trained):
            progress(f"Logistic regression, fold {fold + 1} of {folds.numbers.max() + 1}")
            predicted[test] = model.predict(X.iloc[test])
    return predicted


def leaks(plan: Plan, folds: Folds, features: pd.DataFrame) -> list[Any]:
    """The features that predict the class suspiciously well alone."""
    if len(plan.table) < 20 or len(features) < 2:
        return []
    wrong, labels = 1 - features["alone"], features.index.map(plan.kinds) == "categorical"
    # The class under another name, perhaps with a few slips, beside features that say little.
    slips = np.where(labels & (1 - features["without"] > 4 * wrong + 0.02), 0.03, 0.01)
    perfect = wrong <= np.minimum(slips, (1 - folds.guessed.mean()) / 10)
    # A class that was made by cutting a measurement into ranges: the curves blur the cuts.
    measured = [name for name in features.index[:20] if name in plan.measured]
    ranges = plan.features()[measured].groupby(folds.codes)
    low, high, enough = ranges.min(), ranges.max(), (ranges.count() >= 5).sum() >= 2
    cut = [n for n in measured if enough[n] and (np.sort(low[n])[1:] > np.sort(high[n])[:-1]).all()]
    suspects = perfect | features.index.isin(cut)
    if folds.tie and not folds.tie.timed and len(folds.codes) < 50 * folds.class_effect:
        # With so few subjects, an honest measurement often parts the classes cleanly.
        suspects &= ~features.index.isin(measured)
    return features.index[suspects].tolist()
