"""Exercises and quiz for 12_neighbours."""

import math
import statistics

from gnb_core.exercises.lessons.lesson_04 import mean, normal_density
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task


def _densities(values: list[float], mu: float, sigma: float) -> list[float]:
    return [normal_density(x, mu, sigma) for x in values]


@task(
    cases=[
        ([1.0, 2.5], 2.0, 0.5),
        ([4.0, 4.2, 4.5, 4.6, 5.2], 4.2, 0.6),
        ([0.21, 0.2, 0.2, 0.26], 0.22, 0.03),
        ([-3.0, 0.0, 7.0], -1.0, 4.0),
    ],
    hints=[
        "Start with `total = 0`. Then loop over the values with `for x in values:`.",
        "The density of one value is `normal_density(x, mu, sigma)`. `math.log` gives its log.",
        "Add each log to `total`. Return `total` after the loop has finished.",
    ],
    steps=[
        Step(
            "Loop with `for x in values:`, and call `normal_density(x, mu, sigma)`.",
            "each value's density",
            "normal_density(x, mu, sigma)",
        ),
        Step(
            "In the loop, take `math.log` of the density.",
            "the log of each density",
            "math.log(normal_density(x, mu, sigma))",
        ),
        Step(
            "Set `total = 0` before the loop, add each log with `+=`, and return `total` after "
            "the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda *case: math.prod(_densities(*case)),
            "Your answer is the likelihood, without the log. Add up the log of each density.",
        ),
        Mistake(
            lambda *case: sum(_densities(*case)),
            "Your answer is the sum of the densities. Take `math.log` of each one before you add "
            "it.",
        ),
        Mistake(
            lambda *case: math.log(sum(_densities(*case))),
            "Your answer is the log of the sum. Take the log of each density first, and then add.",
        ),
        Mistake(
            lambda *case: math.prod(map(math.log, _densities(*case))),
            "Your answer is the product of the logs. Densities are multiplied, so their logs are "
            "added.",
        ),
        Mistake(
            lambda *case: curve_log_likelihood(*case) / math.log(10),
            "Your answer uses logs to base 10. Use the natural log, `math.log`.",
        ),
        Mistake(
            lambda values, mu, sigma: curve_log_likelihood(values, mu, sigma) / len(values),
            "Your answer is the mean of the logs. Return their total.",
        ),
        Mistake(
            lambda *case: curve_log_likelihood(*case) + 1,
            "Your result is too large by 1. A total starts at 0. Only a product starts at 1.",
        ),
        Mistake(
            lambda values, mu, sigma: curve_log_likelihood(values, mean(values), sigma),
            "Your answer is the result for a curve at the values' own mean. Use the `mu` that is "
            "given.",
        ),
    ],
    worked=lambda *case: (
        f"the densities are {shown(_densities(*case))}. Answer: the total of their logs, "
        f"{shown([math.log(density) for density in _densities(*case)])}"
    ),
)
def curve_log_likelihood(values: list[float], mu: float, sigma: float) -> float:
    """Return the total of the logs of the values' densities, under one normal curve."""
    total = 0.0
    for x in values:
        total += math.log(normal_density(x, mu, sigma))
    return total


def _weighted(features: list[float], coefficients: list[float]) -> float:
    return sum(x * w for x, w in zip(features, coefficients))


def _logistic(z: float) -> float:
    return 1 / (1 + math.exp(-z))


@task(
    cases=[
        ([2.0, 1.0], [0.5, -1.5], 2.0),
        ([3.0], [-0.7], 0.4),
        ([48.0, 16.0], [0.5, -2.0], 9.0),
        ([1.5, -2.0, 0.5], [0.4, 0.9, 3.0], -1.1),
    ],
    hints=[
        "Start with `z = intercept`.",
        "`for x, w in zip(features, coefficients):` gives each feature with its own coefficient. "
        "Add `w * x` to `z`.",
        "After the loop, return `1 / (1 + math.exp(-z))`.",
    ],
    steps=[
        Step(
            "Loop with `for x, w in zip(features, coefficients):`, and calculate `w * x`.",
            "each feature times its coefficient",
            "w * x",
        ),
        Step(
            "Set `z = intercept` before the loop, so that the intercept counts once. In the loop, "
            "add only `w * x`.",
            "the score z",
            "z",
        ),
        Step(
            "After the loop, return `1 / (1 + math.exp(-z))`, with brackets around the whole "
            "denominator."
        ),
    ],
    mistakes=[
        Mistake(
            lambda x, w, b: b + _weighted(x, w),
            "Your answer is the score z. Turn it into a probability with `1 / (1 + math.exp(-z))`.",
        ),
        Mistake(
            lambda x, w, b: _logistic(-b - _weighted(x, w)),
            "Your answer is the probability of the other class. Check the minus sign in "
            "`math.exp(-z)`.",
        ),
        Mistake(
            lambda x, w, b: _logistic(_weighted(x, w)),
            "Your answer is the probability without the intercept. Add the intercept to z.",
        ),
        Mistake(
            lambda x, w, b: _logistic(b * len(x) + _weighted(x, w)),
            "Your answer counts the intercept once for each feature. Add it only once.",
        ),
        Mistake(
            lambda x, w, b: 1 + math.exp(-b - _weighted(x, w)),
            "Your answer is the denominator. Put brackets around all of it: `1 / (1 + "
            "math.exp(-z))`.",
        ),
        Mistake(
            lambda x, w, b: math.exp(b + _weighted(x, w)),
            "Your answer is the odds. The probability is `1 / (1 + math.exp(-z))`.",
        ),
        Mistake(
            lambda x, w, b: _logistic(b + x[-1] * w[-1]),
            "Your answer uses only the last feature. Add every feature's product to z, with `+=`.",
        ),
    ],
    worked=lambda xs, ws, b: (
        f"z = {b} + {' + '.join(f'({w} × {x})' for x, w in zip(xs, ws))} = "
        f"{shown(b + _weighted(xs, ws))}. Answer: 1 / (1 + exp(−z))"
    ),
)
def logistic_probability(
    features: list[float], coefficients: list[float], intercept: float
) -> float:
    """Return the probability that logistic regression gives to one row's list of features."""
    z = intercept
    for x, w in zip(features, coefficients):
        z += w * x
    return 1 / (1 + math.exp(-z))


def _joined(groups: list[list[float]]) -> list[float]:
    return [x for values in groups for x in values]


@task(
    cases=[
        ([[1.0, 3.0], [5.0, 6.0, 10.0]],),
        ([[2.0, 2.5, 4.0]],),
        ([[0.5, 1.0, 3.0], [7.0, 9.5], [-2.0, -1.0, 0.0, 4.0]],),
    ],
    hints=[
        "Use two loops: `for values in groups:`, and inside it `for x in values:`.",
        "Add `(x - mean(values)) ** 2` to one total, and add 1 to one count.",
        "After both loops, divide the total by the count.",
    ],
    steps=[
        Step(
            "Loop with `for values in groups:`. One class's mean is `mean(values)`.",
            "each class's own mean",
            "mean(values)",
        ),
        Step(
            "Inside the loop over the classes, loop with `for x in values:`, and calculate `(x - "
            "mean(values)) ** 2`.",
            "the squared distances",
            "(x - mean(values)) ** 2",
        ),
        Step(
            "Set one total to 0 before both loops, and add each square with `+=`.",
            "the total of the squared distances",
            "total",
        ),
        Step(
            "Set one count to 0 before both loops, and add 1 for each value.",
            "the number of values in all the classes",
            "count",
        ),
        Step("After both loops, return the total divided by the number of values."),
    ],
    mistakes=[
        Mistake(
            lambda groups: statistics.pvariance(_joined(groups)),
            "Your distances are from the mean of all the values. Use each class's own mean.",
        ),
        Mistake(
            lambda groups: mean([statistics.pvariance(values) for values in groups]),
            "Your answer is the mean of the classes' variances, but a larger class must count "
            "more. Add up all the squares, and divide once.",
        ),
        Mistake(
            lambda groups: pooled_variance(groups) * len(_joined(groups)),
            "Your answer is the total of the squares. Divide it by the number of values.",
        ),
        Mistake(
            lambda groups: pooled_variance(groups) * (n := len(_joined(groups))) / (n - 1),
            "Your answer is the total divided by n - 1. Maximum likelihood divides by n.",
        ),
        Mistake(
            lambda groups: pooled_variance(groups) * len(_joined(groups)) / len(groups),
            "Your answer is the total divided by the number of classes. Divide by the number of "
            "values.",
        ),
        Mistake(
            lambda groups: math.sqrt(pooled_variance(groups)),
            "Your answer is the standard deviation. The variance has no square root.",
        ),
    ],
    worked=lambda groups: (
        f"the classes' means are {shown([mean(values) for values in groups])}. The squared "
        f"distances from them are {shown([[(x - mean(v)) ** 2 for x in v] for v in groups])}. "
        f"Answer: their total / {len(_joined(groups))}"
    ),
)
def pooled_variance(groups: list[list[float]]) -> float:
    """Return one variance for all the classes. `groups` holds a list of values for each class."""
    total = 0.0
    count = 0
    for values in groups:
        for x in values:
            total += (x - mean(values)) ** 2
            count += 1
    return total / count


QUIZ = [
    Question(
        "Which estimate of a normal curve's variance has the maximum likelihood?",
        right=(
            "The total of the squared distances, divided by $n$",
            "It gives the sample the largest product of densities. It is too small on average.",
        ),
        wrong=[
            (
                "The total of the squared distances, divided by $n - 1$",
                "That estimate is unbiased, but its likelihood is a little lower.",
            ),
            (
                "The smallest variance that is possible",
                "A very narrow curve gives almost no density to values away from the mean.",
            ),
        ],
    ),
    Question(
        "Which model is discriminative?",
        right=(
            "Logistic regression",
            "It learns the posterior directly. It has no model of the features in each class.",
        ),
        wrong=[
            (
                "Linear discriminant analysis",
                "Its name is misleading. It learns a prior and a likelihood, so it is generative.",
            ),
            ("Naive Bayes", "It learns a prior and a likelihood, so it is generative."),
        ],
    ),
    Question(
        "A model's learning curve is flat at 90%. Another model reaches 97%. What is the first "
        "model's main problem?",
        right=(
            "Bias",
            "More rows no longer help, so the errors come from the model's assumptions.",
        ),
        wrong=[
            ("Variance", "Variance falls as you add rows, so the curve would still be rising."),
            ("Too few rows", "The curve is flat. More rows have stopped helping this model."),
        ],
    ),
]
