"""Exercises and quiz for 03_group."""

from itertools import accumulate

from gnb_core.exercises.lessons.samples import PETS, SEEDS, TWINS, Row
from gnb_core.exercises.task import Mistake, Question, Step, task


@task(
    cases=[(PETS[:3],), (PETS,), (SEEDS,), (TWINS,)],
    hints=[
        "Start with an empty dict, and loop over the rows. A row's class is `row[-1]`.",
        "If the class is not in the dict yet, give it an empty list.",
        "Then, for every row, append the row to the list of its class.",
    ],
    steps=[
        Step(
            "Loop with `for row in rows:`, and write `label = row[-1]`.",
            "each row's class",
            "row[-1]",
        ),
        Step(
            "Make `groups = {}` before the loop. In the loop, if `label not in groups`, set "
            "`groups[label] = []`. Then, for every row, do `groups[label].append(row)`. Return "
            "`groups` after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rows: {row[-1]: [row] for row in rows},
            "Each class has only its last row. Make a class's list only when the class is new, "
            "and append every row to that list.",
        ),
        Mistake(
            lambda rows: {row[-1]: row for row in rows},
            "Each class has one row, its last, in place of a list of rows. Give each class a "
            "list, and append to that list.",
        ),
        Mistake(
            lambda rows: {name: own[1:] for name, own in group(rows).items()},
            "Each class is missing its first row. Append the row also when you have just made a "
            "new list.",
        ),
        Mistake(
            lambda rows: {row[-1]: rows for row in rows},
            "Every class has all the rows. Each class needs its own new list, with only the rows "
            "whose last item is that class.",
        ),
        Mistake(
            lambda rows: {name: [row[:-1] for row in own] for name, own in group(rows).items()},
            "The rows have lost their class. Keep them whole: later steps expect it at the end.",
        ),
        Mistake(
            lambda rows: {row[0]: [row] for row in rows},
            "Your keys are the first measurements. The class is the last item, `row[-1]`.",
        ),
        Mistake(
            lambda rows: {name: own[:1] for name, own in group(rows).items()},
            "Each class has only its first row. `append` must run for every row, and not only "
            "when the class is new.",
        ),
    ],
    worked=lambda rows: (
        f"the first row ends with {rows[0][-1]!r}. That class is new, so it gets an empty list, "
        "and the whole row is appended to it. Do the same for every row."
    ),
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
    cases=[(group(PETS[:3]),), (group(PETS),), (group(SEEDS),), (group(TWINS),)],
    hints=[
        "First find the total number of rows, by adding up the lengths of the lists.",
        "`for label, rows in groups.items()` gives each class with its list.",
    ],
    steps=[
        Step(
            "Loop with `for label, rows in groups.items():`. One class has `len(rows)` rows.",
            "each class's number of rows",
            "len(rows)",
        ),
        Step(
            "Start a total at 0, and add each class's `len(rows)` to it, in a loop of its own.",
            "the number of all the rows",
            "total",
        ),
        Step(
            "In a second loop over `groups.items()`, store `len(rows) / total` in a new dict, "
            "under `label`. Return that dict after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda groups: {name: len(rows) for name, rows in groups.items()},
            "Your answer gives counts. Divide each by the total number of rows.",
        ),
        Mistake(
            lambda groups: {name: len(rows) / len(groups) for name, rows in groups.items()},
            "Each count is divided by the number of classes, `len(groups)`. Divide by the total "
            "number of rows in all the groups.",
        ),
        Mistake(
            lambda groups: {name: len(rows) / 100 for name, rows in groups.items()},
            "Each count is divided by 100, which is the total only for the lesson's training "
            "rows. Calculate the total from `groups`.",
        ),
        Mistake(
            lambda groups: {
                name: len(rows) / total
                for (name, rows), total in zip(
                    groups.items(), accumulate(map(len, groups.values()))
                )
            },
            "Each count is divided by the number of rows so far. Finish the total in one loop, "
            "and then divide in a second loop.",
        ),
        Mistake(
            lambda groups: {name: 100 * share for name, share in class_shares(groups).items()},
            "Your answer gives percentages. Return shares that add up to 1.",
        ),
    ],
    worked=lambda groups: "; ".join(
        f"{label}: {len(rows)} / {sum(map(len, groups.values()))}" for label, rows in groups.items()
    ),
)
def class_shares(groups: dict[str, list[Row]]) -> dict[str, float]:
    """Return a dict from each class to its share of all the rows."""
    total = 0
    for rows in groups.values():
        total += len(rows)
    shares = {}
    for label, rows in groups.items():
        shares[label] = len(rows) / total
    return shares


QUIZ = [
    Question(
        "The histogram of all the petal lengths has two peaks. Can you still use normal curves?",
        right=(
            "Yes: each class gets a curve of its own",
            "Three normal curves in different places add up to a shape with several peaks. Judge "
            "each class by itself.",
        ),
        wrong=[
            (
                "No: a normal curve has one peak",
                "That is true, but the model never fits one curve to all the classes together.",
            ),
            (
                "Yes: with enough rows any histogram becomes normal",
                "More rows would make the two peaks clearer. The shape comes from the flowers, "
                "and not from their number.",
            ),
        ],
    ),
    Question(
        "A botanist collects 50 flowers of each species. What do the shares tell you?",
        right=(
            "How the botanist chose to collect",
            "Shares describe the table. They describe a field only if its flowers were picked at "
            "random.",
        ),
        wrong=[
            (
                "That the three are equally common in the wild",
                "The botanist would have collected 50 of each, even if one species is rare.",
            ),
            (
                "That the three are equally easy to recognise",
                "A share counts rows. It does not use the measurements.",
            ),
        ],
    ),
    Question(
        "Which rows should you group in order to build the model?",
        right=("The training rows", "The model must learn from the training rows only."),
        wrong=[
            (
                "All the rows, for better estimates",
                "Then the test rows would have changed the model, and the test would be unfair.",
            ),
            ("The test rows", "Those represent new flowers, whose species you would not know."),
        ],
    ),
]
