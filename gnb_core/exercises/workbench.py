"""What `check` and `use` decide about a learner's functions, in a notebook or on a web page."""

import functools
import inspect
import types
from dataclasses import dataclass, field
from typing import Any

from gnb_core.exercises.checker import Outcome, Verdict, judge
from gnb_core.exercises.compare import conform
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.slips import outside_names
from gnb_core.exercises.task import Function, Task


def find(name: Any) -> Task:
    """The task with this name, or with the name of this function."""
    name = getattr(name, "__name__", name)
    if not isinstance(name, str) or name not in TASKS:
        raise ValueError(f"There is no exercise {name!r}. Give one of these names: {list(TASKS)}.")
    return TASKS[name]


@dataclass
class Workbench:
    """The namespace in which a learner's code runs, and what `use` has done there so far.

    in_use: the functions that `use` gave out.
    set_aside: the learner's own tries, where `use` gave out the solution.
    """

    namespace: dict[str, Any]
    in_use: dict[str, Function] = field(default_factory=dict)
    set_aside: dict[str, Any] = field(default_factory=dict)

    def own(self, task: Task) -> Any:
        """The learner's latest try, even if the solution has since taken its name."""
        found: Any = self.namespace.get(task.name)
        is_solution = getattr(found, "__code__", None) is task.solution.__code__
        return self.set_aside.get(task.name) if is_solution else inspect.unwrap(found)

    def check(self, task: Task) -> Verdict:
        """Judge the learner's try. If it fails through an earlier function, say which."""
        own = self.own(task)
        verdict = judge(task, own)
        if verdict.outcome in (Outcome.MISTAKE, Outcome.WRONG):
            for name in outside_names(own):
                piece = self.namespace.get(name) if name in TASKS and name != task.name else None
                if callable(piece) and judge(TASKS[name], piece).outcome is not Outcome.RIGHT:
                    message = (
                        f"Your function calls `{name}`, which does not work yet. Fix that first, "
                        f'or run `{name} = gnb.use("{name}")` to borrow the course\'s.'
                    )
                    return Verdict(Outcome.WRONG, message, verdict.evidence, verdict.printed)
        return verdict

    def use(self, task: Task) -> tuple[Function, Outcome]:
        """The learner's function if it is right and otherwise the solution, and which it was."""
        own, outcome = self.own(task), self.check(task).outcome
        function: Function
        if outcome is Outcome.RIGHT:
            # The check accepts NumPy and pandas answers, but later cells expect lists and dicts.
            like = task.solution(*task.cases[0])
            function = functools.wraps(own)(lambda *a, **k: conform(own(*a, **k), like))
        else:
            # Rebuilt so that it calls the learner's versions of the pieces that they did get right.
            pieces = task.solution.__globals__ | self.in_use
            function = types.FunctionType(task.solution.__code__, pieces)
            self.set_aside[task.name] = own
        self.in_use[task.name] = function
        return function, outcome
