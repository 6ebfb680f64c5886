"""scikit-learn's contract: its own checks, feature names and sample weights."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

import gnb_core as gnb
from tests.test_model import KINDS, X, Y, tables

OWN_WORDS = "It is refused, but in a learner's words and not the ones that the check looks for."
DECLINED = {
    "check_n_features_in_after_fitting": OWN_WORDS,
    "check_estimators_empty_data_messages": OWN_WORDS,
    "check_requires_y_none": OWN_WORDS,
    "check_sample_weight_equivalence_on_sparse_data": "The default kinds take no sparse matrix.",
    "check_fit1d": "A flat list is one feature, such as a list of texts.",
    "check_fit2d_predict1d": "A flat list of several features is one row, such as one flower.",
    "check_supervised_y_2d": "A table of one column is as good a y as any, and gets no warning.",
}


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks_pass_or_are_declined_for_a_reason():
    results = check_estimator(gnb.NaiveBayes(), on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert {name: why for name, why in failed.items() if name not in DECLINED} == {}
    assert set(failed) == set(DECLINED) & {result["check_name"] for result in results}
    assert sum(result["status"] == "passed" for result in results) > 40


def test_feature_names_are_those_that_the_model_uses():
    model = gnb.NaiveBayes().fit(X.join(Y), Y)
    assert model.feature_names_in_.tolist() == list(X) and model.n_features_in_ == 4
    assert not hasattr(model.fit(X.to_numpy(), Y), "feature_names_in_")
    assert not hasattr(gnb.NaiveBayes(), "feature_names_in_")


@given(tables(), st.randoms(), st.sampled_from([0, 1]))
def test_a_whole_weight_is_that_many_copies_of_the_row(case, random, ddof):
    table, y = case
    times = np.array([1, 2, *random.choices([0, 1, 3], k=len(y) - 2)])
    model = gnb.NaiveBayes(KINDS | {"size": "gaussian", "colour": "categorical"}, ddof=ddof)
    copies = np.arange(len(y)).repeat(times)
    right = model.fit(table.iloc[copies], y[copies]).predict_proba(table)
    assert model.fit(table, y, times).predict_proba(table) == approx(right, abs=1e-9)


@pytest.mark.parametrize(
    ("kind", "peer"),
    [
        ("gaussian", GaussianNB(var_smoothing=0)),
        ("bernoulli", BernoulliNB()),
        ("multinomial", MultinomialNB()),
    ],
)
def test_fractional_weights_agree_with_scikit_learn(kind, peer):
    random = np.random.RandomState(0)
    x, weights = random.poisson(X), random.rand(len(X))
    ours = gnb.NaiveBayes(kind, ddof=0).fit(x, Y, weights)
    assert ours.predict_proba(x) == approx(peer.fit(x, Y, weights).predict_proba(x))


def test_weights_that_add_up_to_one_still_give_curves():
    model = gnb.NaiveBayes().fit(X, Y, np.full(150, 1 / 150))
    pd.testing.assert_frame_equal(model.sd_, gnb.NaiveBayes().fit(X, Y).sd_)
    assert AdaBoostClassifier(gnb.NaiveBayes(), n_estimators=5).fit(X, Y).score(X, Y) > 0.95


def test_cross_validate_takes_a_classifier_with_no_probabilities():
    assert gnb.cross_validate(X.join(Y), "species", model=LinearSVC()).mean() > 0.9
    with pytest.raises(TypeError, match="no probabilities"):
        gnb.out_of_fold(X.join(Y), "species", model=LinearSVC())
