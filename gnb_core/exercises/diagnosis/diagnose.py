"""Put together the message for a function that fails: what is wrong, and then what to do."""

import contextlib
import copy
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from typing import Any

from gnb_core.exercises.attempt import Attempt, EndlessLoopError, attempt
from gnb_core.exercises.compare import same
from gnb_core.exercises.diagnosis import differences, slips
from gnb_core.exercises.diagnosis.errors import explain_error, is_setup_error
from gnb_core.exercises.diagnosis.one_change import find_repair
from gnb_core.exercises.diagnosis.steps import next_step
from gnb_core.exercises.functions import definition, hidden_code, loaded, outside_names
from gnb_core.exercises.task import Function, Task

# Names in code that must not be run a thousand times: it draws, writes, waits or checks.
ACTS_OUTSIDE = re.compile(
    r"gnb|open|display|os|time|sleep|plt|(matplotlib|pathlib)\b.*|plot|hist|savefig|to_csv|write.*"
)


def diagnose(
    task: Task, function: Any, run: Attempt, fact: str | None, passes: Callable[[Function], bool]
) -> tuple[bool, str]:
    """Whether the mistake is of a known kind, and the message.

    run:    the first case that fails. `fact` is the message for it, if the checker has one.
    passes: tries a changed copy of the function on every case.
    """
    tree = definition(function)
    if tree and (misread := slips.decimal_comma(tree) or slips.broken_line(tree)):
        return True, misread  # every other sign of a fault comes from it
    is_endless = isinstance(run.error, EndlessLoopError)
    runs = [run] if is_endless else [attempt(function, case) for case in task.cases]
    known = fact or _known_mistake(task, runs)
    if known and not tree:
        return True, known
    named = known or _general_mistake(task, function, run, runs)
    message = named or differences.difference(run.value, task.solution(*run.case))
    borrowed = slips.borrowed_data(function)
    can_rerun = _can_rerun(function)

    if tree and can_rerun:
        source = linecache.getlines(function.__code__.co_filename)
        flags = [name for name, value in run.variables.items() if isinstance(value, bool)]
        if repair := find_repair(tree, source, _own_home(function), passes, flags):
            if borrowed and re.search(rf"\b{borrowed.name}\b", repair):
                named = message = borrowed.message
            return bool(named), f"{_first_sentence(message)}\n{repair}"
    if message in (differences.ROUNDS, differences.NEAR, differences.NOT_A_FRACTION):
        return True, message

    seen = dict.fromkeys(slips.observations(task, function, run, runs))
    advice = [words for words in seen if words != message][:2]
    if borrowed:  # its answers and its errors come from other data
        message = ""
    elif advice and known:  # its advice may be for another cause
        message = _first_sentence(message)
    message = " ".join([message, *advice]).strip()
    has_method = is_setup_error(run.error, task.source) or (
        known and _right_but_for_zero(task, runs)
    )
    if tree and can_rerun and (borrowed or not has_method) and not hidden_code(tree):
        ended = [own.case for own in runs if not isinstance(own.error, EndlessLoopError)]
        cases = [run.case, *(case for case in ended if case is not run.case)]
        message += "\n" + next_step(task, tree, _own_home(function), cases, run.error)
    return bool(named or borrowed), message


def _known_mistake(task: Task, runs: list[Attempt]) -> str | None:
    # Two functions that both always crash have not shown that they are wrong in the same way.
    if task.facts or all(run.error or run.value is None for run in runs):
        return None
    for mistake in task.mistakes:
        if all(_agree(run, attempt(mistake.example, run.case)) for run in runs):
            return mistake.message
    return None


def _agree(one: Attempt, other: Attempt) -> bool:
    return type(one.error) is type(other.error) and same(one.value, other.value)


def _right_but_for_zero(task: Task, runs: list[Attempt]) -> bool:
    """Whether the function divides by zero in some cases, and is right in all the others."""
    ended = [run for run in runs if not isinstance(run.error, ZeroDivisionError)]
    is_right = all(same(run.value, task.solution(*run.case)) for run in ended)
    return is_right and len(ended) < len(runs)


def _first_sentence(message: str) -> str:
    """A message starts with what is wrong. The rest is general advice."""
    return re.split(r"(?<=[^.][.?]) (?=[A-Z]|`(?!\w+` needs))", message)[0]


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
    if not inspect.isfunction(function) or function.__closure__:
        return False
    return not any(map(ACTS_OUTSIDE.fullmatch, _names_reached(function, set())))


def _names_reached(function: Any, seen: set[Any]) -> Iterator[str]:
    """The names, attributes and imports in a function, and in the learner's own that it calls."""
    seen.add(function)
    yield from loaded(function.__code__, "LOAD_GLOBAL|LOAD_ATTR|LOAD_METHOD|IMPORT_NAME")
    for helper in map(function.__globals__.get, outside_names(function)):
        helper = inspect.unwrap(helper) if inspect.isfunction(helper) else None
        if getattr(helper, "__globals__", None) is function.__globals__ and helper not in seen:
            yield from _names_reached(helper, seen)


def _own_home(function: Any) -> dict[str, Any]:
    """The notebook's names, with copies of the lists and dicts that the function might change."""
    home = function.__globals__
    names = [name for name in outside_names(function) if type(home.get(name)) in (list, dict)]
    with contextlib.suppress(TypeError):  # some items, such as modules, cannot be copied
        return home | copy.deepcopy({name: home[name] for name in names}) if names else home
    return home | {name: home[name].copy() for name in names}
