"""`gnb homework`: the lessons' tasks on new data, as a course folder for nbgrader."""

import json
import re
import textwrap
from pathlib import Path
from typing import Any

from gnb_core._support.files import write_folder
from gnb_core.classroom.cases import new_cases
from gnb_core.classroom.common import TEMPLATES, lesson_titles
from gnb_core.classroom.marking import FORMAT
from gnb_core.exercises.functions import with_pieces
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Task

Cell = dict[str, Any]

OPENING = """\
# Homework {number}: {title}

Write the functions below. The lesson explains each one. Each is worth 1 point, and is marked
on other data than its example.

- Replace `raise NotImplementedError()` with your code. Keep each function's name and arguments.
- Code that uses `gnb_core`, such as `gnb.use`, gets no points. If you need a function from an
  earlier lesson, write it in the same cell as your answer.
- Do not delete, copy or rename the cells or this file.
- Before you hand it in, choose *Restart Kernel and Run All Cells*, and look at every result."""
IMPORTS = """\
import math
import random
import statistics
from fractions import Fraction
from statistics import NormalDist"""


def _cell(kind: str, name: str, source: str, **role: Any) -> Cell:
    """A cell with nbgrader's metadata. With no role, students cannot change it."""
    marks = {"grade": False, "solution": False, "task": False, "locked": not role.get("solution")}
    cell: Cell = {"cell_type": kind, "id": name, "source": source}
    cell["metadata"] = {"nbgrader": {"schema_version": 3, "grade_id": name, **marks, **role}}
    return cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def _task_cells(task: Task, seed: int) -> list[Cell]:
    name, (example, hidden) = task.name, new_cases(task, seed)
    head, body = re.findall(r'(?s)(.*?""".*?""")\n(.*)', task.source)[0]
    earlier = [TASKS[own].source for own in with_pieces([name]) if TASKS[own].lesson != task.lesson]
    body = "\n\n".join([*(textwrap.indent(source, "    ") for source in earlier), body])
    result = "may return" if task.facts else "should return"
    return [
        _cell("markdown", f"{name}-task", f"## `{name}`"),
        _cell(
            "code",
            name,
            f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION",
            solution=True,
        ),
        _cell(
            "markdown",
            f"{name}-result",
            f"Try it. This example {result} `{shown(task.solution(*example), 2000)}`. "
            "Python may show more digits.",
        ),
        _cell("code", f"{name}-example", f"{name}({', '.join(map(repr, example))})"),
        _cell(
            "code",
            f"{name}-test",
            f"# Your teacher's tests of `{name}` will run here.\n### BEGIN HIDDEN TESTS\n"
            f"from gnb_core.classroom.marking import mark\n\ncases = {hidden!r}\n"
            f'mark("{name}", cases, globals(), format={FORMAT})\n### END HIDDEN TESTS',
            grade=True,
            points=1,
        ),
    ]


def assignment(number: str, title: str, seed: int) -> str:
    """One lesson's notebook, in the teacher's version: with solutions and hidden tests."""
    cells = [
        _cell("markdown", "opening", OPENING.format(number=number, title=title)),
        _cell("code", "imports", IMPORTS),
        *(c for task in TASKS.values() if task.lesson == number for c in _task_cells(task, seed)),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1) + "\n"


def write_homework(seed: int, folder: Path) -> None:
    """Write a new course folder, with an assignment for each lesson: hw00, hw01 and so on."""
    files = {
        f"source/hw{number}/hw{number}.ipynb": assignment(number, title, seed)
        for number, title in lesson_titles().items()
    }
    config = TEMPLATES.get_template("nbgrader_config.txt").render()
    write_folder(folder, {"nbgrader_config.py": f"{config}\n", **files})
