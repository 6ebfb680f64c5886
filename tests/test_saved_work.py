"""A learner's functions follow them through their saved notebooks, and the check sees failed cells.

Each test types into a real IPython shell, whose folder is the test's own.
"""

import builtins
import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gnb_core._support.files import shipped
from gnb_core.exercises import feedback
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.work import versions
from gnb_core.exercises.work.saved import saved_versions

MEAN = "def mean(values):\n    return sum(values) / len(values)"
WRONG = "def mean(values):\n    return sum(values)"
CHECK, USE = 'gnb.check("mean")', 'mean = gnb.use("mean")'
LESSON = "04_summarize.ipynb"


def signed(number):
    """A right `mean` that can be told from any other: for no values it gives this number."""
    return f"def mean(values):\n    return sum(values) / len(values) if values else {number}"


@pytest.fixture
def save(tmp_path):
    """Saves a notebook with these code cells. Each is dated later than the one before."""
    clock = iter(range(1_700_000_000, 1_800_000_000, 60))

    def save(*texts, name=LESSON):
        cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in texts]
        cells.append({"cell_type": "markdown", "source": signed(-1)})
        (tmp_path / name).write_text(json.dumps({"cells": cells}))
        os.utime(tmp_path / name, (next(clock),) * 2)

    return save


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs cells, and returns the plain text that the package showed for the last one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(sys, "path", sys.path[:])
    shell, shown = InteractiveShell(config=Config(HistoryManager={"enabled": False})), []
    monkeypatch.setattr(feedback, "get_ipython", lambda: shell)
    monkeypatch.setattr(feedback, "display", lambda bundle, raw: shown.append(bundle))
    shell.run_cell("import gnb_core as gnb", store_history=True)

    def run(*cells):
        for cell in cells:
            shown.clear()
            capsys.readouterr()
            result = shell.run_cell(cell, store_history=True)
        run.printed = "".join(capsys.readouterr())
        assert result.success, run.printed
        return "\n".join(bundle["text/plain"] for bundle in shown)

    run.value, run.shown = shell.ev, shown
    yield run
    for name in "display", "__IPYTHON__", "_":
        vars(builtins).pop(name, None)


@pytest.mark.parametrize(
    "cells",
    [
        ["import math", "def mean(v): return math.fsum(v) / len(v) if v else 7"],
        ["def mean(v): return fsum(v) / len(v) if v else 7", CHECK, "from math import *"],
        ["A = 3", "B = A + 4\nA = 0", "def mean(v): return sum(v) / len(v) + A if v else B"],
        ["T = {}\nfor k in 'a':\n  T[k] = 7", "mean = lambda v: sum(v) / len(v) if v else T['a']"],
        ["def add(v): return v[0] + add(v[1:]) if v else 0", signed(7).replace("sum", "add")],
        ["f = sum", signed(7).replace("sum", "f"), CHECK, "def f(a, b): return 0"],
        ["f = max", signed(7).replace("sum", "f"), CHECK, "f = sum"],
        [signed(7).replace("mean", "average"), "mean = average"],
        [f"%pip install nothing\n!ls\nlen?\n{signed(7)}\n%timeit mean([1])"],
        [f"\n%%time\n{signed(7)}"],
        ["  def mean(v):\n    return sum(v) / len(v) if v else 7"],
        [signed(1), signed(7)],
        [signed(7), WRONG, "def mean(values)", "mean = mean([1, 2])", "mean = 3"],
        ["print('unfinished", signed(7) + "\n1 / 0"],
        ['get = gnb.use("column")', signed(7).replace("sum(", "get([[1]], 0)[0] * sum(")],
        ["my = gnb.my_functions()", signed(7).replace("sum(", "my.marginal({0: 1}) * sum(")],
        ["def group(v): return sum(v)", signed(7).replace("sum", "group")],
    ],
)
def test_a_saved_function_comes_with_what_it_needs(save, run, cells):
    save("import gnb_core as gnb", *cells, CHECK, USE)
    assert run(USE).startswith(f"Using your `mean` from {LESSON}.") and len(run.shown) == 1
    assert run.value("mean([1, 3]), mean([])") == (2, 7)


def test_nothing_else_runs_and_what_runs_neither_prints_nor_waits(save, run, tmp_path):
    noisy = (
        "import sys, time\nfrom IPython.display import display as show\n"
        "def one():\n print(1); sys.stderr.write('2'); display(3); show(4); time.sleep(999)\n"
        " return 1\nONE = one()\n"
        "def mean(values): return one() * ONE * sum(values) / len(values)\n"
        "open('touched', 'w')\nwhile True: print(mean([1]))"
    )
    save("name = input()", "open('touched', 'w')", noisy, CHECK)
    assert run(f"{USE}\nassert mean([1, 3]) == 2").startswith("Using your")
    assert not run.printed and not (tmp_path / "touched").exists()


def test_a_loop_that_is_endless_only_on_a_lessons_data_is_stopped(save, run, monkeypatch):
    monkeypatch.setattr(versions, "MOST_LINES", 1000)
    save("def mean(v):\n while len(v) == 150: pass\n return sum(v) / len(v)", CHECK)
    run(USE)
    with pytest.raises(Exception, match=r"stopped|never ends"):
        run.value("mean([1] * 150)")


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ([WRONG], "does not pass its check"),
        (["def mean(values):\n while True: pass"], "does not pass its check"),
        (["def mean(values): return float(input())"], "does not pass its check"),
        (["\n\ndef mean(values):\nreturn 1"], "has a syntax error on line 4"),
        (["def mean(v): return total(v) / len(v)"], "needs `total`, which is not defined"),
        (["import nothing_here as n", "def mean(v): return n.f(v)"], "`import nothing_here as n`"),
        (["N = int(input())", "def mean(v): return N"], "cannot ask a question"),
        (["N = 0\nwhile True: N += 1", "def mean(v): return N"], "needs the line `while True"),
        (["N = exit()", "def mean(v): return N"], "needs the line `N = exit()`"),
        ([TASKS["mean"].source.replace("def mean", "def avg")], "is named `avg`"),
    ],
)
def test_a_function_that_is_set_aside_has_its_reason(save, run, cells, reason):
    save(*cells, CHECK)
    said = run(USE)
    assert said.startswith(f"Using the course's `mean`, since yours in {LESSON}") and reason in said
    assert run.value("mean([1, 3])") == 2
    assert all(reason in run(cell) for cell in ["gnb.progress()", 'f = gnb.use("summarize")'])


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"cell_type": "co', b"[]", b"\xff\xfe\0"])
def test_a_damaged_notebook_is_named_and_costs_no_other_work(save, run, tmp_path, content):
    save(TASKS["group"].source, 'gnb.check("group")', name="03_group.ipynb")
    (tmp_path / LESSON).write_bytes(content)
    (tmp_path / "a folder.ipynb").mkdir()
    said = run('f = gnb.use("summarize_by_class")')
    assert "It calls your `group`" in said and f"{LESSON} cannot be read" in said


def test_the_order_is_this_notebook_then_the_newest_lesson_then_pasted_work(save, run):
    def chosen():
        return run(USE), run.value("mean([])")

    save(signed(1), USE, name="06_test.ipynb")
    assert chosen()[1] == 1
    save(signed(2), CHECK, name=f"old_{LESSON}")
    save(TASKS["mean"].blank, CHECK)
    save(signed(1), USE, name="06_test.ipynb")
    assert chosen() == (f"Using your `mean` from old_{LESSON}.", 2)
    save(WRONG, CHECK)
    assert f"Your `mean` in {LESSON} does not pass" in chosen()[0] and chosen()[1] == 2
    save(signed(3), CHECK)
    assert chosen()[1] == 3 and run(CHECK).startswith("Not tried yet")
    run(WRONG)
    assert "Your `mean` in this notebook does not pass" in chosen()[0] and chosen()[1] == 3
    run(signed(4))
    assert chosen() == ("Using your mean.", 4)


def test_a_notebook_that_is_none_of_the_courses_is_never_run(save, run, tmp_path):
    save("F = open('touched', 'w')", signed("F"), name="downloaded.ipynb")
    assert run(USE) == "Using the course's `mean`, since yours was not found."
    assert "save it" in run.shown[0]["text/html"] and "Colab" in run.shown[0]["text/html"]
    assert not (tmp_path / "touched").exists()


def test_the_folder_is_the_notebooks_after_a_change_of_directory(save, run):
    save(MEAN, CHECK)
    assert run("import os; os.chdir('..')", USE).startswith("Using your")


def test_a_saved_function_calls_the_best_version_of_an_earlier_one(save, run):
    deviation = TASKS["standard_deviation"].source
    save("import math", WRONG, CHECK, USE, deviation, 'gnb.check("standard_deviation")')
    said = run('sd = gnb.use("standard_deviation")')
    assert said.startswith("Using your `standard_deviation`") and "`mean` in 04" in said
    assert run.value("sd([1, 3, 5])") == 2


def test_two_functions_that_call_each_other_are_no_endless_search(save, run):
    shares = "def class_shares(g): return prior([[0, c] for c in g for _ in g[c]])"
    save(shares, 'gnb.check("class_shares")', TASKS["prior"].source, 'gnb.check("prior")')
    run("my = gnb.my_functions()")
    assert run.value("my.prior([[1, 'a'], [2, 'b']])") == {"a": 0.5, "b": 0.5}


def test_my_functions_keep_up_with_the_notebook(save, run):
    save(signed(1), CHECK)
    said = run("my = gnb.my_functions()").splitlines()
    assert said[0] == "Using your `mean`." and "`group`" in said[1] and "`joint`" not in said[1]
    assert run.value("my.mean([]), my.column([[1, 2]], 1)") == (1, [2])
    run(signed(2), CHECK)
    assert run.value("my.mean([])") == 2
    with pytest.raises(AttributeError, match="no exercise 'meen'"):
        run.value("my.meen")


def test_all_the_work_done_with_the_first_release_is_found(run, tmp_path):
    for path in Path(__file__).with_name("format_1").glob("folder/*.ipynb"):
        shutil.copy(path, tmp_path / f"old_{path.name}")
        shutil.copy(shipped("notebooks") / path.name, tmp_path)
    said = run("my = gnb.my_functions()")
    assert said.splitlines()[0].count("`") == 2 * 38
    assert "You have passed 38" in run("gnb.progress()").replace("all ", "")


def test_nothing_in_the_shipped_notebooks_is_credited_to_the_learner(run, tmp_path):
    alone = run("gnb.my_functions()\ngnb.progress()"), list(run.shown)
    shutil.copytree(shipped("notebooks"), tmp_path, dirs_exist_ok=True)
    assert (run("gnb.my_functions()\ngnb.progress()"), run.shown) == alone
    assert "You have passed 0 of" in alone[0] and "Next: `conditional`" in alone[0]


def test_progress_goes_on_from_the_lesson_reached(save, run):
    save(MEAN, CHECK)
    assert "Next: `standard_deviation`, in 04_summarize." in run("gnb.progress()")
    assert f"({LESSON}) | 1 of 5 |" in run.shown[0]["text/markdown"]


PIECES = [MEAN, "\n", "  ", "mean", "def ", "(", "):", " = ", "%", "!", "?", "'", "\0", "\ud800"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=3))
def test_any_saved_text_gives_versions_that_run_or_have_a_reason(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("saved")
    cells = [{"cell_type": "code", "source": text} for text in [MEAN, CHECK, *texts]]
    (folder / LESSON).write_text(json.dumps({"cells": cells}))
    found = list(saved_versions(folder, TASKS["mean"]))
    assert all(bool(version.lines) != bool(version.problem) for version in found)
    assert [line.text for line in found[-1].lines] == [MEAN]


@pytest.mark.parametrize("earlier", ["pass", TASKS["mean"].blank, MEAN, WRONG, f"{MEAN}\n{USE}"])
@pytest.mark.parametrize(
    ("cell", "line", "cause"),
    [
        ("def mean(values)\n    return 1", 1, "SyntaxError"),
        ("Def mean(values):\n    return 1", 1, "SyntaxError"),
        ("mean(values):\n    return 1", 1, "SyntaxError"),
        ("\n\ndef mean(values):\nreturn 1", 4, "IndentationError"),
        ("def mean(values):\n    a = 1\n  return a", 3, "IndentationError"),
        ("def mean(values):\n    a = 1\nreturn a", 3, "outside function"),
        ("%time 1\ndef mean(values):\n    return sum(values / len(values)", 3, "never closed"),
        (f"\nimport maths\n{signed(1)}", 2, "maths"),
        (f"x = 1\nprint(x / 0)\n{signed(1)}", 2, "ZeroDivisionError"),
    ],
)
def test_a_cell_that_failed_is_named_and_no_earlier_version_is_judged(
    run, earlier, cell, line, cause
):
    assert run(earlier, cell, CHECK).startswith("Not yet.")
    verdict = run.shown[0]["text/html"]
    assert f"Your line {line}: " in verdict and cause in verdict
    assert run(USE).startswith("Using the course's `mean`, since yours") and run(CHECK)
    assert run.shown[0]["text/html"] == verdict
    assert run(MEAN, CHECK).startswith("Right.")


def test_a_helpers_failed_cell_counts_too(run):
    said = run("def add(v): return sum(v)", MEAN.replace("sum", "add"), "def add(v) return", CHECK)
    assert "`add`" in said and "line 1" in said


@pytest.mark.parametrize(
    "cells",
    [
        [f"{MEAN}\n1 / 0"],
        [MEAN, "print(mean([1, 2])", "for x in mean([1]):", "if mean(x):", "1 / 0"],
        [f"%%time\n{MEAN}"],
        ["def sum(v): return 0", "len(values):", MEAN, "del sum"],
        [MEAN, "def standard_deviation(values):\n    mean(values):"],
        [f"%pwd\n{MEAN}"],
        [">>> def mean(v):\n...     return sum(v) / len(v)"],
        ["def mean(", "mean = lambda v: sum(v) / len(v)"],
        [f"{WRONG}\n{MEAN}", "def means(rows): return 0"],
        [f"{MEAN}\n{TASKS['mean'].source.replace('def mean', 'def second_try')}"],
    ],
)
def test_a_right_function_that_was_run_is_right(run, cells):
    assert run(*cells, CHECK).startswith("Right.")


@pytest.mark.parametrize("earlier", ["pass", TASKS["mean"].blank])
@pytest.mark.parametrize("name", ["Mean", "maen", "my_mean", "average"])
def test_a_function_with_another_name_is_recognised(run, earlier, name):
    said = run(earlier, MEAN.replace("mean", name), CHECK, CHECK)
    assert said.startswith("Not yet.") and f"`{name}`" in said and "`def mean(values):`" in said


def test_a_renamed_blank_is_recognised_also_after_a_pass(run):
    said = run(MEAN, TASKS["mean"].source.replace("def mean", "def average"), CHECK)
    assert said.startswith("Not yet. Your function is named `average`")


def test_a_deleted_function_is_only_not_tried(run):
    assert run(MEAN, "del mean", CHECK).startswith("Not tried yet")


def test_a_blank_below_a_worked_function_is_only_not_tried(run):
    said = run("def total(values): return sum(values)", TASKS["mean"].blank, CHECK)
    assert said.startswith("Not tried yet")


def test_each_hint_opens_the_next_and_the_last_opens_the_solution(run):
    run(WRONG, CHECK)
    before, _, _ = run.shown[1]["text/markdown"].partition(TASKS["mean"].source)
    assert before.count("<details>") == len(TASKS["mean"].hints) + 1 and "</details>" not in before
    run(USE)
    assert "return" not in str(run.shown)
