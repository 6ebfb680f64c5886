"""Numbers that stand for "missing" stay out of the curves, and honest numbers stay in."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gnb_core as gnb
from gnb_core.reporting.choosing import make_plan
from gnb_core.reporting.missing_codes import find_codes
from gnb_core.reporting.scoring import BAYES

ROWS = 300
ILL = np.arange(ROWS) % 2
SEEDS = st.integers(0, 10**6)


def glucose(code=-999):
    values = pd.Series(100 + 40 * ILL + 10 * np.random.RandomState(0).randn(ROWS)).round()
    return pd.DataFrame({"glucose": values.mask(values.index % 15 == 0, code), "label": ILL})


@pytest.mark.parametrize(
    ("draw", "codes"),
    [
        (lambda r: r.randint(1, 11, ROWS), [99]),
        (lambda r: r.randint(1, 11, ROWS), [98, 99]),
        (lambda r: r.normal(28, 3, ROWS).round(1), [0]),
        (lambda r: r.randint(18, 80, ROWS), [-1]),
        (lambda r: r.normal(60, 5, ROWS), [-999, 0, 9999]),
        (lambda r: r.lognormal(10, 0.4, ROWS), [999_999]),
        (lambda r: r.randn(ROWS), [32767]),
    ],
)
@settings(max_examples=5, derandomize=True, deadline=None)
@given(seed=SEEDS)
def test_codes_are_found(draw, codes, seed):
    values = draw(np.random.RandomState(seed)).astype(float)
    values[: 12 * len(codes)] = np.repeat(codes, 12)
    assert find_codes(values) == codes


@pytest.mark.parametrize(
    "draw",
    [
        lambda r: r.poisson(0.7, ROWS),
        lambda r: r.poisson(12, ROWS) * (r.rand(ROWS) > 0.25),
        lambda r: r.poisson(40, ROWS) * (r.rand(ROWS) > 0.5),
        lambda r: r.lognormal(4, 0.8, ROWS) * (r.rand(ROWS) > 0.3),
        lambda r: 10 * r.poisson(3, ROWS),
        lambda r: r.randint(90, 100, ROWS),
        lambda r: r.randint(-1, 10, ROWS),
        lambda r: np.minimum(r.normal(85, 10, ROWS).round(), 99),
    ],
)
@settings(max_examples=5, derandomize=True, deadline=None)
@given(seed=SEEDS)
def test_honest_values_are_no_codes(draw, seed):
    assert find_codes(draw(np.random.RandomState(seed))) == []


def test_a_code_stays_out_of_the_curve_and_is_named():
    table, report = glucose(), gnb.report(glucose())
    clean = gnb.NaiveBayes().fit(glucose(np.nan)[["glucose"]], ILL)
    pd.testing.assert_frame_equal(report.plan.fit().sd_, clean.sd_)
    assert report.scores["share"][BAYES] > 0.9
    assert "'glucose = -999'" in str(report)
    assert report.features.index.tolist() == ["glucose"]
    assert report.features["alone"]["glucose"] == pytest.approx(report.scores["share"][BAYES])
    pd.testing.assert_frame_equal(report.plan.table, table)


def test_predictions_use_the_same_curves():
    predictions = gnb.predict(glucose(), pd.DataFrame({"glucose": [90, 150, -999]}))
    assert predictions["P(1)"].tolist() == pytest.approx([0, 1, 0.5], abs=0.01)


def test_a_code_is_still_a_clue():
    values = pd.Series(np.random.RandomState(0).randn(ROWS)).mask(np.arange(ROWS) % 4 == 1, -999)
    report = gnb.report(pd.DataFrame({"test": values, "label": ILL}))
    assert (report.posteriors[1][values == -999] > 0.95).all()


def test_the_classes_play_no_part_and_are_never_codes():
    table = glucose(0)
    mixed = table.assign(label=np.random.RandomState(1).permutation(ILL))
    assert make_plan(table).missing_codes == make_plan(mixed).missing_codes == {"glucose": [0]}
    assert make_plan(table).fit().classes_.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("setting", "codes"),
    [
        (False, {}),
        ({"Glucose": []}, {"again": [-999]}),
        ({"glucose": ["-999", 100]}, {"glucose": [-999, 100], "again": [-999]}),
    ],
)
def test_the_codes_can_be_overruled(setting, codes):
    table = glucose().assign(again=glucose()["glucose"])
    assert make_plan(table, missing_codes=setting).missing_codes == codes
