"""Exercises and quiz for 03_group."""

from gnb_core.exercises.lessons.samples import PETS, SEEDS, Row
from gnb_core.exercises.task import Mistake, Question, task


@task(
    cases=[(PETS[:3],), (PETS,), (SEEDS,)],
    hints=[
        "Start with an empty dict, and loop over the rows. A row's class is `row[-1]`.",
        "The first time you meet a class, give it an empty list.",
        "Every time, append the row to its class's list.",
    ],
    mistakes=[
        Mistake(
            lambda rows: {row[-1]: [row] for row in rows},
            "Each class keeps only its last row, because its list starts afresh every time. "
            "Make the list only when the class is new.",
        ),
        Mistake(
            lambda rows: {row[-1]: row for row in rows},
            "Each row replaces the one before. Give each class a list, and append to that.",
        ),
        Mistake(
            lambda rows: {name: own[1:] for name, own in group(rows).items()},
            "Each class loses its first row. Append the row when you make a new list too.",
        ),
        Mistake(
            lambda rows: {row[-1]: rows for row in rows},
            "Every class has all the rows. Each needs a list of its own, not one shared list.",
        ),
        Mistake(
            lambda rows: {name: [row[:-1] for row in own] for name, own in group(rows).items()},
            "The rows have lost their class. Keep them whole: later steps expect it at the end.",
        ),
        Mistake(
            lambda rows: {row[0]: [row] for row in rows},
            "You grouped by the first measurement. The class is the last item, `row[-1]`.",
        ),
        Mistake(
            lambda rows: {name: own[:1] for name, own in group(rows).items()},
            "Each class keeps only its first row. Move `append` out of the `if`.",
        ),
    ],
)
def group(rows: list[Row]) -> dict[str, list[Row]]:
    """Return a dict from each class to the list of its rows, whole and in their order."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        label = row[-1]
        if label not in groups:
            groups[label] = []
        groups[label].append(row)
    return groups


@task(
    cases=[(group(PETS[:3]),), (group(PETS),), (group(SEEDS),)],
    hints=[
        "First find the total number of rows, by adding up the lengths of the lists.",
        "`for label, rows in groups.items()` gives each class with its list.",
    ],
    mistakes=[
        Mistake(
            lambda groups: {name: len(rows) for name, rows in groups.items()},
            "Those are counts. Divide each by the total number of rows.",
        ),
        Mistake(
            lambda groups: {name: len(rows) / len(groups) for name, rows in groups.items()},
            "`len(groups)` is the number of classes. Divide by the number of rows in all of them.",
        ),
        Mistake(
            lambda groups: {name: len(rows) / 100 for name, rows in groups.items()},
            "Our training set happens to have 100 rows. Work out the total from `groups`.",
        ),
        Mistake(
            lambda groups: {name: 100 * share for name, share in class_shares(groups).items()},
            "Those are percentages. Return shares that add up to 1.",
        ),
    ],
)
def class_shares(groups: dict[str, list[Row]]) -> dict[str, float]:
    """Return a dict from each class to its share of all the rows."""
    total = sum(len(rows) for rows in groups.values())
    shares = {}
    for label, rows in groups.items():
        shares[label] = len(rows) / total
    return shares


QUIZ = [
    Question(
        "The histogram of all the petal lengths has two humps. Can normal curves still serve?",
        right=(
            "Yes: each class gets a curve of its own",
            "Three bells in different places add up to humps. Judge each class by itself.",
        ),
        wrong=[
            (
                "No: a normal curve has one hump",
                "It does, but the model never fits one to the pooled rows.",
            ),
            (
                "Yes: with enough rows any histogram becomes normal",
                "More rows would make the two humps clearer. The shape belongs to the flowers.",
            ),
        ],
    ),
    Question(
        "A botanist collects 50 flowers of each species. What do the shares tell you?",
        right=(
            "How the botanist chose to collect",
            "Shares describe the table. They describe a meadow only if it was sampled blindly.",
        ),
        wrong=[
            (
                "That the three are equally common in the wild",
                "The botanist would have stopped at 50 of each, however rare one of them is.",
            ),
            (
                "That the three are equally easy to recognise",
                "A share counts rows. The measurements play no part in it.",
            ),
        ],
    ),
    Question(
        "Which rows should you group in order to build the model?",
        right=("The training rows", "Everything the model knows has to come from them alone."),
        wrong=[
            (
                "All the rows, for better estimates",
                "Then the test rows would have shaped the model, and the test would be unfair.",
            ),
            ("The test rows", "Those stand in for new flowers, whose species you would not know."),
        ],
    ),
]
