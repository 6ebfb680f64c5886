"""Exercises and quiz for 07_is_it_normal."""

import math
import statistics
from statistics import NormalDist

from gnb_core.exercises.lessons.lesson_04 import mean, standard_deviation
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task

SAMPLES = [([6.0, 1.0, 2.0],), ([0.2, 0.9, 0.1, 0.2],), ([-3.0, 5.5, 10.0, 2.0, 0.5, 7.0],)]


def _middles(values: list[float]) -> list[float]:
    return [(i + 0.5) / len(values) for i in range(len(values))]


@task(
    cases=SAMPLES,
    hints=[
        "Fit the curve first: `curve = NormalDist(mean(values), standard_deviation(values))`.",
        "With `i` counting from 0, the middle of slice `i` has the share `(i + 0.5) / n` below it.",
        "Start with an empty list. For each `i` in `range(n)`, append `curve.inv_cdf(share)`.",
    ],
    steps=[
        Step("It is `mean(values)`.", "the curve's mean", "mean(values)"),
        Step(
            "It is `standard_deviation(values)`.",
            "the curve's standard deviation",
            "standard_deviation(values)",
        ),
        Step(
            "With `n = len(values)`, loop with `for i in range(n):`. One share is `(i + 0.5) / n`.",
            "the shares",
            "(i + 0.5) / n",
        ),
        Step(
            "Inside your function, make `curve = NormalDist(mean(values), "
            "standard_deviation(values))`. Append `curve.inv_cdf(share)` to a list for each "
            "share, and return the list after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            _middles, "Your answer gives the shares. Turn each into a value with `curve.inv_cdf`."
        ),
        Mistake(
            lambda v: [NormalDist().inv_cdf(share) for share in _middles(v)],
            "Your values belong to a curve with mean 0 and standard deviation 1. Give `NormalDist` "
            "the mean and the standard deviation of the values.",
        ),
        Mistake(
            lambda v: [
                NormalDist.from_samples(v).inv_cdf((i + 1) / (len(v) + 1)) for i in range(len(v))
            ],
            "Some books use the shares `(i + 1) / (n + 1)`. This course uses `(i + 0.5) / n`.",
        ),
        Mistake(
            lambda v: [NormalDist(mean(v), statistics.variance(v)).inv_cdf(s) for s in _middles(v)],
            "Your values come from the variance. `NormalDist` needs the standard deviation.",
        ),
        Mistake(
            lambda v: [NormalDist(mean(v), statistics.pstdev(v)).inv_cdf(s) for s in _middles(v)],
            "Your values come from a standard deviation that divides by n. Use "
            "`standard_deviation`, which divides by n - 1.",
        ),
        Mistake(
            lambda v: [NormalDist.from_samples(v).cdf(share) for share in _middles(v)],
            "Your answer gives results of `cdf`, which turns a value into a share. Use `inv_cdf`.",
        ),
    ],
    worked=lambda v: (
        f"the curve has mean {shown(mean(v))} and standard deviation "
        f"{shown(standard_deviation(v))}. The shares are {shown(_middles(v))}. "
        "Give each share to the curve's inv_cdf."
    ),
)
def expected_values(values: list[float]) -> list[float]:
    """Return where the fitted normal curve expects the values to lie, smallest first."""
    curve = NormalDist(mean(values), standard_deviation(values))
    n = len(values)
    return [curve.inv_cdf((i + 0.5) / n) for i in range(n)]


def _gaps(values: list[float]) -> list[float]:
    return [x - e for x, e in zip(sorted(values), expected_values(values))]


@task(
    cases=SAMPLES,
    hints=[
        "Loop over the pairs in `zip(sorted(values), expected_values(values))`.",
        "Append each squared gap to a list. Take the list's `mean`, and then the square root.",
        "Last, divide by `standard_deviation(values)`.",
    ],
    steps=[
        Step(
            "They are `expected_values(values)`.", "the expected values", "expected_values(values)"
        ),
        Step("They are `sorted(values)`.", "the values in order", "sorted(values)"),
        Step(
            "Loop with `for observed, expected in zip(sorted(values), expected_values(values)):`, "
            "and append `(observed - expected) ** 2` to a list.",
            "the squared gaps",
            "(observed - expected) ** 2",
        ),
        Step(
            "After the loop, call `mean` on the list of squared gaps.",
            "the mean of the squared gaps",
            "mean(squares)",
        ),
        Step(
            "Take the square root of the squared gaps' mean, with `** 0.5`. Divide that by "
            "`standard_deviation(values)`, and return the result."
        ),
    ],
    mistakes=[
        Mistake(
            lambda v: math.dist(v, expected_values(v)) / len(v) ** 0.5 / standard_deviation(v),
            "Sort the values first, so that the smallest is paired with the smallest expected one.",
        ),
        Mistake(
            lambda v: misfit(v) * standard_deviation(v),
            "Your answer is the typical gap in the feature's unit. Divide it by the standard "
            "deviation.",
        ),
        Mistake(
            lambda v: misfit(v) ** 2 * standard_deviation(v),
            "The gaps are still squared. Take the square root of their mean, and then divide.",
        ),
        Mistake(
            lambda v: misfit(v) * len(v) ** 0.5,
            "Your answer comes from the sum of the squares. Use their mean.",
        ),
        Mistake(
            lambda v: standard_deviation(_gaps(v)) / standard_deviation(v),
            "Your answer divides the sum of the squares by n - 1. Use their mean, which divides by "
            "n.",
        ),
        Mistake(
            lambda v: mean([abs(gap) for gap in _gaps(v)]) / standard_deviation(v),
            "Your gaps are not squared. Square them, take the mean, then the square root.",
        ),
    ],
    worked=lambda v: (
        f"the sorted values are {sorted(v)}, and the expected ones {shown(expected_values(v))}. "
        f"The squared gaps have the mean {shown(mean([gap**2 for gap in _gaps(v)]))}. "
        f"Divide its square root by the standard deviation, {shown(standard_deviation(v))}."
    ),
)
def misfit(values: list[float]) -> float:
    """Return the typical gap between observed and expected values, in standard deviations."""
    squares = []
    for observed, expected in zip(sorted(values), expected_values(values)):
        squares.append((observed - expected) ** 2)
    return mean(squares) ** 0.5 / standard_deviation(values)


@task(
    cases=[
        (0.3, [0.1, 0.4, 0.2, 0.15]),
        (0.2, [0.1, 0.2, 0.3, 0.25, 0.05]),
        (0.9, [0.2, 0.1, 0.3]),
        (0.25, [0.3, 0.1, 0.4]),
    ],
    hints=[
        "Start a count at 0. In a loop over `simulated`, add 1 if the value is `>= observed`.",
        "Divide that count by `len(simulated)`.",
    ],
    steps=[
        Step(
            "Start a count at 0. Loop with `for value in simulated:`, and add 1 if `value >= "
            "observed`.",
            "the number of simulated misfits that are at least as large",
            "count",
        ),
        Step("After the loop, return that count divided by `len(simulated)`."),
    ],
    mistakes=[
        Mistake(
            lambda o, s: sum(x >= o for x in s),
            "Your answer is a count. Divide it by the number of simulated samples to get a share.",
        ),
        Mistake(
            lambda o, s: mean([x > o for x in s]),
            "Your answer leaves out a misfit that equals the observed one. Compare with `>=`.",
        ),
        Mistake(
            lambda o, s: mean([x <= o for x in s]),
            "Your answer is the share with a smaller or equal misfit. Count the larger or equal "
            "ones.",
        ),
        Mistake(
            lambda o, s: mean([x < o for x in s]),
            "Your answer is 1 minus the p-value. A large misfit should give a small answer.",
        ),
        Mistake(lambda o, s: 100 * p_value(o, s), "Return a share from 0 to 1, not a percentage."),
    ],
    worked=lambda o, s: (
        f"the misfits of {o} or more are {[x for x in s if x >= o]}. "
        f"Answer: {sum(x >= o for x in s)} / {len(s)}"
    ),
)
def p_value(observed: float, simulated: list[float]) -> float:
    """Return the share of the simulated misfits that are at least as large as the observed one."""
    count = 0
    for value in simulated:
        if value >= observed:
            count += 1
    return count / len(simulated)


QUIZ = [
    Question(
        "A test of normality on 15 rows gives p = 0.40. What does that tell you?",
        right=(
            "These rows show no clear misfit",
            "Normal samples often give this result. With 15 rows, many other shapes give it too.",
        ),
        wrong=[
            ("The feature is normal", "A test can find a misfit, but cannot prove normality."),
            (
                "The feature is normal with probability 0.40",
                "The p-value says how often a normal feature would fit at least this badly.",
            ),
        ],
    ),
    Question(
        "On 100,000 rows, a feature has a misfit of 0.03 and p < 0.001. What should you do?",
        right=(
            "Keep the normal curve",
            "The misfit is real but very small. With so many rows, a test finds almost any misfit.",
        ),
        wrong=[
            ("Drop the feature", "Its shape says nothing about how well it separates the classes."),
            (
                "Transform it until the test passes",
                "A small p-value says that a misfit exists, not that it is large.",
            ),
        ],
    ),
    Question(
        "A pixel is 0 in every training image of one digit. What keeps its density finite?",
        right=(
            "A substitute for the standard deviation",
            "The class gets a small standard deviation from the classes where that pixel varies.",
        ),
        wrong=[
            ("Laplace's correction, `alpha`", "That adds to counts. A curve has no counts."),
            ("Dividing by $n - 1$", "The squares add up to 0, so the variance is still 0."),
        ],
    ),
    Question(
        "You cross-validate a model that bins its features. Which rows should set the bins?",
        right=(
            "The training rows of each fold",
            "The bins are part of the model, so the test rows must not influence them.",
        ),
        wrong=[
            ("All the rows, once", "Then the test rows have helped to build the model."),
            (
                "Training rows for training, test rows for testing",
                "Then bin 3 would mean one range in training and another in testing.",
            ),
        ],
    ),
    Question(
        "Half of the curves for your table are far from normal. What should you do?",
        right=(
            "Compare normal curves and bins on the same folds",
            "A bad fit cost little on cancer and a great deal on glass. Only a test can tell.",
        ),
        wrong=[
            ("Use bins, because they must be better", "Bins lose detail, and can be worse."),
            (
                "Keep the curves, because the shape never matters",
                "It often matters little. But on glass, bins were far more accurate.",
            ),
        ],
    ),
]
