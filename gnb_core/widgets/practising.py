"""Problems to work by hand: live in a running notebook, and one of each kind everywhere else."""

import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets as ipw

from gnb_core.exercises.calculations import of_lesson
from gnb_core.exercises.calculations.problem import Calculation, Problem
from gnb_core.exercises.calculations.replies import reply_to
from gnb_core.exercises.markup import inline, table, working
from gnb_core.widgets.live import READABLE, picker
from gnb_core.widgets.still import Still, WithStill

FIRST_SEED = 0  # the first problem of each kind is always the same, so that the still is too
HOW_TO_ANSWER = "Work on paper, with a calculator. Keep at least three significant figures."
NOT_LIVE = "Run this cell to have your answers checked, and to get new numbers."


class Practice(WithStill):
    """A problem, a box for its answer, and buttons for the working and for new numbers."""

    def __init__(self, lesson: str) -> None:
        self.calculations = {calculation.title: calculation for calculation in of_lesson(lesson)}
        self.problems = {title: first(c) for title, c in self.calculations.items()}
        seed = secrets.randbits(64)
        self._fresh = {title: c.variants(seed) for title, c in self.calculations.items()}

        self.kind = picker("Problem", self.calculations, width=400)
        self.kind.observe(self._ask, "value")
        self.answer = ipw.Text(description="Your answer", continuous_update=False)
        self.answer.style.description_width = "initial"
        self.answer.observe(self._check, "value")
        self.check = _button("Check", self._check)
        self.explain = _button("Show the working", self._explain)
        self.renew = _button("New numbers", self._renew)
        self.asked, self.reply, self.working = ipw.HTMLMath(), ipw.HTML(), ipw.HTML()
        row = ipw.HBox([self.answer, self.check, self.explain, self.renew])
        row.layout.flex_flow = "row wrap"
        parts = [self.kind, self.asked, row, self.reply, self.working]
        super().__init__(parts, layout={"max_width": "900px"})
        self.add_class("gnb-practice")
        self._ask()

    @property
    def problem(self) -> Problem:
        """The problem that is showing."""
        return self.problems[self.kind.value]

    def _ask(self, _change: Any = None) -> None:
        asked = f"{inline(self.problem.text)}{table(self.problem.table)}"
        self.asked.value = READABLE.format(f"{asked}<div><i>{HOW_TO_ANSWER}</i></div>")
        self.answer.value = ""
        self.reply.value = self.working.value = ""
        self.acknowledge()

    def _check(self, _change: Any) -> None:
        verdict, message = reply_to(self.problem, self.answer.value)
        self.reply.value = READABLE.format(f"<b>{verdict}</b> {inline(message)}")
        self.acknowledge()

    def _explain(self, _button: Any) -> None:
        calculation = self.calculations[self.kind.value]
        self.working.value = READABLE.format(working(calculation.method, self.problem.working))
        self.acknowledge()

    def _renew(self, _button: Any) -> None:
        self.problems[self.kind.value] = next(self._fresh[self.kind.value])
        self._ask()

    def still(self) -> Still:
        problems = "\n\n".join(map(_as_markdown, self.calculations.values()))
        return {"text/markdown": f"{HOW_TO_ANSWER} {NOT_LIVE}\n\n{problems}"}, {}

    def __repr__(self) -> str:
        return f"Practice: {'; '.join(self.calculations)}"


def practice(lesson: str) -> Practice:
    """Problems to work by hand, such as `practice("04")`. A button gives them new numbers."""
    return Practice(lesson)


def first(calculation: Calculation) -> Problem:
    return next(calculation.variants(FIRST_SEED))


def _as_markdown(calculation: Calculation) -> str:
    problem = first(calculation)
    rows = [f"| {' | '.join(map(str, row))} |" for row in problem.table]
    if rows:
        rows.insert(1, "|" + "---|" * len(problem.table[0]))
    steps = "\n".join(f"{place}. {step}" for place, step in enumerate(problem.working, 1))
    parts = [f"**{calculation.title}.** {problem.text}", "\n".join(rows)]
    parts += ["<details><summary>Show the working</summary>", calculation.method, steps]
    return "\n\n".join([*filter(None, parts), "</details>"])


def _button(label: str, action: Callable[[Any], None]) -> Any:
    button = ipw.Button(description=label, layout={"width": "auto"})
    button.on_click(action)
    return button
