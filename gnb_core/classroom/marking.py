"""The hidden test in each homework task. nbgrader runs it, after the student's own cells."""

import inspect
import sys
import textwrap
from dataclasses import replace
from typing import Any

from gnb_core.exercises.attempt import attempt
from gnb_core.exercises.checker import Outcome, judge
from gnb_core.exercises.compare import conform
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.task import Task
from gnb_core.exercises.work.workbench import Workbench

FORMAT = 1  # of the call in a teacher's notebooks
# These only carry a call to the student's function and its answer back.
CARRIERS = (attempt.__module__, conform.__module__, Workbench.__module__)


class NoMarks(AssertionError):
    """Fails the test. The feedback page shows the message, and no traceback through our code."""

    def _render_traceback_(self) -> list[str]:
        return [part for line in str(self).splitlines() for part in textwrap.wrap(line, 96)]


class _Borrowed(BaseException):
    """Stops the student's function. Its own `except Exception` does not catch this."""


def mark(name: str, cases: list[tuple[Any, ...]], namespace: dict[str, Any], format: int) -> None:
    """Raise the checker's diagnosis, unless the student's own function is right on these cases."""
    if format > FORMAT:
        raise ValueError("A newer gnb_core wrote this homework. Update gnb_core to mark it.")
    task, function = replace(TASKS[name], cases=cases), inspect.unwrap(namespace.get(name, _absent))
    if function is _absent:
        raise NoMarks(
            f"There is no function `{name}`. It was renamed or deleted, or its cell stopped with "
            "an error: see the cell above."
        )
    if callable(function) and _borrows(task, function):
        raise NoMarks(f"`{name}` runs code from gnb_core. Homework must be your own code.")
    verdict = judge(task, function)
    blank = ("Error", "NotImplementedError: ") in verdict.evidence
    if blank or verdict.outcome is Outcome.NOT_TRIED:
        raise NoMarks(f"`{name}`, or a function that it calls, has not been written.")
    if verdict.outcome is not Outcome.RIGHT:
        raise NoMarks("\n".join([verdict.message, *map(": ".join, verdict.evidence)]))
    print(f"Right. {verdict.message}")


def _absent() -> None:
    """Stands for a function that the notebook lacks."""


def _borrows(task: Task, function: Any) -> bool:
    """Whether any of the package's code runs when the function does, however it was fetched."""
    earlier = sys.getprofile()

    def watch(frame: Any, event: str, _argument: Any) -> None:
        module, code = str(frame.f_globals.get("__name__")), frame.f_code
        ours = module.startswith("gnb_core.") and module not in CARRIERS
        copied = code.co_name in TASKS and (
            code.co_filename == "<string>" or code is TASKS[code.co_name].solution.__code__
        )
        if event == "call" and (ours or copied):
            raise _Borrowed

    try:
        for case in task.cases:
            sys.setprofile(watch)
            if attempt(function, case).error:  # it scores 0 anyway, and an endless loop is slow
                break
    except _Borrowed:
        return True
    finally:
        sys.setprofile(earlier)
    return False
