"""Decide whether a learner's function is right. If it is not, `diagnosis/` works out why."""

import contextlib
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from numbers import Rational
from typing import Any, NamedTuple

from gnb_core.exercises.attempt import FEW_LINES, MOST_LINES, Attempt, attempt
from gnb_core.exercises.compare import same
from gnb_core.exercises.diagnosis.diagnose import diagnose
from gnb_core.exercises.diagnosis.differences import NOT_A_FRACTION
from gnb_core.exercises.diagnosis.errors import (
    Evidence,
    call,
    error_evidence,
    variables,
)
from gnb_core.exercises.functions import is_blank
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Function, Task

_being_checked: list[str] = []


class BorrowedError(Exception):
    """The function under check asked for the check of its own task."""


class Outcome(Enum):
    NOT_TRIED = "Not tried yet"
    RIGHT = "Right"
    MISTAKE = "Not yet: a common mistake"
    WRONG = "Not yet"


@dataclass(frozen=True)
class Verdict:
    """An outcome, a message with `code` in backticks, and labelled lines of evidence.

    message: each of its lines is a paragraph.
    printed: what the function printed in the first case that it fails, or else in the first case.
    """

    outcome: Outcome
    message: str
    evidence: Evidence = ()
    printed: str = ""


class _Failure(NamedTuple):
    """The first case that a function fails, and the fact that is false if the task has facts."""

    run: Attempt
    fact: str | None = None


def passes(task: Task, function: Any) -> bool:
    """Whether the function is right. This is quicker than `judge` when it is not."""
    with _checking(task):
        return callable(function) and not _first_failure(task, function)


def judge(task: Task, function: Any) -> Verdict:
    """Try the function on each of the task's cases."""
    with _checking(task):
        if function is None or is_blank(function):
            advice = f"Write `{task.name}` in the cell above, run that cell, then run this one."
            return Verdict(Outcome.NOT_TRIED, advice)
        if problem := _wrong_header(task, function):
            return Verdict(Outcome.WRONG, problem)
        if failure := _first_failure(task, function):
            run, fact = failure
            is_known, message = diagnose(
                task, function, run, fact, lambda copy: not _first_failure(task, copy, FEW_LINES)
            )
            outcome = Outcome.MISTAKE if is_known else Outcome.WRONG
            return Verdict(outcome, message, _evidence(task, function, run), run.printed)
        message = f"`{task.name}` passes all {len(task.cases)} cases."
        return Verdict(Outcome.RIGHT, message, (), attempt(function, task.cases[0]).printed)


@contextlib.contextmanager
def _checking(task: Task) -> Iterator[None]:
    if task.name in _being_checked:
        raise BorrowedError(f"`{task.name}` is already being checked")
    _being_checked.append(task.name)
    try:
        yield
    finally:
        _being_checked.remove(task.name)


def _wrong_header(task: Task, function: Any) -> str | None:
    if not callable(function):
        return (
            f"`{task.name}` holds `{shown(function, 40)}`, not a function. Perhaps a variable took "
            f"its name. Rename that, and run the code that starts with `{task.header}` again."
        )
    if inspect.isfunction(function):
        signature = inspect.signature(function)
        try:
            signature.bind(*task.parameters)
        except TypeError:
            return (
                f"Your function takes `{signature}`, but the check gives it other arguments. "
                f"Start with `{task.header}`"
            )
        names = list(signature.parameters)
        is_reordered = names != task.parameters and sorted(names) == sorted(task.parameters)
        if is_reordered and _first_failure(task, function):
            return f"Your `def` line has the arguments in another order. Start with `{task.header}`"
    return None


def _first_failure(task: Task, function: Function, most_lines: int = MOST_LINES) -> _Failure | None:
    def quietly(*case: Any) -> Any:
        return attempt(function, case, most_lines).value

    for case in task.cases:
        run = attempt(function, case, most_lines)
        if run.error or run.value is None or run.changed_input:
            return _Failure(run)
        if task.facts:
            if fact := next(
                (words for holds, words in task.facts(quietly, *case) if not holds), ""
            ):
                return _Failure(run, fact)
        elif not same(run.value, task.solution(*case)):
            return _Failure(run)
        if task.exact and not isinstance(run.value, Rational):
            return _Failure(run, NOT_A_FRACTION)
    return None


def _evidence(task: Task, function: Any, run: Attempt) -> Evidence:
    lines = [("Tried", call(task.name, dict(zip(task.parameters, run.case, strict=True))))]
    right = None if task.facts else task.solution(*run.case)
    digits = 13 if shown(run.value) == shown(right) and not same(run.value, right) else 7
    if run.error:
        lines += error_evidence(run.error, getattr(function, "__globals__", None))
    else:
        own = {name: value for name, value in run.variables.items() if name not in task.parameters}
        lines += [*variables(own), ("Yours", shown(run.value, digits=digits))]
    if not task.facts:
        lines.append(("Right", shown(right, digits=digits)))
    if task.worked:
        lines.append(("By hand", task.worked(*run.case)))
    return tuple(lines)
