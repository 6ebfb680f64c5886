"""Exercises and quiz for 05_build."""

import math
from collections import Counter

from gnb_core.exercises.lessons.lesson_03 import class_shares, group
from gnb_core.exercises.lessons.lesson_04 import normal_density
from gnb_core.exercises.lessons.samples import PETS, PRIORS, SEEDS, SUMMARIES, Row, Summary
from gnb_core.exercises.task import Mistake, Question, task

Scores = dict[str, float]


@task(
    cases=[(PETS[:3],), (PETS,), (SEEDS,)],
    hints=[
        "The prior of a class is its share of the rows. You met that in lesson 03.",
        "`group` takes rows and `class_shares` takes groups. Feed one to the other.",
    ],
    mistakes=[
        Mistake(
            lambda rows: {label: 1 / len(group(rows)) for label in group(rows)},
            "You gave every class the same prior. That nearly fits Iris, but not a table where "
            "one class is rare. Count the rows.",
        ),
        Mistake(
            lambda rows: Counter(row[-1] for row in rows),
            "Those are counts. A prior is a probability, so divide by the number of rows.",
        ),
    ],
)
def prior(rows: list[Row]) -> Scores:
    """Return a dict from each class to its prior, P(class), estimated from these rows."""
    return class_shares(group(rows))


def _densities(flower: list[float], summary: Summary) -> list[float]:
    return [normal_density(x, *pair) for x, pair in zip(flower, summary, strict=True)]


@task(
    cases=[
        ([1.0, 3.0], [(0.0, 2.0), (3.0, 0.5)]),
        ([5.0, 27.0], SUMMARIES["dog"]),
        ([6.5, 3.0, 1.1], [(7.0, 0.7), (3.1, 0.3), (1.0, 0.2)]),
        ([1.0, 2.0, 3.0, 4.0, 5.0], [(2.5, 2.0)] * 5),
    ],
    hints=[
        "Keep a running product. It starts at 1.",
        "`for x, (mu, sigma) in zip(flower, summary)` pairs each measurement with its curve.",
        "In the loop, multiply the product by `normal_density(x, mu, sigma)`.",
    ],
    mistakes=[
        Mistake(
            lambda f, s: sum(_densities(f, s)),
            "You added the densities. The flower has this length and this width, and for "
            "independent features 'and' means multiply.",
        ),
        Mistake(
            lambda f, s: 1 + sum(_densities(f, s)),
            "You start from 1, as a product should, but then add. Multiply with `*=`.",
        ),
        Mistake(
            lambda f, s: 0 * likelihood(f, s),
            "Your answer is always 0. A running product has to start at 1.",
        ),
        Mistake(
            lambda f, s: _densities(f, s)[-1],
            "Only the last feature counts. Multiply into the product with `*=`, not `=`.",
        ),
        Mistake(_densities, "Those are the separate densities. Multiply them into one number."),
        Mistake(
            lambda f, s: likelihood(f, [(mu, sd**2) for mu, sd in s]),
            "You passed the variance as the standard deviation. Use `sigma` as it is.",
        ),
        Mistake(
            lambda f, s: likelihood(f, [(sd, mu) for mu, sd in s]),
            "The mean and the standard deviation are swapped. Each pair is `(mu, sigma)`.",
        ),
        Mistake(
            lambda f, s: math.prod(_densities(f, s)[:-1]),
            "The last feature is left out. `flower` has no class at its end, so use all of it.",
        ),
    ],
)
def likelihood(flower: list[float], summary: Summary) -> float:
    """Return p(flower | class), from the measurements and one class's (mu, sigma) pairs."""
    product = 1.0
    for x, (mu, sigma) in zip(flower, summary):
        product *= normal_density(x, mu, sigma)
    return product


@task(
    cases=[([5.0, 27.0], PRIORS, SUMMARIES), ([7.0, 30.0], {"dog": 0.3, "cat": 0.7}, SUMMARIES)],
    hints=[
        "Make a dict, with one entry for each `label` in `priors`.",
        "That class's likelihood is `likelihood(flower, summaries[label])`. Multiply by its prior.",
    ],
    mistakes=[
        Mistake(
            lambda f, p, s: {c: likelihood(f, s[c]) for c in p},
            "The prior is forgotten. Iris would hide this, since its classes are about equally "
            "common. Multiply each likelihood by `priors[label]`.",
        ),
        Mistake(
            lambda f, p, s: {c: p[c] + likelihood(f, s[c]) for c in p},
            "You added the prior. Along a branch of the tree, probabilities multiply.",
        ),
        Mistake(
            lambda f, p, s: {c: p[c] ** len(f) * likelihood(f, s[c]) for c in p},
            "The prior went in once for each feature. It belongs in the product once.",
        ),
        Mistake(
            lambda f, p, s: posterior(joint(f, p, s)),
            "You went a step too far: those are posteriors. Do not divide by their total yet.",
        ),
    ],
)
def joint(flower: list[float], priors: Scores, summaries: dict[str, Summary]) -> Scores:
    """Return a dict from each class to its joint, p(flower, class)."""
    joints = {}
    for label in priors:
        joints[label] = priors[label] * likelihood(flower, summaries[label])
    return joints


JOINTS = [({"a": 0.3, "b": 0.1},), ({"a": 2.0, "b": 0.5, "c": 1.5},), ({"a": 1e-30, "b": 4e-30},)]


@task(
    cases=JOINTS,
    hints=[
        "The flower came down one branch or another, and 'or' means add.",
        "`joints.values()` gives the numbers without their classes.",
    ],
    mistakes=[
        Mistake(
            lambda j: math.prod(j.values()),
            "You multiplied. The classes are alternatives, so the marginal is the joints' sum.",
        ),
        Mistake(
            lambda j: sum(j.values()) / len(j),
            "That is their mean. The priors have already weighted the joints, so only add.",
        ),
        Mistake(
            lambda j: max(j.values()),
            "That is the best class's joint alone. The marginal counts every class.",
        ),
    ],
)
def marginal(joints: Scores) -> float:
    """Return p(flower), from the dict of joints."""
    return sum(joints.values())


@task(
    cases=JOINTS,
    hints=[
        "Every class is divided by the same number, `marginal(joints)`.",
        "Build a new dict from `joints.items()`.",
    ],
    mistakes=[
        Mistake(dict, "Those are still the joints. Divide each by the marginal."),
        Mistake(
            lambda j: {c: v / max(j.values()) for c, v in j.items()},
            "You divided by the largest joint. Divide by their sum, so that the results add to 1.",
        ),
        Mistake(
            lambda j: {c: v / math.prod(j.values()) for c, v in j.items()},
            "You divided by the product of the joints. The marginal is their sum.",
        ),
        Mistake(
            lambda j: {c: marginal(j) / v for c, v in j.items()},
            "The fraction is upside down. The joint is the part and the marginal is the whole.",
        ),
    ],
)
def posterior(joints: Scores) -> Scores:
    """Return a new dict from each class to P(class | flower), from the dict of joints."""
    total = marginal(joints)
    return {label: value / total for label, value in joints.items()}


QUIZ = [
    Question(
        "What does the naive assumption say about petal length and petal width?",
        right=(
            "Within one species, knowing one tells you nothing about the other",
            "That is independence given the class, and it is what lets you multiply densities.",
        ),
        wrong=[
            (
                "Over all the flowers, knowing one tells you nothing about the other",
                "The model denies that: a short petal suggests setosa, and so a narrow one.",
            ),
            (
                "Neither depends on the species",
                "Then they would be useless. The classifier lives on how they depend on it.",
            ),
        ],
    ),
    Question(
        r"For one flower, $p(x \mid \text{versicolor}) = 0.7$. How probable is versicolor?",
        right=(
            "It depends on the other classes",
            "You need every class's likelihood and prior. Virginica's likelihood might be 5.",
        ),
        wrong=[
            ("0.7", "That is a density of measurements, not a probability of a class."),
            (
                "0.7 times its prior",
                "That is the joint. It becomes a probability once you divide by the marginal.",
            ),
        ],
    ),
    Question(
        "How do you get the marginal, $p(x)$?",
        right=("Add up the joints", "Each class is one way for $x$ to come about."),
        wrong=[
            (
                r"Multiply $p(x_1)\,p(x_2)\,p(x_3)\,p(x_4)$",
                "Features are independent only within a class. The posteriors would not add to 1.",
            ),
            (
                "Add up the likelihoods",
                "That treats rare and common classes alike. Weight each by its prior first.",
            ),
        ],
    ),
]
