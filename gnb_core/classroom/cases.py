"""New cases for each task, which the lessons do not show."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from gnb_core.exercises.calculations.problem import number
from gnb_core.exercises.checker import judge
from gnb_core.exercises.lessons.lesson_03 import group
from gnb_core.exercises.lessons.lesson_10 import bag_of_words
from gnb_core.exercises.lessons.samples import Row, Summary
from gnb_core.exercises.task import Task

Case = tuple[Any, ...]
BIRDS = ["finch", "heron", "robin", "swift", "wren"]
WORDS = ["deal", "gift", "hello", "meet", "notes", "sale", "soon"]
CASES = 8


class Draw(Random):
    """Invented data about birds and mail."""

    def chance(self) -> float:
        return number(self, 0.05, 0.95)

    def values(self, count: int = 0) -> list[float]:
        return [n / 10 for n in self.sample(range(10, 200), count or self.randint(3, 7))]

    def labels(self, count: int = 0, names: list[str] = BIRDS[:3]) -> list[str]:
        return self.choices(names, k=count or self.randint(4, 9))

    def rows(self) -> list[Row]:
        """Two to five rows for each of a few classes, mixed together."""
        features, rows = self.randint(2, 3), []
        for bird in self.sample(BIRDS, self.randint(2, 3)):
            columns = [self.values(5) for _ in range(features)]
            rows += [[*row, bird] for row in zip(*columns, strict=True)][: self.randint(2, 5)]
        return self.sample(rows, len(rows))

    def summary(self, features: int) -> Summary:
        return [(number(self, 5, 15, 1), number(self, 2, 5, 1)) for _ in range(features)]

    def scores(self) -> dict[str, float]:
        birds = self.sample(BIRDS, self.randint(2, 4))
        return {b: n / 1000 for b, n in zip(birds, self.sample(range(1, 999), 4), strict=False)}

    def flower_and_model(self) -> Case:
        features, birds, share = self.randint(2, 4), self.sample(BIRDS, 2), self.chance()
        priors = dict(zip(birds, [share, round(1 - share, 2)], strict=True))
        return self.values(features), priors, {bird: self.summary(features) for bird in birds}

    def training_and_flowers(self) -> Case:
        """Each new row lies between two training rows, so that its joints cannot all round to 0."""
        rows = self.rows()
        pairs = [zip(row[:-1], self.choice(rows), strict=False) for row in rows]
        return rows, [[round(0.8 * a + 0.2 * b, 2) for a, b in pair] for pair in pairs]

    def patients(self) -> Case:
        features, answers = self.randint(2, 4), ["yes", "no"]
        rows = [[*self.labels(features, answers), name] for name in self.labels(8, ["ill", "well"])]
        return self.labels(features, answers), rows, rows[0][-1]

    def messages(self) -> list[list[str]]:
        return [self.labels(self.randint(2, 5), WORDS[:5]) for _ in range(3)]

    def bag_and_vocabulary(self) -> Case:
        bag = bag_of_words(self.messages())
        return bag, self.choice([WORDS, WORDS, sorted(bag)]), self.randint(1, 3)

    def message_and_model(self) -> Case:
        chances = {word: number(self, 0.01, 0.16) for word in WORDS[:6]}
        return self.labels(self.choice([3, 4, 6, 500]), WORDS), self.chance(), chances

    def flags(self, count: int) -> list[bool]:
        return [True, *self.choices([True, False], k=count)]

    def mail(self, count: int) -> list[str]:
        return ["spam", *self.labels(count, ["spam", "ham"])]


SHAPES: dict[str, Callable[[Draw, int], Case]] = {
    "halfway": lambda d, n: tuple(sorted(d.values(2))),
    "values_above": lambda d, n: (values := d.values(n), d.choice(values)),
    "total_area": lambda d, n: ([(length, d.chance()) for length in d.values(n - 1)],),
    "count_names": lambda d, n: (d.labels(n),),
    "first_and_last": lambda d, n: (d.values(n),),
    "conditional": lambda d, n: (round((p := d.chance()) * d.chance(), 4), p),
    "bayes_rule": lambda d, n: (d.chance(), d.chance(), d.chance()),
    "parse_row": lambda d, n: (",".join(map(str, [*d.values(n - 1), d.choice(BIRDS)])),),
    "column": lambda d, n: (d.rows(), d.randint(0, 2)),
    "split": lambda d, n: (
        [[i + 0.5, d.choice(BIRDS)] for i in range(n + 5)],
        d.choice([0.34, 0.58, 0.66, 0.73, 0.82]),
        d.randint(1, 99),
    ),
    "accuracy confusion": lambda d, n: (d.labels(n), d.labels(n)),
    "group summarize summarize_by_class prior": lambda d, n: (d.rows(),),
    "class_shares": lambda d, n: (group(d.rows()),),
    "mean standard_deviation expected_values misfit": lambda d, n: (d.values(n),),
    "normal_density": lambda d, n: (d.values(1)[0], *d.summary(1)[0]),
    "likelihood": lambda d, n: (d.values(n - 1), d.summary(n - 1)),
    "joint predict": lambda d, n: (
        *(case := d.flower_and_model())[:2],
        dict(sorted(case[2].items())),  # not always in the order of the priors
    ),
    "marginal posterior most_probable": lambda d, n: (d.scores(),),
    "classify": lambda d, n: d.training_and_flowers(),
    "p_value": lambda d, n: (d.choice(misfits := [d.chance() for _ in range(n)]), misfits),
    "correlation": lambda d, n: (d.values(n), d.values(n)),
    "repeat_clue": lambda d, n: (d.chance(), number(d, 0.3, 4, 1), n - 2),
    "overconfidence": lambda d, n: (
        [number(d, 0.5, 1) for _ in range(n)],
        d.choices([True, True, False], k=n),
    ),
    "value_share": lambda d, n: (d.choice(BIRDS[:4]), d.labels(n + 2)),
    "counted_joint": lambda d, n: d.patients(),
    "laplace": lambda d, n: (d.randint(0, 3), n + 4, d.randint(2, 6), d.randint(1, 3)),
    "bernoulli_likelihood": lambda d, n: (
        d.choices([True, False], k=n - 1),
        [d.chance() for _ in range(n - 1)],
    ),
    "bag_of_words": lambda d, n: (d.messages() if n > 3 else [[], []],),
    "word_chances": lambda d, n: d.bag_and_vocabulary(),
    "log_joint": lambda d, n: d.message_and_model(),
    "precision_recall": lambda d, n: (d.mail(n + 2), d.mail(n + 2)),
    "guessing_accuracy": lambda d, n: (d.labels(n + 3),),
    "strangeness": lambda d, n: d.flower_and_model()[::2],
    "curve_log_likelihood": lambda d, n: (d.values(n), *d.summary(1)[0]),
    "logistic_probability": lambda d, n: (
        [number(d, -2, 2, 1) for _ in range(n - 1)],
        [number(d, -1.5, 1.5, 1) for _ in range(n - 1)],
        number(d, -2, 2, 1),
    ),
    "pooled_variance": lambda d, n: ([d.values() for _ in range(n // 2 + 1)],),
    "brier_score": lambda d, n: (d.choices([True, False], k=n), [d.chance() for _ in range(n)]),
    "area_under_roc": lambda d, n: tuple(
        [number(d, low, low + 0.6, 1) for _ in range(d.randint(2, n))] for low in (0.3, 0.1)
    ),
    "f1_from_flags": lambda d, n: (d.flags(n + 2), d.flags(n + 2) if n > 3 else [False] * (n + 3)),
}
SHAPE_OF = {name: shape for names, shape in SHAPES.items() for name in names.split()}


def new_cases(task: Task, seed: int) -> tuple[Case, list[Case]]:
    """An example to show, and hidden cases on which every known mistake gets its own message."""
    draw = Draw(f"{seed} {task.name}")
    for _ in range(200):
        cases = [SHAPE_OF[task.name](draw, draw.randint(3, 7)) for _ in range(CASES + 1)]
        hidden = sorted(cases, key=lambda case: len(repr(case)))  # the first failure is shown
        example = hidden.pop(2)
        trial = replace(task, cases=hidden)
        if all(judge(trial, known.example).message == known.message for known in task.mistakes):
            return example, hidden
    raise LookupError(f"The cases drawn for {task.name} do not tell its known mistakes apart.")
