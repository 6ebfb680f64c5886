"""Every task of every lesson, and the checker that they share."""

import inspect
import linecache
import math
import random
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import gnb_core as gnb
from gnb_core.exercises import feedback
from gnb_core.exercises.checker import Outcome, judge
from gnb_core.exercises.diagnosis import differences, slips
from gnb_core.exercises.lessons import LESSONS, TASKS

EACH_TASK = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def defined(source, task):
    namespace = dict(task.solution.__globals__)
    exec(source, namespace)
    return namespace[task.name]


@EACH_TASK
def test_the_solution_as_shown_passes_and_the_blank_is_not_tried(task):
    assert judge(task, defined(task.source, task)).outcome is Outcome.RIGHT
    assert judge(task, defined(task.blank, task)).outcome is Outcome.NOT_TRIED
    assert task.hints and task.mistakes


@EACH_TASK
def test_each_known_mistake_gets_its_own_diagnosis(task):
    verdicts = [judge(task, mistake.example) for mistake in task.mistakes]
    assert [v.message for v in verdicts] == [mistake.message for mistake in task.mistakes]
    assert {v.outcome for v in verdicts} == {Outcome.MISTAKE}


@EACH_TASK
def test_no_constant_passes(task):
    for constant in [0, 1.0, "a", [], {}, True, *(task.solution(*case) for case in task.cases)]:
        assert judge(task, lambda *_, c=constant: c).outcome in (Outcome.MISTAKE, Outcome.WRONG)


@EACH_TASK
def test_print_for_return_is_named(task):
    assert judge(task, lambda *case: print(task.solution(*case))).message.startswith(slips.PRINTS)


def test_the_checker_and_every_task_need_only_the_standard_library():
    program = (
        "from gnb_core.exercises.work.workbench import TASKS, Workbench\n"
        "bench = Workbench({'mean': lambda values: sum(values) / len(values)})\n"
        "print(len(TASKS), bench.check(TASKS['mean']).outcome.name)"
    )
    without_packages = [sys.executable, "-S", "-E", "-c", program]
    said = subprocess.check_output(without_packages, cwd=Path(gnb.__file__).parents[1], text=True)
    assert said.split() == [str(len(TASKS)), "RIGHT"]


def by_dataframe(rows, weight, seed):
    shuffled = pd.DataFrame(rows).sample(frac=1, random_state=seed)
    return shuffled.iloc[: round(weight * len(rows))], shuffled.iloc[round(weight * len(rows)) :]


def by_choosing(rows, weight, seed):
    chosen = random.Random(seed).sample(range(len(rows)), round(weight * len(rows)))
    return [[r for i, r in enumerate(rows) if (i in chosen) == side] for side in (True, False)]


def by_defaultdict(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row[-1]].append(tuple(row))
    return groups


def features(rows):
    return pd.DataFrame(rows).iloc[:, :-1]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("bayes_rule", lambda p, a, b: 1 / (1 + (1 - p) * b / (p * a))),
        ("parse_row", lambda line: (*np.array(line.split(",")[:-1], float), line.split(",")[-1])),
        ("column", lambda rows, i: pd.DataFrame(rows)[i]),
        ("column", lambda rows, i: (row[i] for row in rows)),
        ("split", by_dataframe),
        ("split", by_choosing),
        ("accuracy", lambda a, p: (np.array(a) == np.array(p)).mean()),
        ("group", by_defaultdict),
        ("group", lambda rows: dict(list(pd.DataFrame(rows).groupby(len(rows[0]) - 1)))),
        ("mean", statistics.fmean),
        ("standard_deviation", lambda v: np.std(v, ddof=1)),
        ("standard_deviation", lambda v: pd.Series(v).std()),
        ("summarize", lambda rows: features(rows).agg(["mean", "std"]).T),
        ("summarize", lambda rows: zip(features(rows).mean(), features(rows).std(), strict=True)),
        ("normal_density", lambda x, mu, sigma: stats.norm(mu, sigma).pdf(x)),
        ("prior", lambda rows: pd.Series([row[-1] for row in rows]).value_counts(normalize=True)),
        ("likelihood", lambda f, s: np.exp(stats.norm(*np.transpose(s)).logpdf(f).sum())),
        ("posterior", lambda joints: pd.Series(joints) / math.fsum(joints.values())),
        ("most_probable", lambda scores: pd.Series(scores).idxmax()),
        ("confusion", lambda a, p: Counter(zip(a, p, strict=True))),
        ("confusion", lambda a, p: pd.DataFrame({"a": a, "p": p}).value_counts()),
    ],
)
def test_other_right_answers_pass(name, function):
    assert judge(TASKS[name], function).outcome is Outcome.RIGHT


def shuffles_its_input(rows, weight, seed):
    random.Random(seed).shuffle(rows)
    return rows[: round(weight * len(rows))], rows[round(weight * len(rows)) :]


def returns_early(values):
    total = 0
    for value in values:
        total += value
        return total / len(values)
    return None


def forgets_return(values):
    sum(values) / len(values)


@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("split", shuffles_its_input, slips.CHANGES_INPUT.format("rows")),
        ("mean", returns_early, "`return total / len(values)`, left"),
        ("mean", forgets_return, "to `return sum(values) / len(values)`"),
        ("mean", lambda values: round(sum(values) / len(values), 2), differences.ROUNDS),
    ],
)
def test_slips_common_to_all_tasks_are_named(name, function, message):
    assert message in judge(TASKS[name], function).message


def test_an_unknown_mistake_shows_the_smallest_failing_case_and_both_values():
    verdict = judge(TASKS["mean"], lambda values: sum(values) / 3)
    assert verdict.outcome is Outcome.WRONG
    assert dict(verdict.evidence) == {
        "Tried": "mean(values=[0.2, 0.4, 0.1, 0.2])",
        "Yours": "0.3",
        "Right": "0.225",
        "By hand": "the total is 0.9, and 0.9 / 4 is the mean",
    }


def test_an_error_points_at_the_learners_line_not_the_librarys():
    def mean(values):
        values = values[:0]
        return statistics.mean(values)

    line = inspect.getsourcelines(mean)[1] + 2
    evidence = dict(judge(TASKS["mean"], mean).evidence)
    assert evidence[f"Your line {line}"] == "return statistics.mean(values)"
    assert evidence["Error"].startswith("StatisticsError")


def test_an_endless_loop_is_stopped():
    def mean(values):
        while values:
            total = sum(values)
        return total

    assert "never ends" in judge(TASKS["mean"], mean).message


ANYTHING = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=3) | st.just(np.eye(2)),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.integers(), inner),
    max_leaves=5,
)


@given(st.sampled_from(sorted(TASKS)), ANYTHING)
def test_no_answer_breaks_the_checker(name, answer):
    assert judge(TASKS[name], lambda *_: answer).outcome in (Outcome.MISTAKE, Outcome.WRONG)


@pytest.fixture
def cell(monkeypatch):
    """Runs code as a notebook would, and returns what it displayed."""
    namespace, shown = {"gnb": gnb, "math": math}, []
    monkeypatch.setattr(feedback, "display", lambda bundle, raw: shown.append(bundle))

    def run(code):
        shown.clear()
        file = f"<cell {len(linecache.cache)}>"
        linecache.cache[file] = len(code), None, code.splitlines(True), file
        exec(compile(code, file, "exec"), namespace)
        return " ".join(text for bundle in shown for text in bundle.values())

    run.namespace = namespace
    return run


def test_a_borrowed_solution_is_never_credited_to_the_learner(cell):
    assert "Using the course's" in cell('mean = gnb.use("mean")')
    assert cell.namespace["mean"]([1, 3]) == 2
    assert "Not tried yet" in cell('gnb.check("mean")')
    assert "does not pass" in cell('def mean(v): return sum(v)\nmean = gnb.use("mean")')
    assert "Your answer is the total" in cell('gnb.check("mean")')


def test_borrowed_solutions_call_the_learners_own_pieces(cell):
    cell("calls = []\ndef mean(v):\n calls.append(v)\n return sum(v) / len(v)")
    assert "Using your mean" in cell('mean = gnb.use("mean")')
    cell('sd = gnb.use("standard_deviation")\ncalls.clear()\nsd([1, 5])')
    assert cell.namespace["calls"] == [[1, 5]]


def test_a_fault_in_an_earlier_piece_is_traced_to_it(cell):
    cell("def mean(v): return 0\n" + TASKS["standard_deviation"].source)
    assert "calls `mean`, which does not work yet" in cell('gnb.check("standard_deviation")')


@pytest.mark.parametrize(
    ("name", "body", "advice"),
    [
        ("mean", "return 3.0", "never uses its argument `values`"),
        ("conditional", "return p_both // p_given", "to `return p_both / p_given`"),
        ("standard_deviation", "mean = mean(values)", "another name"),
        ("standard_deviation", "return sum((x - 3.0) ^ 2 for x in values)", "not a power"),
        ("standard_deviation", "return np.std(values, ddof=1)", "import numpy as np"),
        ("standard_deviation", "return sqrt(sum(values))", "Write `math.sqrt`"),
        ("marginal", "return sum(joints)", "sum(joints.values())"),
        ("summarize", "return [column(rows, 0)]", 'gnb.use("column")'),
        ("group", "return {row[4]: [] for row in rows}", "position that does not exist"),
        (
            "normal_density",
            "return 2.718 ** -(((x - mu) / sigma) ** 2 / 2) / sigma / 2.507",
            "math.pi",
        ),
        (
            "likelihood",
            "return math.prod(x for x, _ in zip(flower, notebooks_own))",
            "reads `notebooks_own`",
        ),
        ("split", "return cut(np_random(seed).permutation(rows), weight)", "into text"),
        (
            "split",
            "a = cut(py_random(seed).sample(rows, len(rows)), weight)[0]; "
            "return a, [row for row in rows if row not in a]",
            "identical",
        ),
        (
            "split",
            "return cut([rows[i] for i in np_random(0).permutation(len(rows))], weight)",
            "Every seed",
        ),
    ],
)
def test_a_beginners_attempt_gets_advice_that_fits(cell, name, body, advice):
    cell.namespace.update(
        notebooks_own=[1] * 4, np_random=np.random.RandomState, py_random=random.Random
    )
    cell("def cut(rows, w): return rows[: round(w * len(rows))], rows[round(w * len(rows)) :]")
    attempt = TASKS[name].blank.replace("...", body)
    assert advice in cell(f'{attempt}\ngnb.check("{name}")')


def test_a_right_answer_in_pandas_reaches_later_cells_as_a_dict(cell):
    cell.namespace["prior"] = lambda rows: (
        pd.DataFrame(rows).iloc[:, -1].value_counts(normalize=True)
    )
    assert "Using your" in cell('prior = gnb.use("prior")')
    assert cell.namespace["prior"]([[1, "a"], [2, "b"]]) == {"a": 0.5, "b": 0.5}
    assert "Right." in cell('gnb.check("prior")')


def test_a_learners_text_stays_text(cell):
    shown = cell('def mean(v): return "<img src=x>" * len(v)\ngnb.check("mean")')
    assert "&lt;img" in shown and "<img" not in shown


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_option_of_every_question_explains_itself(lesson):
    assert len(LESSONS[lesson].QUIZ) >= 3
    for number, question in enumerate(LESSONS[lesson].QUIZ, 1):
        quiz, replies = gnb.quiz(lesson, number), set()
        for letter, option in quiz.options.items():
            quiz.choice.value = letter
            assert (f"{letter}: right." in quiz.reply.value) == (option == question.right)
            assert option[0] in quiz.still()[0]["text/markdown"]
            replies.add(option[1])
        assert len(replies) == len(question.wrong) + 1 >= 3
