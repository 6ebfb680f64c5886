"""`check` and `use`: the exercises as a notebook sees them."""

import functools
import html
import inspect
import re
import sys
import types
from typing import Any

from IPython.display import display

from gnb_core.exercises.checker import Outcome, Verdict, judge
from gnb_core.exercises.compare import conform
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.slips import outside_names
from gnb_core.exercises.task import Function, Task

EDGES = {
    Outcome.NOT_TRIED: "#767676",
    Outcome.RIGHT: "#009e73",
    Outcome.MISTAKE: "#e69f00",
    Outcome.WRONG: "#d55e00",
}
_in_use: dict[str, Function] = {}
_set_aside: dict[str, Any] = {}  # the learner's own tries, where `use` gave out the solution


def check(name: str) -> None:
    """Try your function of this name, and say what is wrong with it. Hints are folded below."""
    task, namespace = _find(name), sys._getframe(1).f_globals
    verdict = _verdict(task, namespace)
    _show({"text/html": _as_html(verdict)}, f"{verdict.outcome.value}. {verdict.message}")
    steps = [] if verdict.outcome is Outcome.RIGHT else list(enumerate(task.hints, 1))
    folded = _fold("The course's solution", _code(task))
    for number, hint in reversed(steps):
        folded = f"{_fold(f'Hint {number}', hint)}\n{folded}"
    _show({"text/markdown": folded}, f"Hints and a solution for {name}.")


def use(name: str) -> Function:
    """Your function of this name if it passes its check, and otherwise the course's solution."""
    task, namespace = _find(name), sys._getframe(1).f_globals
    own, outcome = _own(task, namespace), _verdict(task, namespace).outcome
    if outcome is Outcome.RIGHT:
        # The check accepts NumPy and pandas answers, but later cells expect lists and dicts.
        like = task.solution(*task.cases[0])
        _in_use[name] = functools.wraps(own)(lambda *a, **k: conform(own(*a, **k), like))
        _show({"text/markdown": f"Using **your** `{name}`."}, f"Using your {name}.")
        return _in_use[name]
    # Rebuilt so that it calls the learner's versions of the pieces that they did get right.
    solution = types.FunctionType(task.solution.__code__, task.solution.__globals__ | _in_use)
    _set_aside[name], _in_use[name] = own, solution
    state = "is not tried yet" if outcome is Outcome.NOT_TRIED else "does not pass its check yet"
    words = f"Using the course's `{name}`{'' if own is None else f', since yours {state}'}."
    _show({"text/markdown": _fold(inline(words), _code(task))}, words)
    return solution


def inline(text: str) -> str:
    """Text as HTML. It stays text, except that backticks mark code."""
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text, quote=False))


def _find(name: Any) -> Task:
    name = getattr(name, "__name__", name)
    if not isinstance(name, str) or name not in TASKS:
        raise ValueError(f"There is no exercise {name!r}. Give one of these names: {list(TASKS)}.")
    return TASKS[name]


def _own(task: Task, namespace: dict[str, Any]) -> Any:
    """The learner's latest try, even if the solution has since taken its name."""
    found: Any = namespace.get(task.name)
    is_solution = getattr(found, "__code__", None) is task.solution.__code__
    return _set_aside.get(task.name) if is_solution else inspect.unwrap(found)


def _verdict(task: Task, namespace: dict[str, Any]) -> Verdict:
    own = _own(task, namespace)
    verdict = judge(task, own)
    if verdict.outcome in (Outcome.MISTAKE, Outcome.WRONG):
        for name in outside_names(own):
            piece = namespace.get(name) if name in TASKS and name != task.name else None
            if callable(piece) and judge(TASKS[name], piece).outcome is not Outcome.RIGHT:
                message = (
                    f"Your function calls `{name}`, which does not work yet. Mend that first, or "
                    f'run `{name} = gnb.use("{name}")` to borrow the course\'s.'
                )
                return Verdict(Outcome.WRONG, message, verdict.evidence)
    return verdict


def _as_html(verdict: Verdict) -> str:
    lines = "".join(
        f"<div>{label}: <code>{html.escape(text)}</code></div>" for label, text in verdict.evidence
    )
    return (
        f'<div style="border-left: 5px solid {EDGES[verdict.outcome]}; padding: 4px 10px">'
        f"<b>{verdict.outcome.value}.</b> {inline(verdict.message)}{lines}</div>"
    )


def _fold(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def _code(task: Task) -> str:
    return f"```python\n{task.source}\n```"


def _show(rich: dict[str, str], plain: str) -> None:
    display(rich | {"text/plain": plain}, raw=True)
