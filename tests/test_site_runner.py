"""What the site does with the code in an exercise box, tried in this Python."""

import builtins

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gnb_core.exercises.lessons import TASKS
from tools.site import runner
from tools.site.lesson import ROOT
from tools.site.setting import settings

MEAN = "def mean(values):\n    return sum(values) / len(values)"


@pytest.fixture(scope="module")
def lessons():
    paths = sorted((ROOT / "notebooks").glob("0[1345]_*.ipynb"))
    return {name: setting for path in paths for name, setting in settings(path).items()}


@pytest.fixture(scope="module")
def check(lessons):
    def check(name, source, **passed):
        shown = []
        result = runner.check(name, source, passed, lessons, shown.append)
        return result | {"shown": "".join(shown), "evidence": dict(result["evidence"])}

    yield check
    vars(builtins).pop("_", None)  # where Python keeps the last value that it showed


def test_the_lessons_variables_imports_and_functions_are_there(check):
    result = check("mean", f"{MEAN}\nprint(len(rows), math.pi > 3)\nlen(column(rows, 0))")
    assert (result["outcome"], result["shown"]) == ("RIGHT", "100 True\n100\n")


def test_names_that_the_lesson_has_not_made_yet_are_not(check):
    assert "`import math`" in check("group", "def group(rows):\n    return math.pi")["message"]
    calls_mean = "def prior(rows):\n    return mean([1, 3])"
    assert 'gnb.use("mean")' in check("prior", calls_mean)["message"]
    assert check("prior", f'mean = gnb.use("mean")\n{calls_mean}')["evidence"]["Yours"] == "2.0"


def test_one_run_leaves_nothing_for_the_next(check):
    assert check("mean", f"{MEAN}\nrows.clear()")["outcome"] == "RIGHT"
    result = check("mean", "len(rows)", mean=MEAN)
    assert result["shown"] == "100\n" and "has no `mean`" in result["message"]


def test_an_earlier_function_is_the_learners_own_only_if_it_passes(check):
    own = 'def mean(values):\n    print("mine")\n    return math.fsum(values) / len(values)'
    result = check("summarize", "print(mean([1, 3]))", mean=own)
    assert (result["shown"], result["used"]) == ("2.0\n", {"mean": True})
    for broken in ["def mean(values): return 0", "def mean(", "1 / 0", ""]:
        result = check("summarize", "print(mean([1, 3]))", mean=broken)
        assert (result["shown"], result["used"]) == ("2.0\n", {"mean": False})


def test_a_function_from_another_lesson_brings_its_own_pieces(check):
    passed = {name: TASKS[name].source for name in ("summarize_by_class", "summarize", "mean")}
    result = check("prior", "len(summarize_by_class(rows))", **passed)
    assert result["shown"] == "3\n"
    assert {name for name, own in result["used"].items() if own} == set(passed)


def test_the_courses_version_calls_the_learners_own_pieces(check):
    own = "def mean(values):\n    return 0.5 if len(values) == 17 else sum(values) / len(values)"
    result = check(
        "prior", "summarize_by_class([[x, 'a'] for x in range(17)])['a'][0][0]", mean=own
    )
    assert result["shown"] == "0.5\n"
    assert [name for name, own in result["used"].items() if own] == ["mean"]


def test_borrowing_the_solution_does_not_pass(check):
    assert check("mean", 'mean = gnb.use("mean")', mean=MEAN)["outcome"] != "RIGHT"


def test_a_passed_definition_keeps_what_it_needs_and_drops_the_trials(check):
    source = (
        "import random, functools\n"
        "def mean(values):\n    result = total(tuple(values)) / len(values)\n    return result\n"
        "@functools.cache\ndef total(values):\n    return math.fsum(values) * ONE\n"
        "ONE = 1; print(ONE)\nresult = mean(column(rows, 0))\nprint(result)"
    )
    namespace = {}
    exec(check("mean", source)["definition"], namespace)
    assert namespace["mean"]([1, 2]) == 1.5
    assert "result" not in namespace


@pytest.mark.parametrize(
    ("source", "line", "advice"),
    [
        (f"{MEAN}\nprint(mean([1, 2])", 3, "missing bracket"),
        ("def mean(values)\n    return 1", 1, "colon"),
        ("def mean(values):\nreturn 1", 2, "four spaces"),
        ("def mean(values):\n    total = 1\nreturn total", 3, "four spaces"),
        ("def mean(values):\n    return 2 × 3", 2, "Write `*`"),
        (f"{MEAN}\n\nprint(mean([]))", 2, "divides by zero"),
        (f"{MEAN}\nraise SystemExit", 3, "stopped with an error"),
        (f"import pandas as pd\n{MEAN}", 1, "`pandas` needs the notebook"),
        ("def mean(v):\n    from scipy import stats", 2, "`scipy` needs the notebook"),
        ("import gnb_core as gnb\ngnb.load('iris')", 2, "`gnb.load` needs the notebook"),
        ("def mean(values):\n    return float(input())", 2, "`input()` cannot ask"),
        ("x = 1\nwhile x: print(x, 'again')", 2, "loop that never ends"),
        ("def mean(values): return mean(values)", 1, "calls itself"),
    ],
)
def test_a_fault_is_told_at_its_line_whatever_passed_before(check, source, line, advice):
    result = check("mean", source, mean=MEAN)
    assert advice in result["message"] and f"Your line {line}" in result["evidence"]
    assert result["outcome"] in ("WRONG", "MISTAKE") and result["definition"] is None
    assert len(result["shown"]) < runner.MOST_SHOWN + 100


def test_a_function_with_another_name_is_recognised(check):
    for source in MEAN, TASKS["mean"].source:
        result = check("mean", source.replace("def mean", "def average"), mean=MEAN)
        assert result["outcome"] == "WRONG" and "`average`" in result["message"]


def test_my_functions_are_those_that_passed_in_the_browser(check):
    result = check("prior", "my = gnb.my_functions()\nmy.mean([1, 3])", mean=MEAN)
    assert (result["shown"], result["used"]) == ("2.0\n", {"mean": True})


def test_a_dataframe_needs_the_notebook_but_its_name_is_free(check):
    assert "`train` needs the notebook" in check("mean", "train.head()")["message"]
    assert check("mean", f"{MEAN}\ntrain = [1]\nmean(train)")["shown"] == "1.0\n"


def test_what_the_function_prints_comes_from_the_case_that_fails(check):
    result = check("mean", "def mean(values):\n    print(len(values))\n    return sum(values) / 3")
    assert result["printed"] == "4\n"


PIECES = [
    MEAN,
    "\n",
    "    ",
    "mean",
    "rows",
    "(",
    ")",
    " = ",
    "1",
    "del ",
    "'",
    "\0",
    "\ud800",
    "é",
]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_gets_a_verdict_and_what_passes_can_be_used_later(check, source):
    result = check("mean", source)
    assert result["message"]
    if result["outcome"] == "RIGHT":
        assert check("summarize", "mean", mean=result["definition"])["used"] == {"mean": True}
