"""Lesson 04: means, standard deviations and densities."""

import math
from random import Random

from gnb_core.exercises.calculations.problem import (
    Problem,
    added,
    calculation,
    divided,
    figures,
    listed,
    number,
)
from gnb_core.exercises.calculations.rows import as_table, leaves
from gnb_core.exercises.lessons.lesson_01 import column
from gnb_core.exercises.lessons.lesson_04 import mean, normal_density, standard_deviation

DENSITY = r"$\frac{1}{\sigma \sqrt{2\pi}} e^{-z^2/2}$, where $z = (x - \mu) / \sigma$"


@calculation("04", "The mean in one class")
def _class_mean(random: Random) -> Problem:
    """Keep the rows of that class. Add their values, and divide by how many there are."""
    trees = random.sample(["oak"] * 4 + ["elm"] * 3, 7)
    rows = [[*row[:-1], tree] for row, tree in zip(leaves(random, 7), trees, strict=True)]
    own = column([row for row in rows if row[-1] == "oak"], 1)
    return Problem(
        "These training rows describe leaves, in cm. What is the mean width in the class oak?",
        mean(own),
        {
            "That is the mean of all the rows. Use the oak rows only.": mean(column(rows, 1)),
            "That is the total. Divide it by the number of oak rows.": sum(own),
            "A mean divides by n, not by n - 1.": sum(own) / (len(own) - 1),
            "You divided by all the rows. Divide by the number of oak rows.": sum(own) / len(rows),
        },
        as_table(rows),
        working=[
            f"Sum of the widths of oak: {added(*own)}",
            f"Mean: {divided(sum(own), len(own))}",
        ],
    )


@calculation("04", "The standard deviation")
def _spread(random: Random) -> Problem:
    """Subtract the mean from each value, and square. Add the squares, divide by n - 1, and take
    the square root."""
    values = [number(random, 1, 9, 1) for _ in range(random.randint(4, 5))]
    n, sd = len(values), standard_deviation(values)
    differences = [value - mean(values) for value in values]
    return Problem(
        f"Some petals are {listed(values)} cm long. What is their standard deviation? Divide by "
        "$n - 1$, as the course does.",
        sd,
        {
            "That is the variance. Take its square root.": sd**2,
            "You divided by n. Divide by n - 1.": sd * math.sqrt((n - 1) / n),
            "Divide the sum of squares by n - 1 before you take the root.": sd * math.sqrt(n - 1),
        },
        roundings=3,
        working=[
            f"Mean: {divided(sum(values), n)}",
            f"Deviations from the mean: {listed([figures(d) for d in differences])}",
            f"Sum of their squares: {added(*(d * d for d in differences))}",
            f"Variance: {divided(sd**2 * (n - 1), n - 1)}",
            f"Standard deviation: √{figures(sd**2)} = {figures(sd)}",
        ],
    )


def curve_and_value(random: Random) -> tuple[float, float, float]:
    """A value, and the mean and standard deviation of a curve that it is not far from."""
    mu, sigma = number(random, 3, 7, 1), number(random, 0.25, 0.8)
    return number(random, mu - 1.6 * sigma, mu + 1.6 * sigma, 1), mu, sigma


def density_working(x: float, mu: float, sigma: float, of: str = "") -> list[str]:
    """The steps to a normal density. `of` names the feature, where there are several."""
    z = (x - mu) / sigma
    numerator, denominator = math.exp(-z * z / 2), sigma * math.sqrt(2 * math.pi)
    return [
        f"z{of}: ({x} − {mu}) / {sigma} = {figures(z)}",
        f"Numerator: exp(−{figures(z * z)} / 2) = {figures(numerator)}",
        f"Denominator: {sigma} × √(2π) = {figures(denominator)}",
        f"Density{of}: {divided(numerator, denominator)}",
    ]


@calculation("04", "The normal density")
def _density(random: Random) -> Problem:
    """First find z. Then take e to the power of minus half of z squared, and divide by sigma times
    the square root of 2π."""
    x, mu, sigma = curve_and_value(random)
    density, z = normal_density(x, mu, sigma), (x - mu) / sigma
    return Problem(
        rf"A normal curve has $\mu = {mu}$ and $\sigma = {sigma}$. Its density is {DENSITY}. "
        f"What is the density at $x = {x}$?",
        density,
        {
            "The minus sign in the exponent is missing.": density * math.exp(z * z),
            "The exponent must be divided by 2.": density * math.exp(-z * z / 2),
            "Divide by the standard deviation too.": density * sigma,
            "Divide by the square root of 2π too.": density * math.sqrt(2 * math.pi),
        },
        roundings=4,
        working=density_working(x, mu, sigma),
    )
