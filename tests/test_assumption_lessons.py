"""What the pictures of lessons 07 and 08 draw, and other right answers to their exercises."""

import re
import statistics

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import gnb_core as gnb
from gnb_core.datasets import MEASURED
from gnb_core.exercises.checker import Outcome, judge
from gnb_core.exercises.lessons import TASKS
from gnb_core.plots import dependence
from tests.test_lessons import faults

IRIS = gnb.load("iris")


def test_qq_plots_sorted_values_against_the_fitted_quantiles():
    picture = gnb.plots.qq(IRIS, "species", "petal_width", "versicolor").at()
    values = np.sort(IRIS["petal_width"][50:100])
    expected = stats.norm.ppf(np.arange(0.01, 1, 0.02), values.mean(), values.std(ddof=1))
    np.testing.assert_allclose(picture.figure.axes[1].lines[-1].get_data(), [expected, values])
    assert "p = 0.027" in picture.caption and "looks normal" in picture.alt


def test_no_rounded_figure_contradicts_its_verdict():
    scores = stats.norm.ppf(np.arange(0.5, 400) / 400)
    seen = set()
    for skew in np.linspace(0.425, 0.455, 13):  # the misfit passes 0.3 in steps of about 0.002
        picture = gnb.plots.qq(pd.DataFrame({"x": np.exp(skew * scores), "y": 1}), "y", "x", 1).at()
        shown = float(re.search(r"Misfit (\d\.\d+)", picture.caption)[1])
        assert ("far from normal" in picture.alt) == (shown >= 0.3)
        seen.add(shown)
    assert 0.3 in seen and any(0.295 < shown < 0.3 for shown in seen)


@pytest.mark.parametrize(
    ("values", "why"),
    [([1, 2, 4], "fewer than 8"), ([1.1, 2.3, 2.4, 3.7, 4.1, 5.3, 7.9, 15.2], "chance could")],
)
def test_too_few_rows_is_explained(values, why):
    picture = gnb.plots.qq(pd.DataFrame({"x": values, "y": 1}), "y", "x", 1).at()
    assert "too few rows" in picture.alt and why in picture.caption


def test_the_three_shapes_are_the_likelihoods_of_the_whole_tables_models():
    glass, feature = gnb.load("glass"), "magnesium_percent"
    X, y = glass.drop(columns="type"), glass["type"]
    curve, bins, kernel = gnb.plots.fitted_shapes(glass, "type", feature, "headlamp").figure.axes
    heights, edges, _ = bins.patches[1].get_data()
    assert heights @ np.diff(edges) == pytest.approx(1)
    drawn = {
        "gaussian": curve.lines[0].get_data(),
        "binned": (edges[:-1] + 0.3 * np.diff(edges), heights),
        "kernel": kernel.lines[0].get_data(),
    }
    for kind, (x, density) in drawn.items():
        model, rows = gnb.NaiveBayes(kinds=kind).fit(X, y), X.iloc[[0] * len(x)]
        terms = model.log_terms(rows.assign(**{feature: x}))
        np.testing.assert_allclose(density, np.exp(terms[:, 3, 2]), rtol=1e-3, atol=1e-9)


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ([5.0] * 6, "leaves it out"),
        ([np.nan, np.nan, np.nan, 1, 2, 4], "no values"),
        ([7, np.nan, np.nan, 1, 2, 4], "one value only"),
        (1e-9 * np.array([1, 2, 4, 1, 3, 9]), "3 rows"),
        (1e12 + np.array([1, 2, 4, 1, 3, 9]), "3 rows"),
    ],
)
def test_the_shapes_of_an_awkward_feature(values, says):
    picture = gnb.plots.fitted_shapes(pd.DataFrame({0: values, 1: list("aaabbb")}), 1, 0, "a").at()
    assert says in picture.caption and list(faults(picture)) == []


def test_the_grid_stars_correlations_that_cancel():
    top = np.random.RandomState(0).normal(size=100)
    table = pd.DataFrame({"top": np.r_[top, top], "bottom": np.r_[top, -top]})
    picture = gnb.plots.correlation(table.assign(y=np.repeat(["off", "on"], 100)), "y").at()
    assert [text.get_text() for text in picture.figure.axes[0].texts] == ["1.00*"] * 2
    assert "have 1.00 in class off, but 0.00 when pooled" in picture.caption


@pytest.mark.parametrize("name", MEASURED)
def test_each_widget_works_on_each_table_of_measurements(name):
    table, widgets = gnb.load(name), gnb.widgets
    lives = [
        each(table, table.columns[-1]) for each in (widgets.fitted_shapes, widgets.copied_feature)
    ]
    lives += [
        each({name: table})
        for each in (widgets.normality, widgets.correlation, widgets.calibration)
    ]
    for live in lives:
        for key, control in live.controls.items():
            if key != "data":
                control.value = control.max if key == "copies" else control.options[-2]
        assert list(faults(live.picture)) == [], live
        assert "nan" not in live.picture.caption.split()


@pytest.mark.parametrize("name", ["tennis", "fruit", "votes", "spam"])
def test_a_table_with_no_measurements_has_a_calibration_but_no_shapes(name):
    table = gnb.load(name)
    assert f"all {len(table):,} rows" in gnb.widgets.calibration({name: table}).picture.caption
    with pytest.raises(ValueError, match="column of numbers"):
        gnb.widgets.fitted_shapes(table, table.columns[-1])


def test_a_thinned_qq_plot_keeps_its_extremes():
    values = np.random.RandomState(0).standard_t(3, 20_000)
    figure = gnb.plots.qq(pd.DataFrame({"x": values, "y": 1}), "y", "x", 1).figure
    drawn = figure.axes[1].lines[-1].get_ydata()
    assert len(drawn) <= 600
    assert [*drawn[:5], *drawn[-5:]] == np.sort(values)[np.r_[:5, -5:0]].tolist()


@pytest.mark.parametrize(("feature", "name"), [("petal", "setosa"), ("petal_width", "rose")])
def test_qq_lists_the_choices(feature, name):
    with pytest.raises(ValueError, match="Choose from"):
        gnb.plots.qq(IRIS, "species", feature, name)


def test_long_and_odd_names_stay_inside_the_picture():
    long = "W" * 200 + "\n$x^$ <b>"
    table = IRIS.set_axis([long, 7, "", long + "2", "y"], axis="columns").assign(y=long, e=np.nan)
    pictures = [gnb.plots.qq(table, "y", feature, long) for feature in (long, 7, "", "e")]
    for picture in [*pictures, gnb.plots.correlation(table, "y")]:
        picture.png()
        page = picture.figure.bbox
        for text in picture.figure.findobj(Text):
            if "W" in text.get_text():
                drawn = text.get_window_extent()
                assert page.contains(*drawn.min) and page.contains(*drawn.max)
        assert any("W…" in text.get_text() for text in picture.figure.findobj(Text))


def test_a_wide_table_shows_its_strongest_pair():
    table = pd.DataFrame(np.random.RandomState(0).normal(size=(200, 300))).assign(y="a")
    table[299] = -table[150]
    picture = gnb.plots.correlation(table, "y").at()
    labels = [label.get_text().split()[0] for label in picture.figure.axes[0].get_yticklabels()]
    assert {"150", "299"} <= set(labels) and len(labels) <= 10
    assert picture.caption == "Strongest: 150 and 299, −1.00. Beyond ±0.5: 1 of 44,850 pairs."


def test_the_calibration_plot_draws_the_table():
    posteriors = gnb.out_of_fold(IRIS, "species")
    lines = gnb.plots.calibration(IRIS["species"], posteriors).figure.axes[0].lines
    bands = gnb.calibration(IRIS["species"], posteriors)
    np.testing.assert_allclose([x.get_ydata() for x in lines], bands[["confidence", "accuracy"]].T)


@pytest.mark.parametrize("r", [-0.5, 0.5, 0.95])
def test_the_borders_accuracies_are_those_of_trained_models(r):
    y = np.arange(40_000) % 2
    X = np.random.RandomState(0).multivariate_normal([0, 0], [[1, r], [r, 1]], len(y))
    X += np.outer(y, dependence.APART)
    trained = [
        (gnb.NaiveBayes(), X),
        (LinearDiscriminantAnalysis(), X),
        (gnb.NaiveBayes(), X[:, 0]),
    ]
    scores = [model.fit(x, y).score(x, y) for model, x in trained]
    assert [exact for _, exact in dependence.best_borders(r)] == pytest.approx(scores, abs=0.006)


@pytest.mark.parametrize("copies", [0, 7])
def test_the_shortcut_for_copies_equals_really_copying(copies):
    table = IRIS.assign(**{f"copy {i}": IRIS["sepal_width"] for i in range(copies)})
    quick = dependence.with_copies(IRIS, "species", "sepal_width")[copies]
    np.testing.assert_allclose(quick, gnb.out_of_fold(table, "species"), atol=1e-9)


def test_the_pickers_follow_the_data_set():
    live = gnb.widgets.normality({"iris": IRIS, "digits": gnb.load("digits")})
    live.controls["data"].value = "digits"
    assert live.controls["name"].options == tuple(range(10))
    assert "pixel 0 0 in class 0: constant" in live.picture.alt


def quantiles(v):
    return stats.norm.ppf(np.arange(0.5, len(v)) / len(v), np.mean(v), np.std(v, ddof=1))


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("expected_values", quantiles),
        (
            "misfit",
            lambda v: np.sqrt(np.mean((np.sort(v) - quantiles(v)) ** 2) / np.var(v, ddof=1)),
        ),
        ("p_value", lambda observed, simulated: (np.array(simulated) >= observed).mean()),
        ("correlation", statistics.correlation),
        ("correlation", lambda x, y: np.corrcoef(x, y)[0, 1]),
        ("repeat_clue", lambda p, f, k: p * f**k / (p * f**k + 1 - p)),
        ("overconfidence", lambda c, h: (pd.Series(c) - pd.Series(h)).mean()),
    ],
)
def test_other_right_answers_pass(name, function):
    assert judge(TASKS[name], function).outcome is Outcome.RIGHT
