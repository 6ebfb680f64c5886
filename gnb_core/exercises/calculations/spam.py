"""Lesson 10: bags of words, logs, precision and recall."""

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
from gnb_core.exercises.lessons.lesson_10 import bag_of_words, log_joint, word_chances

WORDS = ["cash", "free", "lunch", "now", "offer", "prize", "today", "win"]


@calculation("10", "A word's probability")
def _word(random: Random) -> Problem:
    """Add 1 to the word's uses. Divide by all the uses plus the size of the vocabulary."""
    messages = [random.choices(WORDS[:6], k=random.randint(3, 5)) for _ in range(3)]
    bag, word = bag_of_words(messages), random.choice(messages[0])
    uses, quoted = sum(bag.values()), listed([f'"{" ".join(words)}"' for words in messages])
    return Problem(
        f"The spam messages are {quoted}. The vocabulary of both classes is: {listed(WORDS)}. "
        rf"With $\alpha = 1$, what is the multinomial $P(\text{{{word}}} \mid \text{{spam}})$?",
        word_chances(bag, WORDS, 1)[word],
        {
            "Laplace's correction is missing.": bag[word] / uses,
            "Add the size of the whole vocabulary, not only the words in spam.": (
                (bag[word] + 1) / (uses + len(bag))
            ),
            "The counts grew, so the total must grow too.": (bag[word] + 1) / uses,
        },
        working=[
            f'Uses of "{word}", plus 1: {added(bag[word], 1)}',
            f"All uses, plus the size of the vocabulary: {added(uses, len(WORDS))}",
            f"Probability: {divided(bag[word] + 1, uses + len(WORDS))}",
        ],
    )


@calculation("10", "A log joint")
def _log_joint(random: Random) -> Problem:
    """Add the natural log of the prior and of each word's probability, once for each use. Leave
    out a word that is not in the vocabulary."""
    chances = {word: number(random, 0.02, 0.3) for word in random.sample(WORDS, 3)}
    prior, twice = number(random, 0.15, 0.6), random.choice(list(chances))
    message = random.sample([*chances, twice, "zebra"], 5)
    total = log_joint(message, prior, chances)
    factors = [prior, *(chances[word] for word in message if word in chances)]
    return Problem(
        f"The prior of spam is {prior}, and the table gives some words' probabilities in spam. "
        f'"zebra" is not in the vocabulary. What is the natural log of the joint of spam and '
        f'"{" ".join(message)}"?',
        total,
        {
            "The prior is missing. Add its log too.": total - math.log(prior),
            "A word that comes twice counts twice.": total - math.log(chances[twice]),
            "Those are logs to base 10. Use the natural log, ln.": total / math.log(10),
            "The minus sign is missing. The log of a number below 1 is negative.": -total,
        },
        [["word", "probability"], *chances.items()],
        roundings=2,
        working=[
            f"Log joint: {' + '.join(f'ln({factor})' for factor in factors)} = {figures(total)}",
        ],
    )


@calculation("10", "From log joints to a posterior")
def _from_logs(random: Random) -> Problem:
    """Subtract the larger log from both, and raise e to each result. Divide spam's number by the
    sum of the two."""
    spam, lead = number(random, -990, -750, 1), number(random, -2.5, 2.5, 1)
    ham, odds = round(spam - lead, 1), math.exp(lead)
    scaled = [math.exp(log - max(spam, ham)) for log in (spam, ham)]
    return Problem(
        f"A long message has natural log joints of ${spam}$ for spam and ${ham}$ for ham. What is "
        "the posterior of spam?",
        odds / (1 + odds),
        {
            "That is the posterior of ham.": 1 / (1 + odds),
            "Those are the odds. Divide by the sum of both classes.": odds,
            "You divided the logs themselves. Turn them back with exp first.": spam / (spam + ham),
        },
        roundings=3,
        working=[
            f"Spam: exp({figures(min(lead, 0))}) = {figures(scaled[0])}",
            f"Ham: exp({figures(min(-lead, 0))}) = {figures(scaled[1])}",
            f"Sum: {added(*scaled)}",
            f"Posterior of spam: {divided(scaled[0], sum(scaled))}",
        ],
    )


def _rate(random: Random, name: str, other: str) -> Problem:
    caught, passed = random.randint(40, 160), random.randint(200, 600)
    missed, lost = random.sample(range(8, 70), 2)
    rates = {"precision": caught / (caught + lost), "recall": caught / (caught + missed)}
    group, others = ("All flagged", lost) if name == "precision" else ("All spam", missed)
    return Problem(
        f"The table counts a spam filter's results. What is its {name} for spam, from 0 to 1?",
        rates[name],
        {
            f"That is the {other}.": rates[other],
            "That is the accuracy.": (caught + passed) / (caught + passed + missed + lost),
        },
        [["", "flagged", "not flagged"], ["spam", caught, missed], ["ham", lost, passed]],
        working=[
            f"{group}: {added(caught, others)}",
            f"{name.capitalize()}: {divided(caught, caught + others)}",
        ],
    )


@calculation("10", "Precision")
def _precision(random: Random) -> Problem:
    """Divide the spam that was flagged by all the messages that were flagged."""
    return _rate(random, "precision", "recall")


@calculation("10", "Recall")
def _recall(random: Random) -> Problem:
    """Divide the spam that was flagged by all the spam."""
    return _rate(random, "recall", "precision")
