"""Lesson 05: from the prior to the posterior."""

import math
from random import Random

from gnb_core.exercises.calculations.curves import DENSITY, curve_and_value, density_working
from gnb_core.exercises.calculations.problem import (
    Problem,
    added,
    calculation,
    divided,
    multiplied,
    number,
)
from gnb_core.exercises.calculations.rows import TREES
from gnb_core.exercises.lessons.lesson_04 import normal_density
from gnb_core.exercises.lessons.lesson_05 import Scores, likelihood, marginal, posterior, prior
from gnb_core.exercises.lessons.samples import Row


@calculation("05", "The prior")
def _prior(random: Random) -> Problem:
    """The prior of a class is its number of training rows, divided by all the training rows."""
    counts = dict(zip(TREES, random.sample(range(9, 90), 3), strict=True))
    tree, total = random.choice(TREES), sum(counts.values())
    return Problem(
        f"The table counts the training rows. What is the prior of {tree}?",
        prior([[name] for name, count in counts.items() for _ in range(count)])[tree],
        {
            "The classes are not equally common here. Use the counts.": 1 / 3,
            "That is the count. Divide it by the number of all rows.": counts[tree],
            "Those are the odds. Divide by all rows.": counts[tree] / (total - counts[tree]),
        },
        [["class", "rows"], *counts.items()],
        working=[
            f"All rows: {added(*counts.values())}",
            f"Prior of {tree}: {divided(counts[tree], total)}",
        ],
    )


@calculation("05", "The likelihood")
def _likelihood(random: Random) -> Problem:
    """Find each feature's density under the class's own curve. Then multiply the densities."""
    length, width = curve_and_value(random), curve_and_value(random)
    densities = normal_density(*length), normal_density(*width)
    return Problem(
        "The table gives a leaf's measurements $x$, and the curves of the class oak. A normal "
        rf"density is {DENSITY}. What is the likelihood, $p(x \mid \text{{oak}})$?",
        likelihood([length[0], width[0]], [length[1:], width[1:]]),
        {
            "You added the densities. For independent features, multiply them.": sum(densities),
            "That is the density of the length alone. Multiply by the width's.": densities[0],
            "Each density must be divided by its standard deviation.": (
                math.prod(densities) * length[2] * width[2]
            ),
        },
        [["feature", "$x$", r"$\mu$", r"$\sigma$"], ["length", *length], ["width", *width]],
        roundings=6,
        working=[
            *density_working(*length, of=" of the length"),
            *density_working(*width, of=" of the width"),
            f"Likelihood: {multiplied(*densities)}",
        ],
    )


def evidence(random: Random) -> tuple[Scores, Scores, Scores, list[Row]]:
    """Priors, likelihoods and joints by class, and a table that they can be worked out from."""
    first, second = random.randint(10, 45), random.randint(10, 45)
    priors = dict(
        zip(TREES, [first / 100, second / 100, (100 - first - second) / 100], strict=True)
    )
    densities = {tree: [number(random, 0.15, 1.9), number(random, 0.15, 1.9)] for tree in TREES}
    likelihoods = {tree: math.prod(densities[tree]) for tree in TREES}
    joints = {tree: priors[tree] * likelihoods[tree] for tree in TREES}
    table: list[Row] = [["class", "prior", "density of the length", "density of the width"]]
    return priors, likelihoods, joints, table + [[t, priors[t], *densities[t]] for t in TREES]


def joint_working(table: list[Row]) -> dict[str, str]:
    """For each class in a table from `evidence`, the step to its joint."""
    return {tree: f"Joint of {tree}: {multiplied(*factors)}" for tree, *factors in table[1:]}


def marginal_working(table: list[Row], joints: Scores) -> list[str]:
    return [*joint_working(table).values(), f"Marginal: {added(*joints.values())}"]


LEAF = "The table gives the priors, and the densities of one leaf's two features in each class."


@calculation("05", "The joint")
def _joint(random: Random) -> Problem:
    """Multiply the class's prior by the density of each feature."""
    (priors, likelihoods, joints, table), tree = evidence(random), random.choice(TREES)
    return Problem(
        rf"{LEAF} What is the joint, $p(x, \text{{{tree}}})$?",
        joints[tree],
        {
            "That is the likelihood. Multiply it by the prior.": likelihoods[tree],
            "The prior goes in once, not once for each feature.": joints[tree] * priors[tree],
            "You added the prior. Multiply by it.": priors[tree] + likelihoods[tree],
            "That is the posterior. A joint is not divided by anything.": posterior(joints)[tree],
        },
        table,
        roundings=2,
        working=[
            joint_working(table)[tree],
        ],
    )


@calculation("05", "The marginal")
def _marginal(random: Random) -> Problem:
    """Find the joint of each class: its prior times its densities. Then add the joints."""
    _, likelihoods, joints, table = evidence(random)
    return Problem(
        f"{LEAF} What is the marginal, $p(x)$?",
        marginal(joints),
        {
            "You added the likelihoods. Multiply each by its prior.": sum(likelihoods.values()),
            "That is the mean of the joints. Only add them.": marginal(joints) / 3,
            "That is the largest joint alone. Add the joints of all classes.": max(joints.values()),
        },
        table,
        roundings=3,
        working=marginal_working(table, joints),
    )


@calculation("05", "The posterior")
def _posterior(random: Random) -> Problem:
    """Find each class's joint. Divide this class's joint by the sum of all the joints."""
    (_, likelihoods, joints, table), tree = evidence(random), random.choice(TREES)
    return Problem(
        rf"{LEAF} What is the posterior, $P(\text{{{tree}}} \mid x)$?",
        posterior(joints)[tree],
        {
            "That is the joint. Divide it by the marginal.": joints[tree],
            "The priors are missing. Multiply each likelihood by its prior.": (
                posterior(likelihoods)[tree]
            ),
            "The marginal includes this class's own joint too.": (
                joints[tree] / (marginal(joints) - joints[tree])
            ),
        },
        table,
        roundings=4,
        working=[
            *marginal_working(table, joints),
            f"Posterior of {tree}: {divided(joints[tree], marginal(joints))}",
        ],
    )
