"""Read the teaching plans. Each is a table in docs/teaching.md, which is its only copy."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).resolve().parents[1] / "docs" / "teaching.md"
HEADER = "| Minutes | Lesson | Slides | Ask | Move |"


class PlanError(ValueError):
    """A plan's table cannot be followed."""


class Row(NamedTuple):
    """One part of a class. With no lesson, `slides` is the heading of an activity."""

    minutes: int
    lesson: str
    slides: str
    ask: str
    move: str


@dataclass(frozen=True)
class Plan:
    title: str
    rows: list[Row]

    @property
    def name(self) -> str:
        """The name of its deck's file."""
        return "-".join(re.findall(r"\w+", self.title.lower().removeprefix("the ")))


def read(page: str) -> list[Plan]:
    """A plan for each section of the page that has a table with the plans' header."""
    plans = []
    for section in re.split(r"(?m)^## ", page)[1:]:
        title, _, body = section.partition("\n")
        if HEADER in body:
            table = body.partition(HEADER)[2].strip().partition("\n\n")[0]
            plans.append(Plan(title.strip(), [_row(line) for line in table.splitlines()[1:]]))
    return plans


def _row(line: str) -> Row:
    cells = [cell.strip() for cell in line.strip().split("|")[1:-1]]
    if len(cells) != len(Row._fields) or not cells[0].isdecimal():
        raise PlanError(f"A row needs five cells, and whole minutes in the first:\n{line}")
    return Row(int(cells[0]), *cells[1:])
