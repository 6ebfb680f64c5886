"""Read the teaching plans. Each is a table in docs/teaching.md, which is its only copy."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tools.slides.blocks import Block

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


def chosen(row: Row, lessons: Mapping[str, list[Block]]) -> list[Block]:
    """The blocks of the row's sections, such as *The plan*, and questions, such as "quiz 2"."""
    if row.lesson not in lessons:
        raise PlanError(f"There is no lesson {row.lesson!r}. Give two digits, such as 04.")
    blocks, found = lessons[row.lesson], list[Block]()
    names = re.findall(r"\*(.+?)\*|([^,*\s][^,*]*)", row.slides)
    for name in [(section or other).strip() for section, other in names] or [""]:
        own = [b for b in blocks if name == f"quiz {b.quiz}" or name == b.heading]
        own = [block for block in own if block.quiz or not block.detail]
        if not own or name == "quiz 0":
            known = ", ".join(dict.fromkeys(f"*{b.heading}*" for b in blocks if not b.detail))
            raise PlanError(f"Lesson {row.lesson} has no slides named {name!r}. It has {known}.")
        if own[0].answer:  # the question closes the section before
            asked = [b for b in blocks[: blocks.index(own[0])] if b.kind == "question"][-1]
            own = own if asked in found else [asked, *own]
        found += own
    return found
