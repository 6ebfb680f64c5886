"""Lesson 09: categories, Laplace's correction, and features that are present or absent."""

import math
from random import Random

from gnb_core.exercises.calculations.problem import (
    Problem,
    added,
    calculation,
    divided,
    figures,
    multiplied,
    number,
)
from gnb_core.exercises.lessons.lesson_09 import bernoulli_likelihood, counted_joint, laplace
from gnb_core.exercises.lessons.samples import Row

PATIENTS = "The table shows some earlier patients. Use no Laplace correction."
NEW = ["high", "dry"]


def _patients(random: Random) -> tuple[list[Row], list[Row]]:
    """Rows in which each class has each of the new patient's values, and those as a table."""
    rows: list[Row] = [[*NEW, "flu"], [*NEW, "cold"]]
    choices = ["high", "low"], ["dry", "wet"], ["flu", "cold"]
    rows += [[random.choice(c) for c in choices] for _ in range(random.randint(7, 10))]
    random.shuffle(rows)
    return rows, [["fever", "cough", "illness"], *rows]


@calculation("09", "A counted likelihood")
def _share(random: Random) -> Problem:
    """Keep the rows of the class. Divide the number with this value by the number kept."""
    rows, table = _patients(random)
    both = sum(row[::2] == ["high", "flu"] for row in rows)
    ill = sum(row[-1] == "flu" for row in rows)
    return Problem(
        rf"{PATIENTS} What is $P(\text{{high fever}} \mid \text{{flu}})$?",
        both / ill,
        {
            "You divided by all the rows. Divide by the rows with flu.": both / len(rows),
            "That is P(flu | high fever). The question asks for P(high fever | flu).": (
                both / sum(row[0] == "high" for row in rows)
            ),
        },
        table,
        working=[
            f"Rows with flu and a high fever, divided by rows with flu: {divided(both, ill)}",
        ],
    )


def _joint_working(rows: list[Row], illness: str) -> str:
    own = [row for row in rows if row[-1] == illness]
    shares = " × ".join(f"{sum(value in row for row in own)}/{len(own)}" for value in NEW)
    joint = float(counted_joint(NEW, rows, illness))
    return f"Joint of {illness}: {len(own)}/{len(rows)} × {shares} = {figures(joint)}"


@calculation("09", "A counted posterior")
def _posterior(random: Random) -> Problem:
    """For each class, multiply its prior by its share of high fevers and its share of dry coughs.
    Divide the joint of flu by the sum of the two joints."""
    rows, table = _patients(random)
    flu, cold = (float(counted_joint(NEW, rows, name)) for name in ("flu", "cold"))
    prior = sum(row[-1] == "flu" for row in rows) / len(rows)
    matching = [row[-1] for row in rows if row[:2] == NEW]
    return Problem(
        f"{PATIENTS} A new patient has a high fever and a dry cough. What posterior does Naive "
        "Bayes give to flu?",
        flu / (flu + cold),
        {
            "That is the joint. Divide it by the sum of both classes' joints.": flu,
            "The priors are missing.": flu / prior / (flu / prior + cold / (1 - prior)),
            "Count each feature by itself, not the rows that match in both.": (
                matching.count("flu") / len(matching)
            ),
        },
        table,
        roundings=5,
        working=[
            _joint_working(rows, "flu"),
            _joint_working(rows, "cold"),
            f"Marginal: {added(flu, cold)}",
            f"Posterior of flu: {divided(flu, flu + cold)}",
        ],
    )


@calculation("09", "Laplace's correction")
def _laplace(random: Random) -> Problem:
    """Add alpha to the count. Add alpha times the number of possible values to the total."""
    count, total = random.randint(0, 6), random.randint(7, 30)
    k, alpha = random.randint(3, 6), random.randint(1, 3)
    return Problem(
        f"A class has {total} training rows. The colour is red in {count} of them, and it has {k} "
        rf"possible values. With Laplace's correction and $\alpha = {alpha}$, what is "
        r"$P(\text{red} \mid \text{class})$?",
        laplace(count, total, k, alpha),
        {
            "The correction is missing.": count / total,
            "The counts grew, so the total must grow too.": (count + alpha) / total,
            "Each possible value adds alpha to the total, not only this one.": (
                (count + alpha) / (total + alpha)
            ),
        },
        working=[
            f"Numerator: {added(count, alpha)}",
            f"Denominator: {total} + {alpha} × {k} = {total + alpha * k}",
            f"Probability: {divided(count + alpha, total + alpha * k)}",
        ],
    )


@calculation("09", "Present and absent features")
def _bernoulli(random: Random) -> Problem:
    """Multiply by p for each feature that is present, and by 1 - p for each that is absent."""
    names, present = ["long", "sweet", "yellow"], random.sample([True, True, False], 3)
    chances = [number(random, 0.15, 0.9) for _ in names]
    looks = ["yes" if there else "no" for there in present]
    absent = chances[present.index(False)]
    factors = [p if there else 1 - p for p, there in zip(chances, present, strict=True)]
    return Problem(
        "The table gives the probability of each feature in a banana, and whether one fruit has "
        "that feature. What is the likelihood of this fruit in the class banana?",
        bernoulli_likelihood(present, chances),
        {
            "You left out the absent feature. It gives a factor of 1 - p.": (
                math.prod(p for p, there in zip(chances, present, strict=True) if there)
            ),
            "For the absent feature, multiply by 1 - p, not by p.": math.prod(chances),
        },
        [["feature", "probability", "this fruit"], *zip(names, chances, looks, strict=True)],
        roundings=2,
        working=[
            f"Factor of the absent feature: 1 − {absent} = {figures(1 - absent)}",
            f"Likelihood: {multiplied(*factors)}",
        ],
    )
