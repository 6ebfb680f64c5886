"""Read an answer as a person types it, and reply to it.

The site has no second copy of these rules. It is given `TYPED`, and each problem's `ranges`.
"""

import re
from typing import NamedTuple

from gnb_core.exercises.calculations.problem import Problem, figures

_NUMBER = r"[-+−–]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+−–]?[0-9]+)?"
_UNIT = r"(%|percent|per cent)|(?:per )?cm|rows?"
# Its groups are the number, a denominator and a percent sign. JavaScript reads it the same way.
TYPED = rf"^[=≈~]? *({_NUMBER})(?: *[/÷] *({_NUMBER}))? *(?:{_UNIT})?\.?$"
LONGEST = 60  # characters
CLOSE = 0.05  # as a share of the answer


class Reply(NamedTuple):
    verdict: str
    message: str


class Range(NamedTuple):
    """The typed numbers that get one reply."""

    low: float
    high: float
    reply: Reply


RIGHT, NOT_YET = "Right.", "Not yet."
EMPTY = Reply("No answer yet.", "Type a number in the box.")
UNREADABLE = Reply(
    "That is not one number.", "Finish the calculation, and type its result like 0.25, 25% or 1/4."
)
UNKNOWN = Reply(NOT_YET, "Check each step and try again, or choose Show the working.")
_ROUNDED = Reply(
    "Close.", "Check each step, and keep at least three significant figures in every number."
)
_PERCENT = Reply(NOT_YET, "That is 100 times the answer. If you mean a percentage, add the % sign.")


def read_number(typed: str) -> float | None:
    """The number that was typed, or None. No answer reaches 1,000, so a comma marks decimals.

    >>> [read_number(typed) for typed in ("0,25", "25 %", "1/4", "0.5 * 0.5")]
    [0.25, 0.25, 0.25, None]
    """
    match = len(typed) <= LONGEST and re.match(TYPED, typed.strip(), re.IGNORECASE)
    if not match:
        return None
    numerator, denominator = (
        float(re.sub("[−–]", "-", part).replace(",", ".")) for part in (match[1], match[2] or "1")
    )
    return numerator / denominator / (100 if match[3] else 1) if denominator else None


def ranges(problem: Problem) -> list[Range]:
    """Every number that has a reply of its own. Where two ranges overlap, the first counts."""

    def around(number: float, reply: Reply, width: float | None = None) -> Range:
        width = problem.tolerance(number) if width is None else width
        return Range(number - width - 1e-9, number + width + 1e-9, reply)

    answer = problem.answer
    mistakes = [(wrong, Reply(NOT_YET, why)) for why, wrong in problem.mistakes.items()]
    known = [around(answer, Reply(RIGHT, f"The answer is {figures(answer)}."))]
    known += [around(*mistake) for mistake in mistakes]
    if not problem.roundings:
        return known
    # People round to two decimals. That may be close to the answer, or show a mistake.
    known.append(around(round(answer, 2), _ROUNDED, 0))
    known += [around(round(wrong, 2), reply, 0) for wrong, reply in mistakes if abs(wrong) >= 0.1]
    known.append(around(answer, _ROUNDED, abs(answer) * CLOSE))
    return [*known, around(100 * answer, _PERCENT)] if 0 < answer <= 1 else known


def reply_to(problem: Problem, typed: str) -> Reply:
    """What to tell a learner who typed this."""
    if not typed.strip():
        return EMPTY
    number = read_number(typed)
    if number is None:
        return UNREADABLE
    return next((reply for low, high, reply in ranges(problem) if low <= number <= high), UNKNOWN)
