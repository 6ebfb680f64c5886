"""Each fast path gives the numbers of the textbook path, and small tables take the textbook."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import gnb_core as gnb
from gnb_core._support import blocks
from gnb_core.likelihoods import gaussian


@st.composite
def tables(draw):
    """Counts or measurements, with gaps, constants, tiny classes, odd units and distant classes."""
    random = np.random.RandomState(draw(st.integers(0, 2**31)))
    shape = draw(st.integers(4, 60)), draw(st.integers(1, 6))
    kind = draw(st.sampled_from(["gaussian", "gaussian", "bernoulli", "multinomial"]))
    y = np.r_[0, 1, random.randint(0, 4, shape[0] - 2)]
    x = random.poisson(random.choice([0.1, 1, 20], shape[1]), shape).astype(float)
    if kind == "gaussian":
        x += random.randn(*shape) * random.choice([0, 1], shape[1])
        x += y[:, None] * draw(st.sampled_from([0, 1, 300, 1e5]))
        x *= 10.0 ** random.randint(-9, 9, shape[1])
    x[random.rand(*shape) < draw(st.sampled_from([0, 0.3]))] = np.nan
    return np.asarray(x, order=draw(st.sampled_from("CF"))), y, kind


@given(tables(), st.sampled_from([0, 1]), st.sampled_from([0, 0.5]), st.sampled_from([1, 1e4]))
def test_both_paths_give_the_same_model_and_the_same_answers(case, ddof, alpha, stretch):
    x, y, kind = case
    new, found = x * (stretch if kind == "gaussian" else 1), []
    for limit in np.inf, 0:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(blocks, "SMALL", limit)
            patch.setattr(blocks, "BLOCK", 16)
            kinds = dict.fromkeys(range(x.shape[1]), kind)
            model = gnb.NaiveBayes(kinds, ddof=ddof, alpha=alpha).fit(x, y)
            found.append((model, model.likelihood(x).to_numpy(), model.predict_proba(x)))
            part = found[0][0].likelihoods_[kind]
            found[-1] += (part.log_likelihood(new),)
    (textbook, *right), (fast, *got) = found
    assert fast.sd_.to_numpy() == approx(textbook.sd_.to_numpy(), 1e-8, 0)
    assert (abs(fast.mean_ - textbook.mean_) <= 1e-8 * (abs(fast.mean_) + fast.sd_)).all(axis=None)
    assert got[0] == approx(right[0], 1e-6, 1e-300)
    assert got[1] == approx(right[1], abs=1e-7)
    # Below some size, a row's logs are only known up to an amount that all its classes share.
    gaps, right_gaps = (logs - logs.max(axis=0) for logs in (got[2], right[2]))
    assert np.exp(gaps) == approx(np.exp(right_gaps), abs=1e-7)


def test_iris_and_any_single_row_are_answered_by_the_formula_that_learners_read(monkeypatch):
    iris, wide = gnb.load("iris"), pd.DataFrame(np.random.RandomState(0).randn(6, 9000))
    large = gnb.NaiveBayes().fit(wide, list("aaabbb"))
    monkeypatch.setattr(gaussian, "total", lambda values: np.full(len(values), 100.0))
    model = gnb.NaiveBayes().fit(iris, iris["species"])
    assert (model.mean_ == 2).all(axis=None)
    monkeypatch.setattr(gaussian, "log_normal_density", lambda x, mu, sigma: 0 * (x - mu))
    assert (model.likelihood(iris) == 1).all(axis=None)
    assert (large.likelihood(wide.iloc[0]) == 1).all()
    assert (large.likelihood(wide) != 1).all(axis=None)
