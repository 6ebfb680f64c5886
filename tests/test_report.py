"""The report: what it chooses, what it measures and what it says."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gnb_core as gnb
from gnb_core.exercises.checker import Outcome, judge
from gnb_core.exercises.lessons import TASKS
from gnb_core.plots.own_data import fitted_curves
from gnb_core.reporting.choosing import make_plan
from gnb_core.reporting.scoring import BAYES, GUESS, LOGISTIC, UNLEAKED
from gnb_core.reporting.target import MOST_CLASSES
from tools.build_data import untidy

IRIS = gnb.load("iris")
ROWS = len(IRIS)


def chance(seed=0):
    return np.random.RandomState(seed)


def noise(rows, seed=0):
    table = pd.DataFrame(chance(seed).randn(rows, 3), columns=list("abc"))
    return table.assign(label=chance(seed + 1).choice(["x", "y"], rows))


def unnamed(table):
    return table.set_axis([f"column_{n + 1}" for n in range(table.shape[1])], axis="columns")


def class_first(table):
    return table[[table.columns[-1], *table.columns[:-1]]]


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("Id", np.arange(ROWS), "ignore"),
        ("n", chance().permutation(ROWS) + 1000, "ignore"),
        ("n", np.tile(np.arange(50), 3), "ignore"),
        ("n", np.sort(chance().choice(400, ROWS, replace=False)), "ignore"),
        ("PatientID", chance().randint(10**8, size=ROWS), "ignore"),
        ("season", ["2010-11", "2011-12"] * 75, "categorical"),
        ("hour", np.arange(ROWS) % 24, "gaussian"),
        ("subject", [f"S{n % 8}" for n in range(ROWS)], "ignore"),
        ("subject", ["art", "maths", "music", "law", "Greek"] * 30, "categorical"),
        ("start_date", 20240101 + np.arange(ROWS) % 28, "ignore"),
        ("remark", [f"这朵花开在第{n}块石头旁边" for n in range(ROWS)], "text"),
        ("remark", [f"この花は{n}番の石の近くにある" for n in range(ROWS)], "text"),
        ("remark", [f"ดอกไม้อยู่ใกล้หิน{n}" for n in range(ROWS)], "text"),
        ("finder", [f"王小{chr(0x4E00 + n)}" for n in range(ROWS)], "ignore"),
        ("sample", [f"S{n}" for n in range(ROWS)], "ignore"),
        ("area", chance().choice(10**5, ROWS, replace=False), "gaussian"),
        ("salary", np.sort(chance().choice(10**5, ROWS, replace=False)), "gaussian"),
        ("age", chance().randint(18, 80, ROWS), "gaussian"),
        ("acid", chance().randint(18, 80, ROWS), "gaussian"),
        ("region", chance().randint(1, 5, ROWS), "categorical"),
        ("zip", chance().randint(10_000, 10_030, ROWS), "categorical"),
        ("when", pd.date_range("2024-01-01", periods=ROWS), "ignore"),
        ("when", ["01/02/2024", "03/02/2024"] * 75, "ignore"),
        ("site", "Kew", "ignore"),
        ("gap", np.nan, "ignore"),
        ("remark", [f"found near stone {n}" for n in range(ROWS)], "text"),
    ],
)
def test_each_column_gets_its_kind(name, values, kind):
    assert make_plan(IRIS.assign(**{name: values}), "species", None).columns["kind"][name] == kind


@pytest.mark.parametrize(
    ("table", "target"),
    [
        (IRIS.assign(batch=[1, 2] * 75), "species"),
        (unnamed(IRIS), "column_5"),
        (unnamed(gnb.load("digits")), "column_65"),
        (unnamed(class_first(gnb.load("votes"))), "column_1"),
        (unnamed(class_first(gnb.load("wine"))), "column_1"),
        (unnamed(class_first(gnb.load("spam"))), "column_1"),
    ],
)
def test_the_class_column_is_found_and_named(table, target):
    plan = make_plan(table, None, None)
    assert plan.target == target
    assert plan.notes[0].startswith(f"Chose {target!r}")


def test_the_class_column_that_a_file_declares_comes_first():
    table = IRIS.assign(go=["yes", "no"] * 75)
    table.attrs["target"] = "go"
    assert make_plan(table).target == "go"
    assert make_plan(table, "species").target == make_plan(table.drop(columns="go")).target


def test_numbers_held_as_text_are_not_called_an_identifier():
    table = IRIS.assign(power=[f"{n} bhp" for n in chance().randint(50, 900, ROWS)])
    assert "numbers held as text" in make_plan(table).columns["why"]["power"]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"kinds": {"nothing": "ignore"}}, "no column 'nothing'"),
        ({"group_by": "nothing"}, "no column 'nothing'"),
        ({"group_by": "species"}, "is the class column"),
        ({"group_by": "tag"}, "none of its values comes twice"),
        ({"group_by": "site"}, "no two values"),
        ({"missing_codes": {"nothing": 0}}, "no column 'nothing'"),
        ({"missing_codes": {"species": 0}}, "is the class column"),
        ({"missing_codes": {"site": 0}}, "'site' is not used as one"),
        ({"missing_codes": {"sepal_width": [3, 99]}}, "never holds the code 99"),
        ({"missing_codes": {"sepal_width": "gone"}}, "never holds the code 'gone'"),
    ],
)
def test_a_setting_that_matches_nothing_says_so(setting, message):
    table = IRIS.assign(tag=[f"T{n}" for n in range(ROWS)], site="Kew")
    with pytest.raises(ValueError, match=message):
        gnb.report(table, "species", **setting)


@pytest.mark.parametrize(
    ("table", "target", "kinds", "message"),
    [
        (IRIS, "sepal_length", None, "quantity or an identifier"),
        (IRIS.assign(n=range(ROWS)), "n", None, "quantity or an identifier"),
        (IRIS.assign(n=chance().geometric(0.05, ROWS)), "n", None, "quantity or an identifier"),
        (IRIS.set_axis([*"abc", "target", "d"], axis=1).sort_index(axis=1), None, None, "quantity"),
        (IRIS.iloc[:, :4], None, None, "No column looks like classes"),
        (IRIS.head(50), "species", None, "two classes or more"),
        (IRIS, "kind", None, "The columns are 'sepal_length'"),
        (IRIS[["species"]], None, None, "at least one feature"),
        (IRIS[["species"]].assign(Id=range(ROWS)), None, None, "No column is left"),
        (IRIS, "species", {"sepal_width": "normal"}, "not a kind"),
        (IRIS.assign(s=["a", "b"] * 75), "species", {"s": "gaussian"}, "does not hold numbers"),
        (noise(2010).assign(label=[*range(MOST_CLASSES + 1)] * 10), "label", None, "the limit"),
    ],
)
def test_a_table_that_cannot_be_classified_gets_the_cause(table, target, kinds, message):
    with pytest.raises(ValueError, match=message):
        gnb.report(table, target, kinds)


def test_the_scores_are_those_of_plain_cross_validation():
    wine = gnb.load("wine")
    report = gnb.report(wine, "cultivar", textbook=True)
    np.testing.assert_allclose(report.posteriors, gnb.out_of_fold(wine, "cultivar"), atol=1e-12)

    def accuracy(table, model=None):
        predicted = gnb.out_of_fold(table, "cultivar", model=model).idxmax(axis="columns")
        return pytest.approx(gnb.accuracy(wine["cultivar"], predicted))

    rival = make_pipeline(StandardScaler(), LogisticRegression())
    assert report.scores["share"][LOGISTIC] == accuracy(wine, rival)
    assert report.scores["right"][GUESS] == 71
    assert report.features["alone"]["hue"] == accuracy(wine[["hue", "cultivar"]])
    assert report.features["without"]["hue"] == accuracy(wine.drop(columns="hue"))
    ours = report.scores.loc[BAYES]
    assert (ours["low"], ours["high"]) == pytest.approx(gnb.wilson_interval(ours["right"], 178))


def test_copies_add_neither_accuracy_nor_certainty():
    table = pd.DataFrame(chance().randn(40, 30)).assign(label=["x", "y"] * 20)
    once, often = gnb.report(table), gnb.report(pd.concat([table] * 8))
    assert (often.folds.numbers.reshape(8, 40) == once.folds.numbers).all()
    assert often.answer.startswith("Not on this evidence")
    columns = ["share", "low", "high"]
    np.testing.assert_allclose(often.scores.loc[GUESS, columns], once.scores.loc[GUESS, columns])


def test_rows_that_match_by_chance_stay_separate_cases():
    fruit = gnb.load("fruit")
    np.testing.assert_allclose(
        gnb.report(fruit, textbook=True).posteriors, gnb.out_of_fold(fruit, "fruit")
    )


@pytest.mark.parametrize("extra", ["good price for this service, number {}", "{}.5"])
def test_a_column_that_is_mostly_empty_makes_no_copies(extra):
    table = pd.DataFrame(chance().choice(["yes", "no"], (300, 3)), columns=list("abc"))
    table["label"] = (table == "yes").sum(axis=1) >= 2
    filled = pd.Series({row: extra.format(row) for row in range(0, 300, 15)})
    report = gnb.report(table.assign(note=filled if " " in extra else filled.astype(float)))
    assert "note" in report.plan.kinds
    assert report.folds.copies == 0
    assert report.scores["share"][BAYES] > 0.97


def test_the_same_sentence_is_a_copy_and_an_empty_one_is_not():
    texts = [f"message {n} of many" for n in range(60)]
    table = pd.DataFrame({"text": texts * 2 + [None] * 30, "label": ["x", "y"] * 75})
    folds = gnb.report(table).folds
    assert (folds.copies, folds.matches) == (60, 29)
    assert (folds.numbers[:60] == folds.numbers[60:120]).all()


def test_a_fold_may_leave_one_class_to_train_on():
    report = gnb.report(noise(20).assign(label=["x"] * 19 + ["y"]))
    assert report.scores["right"][LOGISTIC] == 19


def test_a_class_of_one_row_counts_as_wrong_and_a_row_with_none_is_left_out():
    report = gnb.report(IRIS.assign(species=["odd", None, *IRIS["species"][2:]]))
    assert report.recall.loc["odd", ["rows", "right"]].tolist() == [1, 0]
    assert report.confusion.to_numpy().sum() == 149
    assert "only one row of the class 'odd'" in str(report)
    assert "Left out 1 row with no class" in str(report)


@pytest.mark.parametrize("seed", range(3))
def test_noise_is_not_called_predictable(seed):
    report = gnb.report(noise(200, seed))
    assert report.answer.startswith("No")
    assert "does better" not in str(report)


@pytest.mark.parametrize(("wins", "losses", "lead"), [(5, 0, 0), (6, 0, 1), (1, 8, -1), (9, 3, 0)])
def test_a_lead_needs_an_exact_test(wins, losses, lead):
    folds, row = gnb.report(noise(20)).folds, np.arange(20)
    assert folds.compare(row < wins, row >= 20 - losses) == lead


def test_a_high_accuracy_on_a_lopsided_table_is_no_yes():
    report = gnb.report(noise(500).assign(label=["ill"] * 15 + ["well"] * 485))
    assert report.scores["share"][BAYES] > 0.95
    assert report.answer.startswith("No")
    assert "fewer than half the rows of the class 'ill'" in str(report)


def test_leaks_are_named_and_good_features_are_not():
    table = noise(300)
    coded = gnb.report(table.assign(form=table["label"].str.upper()), "label")
    assert coded.leaks == ["form"]
    assert coded.answer.startswith("Perhaps")
    assert coded.scores["right"][UNLEAKED] == gnb.report(table).scores["right"][BAYES]
    slipped = np.where(table.index % 50, table["label"], "x")
    assert gnb.report(table.assign(form=(slipped == "x") ^ (table.index < 4))).leaks == ["form"]
    cut = table.assign(label=np.where(table["a"] > 0.8, "pass", "fail"), a=np.exp(2 * table["a"]))
    assert gnb.report(cut).leaks == ["a"]
    assert gnb.report(IRIS).leaks == gnb.report(gnb.load("votes")).leaks == []


@pytest.mark.parametrize("seed", range(3))
def test_one_strong_feature_among_noise_is_no_leak(seed):
    table = noise(300, seed)
    report = gnb.report(table.assign(a=table["a"] + 3.5 * (table["label"] == "x")))
    assert report.answer.startswith("Yes")
    assert "Nearly all the accuracy comes from 'a'" in str(report)


@pytest.mark.parametrize("value", [-40, 51])
def test_a_wild_training_value_is_named(value):
    table = IRIS.assign(sepal_length=[value, *IRIS["sepal_length"][1:]])
    assert f"'sepal_length = {value}'" in gnb.report(table).cautions[0]
    assert "Far from" not in str(gnb.report(IRIS))


def test_yes_or_no_features_are_checked_for_correlation_and_the_best_is_named():
    report = gnb.report(gnb.load("votes"))
    assert "correlations between features" in report.html()
    assert "'physician_fee_freeze' alone scores 95.6%" in report.cautions[0]


def test_the_page_keeps_text_as_text_and_names_no_address(tmp_path):
    labels = {"setosa": "$5-$10", "versicolor": "_other", "virginica": "<b><!--picture-->"}
    table = IRIS.replace(labels).set_axis(["<script>", 'a"b', "{{ 7 }}", "花", "<u>"], axis=1)
    report = gnb.report(table, "<u>")
    page = report.save(tmp_path / "r.html").read_text(encoding="utf-8")
    assert not re.search(r"<script|<u>|<!--|https?:|url\(", page)
    assert all(text in page for text in ["&lt;script&gt;", "{{ 7 }}", "$5-$10", "_other", "花"])
    assert page.count('<img src="data:image/png') == 3
    with pytest.raises(FileExistsError):
        report.save(tmp_path / "r.html")


def test_the_curves_are_each_classs_own():
    figure = fitted_curves(IRIS, "species", ["petal_width", "sepal_length"]).figure
    x, density = figure.axes[0].lines[0].get_data()
    assert (x[density.argmax()], density.max()) == pytest.approx((0.246, 3.7855), abs=1e-3)
    assert [text.get_text() for text in figure.texts] == sorted(set(IRIS["species"]))


def test_a_large_table_shows_progress(capsys):
    gnb.report(noise(25_000))
    assert "Logistic regression, fold 5 of 5" in capsys.readouterr().err


@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")
@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(4, 30), st.sampled_from([0, 0.3, 0.8]))
def test_any_small_ragged_table_gets_a_whole_report(seed, rows, gaps):
    random = chance(seed)
    table = pd.DataFrame(
        {
            "size": random.randn(rows).round(1) + 0.05,
            "huge": 1e9 + random.randn(rows),
            "colour": random.choice(["red", "blue"], rows),
            "ripe": random.rand(rows) > 0.5,
            "remark": [f"seen on day {n}" for n in range(rows)],
        }
    )
    table = table.mask((random.rand(*table.shape) < gaps) & (table.index > 1).reshape(-1, 1))
    table["label"] = ["a", "b", "b", "b", *random.choice(list("abbc"), rows - 4)]
    before = table.copy()
    report = gnb.report(table)
    assert report.confusion.to_numpy().sum() == rows
    assert report.confusion.to_numpy().trace() == report.scores["right"][BAYES]
    assert not re.search(r"\bnan\b", re.sub(r"base64,\S+", "", report.html()))
    assert report.predict(table).filter(like="P(").sum(axis=1).tolist() == pytest.approx([1] * rows)
    pd.testing.assert_frame_equal(table, before)


def test_the_script_rebuilds_the_untidy_sample():
    for name, text in untidy().items():
        assert gnb.data_path("iris").with_name(name).read_text() == text


def by_arrays(row, summaries):
    mean, sd = np.array(list(summaries.values())).transpose(2, 0, 1)
    return (abs(row - mean) / sd).max(axis=1).min()


def test_other_right_answers_to_the_exercises_pass():
    shares = judge(TASKS["guessing_accuracy"], lambda y: pd.Series(y).value_counts(True).max())
    assert shares.outcome is judge(TASKS["strangeness"], by_arrays).outcome is Outcome.RIGHT
