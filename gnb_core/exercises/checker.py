"""Decide whether a learner's function is right and, if it is not, work out why."""

import contextlib
import copy
import inspect
import linecache
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from numbers import Rational
from typing import Any

from gnb_core.exercises import differences, slips
from gnb_core.exercises.attempt import MOST_LINES, Attempt, EndlessLoopError, attempt
from gnb_core.exercises.compare import same, shown
from gnb_core.exercises.errors import (
    Evidence,
    call,
    error_evidence,
    explain_error,
    is_setup_error,
    variables,
)
from gnb_core.exercises.repairs import find_repair
from gnb_core.exercises.steps import next_step
from gnb_core.exercises.task import Function, Task

MOST_REPAIR_LINES = 5_000  # many changes make a loop endless, and each must stop quickly
ACTS_OUTSIDE = {"gnb", "open", "display", "os", "plt", "time"}  # not to be run a thousand times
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


@dataclass(frozen=True)
class _Failure:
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
        if function is None or slips.is_blank(function):
            advice = f"Write `{task.name}` in the cell above, run that cell, then run this one."
            return Verdict(Outcome.NOT_TRIED, advice)
        if problem := _wrong_header(task, function):
            return Verdict(Outcome.WRONG, problem)
        if failure := _first_failure(task, function):
            outcome, message = _diagnose(task, function, failure)
            return Verdict(
                outcome, message, _evidence(task, function, failure), failure.run.printed
            )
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
            return _Failure(run, differences.NOT_A_FRACTION)
    return None


def _diagnose(task: Task, function: Any, failure: _Failure) -> tuple[Outcome, str]:
    """What went wrong. Then a change that repairs it, or else what looks wrong and what to do."""
    run, tree = failure.run, slips.definition(function)
    is_endless = isinstance(run.error, EndlessLoopError)
    runs = [run] if is_endless else [attempt(function, case) for case in task.cases]
    if tree and (comma := slips.decimal_comma(tree)):  # every other sign of a fault comes from it
        return Outcome.MISTAKE, comma
    known = failure.fact or _known_mistake(task, runs)
    message = known or _general_mistake(task, function, run, runs)
    outcome = Outcome.MISTAKE if message else Outcome.WRONG
    message = message or differences.difference(run.value, task.solution(*run.case))
    if known and not tree:
        return outcome, known
    borrowed = slips.borrowed_data(function)
    if repair := _repair(task, function, run):
        if borrowed and re.search(rf"\b{borrowed.split('`')[1]}\b", repair):
            outcome, message = Outcome.MISTAKE, borrowed
        return outcome, f"{_first_sentence(message)}\n{repair}"
    if message in (differences.ROUNDS, differences.NEAR, differences.NOT_A_FRACTION):
        return outcome, message
    seen = dict.fromkeys(slips.observations(task, function, run, runs))
    advice = [words for words in seen if words != message][:2]
    if borrowed:  # its answers and its errors come from other data
        outcome, message = Outcome.MISTAKE, ""
    elif advice and known:  # its advice may be for another cause
        message = _first_sentence(message)
    message = " ".join([message, *advice]).strip()
    is_complete = is_setup_error(run.error, task.source) and not borrowed
    if tree and _can_rerun(function) and not is_complete and not slips.hidden_code(tree):
        ended = [own.case for own in runs if not isinstance(own.error, EndlessLoopError)]
        cases = [run.case, *(case for case in ended if case is not run.case)]
        cut_short = bool(run.error) and not isinstance(run.error, LookupError)
        message += "\n" + next_step(task, tree, _own_home(function), cases, cut_short)
    return outcome, message


def _first_sentence(message: str) -> str:
    """A message starts with what is wrong. The rest is general advice."""
    return re.split(r"(?<=[^.][.?]) (?=[A-Z]|`(?!\w+` needs))", message)[0]


def _known_mistake(task: Task, runs: list[Attempt]) -> str | None:
    # Two functions that both always crash have not shown that they are wrong in the same way.
    if task.facts or all(run.error or run.value is None for run in runs):
        return None
    for mistake in task.mistakes:
        if all(_agree(run, attempt(mistake.example, run.case)) for run in runs):
            return mistake.message
    return None


def _agree(one: Attempt, other: Attempt) -> bool:
    return repr(one.error) == repr(other.error) and same(one.value, other.value)


def _general_mistake(task: Task, function: Any, run: Attempt, runs: list[Attempt]) -> str | None:
    if run.error:
        return explain_error(run.error, getattr(function, "__globals__", None))
    if run.value is None:
        return slips.no_answer(function, run)
    for name, now, before in zip(task.parameters, run.arguments, run.case, strict=True):
        if not same(now, before):
            return slips.CHANGES_INPUT.format(name)
    got, wanted = [own.value for own in runs], [task.solution(*case) for case in task.cases]
    return differences.imprecise(got, wanted) or differences.pattern(task, got, wanted)


def _can_rerun(function: Any) -> bool:
    """Whether changed copies of the function can run without harm to the notebook."""
    acts_outside = ACTS_OUTSIDE & set(slips.outside_names(function))
    return not acts_outside and not function.__closure__


def _own_home(function: Any) -> dict[str, Any]:
    """The notebook's names, with copies of the lists and dicts that the function might change."""
    home = function.__globals__
    names = [name for name in slips.outside_names(function) if type(home.get(name)) in (list, dict)]
    with contextlib.suppress(TypeError):  # some items, such as modules, cannot be copied
        return home | copy.deepcopy({name: home[name] for name in names}) if names else home
    return home | {name: home[name].copy() for name in names}


def _repair(task: Task, function: Any, run: Attempt) -> str | None:
    tree = slips.definition(function)
    if not tree or not _can_rerun(function):
        return None
    return find_repair(
        tree,
        linecache.getlines(function.__code__.co_filename),
        _own_home(function),
        lambda changed: not _first_failure(task, changed, MOST_REPAIR_LINES),
        [name for name, value in run.variables.items() if isinstance(value, bool)],
    )


def _evidence(task: Task, function: Any, failure: _Failure) -> Evidence:
    run = failure.run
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
