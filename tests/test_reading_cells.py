"""Decimal marks, units, missing values and encodings: the right value, or each reading on offer."""

# ruff: noqa: RUF001

import bz2
import gzip
import io

import pandas as pd
import pytest

from gnb_core.reading import TableError, read_table


def file(*cells, sep="\t", beside="oak"):
    table = pd.DataFrame({"x": cells, "y": beside})
    return table.to_csv(index=False, sep=sep).encode()


def values(data, **overrides):
    return [None if pd.isna(v) else v for v in read_table(data, **overrides)["x"]]


def stop(data, **overrides):
    with pytest.raises(TableError) as caught:
        read_table(data, **overrides)
    return caught.value


@pytest.mark.parametrize("copies", [1, 400])
@pytest.mark.parametrize(
    ("cells", "sep", "beside", "thousands"),
    [
        *((["950", "1.200", "12.500"], sep, "oak", [950, 1200, 12500]) for sep in ",;\t|"),
        (["950", "1.200", "12.500"], ",", "0.5", [950, 1200, 12500]),
        (["950", "1.234", "12.567"], ",", "oak", [950, 1234, 12567]),
        (["1.200 €", "12.500 €"], ",", "oak", [1200, 12500]),
        (["1.000", "2.000"], ";", "oak", [1000, 2000]),
        (["1.504", "1.646"], "\t", "oak", [1504, 1646]),
        (["1,504", "1,646"], "\t", "oak", [1504, 1646]),
        (["950", "1,200"], ";", "0,5", [950, 1200]),
    ],
)
def test_a_mark_that_may_be_either_offers_both(cells, sep, beside, thousands, copies):
    data = file(*cells * copies, sep=sep, beside=beside)
    first, second = (values(data, **{name: value}) for name, value in stop(data).choices)
    assert first[: len(cells)] == thousands
    assert second[len(cells) - 1] == thousands[-1] / 1000


@pytest.mark.parametrize(
    ("cells", "sep", "beside", "expected"),
    [
        (["1.200", "12.500"], ",", "oak", [1.2, 12.5]),
        (["1.234", "5", "2.5"], ",", "oak", [1.234, 5, 2.5]),
        (["1.200", "0.950", "7"], "\t", "oak", [1.2, 0.95, 7]),
        (["1.200", "12.500"], "\t", "0.5", [1.2, 12.5]),
        (["950", "1.200"], ";", "0,5", [950, 1200]),
        (["950", "1,200"], ",", "oak", [950, 1200]),
    ],
)
def test_a_mark_that_is_settled(cells, sep, beside, expected):
    assert values(file(*cells, sep=sep, beside=beside)) == expected


@pytest.mark.parametrize("sep", ",;\t")
@pytest.mark.parametrize("copies", [3, 300])
@pytest.mark.parametrize("typo", ["1,20", "12,5000", "1200,0"])
@pytest.mark.parametrize("swap", [{}, str.maketrans(",", ".")])
def test_one_typing_error_flips_no_column(typo, copies, sep, swap):
    cells = [cell.translate(swap) for cell in ["950", "1,200", "12,500"] * copies + [typo]]
    for data in file(*cells, sep=sep), file(*cells[::-1], sep=sep):
        stop(data)
        assert repr(cells[-1]) in stop(data, decimal="," if swap else ".").problem


@pytest.mark.parametrize(
    "form", ["{} Kg", "Rs. {}", "INR {}", "{} bhp", "{}V", "{} sq ft", "{} km/l", "{}歳", "{} m²"]
)
def test_numbers_with_any_shared_unit(form):
    table = read_table(file(*map(form.format, range(60, 70)), "?"))
    assert table["x"][:10].tolist() == list(range(60, 70))
    assert read_table(file(form.format(5)), like=table)["x"].tolist() == [5]


@pytest.mark.parametrize(
    "cells",
    [
        ["1-", "1", "2-", "2"],
        ["1", "2+", "3", "4", "5", "6"],
        ["NA", "EMEA", "APAC"],
        ["NA", "Europe", "Asia"],
        ["2WD", "4WD"],
        ["4th", "5th", "6th", "7th", "8th", "9th", "1st"],
        ["3a", "3b", "4a", "4b"],
        ["1 Poor", "2 Fair", "3 Good"],
        ["12 Oak Road", "7 Elm Street", "3 High Lane"],
        ["+4179123456", "+4179123457"],
        ["12 Main St", "14 Main St"],
        ["5 Jan", "7 Jan"],
        *([form.format(n) for n in range(8)] for form in ("10{}@uni.edu", "1{}_a.jpg", "00{}A")),
    ],
)
def test_labels_that_look_like_numbers_or_gaps(cells):
    assert values(file(*cells), header=True) == cells


def test_gaps_and_signs():
    assert values(file("1.5", "#####", "###########", "12.5-")) == [1.5, None, None, -12.5]
    assert values(file("YES", "NO", "NA")) == ["YES", "NO", None]
    assert values(file("5 kg", "6 Kg", "7 kgs")) == [5, 6, 7]
    assert "same unit" in stop(file(*(f"{n}k" for n in range(2, 9)), "950")).problem


@pytest.mark.parametrize(
    ("before", "now", "names"),
    [
        ("45 kg", "100 lb", "lb here, but in kg"),
        ("$45", "€45", "€ here, but in $"),
        ("45%", "45", "plain numbers here, but in %"),
        ("45", "45%", "% here, but in plain numbers"),
    ],
)
def test_another_unit_than_in_the_first_table(before, now, names):
    assert names in stop(file(now), like=read_table(file(before))).problem


def test_the_same_unit_as_in_the_first_table():
    first = read_table(b"x,y\nkg,cm\n45,3\n46,4\n")
    assert first.attrs["units"] == {"x": "kg", "y": "cm"}
    assert values(b"x,y\n5 Kg,1\n", like=first) == values(b"x,y\n5,1\n", like=first) == [5]
    assert "lb" in stop(b"x,y\nlb,cm\n5,1\n6,1\n", like=first).problem
    named = read_table(b"x (kg),y\n45,3\n")
    assert "lb here, but in kg" in stop(b"x (kg),y\n99 lb,1\n", like=named).problem
    assert values(file("0.4"), like=read_table(file("45%"))) == [0.4]


def test_with_like_no_cell_that_passes_through_is_changed():
    first = read_table(b"id,x\n100,1.5\n101,2.5\n")
    new = read_table(b"id,x,ref,note,n\n007,1,1.10,N/A,4\n008,2,1.20,ok,5\n", like=first)
    assert new.to_numpy().tolist() == [["007", 1, "1.10", "N/A", 4], ["008", 2, "1.20", "ok", 5]]


HEALTH = b"bmi,children,ill\n0.0,2,0\n30.7,0,1\n27.3,1,2\n-999,-999,0\n"


def test_missing_for_one_column():
    for missing in {"bmi": 0}, {"bmi": ["0"]}, ["?", {"bmi": [0.0]}]:
        assert read_table(HEALTH, missing=missing).isna().sum().tolist() == [1, 0, 0]
    assert read_table(HEALTH, missing=-999).isna().sum().tolist() == [1, 1, 0]
    assert "no column 'BMX'" in stop(HEALTH, missing={"BMX": 0}).problem
    first = read_table(HEALTH, missing={"bmi": 0, "ill": 9})
    assert read_table(b"bmi,children\n0,0\n", like=first).isna().sum().tolist() == [1, 0]


def test_missing_for_the_whole_table_erases_no_class():
    error = stop(HEALTH, missing=[-999, 0])
    assert "'children', 'ill'" in error.problem
    gaps = [read_table(HEALTH, missing=value).isna().sum().tolist() for _, value in error.choices]
    assert gaps == [[2, 1, 0], [2, 2, 2]]
    assert "'ill'" in stop(b"bmi,ill\n25,0\n31,1\n", missing=0).problem
    data = b"mass,result\n5,absent\nabsent,present\n6,absent\n7,present\n"
    assert read_table(data, missing=stop(data).fixes["missing"]).count().tolist() == [3, 4]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"missing": -99}, "missing value '-99'"),
        ({"missing": {"ill": 7}}, "in 'ill' holds the missing value '7'"),
        ({"skip_lines": 40}, "No row starts on line 40"),
        ({"keep_lines": 40}, "No row starts on line 40"),
        ({"sheet": 2}, "'sheet'"),
        ({"dayfirst": True}, "'dayfirst'"),
    ],
)
def test_a_setting_that_matches_nothing_says_so(setting, words):
    _, note = read_table(HEALTH, **setting).attrs["notes"]
    assert words in note


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("žena Plzeň", "cp1250"),
        ("Łódź mężczyzna", "cp1250"),
        ("Győr nő", "cp1250"),
        ("Braşov vârstă", "cp1250"),
        ("kadın Muğla", "cp1254"),
        ("да нет", "cp1251"),
        ("ναι όχι", "cp1253"),
        ("Rīga vīrietis Šiauliai", "cp1257"),
        ("Köln Zürich", "mac-roman"),
        ("はい いいえ", "cp932"),
        ("年龄 体重", "gbk"),
    ],
)
def test_another_alphabet_is_shown_and_offered(words, encoding):
    data = file(*words.split(), sep=",").decode().encode(encoding)
    error = stop(data)
    assert ("encoding", encoding) in error.choices and repr(words.split()[0]) in error.problem
    assert values(data, encoding=encoding, header=True) == words.split()


@pytest.mark.parametrize(
    "words", ["Köln Größe", "Genève créée", "niño ¿sí", "São ações", "Tromsø blåbær", "più £ °C ’"]
)
def test_western_european_text_needs_no_setting(words):
    table = read_table(file(*words.split()).decode().encode("cp1252"), header=True)
    assert table["x"].tolist() == words.split() and table.attrs["encoding"] == "cp1252"
    assert words.split()[0] in table.attrs["notes"][1]


def test_a_named_encoding_is_a_plain_decode():
    for encoding in "utf-8-sig", "UTF8", "utf-16-le", "utf-32", "latin-1":
        assert values("x,y\né,1\n".encode(encoding), encoding=encoding) == ["é"]
    assert "Line 3 is not text in utf-8" in stop(b"x\na\n\xe9\n", encoding="utf-8").problem
    assert "no encoding" in stop(b"x\n1\n", encoding="klingon").problem


def test_other_formats_are_named():
    table = pd.DataFrame({"x": [1.5]})
    for version in 114, 118:
        table.to_stata(stata := io.BytesIO(), version=version)
        assert "Stata" in stop(stata.getvalue()).problem
    assert "Parquet" in stop(b"PAR1\x15\x04\x15").problem
    for pack in gzip.compress, bz2.compress:
        assert "Unpack" in stop(pack(HEALTH)).problem


def test_uploads_from_ipywidgets_7():
    upload = {"metadata": {"name": "a.csv"}, "content": HEALTH}
    for source in upload, {"a.csv": upload}:
        assert read_table(source).attrs["notes"] == ["Read 4 rows and 3 columns from a.csv."]
