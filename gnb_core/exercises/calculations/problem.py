"""What a calculation is made of, and how its variants are drawn."""

import inspect
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

ROUNDING = 0.005  # the largest share by which rounding to three significant figures moves a number
SMALLEST = 0.01  # Canvas keeps four decimals of an answer


@dataclass(frozen=True)
class Problem:
    """A question whose answer is one number. The text may hold $maths$ and `code`.

    mistakes:  what to tell a learner, with the wrong number that shows the mistake.
    table:     its first row holds the names of the columns.
    roundings: how many times a learner with a calculator may round on the way. 0 asks for a count.
    working:   the steps with this problem's numbers, as plain text. The last ends in the answer.
    """

    text: str
    answer: float
    mistakes: Mapping[str, float]
    table: Sequence[Sequence[object]] = ()
    roundings: int = 1
    working: Sequence[str] = field(kw_only=True)

    def tolerance(self, number: float) -> float:
        """How far a typed number may lie from this one, and still count as it."""
        return round(abs(number) * ROUNDING * self.roundings + 1e-4, 4) if self.roundings else 0

    @property
    def is_fair(self) -> bool:
        """Whether the answer can be typed, and no two known numbers can be taken for each other."""
        numbers = sorted([self.answer, *self.mistakes.values()])
        apart = all(
            b - a > 2 * (self.tolerance(a) + self.tolerance(b))
            for a, b in itertools.pairwise(numbers)
        )
        return apart and abs(self.answer) >= SMALLEST


@dataclass(frozen=True)
class Calculation:
    """One step of a lesson. The docstring of `draw` is the method, shown after the answer."""

    lesson: str
    title: str
    draw: Callable[[Random], Problem]

    @property
    def method(self) -> str:
        return " ".join((inspect.getdoc(self.draw) or "").split())

    def variants(self, seed: int) -> Iterator[Problem]:
        """Fair problems, all different. The same seed gives the same ones."""
        random, seen = Random(f"{seed} {self.lesson} {self.title}"), set()
        while True:
            problem = self.draw(random)
            if (shown := (problem.text, str(problem.table))) not in seen and problem.is_fair:
                seen.add(shown)
                yield problem


CALCULATIONS: list[Calculation] = []


def calculation(lesson: str, title: str) -> Callable[[Callable[[Random], Problem]], None]:
    """Make the decorated function draw the problems of a new calculation."""
    return lambda draw: CALCULATIONS.append(Calculation(lesson, title, draw))


def number(random: Random, low: float, high: float, decimals: int = 2) -> float:
    """A random number, already rounded as it will be shown."""
    return round(random.uniform(low, high), decimals)


def listed(values: Sequence[object]) -> str:
    return ", ".join(map(str, values))


def figures(value: float) -> str:
    """A number as the working shows it: to four significant figures."""
    return f"{round(value, 10) + 0:.4g}".replace("-", "−")


def added(*terms: float) -> str:
    return f"{' + '.join(map(figures, terms))} = {figures(sum(terms))}"


def multiplied(*factors: float) -> str:
    return f"{' × '.join(map(figures, factors))} = {figures(math.prod(factors))}"


def divided(numerator: float, denominator: float) -> str:
    return f"{figures(numerator)} / {figures(denominator)} = {figures(numerator / denominator)}"
