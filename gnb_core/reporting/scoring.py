"""Cross-validation of Naive Bayes, of each feature alone and of its rivals, on the same folds."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from scipy.stats import binomtest
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes
from gnb_core._support.shuffling import fold_numbers, shuffler
from gnb_core.evaluate import each_fold, wilson_interval
from gnb_core.likelihoods import words
from gnb_core.model import NaiveBayes
from gnb_core.reporting.choosing import Plan

Progress = Callable[[str], object]
BAYES, GUESS, LOGISTIC = "Naive Bayes", "Always the commonest class", "Logistic regression"
UNLEAKED = "Naive Bayes without the possible leaks"
LONG = 20_000  # rows
MOST_TERMS = 3_000_000  # rows x classes x features that one fold spends on single features


@dataclass(frozen=True)
class Folds:
    """Each row's class, fold and group. Copies of a row share a group, and so a fold."""

    classes: Array
    codes: Array
    numbers: Array
    groups: Array
    repeats: int  # rows whose features all equal those of an earlier row
    copied: bool  # whether chance is a poor explanation for them

    def score(self, right: Array, rows: Any = slice(None)) -> dict[str, float]:
        """The share that is right, with a Wilson interval to which copies add no certainty."""
        sizes, share = np.bincount(self.groups[rows]), float(right[rows].mean())
        worth: Any = sizes.sum() ** 2 / (sizes**2).sum()  # Kish's effective number of rows
        low, high = wilson_interval(share * worth, worth)
        return {"right": int(right[rows].sum()), "share": share, "low": low, "high": high}

    def compare(self, one: Array, other: Array) -> int:
        """1 if `one` is right more often, -1 if `other` is, and 0 if luck could explain the gap.

        This is McNemar's exact test at the 5% level, with one vote for each group.
        """
        gaps = np.bincount(self.groups, one.astype(int) - other)
        wins, losses = int((gaps > 0).sum()), int((gaps < 0).sum())
        clear = (wins - losses) * gaps.sum() > 0 and binomtest(wins, wins + losses).pvalue < 0.05
        return int(np.sign(wins - losses)) if clear else 0


def make_folds(plan: Plan) -> Folds:
    """Ten stratified folds, or five for a long table. Without copies, those of `out_of_fold`."""
    X, (classes, codes) = plan.table[list(plan.kinds)], encode_classes(plan.table[plan.target])
    groups, distinct = pd.factorize(pd.util.hash_pandas_object(X, index=False))
    repeats = len(X) - len(distinct)
    firsts = np.unique(groups, return_index=True)[1]
    # Among a few yes-or-no answers, different cases often match. Holding all such rows out
    # together would test the model on a case that it is never allowed to learn.
    prose = "text" in plan.kinds.values()
    copied = bool(repeats) and (prose or _twins_by_chance(X.iloc[firsts], codes[firsts]) < 0.1)
    if not copied or len(distinct) < 10:
        copied, groups, firsts = False, np.arange(len(X)), np.arange(len(X))
    numbers = fold_numbers(codes[firsts], min(10 if len(X) <= LONG else 5, len(firsts)))
    return Folds(classes, codes.astype(int), numbers[groups], groups, repeats, copied)


def _twins_by_chance(X: pd.DataFrame, codes: Array) -> float:
    """How many others of its class a row would match, if the features were independent."""
    sizes = np.bincount(codes)
    twins = np.maximum(sizes - 1.0, 0)
    for _, column in X.items():
        values = pd.factorize(column, use_na_sentinel=False)[0]
        cells, times = np.unique(values * len(sizes) + codes, return_counts=True)
        twins *= np.bincount(cells % len(sizes), times**2) / np.maximum(sizes, 1) ** 2
    return float(twins @ sizes / len(codes))


def naive_bayes(plan: Plan, folds: Folds, progress: Progress) -> tuple[Array, pd.DataFrame]:
    """Each row's posteriors from the other folds, and a table of what each feature can do."""
    posteriors = np.zeros((len(folds.codes), len(folds.classes)))
    X, sums, rows = plan.features(), np.zeros((4, len(plan.kinds))), 0
    most = max(MOST_TERMS // (len(folds.classes) * X.shape[1]), 50)
    trained = each_fold(X, plan.table[plan.target], folds.numbers, plan.model())
    for fold, (model, test, seen) in enumerate(trained):
        progress(f"Naive Bayes, fold {fold + 1} of {folds.numbers.max() + 1}")
        posteriors[np.ix_(test, seen)] = model.predict_proba(X.iloc[test])
        test = shuffler(0).permutation(test)[:most]
        sums += _single_features(plan, model, X.iloc[test], folds.codes[test, None] == seen)
        rows += len(test)
    alone, without, error, prior_error = sums / rows
    found = {"strength": np.maximum(1 - error / prior_error, 0), "alone": alone, "without": without}
    features = pd.DataFrame(found, index=list(plan.kinds))
    return posteriors, features.sort_values("strength", ascending=False, kind="stable")


def _single_features(plan: Plan, model: NaiveBayes, rows: pd.DataFrame, truth: Array) -> Array:
    """Per feature: rows right with it alone and without it, its squared error, and the prior's."""
    terms, prior = model.log_terms(rows), model.prior_.to_numpy()[:, None]
    terms, clues = np.split(terms, [len(plan.kinds)], axis=2)
    terms[:, :, [name in plan.missing_codes for name in plan.kinds]] += clues
    terms -= terms.max(axis=1, keepdims=True)
    alone = terms + np.log(prior)
    without = terms.sum(axis=2, keepdims=True) - terms + np.log(prior)
    right = [np.take_along_axis(truth, s.argmax(axis=1), axis=1).sum(0) for s in (alone, without)]
    errors = [((p - truth[..., None]) ** 2).sum(axis=(0, 1)) for p in (softmax(alone, 1), prior)]
    return np.array(np.broadcast_arrays(*right, *errors))


# NumPy's threads and SciPy's get in each other's way in this solver: one alone is far faster.
@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def logistic(plan: Plan, folds: Folds, progress: Progress) -> Array:
    """Each row's class by logistic regression. Every step that learns does so inside the fold."""
    inputs, measured, counted, texts = {}, list[str](), list[str](), list[str]()
    for number, (name, kind) in enumerate(plan.kinds.items()):
        column = plan.table[name]
        if kind == "categorical":
            group, values = counted, pd.factorize(column)[0]
        elif kind == "text":  # the extra word is the vocabulary of a fold that has no other
            group, values = texts, (column.astype("str").fillna("") + " _").to_numpy()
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
    model = make_pipeline(steps, LogisticRegression(max_iter=200, tol=tolerance))
    predicted, total = np.empty_like(folds.codes), folds.numbers.max() + 1
    for fold in range(total):
        progress(f"Logistic regression, fold {fold + 1} of {total}")
        test = folds.numbers == fold
        y = folds.codes[~test]
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            predicted[test] = model.fit(X[~test], y).predict(X[test]) if np.ptp(y) else y[0]
    return predicted


def leaks(plan: Plan, features: pd.DataFrame, guess: float) -> list[Any]:
    """The features that predict the class suspiciously well alone. `guess` is the baseline."""
    if len(plan.table) < 20 or len(features) < 2:
        return []
    wrong = 1 - features["alone"]
    perfect = wrong <= min(0.01, (1 - guess) / 10)
    towering = (wrong <= (1 - guess) / 5) & (1 - features["without"] > 4 * wrong + 0.02)
    # A class that was made by cutting a measurement into ranges: the curves blur the cuts.
    measured = [name for name in features.index[:20] if plan.kinds[name] == "gaussian"]
    ranges = plan.table[measured].groupby(plan.table[plan.target])
    low, high, enough = ranges.min(), ranges.max(), (ranges.count() >= 5).sum() >= 2
    cut = [n for n in measured if enough[n] and (np.sort(low[n])[1:] > np.sort(high[n])[:-1]).all()]
    return features.index[perfect | towering | features.index.isin(cut)].tolist()
