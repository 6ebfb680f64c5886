"""Exercises and quiz for 01_load."""

from collections.abc import Callable
from typing import Any

from gnb_core.exercises.lessons.samples import PETS, SEEDS, Row
from gnb_core.exercises.task import Mistake, Question, task


def _parser(convert: Callable[[str], Any]) -> Callable[[str], Row]:
    return lambda line: [*map(convert, line.split(",")[:-1]), line.split(",")[-1]]


@task(
    cases=[("5.1,3.5,1.4,0.2,setosa",), ("7.0,3.2,4.7,1.4,versicolor",), ("20.5,55,dog",)],
    hints=[
        '`line.split(",")` gives a list of pieces of text.',
        "`pieces[:-1]` is every piece but the last, and `pieces[-1]` is the last.",
        "Loop over `pieces[:-1]`, adding `float(piece)` to a new list. Then add the last piece.",
    ],
    mistakes=[
        Mistake(
            _parser(str),
            "The measurements are still text: '5.1', not 5.1. Convert each one with `float`.",
        ),
        Mistake(
            _parser(lambda piece: int(float(piece))),
            "`int` throws away everything after the decimal point. Keep measurements as floats.",
        ),
        Mistake(
            lambda line: [float(piece) for piece in line.split(",")[:-1]],
            "The class is missing. Keep the last piece, as text, at the end of the row.",
        ),
        Mistake(
            lambda line: [[float(piece) for piece in line.split(",")[:-1]], line.split(",")[-1]],
            "The numbers sit in a list of their own. Make one flat list, with the class last.",
        ),
    ],
)
def parse_row(line: str) -> Row:
    """Turn a line of the file into a list: the measurements as floats, then the class."""
    pieces = line.split(",")
    return [float(piece) for piece in pieces[:-1]] + [pieces[-1]]


@task(
    cases=[(PETS[:2], 0), (PETS, 1), (PETS, 2), (SEEDS, 2)],
    hints=[
        "You need one value from every row, so loop over the rows.",
        "From each `row`, take `row[position]`.",
    ],
    mistakes=[
        Mistake(
            lambda rows, position: rows[position],
            "`rows[position]` is one whole row. A column takes one value from every row.",
        ),
        Mistake(
            lambda rows, position: [row[position - 1] for row in rows],
            "You are one place to the left. Positions count from 0 already.",
        ),
        Mistake(
            lambda rows, position: [row[position] for row in rows[1:]],
            "You skipped the first row. These rows have no header, so every one counts.",
        ),
    ],
)
def column(rows: list[Row], position: int) -> list[Any]:
    """Return a list of the value at this position in every row."""
    return [row[position] for row in rows]


QUIZ = [
    Question(
        "You store the measurements as integers. What happens to setosa's petal widths?",
        right=(
            "They all become 0",
            "They run from 0.1 to 0.6 cm. With no variation left, no curve can be fitted to them.",
        ),
        wrong=[
            (
                "They lose a little precision, which hardly matters",
                "Every one is below 1 cm, so the part after the point is the whole measurement.",
            ),
            (
                "Python raises an error",
                "`int('0.2')` does, but `int(0.2)` quietly gives 0, which is worse.",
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
            "Where both species occur, the honest answer is a probability for each.",
        ),
        wrong=[
            (
                "The two cannot be told apart",
                "Most of their flowers lie outside the overlap, and those are easy.",
            ),
            (
                "The flowers in the overlap are errors and should be removed",
                "They are real. Removing hard cases makes a classifier look better than it is.",
            ),
        ],
    ),
]
