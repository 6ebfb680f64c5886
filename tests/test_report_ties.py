"""Rows that are not separate cases: one subject measured many times, and series in time."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gnb_core as gnb
from gnb_core.reporting.choosing import make_plan
from gnb_core.reporting.folds import make_folds
from gnb_core.reporting.repairs import Trials
from gnb_core.reporting.scoring import BAYES, hardest_run

DAYS = pd.date_range("2023-01-01", periods=300)


def patients(seed, signal=0):
    random, who = np.random.RandomState(seed), np.repeat(np.arange(20), 15)
    ill = random.permutation(20)[who] % 2
    x = random.randn(20, 15)[who] + 0.3 * random.randn(300, 15)
    x[:, :3] += signal * ill[:, None]
    return pd.DataFrame(x).add_prefix("x").assign(patient_id=who, label=ill)


def walks(seed, signal=0):
    random = np.random.RandomState(seed)
    level, *x = random.randn(7, 300).cumsum(axis=1)
    high = level > np.median(level)
    table = pd.DataFrame(np.transpose(x)).add_prefix("x").assign(date=DAYS, label=high)
    return table.assign(a=random.randn(300) + signal * high, b=random.randn(300) + signal * high)


def shuffled(table):
    return table.sample(frac=1, random_state=0)


def hardest(plan):
    return hardest_run(plan, make_folds(plan), Trials(plan), lambda step: None)


def beats_a_guess(table):
    return hardest(make_plan(table)).lead == 1


@pytest.mark.parametrize("make", [patients, walks])
def test_unrelated_labels_seldom_beat_a_guess(make):
    assert sum(beats_a_guess(make(seed)) for seed in range(20)) <= 1


@pytest.mark.parametrize("make", [patients, walks])
def test_a_real_signal_gets_a_yes_with_both_dates_and_identifiers(make):
    table = make(1, signal=3)
    table = table.assign(date=DAYS) if "patient_id" in table else table.assign(id=DAYS.day)
    assert len(make_plan(table).ties) == 2
    assert gnb.report(table).answer.startswith("Yes")


def test_the_grouping_is_stated_and_can_be_named_or_switched_off():
    table = patients(0)
    report = gnb.report(table)
    assert "Rows with the same 'patient_id' were kept together" in report.method
    assert "group_by=False" in str(report)
    assert report.scores["high"][BAYES] - report.scores["low"][BAYES] > 0.35  # 20 cases, not 300
    assert gnb.report(table, group_by=False).answer.startswith("Yes")
    assert gnb.report(table.assign(ward=DAYS.day % 4), group_by="Ward").folds.tie.name == "ward"


def test_a_high_score_that_drift_explains_is_not_promised():
    trend = np.random.RandomState(0).randn(300, 4).cumsum(axis=0) + 0.2 * np.arange(300)[:, None]
    report = gnb.report(pd.DataFrame(trend).assign(date=DAYS, label=np.arange(300) >= 150))
    assert report.scores["share"][BAYES] > 0.85
    assert report.answer.startswith("Not on this evidence")
    assert "both change slowly" in str(report)
    assert "expect about" not in str(report)


@pytest.mark.parametrize(
    "change",
    [
        lambda t: t,
        lambda t: t.rename(columns={"patient_id": "Subject"}),
        lambda t: t.rename(columns={"patient_id": "pt"}),
        lambda t: t.assign(patient_id=t["patient_id"].map("P{}".format)),
        lambda t: t.set_index("patient_id"),
        lambda t: t.assign(visit_id=np.arange(300) % 150, date=DAYS[np.arange(300) % 15]),
    ],
)
def test_a_subjects_rows_share_a_fold(change):
    table = shuffled(patients(0))
    folds = hardest(make_plan(change(table))).folds
    assert (pd.Series(folds.numbers).groupby(table["patient_id"].to_numpy()).nunique() == 1).all()


def test_a_row_that_two_subjects_share_keeps_both_in_one_fold():
    table = patients(0)
    table.iloc[299, :15] = table.iloc[0, :15]
    [folds] = make_folds(make_plan(table))
    assert len({*folds.numbers[:15], *folds.numbers[285:]}) == 1
    assert folds.groups.max() + 1 == 19


def test_an_ignored_identifier_still_ties_rows_and_one_used_as_a_feature_does_not():
    table = shuffled(patients(0))
    assert make_plan(table, kinds={"patient_id": "ignore"}).ties[0].name == "patient_id"
    assert make_plan(table, kinds={"patient_id": "categorical"}).ties == []


@pytest.mark.parametrize(
    "change",
    [
        lambda t, d: t.assign(date=d),
        lambda t, d: t.assign(when=d.strftime("%d/%m/%Y")),
        lambda t, d: t.assign(when=d.strftime("%m/%d/%Y %H:%M")),
        lambda t, d: t.assign(date=d.strftime("%Y%m%d").astype(int)),
        lambda t, d: t.assign(day=d.day, month=d.month, year=d.year),
        lambda t, d: t.assign(day=d.day_of_year),
        lambda t, d: t.set_axis(d),
    ],
)
def test_dated_rows_are_tested_on_stretches_of_time(change):
    table = shuffled(walks(0))
    dates = pd.DatetimeIndex(table.pop("date"))
    [folds] = make_folds(make_plan(change(table, dates), "label"))
    assert folds.numbers[dates.argsort()].tolist() == np.repeat(range(10), 30).tolist()


def test_a_series_with_no_dates_is_noticed_and_a_sorted_table_is_not_taken_for_one():
    [tie] = make_plan(walks(0).drop(columns="date")).ties
    assert (tie.name, tie.timed) == (None, True)
    assert (
        make_plan(gnb.load("breast_cancer").pipe(lambda t: t.sort_values(t.columns[0]))).ties == []
    )
    assert make_plan(gnb.load("penguins"), "sex").ties == []


def test_a_daily_cycle_is_no_drift():
    random, hour = np.random.RandomState(0), np.arange(480) % 24
    busy = ((hour >= 8) & (hour <= 18)) ^ (random.rand(480) < 0.05)
    assert gnb.report(pd.DataFrame({"hour": hour, "label": busy})).answer.startswith("Yes")


def test_classes_that_were_collected_one_after_another_stay_in_training():
    table = gnb.load("digits").sort_values("digit").iloc[::6]
    assert gnb.report(table.assign(date=DAYS), "digit").scores["share"][BAYES] > 0.75


@pytest.mark.filterwarnings("error")
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(6, 80), st.integers(2, 12), st.booleans())
def test_any_grouping_gives_folds_that_can_be_tested(seed, rows, values, timed):
    random = np.random.RandomState(seed)
    keys = np.append(
        [0, 0, 1], np.minimum(random.geometric(random.uniform(0.1, 1), rows - 3), values)
    )
    by = pd.Series(DAYS[keys] if timed else keys)
    by = by.mask((random.rand(rows) < 0.1) & (by.index > 2))
    labels = ["a", "b", "a", "b", *random.choice(list("aabc"), rows - 4)]
    table = pd.DataFrame({"x": random.randn(rows).cumsum(), "by": by, "label": labels})
    plan = make_plan(table, "label", {"by": "ignore"}, "by")
    run = hardest(plan)
    folds, posteriors = run.folds, run.posteriors
    assert set(folds.numbers) == set(range(folds.numbers.max() + 1)) > {0}
    assert posteriors.sum(axis=1) == pytest.approx(1)
    assert (pd.Series(folds.numbers).groupby(folds.groups).nunique() == 1).all()
    score = folds.score(posteriors.argmax(axis=1) == folds.codes)
    assert score["low"] - 1e-9 <= score["share"] <= score["high"] + 1e-9
