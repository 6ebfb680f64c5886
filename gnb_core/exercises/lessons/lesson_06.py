"""Exercises and quiz for 06_test."""

from collections import Counter

from gnb_core.exercises.lessons.lesson_04 import summarize_by_class
from gnb_core.exercises.lessons.lesson_05 import Scores, joint, prior
from gnb_core.exercises.lessons.samples import PETS, PRIORS, SEEDS, SUMMARIES, Row, Summary
from gnb_core.exercises.task import Mistake, Question, task


@task(
    cases=[
        ({"a": 0.7, "b": 0.3},),
        ({"a": 0.2, "b": 0.5, "c": 0.3},),
        ({"c": 1e-9, "a": 3e-8, "b": 2e-40},),
    ],
    hints=[
        "Walk through the classes, and remember the best so far.",
        "Or let `max` do it: `max(scores, key=scores.get)` compares classes by their scores.",
    ],
    mistakes=[
        Mistake(
            lambda s: max(s.values()),
            "That is the largest score. Return the class that it belongs to.",
        ),
        Mistake(
            max,
            "`max(scores)` compares the names, and picks the last in the alphabet. Compare scores.",
        ),
        Mistake(lambda s: min(s, key=s.get), "That is the least probable class."),
        Mistake(
            lambda s: list(s.values()).index(max(s.values())),
            "That is the winner's position. Return its name.",
        ),
        Mistake(
            lambda s: list(s)[-1],
            "You always end on the last class. Keep the best score so far, as well as its class.",
        ),
    ],
)
def most_probable(scores: Scores) -> str:
    """Return the class with the largest score, from a dict of joints or posteriors."""
    largest = max(scores.values())
    winners = [label for label in scores if scores[label] == largest]
    return winners[0]


@task(
    cases=[
        ([x, y], PRIORS, SUMMARIES)
        for x, y in [(4.0, 25.0), (15.0, 40.0), (7.0, 29.0), (4.0, 40.0)]
    ],
    hints=["You have both pieces: `joint` scores each class, and `most_probable` picks one."],
    mistakes=[
        Mistake(
            lambda f, p, s: most_probable(joint(f, dict.fromkeys(p, 1.0), s)),
            "You picked the largest likelihood and forgot the prior. Compare the joints.",
        ),
        Mistake(
            lambda f, p, s: most_probable(p),
            "You picked the largest prior, which ignores the flower. Compare the joints.",
        ),
        Mistake(joint, "Those are the joints. Return the name of the class with the largest."),
        Mistake(
            lambda f, p, s: predict(f[:-1], p, s),
            "The last measurement is left out. A flower has no class at its end, so use all of it.",
        ),
        Mistake(
            lambda f, p, s: max(joint(f, p, s)),
            "`max` of a dict compares the names. Use `most_probable`, which compares the scores.",
        ),
    ],
)
def predict(flower: list[float], priors: Scores, summaries: dict[str, Summary]) -> str:
    """Return the most probable class for one flower's measurements."""
    return most_probable(joint(flower, priors, summaries))


@task(
    cases=[(list("aab"), list("abb")), (list("aaabbc"), list("aacbbb"))],
    hints=[
        "Loop over `zip(actual, predicted)`. Each pair can be a key of a dict.",
        "`counts.get(pair, 0)` gives the count so far, or 0 for a new pair.",
    ],
    mistakes=[
        Mistake(
            lambda a, p: confusion(p, a),
            "Each pair is the wrong way round. The actual class comes first.",
        ),
        Mistake(
            lambda a, p: dict.fromkeys(confusion(a, p), 1),
            "Every count is 1. Add 1 to the count so far, rather than setting it.",
        ),
        Mistake(
            lambda a, p: {pair: n - 1 for pair, n in confusion(a, p).items()},
            "Every count is one short. The first time you meet a pair counts too.",
        ),
        Mistake(
            lambda a, p: Counter((truth, guess) for truth in a for guess in p),
            "Two loops pair every row with every other. Walk through both lists with one `zip`.",
        ),
    ],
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
    ],
    hints=[
        "Train first: `prior` and `summarize_by_class` both take the training rows.",
        "Then make a list with `predict(flower, priors, summaries)` for each flower.",
    ],
    mistakes=[
        Mistake(
            lambda rows, flowers: classify(rows, [row[:-1] for row in rows]),
            "You classified the training rows. Learn from those, then predict `flowers`.",
        ),
        Mistake(
            lambda rows, flowers: classify(rows, flowers)[-1],
            "That is only the last flower's class. Collect every prediction in a list.",
        ),
        Mistake(
            lambda rows, flowers: [
                predict(flower, dict.fromkeys(prior(rows), 1.0), summarize_by_class(rows))
                for flower in flowers
            ],
            "The priors are equal or left out. Estimate them from the training rows.",
        ),
        Mistake(
            lambda rows, flowers: classify(rows, [flower[:-1] for flower in flowers]),
            "The last measurement is left out. A flower has no class at its end, so use all of it.",
        ),
    ],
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
            "They are 29 and 28 of 30. One method gives both, depending on the split.",
        ),
        wrong=[
            ("Theirs, by 4 points", "The gap is one flower, far less than the luck of a split."),
            (
                "Yours, because theirs has overfitted",
                "A high test score is no sign of that. Overfitting makes test scores low.",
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
                "A random 30 of the 150 will mostly be rows that the model has already seen.",
            ),
            (
                "Shuffling changes what the model learnt",
                "The model is fixed once it is trained. The trouble lies in what you test it on.",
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
                "Those results are tests of 30 flowers. With 8 the range grows, on the same data.",
            ),
            (
                r"No, but dividing its width by $\sqrt{1000}$ makes it one",
                "That needs 1,000 independent samples. Reshuffling adds no new flowers.",
            ),
        ],
    ),
]
