"""Lesson 00: conditional probability, Bayes' rule and the area under a curve."""

from random import Random

from gnb_core.exercises.calculations.problem import (
    Problem,
    added,
    calculation,
    divided,
    multiplied,
    number,
)
from gnb_core.exercises.lessons.lesson_00 import bayes_rule, conditional


@calculation("00", "Conditional probability")
def _conditional(random: Random) -> Problem:
    """Keep only the given group. Divide the number in both groups by the size of that group."""
    both, dry_cyclists, wet_walkers, dry_walkers = random.sample(range(8, 70), 4)
    cyclists, everyone = both + dry_cyclists, both + dry_cyclists + wet_walkers + dry_walkers
    return Problem(
        "The table counts the students of one school. You meet a student who cycles to school. "
        r"What is the probability that they are late, $P(\text{late} \mid \text{cycles})$?",
        conditional(both / everyone, cyclists / everyone),
        {
            "That is the share of all students. Divide by the cyclists only.": both / everyone,
            "That is P(cycles | late). The question asks for P(late | cycles).": (
                both / (both + wet_walkers)
            ),
            "Those are the odds. Divide by all the cyclists, late or not.": both / dry_cyclists,
        },
        [
            ["", "late", "on time"],
            ["cycles", both, dry_cyclists],
            ["walks", wet_walkers, dry_walkers],
        ],
        working=[
            f"Students who cycle: {added(both, dry_cyclists)}",
            f"The share of them who are late: {divided(both, cyclists)}",
        ],
    )


def _illness(random: Random) -> tuple[str, float, float, float]:
    ill, hit, alarm = random.randint(3, 35), random.randint(70, 98), random.randint(4, 30)
    story = (
        f"{ill}% of the patients at a clinic have flu. A test is positive for {hit}% of those with "
        f"flu, and for {alarm}% of those without flu."
    )
    return story, ill / 100, hit / 100, alarm / 100


def _positives(prior: float, hit: float, alarm: float) -> list[str]:
    """The working, as far as the probability of a positive test."""
    return [
        f"Flu and positive: {multiplied(prior, hit)}",
        f"No flu and positive: {multiplied(1 - prior, alarm)}",
        f"Positive: {added(prior * hit, (1 - prior) * alarm)}",
    ]


@calculation("00", "The marginal probability of the evidence")
def _evidence(random: Random) -> Problem:
    """A patient with a positive test has flu or does not. For each case, multiply the prior by the
    likelihood. Then add the two products."""
    story, prior, hit, alarm = _illness(random)
    return Problem(
        rf"{story} What is the probability of a positive test, $P(\text{{positive}})$?",
        prior * hit + (1 - prior) * alarm,
        {
            "That counts only the patients with flu. Add those without flu.": prior * hit,
            "You added the two likelihoods. Multiply each by its prior first.": hit + alarm,
            "Multiply the second likelihood by the share without flu.": prior * hit + alarm,
        },
        roundings=2,
        working=_positives(prior, hit, alarm),
    )


@calculation("00", "Bayes' rule")
def _bayes(random: Random) -> Problem:
    """Multiply the prior of flu by the likelihood of a positive test with flu. Divide that by the
    probability of a positive test over all patients."""
    story, prior, hit, alarm = _illness(random)
    return Problem(
        rf"{story} A patient tests positive. What is $P(\text{{flu}} \mid \text{{positive}})$?",
        bayes_rule(prior, hit, alarm),
        {
            "That is P(positive | flu). The question asks for P(flu | positive).": hit,
            "That is the numerator. Divide it by the probability of a positive test.": prior * hit,
            "The prior is missing. Multiply each likelihood by its prior.": hit / (hit + alarm),
            "Those are the odds. The denominator includes the patients with flu too.": (
                prior * hit / ((1 - prior) * alarm)
            ),
        },
        roundings=3,
        working=[
            *_positives(prior, hit, alarm),
            f"Flu, given positive: {divided(prior * hit, prior * hit + (1 - prior) * alarm)}",
        ],
    )


@calculation("00", "Probability is area")
def _area(random: Random) -> Problem:
    """A narrow strip under a curve is nearly a rectangle. Its area is height times width."""
    height, width = number(random, 0.6, 3.9), random.choice([0.02, 0.04, 0.05])
    middle = number(random, 1, 7, 1)
    return Problem(
        f"A normal curve for lengths has a density of {height} per cm at {middle} cm. Treat it as "
        f"flat there. What is the probability of a length between {middle - width / 2:g} cm and "
        f"{middle + width / 2:g} cm?",
        height * width,
        {
            "That is the density, a height. Multiply it by the width of the strip.": height,
            "That is half of the strip. Use its whole width.": height * width / 2,
        },
        working=[
            f"Width: {middle + width / 2:g} − {middle - width / 2:g} = {width}",
            f"Area: {multiplied(height, width)}",
        ],
    )
