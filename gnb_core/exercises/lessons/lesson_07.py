"""Exercises and quiz for 07_is_it_normal."""

import math
import statistics
from statistics import NormalDist

from gnb_core.exercises.lessons.lesson_04 import mean, standard_deviation
from gnb_core.exercises.task import Mistake, Question, task

SAMPLES = [([6.0, 1.0, 2.0],), ([0.2, 0.9, 0.1, 0.2],), ([-3.0, 5.5, 10.0, 2.0, 0.5, 7.0],)]


def _middles(values: list[float]) -> list[float]:
    return [(i + 0.5) / len(values) for i in range(len(values))]


@task(
    cases=SAMPLES,
    hints=[
        "Fit the curve first: `curve = NormalDist(mean(values), standard_deviation(values))`.",
        "With `i` counting from 0, the middle of slice `i` is at the share `(i + 0.5) / n`.",
        "Return a list of `curve.inv_cdf(share)`, one for each `i` in `range(n)`.",
    ],
    mistakes=[
        Mistake(_middles, "Those are the shares. Turn each into a value with `curve.inv_cdf`."),
        Mistake(
            lambda v: [NormalDist().inv_cdf(share) for share in _middles(v)],
            "That curve has mean 0 and sd 1. Give `NormalDist` the mean and sd of the values.",
        ),
        Mistake(
            lambda v: [
                NormalDist.from_samples(v).inv_cdf((i + 1) / (len(v) + 1)) for i in range(len(v))
            ],
            "Some books use the shares `(i + 1) / (n + 1)`. This course uses `(i + 0.5) / n`.",
        ),
        Mistake(
            lambda v: [NormalDist(mean(v), statistics.variance(v)).inv_cdf(s) for s in _middles(v)],
            "`NormalDist` takes the standard deviation, and you gave it the variance.",
        ),
        Mistake(
            lambda v: [NormalDist(mean(v), statistics.pstdev(v)).inv_cdf(s) for s in _middles(v)],
            "Your standard deviation divides by n. Use `standard_deviation`, which has n - 1.",
        ),
        Mistake(
            lambda v: [NormalDist.from_samples(v).cdf(share) for share in _middles(v)],
            "`cdf` goes from a value to a share. You need the way back, `inv_cdf`.",
        ),
    ],
)
def expected_values(values: list[float]) -> list[float]:
    """Return where the fitted normal curve expects the values to lie, smallest first."""
    curve = NormalDist(mean(values), standard_deviation(values))
    n = len(values)
    return [curve.inv_cdf((i + 0.5) / n) for i in range(n)]


def _gaps(values: list[float]) -> list[float]:
    return [x - e for x, e in zip(sorted(values), expected_values(values), strict=True)]


@task(
    cases=SAMPLES,
    hints=[
        "Pair them up with `zip(sorted(values), expected_values(values))`.",
        "Square each gap, take the `mean` of the squares, then the square root.",
        "Last, divide by `standard_deviation(values)`.",
    ],
    mistakes=[
        Mistake(
            lambda v: math.dist(v, expected_values(v)) / len(v) ** 0.5 / standard_deviation(v),
            "Sort the values first, so that the smallest meets the smallest expected value.",
        ),
        Mistake(
            lambda v: misfit(v) * standard_deviation(v),
            "That is the typical gap in the feature's own units. Divide it by the sd.",
        ),
        Mistake(
            lambda v: misfit(v) ** 2 * standard_deviation(v),
            "The gaps are still squared. Take the square root before you divide by the sd.",
        ),
        Mistake(
            lambda v: misfit(v) * len(v) ** 0.5,
            "You added up the squares, which grows with every row. Take their mean.",
        ),
        Mistake(
            lambda v: standard_deviation(_gaps(v)) / standard_deviation(v),
            "You divided the squares by n - 1. Here it is their plain mean, so divide by n.",
        ),
        Mistake(
            lambda v: mean([abs(gap) for gap in _gaps(v)]) / standard_deviation(v),
            "That averages the sizes of the gaps. Square them, average, then take the root.",
        ),
    ],
)
def misfit(values: list[float]) -> float:
    """Return the typical gap between observed and expected values, in standard deviations."""
    pairs = zip(sorted(values), expected_values(values), strict=True)
    squares = [(observed - expected) ** 2 for observed, expected in pairs]
    return mean(squares) ** 0.5 / standard_deviation(values)


@task(
    cases=[
        (0.3, [0.1, 0.4, 0.2, 0.15]),
        (0.2, [0.1, 0.2, 0.3, 0.25, 0.05]),
        (0.9, [0.2, 0.1, 0.3]),
    ],
    hints=[
        "Count the simulated misfits that are `>= observed`.",
        "Divide that count by `len(simulated)`.",
    ],
    mistakes=[
        Mistake(
            lambda o, s: sum(x >= o for x in s),
            "That is a count. Divide it by the number of simulated samples to get a share.",
        ),
        Mistake(
            lambda o, s: mean([x > o for x in s]),
            "A tie counts as at least as large. Use `>=` rather than `>`.",
        ),
        Mistake(
            lambda o, s: mean([x <= o for x in s]),
            "You counted the samples that fit better. Count those that fit at least as badly.",
        ),
        Mistake(
            lambda o, s: mean([x < o for x in s]),
            "That is 1 minus the p-value. A large misfit should give a small answer.",
        ),
        Mistake(lambda o, s: 100 * p_value(o, s), "Return a share from 0 to 1, not a percentage."),
    ],
)
def p_value(observed: float, simulated: list[float]) -> float:
    """Return the share of the simulated misfits that are at least as large as the observed one."""
    as_large = [value for value in simulated if value >= observed]
    return len(as_large) / len(simulated)


QUIZ = [
    Question(
        "A test of normality on 15 rows gives p = 0.40. What have you learnt?",
        right=(
            "These rows show no clear misfit",
            "Normal samples often look like this. With 15 rows, so do many that are not normal.",
        ),
        wrong=[
            ("The feature is normal", "A test can find a misfit, but never prove there is none."),
            (
                "The feature is normal with probability 0.40",
                "The p-value assumes a normal feature, and asks how often it would fit this badly.",
            ),
        ],
    ),
    Question(
        "On 100,000 rows, a feature has a misfit of 0.03 and p < 0.001. What should you do?",
        right=(
            "Keep the normal curve",
            "The misfit is real but tiny. With this many rows, a test detects almost anything.",
        ),
        wrong=[
            ("Drop the feature", "Its shape says nothing about how well it separates the classes."),
            (
                "Transform it until the test passes",
                "A small p-value says that a misfit exists, not that it is large or costly.",
            ),
        ],
    ),
    Question(
        "A pixel is 0 in every training image of one digit. What keeps its density finite?",
        right=(
            "A stand-in for the standard deviation",
            "The class takes a small spread from the classes in which that pixel varies.",
        ),
        wrong=[
            ("Laplace's correction, `alpha`", "That adds to counts. A normal curve has none."),
            ("Dividing by $n - 1$", "The squares add up to 0, whatever you divide them by."),
        ],
    ),
    Question(
        "You cross-validate a model that bins its features. Which rows should set the bins?",
        right=(
            "The training rows of each fold",
            "The bins are part of the model, so they must be learnt without the test rows.",
        ),
        wrong=[
            ("All the rows, once", "Then the test rows have helped to build the model."),
            (
                "Training rows for training, test rows for testing",
                "Then bin 3 would mean one range in training and another in testing.",
            ),
        ],
    ),
]
