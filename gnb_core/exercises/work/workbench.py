"""What `check` and `use` decide about a learner's functions, in a notebook or on a web page."""

import functools
import inspect
import types
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from gnb_core.exercises.checker import Outcome, Verdict, judge, passes
from gnb_core.exercises.compare import conform
from gnb_core.exercises.functions import is_blank, outside_names
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.task import Function, Task
from gnb_core.exercises.work import history
from gnb_core.exercises.work.cells import Cell
from gnb_core.exercises.work.versions import Version, quiet_namespace, silence

HERE = "this notebook"
FAILS = "does not pass its check yet"


def find(name: Any) -> Task:
    """The task with this name, or with the name of this function."""
    name = getattr(name, "__name__", name)
    if not isinstance(name, str) or name not in TASKS:
        raise ValueError(f"There is no exercise {name!r}. Give one of these names: {list(TASKS)}.")
    return TASKS[name]


@dataclass(frozen=True)
class Choice:
    """The function that does a task's job.

    place:     where the learner wrote it, or None for the course's solution.
    set_aside: the place of a try that would have come first, and the end of "Yours ...".
    pieces:    the choices for the earlier tasks that it calls.
    """

    name: str
    function: Function
    place: str | None = None
    set_aside: tuple[str, str] | None = None
    pieces: tuple["Choice", ...] = ()

    def all_pieces(self) -> Iterator["Choice"]:
        for piece in self.pieces:
            yield from (*piece.all_pieces(), piece)


@dataclass
class Workbench:
    """The namespace in which a learner's code runs.

    stored: gives their tries at a task from elsewhere, the preferred one first.
    cells:  those that were run here, oldest first, and `error` is the last one that they raised.
    chosen: what `use` has decided. Clear it when the learner's work may have changed.
    """

    namespace: dict[str, Any]
    stored: Callable[[Task], Iterable[Version]] = lambda _: ()
    cells: list[Cell] = field(default_factory=list)
    error: BaseException | None = None
    chosen: dict[str, Choice] = field(default_factory=dict)
    _deciding: list[str] = field(default_factory=list)

    def own(self, task: Task) -> Any:
        """The learner's latest try here, even if a function from `use` has since taken its name."""
        found: Any = self.namespace.get(task.name)
        if inspect.isfunction(found) and hasattr(found, "stands_for"):
            return found.stands_for.get(task.name)
        return inspect.unwrap(found)

    def check(self, task: Task) -> Verdict:
        """Judge the learner's try. If it fails through an earlier function, say which."""
        own = self.own(task)
        if doubt := history.doubt(task, own, self.cells, self.error):
            return doubt.verdict
        verdict = judge(task, own)
        if verdict.outcome is Outcome.NOT_TRIED:
            return history.misnamed(task, self.cells) or verdict
        if verdict.outcome is not Outcome.RIGHT:
            for name in outside_names(own):
                piece = self.namespace.get(name) if name in TASKS and name != task.name else None
                if callable(piece) and not passes(TASKS[name], piece):
                    message = (
                        f"Your function calls `{name}`, which does not work yet. Fix that first, "
                        f'or run `{name} = gnb.use("{name}")` to get a version that works.'
                    )
                    return Verdict(Outcome.WRONG, message, verdict.evidence, verdict.printed)
        return verdict

    def use(self, task: Task) -> Choice:
        """The learner's try here if it passes, else a stored one that does, else the solution."""
        if task.name not in self.chosen:
            self._deciding.append(task.name)
            try:
                choice = self._choose(task)
            finally:
                self._deciding.pop()
            vars(choice.function)["stands_for"] = {task.name: self.own(task)}
            self.chosen[task.name] = choice
        return self.chosen[task.name]

    def _choose(self, task: Task) -> Choice:
        own, set_aside = self.own(task), None
        if doubt := history.doubt(task, own, self.cells, self.error):
            set_aside = HERE, doubt.reason
        elif callable(own) and not is_blank(own):
            if passes(task, own):
                return Choice(task.name, _conformed(task, own), HERE)
            set_aside = HERE, FAILS

        for version in self.stored(task):
            pieces = self._pieces(version.missing)
            function, problem = self._revive(task, version, pieces)
            if function:
                # One notebook gives several versions, and it is no news that one of them fails.
                news = set_aside if set_aside and set_aside[0] != version.place else None
                return Choice(task.name, function, version.place, news, pieces)
            set_aside = set_aside or ((version.place, problem) if problem else None)

        pieces = self._pieces(outside_names(task.solution))
        return Choice(task.name, _rebuilt(task, pieces), None, set_aside, pieces)

    def _pieces(self, names: Iterable[str]) -> tuple[Choice, ...]:
        # Two tries may call each other. While one is being judged, the other gets the solution.
        return tuple(
            Choice(name, task.solution) if name in self._deciding else self.use(task)
            for name, task in TASKS.items()
            if name in names
        )

    def _revive(
        self, task: Task, version: Version, pieces: tuple[Choice, ...]
    ) -> tuple[Function | None, str]:
        """A stored try's function if it passes, or else its problem. A blank has neither."""
        home = quiet_namespace(
            use=lambda name: self.use(find(name)).function,
            my_functions=lambda: MyFunctions(self),
            check=lambda _: None,
        )
        home |= {piece.name: piece.function for piece in pieces}
        if problem := version.run(home):
            return None, problem
        function = home[task.name]
        if not callable(function) or is_blank(function) or hasattr(function, "stands_for"):
            return None, ""  # a variable of that name, a blank, or a function that was only fetched
        function = inspect.unwrap(function)
        with silence():
            is_right = passes(task, function)
        if is_right:
            return functools.wraps(function)(version.guarded(_conformed(task, function), home)), ""
        if absent := sorted(version.missing - home.keys() - home["__builtins__"].keys()):
            return None, f"needs `{absent[0]}`, which is not defined there"
        return None, FAILS


class MyFunctions:
    """Every exercise's function, as in `my.mean`: yours if it passes, or else the course's."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def __getattr__(self, name: str) -> Function:
        if name not in TASKS:
            raise AttributeError(f"There is no exercise {name!r}. They are: {', '.join(TASKS)}.")
        return self._bench.use(TASKS[name]).function

    def __dir__(self) -> list[str]:
        return list(TASKS)

    def __repr__(self) -> str:
        return "Your functions. Call one by its name, as in my.mean([1, 2, 3])."


def _conformed(task: Task, own: Function) -> Function:
    """The check accepts NumPy and pandas answers, but later cells expect lists and dicts."""
    like = task.solution(*task.cases[0])
    return functools.wraps(own)(lambda *a, **k: conform(own(*a, **k), like, given=(a, k)))


def _rebuilt(task: Task, pieces: tuple[Choice, ...]) -> Function:
    """The solution, calling the learner's versions of the pieces that they did get right."""
    names = task.solution.__globals__ | {piece.name: piece.function for piece in pieces}
    return types.FunctionType(task.solution.__code__, names)
