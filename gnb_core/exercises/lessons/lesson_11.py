"""Exercises and quiz for 11_your_own_data."""

from collections.abc import Callable
from typing import Any

from gnb_core.exercises.lessons.samples import Summary
from gnb_core.exercises.task import Mistake, Question, Step, task


@task(
    cases=[
        (list("abbb"),),
        (list("ccabcbc"),),
        (list("aaaaaaaaab"),),
        (list("zaaab"),),
        (["cat", "ant", "bee", "dog", "dog", "eel"],),
        (["cat", "cow", "cat"],),
    ],
    worked=lambda labels: (
        f"the most common label has {max(map(labels.count, labels))} of the {len(labels)} rows"
    ),
    hints=[
        "`labels.count(label)` says how many rows have that label.",
        "Find the largest of those counts, and divide it by the number of rows.",
    ],
    steps=[
        Step(
            "Loop with `for label in set(labels):`, and append `labels.count(label)` to a list.",
            "each label's count",
            "labels.count(label)",
        ),
        Step("After the loop, take `max` of the counts.", "the largest count", "max(counts)"),
        Step("Return the largest count divided by `len(labels)`."),
    ],
    mistakes=[
        Mistake(
            lambda labels: 1 / len(set(labels)),
            "Your answer is 1 divided by the number of classes. Use the count of the most common "
            "class.",
        ),
        Mistake(
            lambda labels: max(map(labels.count, labels)),
            "Your answer is a count. Divide it by the number of rows.",
        ),
        Mistake(
            lambda labels: max(labels, key=labels.count),
            "Your answer is the commonest class. Return the share of the rows that it has.",
        ),
        Mistake(
            lambda labels: labels.count(max(labels)) / len(labels),
            "Your answer is the share of the last label in the alphabet, which `max(labels)` "
            "gives. Compare the counts.",
        ),
    ],
)
def guessing_accuracy(labels: list[str]) -> float:
    """Return the share of the labels that you get right by always naming the commonest."""
    counts = []
    for label in set(labels):  # each different label once
        counts.append(labels.count(label))
    return max(counts) / len(labels)


def _distance(over_classes: Any, over_features: Any, z: Any) -> Callable[..., float]:
    return lambda row, summaries: over_classes(
        over_features(z(x - mean, sd) for x, (mean, sd) in zip(row, summary))
        for summary in summaries.values()
    )


def _strangeness_worked(row: list[float], summaries: dict[str, Summary]) -> str:
    parts = [
        f"{name}: the largest of "
        + ", ".join(f"|{x:g} - {mean:g}| / {sd:g}" for x, (mean, sd) in zip(row, summary))
        for name, summary in summaries.items()
    ]
    return f"{'; '.join(parts)}. Then take the smallest of those"


CURVES = {"cat": [(4.0, 1.0), (25.0, 2.0)], "dog": [(20.0, 8.0), (50.0, 10.0)]}


@task(
    cases=[
        ([5.0, 19.0], CURVES),
        ([24.0, 35.0], CURVES),
        ([4000.0, 26.0], CURVES),
        ([9.0, 28.0], {"cat": [(4.0, 3.0), (25.0, 2.0)], "dog": [(20.0, 6.0), (50.0, 7.0)]}),
    ],
    worked=_strangeness_worked,
    hints=[
        "For one class, `zip(row, summary)` pairs each value with its `(mean, sd)`.",
        "Take `max` of `abs(x - mean) / sd` over the features, then `min` over the classes.",
    ],
    steps=[
        Step(
            "Loop with `for summary in summaries.values():`, and inside it `for x, pair in "
            "zip(row, summary):`. With `mu, sigma = pair`, one size is `abs(x - mu) / sigma`.",
            "the size of the z-score for every class and every feature",
            "abs(x - mu) / sigma",
        ),
        Step(
            "Start a new, empty list for each class, and append that class's sizes. After the "
            "inner loop, take its `max`.",
            "each class's distance",
            "max(sizes)",
        ),
        Step(
            "Append each class's distance to one list. After both loops, return the `min` of that "
            "list."
        ),
    ],
    mistakes=[
        Mistake(
            _distance(min, max, lambda gap, sd: gap / sd),
            "A value far below the mean is strange too. Use `abs`.",
        ),
        Mistake(
            _distance(min, max, lambda gap, sd: abs(gap)),
            "Your distance is in the feature's own units. Divide by the standard deviation.",
        ),
        Mistake(
            _distance(max, max, lambda gap, sd: abs(gap) / sd),
            "Your answer is the farthest class. A row only has to resemble one, so take the "
            "nearest.",
        ),
        Mistake(
            _distance(min, min, lambda gap, sd: abs(gap) / sd),
            "Your answer uses each class's smallest z-score. Use its largest: one odd value is "
            "enough.",
        ),
    ],
)
def strangeness(row: list[float], summaries: dict[str, Summary]) -> float:
    """Return the row's distance from the nearest class. A distance is the largest |z-score|."""
    distances = []
    for summary in summaries.values():
        sizes = []
        for x, pair in zip(row, summary):
            mu, sigma = pair
            sizes.append(abs(x - mu) / sigma)
        distances.append(max(sizes))
    return min(distances)


QUIZ = [
    Question(
        "Of all loans, 4% go unpaid. A model predicts whether a loan is paid, and it is 96% "
        "accurate. Is it good?",
        right=(
            "The accuracy does not show it",
            "Always saying 'paid' also gets 96%. Look at the recall of the unpaid loans.",
        ),
        wrong=[
            (
                "Yes: it is far above the 50% of a coin",
                "The baseline is to guess the most common class, and that gets 96% here.",
            ),
            (
                "Yes: it finds 96% of the unpaid loans",
                "That would be the recall. A model that finds none of them is 96% accurate too.",
            ),
        ],
    ),
    Question(
        "In cross-validation, `treatment_given` predicts a diagnosis perfectly. Should you use it?",
        right=(
            "No: it is only known after the diagnosis",
            "It is a leak. A new patient, who has no diagnosis yet, has no treatment either.",
        ),
        wrong=[
            (
                "Yes: cross-validation would have exposed a leak",
                "The test rows hold the leak just as the training rows do.",
            ),
            (
                "No: a perfect score always means overfitting",
                "The score is from rows that the model never saw. The fault is in the table.",
            ),
        ],
    ),
    Question(
        "A setosa typed in millimetres comes out as virginica with probability 1. Why so sure?",
        right=(
            "A posterior only compares the classes with each other",
            "Every density is tiny. Virginica's is the largest, and the posteriors must sum to 1.",
        ),
        wrong=[
            (
                "The flower is close to virginica's mean",
                "It is dozens of standard deviations from every mean.",
            ),
            (
                "Virginica has the largest prior",
                "The priors are equal, and a prior could hardly move densities this far apart.",
            ),
        ],
    ),
]
