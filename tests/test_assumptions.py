"""Normality, correlation within classes, and calibration."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import gnb_core as gnb
from gnb_core.assumptions import rounded_shapiro
from gnb_core.assumptions.correlation import correlations
from gnb_core.assumptions.normality import assess
from gnb_core.exercises.lessons.lesson_07 import misfit

IRIS = gnb.load("iris")


def normal(n, seed=0):
    return np.random.RandomState(seed).normal(size=n)


def test_on_iris_only_setosas_petal_width_survives_rounding():
    result = gnb.normality(IRIS, "species")
    plain = result.loc[result["shapiro_p"] < 0.05]
    assert plain.index.tolist() == [("setosa", "petal_width"), ("versicolor", "petal_width")]
    assert plain["shapiro_p"].tolist() == pytest.approx([8.66e-7, 0.0273], rel=0.01)
    assert plain["rounded_p"].tolist() == pytest.approx([0.002, 0.25], rel=0.3)
    assert result["verdict"].value_counts().to_dict() == {"looks normal": 11, "roughly normal": 1}
    pd.testing.assert_frame_equal(result, gnb.normality(IRIS[::-1], "species"))


def test_the_misfit_is_the_one_that_the_learner_writes():
    result = gnb.normality(IRIS, "species")
    for (name, feature), found in result["misfit"].items():
        assert found == pytest.approx(misfit(IRIS.loc[IRIS["species"] == name, feature].tolist()))
    widths = result.loc[("versicolor", "petal_width"), ["misfit", "beyond_rounding"]]
    assert widths.tolist() == pytest.approx([0.22, 0.079], abs=0.005)


@pytest.mark.parametrize("n", [8, 9, 50, 1001, 5000])
def test_the_simulated_statistic_is_scipys(n):
    values = np.sort(np.exp(normal(n)))
    w = (rounded_shapiro._shapiro_weights(n) @ values) ** 2 / (n * values.var())
    assert w == pytest.approx(stats.shapiro(values).statistic, abs=1e-6)


@pytest.mark.parametrize(("n", "sd"), [(50, 1), (500, 0.3), (500, 2), (4000, 0.3)])
def test_rounding_alone_raises_few_alarms(n, sd):
    rows = pd.DataFrame(assess((s / 60 + sd * normal(n, s)).round(), 1) for s in range(60))
    assert (rows["shapiro_p"].dropna() < 0.01).mean() > 0.8
    assert (rows["rounded_p"] < 0.01).sum() <= 2


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ([], "too few rows"),
        ([1.0, np.nan], "too few rows"),
        ([1.0, 2.0, 4.0], "too few rows"),
        ([0.1] * 3, "constant"),
        ([0, 1] * 20, "two values"),
        ([0] * 175 + [1, 1, 1, 2], "far from normal"),
        (np.exp(normal(200)), "far from normal"),
        (np.linspace(0, 1, 500), "roughly normal"),
        (np.r_[normal(50_000), 1e4], "far from normal"),
        (np.r_[np.zeros(50_000), 1, 2], "far from normal"),
    ],
)
def test_verdicts(values, verdict):
    table = pd.DataFrame({"x": np.r_[values, np.nan], "y": "a"})
    assert gnb.normality(table, "y")["verdict"].tolist() == [verdict]


def test_in_a_large_sample_the_size_of_the_misfit_decides():
    row = assess(np.exp(0.08 * normal(20_000)), 0)
    assert row["rounded_p"] < 0.001 and row["verdict"] == "looks normal"


def test_the_digits_constant_pixels_are_named():
    verdicts = gnb.normality(gnb.load("digits"), "digit")["verdict"]
    assert (len(verdicts), (verdicts == "constant").sum()) == (640, 123)
    assert "too few rows" not in set(verdicts)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 99), st.sampled_from([1e-200, 3.0, 1e200]), st.sampled_from([0, 1e4]))
def test_units_change_nothing(seed, scale, shift):
    table = pd.DataFrame(np.exp(normal((40, 2), seed))).assign(y=["a", "b"] * 20)
    table.loc[seed % 40, 0] = np.nan
    other = table.copy()
    other[0] = (other[0] + shift) * scale
    for check in gnb.normality, gnb.correlation:
        pd.testing.assert_frame_equal(check(table, "y"), check(other, "y"), atol=1e-6)


def test_correlation_is_that_of_the_gaps_from_each_class_mean():
    gaps = IRIS.drop(columns="species") - IRIS.groupby("species").transform("mean")
    pd.testing.assert_frame_equal(gnb.correlation(IRIS, "species"), gaps.corr())


def correlated(classes, seed=0):
    """Two features, with each class's rows, correlation and standard deviation as given."""
    random, parts = np.random.RandomState(seed), []
    for name, (rows, r, sd) in enumerate(classes):
        values = sd * random.multivariate_normal([0, 0], [[1, r], [r, 1]], rows)
        parts.append(pd.DataFrame(values, columns=["a", "b"]).assign(y=name))
    return pd.concat(parts, ignore_index=True)


@pytest.mark.parametrize(
    "classes",
    [
        [(200, 0.94, 1), (200, -0.95, 1)],
        [(25, 0.95, 1), (25, -0.95, 1)],
        [(150, 0.5, 1), (150, -0.5, 1), (150, 0, 1)],
        [(900, 0, 1), (40, 0.9, 1)],  # outnumbered
        [(100, 0, 50), (100, -0.9, 1)],  # outweighed by a wider class
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_pooling_hides_no_class_with_a_clear_correlation(classes, seed):
    table = correlated(classes, seed)
    table.loc[::11, "a"] = np.nan
    result, (hidden,) = correlations(table, "y")
    own = table[table["y"] == hidden.name]
    assert result.loc["a", "b"] == result.loc["b", "a"] == hidden.own
    assert hidden.own == pytest.approx(own["a"].corr(own["b"]), abs=0.02)
    assert abs(hidden.own) > 0.4
    assert gnb.correlation(table, "y", pooled=True).loc["a", "b"] == hidden.pooled


def test_exact_switches_are_perfectly_correlated():
    table = pd.DataFrame([[0, 0, "off"], [0, 1, "on"], [1, 0, "on"], [1, 1, "off"]] * 10)
    assert abs(gnb.correlation(table, 2).loc[0, 1]) == pytest.approx(1)


@pytest.mark.parametrize(
    "draw",
    [
        lambda random, size: random.normal(size=size),
        lambda random, size: random.lognormal(0, 1.2, size),
        lambda random, size: random.exponential(size=size) * (random.rand(*size) < 0.1),
        lambda random, size: 1.0 * (random.rand(*size) < 0.3),
    ],
    ids=["normal", "skewed", "mostly zero", "two values"],
)
def test_chance_in_a_small_class_raises_no_alarm(draw):
    y = np.repeat(list("abcdefg"), [200, 1, 3, 6, 9, 15, 30])
    tables = (pd.DataFrame(draw(np.random.RandomState(s), (len(y), 12))) for s in range(50))
    assert sum(bool(correlations(table.assign(y=y), "y")[1]) for table in tables) <= 1


def test_correlation_skips_what_is_missing_and_what_never_varies():
    table = IRIS.assign(fixed=IRIS["species"].str.len() / 10, empty=np.nan)
    table["copy"] = table["petal_width"].where(table["species"] != "setosa")
    r = gnb.correlation(table, "species")
    assert r.loc["copy", "petal_width"] == pytest.approx(1)
    assert r[["fixed", "empty"]].isna().all(axis=None)
    assert gnb.correlation(IRIS.iloc[[0, 1, 50]], "species").isna().all(axis=None)


@pytest.mark.parametrize("check", [gnb.normality, gnb.correlation])
@pytest.mark.parametrize(
    ("table", "message"),
    [
        (IRIS.assign(petal_width=np.inf), "petal_width.*finite"),
        (IRIS[["species"]], "column of numbers"),
        (IRIS[:0], "no rows"),
        (IRIS.drop(columns="species"), "class column"),
    ],
)
def test_bad_tables_are_refused(check, table, message):
    with pytest.raises(ValueError, match=message):
        check(table, "species")


def test_calibration_by_hand():
    a = np.array([0.5, 0.1, 0.95, 1.0])
    bands = gnb.calibration(["b", "a", "a", "c"], pd.DataFrame({"b": 1 - a, "a": a}))
    assert bands.index.tolist() == ["0% to 60%", "90% to 99%", "99.9% to 100%"]
    assert bands[["rows", "right"]].to_numpy().tolist() == [[1, 1], [2, 1], [1, 0]]
    assert bands.iloc[1, 2:].tolist() == pytest.approx([0.925, 0.5, *gnb.wilson_interval(1, 2)])


@pytest.mark.parametrize(
    ("actual", "posteriors", "message"),
    [
        (["a"], np.ones((1, 1)), "DataFrame"),
        (["a", "a"], pd.DataFrame({"a": [1.0]}), "2 actual classes and 1 rows"),
        (["a"], pd.DataFrame({"a": [np.nan]}), "add up to 1"),
        (["a"], pd.DataFrame([[0.5, 0.5]]), "named after"),
    ],
)
def test_bad_posteriors_are_refused(actual, posteriors, message):
    with pytest.raises((TypeError, ValueError), match=message):
        gnb.calibration(actual, posteriors)
