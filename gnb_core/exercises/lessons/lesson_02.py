"""Exercises and quiz for 02_split."""

import random
from collections.abc import Callable, Iterator
from typing import Any

from gnb_core.exercises.compare import plain
from gnb_core.exercises.lessons.samples import Row
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Function, Mistake, Question, Step, task

TWO_LISTS = (
    "Your answer is not two lists. Return the training rows, a comma, then the test rows: "
    "`return shuffled[:size], shuffled[size:]`."
)
POSITIONS = (
    "Your lists hold single numbers, and not rows. If they are positions, get the row at each "
    "position: `[rows[i] for i in order]`."
)
AS_TEXT = (
    "The measurements have turned into text. NumPy does that to rows that also hold a word. "
    "Shuffle the positions instead, and get the rows with `[rows[i] for i in order]`."
)
NOT_WHOLE = (
    "Your lists hold items that are not whole rows of `rows`. Each item must be one row as it was "
    "given: its measurements, then its class."
)
OVERLAP = (
    "Some test rows are also training rows, so the test score would be too high. Shuffle once and "
    "cut once: the training rows are `shuffled[:size]`, and the test rows are `shuffled[size:]`."
)
LOST = (
    "Some rows are lost, or used twice. Every row must be in exactly one list. `shuffled[:size]` "
    "stops just before `size`, so the other list is `shuffled[size:]`."
)
IDENTICAL = (
    "When two rows are identical, your function loses one, and Iris has such a pair. A test such "
    "as `row not in train` cannot tell them apart. Cut one shuffled list in two instead."
)
SWAPPED = (
    "Your first list has the size that the second should have. `weight` is the share of training "
    "rows, and the training rows come first."
)
ROUNDED_DOWN = (
    "Your training list is one row too short here. `int` and `//` round down, so 7.8 becomes 7. "
    "Use `size = round(weight * len(rows))`."
)
SIZE = "Your training list has the wrong number of rows. It needs `round(weight * len(rows))`."
IN_ORDER = (
    "The rows are still in their first order. Shuffle them, and then cut the shuffled list. Iris "
    "is sorted by species, so without a shuffle a whole species could be missing from training."
)
UNREPEATABLE = (
    "The same seed gives a different split each time. Start the shuffle from `seed`, as in "
    "`np.random.RandomState(seed).permutation(len(rows))`."
)
SAME_ROWS = (
    "Every seed gives the same training rows. Use the argument `seed` for the shuffle, and "
    "shuffle before you cut."
)


def _numbered(count: int) -> list[Row]:
    return [[i + 0.25, "a" if i < count / 2 else "b"] for i in range(count)]


def _split_facts(
    function: Function, rows: list[Row], weight: float, seed: int
) -> Iterator[tuple[bool, str]]:
    """Any fair shuffle is right, so a split is judged by what is true of it."""

    def sides(rows: list[Row], seed: int) -> list[list[Any]]:
        answer = plain(function(rows, weight, seed))
        both = [plain(side) for side in answer] if isinstance(answer, list) else []
        is_pair = len(both) == 2 and all(isinstance(side, list) for side in both)
        return [[plain(row) for row in side] for side in both] if is_pair else []

    def texts(items: list[Any]) -> list[str]:
        return sorted(shown(item) for item in items)

    splits = [sides(rows, seed)]
    yield bool(splits[0]), TWO_LISTS
    train, test = splits[0]
    size, items = round(weight * len(rows)), train + test
    yield not items or not all(isinstance(item, int) for item in items), POSITIONS
    yield not set(texts(items)) & set(texts([[*map(str, row)] for row in rows])), AS_TEXT
    yield set(texts(items)) <= set(texts(rows)), NOT_WHOLE
    # Checked early, so that each later fact is also true of the answer that the learner is shown.
    yield all(sides(rows, seed) == splits[0] for _ in range(3)), UNREPEATABLE
    splits += filter(None, (sides(rows, other) for other in range(seed + 1, seed + 9)))
    yield not any(set(texts(a)) & set(texts(b)) for a, b in splits), OVERLAP
    yield all(texts(a + b) == texts(rows) for a, b in splits), LOST
    yield len(train) == size or len(test) != size, SWAPPED
    yield len(train) == size or len(train) != int(weight * len(rows)), ROUNDED_DOWN
    yield len(train) == size, SIZE
    yield any(a + b != rows for a, b in splits), IN_ORDER
    yield any(texts(a) != texts(train) for a, _ in splits), SAME_ROWS
    yield sum(map(len, sides([[*rows[0]] for _ in rows], seed))) == len(rows), IDENTICAL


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
        "There are three steps: put the rows in a random order, calculate the number of training "
        "rows, and cut the list in two.",
        "`order = np.random.RandomState(seed).permutation(len(rows))` gives shuffled positions, "
        "and `[rows[i] for i in order]` is a new list in that order.",
        "With `size = round(weight * len(rows))`, return `shuffled[:size], shuffled[size:]`.",
    ],
    steps=[
        Step(
            "`order = np.random.RandomState(seed).permutation(len(rows))` gives shuffled "
            "positions, and `shuffled = [rows[i] for i in order]` gives their rows. With `size = "
            "round(weight * len(rows))`, return `shuffled[:size], shuffled[size:]`."
        ),
    ],
    mistakes=[
        Mistake(_cutter(lambda rows, size: rows[:size]), TWO_LISTS),
        Mistake(_cutter(lambda rows, size: (range(size), range(size, len(rows)))), POSITIONS),
        Mistake(_cutter(_cut_as_text), AS_TEXT),
        Mistake(
            _cutter(lambda rows, size: ([r[:-1] for r in rows[:size]], rows[size:])), NOT_WHOLE
        ),
        Mistake(_cutter(lambda rows, size: (rows[:size], rows[size - 1 :])), OVERLAP),
        Mistake(_cutter(lambda rows, size: (rows[:size], rows[size + 1 :])), LOST),
        Mistake(_cutter(lambda rows, size: (rows[size:], rows[:size])), SWAPPED),
        Mistake(_cutter(size=int), ROUNDED_DOWN),
        Mistake(
            lambda rows, weight, seed: (
                rows[: round(weight * len(rows))],
                rows[round(weight * len(rows)) :],
            ),
            IN_ORDER,
        ),
        Mistake(_cutter(shuffle=lambda seed: None), UNREPEATABLE),
        Mistake(_cutter(shuffle=lambda seed: 0), SAME_ROWS),
        Mistake(
            _cutter(lambda rows, size: (rows[:size], [r for r in rows if r not in rows[:size]])),
            IDENTICAL,
        ),
    ],
    worked=lambda rows, weight, seed: (
        f"shuffle the {len(rows)} rows. The first round({weight} × {len(rows)}) = "
        f"{round(weight * len(rows))} are the training rows, and the others are the test rows."
    ),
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
        (list("abcabca"), list("bbcabca")),
        # Equal words that are not the same object, as in a real table. `is` fails on them.
        (["cat", "dog"], [*map(str.lower, ["CAT", "DOG"])]),
    ],
    hints=[
        "`for truth, guess in zip(actual, predicted)` gives one pair at a time, from the same "
        "position in both lists.",
        "Count the pairs that are equal, and divide by the number of pairs.",
    ],
    steps=[
        Step(
            "Start a count at 0. Loop with `for truth, guess in zip(actual, predicted):`, and add "
            "1 if `truth == guess`.",
            "the number of right predictions",
            "right",
        ),
        Step("After the loop, return that count divided by `len(actual)`."),
    ],
    mistakes=[
        Mistake(
            _right,
            "Your answer is the number of right predictions. Divide it by the number of rows.",
        ),
        Mistake(
            lambda a, p: 100 * _right(a, p) / len(a),
            "Your answer is a percentage. Return a share from 0 to 1.",
        ),
        Mistake(
            lambda a, p: 1 - _right(a, p) / len(a),
            "Your answer is the share of wrong predictions, the error rate. Count the pairs that "
            "are equal.",
        ),
        Mistake(
            lambda a, p: sum(guess in a for guess in p) / len(a),
            "Your answer counts a prediction as right if its class appears anywhere in `actual`. "
            "Compare each prediction with the actual class at the same position.",
        ),
        Mistake(
            lambda a, p: (a == p) / len(a),
            "Your answer is the result of comparing the two whole lists, which gives a single True "
            "or False. Compare one pair at a time, with `zip`.",
        ),
    ],
    worked=lambda a, p: (
        f"the pairs are {list(zip(a, p))}. {_right(a, p)} of the {len(a)} pairs are equal, "
        f"so the answer is {_right(a, p)} / {len(a)}"
    ),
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
            "The score is usually too optimistic",
            "The model was fitted to those same rows, so it usually does worse on new rows.",
        ),
        wrong=[
            (
                "The model overfits",
                "Testing does not change a model. It can hide overfitting, but it cannot cause it.",
            ),
            (
                "The score is always 100%",
                "A simple model gets some of its own training rows wrong, as this one does.",
            ),
        ],
    ),
    Question(
        "With a weight of 0.99, your model scores 100%. What does that tell you?",
        right=("Very little", "Only two flowers were tested. A poor model often gets two right."),
        wrong=[
            (
                "More training rows made the model perfect",
                "Over many splits, the mean stays near 95%. The model is about the same, but the "
                "test is now unreliable.",
            ),
            (
                "Training rows leaked into the test",
                "The score does not show that. A model that is right 95% of the time usually gets "
                "two of two right.",
            ),
        ],
    ),
    Question(
        "Seed 3 gives a better test accuracy than seed 0. What should you report?",
        right=(
            "The seed that you chose beforehand",
            "A seed makes a shuffle repeatable. If you choose the seed with the best score, you "
            "report a lucky result.",
        ),
        wrong=[
            (
                "Seed 3, since it trained the better model",
                "The main reason is that easier flowers went into its test rows. New flowers will "
                "not be easier.",
            ),
            (
                "Seed 0, since only that one is properly random",
                "Every seed is equally good, if you choose it before you see the score.",
            ),
        ],
    ),
]
