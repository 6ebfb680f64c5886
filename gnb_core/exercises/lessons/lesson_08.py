"""Exercises and quiz for 08_is_it_naive."""

import math
import statistics

from gnb_core.exercises.lessons.lesson_04 import mean
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task


def _products(xs: list[float], ys: list[float]) -> float:
    return statistics.covariance(xs, ys) * (len(xs) - 1)


@task(
    cases=[
        ([1.0, 2.0, 6.0], [2.0, 5.0, 5.0]),
        ([0.5, 1.5, 2.0, 4.0], [9.0, 4.0, 6.0, 1.0]),
        ([3.0, -1.0, 4.0, 1.0, 5.5], [2.0, 7.0, 1.0, 8.0, 8.5]),
    ],
    hints=[
        "Make two lists of deviations from the mean: `dx = [x - mean(xs) for x in xs]`, and `dy`.",
        "For the numerator, add up `a * b` in the loop `for a, b in zip(dx, dy):`.",
        "For the denominator, multiply the two sums of squares. Then take the square root.",
    ],
    steps=[
        Step("Write `dx = [x - mean(xs) for x in xs]`.", "the deviations of `xs`", "x - mean(xs)"),
        Step("Write `dy = [y - mean(ys) for y in ys]`.", "the deviations of `ys`", "y - mean(ys)"),
        Step(
            "Start a total at 0. Loop with `for a, b in zip(dx, dy):`, over the two lists of "
            "deviations, and add `a * b`.",
            "the numerator",
            "numerator",
        ),
        Step(
            "Square each deviation first, and then add: `sum([a**2 for a in dx])`.",
            "the sum of squares for `xs`",
            "sum([a ** 2 for a in dx])",
        ),
        Step(
            "Square each deviation first, and then add: `sum([b**2 for b in dy])`.",
            "the sum of squares for `ys`",
            "sum([b ** 2 for b in dy])",
        ),
        Step(
            "Multiply the two sums of squares, and take the square root of the whole product: "
            "`(squares_x * squares_y) ** 0.5`.",
            "the denominator",
            "(squares_x * squares_y) ** 0.5",
        ),
        Step("Return the numerator divided by the denominator."),
    ],
    mistakes=[
        Mistake(_products, "Your answer is only the numerator. Divide it by the denominator."),
        Mistake(
            statistics.covariance,
            "Your answer is the covariance, which has units. Divide it by both standard "
            "deviations.",
        ),
        Mistake(
            lambda x, y: _products(x, y) / (_products(x, x) * _products(y, y)),
            "The square root is missing from the denominator.",
        ),
        Mistake(
            lambda x, y: _products(x, y) / math.sqrt(_products(x, x) + _products(y, y)),
            "Your answer adds the two sums of squares in the denominator. Multiply them.",
        ),
        Mistake(
            lambda x, y: (
                sum(a * b for a, b in zip(x, y, strict=True)) / math.hypot(*x) / math.hypot(*y)
            ),
            "Your answer uses the values themselves. Subtract each list's mean from its values "
            "first.",
        ),
        Mistake(
            lambda x, y: correlation(sorted(x), sorted(y)),
            "Your answer is the correlation of the sorted lists. Each x must stay with its own y.",
        ),
        Mistake(
            lambda x, y: correlation(x, y) * (len(x) - 1) / len(x),
            "Your answer divides the numerator by n and the denominator by n - 1. Divide by "
            "neither.",
        ),
    ],
    worked=lambda x, y: (
        f"the means are {shown(mean(x))} and {shown(mean(y))}. The products of the deviations "
        f"add up to {shown(_products(x, y))}. Divide that by the square root of "
        f"{shown(_products(x, x))} × {shown(_products(y, y))}, the two sums of squares."
    ),
)
def correlation(xs: list[float], ys: list[float]) -> float:
    """Return the correlation of two lists of numbers, from -1 to 1."""
    dx = [x - mean(xs) for x in xs]
    dy = [y - mean(ys) for y in ys]
    numerator = 0.0
    for a, b in zip(dx, dy):
        numerator += a * b
    squares_x = sum([a**2 for a in dx])
    squares_y = sum([b**2 for b in dy])
    return numerator / (squares_x * squares_y) ** 0.5


def _share(odds: float) -> float:
    return odds / (1 + odds)


@task(
    cases=[(0.2, 3.6, 1), (0.2, 3.6, 3), (0.7, 0.5, 4), (0.4, 5.0, 0)],
    hints=[
        "The prior odds are `prior / (1 - prior)`.",
        "Each clue multiplies the odds by the factor. So multiply them by `factor ** times`.",
        "Turn odds back into a probability with `odds / (1 + odds)`.",
    ],
    steps=[
        Step("They are `prior / (1 - prior)`.", "the prior odds", "prior / (1 - prior)"),
        Step(
            "Multiply the prior odds by `factor ** times`.",
            "the odds after the clues",
            "prior / (1 - prior) * factor ** times",
        ),
        Step(
            "Turn the odds after the clues into a probability, and return it: `odds / (1 + odds)`."
        ),
    ],
    mistakes=[
        Mistake(
            lambda p, f, k: p / (1 - p) * f**k,
            "Your answer is the odds. Turn them into a probability with `odds / (1 + odds)`.",
        ),
        Mistake(
            lambda p, f, k: _share(p / (1 - p) * f * k),
            "Each clue multiplies the odds again. Use `factor ** times`, not `factor * times`.",
        ),
        Mistake(
            lambda p, f, k: _share(p * f**k),
            "The prior is a probability. Start from its odds, `prior / (1 - prior)`.",
        ),
        Mistake(
            lambda p, f, k: p * f**k,
            "The factor multiplies odds, not probabilities. Go to odds first, and back at the end.",
        ),
        Mistake(
            lambda p, f, k: _share((p / (1 - p) * f) ** k),
            "Your answer repeats the prior too. Use the prior once, and repeat only the factor.",
        ),
        Mistake(lambda p, f, k: _share(f**k), "The prior is missing. Multiply by its odds."),
    ],
    worked=lambda p, f, k: (
        f"the prior odds are {p} / {shown(1 - p)} = {shown(p / (1 - p))}. Multiply them by {f} to "
        f"the power {k}, which gives {shown(p / (1 - p) * f**k)}. "
        "Answer: odds / (1 + odds), with those odds"
    ),
)
def repeat_clue(prior: float, factor: float, times: int) -> float:
    """Return the posterior after a clue with this factor is counted this many times."""
    odds = prior / (1 - prior) * factor**times
    return odds / (1 + odds)


@task(
    cases=[
        ([0.9, 0.8, 1.0, 0.9], [True, False, True, False]),
        ([0.6, 0.7, 0.5], [True, True, True]),
        ([0.99, 0.95, 0.6, 0.9, 0.8], [True, False, True, True, True]),
        ([0.9, 0.7, 0.8], [False, True, False]),
    ],
    hints=[
        "Python counts `True` as 1 and `False` as 0, so `mean(hits)` is the accuracy.",
        "Subtract the accuracy from the mean of the confidences.",
    ],
    steps=[
        Step("It is `mean(confidences)`.", "the mean confidence", "mean(confidences)"),
        Step(
            "`True` counts as 1 and `False` as 0, so it is `mean(hits)`.",
            "the accuracy",
            "mean(hits)",
        ),
        Step("Return the mean confidence minus the accuracy."),
    ],
    mistakes=[
        Mistake(
            lambda c, h: -overconfidence(c, h),
            "The sign is wrong. Subtract the accuracy from the mean confidence.",
        ),
        Mistake(
            lambda c, h: abs(overconfidence(c, h)),
            "Keep the sign. If the accuracy is above the confidence, the answer is negative.",
        ),
        Mistake(
            lambda c, h: sum(c) - sum(h),
            "Your answer is a number of rows. Divide it by the length of the list.",
        ),
        Mistake(
            lambda c, h: mean(c) - sum(h),
            "Your answer subtracts the number of correct rows. Subtract their share, the accuracy.",
        ),
        Mistake(
            lambda c, h: mean([abs(sure - hit) for sure, hit in zip(c, h, strict=True)]),
            "Your answer is the mean size of each row's own gap. Take the two means first, then "
            "subtract.",
        ),
    ],
    worked=lambda c, h: (
        f"the mean confidence is {shown(mean(c))}, and the accuracy is {sum(h)} / {len(h)}. "
        f"Answer: {shown(mean(c))} − {shown(mean(h))}"
    ),
)
def overconfidence(confidences: list[float], hits: list[float]) -> float:
    """Return the mean confidence minus the accuracy. A hit is True for a correct prediction."""
    return mean(confidences) - mean(hits)


QUIZ = [
    Question(
        "Over all rows, two features have a correlation of 0.9. Does that break the assumption?",
        right=(
            "You cannot tell yet",
            "The class alone could cause that. Look at the correlation within each class.",
        ),
        wrong=[
            ("Yes", "The assumption is conditional independence, within each class."),
            ("No", "It may. The features could be correlated within the classes too."),
        ],
    ),
    Question(
        "Two classes have equal priors. You add a copy of every feature. What changes?",
        right=(
            "The posteriors, but not the predictions",
            "The odds are squared: 3 to 1 becomes 9 to 1. The prediction stays the same.",
        ),
        wrong=[
            ("Nothing", "Nothing should change, but the model counts all the evidence twice."),
            ("The accuracy rises", "A copy holds no new information, and no prediction changes."),
        ],
    ),
    Question(
        "A model is 99% sure of 200 test rows, and gets 180 of them correct. What is it?",
        right=(
            "Overconfident",
            "At 99% you would expect about 2 mistakes in 200 rows. It made 20.",
        ),
        wrong=[
            ("Well calibrated", "90% may be a good accuracy, but the confidence was 99%."),
            ("Unlucky", "Chance could give 5 mistakes in place of 2, but almost never 20."),
        ],
    ),
    Question(
        "What would let Naive Bayes learn the two switches?",
        right=(
            "A feature that combines them",
            "Their product differs between the classes, so its two curves are far apart.",
        ),
        wrong=[
            ("More rows", "More rows only make the two classes' curves more alike."),
            (
                "Bins instead of normal curves",
                "Each switch alone has the same histogram in both classes.",
            ),
        ],
    ),
]
