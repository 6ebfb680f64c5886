"""Exercises and quiz for 02_split."""

import random
from collections.abc import Callable
from typing import Any

from gnb_core.exercises.compare import plain
from gnb_core.exercises.lessons.samples import Row
from gnb_core.exercises.task import Function, Mistake, Question, task


def _numbered(count: int) -> list[Row]:
    return [[float(i), "a" if i < count / 2 else "b"] for i in range(count)]


def _split_facts(function: Function, rows: list[Row], weight: float, seed: int) -> dict[str, Any]:
    """Any fair shuffle is right, so a split is judged by what is true of it."""

    def numbers(seed: int) -> list[list[float]]:
        return [
            [float(plain(row)[0]) for row in plain(side)] for side in function(rows, weight, seed)
        ]

    try:
        train, test = numbers(seed)
        twins = [len(side) for side in function([[*rows[0]] for _ in rows], weight, seed)]
        first = plain(plain(function(rows, weight, seed)[0])[0])
        others = [numbers(other) for other in range(seed + 1, seed + 9)]
    except (TypeError, ValueError, IndexError, KeyError):
        return {"returns two lists of rows": False}
    splits, everything = [[train, test], *others], [row[0] for row in rows]
    return {
        "returns two lists of rows": True,
        "numbers stay numbers": not isinstance(first[0], str),
        "a row is on both sides": any(set(a) & set(b) for a, b in splits),
        "every row is used once": all(sorted(a + b) == everything for a, b in splits),
        "identical rows are all kept": sum(twins) == len(rows),
        "training rows": len(train),
        "shuffles first": any(a + b != everything for a, b in splits),
        "same seed, same split": numbers(seed) == [train, test],
        "other seed, other split": any(set(a) != set(train) for a, _ in others),
    }


def _cutter(
    cut: Callable[[list[Row], int], Any] = lambda rows, size: (rows[:size], rows[size:]),
    size: Callable[[float], int] = round,
    shuffle: Callable[[int], int | None] = lambda seed: seed,
) -> Function:
    """A split that is right except for the part that is passed in."""
    return lambda rows, weight, seed: cut(
        random.Random(shuffle(seed)).sample(rows, len(rows)), size(weight * len(rows))
    )


def _cut_as_text(rows: list[Row], size: int) -> Any:
    """What a NumPy array makes of rows that hold both numbers and a word."""
    texts = [[str(value) for value in row] for row in rows]
    return texts[:size], texts[size:]


@task(
    cases=[(_numbered(5), 0.6, 0), (_numbered(10), 0.78, 1), (_numbered(40), 0.31, 7)],
    facts=_split_facts,
    hints=[
        "There are three steps: put the rows in a random order, work out a size, and cut.",
        "`order = np.random.RandomState(seed).permutation(len(rows))` gives shuffled positions, "
        "and `[rows[i] for i in order]` is a new list in that order.",
        "With `size = round(weight * len(rows))`, return `shuffled[:size], shuffled[size:]`.",
    ],
    mistakes=[
        Mistake(
            _cutter(lambda rows, size: (rows[:size], rows[size - 1 :])),
            "Some test rows are also training rows, so the test would flatter the model. "
            "Shuffle once and cut once: the test rows start where the training rows end.",
        ),
        Mistake(
            _cutter(lambda rows, size: (rows[:size], rows[size + 1 :])),
            "Some rows are lost or used twice. `[:size]` stops just before `size`, "
            "so the other side is `[size:]`.",
        ),
        Mistake(
            _cutter(lambda rows, size: (rows[size:], rows[:size])),
            "The sides are swapped. `weight` is the share that trains, and training comes first.",
        ),
        Mistake(
            _cutter(size=int),
            "`int` always rounds down, so 7.8 rows become 7. Use `round`.",
        ),
        Mistake(
            lambda rows, weight, seed: (
                rows[: round(weight * len(rows))],
                rows[round(weight * len(rows)) :],
            ),
            "The rows are cut without being shuffled. Iris is sorted by species, so a whole "
            "species could miss training.",
        ),
        Mistake(
            _cutter(shuffle=lambda seed: None),
            "The same seed gives a different split each time. Start the shuffle from `seed`.",
        ),
        Mistake(
            _cutter(shuffle=lambda seed: 0),
            "Every seed gives the same split. Use the argument `seed`, not a fixed number.",
        ),
        Mistake(
            _cutter(lambda rows, size: rows[:size]),
            "Return two lists of whole rows: the training rows, a comma, then the test rows.",
        ),
        Mistake(
            _cutter(_cut_as_text),
            "NumPy has turned the measurements into text, because each row also holds a word. "
            "Shuffle the positions, and pick the rows with those.",
        ),
        Mistake(
            _cutter(lambda rows, size: (rows[:size], [r for r in rows if r not in rows[:size]])),
            "`not in` loses a row that is identical to a training row, and Iris has such a pair. "
            "Cut one shuffled list in two.",
        ),
    ],
)
def split(rows: list[Row], weight: float, seed: int) -> tuple[list[Row], list[Row]]:
    """Shuffle a copy of the rows. Return round(weight * n) training rows, and the test rows."""
    import numpy as np

    order = np.random.RandomState(seed).permutation(len(rows))
    shuffled = [rows[i] for i in order]
    size = round(weight * len(rows))
    return shuffled[:size], shuffled[size:]


def _right(actual: list[str], predicted: list[str]) -> int:
    return sum(a == p for a, p in zip(actual, predicted, strict=True))


@task(
    cases=[
        (list("abb"), list("aba")),
        (list("aabbc"), list("abbbc")),
        (list("abab"), list("bacc")),
    ],
    hints=[
        "`zip(actual, predicted)` walks through both lists together, a pair at a time.",
        "Count the pairs that are equal, and divide by the number of pairs.",
    ],
    mistakes=[
        Mistake(_right, "That is the number right. Divide it by the number of rows."),
        Mistake(
            lambda a, p: 100 * _right(a, p) / len(a),
            "That is a percentage. Return a share from 0 to 1.",
        ),
        Mistake(
            lambda a, p: 1 - _right(a, p) / len(a),
            "That is the share that is wrong, the error rate. Count the pairs that match.",
        ),
        Mistake(
            lambda a, p: sum(guess in a for guess in p) / len(a),
            "`in` asks whether a class appears anywhere. Compare each prediction with its own row.",
        ),
        Mistake(
            lambda a, p: (a == p) / len(a),
            "On lists, `==` compares the whole lists and gives one answer. Compare pair by pair.",
        ),
    ],
)
def accuracy(actual: list[str], predicted: list[str]) -> float:
    """Return the share of predictions that match the actual class, from 0 to 1."""
    right = 0
    for truth, guess in zip(actual, predicted):
        if truth == guess:
            right += 1
    return right / len(actual)


QUIZ = [
    Question(
        "What goes wrong if you test a model on its own training rows?",
        right=(
            "The score tends to be too hopeful",
            "The model was fitted to those very rows, so it tends to do worse on new ones.",
        ),
        wrong=[
            (
                "The model overfits",
                "Testing leaves a model as it was. It can hide overfitting, but not cause it.",
            ),
            (
                "The score is always 100%",
                "A simple model gets some of its own training rows wrong, as this one does.",
            ),
        ],
    ),
    Question(
        "With a weight of 0.99, your model scores 100%. What have you learnt?",
        right=("Very little", "Only two flowers were tested. A poor model often gets two right."),
        wrong=[
            (
                "More training rows made the model perfect",
                "Over many splits the mean stays near 95%. It is the test that became unreliable.",
            ),
            (
                "Training rows leaked into the test",
                "No leak is needed. A model that is right 95% of the time usually gets two of two.",
            ),
        ],
    ),
    Question(
        "Seed 3 gives a better test accuracy than seed 0. What should you report?",
        right=(
            "The seed that you chose beforehand",
            "A seed is there to make a shuffle repeatable. Picking the best one reports luck.",
        ),
        wrong=[
            (
                "Seed 3, since it trained the better model",
                "Mostly it dealt easier flowers to the test. New flowers will not be so kind.",
            ),
            (
                "Seed 0, since only that one is properly random",
                "Every seed is as good as any other, provided you choose it before you look.",
            ),
        ],
    ),
]
