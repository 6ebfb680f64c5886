"""Exercises and quiz for py_primer."""

from typing import Any

from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task


@task(
    cases=[(2, 8), (4, 7), (1.25, 6.125), (-3.0, 0.000246), (5.0, 5.0), (1 / 3, 120.0)],
    worked=lambda low, high: f"({shown(low)} + {shown(high)}) / 2",
    hints=[
        "Add the two numbers. Then divide the sum by 2.",
        "Python divides before it adds, so put brackets around the sum.",
        "Start the line with four spaces and the word `return`.",
    ],
    steps=[
        Step("Add the two arguments: `low + high`.", "the sum", "low + high"),
        Step("Divide the whole sum by 2: `return (low + high) / 2`."),
    ],
    mistakes=[
        Mistake(
            lambda low, high: low + high / 2,
            "Python divides before it adds, so only `high` was divided by 2. "
            "Put brackets around `low + high`.",
        ),
        Mistake(lambda low, high: low + high, "Your answer is the sum. Divide it by 2."),
        Mistake(
            lambda low, high: (high - low) / 2,
            "Your answer is half of the distance between the numbers. Add `low` to it.",
        ),
        Mistake(
            lambda low, high: (low + high) // 2,
            "Your answer is rounded down to a whole number, as `//` and `int` do. "
            "Divide with `/`, and keep the decimals.",
        ),
        Mistake(
            lambda low, high: 5,
            "Your function always returns 5. That is right for 2 and 8 only. "
            "Calculate the answer from `low` and `high`.",
        ),
    ],
)
def halfway(low: float, high: float) -> float:
    """Return the number that is halfway between low and high."""
    return (low + high) / 2


@task(
    cases=[
        ([5, 1, 7], 3),
        ([4, 6, 2, 4], 4),
        ([1.5, 0.2], 2.0),
        ([6.25, 1.4, 4.9, 6.25, 4.5, 4.75], 4.5),
        ([0.0, -2.5, 3.125, -1.0, -0.5], -1.0),
    ],
    worked=lambda values, limit: "; ".join(
        f"{shown(value)} is {'' if value > limit else 'not '}above {shown(limit)}"
        for value in values
    ),
    hints=[
        "Start with an empty list, `kept = []`. Then write `for value in values:`.",
        "Inside the loop, write `if value > limit:`. Inside the `if`, write `kept.append(value)`.",
        "Return `kept` after the loop. `return` must have the same indentation as `for`.",
    ],
    steps=[
        Step(
            "Start with `kept = []`. Loop with `for value in values:`, and under `if value > "
            "limit:` write `kept.append(value)`. After the loop, return `kept`."
        ),
    ],
    mistakes=[
        Mistake(
            lambda values, limit: [v for v in values if v >= limit],
            "Your list also has the values that equal the limit. Compare with `>`, not `>=`.",
        ),
        Mistake(
            lambda values, limit: [v for v in values if v < limit],
            "Your list has the values below the limit. `value > limit` is true for those above it.",
        ),
        Mistake(
            lambda values, limit: list(values),
            "Your list has every value. Append a value only when `value > limit`: "
            "the line with `append` must be inside the `if`.",
        ),
        Mistake(
            lambda values, limit: [v > limit for v in values],
            "Your list has `True` and `False`. Use the comparison in an `if`, "
            "and append the value itself.",
        ),
        Mistake(
            lambda values, limit: len(values_above(values, limit)),
            "Your answer is how many values are above the limit. Return a list of those values.",
        ),
        Mistake(
            lambda values, limit: values_above(values[-1:], limit),
            "Only the last value has an effect. Make the empty list once, before the loop. "
            "Put the `if` and the `append` inside the loop.",
        ),
        Mistake(
            lambda values, limit: sorted(values_above(values, limit)),
            "Your answer has the right values, but they are sorted. Keep their order.",
        ),
    ],
)
def values_above(values: list[float], limit: float) -> list[float]:
    """Return a new list of the values that are greater than limit, in the same order."""
    kept = []
    for value in values:
        if value > limit:
            kept.append(value)
    return kept


Rectangles = list[tuple[float, float]]


@task(
    cases=[
        ([(2, 3), (4, 5)],),
        ([(1.5, 0.25)],),
        ([(3, 7), (3, 7), (6, 1)],),
        ([(4.913, 1.8207), (0.5, 2.25), (6.1, 0.0), (1 / 3, 0.4)],),
    ],
    worked=lambda rectangles: " + ".join(f"{shown(a)} * {shown(b)}" for a, b in rectangles),
    hints=[
        "Start with `total = 0`, before the loop.",
        "`for length, width in rectangles:` gives you the two numbers of each rectangle.",
        "Inside the loop, write `total += length * width`. Return `total` after the loop.",
    ],
    steps=[
        Step(
            "Loop with `for length, width in rectangles:`. One area is `length * width`.",
            "each rectangle's area",
            "length * width",
        ),
        Step(
            "Set `total = 0` before the loop, add each area to it with `+=`, and return `total` "
            "after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda rectangles: total_area(rectangles[-1:]),
            "Your answer is the area of the last rectangle only. Write `total = 0` before the "
            "loop. Inside the loop, add each area with `+=`.",
        ),
        Mistake(
            lambda rectangles: sum(length + width for length, width in rectangles),
            "Your answer is the sum of all the lengths and widths. An area is `length * width`.",
        ),
        Mistake(
            lambda rectangles: [length * width for length, width in rectangles],
            "Your answer is a list of the areas. Add them, and return one number.",
        ),
        Mistake(
            lambda rectangles: total_area(rectangles) + 1,
            "Your answer is always too large by 1. A total starts at 0.",
        ),
        Mistake(
            lambda rectangles: sum(r[0] for r in rectangles) * sum(r[1] for r in rectangles),
            "Your answer is the total length times the total width. Multiply the two numbers of "
            "each rectangle first. Then add the areas.",
        ),
    ],
)
def total_area(rectangles: Rectangles) -> float:
    """Return the sum of the areas. Each rectangle is a tuple: (length, width)."""
    total: float = 0
    for length, width in rectangles:
        total += length * width
    return total


@task(
    cases=[
        (["cat", "dog", "cat"],),
        (["rye"],),
        (["oat", "oat", "rye", "wheat", "oat", "rye", "oat"],),
        (["B", "a", "ab", "b", "a", "a"],),
    ],
    worked=lambda names: "; ".join(
        f"{shown(name)} makes its count {names[: position + 1].count(name)}"
        for position, name in enumerate(names)
    ),
    hints=[
        "Start with an empty dict, `counts = {}`. Then write `for name in names:`.",
        "A new name has no count yet. Under `if name not in counts:`, write `counts[name] = 0`.",
        "After the `if`, but inside the loop, write `counts[name] += 1`. "
        "Return `counts` after the loop.",
    ],
    steps=[
        Step(
            "Start with `counts = {}`, and loop with `for name in names:`. If `name not in "
            "counts`, set `counts[name] = 0`. Then, for every name, do `counts[name] += 1`. After "
            "the loop, return `counts`."
        ),
    ],
    mistakes=[
        Mistake(
            lambda names: dict.fromkeys(names, 1),
            "Every count is 1. Set a count to 0 only when the name is new. "
            "Add 1 every time, outside the `if`.",
        ),
        Mistake(
            lambda names: dict.fromkeys(names, 0),
            "Every count is 0. Add 1 inside the loop, with `counts[name] += 1`.",
        ),
        Mistake(
            lambda names: {name: names.count(name) - 1 for name in names},
            "Every count is too small by 1. Also count a name the first time that you see it.",
        ),
        Mistake(
            lambda names: {name: names.count(name) + 1 for name in names},
            "Every count is too large by 1. If you add 1 every time, a new name must start at 0.",
        ),
        Mistake(
            lambda names: count_names(names[-1:]),
            "Only the last name is counted. Make the empty dict once, before the loop. "
            "Do the counting inside the loop.",
        ),
        Mistake(
            lambda names: {"name": len(names)},
            'Your only key is the text `"name"`. Write `counts[name]` with no quotes, '
            "so that Python uses the variable.",
        ),
    ],
)
def count_names(names: list[str]) -> dict[str, int]:
    """Return a dict from each name to the number of times that it is in the list."""
    counts = {}
    for name in names:
        if name not in counts:
            counts[name] = 0
        counts[name] += 1
    return counts


@task(
    cases=[([4, 9, 6],), ([7.5, 1.25],), ([3, 8, 1, 6, 5],), (["oat", "wheat", "rye", "corn"],)],
    worked=lambda items: f"the first position is 0, and the last position is {len(items) - 1}",
    hints=[
        "A `NameError` means that Python does not know a name. Compare the spelling of each name.",
        "A list of 3 items has the positions 0, 1 and 2. Position 3 gives an `IndexError`.",
        "The first item is `items[0]`, and the last item is `items[-1]`.",
    ],
    steps=[
        Step("It is `items[0]`.", "the first item", "items[0]"),
        Step("It is `items[-1]`.", "the last item", "items[-1]"),
        Step("Return both on one line, the first and then the last, with a comma between them."),
    ],
    mistakes=[
        Mistake(
            lambda items: (items[1], items[-1]),
            "Your first value is the second item. Positions count from 0.",
        ),
        Mistake(
            lambda items: (items[0], len(items)),
            "Your second value is the length of the list. The last item is `items[-1]`.",
        ),
        Mistake(
            lambda items: (items[-1], items[0]),
            "The two values are in the wrong order. Return the first item, then the last item.",
        ),
        Mistake(
            lambda items: (min(items), max(items)),
            "Your answer gives the smallest item and the largest item. Choose the items by "
            "position.",
        ),
        Mistake(
            lambda items: items[0],
            "Your answer is only the first item. Return both values in one line, with a comma "
            "between.",
        ),
    ],
)
def first_and_last(items: list[Any]) -> tuple[Any, Any]:
    """Return two values: the first item of the list, and the last item."""
    first = items[0]
    last = items[-1]
    return first, last


QUIZ = [
    Question(
        "The function `double(x)` has only one line, `print(2 * x)`. "
        "What is `y` after `y = double(4)`?",
        right=("`None`", "`print` only shows the 8. A function with no `return` returns `None`."),
        wrong=[
            ("8", "You see 8 on the screen, but `y` gets it only if the function returns it."),
            ("4", "4 is the argument. `y` gets the value that the function returns."),
        ],
    ),
    Question(
        "`ages` is the list `[18, 21]`. What does `ages[2]` give?",
        right=("An `IndexError`", "The positions are 0 and 1. There is no position 2."),
        wrong=[
            ("21", "That is `ages[1]`, or `ages[-1]`. Positions count from 0."),
            ("`None`", "Python stops with an error when a position does not exist."),
        ],
    ),
    Question(
        '`counts` is an empty dict. What does `counts["cat"] += 1` do?',
        right=(
            "It stops with a `KeyError`",
            '`+=` needs the old value, and there is none. First write `counts["cat"] = 0`.',
        ),
        wrong=[
            ("It sets the count to 1", "Python does not start a new key at 0. You must do that."),
            ("It does nothing", "Python tries to read the old value, and that is an error."),
        ],
    ),
]
