"""Exercises and quiz for 04_summarize."""

import math
import statistics

from gnb_core.exercises.lessons.lesson_03 import group
from gnb_core.exercises.lessons.samples import PETS, SEEDS, TWINS, Row, Summary
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task

LISTS = [([1.0, 2.0, 6.0],), ([0.2, 0.4, 0.1, 0.2],), ([-3.0, 5.5, -10.0, 2.0, 0.0, 3.5],)]


@task(
    cases=LISTS,
    hints=["`sum(values)` adds them up, and `len(values)` counts them."],
    steps=[
        Step("It is `sum(values)`.", "the total of the values", "sum(values)"),
        Step("Return the total divided by `len(values)`."),
    ],
    mistakes=[
        Mistake(sum, "Your answer is the total. Divide it by the number of values."),
        Mistake(
            lambda v: sum(v) / (len(v) - 1),
            "Your answer is the total divided by n - 1. The mean divides by n. Only the standard "
            "deviation divides by n - 1.",
        ),
        Mistake(
            lambda v: sum(v) // len(v),
            "Your answer is the mean rounded down to a whole number. Divide with `/`, not `//`, "
            "and do not use `int`.",
        ),
        Mistake(
            statistics.median,
            "Your answer is the median, the middle value. The mean is the total of the values "
            "divided by their number.",
        ),
    ],
    worked=lambda v: f"the total is {shown(sum(v))}, and {shown(sum(v))} / {len(v)} is the mean",
)
def mean(values: list[float]) -> float:
    """Return the mean of a list of numbers."""
    return sum(values) / len(values)


def _squares(values: list[float]) -> float:
    return sum((value - mean(values)) ** 2 for value in values)


@task(
    cases=LISTS,
    hints=[
        "Follow the worked case: find the mean, square each value's deviation from it, and add up "
        "the squares.",
        "Divide the total by `len(values) - 1`, in brackets. That is the variance.",
        "Return `math.sqrt` of the variance.",
    ],
    steps=[
        Step("Write `mu = mean(values)`.", "the mean", "mean(values)"),
        Step(
            "For each value, subtract the mean and then square: `(value - mu) ** 2`.",
            "the squared deviations",
            "(value - mu) ** 2",
        ),
        Step(
            "Start a total at 0 before the loop, and add each square with `+=`.",
            "the total of the squared deviations",
            "sum(squares)",
        ),
        Step(
            "After the loop, divide the total by `(len(values) - 1)`, with the brackets.",
            "the variance",
            "sum(squares) / (len(values) - 1)",
        ),
        Step("Return `math.sqrt` of the variance."),
    ],
    mistakes=[
        Mistake(
            statistics.variance,
            "Your answer is the variance, in squared units. Take its square root.",
        ),
        Mistake(
            statistics.pstdev,
            "Your answer is the result of dividing by n, and this course divides by n - 1. In "
            "NumPy, `std` needs `ddof=1` for that.",
        ),
        Mistake(
            statistics.pvariance,
            "Your answer is the mean of the squared deviations. Divide their total by n - 1 "
            "instead of n, and then take the square root.",
        ),
        Mistake(
            lambda v: math.sqrt(_squares(v) / len(v) - 1),
            "Your answer divides by n and then subtracts 1. Put brackets around `len(values) - 1`.",
        ),
        Mistake(
            lambda v: math.sqrt(_squares(v)) / (len(v) - 1),
            "Your answer takes the square root before it divides. Divide by n - 1 first, and take "
            "the root last.",
        ),
        Mistake(
            lambda v: math.sqrt(_squares(v)),
            "Your answer is the square root of the total of the squares. Divide the total by n - 1 "
            "before you take the root.",
        ),
        Mistake(
            lambda v: statistics.variance(v) / 2,
            "Your answer is half of the variance, and not its square root. Write `** 0.5` or use "
            "`math.sqrt`: Python reads `** 1/2` as the power 1, divided by 2.",
        ),
        Mistake(
            lambda v: math.sqrt((v[-1] - mean(v)) ** 2 / (len(v) - 1)),
            "Only the last value's squared deviation is in your total. Start the total once, "
            "before the loop, and add to it with `+=`.",
        ),
        Mistake(
            lambda v: round(sum(x - mean(v) for x in v) ** 2, 9),
            "Your answer is always 0. That happens if the deviations are added without squaring, "
            "because they cancel. Square each one first.",
        ),
    ],
    worked=lambda v: (
        f"the mean is {shown(mean(v))}. The squared deviations are "
        f"{shown([(x - mean(v)) ** 2 for x in v])}, and their total is {shown(_squares(v))}. "
        f"Answer: the square root of {shown(_squares(v))} / ({len(v)} − 1)"
    ),
)
def standard_deviation(values: list[float]) -> float:
    """Return the standard deviation of a list of numbers, dividing by n - 1."""
    mu = mean(values)
    squares = [(value - mu) ** 2 for value in values]
    return math.sqrt(sum(squares) / (len(values) - 1))


def _columns(rows: list[Row]) -> list[list[float]]:
    return [list(values) for values in zip(*rows, strict=True)][:-1]


@task(
    cases=[(group(PETS)["dog"],), (group(PETS)["cat"],), (group(SEEDS)["rye"],), (TWINS,)],
    hints=[
        "Loop over the positions of the features. There are `len(rows[0]) - 1` of them.",
        "For each position, collect that column: `[row[position] for row in rows]`.",
        "Append the pair `(mean(values), standard_deviation(values))` to a list.",
    ],
    steps=[
        Step(
            "Loop with `for position in range(len(rows[0]) - 1):`, which leaves out the class. "
            "One column is `values = [row[position] for row in rows]`.",
            "each feature's column",
            "[row[position] for row in rows]",
        ),
        Step("In the loop, call `mean` on the column.", "each column's mean", "mean(values)"),
        Step(
            "In the loop, call `standard_deviation` on the column.",
            "each column's standard deviation",
            "standard_deviation(values)",
        ),
        Step(
            "Make an empty list, and loop over `range(len(rows[0]) - 1)`. "
            "For each column, append one pair, "
            "`(mean(values), standard_deviation(values))`. Return the list after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rows: [(mean(row[:-1]), standard_deviation(row[:-1])) for row in rows],
            "Your answer is one pair for each row, which mixes different features. Make one pair "
            "for each column.",
        ),
        Mistake(
            lambda rows: [(sd, mu) for mu, sd in summarize(rows)],
            "Each pair is in the wrong order. The mean comes first.",
        ),
        Mistake(
            lambda rows: summarize(rows)[:-1],
            "The last feature is missing. Leave out only one column, the class. `range(n)` "
            "already stops before n.",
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
    worked=lambda rows: (
        f"column 0 is {_columns(rows)[0]}. Its mean and standard deviation are the first pair, "
        f"{shown(summarize(rows)[0])}. Do the same for every column but the last."
    ),
)
def summarize(rows: list[Row]) -> Summary:
    """Return a (mean, standard deviation) pair for each feature: every column but the last."""
    summary = []
    for position in range(len(rows[0]) - 1):
        values = [row[position] for row in rows]
        summary.append((mean(values), standard_deviation(values)))
    return summary


@task(
    cases=[(PETS,), (SEEDS,), (TWINS,)],
    hints=[
        "`group(rows)` gives each class's rows, and `summarize` takes the rows of one class.",
        "Start with an empty dict. Loop with `for label, own in group(rows).items()`, and store "
        "`summarize(own)` under `label`.",
    ],
    steps=[
        Step("Write `groups = group(rows)`.", "the rows of each class", "group(rows)"),
        Step(
            "Loop with `for label, own in group(rows).items():`, and call `summarize(own)`.",
            "each class's summary",
            "summarize(own)",
        ),
        Step(
            "Make an empty dict before the loop, store each summary in it under its `label`, and "
            "return it after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rows: {label: summarize(rows) for label in group(rows)},
            "Every class has the same summary, made from all the rows together. Summarize each "
            "class's own rows.",
        ),
        Mistake(
            summarize,
            "Your answer is one summary of all the classes together. Group the rows first, and "
            "summarize each group.",
        ),
        Mistake(
            lambda rows: [summarize(own) for own in group(rows).values()],
            "Your answer is a list of the summaries, without the names of the classes. Return a "
            "dict from each class to its summary.",
        ),
    ],
    worked=lambda rows: (
        f"group(rows) has the keys {list(group(rows))}. For each key, call summarize on that "
        "key's rows, and store the result under the same key in a new dict."
    ),
)
def summarize_by_class(rows: list[Row]) -> dict[str, Summary]:
    """Return a dict from each class to the summary of its own rows."""
    summaries = {}
    for label, own in group(rows).items():
        summaries[label] = summarize(own)
    return summaries


ROOT = math.sqrt(2 * math.pi)


def _bump(x: float, mu: float, sigma: float) -> float:
    return math.exp(-(((x - mu) / sigma) ** 2) / 2)


@task(
    cases=[(3.0, 1.0, 2.0), (0.25, 0.25, 0.1), (4.9, 4.3, 0.5), (-2.0, 4.0, 3.0), (1.8, 0.2, 0.1)],
    hints=[
        "Start with `z = (x - mu) / sigma`.",
        "The numerator is `math.exp(-z**2 / 2)`.",
        "The denominator is `sigma * math.sqrt(2 * math.pi)`. Put it in brackets.",
    ],
    steps=[
        Step("Write `z = (x - mu) / sigma`.", "the z-score", "(x - mu) / sigma"),
        Step(
            "It is `math.exp(-z**2 / 2)`, where `z` is the z-score.",
            "the numerator",
            "math.exp(-z ** 2 / 2)",
        ),
        Step(
            "It is `sigma * math.sqrt(2 * math.pi)`.",
            "the denominator",
            "sigma * math.sqrt(2 * math.pi)",
        ),
        Step(
            "Return the numerator divided by the whole denominator, which needs brackets around it."
        ),
    ],
    mistakes=[
        Mistake(
            lambda x, mu, s: 1 / _bump(x, mu, s) / (s * ROOT),
            "The minus sign in the exponent is lost, so your curve rises away from the mean. "
            "Write `-(z**2) / 2`. Note that `(-z)**2` is positive.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / (s * ROOT**2),
            "Your denominator has 2π where it needs the square root of 2π.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / ROOT,
            "Your denominator is missing `sigma`. A wider curve must be lower, to keep an area of "
            "1.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / s * ROOT,
            "Your answer is multiplied by √(2π), and it should be divided by it. Put brackets "
            "around the whole denominator.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) ** 2 / (s * ROOT),
            "Your exponent is -z², and it should be -z² / 2.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s**0.5) / (s**0.5 * ROOT),
            "Your answer uses `sigma` where the formula needs the variance. The variance is "
            "`sigma ** 2`.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s) / (s**0.5 * ROOT),
            "Your denominator has the square root of `sigma`. Put `sigma` outside the square root.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, s**0.5) / (s * ROOT),
            "Your exponent divides by `sigma`, and it should divide by `sigma ** 2`.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, 1 / s) / (s * ROOT),
            "Your exponent is multiplied by the variance, and it should be divided by it. Write "
            "`/ (2 * sigma**2)`, with the brackets.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu, 1) / (s * ROOT),
            "`sigma` is missing from your exponent. Use `z = (x - mu) / sigma` there.",
        ),
        Mistake(
            _bump,
            "Your answer is the numerator alone. Divide it by `sigma * math.sqrt(2 * math.pi)`.",
        ),
        Mistake(
            lambda x, mu, s: _bump(x, mu / s, 1) / (s * ROOT),
            "Your z is `x - mu / sigma`, in which only `mu` is divided. Write `z = (x - mu) / "
            "sigma`.",
        ),
    ],
    worked=lambda x, mu, s: (
        f"z = ({x} − {mu}) / {s} = {shown((x - mu) / s)}. "
        f"Numerator: exp(−z² / 2) = {shown(_bump(x, mu, s))}. "
        f"Denominator: {s} × √(2π) = {shown(s * ROOT)}"
    ),
)
def normal_density(x: float, mu: float, sigma: float) -> float:
    """Return the height at x of the normal curve with mean mu and standard deviation sigma."""
    z = (x - mu) / sigma
    return math.exp(-(z**2) / 2) / (sigma * math.sqrt(2 * math.pi))


QUIZ = [
    Question(
        "Setosa's petal width curve has a height of 3.8. What is its height if the widths are in "
        "millimetres?",
        right=(
            "0.38",
            "The curve is ten times as wide, so it must be a tenth as tall to keep an area of 1.",
        ),
        wrong=[
            ("3.8", "A probability would stay the same, but a density is probability per unit."),
            (
                "38",
                "The widths become ten times as large, and so does $\\sigma$. The height is "
                "divided by $\\sigma$.",
            ),
        ],
    ),
    Question(
        "Why does the standard deviation divide by $n - 1$?",
        right=(
            "A sample is closer to the sample mean than to the true mean",
            "So its squared deviations are a little too small, and dividing by $n - 1$ corrects "
            "that.",
        ),
        wrong=[
            (
                "To avoid dividing by zero",
                "$n$ is never zero, but $n - 1$ can be: one row has no standard deviation.",
            ),
            (
                "To leave out the most extreme value",
                "All $n$ values are in the total. Only the denominator changes.",
            ),
        ],
    ),
    Question(
        "How many numbers describe the curves for 3 classes and 4 features?",
        right=("24", "There are 12 curves, and each has a mean and a standard deviation."),
        wrong=[
            (
                "8",
                "That would be one curve for each feature, for all classes together. Each class "
                "needs its own.",
            ),
            (
                "12",
                "That is the number of curves. Each curve needs a mean and also a standard "
                "deviation.",
            ),
            (
                "It depends on the number of rows",
                "More rows make the numbers more reliable, but there are still 24 of them.",
            ),
        ],
    ),
]
