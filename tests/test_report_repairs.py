"""Bins and tempering: chosen from training rows alone, reported truly, and easy to switch off."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import gnb_core as gnb
from gnb_core.cli import main
from gnb_core.reporting.choosing import make_plan
from gnb_core.reporting.folds import make_folds
from gnb_core.reporting.repairs import Trials, best_power
from gnb_core.reporting.scoring import BAYES, TEXTBOOK

GLASS = gnb.load("glass")


@pytest.fixture(scope="module")
def glass():
    return gnb.report(GLASS, "type")


def copies(seed, rows=400, times=6):
    """One weak clue, measured several times, which makes Naive Bayes far too sure."""
    random = np.random.RandomState(seed)
    y = random.rand(rows) < 0.3
    x = random.randn(rows, 1) + y[:, None] + 0.1 * random.randn(rows, times)
    return pd.DataFrame(x).add_prefix("x").assign(y=np.where(y, "rare", "usual"))


def test_bins_repair_glass_and_the_report_gives_both_scores(glass):
    plain = gnb.report(GLASS, "type", textbook=True)
    share = glass.scores["share"]
    assert share[TEXTBOOK] == plain.scores["share"][BAYES] < share[BAYES] - 0.2
    assert (
        f"{share[BAYES]:.1%}, against {share[TEXTBOOK]:.1%} with curves only." in glass.repairs[0]
    )
    assert glass.repairs[0] in glass.html() and "textbook=True" in str(glass)
    assert plain.repairs == [] and TEXTBOOK not in plain.scores.index


def test_good_curves_and_chosen_curves_stay():
    assert not gnb.report(gnb.load("iris"), "species").repair.bins
    chosen = gnb.report(GLASS, "type", dict.fromkeys(GLASS.columns[:-1], "gaussian"))
    assert not any(repair.bins for repair in [chosen.repair, *chosen.run.repairs])


@pytest.mark.parametrize("seed", range(3))
def test_tempering_makes_the_probabilities_true_and_changes_no_prediction(seed):
    table, new = copies(seed), copies(seed + 10, rows=3000)
    tempered, plain = (gnb.predict(table, new, "y", textbook=flag) for flag in (False, True))
    assert tempered["predicted"].equals(plain["predicted"])
    right = (plain["predicted"] == new["y"]).mean()
    sure = [found[["P(rare)", "P(usual)"]].max(axis=1).mean() for found in (tempered, plain)]
    assert sure[0] == approx(right, abs=0.05) and sure[1] > right + 0.15


@given(st.integers(0, 1000), st.floats(0.05, 2))
def test_the_power_undoes_a_known_exaggeration(seed, power):
    random = np.random.RandomState(seed)
    log_odds = random.normal(0, 2, 4000)
    codes = (random.rand(4000) < 1 / (1 + np.exp(-log_odds))).astype(int)
    assert best_power(np.array([0 * log_odds, log_odds / power]), codes) == approx(power, rel=0.15)


def test_with_no_mistakes_to_learn_from_it_does_not_grow_surer():
    assert best_power(np.array([[0.0, -1] * 9, [-1, 0] * 9]), np.array([0, 1] * 9)) == 1


@pytest.mark.parametrize("fold", [0, 7])
def test_a_folds_own_rows_play_no_part_in_its_repair(fold):
    plan = make_plan(GLASS.assign(note=GLASS["type"].str[:2] + " x"), "type", {"note": "text"})
    (folds,) = make_folds(plan)
    held, train = folds.numbers == fold, np.flatnonzero(folds.numbers != fold)
    other = plan.table.copy()
    other.loc[held, plan.measured] *= 1.01
    other.loc[held, "note"] = "quite other words"
    other.loc[held, "type"] = other.loc[held, "type"].to_numpy()[::-1]
    changed = make_plan(other, "type", {"note": "text"})
    assert Trials(changed).choose(folds, train) == Trials(plan).choose(folds, train)


@pytest.mark.parametrize("table", [GLASS.iloc[:, [2, 3, 9]], copies(0, times=2)])
def test_why_multiplies_to_the_odds_that_are_given(table):
    found = gnb.predict(table, table.iloc[::9], table.columns[-1])
    assert "tempered" in " ".join(found.attrs["notes"])
    for _, row in found.iterrows():
        one, other = re.match(r"Odds of (\w+) against (\w+)", row["why"]).groups()
        factors = re.findall(r"([×÷])([\d.]+)", row["why"])
        product = np.prod([float(size) ** (1 if sign == "×" else -1) for sign, size in factors])
        assert one == row["predicted"]
        assert product == approx(row[f"P({one})"] / row[f"P({other})"], rel=0.13)


def test_the_report_and_predict_agree_and_bins_keep_the_warning_of_a_wild_value(glass):
    new = GLASS.iloc[:3].assign(sodium_percent=[13.0, 1300, 13])
    found = glass.predict(new)
    pd.testing.assert_frame_equal(found, gnb.predict(GLASS, new, "type"))
    assert glass.repair.bins
    assert ["Resembles no class" in text for text in found["warning"]] == [False, True, False]


def test_a_row_with_nothing_known_keeps_the_prior():
    table = copies(0)
    found = gnb.predict(table, dict.fromkeys(table.columns[:-1], np.nan), "y")
    assert found["P(rare)"].item() == approx((table["y"] == "rare").mean())


def test_the_flag_gives_the_textbook_model(tmp_path, capsys):
    file, out = gnb.data_path("glass"), tmp_path / "out.csv"
    assert not main(["predict", str(file), str(file)])
    assert "use --textbook" in capsys.readouterr().err
    assert not main(["predict", str(file), str(file), "--textbook", "-o", str(out)])
    model = gnb.NaiveBayes().fit(GLASS, GLASS["type"])
    assert pd.read_csv(out)["predicted"].tolist() == model.predict(GLASS).tolist()


@pytest.mark.parametrize("kind", ["binned", "kernel"])
def test_a_user_may_choose_either_shape(kind):
    report = gnb.report(GLASS, "type", dict.fromkeys(GLASS.columns[:-1], kind), textbook=True)
    model = gnb.NaiveBayes(kind).fit(GLASS, GLASS["type"])
    assert report.predict(GLASS)["predicted"].tolist() == model.predict(GLASS).tolist()
    assert f"<td>{kind}</td>" in report.html()


@pytest.mark.parametrize("noise", [0, 0.2])
def test_correlations_that_cancel_are_named_even_among_stronger_features(noise):
    random = np.random.RandomState(0)
    up, down = random.randint(2, size=(2, 300))
    table = pd.DataFrame(random.randn(300, 35) + 0.3 * (up == down)[:, None]).add_prefix("x")
    table["up"], table["down"] = np.array([up, down]) + noise * random.randn(2, 300)
    report = gnb.report(table.assign(light=np.where(up == down, "on", "off")), "light")
    (caution,) = [line for line in report.cautions if "correlation" in line]
    assert "'up'" in caution and "'down'" in caution
    assert gnb.report(gnb.load("penguins"), "species").hidden is None
