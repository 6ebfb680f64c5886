"""Predictions for new rows."""

import io

import numpy as np
import pandas as pd
import pytest

import gnb_core as gnb
from gnb_core.reporting import as_csv

IRIS, PENGUINS = gnb.load("iris"), gnb.load("penguins")


def test_posteriors_are_the_models_however_the_new_rows_are_written():
    expected = gnb.NaiveBayes().fit(PENGUINS, PENGUINS["species"]).predict_proba(PENGUINS)
    new = PENGUINS.assign(island=" " + PENGUINS["island"].str.upper(), predicted="mine")
    found = gnb.predict(
        PENGUINS, new.iloc[:, ::-1].rename(columns=lambda n: n.title().replace("_", " "))
    )
    np.testing.assert_allclose(found.filter(like="P("), expected)
    assert "never saw" not in "".join(found["warning"])
    right = (found["predicted"] == PENGUINS["species"]).sum()
    assert f"Right on {right} of the 344" in found.attrs["notes"][1]


def test_a_column_of_the_users_keeps_its_values_when_its_name_is_taken():
    found = gnb.predict(IRIS, IRIS.head(1).assign(why="mine"))
    assert found["why (in the file)"].tolist() == ["mine"]


def test_the_reasons_are_those_of_explain():
    pushes = gnb.NaiveBayes().fit(IRIS, IRIS["species"]).explain(IRIS.iloc[70])["factor"]
    why = gnb.predict(IRIS, IRIS.iloc[70])["why"][0]
    assert why.startswith(
        f"Odds of virginica against versicolor: petal_width ×{pushes['petal_width']:.1f}, "
    )
    assert f"sepal_length ÷{1 / pushes['sepal_length']:.1f}" in why


@pytest.mark.parametrize("row", [[51, 35, 14, 2], [2, 1.4, 0.6, 0.1], [5.1, 3.5, 1.4, 2.3]])
def test_a_flower_in_the_wrong_units_or_of_mixed_parts_resembles_no_class(row):
    found = gnb.predict(IRIS, dict(zip(IRIS, row, strict=False)))
    assert found["warning"][0].startswith("Resembles no class")


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "penguins", "digits"])
def test_ordinary_rows_are_rarely_flagged(name):
    train, test = gnb.split(gnb.load(name))
    assert gnb.predict(train, test)["warning"].str.contains("Resembles").mean() <= 0.02


def test_an_unseen_category_has_no_say_and_an_empty_row_gets_the_prior():
    tennis = gnb.load("tennis")
    new = pd.DataFrame({"outlook": ["snow"], "temperature": None, "humidity": " ", "wind": None})
    found = gnb.predict(tennis, new).iloc[0]
    assert found["P(yes)"] == pytest.approx(9 / 14)
    assert found["warning"].count("never saw") == 1
    assert "outlook = snow" in found["warning"] and "the prior" in found["warning"]


def test_a_lacking_column_is_named():
    with pytest.raises(ValueError, match="lack 'petal_width'"):
        gnb.predict(IRIS, IRIS.drop(columns="petal_width"))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+1", "@SUM(1)", " =1", "\t=1"])
def test_no_text_reaches_a_spreadsheet_as_a_formula(text):
    table = IRIS.replace("setosa", text).rename(columns={"sepal_width": text})
    found = gnb.predict(table, table.head(1).assign(depth=-2.5))
    saved = pd.read_csv(io.StringIO(as_csv(found)))
    assert saved.columns[1] == saved["predicted"][0] == saved["species"][0] == f"'{text}"
    assert saved["depth"][0] == -2.5
