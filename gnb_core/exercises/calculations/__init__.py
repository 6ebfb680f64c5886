"""Questions to work by hand, with fresh numbers each time. Importing this fills `CALCULATIONS`."""

from gnb_core.exercises.calculations import (
    bayes,
    counting,
    curves,
    decisions,
    posterior,
    rows,
    scores,
    spam,
)
from gnb_core.exercises.calculations.problem import CALCULATIONS, Calculation

__all__ = [
    "CALCULATIONS",
    "bayes",
    "counting",
    "curves",
    "decisions",
    "posterior",
    "rows",
    "scores",
    "spam",
]


def of_lesson(lesson: str) -> list[Calculation]:
    """The calculations of a lesson, such as "04"."""
    own = [calculation for calculation in CALCULATIONS if calculation.lesson == f"{lesson!s:0>2}"]
    if not own:
        lessons = ", ".join(sorted({f'"{calculation.lesson}"' for calculation in CALCULATIONS}))
        raise ValueError(f"There are no problems for lesson {lesson!r}. Give one of {lessons}.")
    return own
