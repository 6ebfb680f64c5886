"""Exercises and quiz for 06_test."""

from collections import Counter

from gnb_core.exercises.lessons.lesson_04 import summarize_by_class
from gnb_core.exercises.lessons.lesson_05 import Scores, joint, prior
from gnb_core.exercises.lessons.samples import (
    PETS,
    PRIORS,
    SEED_MODEL,
    SEEDS,
    SUMMARIES,
    Row,
    Summary,
)
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task


@task(
    cases=[
        ({"a": 0.7, "b": 0.3},),
        ({"a": 0.2, "b": 0.5, "c": 0.3},),
        ({"c": 1e-9, "a": 3e-8, "b": 2e-40},),
        ({"b": 0.3, "d": 0.1, "a": 0.2, "c": 0.4},),
        ({"oat": 4.0, "rice": 9.0, "wheat": 2.0, "corn": 6.0},),
    ],
    hints=[
        "`max(scores.values())` gives the largest score.",
        "Loop with `for label, score in scores.items()`. When `score` equals the largest, keep "
        "that `label`.",
    ],
    steps=[
        Step(
            "Write `largest = max(scores.values())`.", "the largest score", "max(scores.values())"
        ),
        Step(
            "Loop with `for label, score in scores.items():`. Test each score with `if score == "
            "largest:`, and under that `if`, return `label` alone."
        ),
    ],
    mistakes=[
        Mistake(
            lambda s: max(s.values()),
            "Your answer is the largest score. Return the class that it belongs to.",
        ),
        Mistake(
            max,
            "Your answer is always the class that is last in the alphabet. `max(scores)` does "
            "that, because it compares the keys. Compare the scores.",
        ),
        Mistake(
            lambda s: min(s, key=s.get),
            "Your answer is the class with the smallest score. You need the largest.",
        ),
        Mistake(
            lambda s: list(s.values()).index(max(s.values())),
            "Your answer is the position of the largest score. Return the name of its class.",
        ),
        Mistake(
            lambda s: list(s)[-1],
            "Your answer is always the last class in the dict. Keep a class only if its score is "
            "the largest. If you keep a best score so far, update it too.",
        ),
    ],
    worked=lambda s: f"the largest score is {max(s.values())}. Its key is the answer.",
)
def most_probable(scores: Scores) -> str:
    """Return the class with the largest score, from a dict of joints or posteriors."""
    largest = max(scores.values())
    winners = []
    for label, score in scores.items():
        if score == largest:
            winners.append(label)
    return winners[0]


@task(
    cases=[
        *(
            ([x, y], PRIORS, SUMMARIES)
            for x, y in [(4.0, 25.0), (15.0, 40.0), (7.0, 29.0), (4.0, 40.0)]
        ),
        ([5.5, 27.0], {"cat": 0.1, "dog": 0.9}, SUMMARIES),
        *(
            (seed, *SEED_MODEL)
            for seed in [[9.0, 2.4, 1.2], [7.8, 2.8, 1.1], [5.5, 3.8, 1.6], [1.0, 6.0, 4.0]]
        ),
    ],
    hints=[
        "You have both functions: `joint` gives each class a score, and `most_probable` chooses "
        "the class with the largest."
    ],
    steps=[
        Step(
            "Write `joints = joint(flower, priors, summaries)`.",
            "the joints",
            "joint(flower, priors, summaries)",
        ),
        Step("Give the joints to `most_probable`, and return its result."),
    ],
    mistakes=[
        Mistake(
            lambda f, p, s: most_probable(joint(f, dict.fromkeys(p, 1.0), s)),
            "Your answers are the classes with the largest likelihood, so the prior has no "
            "effect. Compare the joints.",
        ),
        Mistake(
            lambda f, p, s: most_probable(p),
            "Your answers are the classes with the largest prior, so the flower has no effect. "
            "Compare the joints.",
        ),
        Mistake(
            joint, "Your answer gives the joints. Return the name of the class with the largest."
        ),
        Mistake(
            lambda f, p, s: predict(f[:-1], p, s),
            "Your answers are those that you get without the last measurement. A flower has no "
            "class at its end, so use all of it.",
        ),
        Mistake(
            lambda f, p, s: max(joint(f, p, s)),
            "Your answer is always the class that is last in the alphabet. `max` of a dict does "
            "that, because it compares the keys. Use `most_probable`.",
        ),
    ],
    worked=lambda f, p, s: (
        f"joint(flower, priors, summaries) gives {shown(joint(f, p, s))}. "
        "most_probable of that dict is the answer."
    ),
)
def predict(flower: list[float], priors: Scores, summaries: dict[str, Summary]) -> str:
    """Return the most probable class for one flower's measurements."""
    return most_probable(joint(flower, priors, summaries))


@task(
    cases=[
        (list("aab"), list("abb")),
        (list("aaabbc"), list("aacbbb")),
        (["cat", "dog", "cat", "cat"], ["cat", "cat", "cat", "cat"]),
    ],
    hints=[
        "Loop over `zip(actual, predicted)`. Each pair can be a key of a dict.",
        "`counts.get(pair, 0)` gives the count so far, or 0 for a new pair.",
    ],
    steps=[
        Step(
            "Start with `counts = {}`. Loop with `for pair in zip(actual, predicted):`, and in "
            "the loop write `counts[pair] = counts.get(pair, 0) + 1`. After the loop, return "
            "`counts`."
        ),
    ],
    mistakes=[
        Mistake(
            lambda a, p: confusion(p, a),
            "Each pair is in the wrong order. The actual class comes first.",
        ),
        Mistake(
            lambda a, p: dict.fromkeys(confusion(a, p), 1),
            "Every count is 1. Add 1 to the count so far: `counts[pair] = counts.get(pair, 0) + "
            "1`.",
        ),
        Mistake(
            lambda a, p: {pair: n - 1 for pair, n in confusion(a, p).items()},
            "Every count is 1 too small. The first time that a pair occurs counts too.",
        ),
        Mistake(
            lambda a, p: Counter((truth, guess) for truth in a for guess in p),
            "Your counts pair every actual class with every prediction. Use one loop, over "
            "`zip(actual, predicted)`.",
        ),
    ],
    worked=lambda a, p: (
        f"zip gives the pairs {list(zip(a, p))}. Each different pair is a key, and its value is "
        "the number of times that it occurs."
    ),
)
def confusion(actual: list[str], predicted: list[str]) -> dict[tuple[str, str], int]:
    """Return a dict from each (actual, predicted) pair that occurs to how often it does."""
    counts: dict[tuple[str, str], int] = {}
    for pair in zip(actual, predicted):
        counts[pair] = counts.get(pair, 0) + 1
    return counts


@task(
    cases=[
        (PETS, [[18.0, 50.0], [4.0, 24.0], [4.0, 45.0]]),
        (SEEDS, [[9.0, 2.4, 1.2], [7.5, 2.8, 1.2], [5.5, 3.8, 1.4], [7.6, 2.9, 1.2]]),
        (PETS, [[4.0, 24.0], [4.0, 24.0], [15.0, 25.0], [6.0, 31.3], [9.0, 30.0]]),
    ],
    hints=[
        "First learn from the training rows: `prior` and `summarize_by_class` both take them.",
        "Then make a list with `predict(flower, priors, summaries)` for each flower.",
    ],
    steps=[
        Step("Write `priors = prior(training_rows)`.", "the priors", "prior(training_rows)"),
        Step(
            "Write `summaries = summarize_by_class(training_rows)`.",
            "the summaries",
            "summarize_by_class(training_rows)",
        ),
        Step(
            "Make an empty list. Loop with `for flower in flowers:`, and append `predict(flower, "
            "priors, summaries)`. Return the list after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rows, flowers: classify(rows, [row[:-1] for row in rows]),
            "Your answer gives the predictions for the training rows. Learn from those rows, then "
            "predict each of `flowers`.",
        ),
        Mistake(
            lambda rows, flowers: classify(rows, flowers)[-1],
            "Your answer is only the last flower's class. Collect every prediction in a list.",
        ),
        Mistake(
            lambda rows, flowers: [
                predict(flower, dict.fromkeys(prior(rows), 1.0), summarize_by_class(rows))
                for flower in flowers
            ],
            "Your answers are those that you get with equal priors. Calculate the priors from the "
            "training rows, with `prior`.",
        ),
        Mistake(
            lambda rows, flowers: classify(rows, [flower[:-1] for flower in flowers]),
            "Your answers are those that you get without the last measurement. A flower has no "
            "class at its end, so use all of it.",
        ),
    ],
    worked=lambda rows, flowers: (
        "get priors from prior(training_rows), and summaries from "
        f"summarize_by_class(training_rows). Then predict({flowers[0]}, priors, summaries) is the "
        "first item. Do the same for every flower."
    ),
)
def classify(training_rows: list[Row], flowers: list[list[float]]) -> list[str]:
    """Learn from the training rows, and return a list with the predicted class of each flower."""
    priors = prior(training_rows)
    summaries = summarize_by_class(training_rows)
    return [predict(flower, priors, summaries) for flower in flowers]


QUIZ = [
    Question(
        "On a test of 30 irises, a tutorial's classifier gets 97% and yours 93%. Which is better?",
        right=(
            "These two numbers cannot say",
            "They are 29 and 28 of 30. One method can give both scores, on different splits.",
        ),
        wrong=[
            (
                "Theirs, by 4 points",
                "The difference is one flower. A different split often changes the score by more "
                "than that.",
            ),
            (
                "Yours, because theirs has overfitted",
                "A high test score does not show overfitting. Overfitting makes test scores low.",
            ),
        ],
    ),
    Question(
        "You train once, then reshuffle all 150 rows and test on the last 30. What is wrong?",
        right=(
            "Most of those 30 were training rows",
            "Each new split needs a new model, trained without its test rows.",
        ),
        wrong=[
            (
                "Nothing, since the shuffle is random",
                "Most of a random 30 of the 150 are rows that the model was trained on.",
            ),
            (
                "Shuffling changes what the model learned",
                "The model does not change after training. The problem is the rows that you test "
                "it on.",
            ),
        ],
    ),
    Question(
        "95% of 1,000 splits score from 87% to 100%. Is that the accuracy's margin of error?",
        right=(
            "No: it shows how much one small test varies",
            "It depends on the test size that you chose, and every split reuses the same flowers.",
        ),
        wrong=[
            (
                "Yes: it holds 95% of the results",
                "Those results are tests of 30 flowers. With tests of 8 flowers the range is "
                "wider, on the same data.",
            ),
            (
                r"No, but dividing its width by $\sqrt{1000}$ makes it one",
                "That needs 1,000 independent samples. Reshuffling adds no new flowers.",
            ),
        ],
    ),
]
