"""Homework, from the teacher's folder to the marks, with real nbgrader.

Set CLASS_SIZE=150 to mark a whole class. By default there is one student of each kind.
"""

import csv
import itertools
import os
import re
import shlex
import subprocess
from pathlib import Path

import nbformat
import pytest

from gnb_core.classroom.cases import new_cases
from gnb_core.classroom.homework import assignment
from gnb_core.classroom.marking import NoMarks, mark
from gnb_core.exercises.lessons import LESSONS, TASKS

GUIDE = Path(__file__).parents[1] / "docs" / "marking.md"
EACH_TASK = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


@EACH_TASK
def test_new_cases_refuse_each_known_mistake_and_every_constant(task):
    example, hidden = new_cases(task, seed=3)
    assert not [case for case in hidden if case in task.cases and case != ([[]],)]
    assert new_cases(task, seed=4)[1] != hidden
    for case in example, *hidden:
        with pytest.raises(NoMarks):
            answer = task.solution(*case)
            mark(task.name, hidden, {task.name: lambda *_, answer=answer: answer}, format=1)


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_teachers_own_copy_gets_full_marks(lesson, capsys):
    notebook, namespace = nbformat.reads(assignment(lesson, "Title", seed=3), as_version=4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(compile(cell.source, cell.id, "exec"), namespace)
    tasks = [task for task in TASKS.values() if task.lesson == lesson]
    assert capsys.readouterr().out.count("Right.") == len(tasks) > 0


@pytest.mark.parametrize(
    "code",
    [
        'mean = gnb.use("mean")',
        'def mean(values): return gnb.use("mean")(values)',
        'ours = gnb.use("mean")\ndef mean(values): return ours(values)',
        "from gnb_core.exercises.lessons.lesson_04 import mean",
        "def mean(values): return TASKS['mean'].solution(values)",
        "exec(TASKS['mean'].source)",
        "import types; mean = types.FunctionType(TASKS['mean'].solution.__code__, {})",
        "def mean(v): return gnb.summarize(pd.DataFrame({'x': v, 'y': 0}), 'y').iat[0, 0]",
    ],
)
def test_our_own_code_earns_nothing(code):
    namespace = {"TASKS": TASKS}
    exec(compile(f"import gnb_core as gnb, pandas as pd\n{code}", "cell", "exec"), namespace)
    with pytest.raises(NoMarks, match="must be your own code"):
        mark("mean", new_cases(TASKS["mean"], 3)[1], namespace, format=1)


SOLVED = {name: task.source for name, task in TASKS.items() if task.lesson == "04"}
SOLVED["summarize_by_class"] = f"{TASKS['group'].source}\n\n{SOLVED['summarize_by_class']}"
DENSITY = "def normal_density(x, mu, sigma):\n    "
# What each kind of student writes, their points out of 5, and words on their feedback page.
STUDENTS = {
    "right": (SOLVED, 5, "passes all 8 cases"),
    "blank": ({}, 0, "has not been written"),
    "constant": (
        {name: f"def {name}(*given):\n    return 0.5" for name in SOLVED},
        0,
        "Yours: 0.5",
    ),
    "borrower": (
        {name: f'import gnb_core as gnb\n{name} = gnb.use("{name}")' for name in SOLVED},
        0,
        "must be your own code",
    ),
    "slip": (
        SOLVED | {"normal_density": SOLVED["normal_density"].replace("-(z**2)", "(z**2)")},
        4,
        "The minus sign in the exponent is lost",
    ),
    "endless": (
        SOLVED | {"normal_density": f"{DENSITY}while True:\n        x += 0"},
        4,
        "never ends",
    ),
    "typo": (SOLVED | {"normal_density": f"{DENSITY}return (x"}, 4, "stopped with an error"),
    "broken": (None, 0, ""),
}


def test_a_class_is_marked_by_the_commands_of_the_guide(teachers_python, tmp_path):
    path = os.pathsep.join([str(teachers_python.parent), *os.get_exec_path()])
    homes = {
        f"JUPYTER_{name}_DIR": str(tmp_path / "home") for name in ("CONFIG", "DATA", "RUNTIME")
    }
    course = tmp_path / "homework"
    # As in tools/__init__.py, each command is spared jsonschema's optional grammar of addresses.
    (tmp_path / "rfc3987_syntax.py").write_text("raise ImportError")

    def run(start, folder=course):
        (line,) = re.findall(rf"^({start}.*?)(?: +#.*)?$", GUIDE.read_text(encoding="utf-8"), re.M)
        program, *words = shlex.split(line)
        command = [teachers_python.with_name(program), *words]
        env = os.environ | homes | {"PATH": path, "PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        return done.returncode, done.stderr

    assert run("gnb homework", tmp_path)[0] == run("nbgrader generate_assignment")[0] == 0
    released = course / "release" / "hw04" / "hw04.ipynb"
    assert not re.search(
        r"return |cases|SOLUTION|classroom", released.read_text().replace("should return", "")
    )

    size = int(os.environ.get("CLASS_SIZE", len(STUDENTS)))
    kinds = {f"{k}{n}": k for n, k in zip(range(size), itertools.cycle(STUDENTS), strict=False)}
    for student, kind in kinds.items():
        answers, notebook = STUDENTS[kind][0], nbformat.read(released, as_version=4)
        for cell in notebook.cells:
            cell.source = (answers or {}).get(cell.metadata.nbgrader.grade_id, cell.source)
        file = course / "submitted" / student / "hw04" / "hw04.ipynb"
        file.parent.mkdir(parents=True)
        file.write_text(nbformat.writes(notebook)[: 500 if answers is None else None], "utf-8")

    failed, log = run("nbgrader autograde")
    assert failed and set(re.findall(r"for student '(\w+)'", log)) == {
        student for student, kind in kinds.items() if kind == "broken"
    }
    assert run("nbgrader generate_feedback")[0] == run("nbgrader export")[0] == 0
    with (course / "marks.csv").open() as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {student: STUDENTS[kind][1] for student, kind in kinds.items()}
    for student, kind in kinds.items():
        if kind != "broken":
            page = course / "feedback" / student / "hw04" / "hw04.html"
            assert STUDENTS[kind][2] in " ".join(page.read_text(encoding="utf-8").split())
