"""The exercises as a notebook sees them: `check`, `use`, `my_functions` and `progress`."""

import functools
import html
import re
import sys
from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.display import display

from gnb_core.exercises import progress as course
from gnb_core.exercises.checker import Outcome, Verdict
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.markup import inline
from gnb_core.exercises.task import Function, Task
from gnb_core.exercises.work.cells import Cell
from gnb_core.exercises.work.saved import as_python, saved_versions
from gnb_core.exercises.work.workbench import HERE, Choice, MyFunctions, Workbench, find

EDGES = {
    Outcome.NOT_TRIED: "#767676",
    Outcome.RIGHT: "#009e73",
    Outcome.MISTAKE: "#e69f00",
    Outcome.WRONG: "#d55e00",
}
SAVE = "Save this notebook (Ctrl+S, or Cmd+S on a Mac), so that later lessons can use it."
WHERE_FROM = (
    "Your functions are read from the saved notebooks in this notebook's folder. If one is "
    "missing, open its lesson, save it (Ctrl+S, or Cmd+S on a Mac), and run this cell again. "
    "On Colab the notebooks share no folder: paste your function into a cell above, and run that."
)


def check(name: str) -> None:
    """Try your function of this name, and say what is wrong with it. Hints are folded below."""
    task = find(name)
    verdict = _bench().check(task)
    is_right = verdict.outcome is Outcome.RIGHT
    note = f" {SAVE}" if is_right and any(_folder().glob("*.ipynb")) else ""
    _show({"text/html": _as_html(verdict, note)}, f"{verdict.outcome.value}. {verdict.message}")
    folded = _fold("The course's solution", _code(task))
    for number, hint in reversed([] if is_right else list(enumerate(task.hints, 1))):
        folded = _fold(f"Hint {number} of {len(task.hints)}", f"{hint}\n\n{folded}")
    _show({"text/markdown": folded}, f"Hints and a solution for {name}.")


def use(name: str) -> Function:
    """Your function of this name if it passes its check, and otherwise the course's solution.

    It is taken from this notebook, or else from your saved notebooks in the same folder.
    """
    task, bench = find(name), _bench()
    choice = bench.use(task)
    place, reason = choice.set_aside or (None, "")
    is_here = place == HERE or callable(bench.own(task))
    if choice.place == HERE:
        _show({"text/markdown": f"Using **your** `{task.name}`."}, f"Using your {task.name}.")
        return choice.function
    if choice.place:
        words = [f"Using your `{task.name}` from {choice.place}.", *_set_aside([choice])]
    elif place:
        where = "" if place == HERE else f" in {place}"
        words = [f"Using the course's `{task.name}`, since yours{where} {reason}."]
    elif is_here:
        words = [f"Using the course's `{task.name}`, since yours is not tried yet."]
    else:
        words = [f"Using the course's `{task.name}`, since yours was not found."]
    pieces = list({piece.name: piece for piece in choice.all_pieces()}.values())
    if yours := [piece for piece in pieces if piece.place]:
        words.append(f"It calls your {_listed(yours)}.")
    words += _set_aside(pieces)
    _say(" ".join(words), with_help=not choice.place and not is_here)
    return choice.function


def my_functions() -> MyFunctions:
    """Every exercise's function: yours if it passes its check, and otherwise the course's.

    After `my = gnb.my_functions()`, call one as `my.mean([1, 2, 3])`.
    """
    bench = _bench()
    choices = [bench.use(task) for task in TASKS.values()]
    if yours := [choice for choice in choices if choice.place]:
        _say(f"Using your {_listed(yours)}.")
        if gaps := [choice for choice in course.so_far(choices) if not choice.place]:
            _say(f"Using the course's for {_listed(gaps)}, and for later ones.", with_help=True)
        elif len(yours) < len(choices):
            _say("Using the course's for the others.", with_help=True)
    else:
        none = "Using the course's functions, since none of yours was found that passes its check."
        _say(none, with_help=True)
    for line in _set_aside(choices):
        _say(line)
    return MyFunctions(bench)


def progress() -> None:
    """Show which exercises you have passed, here and in your saved notebooks, and what is next."""
    bench = _bench()
    choices = [bench.use(task) for task in TASKS.values()]
    table, summary = course.table(choices), course.summary(choices)
    _show({"text/markdown": f"{table}\n\n{summary}"}, re.sub(r"\[(.+?)]\(.+?\)", r"\1", summary))
    for line in _set_aside(choices):
        _say(line)
    _say("Is a function that you wrote missing here?", with_help=True)


def _bench() -> Workbench:
    """The workbench of the notebook that called one of the functions above."""
    namespace, shell = sys._getframe(2).f_globals, get_ipython()
    stored = functools.partial(saved_versions, _folder())
    bench: Workbench = namespace.setdefault("_gnb_workbench", Workbench(namespace, stored))
    bench.chosen.clear()
    if shell and shell.history_manager and shell.user_global_ns is namespace:
        bench.cells = [_cell(*run) for run in enumerate(shell.history_manager.input_hist_raw)]
        bench.error = getattr(sys, "last_value", None)
    return bench


@functools.cache
def _cell(number: int, text: str) -> Cell:
    return Cell(text, f"<cell {number}>", as_python)


def _folder() -> Path:
    """Where the notebook lies. Its kernel started there, whatever `%cd` has done since."""
    shell = get_ipython()
    return Path(shell.starting_dir) if shell else Path.cwd()


def _listed(choices: list[Choice]) -> str:
    return ", ".join(f"`{choice.name}`" for choice in choices)


def _set_aside(choices: list[Choice]) -> list[str]:
    tries = [(choice.name, *choice.set_aside) for choice in choices if choice.set_aside]
    return [f"Your `{name}` in {place} {reason}." for name, place, reason in tries]


def _say(line: str, with_help: bool = False) -> None:
    """Show a line. With help, it opens to say where the learner's functions come from."""
    folded = f"<details><summary>{inline(line)}</summary>{inline(WHERE_FROM)}</details>"
    _show({"text/html": folded if with_help else f"<div>{inline(line)}</div>"}, line)


def _as_html(verdict: Verdict, note: str) -> str:
    lines = "".join(
        f"<div>{label}: <code>{html.escape(text)}</code></div>" for label, text in verdict.evidence
    )
    first, *rest = map(inline, (verdict.message + note).split("\n"))
    steps = "".join(f'<div style="margin: 6px 0">{paragraph}</div>' for paragraph in rest)
    return (
        f'<div style="border-left: 5px solid {EDGES[verdict.outcome]}; padding: 4px 10px">'
        f"<b>{verdict.outcome.value}.</b> {first}{steps}{lines}</div>"
    )


def _fold(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"


def _code(task: Task) -> str:
    return f"```python\n{task.source}\n```"


def _show(rich: dict[str, str], plain: str) -> None:
    display(rich | {"text/plain": plain}, raw=True)
