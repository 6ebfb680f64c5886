"""`check` and `use`: the exercises as a notebook sees them."""

import html
import re
import sys
from typing import Any

from IPython.display import display

from gnb_core.exercises.checker import Outcome, Verdict
from gnb_core.exercises.task import Function, Task
from gnb_core.exercises.workbench import Workbench, find

EDGES = {
    Outcome.NOT_TRIED: "#767676",
    Outcome.RIGHT: "#009e73",
    Outcome.MISTAKE: "#e69f00",
    Outcome.WRONG: "#d55e00",
}
_in_use: dict[str, Function] = {}
_set_aside: dict[str, Any] = {}


def check(name: str) -> None:
    """Try your function of this name, and say what is wrong with it. Hints are folded below."""
    task, bench = find(name), Workbench(sys._getframe(1).f_globals, _in_use, _set_aside)
    verdict = bench.check(task)
    _show({"text/html": _as_html(verdict)}, f"{verdict.outcome.value}. {verdict.message}")
    steps = [] if verdict.outcome is Outcome.RIGHT else list(enumerate(task.hints, 1))
    folded = _fold("The course's solution", _code(task))
    for number, hint in reversed(steps):
        folded = f"{_fold(f'Hint {number}', hint)}\n{folded}"
    _show({"text/markdown": folded}, f"Hints and a solution for {name}.")


def use(name: str) -> Function:
    """Your function of this name if it passes its check, and otherwise the course's solution."""
    task, bench = find(name), Workbench(sys._getframe(1).f_globals, _in_use, _set_aside)
    function, outcome = bench.use(task)
    if outcome is Outcome.RIGHT:
        _show({"text/markdown": f"Using **your** `{name}`."}, f"Using your {name}.")
        return function
    state = "is not tried yet" if outcome is Outcome.NOT_TRIED else "does not pass its check yet"
    reason = "" if bench.own(task) is None else f", since yours {state}"
    words = f"Using the course's `{name}`{reason}."
    _show({"text/markdown": _fold(inline(words), _code(task))}, words)
    return function


def inline(text: str) -> str:
    """Text as HTML. It stays text, except that backticks mark code."""
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text, quote=False))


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
