"""Exercises and quiz for 10_text."""

import math
from collections import Counter

from gnb_core.exercises.task import Mistake, Question, Step, task

Bag = dict[str, int]
Chances = dict[str, float]


@task(
    cases=[
        ([["win", "win", "cash"], ["win", "now"]],),
        ([["see", "you"], [], ["you", "and", "you"], ["see", "me"]],),
        ([[]],),
    ],
    hints=[
        "Use two loops: over the messages, and inside it over one message's words.",
        "`bag.get(word, 0)` gives a word's count so far, or 0 if it is new.",
    ],
    steps=[
        Step(
            "Start with `bag = {}`. Each message is already a list of words, so loop with `for "
            "message in messages:`, and inside it `for word in message:`. There, write `bag[word] "
            "= bag.get(word, 0) + 1`. Return `bag` after both loops."
        ),
    ],
    mistakes=[
        Mistake(
            lambda ms: Counter(word for m in ms for word in set(m)),
            "Your answer is the number of messages that contain each word. Count every use, also "
            "when a message repeats a word.",
        ),
        Mistake(
            lambda ms: {word: 1 for m in ms for word in m},
            "Every count is 1. Add 1 to the word's count so far: `bag.get(word, 0) + 1`.",
        ),
        Mistake(
            lambda ms: {word: Bag()[word] + 1 for m in ms for word in m},
            "A new word has no count to add to yet. Start it from 0: `bag.get(word, 0) + 1`.",
        ),
        Mistake(
            lambda ms: Counter(ms[-1]),
            "Only the last message is counted. Make the empty dict once, before both loops.",
        ),
        Mistake(
            lambda ms: {word: m.count(word) for m in ms for word in m},
            "Each word has its count from one message only, the last that contains it. Add to the "
            "count so far.",
        ),
        Mistake(
            lambda ms: {word: times - 1 for word, times in bag_of_words(ms).items()},
            "Every count is 1 too small. The first use of a word counts too.",
        ),
        Mistake(
            lambda ms: Counter("".join(word for m in ms for word in m)),
            "Your keys are letters. A loop over a word gives its letters, so use one loop fewer.",
        ),
        Mistake(
            lambda ms: [word for m in ms for word in m],
            "Your answer is a list of the words. Return a dict from each word to its count.",
        ),
    ],
    worked=lambda ms: (
        f"the words of all the messages are {[word for m in ms for word in m]}. "
        "Each different word is a key, and its value is the number of times that it occurs."
    ),
)
def bag_of_words(messages: list[list[str]]) -> Bag:
    """Return a dict from each word to its number of uses. Each message is a list of words."""
    bag: Bag = {}
    for message in messages:
        for word in message:
            bag[word] = bag.get(word, 0) + 1
    return bag


def _chances(bag: Bag, vocabulary: list[str], alpha: float, bottom: float) -> Chances:
    return {word: (bag.get(word, 0) + alpha) / bottom for word in vocabulary}


@task(
    cases=[
        ({"win": 3, "cash": 1}, ["cash", "lunch", "win"], 1),
        ({"see": 2, "you": 5}, ["see", "you"], 1),
        ({"see": 2, "you": 3, "me": 1}, ["cash", "me", "see", "win", "you"], 2),
    ],
    hints=[
        "The class's total number of words is `sum(bag.values())`.",
        "Loop over the vocabulary, not the bag. `bag.get(word, 0)` is 0 for a word not in the bag.",
        "Each probability is `(count + alpha) / (total + alpha * len(vocabulary))`, as in lesson "
        "09.",
    ],
    steps=[
        Step("It is `sum(bag.values())`.", "the total number of words", "sum(bag.values())"),
        Step(
            "Loop with `for word in vocabulary:`. `bag.get(word, 0)` gives the count, or 0 if the "
            "word is not in the bag.",
            "the count of each word of the vocabulary",
            "bag.get(word, 0)",
        ),
        Step(
            "It is `(count + alpha) / (total + alpha * len(vocabulary))`, where `total` is the "
            "total number of words.",
            "each word's probability",
            "(bag.get(word, 0) + alpha) / total",
        ),
        Step(
            "Make an empty dict before the loop, store each probability in it under its word, and "
            "return it after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda b, v, a: {w: p for w, p in word_chances(b, v, a).items() if w in b},
            "The words that are not in the bag are missing, and they are the ones that need the "
            "correction. Loop over the vocabulary.",
        ),
        Mistake(
            lambda b, v, a: {w: (b[w] + a) / (sum(b.values()) + a * len(v)) for w in v},
            "A word of the vocabulary can be missing from the bag. Use `bag.get(word, 0)`, which "
            "gives 0 for such a word.",
        ),
        Mistake(
            lambda b, v, a: _chances(b, v, a, len(b) + a * len(v)),
            "Your denominator uses the number of different words, `len(bag)`. It needs the total "
            "of all uses, `sum(bag.values())`.",
        ),
        Mistake(
            lambda b, v, a: _chances(b, v, a, sum(b.values()) + a * len(b)),
            "Your denominator adds `alpha` for each word in the bag. It must add it for each word "
            "of the vocabulary: `alpha * len(vocabulary)`.",
        ),
        Mistake(
            lambda b, v, a: _chances(b, v, a, sum(b.values()) + a),
            "Your denominator adds `alpha` only once. It must add it for each word of the "
            "vocabulary: `alpha * len(vocabulary)`.",
        ),
        Mistake(
            lambda b, v, a: _chances(b, v, a, sum(b.values())),
            "`alpha` is in your numerator but not in your denominator. Add `alpha * "
            "len(vocabulary)` to the total.",
        ),
        Mistake(
            lambda b, v, a: word_chances(b, v, 0),
            "Your answer gives the shares without Laplace's correction. Add `alpha` to each count, "
            "and `alpha * len(vocabulary)` to the total.",
        ),
        Mistake(
            lambda b, v, a: word_chances(b, v, 1),
            "Your answer is right for `alpha = 1` only. Use the argument `alpha`.",
        ),
    ],
    worked=lambda b, v, a: "; ".join(
        f"{word}: ({b.get(word, 0)} + {a}) / ({sum(b.values())} + {a} × {len(v)})" for word in v
    ),
)
def word_chances(bag: Bag, vocabulary: list[str], alpha: float) -> Chances:
    """Return a dict from each word of the vocabulary to its corrected share of the bag."""
    total = sum(bag.values()) + alpha * len(vocabulary)
    chances = {}
    for word in vocabulary:
        chances[word] = (bag.get(word, 0) + alpha) / total
    return chances


CHANCES = {"win": 0.5, "cash": 0.3, "lunch": 0.199, "now": 0.001}


def _known(message: list[str], chances: Chances) -> list[float]:
    return [chances[word] for word in message if word in chances]


@task(
    cases=[
        (["win", "cash"], 0.4, CHANCES),
        (["win", "win", "lunch"], 0.25, CHANCES),
        (["cash", "zebra", "now"], 0.6, CHANCES),
        (["now"] * 120, 0.5, CHANCES),
    ],
    hints=[
        "Start from `math.log(prior)`.",
        "For each word, check `if word in chances`, then add `math.log(chances[word])`.",
    ],
    steps=[
        Step("It is `math.log(prior)`.", "the log of the prior", "math.log(prior)"),
        Step(
            "Loop with `for word in message:`. Under `if word in chances:`, take "
            "`math.log(chances[word])`.",
            "the log of each known word's probability",
            "math.log(chances[word])",
        ),
        Step(
            "Start a total from the log of the prior, before the loop. Add each word's log with "
            "`+=`, and return the total after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda m, p, c: math.log(p * math.prod(_known(m, c))),
            "On a long message your function takes the log of 0. A product of many probabilities "
            "becomes 0 in a float. Take the log of each probability, and add the logs.",
        ),
        Mistake(
            lambda m, p, c: p * math.prod(_known(m, c)),
            "Your answer is the joint itself. Add up logs instead, starting from "
            "`math.log(prior)`.",
        ),
        Mistake(
            lambda m, p, c: log_joint(m, 1, c),
            "The prior is missing. Start the total from `math.log(prior)`.",
        ),
        Mistake(
            lambda m, p, c: p + log_joint(m, 1, c),
            "The prior needs its log too: start from `math.log(prior)`.",
        ),
        Mistake(
            lambda m, p, c: math.log(p) * math.prod(map(math.log, _known(m, c))),
            "Your answer is the product of the logs. The log of a product is the sum of the logs, "
            "so add them, with `+=`.",
        ),
        Mistake(
            lambda m, p, c: math.log(p) + sum(_known(m, c)),
            "Your answer adds the probabilities themselves. Add `math.log` of each.",
        ),
        Mistake(
            lambda m, p, c: log_joint(list(set(m)), p, c),
            "A repeated word counts only once in your answer. Loop over the message, so that "
            "every use counts.",
        ),
        Mistake(
            lambda m, p, c: math.log(p) + sum(math.log(c[word]) for word in m),
            "An unknown word is not a key of `chances`. Skip it, with `if word in chances`.",
        ),
        Mistake(
            lambda m, p, c: math.log(p) + sum(math.log(c.get(word, 0)) for word in m),
            "An unknown word must be skipped, because a probability of 0 has no log. Use `if word "
            "in chances`.",
        ),
        Mistake(
            lambda m, p, c: log_joint(m, p, c) / math.log(10),
            "Your answer uses logs to base 10. Use `math.log`, the natural log.",
        ),
    ],
    worked=lambda m, p, c: (
        " + ".join(f"log({x})" for x in [p, *_known(m, c)][:6]) + " + ..." * (len(_known(m, c)) > 5)
    ),
)
def log_joint(message: list[str], prior: float, chances: Chances) -> float:
    """Return the log of the prior plus the log of each word's probability. Skip unknown words."""
    total = math.log(prior)
    for word in message:
        if word in chances:
            total += math.log(chances[word])
    return total


def _labels(letters: str) -> list[str]:
    return [{"s": "spam", "h": "ham"}[letter] for letter in letters]


def _over(top: int, actual: list[str], predicted: list[str]) -> tuple[float, float]:
    return top / predicted.count("spam"), top / actual.count("spam")


def _both(name: str, actual: list[str], predicted: list[str]) -> int:
    return list(zip(actual, predicted, strict=True)).count((name, name))


@task(
    cases=[
        (_labels("ssshhh"), _labels("shhshh")),
        (_labels("hshshhhs"), _labels("sshssshs")),
        (_labels("sshsshhhshh"), _labels("shsshssshsh")),
    ],
    hints=[
        'Count the rows where both lists say `"spam"`. That is the numerator of both fractions.',
        'Precision divides by `predicted.count("spam")`, and recall by `actual.count("spam")`.',
    ],
    steps=[
        Step(
            "Start a count at 0. Loop with `for truth, guess in zip(actual, predicted):`, and add "
            '1 if `truth == "spam" and guess == "spam"`.',
            "the number of rows where both lists say spam",
            "caught",
        ),
        Step(
            'Divide the number of rows where both say spam by `predicted.count("spam")`.',
            "the precision",
            "caught / predicted.count('spam')",
        ),
        Step(
            'Divide the number of rows where both say spam by `actual.count("spam")`.',
            "the recall",
            "caught / actual.count('spam')",
        ),
        Step("Return both on one line, with the precision first: `return precision, recall`."),
    ],
    mistakes=[
        Mistake(
            lambda a, p: precision_recall(p, a),
            "The two are swapped. Precision comes first, and its denominator is the number of "
            "rows that are predicted to be spam.",
        ),
        Mistake(
            lambda a, p: _over(_both("spam", a, p) + _both("ham", a, p), a, p),
            "Your numerator counts every right prediction, also for ham. Count only the rows "
            'where both lists say `"spam"`.',
        ),
        Mistake(
            lambda a, p: (_both("spam", a, p) / len(a), precision_recall(a, p)[1]),
            "Precision divides by the number of flagged rows, not by all the rows.",
        ),
        Mistake(
            lambda a, p: (precision_recall(a, p)[0], _both("spam", a, p) / len(a)),
            "Recall divides by the number of rows that really are spam, not by all the rows.",
        ),
        Mistake(
            lambda a, p: (_both("spam", a, p) / len(a),) * 2,
            "Both of your denominators are the number of all rows. Precision divides by "
            '`predicted.count("spam")`, and recall by `actual.count("spam")`.',
        ),
        Mistake(
            lambda a, p: _over(p.count("spam"), a, p),
            'Your numerator includes ham that was flagged as spam. Test both: `truth == "spam" '
            'and guess == "spam"`.',
        ),
        Mistake(
            lambda a, p: _over(a.count("spam"), a, p),
            'Your numerator includes spam that was not flagged. Test both: `truth == "spam" and '
            'guess == "spam"`.',
        ),
    ],
    worked=lambda a, p: (
        f"rows where both lists say spam: {_both('spam', a, p)}. "
        f"Precision divides that by the spam in predicted, {p.count('spam')}. "
        f"Recall divides it by the spam in actual, {a.count('spam')}."
    ),
)
def precision_recall(actual: list[str], predicted: list[str]) -> tuple[float, float]:
    """Return the pair (precision, recall) for the class "spam"."""
    caught = 0
    for truth, guess in zip(actual, predicted):
        if truth == "spam" and guess == "spam":
            caught += 1
    return caught / predicted.count("spam"), caught / actual.count("spam")


QUIZ = [
    Question(
        'How does the filter score "not spam, free" against "free spam, not"?',
        right=("The same", "A bag of words keeps each word's count, but not the order."),
        wrong=[
            (
                'The first is safer, because "not" comes before "spam"',
                "A person sees that, but a bag of words has no order.",
            ),
            (
                'The second is worse, because "free" comes first',
                "A word has the same log likelihood ratio at every position.",
            ),
        ],
    ),
    Question(
        "A word is in the vocabulary, but not in this message. Which model uses that as evidence?",
        right=(
            "Bernoulli only",
            "It multiplies by $1 - p$ for each absent word. The multinomial has no factor for it.",
        ),
        wrong=[
            ("Multinomial only", "It has one factor for each word used, and none for the rest."),
            ("Both", "The multinomial model looks only at the words that the message uses."),
            ("Neither", "The Bernoulli model has a factor for every word, present or absent."),
        ],
    ),
    Question(
        "A long message has log joints of −2000 for spam and −2003 for ham. What is P(spam)?",
        right=(
            "About 0.95",
            "Only the difference matters. The odds are $e^3$, or about 20 to 1.",
        ),
        wrong=[
            ("About 0.5", "The logs look close, but a difference of 3 means a factor of about 20."),
            ("About 0.05", "−2000 is the larger of the two, so spam is more probable."),
            (
                "It has no value: both joints are 0",
                "They are only too small for a float. Subtract the larger log from both first.",
            ),
        ],
    ),
    Question(
        "A filter flags every message as spam. What are its precision and recall?",
        right=(
            "Recall is 100%, and precision is spam's share of the mail",
            "It misses no spam, and it is right only for the messages that really are spam.",
        ),
        wrong=[
            ("Both are 100%", "It flags all the spam, but it also flags all the ham."),
            (
                "Precision is 100%, and recall is spam's share of the mail",
                "It is the reverse. Precision is the share of the flagged mail that is spam.",
            ),
        ],
    ),
]
