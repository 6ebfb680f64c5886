"""Every core widget on every shipped data set, and on tables that are awkward to draw."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import logsumexp

import gnb_core as gnb
from gnb_core.datasets import NAMES
from gnb_core.plots import affording
from gnb_core.plots.numbers import from_log, rounded
from gnb_core.widgets.choosing import PAGE, slider_range, slider_unit
from tests.test_lessons import faults

W = gnb.widgets
IRIS = gnb.load("iris")


def awkward(name):
    random, features = np.random.RandomState(0), IRIS.iloc[:, :4]
    if name == "long names":
        columns = [
            f"the length of the part of the flower, measured on day {day}" for day in range(6)
        ]
        table = pd.concat([features, features.iloc[:, :2] * 2], axis=1).set_axis(columns, axis=1)
        return table.assign(
            kind="a very long name for the species that is called " + IRIS["species"]
        )
    if name == "odd units":
        table = features * [1e-12, 1e13, 1.2345e-3, 31234.567] + [0, 0, 0, 1e9]
        return table.set_axis([0, "self", "体重", "$x$"], axis=1).assign(
            kind=np.repeat([1, 2, 3], 50)
        )
    if name == "gaps":
        table = features.mask(random.rand(150, 4) < 0.2).assign(constant=7, empty=np.nan)
        table.loc[:49, "petal_width"] = np.nan
        table["sepal_width"] = (table["sepal_width"] * 10).round().astype("Int64")
        return table.assign(kind=["alone", *IRIS["species"][1:]]).set_axis([5] * 150)
    kinds = np.arange(200) % 20
    table = pd.DataFrame(random.normal(kinds[:, None], 2, (200, 3)), columns=[*"abc"])
    return table.assign(kind=[f"class number {kind}" for kind in kinds])


AWKWARD = ["long names", "odd units", "gaps", "20 classes"]
NO_NUMBERS = dict.fromkeys(["tennis", "fruit", "votes", "spam"], "needs a column of numbers")
NOT_COUNTS = ["wine", "breast_cancer", "penguins", "glass", "spam", "20 classes"]
REFUSED = {
    **dict.fromkeys(["scatter", "decision_regions", "pooled_histograms"], NO_NUMBERS),
    **dict.fromkeys(["curves_grid", "curve_close_up", "fit_by_hand"], NO_NUMBERS),
    "trace": {"spam": "use word_pulls"},
    "counted_posterior": dict.fromkeys(NOT_COUNTS, "counts categories"),
    "word_pulls": dict.fromkeys({*NAMES, *AWKWARD} - {"spam"}, "one column of text"),
}
UNREADABLE = r"\bnan\b|\binf\b|\.\d{9}|deviation 0\.0+\b"
WIDGETS = [*REFUSED, "split_weight", "many_splits", "evidence_steps", "prior_sliders"]


def table_of(name):
    return awkward(name) if name in AWKWARD else gnb.load(name)


def opened(widget, table):
    target, row = table.columns[-1], table.iloc[-1]
    model = gnb.NaiveBayes().fit(table, table[target])
    arguments = {
        "fit_by_hand": (table, target, table.columns[len(table.columns) // 3], row[target]),
        "trace": (table, target, row),
        "counted_posterior": (table, target, row),
        "evidence_steps": (model, row),
        "prior_sliders": (model, row),
        "word_pulls": (model, "free money"),
    }
    return getattr(W, widget)(*arguments.get(widget, (table, target)))


def far_end(control):
    if hasattr(control, "options"):
        control.index = len(control.options) - 1
    elif hasattr(control, "min"):
        control.value = control.min


@pytest.mark.parametrize("name", [*NAMES, *AWKWARD])
def test_each_widget_draws_a_readable_picture_or_says_why_not(name, monkeypatch):
    monkeypatch.setattr(affording, "BUDGET", 1)
    table = table_of(name)
    for widget in WIDGETS:
        if reason := REFUSED.get(widget, {}).get(name):
            with pytest.raises(ValueError, match=reason):
                opened(widget, table)
            continue
        live = opened(widget, table)
        for control in live.controls.values():
            control.unobserve_all("value")
        for control in live.controls.values() if name in AWKWARD else []:
            far_end(control)
        assert list(faults(live.picture)) == [], widget
        assert not re.search(UNREADABLE, live.picture.caption), widget


@pytest.mark.parametrize("name", ["wine", "digits", "penguins", "votes", "odd units", "gaps"])
def test_the_trace_ends_on_the_models_posterior_whichever_page_shows(name):
    table = table_of(name)
    target, row = table.columns[-1], table.iloc[len(table) // 2]
    model = gnb.NaiveBayes().fit(table, table[target])
    live = W.trace(table, target, row)
    if PAGE in live.controls:
        far_end(live.controls[PAGE])
        showing = [name for name, own in live.moving.items() if own.layout.display != "none"]
        assert showing == [*live.controls[PAGE].value]
    bars = live.picture.figure.axes[-1].patches
    shares = [
        bar.get_width() / full.get_width() for full, bar in zip(bars[::2], bars[1::2], strict=True)
    ]
    assert shares == approx(model.posterior(row).tolist(), abs=1e-6)
    if name != "odd units":  # whose sliders, and so whose densities, have other units
        log_joint = model.log_terms(row)[0].sum(axis=1) + np.log(model.prior_)
        assert f"joints: {from_log(logsumexp(log_joint))}." in live.picture.caption


def test_counts_on_other_pages_are_multiplied_in():
    votes = gnb.load("votes")
    live = W.counted_posterior(votes, "party", votes.iloc[5])
    live.controls["alpha"].value = 1
    far_end(live.controls[PAGE])
    marginal = gnb.NaiveBayes().fit(votes, votes["party"]).marginal(votes.iloc[5])
    assert float(re.search(r"joints: (\S+)\. ", live.picture.caption)[1]) == approx(marginal, 0.05)


def test_the_grids_pages_hold_every_feature_and_class_once():
    digits = gnb.load("digits")
    live = W.curves_grid(digits, digits.columns[-1])
    features, classes = (
        [n for _, page in own.options for n in page] for own in live.scene.values()
    )
    assert (features, classes) == ([*digits.columns[:-1]], [*range(10)])

    picture = gnb.plots.curves_grid(digits, digits.columns[-1], ["pixel_3_3"], [7]).at()
    values = digits.loc[digits.iloc[:, -1] == 7, "pixel_3_3"]
    summary = picture.figure.axes[0].texts[-1].get_text()
    assert summary == f"mean {values.mean():.1f}, sd {values.std():.1f}"
    assert "1 of the 64 numeric features" in picture.caption


def test_a_costly_table_gets_fewer_splits_and_a_huge_one_is_refused():
    assert affording.affordable_splits(IRIS, "species") >= 16 * 1000
    spam = gnb.load("spam")
    assert affording.affordable_splits(spam, spam.columns[-1]) < 1000
    with pytest.raises(ValueError, match=r"table\.sample\(\d+\)"):
        W.split_weight(pd.concat([gnb.load("digits")] * 25), "digit")


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: W.curves_grid(IRIS, "kind"), "Name the class column"),
        (lambda: W.scatter(IRIS.astype({"petal_length": str}), "petal_length"), "30 classes"),
        (lambda: W.fit_by_hand(IRIS, "species", "petals", "setosa"), "called 'petals'"),
        (lambda: W.fit_by_hand(IRIS, "species", "petal_width", "rose"), "no class called 'rose'"),
        (lambda: W.fit_by_hand(IRIS[:5], "species", "petal_width", "setosa"), "two different"),
        (lambda: W.trace(IRIS, "species", {"length": 1}), "no value for any"),
        (lambda: W.trace(IRIS, "species", [5.1, 3.5, 1.4, 0.2]), "Give one row"),
        (lambda: W.curves_grid(IRIS.replace(5.1, np.inf), "species"), "sepal_length"),
        (lambda: gnb.plots.curves_grid(IRIS, "species", ["sepal_width"] * 7), "room for 6"),
    ],
)
def test_a_wrong_argument_is_named(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        draw()


@given(st.floats(-1000, 1000), st.floats(1, 10), st.integers(-15, 15))
def test_a_rounded_number_is_short_and_true_to_a_twentieth_of_the_spread(value, spread, power):
    value, spread = value * 10.0**power, spread * 10.0**power
    words = rounded(value, spread)
    assert abs(float(words.replace(",", "")) - value) <= spread / 19.9
    assert len(words) <= 13


@given(st.integers(0, 999), st.integers(-14, 14), st.integers(0, 4))
def test_a_slider_has_enough_steps_and_reaches_every_value(seed, power, decimals):
    values = np.random.RandomState(seed).normal(0, 3, 30).round(decimals) * 10.0**power
    values = values / slider_unit("x", values)[1]
    low, high, step = slider_range(values)
    assert low <= values.min() + 1e-9 and values.max() - 1e-9 <= high
    assert 5 <= round((high - low) / step) <= 202
    assert "e" not in f"{step:g}"
