"""Lessons 12 and 13: logistic regression, costs, temperature, F1 and a changed prior."""

import math
from random import Random

from gnb_core.exercises.calculations.problem import (
    Problem,
    added,
    calculation,
    divided,
    figures,
    listed,
    multiplied,
    number,
)
from gnb_core.exercises.lessons.lesson_12 import logistic_probability


@calculation("12", "The maximum likelihood variance")
def _variance(random: Random) -> Problem:
    """Find the mean. Add up the squared distances from it, and divide by n."""
    values = random.sample(range(1, 20), 5)
    mean = sum(values) / 5
    squares = [(x - mean) ** 2 for x in values]
    return Problem(
        f"A sample has the values {listed(values)}. What is the maximum likelihood estimate of a "
        "normal curve's variance?",
        sum(squares) / 5,
        {
            "That is the unbiased variance. Maximum likelihood divides by n.": sum(squares) / 4,
            "That is the standard deviation. Do not take the root.": math.sqrt(sum(squares) / 5),
            "That is the total of the squares. Divide it by n.": sum(squares),
        },
        roundings=2,
        working=[
            f"Mean: {divided(sum(values), 5)}",
            f"Squared distances: {added(*squares)}",
            f"Variance: {divided(sum(squares), 5)}",
        ],
    )


@calculation("12", "Logistic regression")
def _logistic(random: Random) -> Problem:
    """Multiply each value by its coefficient. Add the products and the intercept to get z. The
    probability is 1 / (1 + exp(-z))."""
    values, intercept = random.sample(range(1, 5), 2), number(random, 0.2, 1.5, 1)
    coefficients = [number(random, 0.2, 0.9, 1), number(random, -0.9, -0.2, 1)]
    products = [x * w for x, w in zip(values, coefficients, strict=True)]
    z, answer = intercept + sum(products), logistic_probability([*values], coefficients, intercept)
    return Problem(
        f"A logistic regression has an intercept of {intercept}. The table gives its coefficients "
        "and one row's values. What probability does it give to this row?",
        answer,
        {
            "That is the score z. Put it into the logistic function.": z,
            "That is the probability of the other class. Check the sign of z.": 1 - answer,
            "The intercept is missing.": logistic_probability([*values], coefficients, 0),
        },
        [["feature", "coefficient", "value"], *zip("AB", coefficients, values, strict=True)],
        roundings=3,
        working=[
            f"z: {added(intercept, *products)}",
            f"exp(−z): {figures(math.exp(-z))}",
            f"Probability: {divided(1, 1 + math.exp(-z))}",
        ],
    )


@calculation("13", "A threshold from the costs")
def _threshold(random: Random) -> Problem:
    """Divide the cost of a false positive by the sum of the two costs."""
    positive, negative = random.sample(range(1, 41), 2)
    return Problem(
        f"A false positive costs {positive}, and a false negative costs {negative}. The "
        "probabilities are calibrated. Above which probability is it cheaper to flag a row?",
        positive / (positive + negative),
        {
            "The numerator must be the cost of a false positive.": negative / (positive + negative),
            "The denominator must be the sum of both costs.": positive / negative,
        },
        working=[
            f"Both costs: {added(positive, negative)}",
            f"Threshold: {divided(positive, positive + negative)}",
        ],
    )


@calculation("13", "Temperature scaling")
def _temperature(random: Random) -> Problem:
    """Raise both posteriors to the power 1 / T. Divide the first result by the sum of the two."""
    p, temperature = number(random, 0.7, 0.99, 3), random.randint(2, 5)
    own, other = p ** (1 / temperature), (1 - p) ** (1 / temperature)
    return Problem(
        f"One of two classes has a posterior of {p}. What is its posterior after temperature "
        f"scaling with $T = {temperature}$?",
        own / (own + other),
        {
            "That is the power alone. Divide by the sum for both classes.": own,
            "That is the other class's posterior.": other / (own + other),
        },
        roundings=3,
        working=[
            f"{p} to the power 1/{temperature}: {figures(own)}",
            f"{figures(1 - p)} to the power 1/{temperature}: {figures(other)}",
            f"Total: {added(own, other)}",
            f"Posterior: {divided(own, own + other)}",
        ],
    )


@calculation("13", "The F1 score")
def _f1(random: Random) -> Problem:
    """Divide 2 TP by 2 TP + FP + FN."""
    tp, tn = random.randint(20, 90), random.randint(150, 400)
    fp, fn = random.sample(range(5, 60), 2)
    return Problem(
        "The table counts a model's results. What is its F1 score, from 0 to 1?",
        2 * tp / (2 * tp + fp + fn),
        {
            "That is the precision.": tp / (tp + fp),
            "That is the recall.": tp / (tp + fn),
            "That is the accuracy.": (tp + tn) / (tp + tn + fp + fn),
        },
        [["", "not flagged", "flagged"], ["really negative", tn, fp], ["really positive", fn, tp]],
        working=[
            f"2 TP: {multiplied(2, tp)}",
            f"2 TP + FP + FN: {added(2 * tp, fp, fn)}",
            f"F1 score: {divided(2 * tp, 2 * tp + fp + fn)}",
        ],
    )


@calculation("13", "A changed prior")
def _prior(random: Random) -> Problem:
    """For each class, divide the posterior by the old prior and multiply by the new prior. Divide
    the positive class's result by the sum of the two."""
    p, old, new = number(random, 0.6, 0.95), number(random, 0.2, 0.4), number(random, 0.02, 0.12)
    own, other = p / old * new, (1 - p) / (1 - old) * (1 - new)
    return Problem(
        f"A model gives the positive class a posterior of {p}. That class's prior was {old} in "
        f"training, and is {new} where you use the model. What is the corrected posterior?",
        own / (own + other),
        {
            "Correct the other class too, and divide by the sum of the two.": own,
            "Divide by the old priors too.": p * new / (p * new + (1 - p) * (1 - new)),
            "That is the other class's posterior.": other / (own + other),
        },
        roundings=4,
        working=[
            f"Positive: {p} / {old} × {new} = {figures(own)}",
            f"Negative: {figures(1 - p)} / {figures(1 - old)} × {figures(1 - new)} = "
            f"{figures(other)}",
            f"Total: {added(own, other)}",
            f"Posterior: {divided(own, own + other)}",
        ],
    )
