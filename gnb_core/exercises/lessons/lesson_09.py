"""Exercises and quiz for 09_counting."""

import math
from fractions import Fraction
from typing import Any

from gnb_core.exercises.lessons.samples import Row
from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task

SKIES = ["rain", "sunny", "rain", "rain", "fog", "sunny", "rain"]


@task(
    cases=[("sunny", ["sunny", "rain", "sunny"]), ("fog", SKIES), ("rain", SKIES), ("snow", SKIES)],
    hints=[
        "`values.count(value)` says how often the value occurs.",
        "`Fraction(numerator, denominator)` takes two whole numbers. The denominator is the "
        "length of the list.",
    ],
    steps=[
        Step("It is `values.count(value)`.", "the number of matches", "values.count(value)"),
        Step("Return `Fraction(count, len(values))`, where `count` is the number of matches."),
    ],
    mistakes=[
        Mistake(
            lambda v, vs: vs.count(v),
            "Your answer is the count. Divide it by the number of values.",
        ),
        Mistake(
            lambda v, vs: Fraction(vs.count(v), len(set(vs))),
            "Your answer is the count divided by the number of different values. Divide by the "
            "length of the list.",
        ),
        Mistake(
            lambda v, vs: Fraction(len(vs), vs.count(v)),
            "The numerator and the denominator are swapped. Write `Fraction(count, total)`.",
        ),
        Mistake(
            lambda v, vs: Fraction(vs.count(v), len(vs) - vs.count(v)),
            "Your answer is the matches divided by the other values, which is called the odds. "
            "Divide by the number of all the values.",
        ),
        Mistake(
            lambda v, vs: Fraction(vs.count(v), len(vs) - 1),
            "Your answer is the count divided by n - 1. A share divides by n.",
        ),
        Mistake(
            lambda v, vs: Fraction({own: vs.count(own) for own in vs}[v], len(vs)),
            "A value that never occurs is not a key of your dict. Its count is 0: use "
            "`.get(value, 0)`.",
        ),
        Mistake(
            lambda v, vs: 1,
            "Your answer is always 1. That happens if every item counts as a match. For example, "
            "`for value in values` replaces the `value` that you are looking for, so a loop needs "
            "another name.",
        ),
    ],
    worked=lambda v, vs: (
        f"{vs.count(v)} of the {len(vs)} values are {v!r}: Fraction({vs.count(v)}, {len(vs)})"
    ),
    exact=True,
)
def value_share(value: Any, values: list[Any]) -> Fraction:
    """Return the share of the list that equals value, as a Fraction."""
    return Fraction(values.count(value), len(values))


# Both columns hold the same two values, so that counting in the wrong column shows.
PATIENTS: list[Row] = [
    ["yes", "yes", "flu"],
    ["no", "yes", "cold"],
    ["yes", "no", "flu"],
    ["yes", "yes", "cold"],
    ["no", "yes", "flu"],
]
LOANS: list[Row] = [
    ["rents", "young", "city", "late"],
    ["owns", "old", "town", "paid"],
    ["rents", "old", "city", "paid"],
    ["owns", "young", "farm", "paid"],
    ["rents", "old", "town", "late"],
    ["owns", "old", "city", "paid"],
    ["owns", "young", "city", "late"],
]


def _own(rows: list[Row], label: str) -> list[Row]:
    return [row for row in rows if row[-1] == label]


def _prior(rows: list[Row], label: str) -> Fraction:
    return Fraction(len(_own(rows, label)), len(rows))


def _shares(day: Row, rows: list[Row]) -> list[Fraction]:
    return [value_share(value, [row[j] for row in rows]) for j, value in enumerate(day)]


@task(
    cases=[
        (["yes", "no"], PATIENTS, "flu"),
        (["no", "yes"], PATIENTS, "cold"),
        (["rents", "old", "city"], LOANS, "paid"),
        (["owns", "young", "farm"], LOANS, "late"),
        (["no", "yes", "no", "yes"], [row[:2] + row for row in PATIENTS], "flu"),
    ],
    hints=[
        "Keep the class's own rows: `own = [row for row in rows if row[-1] == label]`.",
        "Start from the prior, `Fraction(len(own), len(rows))`.",
        "Loop with `for position, value in enumerate(day)`. Collect that column of `own`, and "
        "multiply by `value_share(value, values)`.",
    ],
    steps=[
        Step(
            "Write `own = [row for row in rows if row[-1] == label]`.",
            "the class's own rows",
            "[row for row in rows if row[-1] == label]",
        ),
        Step(
            "It is the class's share of the rows, `Fraction(len(own), len(rows))`.",
            "the prior",
            "Fraction(len(own), len(rows))",
        ),
        Step(
            "Loop with `for position, value in enumerate(day):`. Take one column of the class's "
            "own rows, `values = [row[position] for row in own]`, and call `value_share(value, "
            "values)`.",
            "the share of each of the day's values",
            "value_share(value, [row[position] for row in own])",
        ),
        Step(
            "Start a product from the prior, before the loop. Multiply it by each share with "
            "`*=`, and return it after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda d, r, c: math.prod(_shares(d, _own(r, c))),
            "Your answer is the likelihood. Multiply it by the prior, the class's share of all the "
            "rows.",
        ),
        Mistake(
            lambda d, r, c: _prior(r, c) * math.prod(_shares(d, r)),
            "Your shares are counted in all the rows. Count in the class's own rows only.",
        ),
        Mistake(
            lambda d, r, c: _prior(r, c) + sum(_shares(d, _own(r, c))),
            "Your answer is the prior plus the shares. Multiply them, with `*=`.",
        ),
        Mistake(
            lambda d, r, c: _prior(r, c) * sum(_shares(d, _own(r, c))),
            "Your answer is the prior times the sum of the shares. All the values must occur "
            "together, so multiply the shares.",
        ),
        Mistake(
            lambda d, r, c: counted_joint(d, r, c) * _prior(r, c) ** len(d),
            "Your answer has one extra factor of the prior for each feature. Divide each count by "
            "the number of the class's own rows, and not of all the rows. Multiply by the prior "
            "once, outside the loop.",
        ),
        Mistake(
            lambda d, r, c: _prior(r, c) * _shares(d, _own(r, c))[-1],
            "Only the last feature is in your product. Start the product once, before the loop, "
            "and multiply into it with `*=`.",
        ),
        Mistake(
            lambda d, r, c: counted_joint(d, r, c) * len(r),
            "Your answer has the number of the class's rows in place of the prior. Divide that "
            "number by `len(rows)`.",
        ),
        Mistake(
            lambda d, r, c: counted_joint([d[j] for j in range(4)], r, c),
            "Your function works only with four features, as in the tennis table. Loop over "
            "`enumerate(day)`, which works for any number.",
        ),
        Mistake(
            lambda d, r, c: Fraction(r.count([*d, c]), len(r)),
            "Your answer is the share of rows that match in every feature at once, and most days "
            "have no such row. Count each feature separately, and multiply the shares.",
        ),
        Mistake(
            lambda d, r, c: (
                _prior(r, c)
                * math.prod(value_share(True, [v in row for row in _own(r, c)]) for v in d)
            ),
            "Your shares count a value in any column, as `value in row` does. Look only at the "
            "feature's own position.",
        ),
    ],
    worked=lambda d, r, c: (
        f"{len(_own(r, c))} of the {len(r)} rows end with {c!r}, so the prior is {_prior(r, c)}. "
        f"In those rows, the shares of {d}, each in its own column, are "
        f"{shown(_shares(d, _own(r, c)))}. Multiply the prior and the shares."
    ),
)
def counted_joint(day: Row, rows: list[Row], label: str) -> Fraction:
    """Return the prior of the class `label`, times its share of each of the day's values."""
    own = [row for row in rows if row[-1] == label]
    result = Fraction(len(own), len(rows))
    for position, value in enumerate(day):
        result *= value_share(value, [row[position] for row in own])
    return result


@task(
    cases=[(0, 5, 3, 1), (3, 5, 2, 1), (4, 9, 3, 2), (2, 7, 4, 0)],
    hints=[
        "The numerator is the count plus `alpha`.",
        "`alpha` is added to each of the `k` counts, so the denominator is the total plus `alpha "
        "* k`. Use brackets.",
    ],
    steps=[
        Step("It is `count + alpha`.", "the numerator", "count + alpha"),
        Step(
            "Each of the `k` counts grows by `alpha`, so it is `total + alpha * k`.",
            "the denominator",
            "total + alpha * k",
        ),
        Step("Return the numerator divided by the denominator, with brackets around each."),
    ],
    mistakes=[
        Mistake(
            lambda n, total, k, a: (n + a) / total,
            "`alpha` is in your numerator but not in your denominator, so the shares would add up "
            "to more than 1. Add `alpha * k` to the total.",
        ),
        Mistake(
            lambda n, total, k, a: (n + a) / (total + a),
            "Your denominator adds `alpha` only once. It is added to each of the `k` counts, so "
            "add `alpha * k` to the total.",
        ),
        Mistake(
            lambda n, total, k, a: (n + 1) / (total + k),
            "Your answer is right for `alpha = 1` only. Add `alpha` to the numerator, and `alpha * "
            "k` to the denominator.",
        ),
        Mistake(
            lambda n, total, k, a: (n + a) / (total + k),
            "Your denominator adds `k`. It must add `alpha` for each value, which is `alpha * k`.",
        ),
        Mistake(
            lambda n, total, k, a: n + a / total + a * k,
            "Your answer is `count + alpha / total + alpha * k`, in which Python divides first. "
            "Put brackets around the numerator, and around the denominator.",
        ),
        Mistake(
            lambda n, total, k, a: (n + a) / total + a * k,
            "Your answer divides by `total` and then adds `alpha * k`. Put brackets around the "
            "whole denominator.",
        ),
        Mistake(
            lambda n, total, k, a: n + a / (total + a * k),
            "In your answer only `alpha` is divided. Put brackets around `count + alpha`.",
        ),
        Mistake(
            lambda n, total, k, a: n / total if n else laplace(n, total, k, a),
            "Only a count of 0 is corrected. Correct every count, so that the shares add up to 1.",
        ),
        Mistake(
            lambda n, total, k, a: n / (total + a * k),
            "A count of 0 still gives 0. Add `alpha` to the count too.",
        ),
    ],
    worked=lambda n, total, k, a: f"({n} + {a}) / ({total} + {a} × {k})",
)
def laplace(count: int, total: int, k: int, alpha: float) -> float:
    """Return the share count / total, after adding alpha to each of k values' counts."""
    return (count + alpha) / (total + alpha * k)


def _factors(present: list[bool], chances: list[float]) -> list[float]:
    return [p if here else 1 - p for here, p in zip(present, chances, strict=True)]


@task(
    cases=[
        ([True, False], [0.8, 0.3]),
        ([False, False], [0.1, 0.6]),
        ([True, False, True], [0.5, 0.75, 0.2]),
        ([True, False, False, True], [1 / 7, 1 / 7, 0.001, 1.0]),
    ],
    hints=[
        "Start from 1, and loop with `for position, p in enumerate(chances)`.",
        "Multiply by `p` if `present[position]` is true, and otherwise by `1 - p`.",
    ],
    steps=[
        Step(
            "Set `result = 1`, and loop with `for position, p in enumerate(chances):`. Under `if "
            "present[position]:` write `result *= p`, and under its `else:` write `result *= 1 - "
            "p`. Return `result` after the loop."
        ),
    ],
    mistakes=[
        Mistake(
            lambda xs, ps: math.prod(p for x, p in zip(xs, ps, strict=True) if x),
            "The absent features are not in your product, but an absence is also evidence. For "
            "each one, multiply by `1 - p`.",
        ),
        Mistake(
            lambda xs, ps: math.prod(ps),
            "Your answer treats every feature as present. For an absent one, multiply by `1 - p`.",
        ),
        Mistake(
            lambda xs, ps: math.prod(_factors([not x for x in xs], ps)),
            "The two cases are swapped: `p` is for present, and `1 - p` for absent.",
        ),
        Mistake(
            lambda xs, ps: sum(_factors(xs, ps)),
            "Your answer is the sum of the factors. All of them must happen together, so multiply "
            "them.",
        ),
        Mistake(
            lambda xs, ps: 0,
            "Your answer is always 0, so one factor is 0. Start the product from 1. For an absent "
            "feature multiply by `1 - p`: `False` counts as 0.",
        ),
        Mistake(
            lambda xs, ps: _factors(xs, ps)[-1],
            "Only the last feature is in your product. Start the product once, before the loop, "
            "and multiply into it with `*=`.",
        ),
    ],
    worked=lambda xs, ps: " × ".join(
        shown(p) if here else f"(1 − {shown(p)})" for here, p in zip(xs, ps)
    ),
)
def bernoulli_likelihood(present: list[bool], chances: list[float]) -> float:
    """Return the likelihood of a list of True and False, from each one's probability of True."""
    result = 1.0
    for position, p in enumerate(chances):
        if present[position]:
            result *= p
        else:
            result *= 1 - p
    return result


QUIZ = [
    Question(
        "None of a class's 6 rows is red. Colour has 4 possible values. "
        "What is P(red | class) with `alpha=1`?",
        right=("1/10", "The count becomes 0 + 1, and the total becomes 6 + 4."),
        wrong=[
            ("1/7", "The count of each of the four colours grows by 1, so the total grows by 4."),
            ("1/6", "The total must grow too, or the four shares would add up to 10/6."),
            ("0", "That is the share before the correction."),
        ],
    ),
    Question(
        "A classifier's posteriors for one row add up to 1.04. What is the likely cause?",
        right=(
            "It divided by the product of the features' overall shares",
            "The marginal is the sum of the joints. Divide by that, and the total is always 1.",
        ),
        wrong=[
            (
                "The features are not independent within each class",
                "That can make the posteriors wrong, but they would still add up to 1.",
            ),
            (
                "Laplace's correction added too much",
                "It changes the joints, but their shares of their own total still add up to 1.",
            ),
        ],
    ),
    Question(
        "A patient's test result is missing. What does Naive Bayes do with that feature?",
        right=(
            "Leaves its factor out, for every class",
            "The result had some value, and the probabilities of all its values add up to 1.",
        ),
        wrong=[
            (
                "Multiplies by $1 - p$",
                "That is for a test known to be negative. Unknown is not the same as absent.",
            ),
            ("Multiplies by 0", "Then every joint would be 0, and there would be no posterior."),
        ],
    ),
    Question(
        "A Gaussian feature never varies within one class. Does raising `alpha` help?",
        right=(
            "No: `alpha` is added to counts, and a curve has none",
            "A standard deviation of 0 needs a different repair: a small positive value is used "
            "in its place.",
        ),
        wrong=[
            (
                "Yes: it widens the curve",
                "The curve comes from the mean and the standard deviation. `alpha` is in neither.",
            ),
            (
                "Yes: it is added to every density",
                "It is added to counts only. A density is the height of a curve.",
            ),
        ],
    ),
]
