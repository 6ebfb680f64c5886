"""Put together the message for a function that fails: what is wrong, and then what to do."""

import contextlib
import copy
import linecache
import re
from collections.abc import Callable
from typing import Any

from gnb_core.exercises.attempt import Attempt, EndlessLoopError, attempt
from gnb_core.exercises.compare import same
from gnb_core.exercises.diagnosis import differences, slips
from gnb_core.exercises.diagnosis.errors import explain_error, is_setup_error
from gnb_core.exercises.diagnosis.one_change import find_repair
from gnb_core.exercises.diagnosis.steps import next_step
from gnb_core.exercises.functions import definition, hidden_code, outside_names
from gnb_core.exercises.task import Function, Task

ACTS_OUTSIDE = {"gnb", "open", "display", "os", "plt", "time"}  # not to be run a thousand times


def diagnose(
    task: Task, function: Any, run: Attempt, fact: str | None, passes: Callable[[Function], bool]
) -> tuple[bool, str]:
    """Whether the mistake is of a known kind, and the message.

    run:    the first case that fails. `fact` is the message for it, if the checker has one.
    passes: tries a changed copy of the function on every case.
    """
    tree = definition(function)
    if tree and (comma := slips.decimal_comma(tree)):  # every other sign of a fault comes from it
        return True, comma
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
    is_complete = is_setup_error(run.error, task.source) and not borrowed
    if tree and can_rerun and not is_complete and not hidden_code(tree):
        ended = [own.case for own in runs if not isinstance(own.error, EndlessLoopError)]
        cases = [run.case, *(case for case in ended if case is not run.case)]
        cut_short = bool(run.error) and not isinstance(run.error, LookupError)
        message += "\n" + next_step(task, tree, _own_home(function), cases, cut_short)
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
    return repr(one.error) == repr(other.error) and same(one.value, other.value)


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
    acts_outside = ACTS_OUTSIDE & set(outside_names(function))
    return not acts_outside and not getattr(function, "__closure__", None)


def _own_home(function: Any) -> dict[str, Any]:
    """The notebook's names, with copies of the lists and dicts that the function might change."""
    home = function.__globals__
    names = [name for name in outside_names(function) if type(home.get(name)) in (list, dict)]
    with contextlib.suppress(TypeError):  # some items, such as modules, cannot be copied
        return home | copy.deepcopy({name: home[name] for name in names}) if names else home
    return home | {name: home[name].copy() for name in names}
