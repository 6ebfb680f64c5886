"""The values that the course names for a picture. They are recorded however coarse the steps are.

Every number and quoted phrase counts, even one that is a result and no position: a spare frame
does no harm, and a new "Try this" needs no entry here.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from tools import plans

# What the prose asks for without spelling it out, by the lesson's number and the control's name.
IMPLIED: dict[tuple[str, str], list[float | str]] = {
    ("05", "petal_width"): [1.7],  # "until versicolor wins"
    ("05", "versicolor"): [54, 55],  # "more than 5.4 times as common"
    ("10", "line"): [
        "free money re linux patch",  # "by adding words"
        "money free",  # "the same pull wherever it stands"
        "free free money",  # "a repeat pulls again"
        # In place of "a line of your own".
        "You have won a cash prize",
        "Lowest mortgage rates, guaranteed",
        "Re: bug in the new release",
        "Lunch today?",
        "Are you free for lunch?",
        "Your order has been sent",
        "Notes from the meeting",
    ],
}


def named(
    lesson: str, cells: Sequence[Any], place: int, controls: Iterable[str]
) -> dict[str, list[float | str]]:
    """For each control of the picture in `cells[place]`, values such as 0.02 and "free money"."""
    number = lesson.partition("_")[0]
    text = "\n".join([*_prose_around(cells, place), *_plans(number)])
    numbers = re.findall(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    values = [float(found.replace("−", "-").replace(",", "")) for found in numbers]
    phrases = re.findall(r'["“]([^"“”\n]+)["”]', text)
    return {name: [*values, *phrases, *IMPLIED.get((number, name), [])] for name in controls}


def _prose_around(cells: Sequence[Any], place: int) -> list[str]:
    """The text on both sides of a cell, as far as the nearest code or heading."""
    before, after = (
        [cell.source for cell in takewhile(lambda cell: cell.cell_type == "markdown", side)]
        for side in (cells[:place][::-1], cells[place + 1 :])
    )
    heading = re.compile(r"^#+ .*", re.MULTILINE)
    return [heading.split("\n".join(before[::-1]))[-1], heading.split("\n".join(after))[0]]


def _plans(number: str) -> list[str]:
    """What the teaching plans ask and move in this lesson."""
    rows = [row for plan in plans.read(plans.PAGE.read_text("utf-8")) for row in plan.rows]
    return [cue for row in rows if row.lesson == number for cue in (row.ask, row.move)]
