"""Exercises and quiz for 04_summarize."""

import math
import statistics

from gnb_core.exercises.lessons.lesson_03 import group
from gnb_core.exercises.lessons.samples import PETS, SEEDS, Row, Summary
from gnb_core.exercises.task import Mistake, Question, task

LISTS = [([1.0, 2.0, 6.0],), ([0.2, 0.4, 0.1, 0.2],), ([-3.0, 5.5, 10.0, 2.0, 0.5, 7.0],)]


@task(
    cases=LISTS,
    hints=["`sum(values)` adds them up, and `len(values)` counts them."],
    mistakes=[
        Mistake(sum, "That is the total. Divide it by the number of values."),
        Mistake(
            lambda v: sum(v) / (len(v) - 1),
            "The mean divides by n. It is the standard deviation that divides by n - 1.",
        ),
        Mistake(lambda v: sum(v) // len(v), "`//` rounds down to a whole number. Divide with `/`."),
        Mistake(statistics.median, "That is the median, the middle value. The mean uses them all."),
    ],
)
def mean(values: list[float]) -> float:
    """Return the mean of a list of numbers."""
    return sum(values) / len(values)


def _squares(values: list[float]) -> float:
    return sum((value - mean(values)) ** 2 for value in values)


@task(
    cases=LISTS,
    hints=[
        "Follow the worked case: the mean, the squared distances from it, their total.",
        "Divide the total by `len(values) - 1`, in brackets. That is the variance.",
        "Return `math.sqrt` of the variance.",
    ],
    mistakes=[
        Mistake(
            statistics.variance,
            "That is the variance, in squared units. Take its square root.",
        ),
        Mistake(
            statistics.pstdev,
            "You divided by n, and this course divides by n - 1. NumPy's `std` needs `ddof=1`.",
        ),
        Mistake(
            statistics.pvariance,
            "Two things are missing: divide by n - 1 rather than n, then take the square root.",
        ),
        Mistake(
            lambda v: math.sqrt(_squares(v) / len(v) - 1),
            "Python divides before it subtracts. Put brackets round `len(values) - 1`.",
        ),
        Mistake(
            lambda v: math.sqrt(_squares(v)) / (len(v) - 1),
            "The square root comes too early. Divide by n - 1 first, and take the root last.",
        ),
        Mistake(
            lambda v: math.sqrt(_squares(v)),
            "The total of the squares grows with every value. Divide it by n - 1 before the root.",
        ),
        Mistake(
            lambda v: statistics.variance(v) / 2,
            "`** 1/2` raises to the power 1, then halves. Write `** 0.5` or use `math.sqrt`.",
        ),
        Mistake(
            lambda v: math.sqrt((v[-1] - mean(v)) ** 2 / (len(v) - 1)),
            "Only the last value counts. Inside the loop, add to the total with `+=`.",
        ),
        Mistake(
            lambda v: round(sum(x - mean(v) for x in v) ** 2, 9),
            "The distances cancel out to 0. Square each one before you add them up.",
        ),
    ],
)
def standard_deviation(values: list[float]) -> float:
    """Return the standard deviation of a list of numbers, dividing by n - 1."""
    mu = mean(values)
    squares = [(value - mu) ** 2 for value in values]
    return math.sqrt(sum(squares) / (len(values) - 1))


def _columns(rows: list[Row]) -> list[list[float]]:
    return [list(values) for values in zip(*rows, strict=True)][:-1]


@task(
    cases=[(group(PETS)["dog"],), (group(PETS)["cat"],), (group(SEEDS)["rye"],)],
    hints=[
        "Loop over the positions of the features. There are `len(rows[0]) - 1` of them.",
        "For each position, collect that column: `[row[position] for row in rows]`.",
        "Append the pair `(mean(values), standard_deviation(values))` to a list.",
    ],
    mistakes=[
        Mistake(
            lambda rows: [(mean(row[:-1]), standard_deviation(row[:-1])) for row in rows],
            "You summarized each row, which mixes lengths with widths. Summarize each column.",
        ),
        Mistake(
            lambda rows: [(sd, mu) for mu, sd in summarize(rows)],
            "Each pair is the wrong way round. The mean comes first.",
        ),
        Mistake(
            lambda rows: summarize(rows)[:-1],
            "The last feature is missing. `range(n)` already stops before n.",
        ),
        Mistake(
            lambda rows: [(mu, sd**2) for mu, sd in summarize(rows)],
            "The second number of each pair is the variance. It should be the standard deviation.",
        ),
        Mistake(
            lambda rows: [(mean(v), statistics.pstdev(v)) for v in _columns(rows)],
            "The standard deviations divide by n. Use n - 1, which in NumPy is `ddof=1`.",
        ),
    ],
)
def summarize(rows: list[Row]) -> Summary:
    """Return a (mean, standard deviation) pair for each feature: every column but the last."""
    summary = []
    for position in range(len(rows[0]) - 1):
        values = [row[position] for row in rows]
        summary.append((mean(values), standard_deviation(values)))
    return summary


@task(
    cases=[(PETS,), (SEEDS,)],
    hints=[
        "`group(rows)` gives each class's rows, and `summarize` handles one class.",
        "Loop over `group(rows).items()`, and store the summary of each class's own rows.",
    ],
    mistakes=[
        Mistake(
            lambda rows: {label: summarize(rows) for label in group(rows)},
            "Every class got the same summary, pooled from all the rows, so nothing tells them "
            "apart. Summarize each class's own rows.",
        ),
        Mistake(
            summarize,
            "That is one summary, pooled across the classes. Group the rows first.",
        ),
        Mistake(
            lambda rows: [summarize(own) for own in group(rows).values()],
            "A list loses the names of the classes. Return a dict from each class to its summary.",
        ),
    ],
)
def summarize_by_class(rows: list[Row]) -> dict[str, Summary]:
    """Return a dict from each class to the summary of its own rows."""
    return {label: summarize(own) for label, own in group(rows).items()}


ROOT = math.sqrt(2 * math.pi)


def _bump(x: float, mu: float, sigma: float) -> float:
    return math.exp(-(((x - mu) / sigma) ** 2) / 2)


@task(
    cases=[(3.0, 1.0, 2.0), (0.25, 0.25, 0.1), (4.9, 4.3, 0.5), (-2.0, 4.0, 3.0)],
    hints=[
        "Start with `z = (x - mu) / sigma`.",
        "The top of the fraction is `math.exp(-z**2 / 2)`.",
        "The bottom is `sigma * math.sqrt(2 * math.pi)`. Put it in brackets.",
    ],
    mistakes=[
        Mistake(
            lambda x, mu, s: 1 / _bump(x, mu, s) / (s * ROOT),
            "The minus sign in the exponent is lost, so your curve rises away from the mean. "
            "Note that `(-z)**2` loses it too.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / (s * ROOT**2),
            "The square root of 2π is lost, so the area under your curve is not 1.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / ROOT,
            "Divide by `sigma` as well: a wider curve must be lower, to keep an area of 1.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / s * ROOT,
            "`a / b * c` multiplies by c. Put brackets round the whole bottom of the fraction.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) ** 2 / (s * ROOT),
            "The exponent is -z²/2, and yours lacks the division by 2.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s**0.5) / (s**0.5 * ROOT),
            "You used `sigma` where the variance belongs. The variance is `sigma ** 2`.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / (s**0.5 * ROOT),
            "`sigma` goes outside the square root. Inside it, you would need `sigma ** 2`.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s**0.5) / (s * ROOT),
            "In the exponent, `sigma` must be squared along with `x - mu`.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, 1 / s) / (s * ROOT),
            "`/ 2 * sigma**2` multiplies by the variance. Write `/ (2 * sigma**2)`.",
        ),
        Mistake(
            _bump,
            "That is the right shape, but its area is not 1. Divide by `sigma` times √(2π).",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu / s, 1) / (s * ROOT),
            "Python divides before it subtracts. Write `z = (x - mu) / sigma`.",
        ),
    ],
)
def normal_density(x: float, mu: float, sigma: float) -> float:
    """Return the height at x of the normal curve with mean mu and standard deviation sigma."""
    z = (x - mu) / sigma
    return math.exp(-(z**2) / 2) / (sigma * math.sqrt(2 * math.pi))


QUIZ = [
    Question(
        "Setosa's petal width curve is 3.8 high. How high, had the widths been in millimetres?",
        right=(
            "0.38",
            "The curve is ten times as wide, so it must be a tenth as tall to keep an area of 1.",
        ),
        wrong=[
            ("3.8", "A probability would stay the same, but a density is probability per unit."),
            (
                "38",
                "The widths grow tenfold, and so does $\\sigma$. The peak divides by $\\sigma$.",
            ),
        ],
    ),
    Question(
        "Why does the standard deviation divide by $n - 1$?",
        right=(
            "A sample lies closer to its own mean than to the true one",
            "So its squared distances come out a little small, and $n - 1$ makes up for that.",
        ),
        wrong=[
            (
                "To avoid dividing by zero",
                "It is $n - 1$ that can be zero: one row has no standard deviation.",
            ),
            (
                "To leave out the most extreme value",
                "All $n$ values go into the total. Only the divisor changes.",
            ),
        ],
    ),
    Question(
        "How many numbers describe the curves for 3 classes and 4 features?",
        right=("24", "There are 12 curves, and each has a mean and a standard deviation."),
        wrong=[
            ("8", "That would be one curve for each feature, pooled. Each class needs its own."),
            ("12", "That is the number of curves. A mean alone does not say how wide one is."),
            (
                "It depends on the number of rows",
                "More rows make the numbers more reliable, but no more numerous.",
            ),
        ],
    ),
]
