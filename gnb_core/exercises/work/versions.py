"""The versions of a function that other cells hold, and how one is brought back to life.

Only the lines that the function needs are run. This is no sandbox: it is the learner's own code.
"""

import ast
import builtins
import contextlib
import io
import linecache
import types
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from gnb_core.exercises.attempt import line_limit
from gnb_core.exercises.task import Task
from gnb_core.exercises.work import history
from gnb_core.exercises.work.cells import Cell, Line, needs

MOST_LINES = 2_000_000  # in one call from a lesson: enough for any table of the course


@dataclass(frozen=True)
class Version:
    """One try at a task: the lines to run and the names that they lack, or else why it cannot run.

    problem: the end of the sentence "Yours ...".
    """

    place: str
    lines: Sequence[Line] = ()
    missing: set[str] = field(default_factory=set)
    problem: str = ""

    def run(self, namespace: dict[str, Any]) -> str:
        """Run the lines. Return the problem, if there is one."""
        for line in self.lines:
            source, file = line.cell.python, line.cell.file
            linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
            try:
                with silence(), line_limit(namespace):
                    exec(line.code, namespace)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                start = line.text.splitlines()[0]
                return f"needs the line `{start}`, which stops with {type(error).__name__}: {error}"
        return self.problem

    def guarded(self, function: Callable[..., Any], home: dict[str, Any]) -> Callable[..., Any]:
        """The function, made so that it prints nothing and its `while` loops end."""
        # Counting lines is slow, and a `for` loop that ended in the check ends here too.
        loops = any(isinstance(n, ast.While) for line in self.lines for n in ast.walk(line.node))

        def call(*arguments: Any, **named: Any) -> Any:
            with silence(), line_limit(home, MOST_LINES) if loops else contextlib.nullcontext():
                return function(*arguments, **named)

        return call


def versions(
    task: Task, cells: Sequence[Cell], place: str, fetched: Collection[str] = ()
) -> Iterator[Version]:
    """Each try at the task in a notebook's cells, from the last to the first."""
    lines = [line for cell in cells for line in cell.lines]
    for cell in reversed(cells):
        if cell.fault and cell.seems_to_define(task.name):
            yield Version(place, problem=history.unreadable(task.name, cell).reason)
        elif name := cell.new_name(task):
            yield Version(place, problem=history.renamed(task, name).reason)
        for line in reversed(cell.lines):
            if line.defines(task.name):
                # Cells are run in any order, so a helper may have been repaired further down.
                first, last = (
                    needs(lines, line, end, fetched) for end in (_check(lines, line), lines[-1])
                )
                yield Version(place, *first)
                if last != first:
                    yield Version(place, *last)


def _check(lines: list[Line], function: Line) -> Line:
    """The line that checks the function, or else the last one of its cell."""
    calls = [f"gnb.check({name!r})" for name in function.binds]
    after = (line for line in lines[lines.index(function) :] if isinstance(line.node, ast.Expr))
    return next((x for x in after if ast.unparse(x.node) in calls), function.cell.lines[-1])


@contextlib.contextmanager
def silence() -> Iterator[None]:
    with contextlib.redirect_stdout(_NOWHERE), contextlib.redirect_stderr(_NOWHERE):
        yield


def quiet_namespace(**course: Any) -> dict[str, Any]:
    """A namespace in which code neither shows anything nor waits. `course` replaces gnb's names."""
    stand_ins = {
        "gnb_core": course,
        "time": {"sleep": _nothing},
        "IPython.display": {"display": _nothing},
    }

    def load(name: str, *details: Any, **named: Any) -> Any:
        module = __import__(name, *details, **named)
        if module.__name__ not in stand_ins:
            return module
        copy = types.ModuleType(module.__name__)
        vars(copy).update(vars(module) | stand_ins[module.__name__])
        return copy

    changed = {"__import__": load, "input": _no_input, "display": _nothing, "breakpoint": _nothing}
    return {
        "__name__": "__main__",
        "__builtins__": vars(builtins) | changed,
        "gnb": load("gnb_core"),
    }


def _nothing(*_: Any, **__: Any) -> None:
    pass


def _no_input(*_: Any) -> NoReturn:
    raise EOFError("saved code cannot ask a question with input()")


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


_NOWHERE = _Nowhere()
