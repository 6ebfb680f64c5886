"""Exercises and quiz for 08_is_it_naive."""

import math
import statistics

from gnb_core.exercises.lessons.lesson_04 import mean
from gnb_core.exercises.task import Mistake, Question, task


def _products(xs: list[float], ys: list[float]) -> float:
    return statistics.covariance(xs, ys) * (len(xs) - 1)


@task(
    cases=[
        ([1.0, 2.0, 6.0], [2.0, 5.0, 5.0]),
        ([0.5, 1.5, 2.0, 4.0], [9.0, 4.0, 6.0, 1.0]),
        ([3.0, -1.0, 4.0, 1.0, 5.5], [2.0, 7.0, 1.0, 8.0, 8.5]),
    ],
    hints=[
        "Make two lists of distances from the mean, `dx` and `dy`.",
        "The top is the total of `a * b` for `a, b` in `zip(dx, dy)`.",
        "The bottom is the square root of one total of squares times the other.",
    ],
    mistakes=[
        Mistake(_products, "That is the top of the fraction. Divide it by the square root."),
        Mistake(
            statistics.covariance,
            "That is the covariance, which has units. Divide it by both standard deviations.",
        ),
        Mistake(
            lambda x, y: _products(x, y) / (_products(x, x) * _products(y, y)),
            "The square root is missing from the bottom of the fraction.",
        ),
        Mistake(
            lambda x, y: _products(x, y) / math.sqrt(_products(x, x) + _products(y, y)),
            "Under the root, multiply the two totals of squares rather than adding them.",
        ),
        Mistake(
            lambda x, y: (
                sum(a * b for a, b in zip(x, y, strict=True)) / math.hypot(*x) / math.hypot(*y)
            ),
            "You multiplied the values themselves. Take each list's mean off first.",
        ),
        Mistake(
            lambda x, y: correlation(sorted(x), sorted(y)),
            "Sorting breaks up the rows. Each x must stay with its own y.",
        ),
        Mistake(
            lambda x, y: correlation(x, y) * (len(x) - 1) / len(x),
            "You divided by n on top and by n - 1 below. The formula needs neither.",
        ),
    ],
)
def correlation(xs: list[float], ys: list[float]) -> float:
    """Return the correlation of two lists of numbers, from -1 to 1."""
    dx = [x - mean(xs) for x in xs]
    dy = [y - mean(ys) for y in ys]
    together = sum(a * b for a, b in zip(dx, dy, strict=True))
    return together / (sum(a**2 for a in dx) * sum(b**2 for b in dy)) ** 0.5


def _share(odds: float) -> float:
    return odds / (1 + odds)


@task(
    cases=[(0.2, 3.6, 1), (0.2, 3.6, 3), (0.7, 0.5, 4), (0.4, 5.0, 0)],
    hints=[
        "The prior odds are `prior / (1 - prior)`.",
        "Each count multiplies the odds by the factor once more: `factor ** times`.",
        "Turn odds back into a probability with `odds / (1 + odds)`.",
    ],
    mistakes=[
        Mistake(
            lambda p, f, k: p / (1 - p) * f**k,
            "Those are the odds. Turn them into a probability with `odds / (1 + odds)`.",
        ),
        Mistake(
            lambda p, f, k: _share(p / (1 - p) * f * k),
            "Each count multiplies by the factor again, so use `factor ** times`, not `*`.",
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
            "You repeated the prior too. It counts once, however many clues there are.",
        ),
        Mistake(lambda p, f, k: _share(f**k), "The prior is missing. Multiply by its odds."),
    ],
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
    ],
    hints=[
        "Python counts `True` as 1 and `False` as 0, so `mean(hits)` is the accuracy.",
        "Take the accuracy away from the mean of the confidences.",
    ],
    mistakes=[
        Mistake(
            lambda c, h: -overconfidence(c, h),
            "The sign is the wrong way round. Take the accuracy away from the confidence.",
        ),
        Mistake(
            lambda c, h: abs(overconfidence(c, h)),
            "Keep the sign: a model that is too modest should get a negative answer.",
        ),
        Mistake(
            lambda c, h: sum(c) - sum(h),
            "That is a number of rows. Divide by how many rows there are.",
        ),
        Mistake(
            lambda c, h: mean(c) - sum(h),
            "`sum(hits)` counts the right answers. The accuracy is their share.",
        ),
        Mistake(
            lambda c, h: mean([abs(sure - hit) for sure, hit in zip(c, h, strict=True)]),
            "One row is either right or wrong, so it always shows a gap. Compare the two means.",
        ),
    ],
)
def overconfidence(confidences: list[float], hits: list[float]) -> float:
    """Return the mean confidence minus the accuracy. A hit is True for a right prediction."""
    return mean(confidences) - mean(hits)


QUIZ = [
    Question(
        "Over all rows, two features have a correlation of 0.9. Is the naive assumption broken?",
        right=(
            "You cannot tell yet",
            "The class alone could cause that. Look at the correlation within each class.",
        ),
        wrong=[
            ("Yes", "The model assumes independence given the class, not over all rows."),
            ("No", "It may be. The features could be correlated within the classes too."),
        ],
    ),
    Question(
        "Two classes have equal priors. You add a copy of every feature. What changes?",
        right=(
            "The posteriors, but not the predictions",
            "The odds are squared: 3 to 1 becomes 9 to 1. The same class stays ahead.",
        ),
        wrong=[
            ("Nothing", "Nothing should, but the model counts every clue twice."),
            ("The accuracy rises", "A copy holds no new information, and no winner changes."),
        ],
    ),
    Question(
        "A model is 99% sure of 200 held-out rows, and gets 180 of them right. What is it?",
        right=(
            "Overconfident",
            "At 99% you would expect about 2 mistakes in 200 rows. It made 20.",
        ),
        wrong=[
            ("Well calibrated", "90% may be a good accuracy, but the model claimed 99%."),
            ("Unlucky", "Bad luck could turn 2 mistakes into 5, but hardly into 20."),
        ],
    ),
    Question(
        "What would let Naive Bayes learn the two switches?",
        right=(
            "A feature that combines them",
            "Their product differs between the classes, so its two curves lie apart.",
        ),
        wrong=[
            ("More rows", "More rows only make the two classes' curves more alike."),
            (
                "Bins instead of normal curves",
                "Each switch alone is the same in both classes, however you describe it.",
            ),
        ],
    ),
]
