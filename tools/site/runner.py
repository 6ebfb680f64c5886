"""Run and check the code of one exercise box. This file runs in the browser, in Pyodide.

Every run starts from an empty namespace, and is given the names that the lesson has made by then.
"""

import ast
import builtins
import contextlib
import io
import json
import linecache
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from gnb_core.exercises.attempt import line_limit, line_of
from gnb_core.exercises.checker import Outcome, Verdict
from gnb_core.exercises.diagnosis.errors import error_evidence, explain_error
from gnb_core.exercises.task import Function, Task
from gnb_core.exercises.work.cells import Cell, needs
from gnb_core.exercises.work.versions import Version, versions
from gnb_core.exercises.work.workbench import MyFunctions, Workbench, find

FILE = "your code"
MOST_LINES = 1_000_000  # outside the check, where a learner may try things on a whole table
MOST_SHOWN, MOST_PRINTED = 10_000, 100_000  # characters
NOTEBOOK_PACKAGES = {"pandas", "scipy", "sklearn", "matplotlib", "ipywidgets", "IPython"}

Settings = dict[str, dict[str, Any]]  # for each exercise, what setting.py found


class NotHere(BaseException):
    """The code does what a page cannot. It is no Exception, so that the checker lets it through."""


def needs_notebook(name: str) -> NoReturn:
    raise NotHere(
        f"`{name}` needs the notebook: it does not run in this page. The exercise can be done "
        "without it, with lists, dicts and loops. Or download the lesson with your code."
    )


def no_input(*_: Any) -> NoReturn:
    raise NotHere(
        "`input()` cannot ask a question in this page. Your function gets its values as "
        "arguments. To try it, call it below with values of your own, and `print` the result."
    )


class Box:
    """The namespace in which one exercise's code runs.

    passed: the learner's definitions that have passed, by name.
    """

    def __init__(self, task: Task, settings: Settings, passed: dict[str, str]) -> None:
        self.task, self.settings, self.setting = task, settings, settings[task.name]
        self.passed = {name: code for name, code in passed.items() if name != task.name}
        changed = {"input": no_input, "breakpoint": lambda: None, "__import__": self._import}
        self.namespace: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": vars(builtins) | changed,
            "gnb": _Gnb(self),
        }
        self.bench = Workbench(self.namespace, self._stored)

    def run(self, source: str) -> None:
        """Run the code as a notebook runs a cell: the value of its last line is printed."""
        cell = Cell(source, FILE)
        if cell.fault:
            raise cell.fault
        tree = ast.parse(source, FILE)
        self.bench.cells = [cell]
        self._provide(cell)
        last: list[ast.stmt] = [line for line in tree.body[-1:] if isinstance(line, ast.Expr)]
        start = ast.Module(tree.body[: len(tree.body) - len(last)], [])
        with line_limit(self.namespace, MOST_LINES):
            exec(compile(start, FILE, "exec"), self.namespace)
            exec(compile(ast.Interactive(last), FILE, "single"), self.namespace)

    def use(self, name: str) -> Function:
        """The learner's function of this name if it passes, and otherwise the course's."""
        return self.bench.use(find(name)).function

    def used(self) -> dict[str, bool]:
        """Whether each earlier function that was fetched is the learner's own."""
        earlier = (choice for choice in self.bench.chosen.values() if choice.name != self.task.name)
        return {choice.name: bool(choice.place) for choice in earlier}

    def definition(self, source: str) -> str:
        """The function and what it needs, without the lines that only try it out."""
        lines = [*_made_by_lesson(self.setting).lines, *Cell(source).lines]
        function = next((x for x in reversed(lines) if self.task.name in x.binds), lines[-1])
        return "\n\n".join(line.text for line in needs(lines, function, lines[-1])[0])

    def _stored(self, task: Task) -> Iterator[Version]:
        if task.name in self.passed:
            cells = [_made_by_lesson(self.settings[task.name]), Cell(self.passed[task.name])]
            yield from versions(task, cells, "this browser")

    def _provide(self, cell: Cell) -> None:
        """Make those of the lesson's names that the code reads, and no others: some are slow."""
        own = {name for line in cell.lines for name in line.binds}
        for name in sorted({name for line in cell.lines for name in line.reads}):
            if name in self.setting["values"]:
                self.namespace[name] = ast.literal_eval(self.setting["values"][name])
            elif name in self.setting["functions"]:
                self.namespace[name] = self.use(name)
            elif name in own:
                continue
            elif name in self.setting["imports"]:
                exec(self.setting["imports"][name], self.namespace)
            elif name in self.setting["others"] or name == "pd":
                needs_notebook(name)

    def _import(self, name: str, *details: Any, **named: Any) -> Any:
        package = name.partition(".")[0]
        if name == "gnb_core":
            return _Gnb(self)
        if package in NOTEBOOK_PACKAGES or package == "gnb_core":
            needs_notebook(name if package == "gnb_core" else package)
        return __import__(name, *details, **named)


class _Gnb:
    """What a page has of the package."""

    def __init__(self, box: Box) -> None:
        self.use = box.use
        self.my_functions = lambda: MyFunctions(box.bench)

    def check(self, name: str) -> None:
        """Nothing is left to do, since every run ends with the check."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        needs_notebook(f"gnb.{name}")


def _made_by_lesson(setting: dict[str, Any]) -> Cell:
    """The lesson's imports and plain variables, as the code that makes them."""
    values = (f"{name} = {text}" for name, text in setting["values"].items())
    return Cell("\n".join([*setting["imports"].values(), *values]))


class _Printer(io.TextIOBase):
    """Passes text on at once, so that it is seen even if the code then hangs."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show, self.count = show, 0

    def write(self, text: str) -> int:
        if self.count <= MOST_SHOWN:
            self.show(_cut(text, MOST_SHOWN - self.count))
        self.count += len(text)
        if self.count > MOST_PRINTED:
            raise NotHere(
                f"Your code was stopped after it had printed {MOST_PRINTED:,} characters. "
                "Is `print` inside a loop that never ends?"
            )
        return len(text)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]} ... and more, which is not shown."


def check(
    name: str,
    source: str,
    passed: dict[str, str],
    settings: Settings,
    show: Callable[[str], object],
) -> dict[str, Any]:
    """Run the code, giving `show` what it prints, then judge it. The result is ready for JSON."""
    box, printer = Box(find(name), settings, passed), _Printer(show)
    linecache.cache[FILE] = len(source), None, source.split("\n"), FILE
    with contextlib.redirect_stdout(printer), contextlib.redirect_stderr(printer):
        try:
            box.run(source)
            verdict = _in_page_words(box, box.bench.check(box.task))
        except BaseException as error:
            verdict = _failure(error, box.namespace)
    return {
        "outcome": verdict.outcome.name,
        "title": verdict.outcome.value,
        "message": verdict.message,
        "evidence": [(label, _cut(text, 1000)) for label, text in verdict.evidence],
        "printed": _cut(verdict.printed, MOST_SHOWN),
        "used": box.used(),
        "definition": box.definition(source) if verdict.outcome is Outcome.RIGHT else None,
    }


def _in_page_words(box: Box, verdict: Verdict) -> Verdict:
    if verdict.outcome is not Outcome.NOT_TRIED:
        return verdict
    if box.bench.own(box.task) is not None:
        advice = "Your function does nothing yet. Write your code in place of the three dots."
        return Verdict(Outcome.NOT_TRIED, advice)
    advice = f"Your code has no `{box.task.name}`. Start with `{box.task.header}`"
    return Verdict(Outcome.WRONG, advice)


def _failure(error: BaseException, home: dict[str, Any]) -> Verdict:
    """The verdict on code that did not get as far as the end of its check."""
    if isinstance(error, NotHere):
        line = line_of(error, home)
        return Verdict(
            Outcome.WRONG, str(error), ((f"Your line {line[0]}", line[1]),) if line else ()
        )
    return Verdict(Outcome.WRONG, explain_error(error, home), error_evidence(error, home))


class _NumpyWatch:
    """The last place in which Python looks for a module. It notes that NumPy was missed."""

    missed = False

    def find_spec(self, name: str, *_: Any) -> None:
        self.missed |= name == "numpy"


def answer(request: str, settings: str, show: Callable[[str], object]) -> str:
    """`check` for the worker, in JSON. The answer is null if NumPy must be fetched first."""
    watch = _NumpyWatch()
    sys.meta_path.append(watch)
    try:
        result = check(**json.loads(request), settings=json.loads(settings), show=show)
    finally:
        sys.meta_path.remove(watch)
    return json.dumps(None if watch.missed else result)
