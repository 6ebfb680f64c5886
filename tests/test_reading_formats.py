"""Workbooks and ARFF."""

import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from gnb_core.reading import LIMITS, TableError, read_table, sheet_names

ARFF = r"""% A comment
@RELATION trees
@attribute 'leaf length' REAL
@attribute grade{1, 2, 'very good'}
@attribute remark string
@data
1.5, 2, 'it\'s, 5% tall' % a comment
?,'very good',NA
{0 3, 2 "x"}
"""


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def test_the_fullest_sheet_is_read_with_its_stored_values():
    day = datetime.date(2024, 2, 1)
    rows = [["Trees"], [], [None, "a", "b", "day"], [None, 1.234, "2,5", day], [None, 2, 3.5, day]]
    data = workbook(about=[["name"], ["x"]], trees=rows)
    table = read_table(data)
    assert table.to_dict("list") == {
        "a": [1.234, 2],
        "b": [2.5, 3.5],
        "day": [pd.Timestamp(day)] * 2,
    }
    assert "'trees'" in table.attrs["notes"][1]
    assert list(read_table(data, sheet="about")) == list(read_table(data, sheet=2)) == ["name"]
    with pytest.raises(TableError, match="The sheets are"):
        read_table(data, sheet="nope")


def test_a_merged_label_belongs_to_each_row():
    data = workbook(lambda s: s.merge_cells("A2:A3"), a=[["kind", "x"], ["oak", 1], [None, 2]])
    assert read_table(data)["kind"].tolist() == ["oak", "oak"]


def test_a_stray_word_is_named_by_its_row_in_the_sheet():
    with pytest.raises(TableError, match="Line 5 has 'oops'"):
        read_table(workbook(a=[[], ["x", "y"], [1, 1], [2, 2], ["oops", 3]]))


def test_workbooks_that_would_fill_the_memory_are_refused():
    with pytest.raises(TableError, match="limit"):
        read_table(workbook(lambda s: s.cell(1_000_000, 4_000, "far"), a=[["x"], [1]]))
    with pytest.raises(TableError, match="megabytes"):
        read_table(archive(filler=bytes(LIMITS.megabytes * 10**6 + 1)))


def test_ods():
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = "".join(f"<table:table-row>{cell(n)}{cell(2.5)}</table:table-row>" for n in (7, 3))
    content = f'<office:spreadsheet><table:table table:name="a">{rows}</table:table>'
    parts = {"content.xml": content + "</office:spreadsheet>", "META-INF/manifest.xml": "<a/>"}
    assert read_table(archive(mimetype=kind, **parts)).to_numpy().tolist() == [[7, 2.5], [3, 2.5]]


def test_arff():
    table = read_table(ARFF.encode())
    assert table.fillna(-1).to_dict("list") == {
        "leaf length": [1.5, -1, 3],
        "grade": ["2", "very good", "1"],
        "remark": ["it's, 5% tall", "NA", "x"],
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,2", "Line 10"),
        ("tall,2,x", "Line 10 has 'tall'"),
        ("1,2,x,{5}", "weights"),
        ("1,3,x", "declared values are '1', '2'"),
    ],
)
def test_broken_arff_rows(row, message):
    data = (ARFF + row).encode()
    with pytest.raises(TableError, match=message):
        read_table(data)
    assert len(read_table(data, skip_lines=10)) == 3


@pytest.mark.parametrize("symbol", "€−±°½™…£")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_lone_symbol_in_a_tiny_utf8_file_is_not_garbled(symbol, encoding):
    content = f"x,y {symbol}\n1,a{symbol}\n2,{symbol}b\n".encode(encoding)
    table = read_table(content, quiet=True)
    assert table[f"y {symbol}"].tolist() == [f"a{symbol}", f"{symbol}b"]


def test_a_long_arff_file_that_opens_with_many_comments(tmp_path):
    head = (
        "% about this file\n" * 300 + "@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n"
    )
    (tmp_path / "long.arff").write_text(head + "1.5,a\n2.5,b\n" * 600)
    table = read_table(tmp_path / "long.arff", quiet=True)
    assert table.shape == (1200, 2) and table["x"].mean() == 2


def test_the_sheets_can_be_listed():
    data = workbook(a=[["x"], [1]], b=[["x"], [1], [2]])
    attrs = read_table(data).attrs
    assert (attrs["sheet"], attrs["sheets"]) == ("b", ["Sheet", "a", "b"])
    assert sheet_names(data) == attrs["sheets"]
    assert sheet_names(b"x\n1\n") == sheet_names(b"PK\x03\x04") == []


def test_stored_numbers_do_not_settle_numbers_written_as_text():
    data = workbook(a=[["x", "pay"], [0.5, "1,234"], [1.5, "2,345"]])
    with pytest.raises(TableError, match="could be"):
        read_table(data)
    assert read_table(data, decimal=".")["pay"].tolist() == [1234, 2345]


@pytest.mark.parametrize(
    ("form", "cell"),
    [
        ("yyyyMMdd", "20240201"),
        ("'dd/MM/yy HH:mm'", "'01/02/24 00:00'"),
        ("\"yyyy-MM-dd'T'HH:mm:ss\"", "2024-02-01T00:00:00"),
        ("", "2024-02-01T00:00:00"),
    ],
)
def test_arff_dates_follow_their_declared_format(form, cell):
    data = f"@relation r\n@attribute day date {form}\n@data\n{cell}\n?\n".encode()
    assert read_table(data)["day"].tolist() == [pd.Timestamp("2024-02-01"), pd.NaT]
    with pytest.raises(TableError, match="Line 6 has 'soon'") as caught:
        read_table(data + b"soon\n")
    for name, value in caught.value.choices:
        assert len(read_table(data + b"soon\n", **{name: value})) >= 2
