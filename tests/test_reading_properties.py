"""Any bytes give a table or our own error, whatever the file's length."""

import csv
import io
import os
import re
from unittest import mock

import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gnb_core.reading import TableError, plain, read_table, records
from gnb_core.reading.table import read_typed

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "200"))
bounded = settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)

CELLS = ["", " ", "1", "2", "007", "2.5", "1,234", "1e999", "5%", "$3", "a", "b c", "NA", "-"]
CELLS += ["true", "Total", "cm", "#", "---", '"', '"x"', "é", "\u200b", "2024-01-31", "1/2/24"]
MARKS = [",", ";", "\t", "|", " ", "\n", "\r", "\0", "sep=", "{", "}", "'", "%", "\n@data\n"]
OPENINGS = ["", "", "@relation r\n@attribute a ", "@attribute a {x}\n@data\n", "PK\x03\x04"]
cells = st.sampled_from(CELLS)
soup = st.builds(
    lambda opening, parts: opening + "".join(parts),
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(CELLS + MARKS), max_size=40),
)
grids = st.builds(
    lambda rows, sep: "\n".join(map(sep.join, rows)),
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(cells, min_size=n - 1, max_size=n), max_size=8)
    ),
    st.sampled_from(",;\t "),
)
overrides = st.fixed_dictionaries(
    {},
    optional={
        "header": st.sampled_from([True, False, 2]),
        "sep": st.sampled_from(", \n"),
        "decimal": st.sampled_from(".,"),
        "skip_lines": st.integers(1, 3),
        "keep_lines": st.integers(1, 3),
        "like": st.just(pd.DataFrame({"a": [1.5], "NA": ["x"]})),
    },
)


def outcome(source, **options):
    try:
        return read_table(source, quiet=True, **options)
    except TableError as error:
        return str(error)


@pytest.mark.filterwarnings("error")
@bounded
@given(st.binary(max_size=100) | soup.map(str.encode) | grids.map(str.encode), overrides)
@example(b'\x01\n""', {"header": False})
@example(b"\t0\n\t\n\x01", {})
@example(b"@relation r\n@attribute a {%\n@data\n1", {})
@example(b'"\n\n"\n"\n\n"\t\n"', {"header": True})
def test_any_file_gives_a_table_or_our_error(data, options):
    result = outcome(data, **options)
    if isinstance(result, str):
        assert result.endswith(".")
    else:
        assert result.size and result.columns.is_unique


@bounded
@given(
    st.lists(
        st.tuples(st.integers(-(10**6), 10**6), st.sampled_from(["oak", "red; elm", 'a "b",\nc'])),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ",")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_saved_table_comes_back(rows, marks, encoding, quoting):
    table = pd.DataFrame([(n + 0.25, kind) for n, kind in rows], columns=["size", "kind"])
    text = table.to_csv(index=False, sep=marks[0], decimal=marks[1], quoting=quoting)
    pd.testing.assert_frame_equal(read_table(text.encode(encoding), quiet=True), table)


@bounded
@given(soup.map(str.encode) | grids.map(str.encode), overrides)
def test_the_typed_cells_line_up_with_the_table(data, options):
    try:
        table, typed = read_typed(data, **options)
    except TableError:
        return
    rows = list(typed.rows)
    assert [*map(len, rows)] == [len(typed.names)] * len(table)
    assert all(isinstance(cell, str) for row in rows for cell in row)


@bounded
@given(
    st.lists(st.lists(st.text(' ,;\t"\nab', max_size=4), min_size=2, max_size=2), max_size=6),
    st.sampled_from(",;\t§"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_text_comes_back_as_typed(texts, sep, quoting):
    rows = [[f"{i * 7 % 5}.50", *cells] for i, cells in enumerate([["a", "b"], *texts])]
    writer = csv.writer(file := io.StringIO(), delimiter=sep, quoting=quoting)
    writer.writerows([["x", "one", "two"], *rows])
    _, typed = read_typed(file.getvalue().encode(), sep=sep, header=1)
    assert typed.table().map(str.lstrip).to_numpy().tolist() == [
        list(map(str.lstrip, r)) for r in rows
    ]


FLAWS = [
    "",
    ",,,",
    "x,n,kind,y",
    "1,2",
    "1,2,a,3,4",
    "oops,2,a,3",
    '1,2,"a,3',
    "Total,5,,",
    "Part B",
]
FLAWS += ['"1,20",2,a,3', '1,"1,200",a,3', "1,5 kg,a,3", "1,5 g,a,3", "1,2,a,3,", '1,2,"a\nb",3']


@bounded
@given(st.lists(st.tuples(st.integers(1, 30), st.sampled_from(FLAWS)), max_size=5), st.randoms())
def test_taking_any_offered_choice_in_turn_ends_with_a_table(flaws, random):
    lines = ["x,n,kind,y"] + [f"{i}.5,{900 + i},{'ab'[i % 2]},{i % 7}" for i in range(30)]
    for at, flaw in flaws:
        lines.insert(at, flaw)
    options = {}
    for _ in range(12):
        try:
            assert len(read_table("\n".join(lines).encode(), quiet=True, **options)) >= 1
            return
        except TableError as error:
            options.update([random.choice(error.choices)])
    pytest.fail(f"Still no table with {options}.")


NUMBERS = ["7", "950", "-3", "0", "007", "+4179123456", "1.200", "1.000", "12.345", "0.5", "2.25"]
NUMBERS += ["", "NA", "?", "1e3", "inf", "12345678901234567", "1,200", "2,5", "5%", "true", " 4"]


@bounded
@given(
    st.lists(st.sampled_from(NUMBERS), min_size=1, max_size=3),
    st.lists(st.sampled_from(NUMBERS), max_size=2),
    st.sampled_from([2, 210]),
    st.sampled_from(",;\t"),
    st.sampled_from(["3", "0.5", "0,5"]),
)
def test_pandas_converts_only_what_we_would(usual, late, rows, sep, beside):
    column = [usual[i % len(usual)] for i in range(rows)] + late
    writer = csv.writer(file := io.StringIO(), delimiter=sep)
    writer.writerows([("x", "y", "kind"), *((cell, beside, "oak") for cell in column)])
    data = file.getvalue().encode()
    with mock.patch.object(records, "BLOCK", 700):  # so that it is read in several parts
        quick = outcome(data, header=1)
    with mock.patch.object(plain, "PLAIN", dict.fromkeys(".,", re.compile("(?!)"))):
        careful = outcome(data, header=1)
    if isinstance(careful, str):
        assert quick == careful
    else:
        pd.testing.assert_frame_equal(quick, careful)


HEADER = "x,code,kind,flag,y"
ODD_LINES = ["", ",,,,", HEADER, "1,2", "1,12345,ax,True", "1,12345,ax,True,", "Total,5,,,"]
ODD_LINES += ["1,12345,ax,True,1,9", "oops,12345,ax,True,1", "?,01234, AX ,,NA", "1,007,ax,True,1"]
ODD_LINES += ['1,12345,"a\nx",True,1', '1,12345,"ax,True,1', "inf,12345,ax,True,1", "1,12345,7,1,1"]


@pytest.mark.parametrize("odd", ODD_LINES)
def test_an_odd_line_means_the_same_in_a_short_file_and_a_long_one(odd):
    found = []
    for half in (20, 700):
        rows = [f"{i}.5,{i * 37 % 2000},{'ab'[i % 2]}x,{i % 3 == 0},{i % 7}" for i in range(half)]
        result = outcome("\r\n".join([HEADER, *rows, odd, *rows]).encode())
        if isinstance(result, str):
            found.append(result.replace(str(half + 2), "N"))
        else:
            found.append((list(map(str, result.dtypes)), result[half:-half].to_csv(index=False)))
    assert found[0] == found[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_long_file_with_a_title_and_footer(encoding, monkeypatch):
    rows = [f'{i},5;"oak; {i % 3}"' for i in range(1200)]
    lines = ["Café survey", "x;kind", *rows[:600], "broken", *rows[600:], "", "Source: us"]
    monkeypatch.setattr(records, "BLOCK", 1000)
    table = read_table("\n".join(lines).encode(encoding), skip_lines=603)
    assert table["x"].tolist() == [i + 0.5 for i in range(1200)]
