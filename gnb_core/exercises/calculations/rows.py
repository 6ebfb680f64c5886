"""Lessons 01 to 03: load, split and group."""

from random import Random

from gnb_core.exercises.calculations.problem import (
    Problem,
    added,
    calculation,
    divided,
    listed,
    number,
)
from gnb_core.exercises.lessons.lesson_01 import column
from gnb_core.exercises.lessons.lesson_02 import accuracy
from gnb_core.exercises.lessons.lesson_03 import class_shares, group
from gnb_core.exercises.lessons.samples import Row

TREES = ["ash", "elm", "oak"]


def leaves(random: Random, count: int) -> list[Row]:
    """Rows of a length, a width and a stalk in cm, and a tree."""
    return [
        [*(number(random, size / 2, size * 1.5, 1) for size in (8, 4, 2)), random.choice(TREES)]
        for _ in range(count)
    ]


def as_table(rows: list[Row]) -> list[Row]:
    return [["length", "width", "stalk", "tree"], *rows]


@calculation("01", "A column of the rows")
def _column(random: Random) -> Problem:
    """Positions count from 0. Take the value at that position from every row, and add them."""
    rows, position = leaves(random, 4), random.choice([1, 2])
    values = column(rows, position)
    return Problem(
        "The list `rows` holds these four rows, without the names. "
        f"What is `sum(column(rows, {position}))`?",
        sum(values),
        {
            "You are one column to the left. Positions count from 0.": (
                sum(column(rows, position - 1))
            ),
            "That is the sum of one row. A column has one value from every row.": (
                sum(rows[position][:-1])
            ),
            "You left out the first row. The names are not among the rows.": sum(values[1:]),
        },
        as_table(rows),
        working=[
            f"Position {position} is the {as_table(rows)[0][position]}.",
            f"Sum: {added(*values)}",
        ],
    )


@calculation("01", "Floats and integers")
def _truncated(random: Random) -> Problem:
    """`int` drops everything after the decimal point. It does not round."""
    values = [number(random, 0.1, 7.9, 1) for _ in range(5)]
    return Problem(
        f"Five widths are {listed(values)} cm. By mistake, a program converts each float with "
        "`int`. What is the sum of the five results?",
        sum(map(int, values)),
        {
            "You rounded to the nearest whole number. `int` drops the decimals.": (
                sum(int(value + 0.5) for value in values)
            ),
            "Convert each value first, and add afterwards.": int(round(sum(values), 1)),
        },
        roundings=0,
        working=[
            f"Sum of the integers: {added(*map(int, values))}",
        ],
    )


@calculation("02", "The size of the test set")
def _test_rows(random: Random) -> Problem:
    """Multiply the weight by the number of rows, and round. Those are the training rows. The
    others are the test rows."""
    rows, percent = random.randint(60, 400), random.randint(55, 90)
    while rows * percent % 100 <= 50:  # rounding up shows the mistake, and an exact half is unfair
        rows, percent = random.randint(60, 400), random.randint(55, 90)
    training = round(percent / 100 * rows)
    return Problem(
        f"You split {rows} rows with a weight of {percent / 100}. The number of training rows is "
        "rounded to the nearest whole number. How many test rows are there?",
        rows - training,
        {
            "Those are the training rows. The test rows are the rest.": training,
            "You rounded the training rows down. Round to the nearest.": rows - training + 1,
        },
        roundings=0,
        working=[
            f"Weight times rows: {percent / 100} × {rows} = {percent * rows / 100:g}",
            f"Rounded, that is {training} training rows.",
            f"Test rows: {rows} − {training} = {rows - training}",
        ],
    )


@calculation("02", "Accuracy")
def _accuracy(random: Random) -> Problem:
    """Count the rows where the prediction matches, and divide by the number of rows."""
    actual = random.choices(TREES, k=random.randint(7, 13))
    predicted = [tree if random.random() < 0.6 else random.choice(TREES) for tree in actual]
    share = accuracy(actual, predicted)
    return Problem(
        "A model classified these test rows. What is its accuracy, from 0 to 1?",
        share,
        {
            "That is the error rate. Count the rows that match.": 1 - share,
            "That is the number right. Divide it by the number of rows.": share * len(actual),
            "That is a percentage. Give a number from 0 to 1.": 100 * share,
        },
        [["actual", "predicted"], *zip(actual, predicted, strict=True)],
        working=[
            f"Matching rows, divided by all rows: {divided(share * len(actual), len(actual))}",
        ],
    )


@calculation("03", "A class's share")
def _share(random: Random) -> Problem:
    """Put the rows into one group for each class. Divide the group's size by the number of rows."""
    trees = [*TREES, *random.choices(TREES, k=random.randint(8, 16))]
    random.shuffle(trees)
    groups, tree = group([[name] for name in trees]), random.choice(TREES)
    own = len(groups[tree])
    return Problem(
        f"The classes of the training rows are: {listed(trees)}. You group the rows by class. What "
        f"share of all the rows is in the group {tree}?",
        class_shares(groups)[tree],
        {
            "That is the count. Divide it by the number of rows.": own,
            "You divided by the number of classes. Divide by the number of rows.": own / 3,
            "You divided by the other groups' rows. Divide by all rows.": own / (len(trees) - own),
        },
        working=[
            f"Rows of {tree}, divided by all rows: {divided(own, len(trees))}",
        ],
    )
