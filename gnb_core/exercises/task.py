"""What an exercise and a quiz question are made of."""

import functools
import inspect
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Function = Callable[..., Any]
Facts = Callable[..., Iterator[tuple[bool, str]]]
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class Mistake:
    """A wrong way to write a task, and what to tell a learner whose answers match it.

    Other code can give the same answers, so the message states only what the answers are.
    """

    example: Function
    message: str


@dataclass(frozen=True)
class Step:
    """One step of the solution: how to take it, and the name of its result.

    code: the solution's expression for that result, as `ast.unparse` writes it. A task's last step
          gives the answer, and needs only `how`.
    """

    how: str
    result: str = ""
    code: str = ""


@dataclass(frozen=True)
class Task:
    """A function for the learner to write. Its name, arguments and docstring are the solution's.

    cases: the arguments to try it on, smallest first.
    facts: for a task with many right answers. It takes a function and one case's arguments, and
           yields pairs: whether a fact holds, and the message if not. The most basic comes first.
    worked: takes one case's arguments, and returns that case worked in numbers or in words.
    exact: whether the answer must be a Fraction, and not a float.
    """

    solution: Function
    cases: Sequence[tuple[Any, ...]]
    hints: Sequence[str]
    steps: Sequence[Step]
    mistakes: Sequence[Mistake]
    facts: Facts | None = None
    worked: Callable[..., str] | None = None
    exact: bool = False

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def lesson(self) -> str:
        return self.solution.__module__.rpartition("_")[2]

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @functools.cached_property
    def source(self) -> str:
        """The solution as a learner would write it, without the decorator and the types."""
        source = inspect.getsource(self.solution)
        body = source[source.index('    """', source.index(f"\ndef {self.name}(")) :]
        body = re.sub(r"^( +\w+): [\w\[\], .]+ = ", r"\1 = ", body, flags=re.MULTILINE)
        return f"{self.header}\n{body.rstrip()}"

    @property
    def header(self) -> str:
        return f"def {self.name}({', '.join(self.parameters)}):"

    @property
    def blank(self) -> str:
        """The cell that the learner fills in."""
        head, docstring, _ = self.source.split('"""', 2)
        return f'{head}"""{docstring}"""\n    ...  # replace the dots with your code'


TASKS: dict[str, Task] = {}


def task(
    cases: Sequence[tuple[Any, ...]],
    hints: Sequence[str],
    steps: Sequence[Step],
    mistakes: Sequence[Mistake],
    facts: Facts | None = None,
    worked: Callable[..., str] | None = None,
    exact: bool = False,
) -> Callable[[F], F]:
    """Make the decorated function the solution of a new task."""

    def register(solution: F) -> F:
        new = Task(solution, cases, hints, steps, mistakes, facts, worked, exact)
        if TASKS.setdefault(new.name, new).solution.__module__ != solution.__module__:
            raise ValueError(f"Two lessons have a task named {new.name!r}. Rename one.")
        return solution

    return register


@dataclass(frozen=True)
class Question:
    """A question. Each option is a pair: its text, and why it is right or wrong.

    Texts may hold $maths$ and `code`.
    """

    text: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]

    @property
    def options(self) -> list[tuple[str, str]]:
        """All the options, in a fixed shuffle that gives the right one no favourite place."""
        return sorted([self.right, *self.wrong], key=lambda option: zlib.crc32(option[0].encode()))
