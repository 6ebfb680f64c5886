"""Tell from the cells that were run whether a notebook's function is the one last written.

Python keeps the earlier version of a function when the cell with the new one fails.
"""

import ast
import difflib
import inspect
import linecache
import re
import traceback
from collections.abc import Sequence
from typing import Any, NamedTuple

from gnb_core.exercises.checker import Outcome, Verdict
from gnb_core.exercises.diagnosis.errors import error_evidence, explain_error
from gnb_core.exercises.functions import outside_names
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.task import Task
from gnb_core.exercises.work.cells import Cell, Line, empty_start

AGAIN = "After the change, run that cell again, and then this one."


class Doubt(NamedTuple):
    """The verdict in place of a check, and its reason as the end of the sentence "Yours ..."."""

    verdict: Verdict
    reason: str


def doubt(
    task: Task, function: Any, cells: Sequence[Cell], error: BaseException | None
) -> Doubt | None:
    """Why the function is not what the learner last wrote, if it is not.

    cells: those that were run, oldest first. error: the last one that the notebook showed.
    """
    for cell in reversed(cells):
        if name := cell.new_name(task):
            return renamed(task, name)
        if _is_about(cell, task.name):
            break
    if found := _not_run(task.name, function, cells, error):
        return found
    for name in outside_names(function):
        helper = function.__globals__.get(name)
        is_helper = name not in TASKS and inspect.isfunction(helper)
        if is_helper and (found := _not_run(name, helper, cells, error)):
            return Doubt(found.verdict, f"calls `{name}`, which {found.reason}")
    return None


def unreadable(name: str, cell: Cell) -> Doubt:
    """What to say of a function whose cell has a SyntaxError."""
    assert cell.fault
    message = f"The last cell with `{name}` has an error. {explain_error(cell.fault)} {AGAIN}"
    reason = f"has a syntax error on line {cell.fault.lineno or 1} of its cell"
    return Doubt(Verdict(Outcome.WRONG, message, error_evidence(cell.fault)), reason)


def renamed(task: Task, name: str) -> Doubt:
    message = (
        f"Your function is named `{name}`, but the check looks for `{task.name}`. "
        f"Change its first line to `{task.header}` and run it again."
    )
    return Doubt(Verdict(Outcome.WRONG, message), f"is named `{name}`")


def misnamed(task: Task, cells: Sequence[Cell]) -> Verdict | None:
    """For a task that seems untried: the function that was perhaps written for it."""
    cell = next((c for c in reversed(cells) if not c.text.lstrip().startswith("gnb.")), Cell(""))
    functions = [line.node for line in cell.lines if isinstance(line.node, ast.FunctionDef)]
    others = {f.name.lower(): f for f in functions if f.name not in TASKS}
    if alike := difflib.get_close_matches(task.name, others, cutoff=0.75):
        other = others[alike[0]].name
    elif len(others) == len(functions) > 0 and len(functions[-1].args.args) == len(task.parameters):
        other = functions[-1].name
    else:
        return None
    message = (
        f"The check looks for `{task.name}`, and the code that you last ran defines `{other}`. "
        f"If that is your answer, change its first line to `{task.header}` and "
        f"run it again. If it is not, write `{task.name}` and run that."
    )
    return Verdict(Outcome.WRONG, message)


def _is_about(cell: Cell, name: str) -> bool:
    if name not in cell.text:
        return cell.seems_to_define(name) and bool(cell.fault)
    return cell.seems_to_define(name) if cell.fault else any(x.defines(name) for x in cell.lines)


def _not_run(
    name: str, function: Any, cells: Sequence[Cell], error: BaseException | None
) -> Doubt | None:
    cell = next((cell for cell in reversed(cells) if _is_about(cell, name)), None)
    if cell is None:
        return None
    if cell.fault:
        return unreadable(name, cell)
    line = [line for line in cell.lines if line.defines(name)][-1]
    # The last cell is still running, so it has not stopped.
    if cell is cells[-1] or not _is_another(function, line):
        return None
    if function is None and any(re.search(rf"\bdel {name}\b", other.text) for other in cells):
        return None
    start = f"The cell with `{name}` stopped before it reached that function"
    reason = "is in a cell that stopped with an error"
    if error and (stop := _stopped_at(error, cell)):
        number, home = stop
        message = f"{start}, at line {number}. {explain_error(error, home)} {AGAIN}"
        evidence = (f"Your line {number}", cell.line(number)), error_evidence(error)[-1]
        return Doubt(Verdict(Outcome.WRONG, message, evidence), reason)
    advice = f"{start}, so nothing was checked. Its error is shown below it. {AGAIN}"
    return Doubt(Verdict(Outcome.WRONG, advice), reason)


def _is_another(function: Any, line: Line) -> bool:
    """Whether the function is surely not the one that this line defines."""
    if function is None:
        return True
    if not isinstance(line.node, ast.FunctionDef) or not inspect.isfunction(function):
        return False
    file = "".join(linecache.getlines(function.__code__.co_filename))
    known = [ast.dump(other.node) for other in Cell(file).lines]
    return bool(known) and function.__name__ == line.node.name and ast.dump(line.node) not in known


def _stopped_at(error: BaseException, cell: Cell) -> tuple[int, dict[str, Any]] | None:
    """The number of the line at which the error stopped this cell, if it did, and its namespace."""
    for frame, number in traceback.walk_tb(error.__traceback__):
        file = "".join(linecache.getlines(frame.f_code.co_filename))
        if file.strip() == cell.python.strip():
            return number + empty_start(cell.text) - empty_start(file), frame.f_globals
    return None
