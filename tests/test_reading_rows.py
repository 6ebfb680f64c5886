"""Headings, summaries, notes and uneven rows: what is a row of values, and what is not."""

import csv
import io

import openpyxl
import pytest

from gnb_core.reading import TableError, read_table
from gnb_core.reading.table import read_typed

NAMES = ["kind", "length", "mass"]
OAKS = [["oak", 5 + i / 4, 30 + i * i] for i in range(6)]
ELMS = [["elm", 8 + i / 2, 11 + 3 * i] for i in range(6)]
ROWS = OAKS + ELMS


def as_csv(rows, sep=","):
    width = max(map(len, rows))
    padded = ([*row, *[""] * (width - len(row))] for row in rows)
    csv.writer(file := io.StringIO(), delimiter=sep).writerows(padded)
    return file.getvalue().encode()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def summary(label, rows, mean=False):
    return [
        label,
        *(round(sum(r[i] for r in rows) / (len(rows) if mean else 1), 2) for i in (1, 2)),
    ]


def stop(data, **overrides):
    with pytest.raises(TableError) as caught:
        read_table(data, **overrides)
    return caught.value


def grouped(label, mean=False):
    oaks, elms = (summary(label.format(rows[0][0]), rows, mean) for rows in (OAKS, ELMS))
    return [*OAKS, oaks, *ELMS, elms]


IMPORT = ['{"ImportId":"QID1"}'] * 3
EXTRAS = {
    "subtotals": [*grouped("{} Total"), summary("Grand Total", ROWS)],
    "subtotals named alike": grouped("Subtotal"),
    "totals named alike": grouped("Total"),
    "total of a group": grouped("Total for {}"),
    "German subtotals": [*grouped("{} Ergebnis"), summary("Gesamtergebnis", ROWS)],
    "group averages": grouped("{} Average", mean=True),
    "averages named alike": grouped("Mean", mean=True),
    "total": [*ROWS, summary("TOTAL:", ROWS)],
    "total in any language": [*ROWS, summary("合計", ROWS)],
    "total with no label": [*ROWS, summary("", ROWS)],
    "total and a note": [*ROWS, summary("Total", ROWS), [], ["Counted by Ann"]],
    "statistics": [*ROWS, [], summary("Mean", ROWS, True), ["Min", 5, 11], ["Max", 10.5, 55]],
    "more statistics": [*ROWS, [], ["Mean", 7.4, 29], ["Range", 5.5, 44], ["N", 12, 12]],
    "block of averages": [*ROWS, [], ["Averages"], summary("oak", OAKS, True), ["elm", 9.25, 18.5]],
    "block with no gap": [*ROWS, ["Totals by kind"], summary("oak", OAKS), summary("elm", ELMS)],
    "block with names": [*ROWS, [], ["kind", "mean length", "mean mass"], ["oak", 5.6, 39]],
    "stairs of notes": [*ROWS, ["Weighed"], ["", "in May"], ["", "", "by Ann"]],
    "note in two cells": [*ROWS, [], ["Checked by", "Ann Lee"]],
    "questions": [["Which tree?", "How long?", "How heavy?"], *ROWS],
    "descriptions": [["tree", "of the leaf", "when dry"], *ROWS],
    "Qualtrics": [["Tree", "Length", "Mass"], IMPORT, *ROWS],
    "SurveyMonkey": [["Response", "Open-Ended Response", "Open-Ended Response"], *ROWS],
    "Orange": [["discrete", "continuous", "continuous"], ["class"], *ROWS],
    "Orange with values": [["elm oak", "c", "c"], ["class"], *ROWS],
    "Orange with no roles": [["d", "c", "c"], [], *ROWS],
}


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("kind", EXTRAS)
def test_only_the_rows_of_values_are_read(kind, order, save):
    rows = [[*row, "", "", ""][:3][::order] for row in [NAMES, *EXTRAS[kind]]]
    table = read_table(save(rows))
    assert table[NAMES].to_numpy().tolist() == ROWS
    assert "Left out" in table.attrs["notes"][-1]


@pytest.mark.parametrize("label", ["total", "average", "Max", "above average", "Total knee"])
def test_a_class_may_be_called_like_a_summary(label):
    rows = [*OAKS[:3], [label, 7, 12], *OAKS[3:], *ELMS, [label, 6, 40]]
    assert read_table(as_csv([NAMES, *rows])).to_numpy().tolist() == rows


def test_a_heading_among_the_values_offers_each_reading():
    data = as_csv([NAMES, *OAKS, [], ["Second wood"], *ELMS])
    sizes = [len(read_table(data, **{name: value})) for name, value in stop(data).choices]
    assert sizes == [12, 6, 13]


def test_survey_exports_of_text_alone():
    rows = [[f"R_{i}x", ["18-24", "25-34"][i % 2], ["Yes", "No"][i % 3 > 0]] for i in range(12)]
    for heading in [["Response ID", "Age?", "Smoker?"], IMPORT], [["", "Response", "Response"]]:
        table = read_table(as_csv([["id", "Q1", "Q2"], *heading, *rows]))
        assert (list(table), table.to_numpy().tolist()) == (["id", "Q1", "Q2"], rows)


def test_the_options_of_a_question_join_its_name():
    rows = [[20 + i, "Cat" * (i % 2), "Dog" * (i % 3 > 0)] for i in range(12)]
    table = read_table(as_csv([["Age", "Pets", ""], ["Open-Ended Response", "Cat", "Dog"], *rows]))
    assert (list(table), len(table)) == (["Age", "Pets Cat", "Pets Dog"], 12)


def test_orange_declares_the_class():
    rows = [["dcs"[i % 3], "cd"[i % 2]] for i in range(12)]
    table = read_table(as_csv([["cap", "stem"], ["d", "d"], ["", "class"], *rows], "\t"))
    assert (table.attrs["target"], len(table)) == ("stem", 12)
    plain = read_table(as_csv([["cap", "stem"], *rows], "\t"))
    assert (plain.attrs["target"], len(plain)) == (None, 12)


def test_a_first_row_of_text_alone():
    assert len(read_table(b"P1,Ann\nP2,Bob\nP3,Cy\nP4,Di\n")) == 4
    rows = [[["ham", "spam"][i % 2], f"see you at gate {'ABCDEF'[i]}"] for i in range(6)]
    data = as_csv([["rare", "is this the right way"], *rows])
    assert stop(data).choices == [("header", True), ("header", False)]
    likert = [["I like the course very much", "I would take it once more"]]
    assert len(read_table(as_csv(likert + [["Strongly agree", "Not at all"]] * 6))) == 6


@pytest.mark.parametrize("below", [[summary("Total", ROWS)], [["Averages"], ["oak", 5.6, 39]]])
def test_new_rows_may_have_a_heading_and_a_summary_too(below):
    data = as_csv([NAMES, ["Which tree?", "length", "How heavy?"], *ROWS, [], *below])
    table, _ = read_typed(data, like=read_table(data))
    assert table.to_numpy().tolist() == ROWS


def test_max_may_be_a_name():
    assert len(read_table(b"name,x,y\nAnn,1,2\nBob,30,4\nCy,5,7\nDi,1,1\nMax,9,\n")) == 5


def test_a_last_value_may_happen_to_equal_the_sum():
    assert len(read_table(b"y\n1\n-1\n1\n-1\n1\n1\n")) == 6


@pytest.mark.parametrize("sep", ",\t;")
@pytest.mark.parametrize("every", [2, 6, 12])
def test_rows_may_leave_off_their_empty_last_cells(every, sep):
    rows = [[*row, "late"] if i % every == 1 else row for i, row in enumerate(ROWS)]
    text = "\n".join(sep.join(map(str, row)) for row in [[*NAMES, "note"], *rows])
    table = read_table(text.encode())
    assert table[NAMES].to_numpy().tolist() == ROWS
    assert table["note"].count() == 12 // every


@pytest.mark.parametrize("sep", ",\t; ")
@pytest.mark.parametrize("longer", [[1], [2, 7], [4, 8, 12]])
def test_with_no_header_a_few_longer_rows_stop_and_can_be_kept(longer, sep):
    rows = [[*row, "late"] if line in longer else row for line, row in enumerate(ROWS, 1)]
    data = "\n".join(sep.join(map(str, row)) for row in rows).encode()
    choices = stop(data).choices
    assert choices[0] == ("skip_lines", longer)
    if sep != " ":  # where any cell of a short row could be the one that is missing
        table = read_table(data, **dict(choices[1:]))
        assert table.iloc[:, :3].to_numpy().tolist() == ROWS
        assert (table["column_4"].dropna().index + 1).tolist() == longer


def test_one_short_row_can_be_kept():
    data = as_csv([NAMES, *OAKS]) + b"elm,4\n" + as_csv(ELMS)
    assert stop(data).choices == [("skip_lines", [8]), ("keep_lines", [8])]
    assert read_table(data, keep_lines=8).iloc[6].fillna(-1).tolist() == ["elm", 4, -1]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("at", [3, 300])
def test_text_that_spills_into_unnamed_columns_is_joined(at, save):
    rows = [[["ham", "spam"][i % 2], f"see you at {i}", "", ""] for i in range(320)]
    rows[at] = ["ham", "well", " fine", " bye"]
    table = read_table(save([["label", "text", "", ""], *rows]))
    assert table.shape == (320, 2) and table["text"][at] == "well, fine, bye"


def test_a_row_that_is_pushed_into_an_unnamed_column_is_refused():
    data = b"size,kind,\n" + b"1,oak,\n2,elm,\n" * 4 + b"4,5,oak\n"
    assert "Line 10" in stop(data).problem


@pytest.mark.parametrize("names", [["51", "7", "23"], ["Rome", "Oslo", "Bern"]])
def test_r_writes_no_name_above_its_row_names(names):
    rows = "".join(f'"{name}" {i}.5 "oak"\n' for i, name in enumerate(names))
    table = read_table(f'"size" "kind"\n{rows}'.encode())
    assert table["size"].tolist() == [0.5, 1.5, 2.5]


@pytest.mark.parametrize("second", ['elm,9,"4', 'elm,9,4"'])
def test_two_stray_quotation_marks_swallow_no_row(second):
    data = as_csv([NAMES]) + b'oak,1,"2\n' + as_csv(OAKS) + f"{second}\n".encode() + as_csv(ELMS)
    assert stop(data).fixes["skip_lines"][0] == 2
    assert read_table(data, skip_lines=[2, 9]).to_numpy().tolist() == ROWS


def test_new_rows_come_back_as_typed_and_none_is_lost():
    first = read_table(as_csv([NAMES, *ROWS]))
    names = ["", "Kind", "length", "mass", "phone", "price"]
    rows = [
        ["1001", " OAK", "1.10", "007", "+4179123456", "$1.50"],
        ["1002", "Total", "n/a", "3", "ask Ann", "1.200"],
    ]
    table, typed = read_typed(as_csv([names, *rows]), like=first)
    assert (typed.names, list(typed.rows)) == (names, rows)
    assert table["kind"].tolist() == ["oak", "Total"] and table["length"][0] == 1.1
    assert read_typed(b'x,a,b\n1, one ,"two\nlines"\n')[1].table().iloc[0, 1] == " one "
    rows = [*OAKS, ["", "", ""], *ELMS, ["red pine", "", ""]]
    assert len(read_typed(as_csv([NAMES, *rows]), like=first)[1].table()) == len(rows)
    assert read_typed(as_xlsx([["x"], [1.234], ["007"]]))[1].table()["x"].tolist() == [
        "1.234",
        "007",
    ]


@pytest.mark.parametrize("line", [2, 300])
def test_a_quoted_cell_past_the_limit_is_refused_on_any_line(line):
    rows = ["x,note", *(f'{n},"a, b"' for n in range(400))]
    rows[line - 1] = f'1,"{"a, " * 50_000}"'
    with pytest.raises(TableError, match=f"Line {line} .* more than 131,072"):
        read_typed("\n".join(rows).encode())
