"""Predictions for new rows."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gnb_core as gnb
from gnb_core.reporting import as_csv

IRIS, PENGUINS = gnb.load("iris"), gnb.load("penguins")


def test_posteriors_are_the_models_however_the_new_rows_are_written():
    expected = gnb.NaiveBayes().fit(PENGUINS, PENGUINS["species"]).predict_proba(PENGUINS)
    new = PENGUINS.assign(island=" " + PENGUINS["island"].str.upper(), predicted="mine")
    found = gnb.predict(
        PENGUINS,
        new.iloc[:, ::-1].rename(columns=lambda n: n.title().replace("_", " ")),
        textbook=True,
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
    why = gnb.predict(IRIS, IRIS.iloc[70], textbook=True)["why"][0]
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


def test_a_columns_only_value_is_not_called_unseen():
    table = IRIS.assign(site="a")
    found = gnb.predict(table, table.head(2).assign(site=["a", "b"]), kinds={"site": "categorical"})
    assert found["warning"].tolist() == ["", "Ignored site = b, which training never saw."]


def test_a_lacking_column_is_named():
    with pytest.raises(ValueError, match="lack 'petal_width'"):
        gnb.predict(IRIS, IRIS.drop(columns="petal_width"))


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-1+1", "@SUM(1)", " =1", "\t=1", "-cmd|x!A0", "+B:B"]
)
def test_no_text_reaches_a_spreadsheet_as_a_formula(text):
    table = IRIS.replace("setosa", text).rename(columns={"sepal_width": text})
    found = gnb.predict(table, table.head(1).assign(depth=-2.5))
    saved = pd.read_csv(io.StringIO(as_csv(found)))
    assert saved.columns[1] == saved["predicted"][0] == saved["species"][0] == f"'{text}"
    assert saved["depth"][0] == -2.5


@pytest.mark.parametrize(
    "text",
    ["+ve", "-ve", "-2,5", "-1.5e-3", "-5 °C", "-$1.50", "+49 (30) 123-456", "+/-", "-", "@jo"],
)
def test_a_sign_before_a_word_or_a_number_stays_as_it_is(text):
    assert list(csv.reader(io.StringIO(as_csv(pd.DataFrame({text: [text]}))))) == [[text], [text]]


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


CELLS = st.sampled_from(
    [
        "007",
        "+4930123456",
        "1.10",
        "N/A",
        "",
        " a ",
        "1e3",
        "TRUE",
        "3/4/24",
        "1,5",
        'x"y',
        "a\nb",
        "5 kg",
    ]
)
SMALL = gnb.read_table(
    b"id,cm,size\n1,1.0,s\n2,1.2,s\n3,1.1,s\n4,5.0,b\n5,5.5,b\n6,6.1,b\n", quiet=True
)


@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(CELLS, st.sampled_from(["1.10", "05.5", "", "n/a"]), CELLS),
        min_size=1,
        max_size=6,
    )
)
def test_a_files_cells_come_back_as_typed_and_no_row_is_lost(rows):
    rows = [["", "id", "cm", "note"], *([str(n), *row] for n, row in enumerate(rows, 1001))]
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    saved = rows_of(as_csv(gnb.predict(SMALL, file.getvalue().encode(), "size")))
    assert [row[:4] for row in saved] == rows
    expected = {"1.10": "s", "05.5": "b"}
    assert all(expected.get(row[2], row[4]) == row[4] for row in saved)


def test_a_tables_gaps_dates_and_numbers_are_written_as_pandas_writes_them():
    table = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-02-01", None]),
            "count": pd.array([None, -3], "Int64"),
            "size": np.array([0.1, np.nan], "float32"),
            "kind": pd.Categorical([None, 'a, "b"']),
            7: [True, None],
        }
    )
    assert as_csv(table) == table.to_csv(index=False, lineterminator="\n")


def test_a_nul_in_a_cell_hides_no_formula():
    assert as_csv(pd.DataFrame({"a": ["-1\0cmd|x!A0"]})) == "a\n'-1\0cmd|x!A0\n"


def test_a_line_break_in_a_cell_starts_no_row():
    assert rows_of(as_csv(pd.DataFrame({"a": ["x\r=1+1"], "b": 1})))[1:] == [["x\r=1+1", "1"]]


KILOGRAMS = gnb.read_table(b"weight,size\n45 kg,s\n48 kg,s\n95 kg,b\n99 kg,b\n", quiet=True)


@pytest.mark.parametrize(
    "as_new",
    [
        lambda cell: f"weight\n{cell}\n".encode(),
        lambda cell: gnb.read_table(f"Weight\n{cell}\n".encode(), quiet=True),
        lambda cell: {"weight": cell},
    ],
    ids=["file", "table", "dict"],
)
def test_another_unit_stops_and_both_are_named(as_new):
    with pytest.raises(ValueError, match=r"lb.*kg"):
        gnb.predict(KILOGRAMS, as_new("100 lb"))
    for cell in "46 kg", "46":
        assert gnb.predict(KILOGRAMS, as_new(cell))["predicted"].tolist() == ["s"]


def test_a_missing_code_stays_out_of_the_curve_and_is_named():
    coded = IRIS.assign(petal_length=IRIS["petal_length"].mask(IRIS.index % 10 == 0, -999))
    found = gnb.predict(coded[["petal_length", "species"]], {"petal_length": [1.4, -999]})
    assert found["P(setosa)"].tolist() == pytest.approx([1, 1 / 3], abs=1e-3)
    assert found["warning"].tolist() == ["", "Took its petal_length as a code for a missing value."]
    assert "-999" in " ".join(found.attrs["notes"])
