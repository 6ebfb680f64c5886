"""Lessons 12 and 13: their pictures against scikit-learn, and the claims that their prose makes."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import gnb_core as gnb
from gnb_core.exercises.lessons import lesson_12, lesson_13
from gnb_core.plots import rivals

PENGUINS = gnb.load("penguins").drop(columns=["island", "sex"]).dropna()
BILLS = PENGUINS.query("species != 'Adelie'")[["bill_length_mm", "bill_depth_mm", "species"]]
CANCER = gnb.load("breast_cancer")
ROWS = st.lists(st.tuples(st.booleans(), st.integers(0, 10).map(lambda n: n / 10)), max_size=12)
ROWS = ROWS.map(lambda rows: [*map(list, zip((True, 0.7), (False, 0.4), *rows, strict=True))])


def numbers(caption):
    return [float(n) for n in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", caption.replace("−", "-"))]


@pytest.mark.parametrize("reg_param", [0, 0.1, 0.5])
def test_the_pictures_qda_is_scikit_learns(reg_param):
    """Version 1.6 divides by n - 1 and later ones by n, so the rows are repeated to hide that."""
    contest = rivals.Contest(PENGUINS, "species")
    X, y = stats.zscore(contest.X), contest.y
    theirs = QuadraticDiscriminantAnalysis(reg_param=reg_param).fit(X.repeat(99, 0), y.repeat(99))
    ours = rivals.Quadratic(reg_param).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-3)


def test_qda_needs_regularization_for_fewer_rows_than_features_and_then_uses_every_direction():
    X, y = np.random.RandomState(0).normal(size=(6, 5)), np.array([0, 0, 0, 1, 1, 1])
    plain, regular = rivals.trained([rivals.Quadratic(), rivals.Quadratic(0.3)], X, y)
    covariances = [0.7 * np.cov(X[y == c].T, ddof=0) + 0.3 * np.eye(5) for c in (0, 1)]
    a, b = (stats.multivariate_normal(X[y == c].mean(0), covariances[c]).pdf(X + 1) for c in (0, 1))
    assert plain is None
    assert regular.predict_proba(X + 1)[:, 1] == pytest.approx(b / (a + b))


def test_a_split_keeps_its_training_rows_apart_and_scales_by_them_alone():
    contest = rivals.Contest(PENGUINS, "species")
    splits = list(contest.splits(30))
    assert len({tuple(train) for train, _, _ in splits}) == rivals.SPLITS
    for train, rest, scaler in splits:
        assert len(train) == 30 and sorted([*train, *rest]) == list(range(len(PENGUINS)))
        assert scaler.mean_ == pytest.approx(contest.X[train].mean(axis=0))


def test_what_lesson_12_says_of_the_learning_curves():
    wine = rivals.Contest(gnb.load("wine"), "cultivar")
    default, tuned = (100 * rivals.accuracies(wine, 15).T).round()
    assert default[:2].tolist() == [88, 71] and np.isnan(default[2]) and default[3] > default[0]
    assert set(tuned) == {94, 95}
    others = rivals.Contest(PENGUINS, "species"), rivals.Contest(CANCER, "diagnosis")
    for contest, most in zip([wine, *others], [120, 120, 240], strict=True):
        scores = rivals.accuracies(contest, most)
        assert scores.argmin(axis=0).tolist() == [0, 0]
    assert (100 * (scores[3] - scores[0])).round().tolist() == [4, 4]


def test_a_drawn_boundary_is_where_the_model_is_undecided_and_more_rows_leave_the_bias():
    picture = gnb.plots.four_boundaries(BILLS, "species").at(rows=110)
    train, _ = gnb.split(BILLS, 110 / len(BILLS), 0, "species")
    model = gnb.NaiveBayes().fit(train.iloc[:, :2].to_numpy(), train["species"])
    (line,) = [a for a in picture.figure.axes[0].lines if a.get_label() == "decision boundary"]
    points = pd.DataFrame(line.get_xydata()).dropna().to_numpy()
    assert len(points) > 20 and model.predict_proba(points) == pytest.approx(0.5, abs=0.01)
    naive, *others = numbers(picture.caption)[2:]
    assert min(others) >= naive + 3


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (PENGUINS, "2 columns of numbers and 2 classes. The table has 4 and 3"),
        (BILLS.iloc[::8], "more rows"),
        (BILLS.assign(bill_depth_mm=BILLS["bill_depth_mm"].shift()), "missing"),
    ],
)
def test_a_table_that_does_not_suit_the_boundaries_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        gnb.widgets.four_boundaries(table, "species")


def test_the_likelihood_is_largest_where_lesson_12_says():
    picture, petals = gnb.plots.maximum_likelihood(), [4.0, 4.2, 4.5, 4.6, 5.2]
    places = [(mean / 10, sd / 20) for mean in range(40, 51) for sd in range(4, 17)]
    logs = [numbers(picture.update(*place))[-1] for place in places]
    assert logs == pytest.approx([stats.norm(*at).logpdf(petals).sum() for at in places], abs=0.006)
    assert max(places, key=lambda at: lesson_12.curve_log_likelihood(petals, *at)) == (4.5, 0.4)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(ROWS, st.sampled_from([0, 0.3, 0.5, 1]), st.sampled_from([1, 4, 9]))
def test_the_scores_and_the_captions_agree_with_scikit_learn(rows, threshold, cost):
    actual, p = rows
    flagged = [one > threshold for one in p]
    sides = [[one for one, a in zip(p, actual, strict=True) if a is s] for s in (True, False)]
    f1 = metrics.f1_score(actual, flagged)
    assert lesson_13.area_under_roc(*sides) == pytest.approx(metrics.roc_auc_score(actual, p))
    assert lesson_13.brier_score(actual, p) == pytest.approx(metrics.brier_score_loss(actual, p))
    assert lesson_13.f1_from_flags(actual, flagged) == pytest.approx(f1)
    shown = numbers(gnb.plots.roc(actual, p).at(threshold=threshold).caption)
    rates = 100 * metrics.confusion_matrix(actual, flagged, normalize="true")[::-1, 1]
    assert shown[:2] == pytest.approx(rates, abs=0.051)
    assert shown[2] == pytest.approx(f1, abs=0.0051)
    _, fp, fn, _ = metrics.confusion_matrix(actual, np.array(p) > 1 / (1 + cost)).ravel()
    caption = gnb.plots.threshold_cost(actual, p).at(cost=cost).caption
    assert numbers(caption)[1:4] == [fp, fn, fp + cost * fn]


def halves(seed):
    train, test = gnb.split(CANCER, 0.5, seed, "diagnosis")
    return train, test, gnb.out_of_fold(train, "diagnosis")


def test_what_lesson_13_says_of_the_reliability_diagram():
    train, _, held_out = halves(0)
    picture = gnb.plots.reliability(train["diagnosis"] == "malignant", held_out, "malignant")
    cold, best, hot = (numbers(picture.at(temperature=t).caption) for t in (1, 10, 30))
    assert (cold, best) == ([0.073, 99.4, 92.3], [0.049, 92.7, 92.3])
    assert hot[0] > best[0] and hot[1] < hot[2] == 92.3


def test_the_repair_lowers_the_cost_on_other_splits_too():
    def tempered(posteriors, temperature):
        powers = posteriors ** (1 / temperature)
        return powers["malignant"] / powers.sum(axis=1)

    costs = []
    for seed in range(1, 11):
        train, test, held_out = halves(seed)
        known, truth = (part["diagnosis"] == "malignant" for part in (train, test))
        best = min([1, 5, 10, 20], key=lambda t: ((tempered(held_out, t) - known) ** 2).mean())
        posteriors = gnb.NaiveBayes().fit(train.iloc[:, :-1], train["diagnosis"]).posterior(test)
        flags = [tempered(posteriors, t) > at for t, at in [(1, 0.5), (1, 0.1), (best, 0.1)]]
        costs.append([(f & ~truth).sum() + 9 * (~f & truth).sum() for f in flags])
    usual, raw, repaired = np.mean(costs, axis=0)
    assert repaired < 0.7 * raw and raw < usual


@pytest.mark.parametrize("widget", [gnb.widgets.roc, gnb.widgets.threshold_cost])
@pytest.mark.parametrize(
    ("actual", "probabilities", "message"),
    [
        (["a", "b"], [0.1, 0.9], "True or False"),
        ([True, True], [0.1, 0.9], "some of each"),
        ([True, False], [10, 90], "from 0 to 1"),
        ([True, False], [0.1], "Give 2 probabilities"),
    ],
)
def test_what_is_not_truths_and_probabilities_is_refused(widget, actual, probabilities, message):
    with pytest.raises(ValueError, match=message):
        widget(actual, probabilities)
