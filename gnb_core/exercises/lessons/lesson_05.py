"""Exercises and quiz for 05_build."""

import math
from collections import Counter

from gnb_core.exercises.lessons.lesson_03 import class_shares, group
from gnb_core.exercises.lessons.lesson_04 import normal_density
from gnb_core.exercises.lessons.samples import (
    PETS,
    PRIORS,
    SEED_MODEL,
    SEEDS,
    SUMMARIES,
    TWINS,
    Row,
    Summary,
)
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task

Scores = dict[str, float]


@task(
    cases=[(PETS[:3],), (PETS,), (SEEDS,), (TWINS,)],
    hints=[
        "The prior of a class is its share of the rows. You calculated that in lesson 03.",
        "`group` takes rows and returns groups. Give those groups to `class_shares`.",
    ],
    steps=[
        Step("Write `groups = group(rows)`.", "the rows of each class", "group(rows)"),
        Step(
            "Give the groups to `class_shares`, and return its result: `return "
            "class_shares(group(rows))`."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rows: {label: 1 / len(group(rows)) for label in group(rows)},
            "Every class has the same prior. That is nearly right for Iris, but not for a table "
            "where one class is rare. Count each class's rows.",
        ),
        Mistake(
            lambda rows: Counter(row[-1] for row in rows),
            "Your answer gives counts. A prior is a probability, so divide by the number of rows.",
        ),
    ],
    worked=lambda rows: "; ".join(
        f"{label}: {len(own)} / {len(rows)}" for label, own in group(rows).items()
    ),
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
        ([1.5, 1.5], [(0.2, 0.1), (1.4, 0.2)]),
    ],
    hints=[
        "Make a variable for the product, and start it at 1.",
        "`for x, pair in zip(flower, summary)` gives each measurement with its own pair. Inside "
        "the loop, `mu, sigma = pair` unpacks the pair.",
        "In the loop, multiply the product by `normal_density(x, mu, sigma)`.",
    ],
    steps=[
        Step(
            "Loop with `for x, pair in zip(flower, summary):`. Unpack with `mu, sigma = pair`, "
            "and call `normal_density(x, mu, sigma)`.",
            "each measurement's density",
            "normal_density(x, mu, sigma)",
        ),
        Step(
            "Set `product = 1` before the loop, multiply it by each density with `*=`, and return "
            "it after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda f, s: sum(_densities(f, s)),
            "Your answer is the sum of the densities. The features are treated as independent "
            "within a class, so multiply their densities, starting from 1.",
        ),
        Mistake(
            lambda f, s: 1 + sum(_densities(f, s)),
            "Your answer is 1 plus the sum of the densities. Start from 1, but multiply, with "
            "`*=`.",
        ),
        Mistake(
            lambda f, s: 0 * likelihood(f, s),
            "Your answer is always 0. That happens if a product starts at 0: it must start at 1.",
        ),
        Mistake(
            lambda f, s: _densities(f, s)[-1],
            "Your answer is the density of the last feature alone. Start the product once, before "
            "the loop, and multiply into it with `*=`.",
        ),
        Mistake(
            _densities, "Your answer gives the separate densities. Multiply them into one number."
        ),
        Mistake(
            lambda f, s: likelihood(f, [(mu, sd**2) for mu, sd in s]),
            "Your densities use the variance as the standard deviation. Use `sigma` as it is, "
            "without squaring.",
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
    worked=lambda f, s: (
        " × ".join(f"normal_density({x}, {mu}, {sd})" for x, (mu, sd) in zip(f, s))
        + f" = {' × '.join(map(shown, _densities(f, s)))}"
    ),
)
def likelihood(flower: list[float], summary: Summary) -> float:
    """Return p(flower | class), from the measurements and one class's (mu, sigma) pairs."""
    product = 1.0
    for x, pair in zip(flower, summary):
        mu, sigma = pair
        product *= normal_density(x, mu, sigma)
    return product


@task(
    cases=[
        ([5.0, 27.0], PRIORS, SUMMARIES),
        ([7.0, 30.0], {"dog": 0.3, "cat": 0.7}, SUMMARIES),
        ([6.5, 3.0, 1.1], *SEED_MODEL),
    ],
    hints=[
        "Make a dict, with one entry for each `label` in `priors`.",
        "That class's likelihood is `likelihood(flower, summaries[label])`. Multiply by its prior.",
    ],
    steps=[
        Step(
            "Loop with `for label in priors:`, and call `likelihood(flower, summaries[label])`.",
            "each class's likelihood",
            "likelihood(flower, summaries[label])",
        ),
        Step(
            "Multiply the class's likelihood by its prior, `priors[label]`.",
            "each class's joint",
            "priors[label] * likelihood(flower, summaries[label])",
        ),
        Step(
            "Make an empty dict before the loop, store each joint in it under its `label`, and "
            "return it after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda f, p, s: {c: likelihood(f, s[c]) for c in p},
            "Your answer gives the likelihoods, without the priors. Multiply each likelihood by "
            "`priors[label]`.",
        ),
        Mistake(
            lambda f, p, s: {c: p[c] + likelihood(f, s[c]) for c in p},
            "Your answer is the prior plus the likelihood. A joint is the prior times the "
            "likelihood.",
        ),
        Mistake(
            lambda f, p, s: {c: p[c] ** len(f) * likelihood(f, s[c]) for c in p},
            "The prior is in your product once for each feature. It belongs there only once.",
        ),
        Mistake(
            lambda f, p, s: {c: p[c] * likelihood(f, own) for c, own in zip(p, s.values())},
            "Each prior is paired with the summary at the same position, but the two dicts can be "
            "in different orders. Look each summary up by its class: `summaries[label]`.",
        ),
        Mistake(
            lambda f, p, s: posterior(joint(f, p, s)),
            "Your answer gives the posteriors, which come later. Do not divide the joints by their "
            "total yet.",
        ),
    ],
    worked=lambda f, p, s: "; ".join(
        f"priors[{c!r}] × likelihood(flower, summaries[{c!r}]) "
        f"= {p[c]} × {shown(likelihood(f, s[c]))}"
        for c in p
    ),
)
def joint(flower: list[float], priors: Scores, summaries: dict[str, Summary]) -> Scores:
    """Return a dict from each class to its joint, p(flower, class)."""
    joints = {}
    for label in priors:
        joints[label] = priors[label] * likelihood(flower, summaries[label])
    return joints


JOINTS = [
    ({"a": 0.3, "b": 0.1},),
    ({"a": 2.0, "b": 0.5, "c": 1.5},),
    ({"a": 1e-30, "b": 6e-30},),
    ({"oat": 0.2, "rye": 0.0, "rice": 0.2, "wheat": 1 / 7},),
]


@task(
    cases=JOINTS,
    hints=[
        "The flower belongs to exactly one class, so the marginal is the sum of the joints.",
        "`joints.values()` gives the numbers without their classes.",
    ],
    steps=[
        Step("`joints.values()` gives the numbers in the dict. Return their `sum`."),
    ],
    mistakes=[
        Mistake(
            lambda j: math.prod(j.values()),
            "Your answer is the product of the joints. The marginal is their sum.",
        ),
        Mistake(
            lambda j: sum(j.values()) / len(j),
            "Your answer is the mean of the joints. The marginal is their sum, so do not divide.",
        ),
        Mistake(
            lambda j: max(j.values()),
            "Your answer is the largest joint alone. The marginal is the sum of the joints of all "
            "the classes.",
        ),
    ],
    worked=lambda j: " + ".join(map(shown, j.values())),
)
def marginal(joints: Scores) -> float:
    """Return p(flower), from the dict of joints."""
    return sum(joints.values())


@task(
    cases=JOINTS,
    hints=[
        "Every class is divided by the same number, `marginal(joints)`.",
        "Start with an empty dict. Loop with `for label, value in joints.items()`, and store each "
        "result under its `label`.",
    ],
    steps=[
        Step(
            "Before any loop, write `total = marginal(joints)`.", "the marginal", "marginal(joints)"
        ),
        Step(
            "Loop with `for label, value in joints.items():`, and divide `value` by the marginal.",
            "each class's posterior",
            "value / total",
        ),
        Step(
            "Make a new, empty dict before the loop, store each posterior in it under its "
            "`label`, and return it after the loop."
        ),
    ],
    mistakes=[
        Mistake(dict, "Your answer still gives the joints. Divide each by the marginal."),
        Mistake(
            lambda j: {c: v / max(j.values()) for c, v in j.items()},
            "Each joint is divided by the largest joint. Divide by their sum, so that the results "
            "add up to 1.",
        ),
        Mistake(
            lambda j: {c: v / math.prod(j.values()) for c, v in j.items()},
            "Each joint is divided by the product of the joints. The marginal is their sum.",
        ),
        Mistake(
            lambda j: {c: marginal(j) / v for c, v in j.items()},
            "Your answer is the marginal divided by each joint. Swap them: the joint is the "
            "numerator.",
        ),
    ],
    worked=lambda j: (
        f"the marginal is {' + '.join(map(shown, j.values()))} = {shown(marginal(j))}. "
        + "; ".join(f"{c}: {shown(value)} / {shown(marginal(j))}" for c, value in j.items())
    ),
)
def posterior(joints: Scores) -> Scores:
    """Return a new dict from each class to P(class | flower), from the dict of joints."""
    total = marginal(joints)
    posteriors = {}
    for label, value in joints.items():
        posteriors[label] = value / total
    return posteriors


QUIZ = [
    Question(
        "What does the naive assumption say about petal length and petal width?",
        right=(
            "Within one species, knowing one tells you nothing about the other",
            "That is conditional independence: independence given the class. It lets you multiply "
            "the densities.",
        ),
        wrong=[
            (
                "Over all the flowers, knowing one tells you nothing about the other",
                "The model does not say that. A short petal suggests setosa, and so it suggests a "
                "narrow petal.",
            ),
            (
                "Neither depends on the species",
                "Then they would be useless. The classifier works because they depend on the "
                "species.",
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
        right=(
            "Add up the joints",
            "$x$ happens together with exactly one class, so the sum covers every possibility.",
        ),
        wrong=[
            (
                r"Multiply $p(x_1)\,p(x_2)\,p(x_3)\,p(x_4)$",
                "The features are assumed to be independent only within a class. The posteriors "
                "would not add up to 1.",
            ),
            (
                "Add up the likelihoods",
                "That treats rare and common classes alike. Multiply each likelihood by its prior "
                "first.",
            ),
        ],
    ),
]
