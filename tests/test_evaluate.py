"""Splitting, grouping, summarizing, rounding and scoring."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics
from sklearn.pipeline import make_pipeline

import gnb_core as gnb
from gnb_core import _refits
from gnb_core._support.shuffling import fold_numbers
from gnb_core.assumptions.rounding import bin_edges, measuring_step

IRIS = gnb.load("iris")
LABELS = st.lists(st.sampled_from("abc"), min_size=2, max_size=40)
SEEDS = st.integers(0, 1000)


@given(LABELS, st.floats(0, 1), SEEDS, st.sampled_from([None, "y"]))
def test_a_split_deals_every_row_once(labels, weight, seed, stratify):
    table = pd.DataFrame({"y": labels})
    train, test = gnb.split(table, weight, seed, stratify)
    assert sorted([*train.index, *test.index]) == list(table.index)
    assert len(train) == np.clip(round(weight * len(table)), 1, len(table) - 1)
    assert train.equals(gnb.split(table, weight, seed, stratify)[0])
    for name in set(labels) if stratify else ():
        assert abs(sum(train["y"] == name) - labels.count(name) * len(train) / len(table)) < 1


def test_group_and_summarize_penguins():
    penguins = gnb.load("penguins")
    sizes = [len(rows) for rows in gnb.group(penguins, "species").values()]
    assert sizes == [152, 68, 124]
    right = penguins.select_dtypes("number").groupby(penguins["species"]).agg(["mean", "std"])
    pd.testing.assert_frame_equal(gnb.summarize(penguins, "species"), right)


@given(LABELS, SEEDS, st.data())
def test_folds_are_even_in_size_and_in_every_class(labels, seed, data):
    folds = data.draw(st.integers(2, len(labels)))
    counts = pd.crosstab(fold_numbers(labels, folds, seed), np.array(labels), margins=True)[:-1]
    assert len(counts) == folds and (counts.max() - counts.min()).max() <= 1


@given(LABELS, st.randoms())
def test_scores_match_scikit_learn(actual, random):
    predicted = random.choices("bcd", k=len(actual))
    assert gnb.accuracy(actual, predicted) == approx(metrics.accuracy_score(actual, predicted))
    ours = gnb.confusion_matrix(pd.Series(actual[::-1])[::-1], predicted)
    right = metrics.confusion_matrix([*actual, "y"], [*predicted, "z"])[:-2, :-2]
    assert (ours.to_numpy() == right).all()


@given(st.integers(0, 50), st.integers(1, 50))
def test_the_wilson_interval_matches_scipy(right, wrong):
    interval = stats.binomtest(right, right + wrong).proportion_ci(method="wilson")
    assert gnb.wilson_interval(right, right + wrong) == approx(tuple(interval))


@pytest.mark.parametrize("weight", [0.02, 0.05, 0.8, 0.99])
@pytest.mark.parametrize("name", ["iris", "penguins"])
def test_splits_fitted_together_score_as_they_do_one_by_one(name, weight):
    table = gnb.load(name)
    numbers = table.select_dtypes("number")
    # A little noise, since the two ways may round an exact tie differently.
    table = (numbers + np.random.RandomState(0).rand(*numbers.shape) / 99).join(table["species"])
    together = gnb.repeated_splits(table, "species", weight, 25, seed=3)
    alone = gnb.repeated_splits(table, "species", weight, 25, 3, make_pipeline(gnb.NaiveBayes()))
    assert together.tolist() == approx(alone.tolist())
    train, test = gnb.split(table, weight, seed=3)
    assert together[0] == gnb.NaiveBayes().fit(train, train["species"]).score(test, test["species"])


@given(SEEDS, st.sampled_from([0.5, 1]), st.integers(2, 12), st.booleans())
def test_folds_fitted_together_answer_as_they_do_one_by_one(seed, alpha, folds, batches):
    random, rows = np.random.RandomState(seed), 24
    columns = {
        "gaussian": random.randn(rows).round(1),
        "binned": random.randn(rows).round(1),
        "kernel": random.randn(rows),
        "bernoulli": random.rand(rows).round(),
        "multinomial": random.poisson(2, rows),
        "categorical": random.choice(list("aaaabbbcdef"), rows),
        "text": [" ".join(random.choice(list("aaabbcdefghijklm"), 3)) for _ in range(rows)],
    }
    kinds = {f"x{j}": kind for j, kind in enumerate(random.choice(list(columns), 6).tolist())}
    table = pd.DataFrame({name: random.permutation(columns[kinds[name]]) for name in kinds})
    table = table.mask(random.rand(*table.shape) < random.choice([0, 0.3, 0.9], len(kinds)))
    table["y"] = ["once", *random.choice(list("ppq"), rows - 1)]
    model = gnb.NaiveBayes(kinds, alpha=alpha)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_refits, "CELLS", 300 if batches else 2**16)
        patch.setattr(_refits.curves, "MOST_CELLS", 0 if seed % 3 == 0 else 8000)
        together = gnb.out_of_fold(table, "y", folds, seed, model)
    alone = gnb.out_of_fold(table, "y", folds, seed, make_pipeline(model))
    assert together.to_numpy() == approx(alone.to_numpy(), abs=1e-9)


AWKWARD = {
    "ordinary": lambda r, y: r.randn(len(y)) + y,
    "rounded": lambda r, y: r.randint(0, 3, len(y)) / 10,
    "one outlier": lambda r, y: np.append(r.randn(len(y) - 1), 10.0 ** r.randint(2, 13)),
    "constant but for one row": lambda r, y: np.append(np.full(len(y) - 1, 0.1), 0.7),
    "constant in a class": lambda r, y: np.where(y == 1, 0.3, r.randn(len(y))),
    "constant": lambda r, y: np.full(len(y), 0.1),
    "far from zero": lambda r, y: 1e6 + r.randn(len(y)),
    "classes far apart": lambda r, y: r.randn(len(y)) + (y == 2) * 10.0 ** r.randint(1, 7),
    "unknown in a class": lambda r, y: np.where(y == 0, np.nan, r.randn(len(y))),
    "tiny": lambda r, y: r.randn(len(y)) * 1e-100,
}


@given(
    SEEDS,
    st.lists(st.sampled_from(list(AWKWARD)), min_size=1, max_size=4),
    st.sampled_from([8, 25, 90]),
    st.sampled_from([0, 1]),
    st.sampled_from(["float64", "float32"]),
)
def test_curves_found_by_subtraction_lose_no_digits(seed, columns, rows, ddof, dtype):
    random = np.random.RandomState(seed)
    y = random.choice(3, rows, p=[0.6, 0.3, 0.1])
    table = pd.DataFrame({f"x{j}": AWKWARD[name](random, y) for j, name in enumerate(columns)})
    table = table.astype(dtype).mask(random.rand(*table.shape) < random.choice([0, 0, 0.4]))
    table["y"] = np.array(list("pqr"))[y]
    model, folds = gnb.NaiveBayes("gaussian", ddof=ddof), random.randint(2, 8)
    together = gnb.out_of_fold(table, "y", folds, seed, model)
    alone = gnb.out_of_fold(table, "y", folds, seed, make_pipeline(model))
    assert together.to_numpy() == approx(alone.to_numpy(), abs=1e-7)


@pytest.mark.parametrize("settings", [{}, {"priors": {"no": 0.9, "yes": 0.1}}, {"alpha": 2}])
def test_counts_fitted_together_break_ties_as_they_do_one_by_one(settings):
    tennis, model = gnb.load("tennis"), gnb.NaiveBayes(**settings)
    together = gnb.repeated_splits(tennis, "play", 0.7, 40, model=model)
    assert together.equals(gnb.repeated_splits(tennis, "play", 0.7, 40, model=make_pipeline(model)))


def test_a_fold_never_learns_from_its_own_rows():
    table = pd.DataFrame({"note": [f"word{i}" for i in range(20)], "y": ["a", "b"] * 10})
    posteriors = gnb.out_of_fold(table, "y", model=gnb.NaiveBayes("text"))
    assert posteriors.to_numpy() == approx(0.5)


@given(st.lists(st.integers(-500, 500), min_size=1), st.sampled_from([0.01, 0.1, 0.5, 25]))
def test_bins_are_whole_steps_with_edges_between_the_values(whole, step):
    values = (np.array([0, 1, *whole]) * step).round(2)
    assert measuring_step(values) == measuring_step(values.astype("float32")) == step
    edges = bin_edges(values)
    assert edges[0] < values.min() and values.max() < edges[-1]
    assert (edges / step) % 1 == approx(0.5)


def test_unrounded_values_show_no_step():
    assert measuring_step(np.random.RandomState(0).randn(50)) == 0


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: gnb.split(IRIS, 80), "not 80"),
        (lambda: gnb.split(IRIS, seed=-1), "seed .* not -1"),
        (lambda: gnb.split(IRIS[:1]), "two rows"),
        (lambda: gnb.split([[1], [2]]), "DataFrame, not a list"),
        (lambda: gnb.group(IRIS, "Species"), "'Species' is not in"),
        (lambda: gnb.summarize(gnb.load("tennis"), "play"), "column of numbers"),
        (lambda: gnb.accuracy(["a"], ["a", "b"]), "1 actual classes and 2"),
        (lambda: gnb.cross_validate(IRIS, "species", folds=1), "folds must be"),
        (lambda: gnb.repeated_splits(IRIS, "species", repeats=0), "repeats must be"),
    ],
)
def test_bad_input_is_named(action, message):
    with pytest.raises((ValueError, TypeError), match=message):
        action()
