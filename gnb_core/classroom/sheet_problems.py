"""The two problems on a worksheet, worked as a student works them: from the printed numbers."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import prod
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from gnb_core.prepare import split, summarize

# Petals would put setosa so far away that its likelihood underflows a calculator.
SEPALS = ["sepal_length", "sepal_width"]
WEATHER = ["outlook", "humidity", "wind"]
PLAY = ("yes", "no")
SMALLEST_JOINT = Decimal("0.0001")
DAYS = 10

Number = float | Decimal | Fraction


def rounded(value: Number, places: int) -> Decimal:
    """Round as at school, with halves going up.

    >>> rounded(Fraction(1, 8), 2)
    Decimal('0.13')
    """
    top, bottom = value.as_integer_ratio()
    return (Decimal(top) / bottom).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def three_figures(value: float | Decimal) -> Decimal:
    """Round to three significant figures.

    >>> three_figures(0.012349), three_figures(0.99971)
    (Decimal('0.0123'), Decimal('1.00'))
    """
    once = rounded(value, 2 - Decimal(value).adjusted())
    return rounded(once, 2 - once.adjusted())


def _stream(number: int) -> np.random.RandomState:
    """The random numbers of the sheet with this number, however long it is."""
    return np.random.RandomState(number if number < 2**32 else [*str(number).encode()])


def shares(joints: Mapping[str, Any], marginal: Number) -> dict[str, Decimal]:
    """Return the posteriors, to two decimal places."""
    return {name: rounded(joint / marginal, 2) for name, joint in joints.items()}


@dataclass
class Problem:
    """One row to classify, what is known of each class, and every step of the answer."""

    row: dict[str, Any]
    given: Any
    prior: Mapping[str, object]
    factors: Mapping[str, Mapping[str, object]]  # by class, then by feature
    likelihood: Mapping[str, object]
    joint: Mapping[str, object]
    marginal: object
    posterior: dict[str, Decimal]

    @property
    def winner(self) -> str:
        return max(self.posterior, key=self.posterior.__getitem__)

    @property
    def is_clear(self) -> bool:
        """Whether one class leads, and the rounded posteriors add up to 1."""
        *_, second, first = sorted(self.posterior.values())
        return first > second and sum(self.posterior.values()) == 1


def work_flower(flower: dict[str, Any], given: dict[str, dict[str, Any]]) -> Problem | None:
    """Work one flower, rounding at every step. Return None if it makes a poor question."""
    total = sum(known["rows"] for known in given.values())
    prior = {name: rounded(Fraction(known["rows"], total), 2) for name, known in given.items()}
    exact = {
        name: {f: NormalDist(*map(float, known[f])).pdf(flower[f]) for f in SEPALS}
        for name, known in given.items()
    }
    factors = {name: {f: three_figures(exact[name][f]) for f in SEPALS} for name in given}
    likelihood = {name: three_figures(Decimal(prod(factors[name].values()))) for name in given}
    joint = {name: three_figures(prior[name] * likelihood[name]) for name in given}
    marginal = three_figures(Decimal(sum(joint.values())))
    problem = Problem(
        flower, given, prior, factors, likelihood, joint, marginal, shares(joint, marginal)
    )
    # A student who keeps every digit in the calculator must reach the same posteriors.
    unrounded = {name: float(prior[name]) * prod(exact[name].values()) for name in given}
    agrees = shares(unrounded, sum(unrounded.values())) == problem.posterior
    is_fair = agrees and problem.is_clear and min(joint.values()) >= SMALLEST_JOINT
    return problem if is_fair else None


def flower_problem(iris: pd.DataFrame, number: int) -> Problem:
    """Summarise 100 training flowers, and classify one of the other 50."""
    seeds = _stream(number)
    while True:
        train, test = split(iris, weight=0.67, seed=seeds.randint(2**31 - 1))
        summary, rows = summarize(train, "species"), train["species"].value_counts()
        given = {
            name: {"rows": int(rows[name])}
            | {f: (rounded(known[f, "mean"], 2), rounded(known[f, "std"], 2)) for f in SEPALS}
            for name, known in summary.iterrows()
        }
        for flower in test.sample(frac=1, random_state=seeds).to_dict("records"):
            if problem := work_flower(flower, given):
                return problem


def _about(fraction: Fraction | int) -> str:
    """A fraction's decimal, for whoever marks a student who used a calculator."""
    return f" ≈ {three_figures(float(fraction))}"


def work_day(day: dict[str, str], days: pd.DataFrame) -> Problem:
    """Work one day in exact fractions, with Laplace's correction."""
    prior, factors, likelihood, joint = {}, {}, {}, {}
    for name in PLAY:
        own = days[days["play"] == name]
        counts = {f: (int((own[f] == day[f]).sum()), len(own), days[f].nunique()) for f in WEATHER}
        prior[name] = f"{len(own)}/{len(days)}" + _about(Fraction(len(own), len(days)))
        factors[name] = {
            f: f"({count} + 1)/({total} + {k}) = {count + 1}/{total + k}"
            + _about(Fraction(count + 1, total + k))
            for f, (count, total, k) in counts.items()
        }
        likelihood[name] = prod(Fraction(c + 1, total + k) for c, total, k in counts.values())
        joint[name] = Fraction(len(own), len(days)) * likelihood[name]
    marginal = sum(joint.values())
    given = days.to_dict("records")
    written = [
        {name: f"{p}{_about(p)}" for name, p in step.items()} for step in (likelihood, joint)
    ]
    total = f"{marginal}{_about(marginal)}"
    return Problem(
        day, given, prior, factors, written[0], written[1], total, shares(joint, marginal)
    )


def tennis_problem(tennis: pd.DataFrame, number: int) -> Problem:
    """Draw ten of the fourteen days, and classify a kind of day that is not among them.

    One class has never seen one of its values, so that the correction matters.
    """
    seeds = _stream(number)
    kinds = list(itertools.product(*(tennis[f].unique() for f in WEATHER)))
    while True:
        days = tennis.sample(DAYS, random_state=seeds)
        kind = kinds[seeds.randint(len(kinds))]
        rows = list(days[[*WEATHER, "play"]].itertuples(index=False))
        seen = {(place, row[place], row.play) for row in rows for place in range(len(WEATHER))}
        has_zero = any((*value, play) not in seen for value in enumerate(kind) for play in PLAY)
        is_new = all(row[:-1] != kind for row in rows)
        enough = min(sum(row.play == play for row in rows) for play in PLAY) >= 3
        if has_zero and is_new and enough and days.nunique().equals(tennis.nunique()):
            problem = work_day(dict(zip(WEATHER, kind, strict=True)), days)
            if problem.is_clear:
                return problem
