"""Decide whether a learner's function is right and, if it is not, work out why."""

import inspect
from dataclasses import dataclass
from enum import Enum
from typing import Any

from gnb_core.exercises import slips
from gnb_core.exercises.attempt import Attempt, attempt
from gnb_core.exercises.compare import same, shown
from gnb_core.exercises.task import Function, Task


class Outcome(Enum):
    NOT_TRIED = "Not tried yet"
    RIGHT = "Right"
    MISTAKE = "Not yet: a common slip"
    WRONG = "Not yet"


@dataclass(frozen=True)
class Verdict:
    """An outcome, a message with `code` in backticks, and labelled lines of evidence.

    printed: what the function printed in the first case that it fails, or else in the first case.
    """

    outcome: Outcome
    message: str
    evidence: tuple[tuple[str, str], ...] = ()
    printed: str = ""


def judge(task: Task, function: Any) -> Verdict:
    """Try the function on each of the task's cases."""
    if function is None or slips.is_blank(function):
        advice = f"Write `{task.name}` in the cell above, run that cell, then run this one."
        return Verdict(Outcome.NOT_TRIED, advice)
    if problem := _wrong_shape(task, function):
        return Verdict(Outcome.WRONG, problem)

    got, wanted = _results(task, function), _results(task, task.solution)
    failures = [i for i, run in enumerate(got) if not _agree(run, wanted[i]) or run.changed_input]
    if not failures:
        return Verdict(
            Outcome.RIGHT, f"`{task.name}` passes all {len(got)} cases.", (), got[0].printed
        )

    first = failures[0]
    printed = got[first].printed
    evidence = _evidence(task, task.cases[first], got[first], wanted[first])
    if message := _diagnose(task, function, got, wanted):
        return Verdict(Outcome.MISTAKE, message, evidence, printed)
    if got[first].error:
        return Verdict(Outcome.WRONG, "Your function stopped with an error.", evidence, printed)
    advice = "This is the smallest case that fails. Work it out by hand, and follow your code."
    return Verdict(Outcome.WRONG, advice, evidence, printed)


def _wrong_shape(task: Task, function: Any) -> str | None:
    header = task.source.splitlines()[0]
    if not callable(function):
        return (
            f"`{task.name}` holds {shown(function, 40)}, not a function. Perhaps a variable took "
            f"its name. Rename that, and run the code that starts with `{header}` again."
        )
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*task.parameters)
        except TypeError:
            return f"Your function takes other arguments than the task gives. Start with `{header}`"
    return None


def _results(task: Task, function: Function) -> list[Attempt]:
    results = [attempt(function, case) for case in task.cases]
    for case, result in zip(task.cases, results, strict=True):
        if task.facts and result.value is not None:
            result.value = task.facts(lambda *given: attempt(function, given).value, *case)
    return results


def _agree(one: Attempt, other: Attempt, **slack: Any) -> bool:
    return type(one.error) is type(other.error) and same(one.value, other.value, **slack)


def _diagnose(task: Task, function: Any, got: list[Attempt], wanted: list[Attempt]) -> str | None:
    if all(run.value is None and not run.error for run in got):
        return slips.PRINTS if any(run.printed for run in got) else slips.NO_RETURN
    if any(run.changed_input for run in got):
        return slips.CHANGES_INPUT
    borrowed, unused = slips.borrowed_data(function), slips.unused_argument(function)
    if borrowed and unused:
        return borrowed
    for mistake in task.mistakes:
        if _alike(task, got, _results(task, mistake.example), wanted):
            return mistake.message
    if errors := [run.error for run in got if run.error]:
        return borrowed or slips.explain_error(errors[0])
    if slips.returns_inside_loop(function):
        return slips.ONE_PASS
    pairs = list(zip(got, wanted, strict=True))
    if any(all(_agree(*pair, decimals=places) for pair in pairs) for places in range(1, 7)):
        return slips.ROUNDS
    if all(_agree(*pair, tolerance=5e-3) for pair in pairs):
        return slips.NEAR
    return borrowed or unused


def _alike(task: Task, got: list[Attempt], known: list[Attempt], wanted: list[Attempt]) -> bool:
    if task.facts:
        return _first_fault(got, wanted) == _first_fault(known, wanted)
    # Two functions that both always crash have not shown that they are wrong in the same way.
    return not all(run.error for run in got) and all(map(_agree, got, known))


def _first_fault(runs: list[Attempt], wanted: list[Attempt]) -> Any:
    """The first fact that is wrong in any case and, unless it is a yes or no, its values."""
    if any(run.value is None for run in runs):
        return None
    for fact, example in wanted[0].value.items():
        values = [run.value.get(fact) for run in runs]
        if values != [run.value[fact] for run in wanted]:
            return fact if isinstance(example, bool) else (fact, values)
    return None


def _evidence(
    task: Task, case: tuple[Any, ...], got: Attempt, wanted: Attempt
) -> tuple[tuple[str, str], ...]:
    arguments = (
        f"{name}={shown(value)}" for name, value in zip(task.parameters, case, strict=True)
    )
    call = ("Tried", f"{task.name}({', '.join(arguments)})")
    if got.error:
        where = ((f"Your line {got.line[0]}", got.line[1]),) if got.line else ()
        return call, *where, ("Error", f"{type(got.error).__name__}: {got.error}")
    if _agree(got, wanted):
        return (call,)
    if task.facts and got.value:
        fact = next(name for name, value in got.value.items() if value != wanted.value[name])
        return (
            call,
            ("Yours", f"{fact}: {got.value[fact]}"),
            ("Right", f"{fact}: {wanted.value[fact]}"),
        )
    right = task.solution(*case) if task.facts else wanted.value
    return call, ("Yours", shown(got.value)), ("Right", shown(right))
