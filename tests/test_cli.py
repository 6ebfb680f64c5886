"""The commands `gnb report` and `gnb predict`, and what all commands share."""

import inspect
import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gnb_core as gnb
from gnb_core.cli import main
from gnb_core.cli.flags import READING, quoted

ROWS = "1.0,2.1,a\n1.3,1.8,a\n0.8,2.4,a\n4.2,0.3,b\n3.9,0.9,b\n4.6,0.5,b\n"
TRAIN = f"x,z,label\n{ROWS}"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder of these files. Returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(command, **files):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        return main(shlex.split(command)), *capsys.readouterr()

    return run


def predicted(output):
    return pd.read_csv(io.StringIO(output))["predicted"].tolist()


def test_report_prints_the_verdict_and_never_replaces_a_file(run):
    status, output, _ = run("report t --target 3 --kind z=ignore", t=TRAIN)
    assert status == 0 and "6 of 6 rows" in output and "Left out 'z' (your choice)" in output
    assert "t-report-2.html" in run("report t")[1]
    for command in "report t -o t", "predict t t -o t":
        status, _, message = run(command)
        assert status == 1 and "already exists" in message
    assert Path("t").read_text() == TRAIN
    assert sorted(p.name for p in Path().iterdir()) == ["t", "t-report-2.html", "t-report.html"]


def test_features_and_labels_in_separate_files(run):
    features, labels = ROWS.replace(",a", "").replace(",b", "").replace(",", " "), "0.0e+00\n" * 3
    files = {"f": features, "c": labels + "3.0e+00\n" * 3, "n": "4.0 0.6\n1.1 2.0\n", "d": labels}
    assert predicted(run("predict f n --labels c", **files)[1]) == [3, 0]
    assert "each of the 6 rows" in run("predict f n --labels d")[2]
    assert "--labels FILE" in run("predict f n")[2]


@pytest.mark.parametrize("new", ["4.0,0.6\n1.1,2.0\n", "a,4.0,0.6\na,1.1,2.0\n"])
def test_new_rows_with_no_header_line_up_when_the_class_comes_first(run, new):
    train = "".join(f"{line[-1]},{line[:-2]}\n" for line in ROWS.splitlines())
    assert predicted(run("predict t n", t=train, n=new)[1]) == ["b", "a"]
    assert "no header and 4 columns" in run("predict t n", n="1,2,3,4\n5,6,7,9\n")[2]


@pytest.mark.parametrize("broken", ["t", "n"])
@pytest.mark.parametrize("line", ["1.1 2.0,a", "1.1,two thirds,a", "1.1,-x,a"])
def test_each_flag_that_an_error_offers_gets_past_it(run, broken, line):
    files = {"t": TRAIN, "n": TRAIN} | {broken: f"{TRAIN}{line}\n{ROWS}"}
    status, output, message = run("predict t n", **files)
    assert (status, output) == (1, "") and f"{broken}: Line 8" in message
    for flags in message.partition("or add ")[2].split(" or "):
        assert flags.startswith("--new-") == (broken == "n")
        assert run(f"predict t n {flags}")[0] == 0, flags


def test_a_missing_code_in_training_is_missing_in_the_new_rows_too(run):
    output = run("predict t n --missing=-999", t=TRAIN, n="x,z\n1.1,-999\n")[1]
    assert predicted(output) == ["a"] and "Resembles" not in output


def test_a_value_can_be_missing_in_one_column_alone(run):
    train = TRAIN.replace(",a", ",0").replace(",b", ",1") + "0,2.0,0\n"
    _, output, notes = run("predict t n --missing x=0", t=train, n="x,z\n0,0.4\n")
    assert predicted(output) == [1] and "1 missing value, in 'x'" in notes
    assert "replace the flag of the same name by --missing " in run("predict t n --missing 0")[2]


def test_a_missing_code_can_be_named_or_overruled(run):
    files = {"t": TRAIN + ROWS * 4 + "-999,2.0,a\n-999,0.4,b\n" * 2, "n": "x,z\n-999,0.4\n1.3,2\n"}
    for flags, coded in {
        "": [True, False],
        "--no-missing-codes": [False, False],
        "--missing-code x=none": [False, False],
        "--missing-code x=-999 --missing-code x=1.3": [True, True],
    }.items():
        rows = run(f"predict t n {flags}", **files)[1].splitlines()[1:]
        assert ["as a code" in row for row in rows] == coded, flags


def test_the_grouping_can_be_named_or_switched_off(run):
    rows = (f"{n // 6},{n // 6 * 10 + n % 6 / 7:.2f},{'ab'[n // 6 % 2]}\n" for n in range(90))
    files = {"t": "patient_id,x,label\n" + "".join(rows)}
    chosen, named, off = (
        run(f"report t {flags}", **files)[1]
        for flags in ["", "--group-by patient_id", "--no-grouping"]
    )
    assert "--no-grouping" in chosen and named.count("'patient_id'") > off.count("'patient_id'")
    assert "--no-grouping" not in off


def test_the_saved_file_has_the_users_cells_and_says_if_one_had_to_change(run):
    new = "id;x;z;note\n007;1,10;2,0;=1+1\n"
    _, _, notes = run("predict t n -o out", t=TRAIN, n=new)
    assert (
        Path("out").read_text("utf-8-sig").splitlines()[1].startswith('007,"1,10","2,0",\'=1+1,a,')
    )
    assert "apostrophe before 1 cell" in notes


@pytest.mark.parametrize(
    ("command", "stream", "status"),
    [
        ("lab Łukasz --copy-only", "stdout", 0),
        ("worksheet -o Łukasz.html", "stdout", 0),
        ("predict t t", "stdout", 0),
        ("report t", "stdout", 0),
        ("report Łukasz", "stderr", 1),
    ],
)
def test_a_windows_pipe_loses_no_letter(run, monkeypatch, command, stream, status):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, stream, pipe)
    assert run(command, t=TRAIN.replace(",a", ",Łukasz").replace("label", "Łukasz"))[0] == status
    assert "Łukasz" in pipe.buffer.getvalue().decode()


@given(st.text("aŁ ,;'&|<>()#*?%=-"))
def test_a_suggested_value_has_quotes_that_every_shell_strips(word):
    assert quoted(word) in (word, f'"{word}"')
    assert shlex.split(quoted(word)) == [word]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("word", ["$5", '5" nail', "#DIV/0!", "a`b", "a\\", "n/a;", "*", "~", ""])
def test_a_suggested_value_comes_through_the_shell_as_it_is(word):
    assert (
        subprocess.check_output(["sh", "-c", f"printf %s. {quoted(word)}"], text=True) == f"{word}."
    )


def test_every_override_of_read_table_has_a_flag():
    assert set(inspect.signature(gnb.read_table).parameters) == {
        "source",
        "like",
        "quiet",
        *READING,
    }
