"""Exercises and quiz for 01_load."""

from collections.abc import Callable
from typing import Any

from gnb_core.exercises.lessons.samples import PETS, SEEDS, Row
from gnb_core.exercises.task import Mistake, Question, Step, task


def _parser(convert: Callable[[str], Any]) -> Callable[[str], Row]:
    return lambda line: [*map(convert, line.split(",")[:-1]), line.split(",")[-1]]


@task(
    cases=[
        ("5.1,3.5,1.4,0.2,setosa",),
        ("7.0,3.2,4.7,1.4,versicolor",),
        ("20.5,55,dog",),
        ("14.23,0.065,-2,1065,0.0,Pinot Noir",),
    ],
    hints=[
        '`line.split(",")` gives a list of pieces of text.',
        "`pieces[:-1]` is every piece but the last, and `pieces[-1]` is the last.",
        "Start with an empty list, `row = []`. Loop over `pieces[:-1]`, and add each number with "
        "`row.append(float(piece))`. After the loop, append the last piece and return `row`.",
    ],
    steps=[
        Step('Write `pieces = line.split(",")`.', "the pieces of the line", "line.split(',')"),
        Step(
            "Loop with `for piece in pieces[:-1]:`, which leaves out the class. `float(piece)` is "
            "one number.",
            "the measurements as numbers",
            "float(piece)",
        ),
        Step(
            "Start with `row = []`, and append each number in the loop. After the loop, append "
            "the class, `pieces[-1]`, once, and return `row`."
        ),
    ],
    mistakes=[
        Mistake(
            _parser(str),
            "The measurements are still text: '5.1', not 5.1. Convert each one with `float`.",
        ),
        Mistake(
            _parser(lambda piece: int(float(piece))),
            "The measurements have lost their decimals. `int` removes them, so convert with "
            "`float` only.",
        ),
        Mistake(
            lambda line: [float(piece) for piece in line.split(",")[:-1]],
            "The class is missing. Keep the last piece, as text, at the end of the row.",
        ),
        Mistake(
            lambda line: [[float(piece) for piece in line.split(",")[:-1]], line.split(",")[-1]],
            "The numbers are in an inner list. Make one single list: the numbers, then the class.",
        ),
    ],
    worked=lambda line: (
        f"split at the commas: {line.split(',')}. Make a float from every piece but the last. "
        "Keep the last piece as text."
    ),
)
def parse_row(line: str) -> Row:
    """Turn a line of the file into a list: the measurements as floats, then the class."""
    pieces = line.split(",")
    row: Row = []
    for piece in pieces[:-1]:
        row.append(float(piece))
    row.append(pieces[-1])
    return row


@task(
    cases=[
        (PETS[:2], 0),
        (PETS, 1),
        (PETS, 2),
        (SEEDS, 2),
        (SEEDS, 3),
        ([[0.0, "a"], [-1.5, "b"], [0.0, "a"]], 0),
    ],
    hints=[
        "You need one value from every row, so loop over the rows.",
        "From each `row`, take `row[position]`.",
    ],
    steps=[
        Step(
            "Loop with `for row in rows:`. One row's value is `row[position]`.",
            "each row's value",
            "row[position]",
        ),
        Step(
            "Make an empty list before the loop, append each value to it, and return it after the "
            "loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rows, position: rows[position],
            "Your answer is one whole row, `rows[position]`. A column takes `row[position]` from "
            "every row, so loop over the rows.",
        ),
        Mistake(
            lambda rows, position: [row[position - 1] for row in rows],
            "Your answer is the column before the right one. Positions already count from 0, so "
            "use `position` as it is.",
        ),
        Mistake(
            lambda rows, position: [row[position] for row in rows[1:]],
            "The first row's value is missing. These rows have no header, so use all of them.",
        ),
    ],
    worked=lambda rows, position: (
        f"the first row is {rows[0]}, and row[{position}] is {rows[0][position]!r}. "
        "Do the same for every row, and collect the values in a list."
    ),
)
def column(rows: list[Row], position: int) -> list[Any]:
    """Return a list of the value at this position in every row."""
    return [row[position] for row in rows]


QUIZ = [
    Question(
        "You store the measurements as integers. What happens to setosa's petal widths?",
        right=(
            "They all become 0",
            "They are between 0.1 and 0.6 cm. If they are all 0, they do not vary, and no curve "
            "can be fitted to them.",
        ),
        wrong=[
            (
                "They lose a little precision, which hardly matters",
                "Every one is below 1 cm, so the digits after the decimal point are the whole "
                "measurement.",
            ),
            (
                "Python raises an error",
                "`int('0.2')` does. But `int(0.2)` gives 0 with no error, so you may not notice.",
            ),
        ],
    ),
    Question(
        "Which of these is the class in the Iris table?",
        right=("`species`", "It is the column to predict. It is also called the label."),
        wrong=[
            (
                "`petal_length`",
                "That is a feature: something you measure in order to predict the class.",
            ),
            ("One flower", "A flower is a row. Its class is the species that it belongs to."),
        ],
    ),
    Question(
        "Versicolor and virginica overlap in every scatter plot. What follows?",
        right=(
            "Some flowers should get an uncertain answer",
            "Where both species occur, the best answer is a probability for each.",
        ),
        wrong=[
            (
                "The two cannot be told apart",
                "Most of their flowers are outside the overlap, and those are easy to classify.",
            ),
            (
                "The flowers in the overlap are errors and should be removed",
                "They are real flowers. If you remove difficult cases, a classifier looks better "
                "than it is.",
            ),
        ],
    ),
]
