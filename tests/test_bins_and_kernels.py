"""The two kinds for measurements that are not normal, against SciPy and scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import gaussian_kde
from sklearn.naive_bayes import CategoricalNB

import gnb_core as gnb
from gnb_core import NaiveBayes

both = pytest.mark.parametrize("kind", ["binned", "kernel"])
seeds = st.integers(0, 2**32 - 1)


def skewed(seed, rows=60, features=3):
    random = np.random.RandomState(seed)
    y = np.arange(rows) % 3
    return random.lognormal(size=(rows, features)) + y[:, None], y


def test_bins_by_hand():
    model = NaiveBayes("binned").fit([0, 0, 0, 0, 2, 2], list("aaabbb"))
    # Two bins, each 2 wide. With Laplace's correction, 4/5 of a and 2/5 of b are in the first.
    assert model.likelihood([[0.3]]).to_numpy()[0] == pytest.approx([0.4, 0.2])
    assert model.predict_proba([[-50], [50]])[:, 0] == pytest.approx([2 / 3, 1 / 4])


@given(seeds)
def test_bins_match_scikit_learn(seed):
    (X, y), (new, _) = skewed(seed), skewed(seed // 2 + 1)
    cuts = np.quantile(X, np.arange(1, 10) / 10, axis=0, method="midpoint").T
    old, fresh = (np.transpose([*map(np.digitize, rows.T, cuts)]) for rows in (X, new))
    theirs = CategoricalNB().fit(old, y).predict_proba(fresh)
    assert NaiveBayes("binned").fit(X, y).predict_proba(new) == pytest.approx(theirs)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_value_that_fills_most_rows_gets_a_bin_of_its_own(sign):
    x, y = sign * np.r_[np.zeros(97), 1, 2, 3], ["none"] * 97 + ["some"] * 3
    model = NaiveBayes("binned", priors=[0.5, 0.5]).fit(x, y)
    assert model.predict([[0], [sign * 1], [sign * 3]]).tolist() == ["none", "some", "some"]


@given(seeds)
def test_kernels_match_scipy(seed):
    (X, y), (new, _) = skewed(seed), skewed(seed // 2 + 1, rows=9)
    terms = NaiveBayes("kernel").fit(X, y).log_terms(new)
    for c, j in np.ndindex(3, 3):
        theirs = gaussian_kde(X[y == c, j], "silverman").logpdf(new[:, j])
        assert terms[:, c, j] == pytest.approx(theirs)


@pytest.mark.parametrize("rows", [900, 9000])
def test_the_grid_for_many_rows_stays_close_to_the_formula(rows):
    (X, y), (new, _) = skewed(0, rows, 2), skewed(1, 3000, 2)
    new[0] = 1e9
    model = NaiveBayes("kernel").fit(X, y)
    joint = np.zeros((300, 3))
    for c, j in np.ndindex(3, 2):
        joint[:, c] += gaussian_kde(X[y == c, j], "silverman").logpdf(new[:300, j])
    joint = np.exp(joint - joint.max(axis=1, keepdims=True))
    wanted = joint / joint.sum(axis=1, keepdims=True)
    assert model.predict_proba(new)[:300] == pytest.approx(wanted, abs=3e-3)


@both
@given(seed=seeds)
def test_each_shape_is_a_density(kind, seed):
    X, y = skewed(seed, features=1)
    model = NaiveBayes(kind).fit(X.round(1), y)
    if kind == "binned":
        edges = model.likelihoods_[kind].edges[0]
    else:
        edges = np.linspace(-4 * X.max(), 5 * X.max(), 4000)
    heights = np.exp(model.log_terms((edges[1:] + edges[:-1])[:, None] / 2))[:, :, 0]
    assert np.diff(edges) @ heights == pytest.approx([1, 1, 1], abs=1e-3)


@both
@given(seed=seeds, unit=st.sampled_from([1e-150, 1e-7, 1000, 1e150]))
def test_units_and_row_order_change_nothing(kind, seed, unit):
    X, y = skewed(seed)
    order = np.random.RandomState(seed).permutation(len(y))
    other = NaiveBayes(kind).fit(X[order] * unit, y[order]).predict_proba(X * unit)
    assert other == pytest.approx(NaiveBayes(kind).fit(X, y).predict_proba(X), abs=1e-9)


@both
@given(seed=seeds)
def test_a_weight_counts_as_copies_of_its_row(kind, seed):
    X, y = skewed(seed)
    X[::7, 0] = np.nan
    times = np.random.RandomState(seed).randint(1, 4, len(y))
    copied = NaiveBayes(kind).fit(X.repeat(times, axis=0), y.repeat(times))
    assert NaiveBayes(kind).fit(X, y, times).log_terms(X) == pytest.approx(copied.log_terms(X))


@both
def test_every_step_of_bayes_rule_with_gaps_and_other_kinds(kind):
    table = gnb.load("penguins")
    X = table.drop(columns="species")
    measured = list(X.select_dtypes("float"))
    model = NaiveBayes(dict.fromkeys(measured[1:], kind)).fit(X, table["species"])
    row = X.iloc[0].to_dict() | {measured[1]: None}
    joint = model.prior_ * model.likelihood(row)
    assert model.joint(row).tolist() == pytest.approx(joint.tolist())
    assert model.posterior(row).tolist() == pytest.approx((joint / model.marginal(row)).tolist())
    why, (second, first) = model.explain(row), np.sort(joint)[-2:]
    assert why["factor"].prod() == pytest.approx(first / second)
    assert why["factor"][measured[1]] == 1
    assert pickle.loads(pickle.dumps(model)).posterior(row).equals(model.posterior(row))


@both
@pytest.mark.parametrize("useless", [[5.0] * 6, [np.nan] * 6, [0.1 + 0.2] * 2 + [0.3] * 4])
def test_a_feature_that_never_varies_drops_out(kind, useless):
    model = NaiveBayes(kind).fit(pd.DataFrame({"x": useless}), list("aabbbb"))
    assert model.predict_proba([[0.3], [9], [np.nan]])[:, 0] == pytest.approx([1 / 3] * 3)


@both
def test_awkward_classes_and_far_values_get_finite_answers(kind):
    X = [[1, 0], [1, 1], [2, 0], [4, 2], [10, np.nan]]
    model = NaiveBayes(kind).fit(X, list("aabbc"))
    posteriors = model.predict_proba([[1, 0.5], [3.9, 2], [1e300, -1e300]])
    assert posteriors.sum(axis=1) == pytest.approx(1)
    assert posteriors[:2].argmax(axis=1).tolist() == [0, 1]
    assert model.predict_proba(np.zeros((0, 2))).shape == (0, 3)


@both
def test_infinity_and_words_are_refused_by_name(kind):
    X, y = pd.DataFrame({"cm": [1.0, 2, 3, 4], "kg": [1.0, 2, 3, 4]}), list("aabb")
    with pytest.raises(ValueError, match="'kg' holds inf"):
        NaiveBayes(kind).fit(X.assign(kg=[1, 2, 3, np.inf]), y)
    with pytest.raises(ValueError, match="'kg' holds -inf"):
        NaiveBayes(kind).fit(X, y).predict({"cm": 1, "kg": -np.inf})
    with pytest.raises(ValueError, match="'kg' should hold numbers"):
        NaiveBayes(kind).fit(X.assign(kg=list("wxyz")), y)
