"""The template runs on other tables when only its first cell changes."""

import nbformat
import numpy as np
import pandas as pd
import pytest

import gnb_core as gnb
from gnb_core._support.files import shipped
from gnb_core.plots import affording


def run_template(file, class_column=None, leave_out=()):
    """The names that the notebook ends with."""
    cells = nbformat.read(shipped("notebooks") / "template.ipynb", as_version=4).cells
    names = {"gnb": gnb, "display": repr, "table": gnb.read_table(file)}
    names |= {"class_column": class_column, "leave_out": leave_out}
    for cell in [cell for cell in cells if cell.cell_type == "code"][1:]:
        exec(cell.source, names)
    return names


@pytest.fixture(autouse=True)
def few_splits(monkeypatch):
    monkeypatch.setattr(affording, "BUDGET", 1)


def test_identifiers_dates_codes_and_gaps_are_dealt_with(capsys):
    names = run_template(gnb.data_path("apples"), "Variety", ["shelf"])
    assert [*names["data"]] == ["weight", "width", "sugar", "skin", "variety"]
    assert len(names["data"]) == 120
    assert names["right"] / len(names["test"]) > names["baseline"]
    assert "Left out 'id'" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["tennis", "spam"])
def test_a_table_needs_no_numbers(name, tmp_path):
    gnb.load(name).iloc[:: 10 if name == "spam" else 1].to_csv(tmp_path / "own.csv", index=False)
    names = run_template(tmp_path / "own.csv")
    assert names["numeric_features"] == []
    assert names["target"] == gnb.load(name).columns[-1]


def test_codes_are_not_taken_for_measurements_and_the_table_stays_as_it_was():
    iris = gnb.load("iris").assign(region=np.arange(150) % 3)
    iris.loc[[3, 77, 140], "sepal_width"] = -999
    before = iris.copy()
    usable = gnb.usable_table(iris, "species")
    assert gnb.NaiveBayes().fit(usable, usable["species"]).kinds_["region"] == "categorical"
    assert usable["sepal_width"].min() == 2
    pd.testing.assert_frame_equal(iris, before)
