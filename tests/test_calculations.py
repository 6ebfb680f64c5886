"""Each calculation's answer follows from the numbers that it shows, with a calculator too."""

import math
import re
from itertools import islice

import pytest

from gnb_core.classroom.bank import MOST_VARIANTS
from gnb_core.exercises.calculations import CALCULATIONS


def numbers(problem):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", problem.text)]


def named(problem):
    """The row of the table that the question's last sentence names."""
    last = problem.text.rsplit(". ", 1)[-1]
    return next(i for i, row in enumerate(problem.table[1:]) if row[0] in last)


def density(r, x, mu, sigma):
    z = r((x - mu) / sigma)
    return r(r(math.exp(-r(z * z / 2))) / r(sigma * math.sqrt(2 * math.pi)))


def joints(r, t):
    return [r(prior * r(a * b)) for _, prior, a, b in t]


def flu(r, n):
    return r(n[0] * n[1] / 1e4), r((100 - n[0]) * n[2] / 1e4)


def spread(r, values):
    mu = r(sum(values) / len(values))
    return math.sqrt(r(sum(r((v - mu) ** 2) for v in values) / (len(values) - 1)))


def counted(r, t, illness):
    own = [row for row in t if row[2] == illness]
    shares = [r(sum(value in row for row in own) / len(own)) for value in ("high", "dry")]
    return r(r(len(own) / len(t)) * math.prod(shares))


def word_share(p):
    uses = " ".join(re.findall('"(.+?)"', p.text)).split()
    return (uses.count(re.findall(r"text\{(\w+)", p.text)[0]) + 1) / (len(uses) + 8)


def log_joint(r, p):
    chances = [dict(p.table).get(word, 1) for word in p.text.split('"')[-2].split()]
    return sum(r(math.log(chance)) for chance in [numbers(p)[0], *chances])


def share(part, *others):
    return part / (part + sum(others))


# How a student works each: from the rounding r, the text's numbers n, the table t and the problem.
WORK = {
    "Conditional probability": lambda r, n, t, p: share(*t[0][1:]),
    "The marginal probability of the evidence": lambda r, n, t, p: sum(flu(r, n)),
    "Bayes' rule": lambda r, n, t, p: flu(r, n)[0] / r(sum(flu(r, n))),
    "Probability is area": lambda r, n, t, p: n[0] * (n[3] - n[2]),
    "A column of the rows": lambda r, n, t, p: sum(row[int(n[0])] for row in t),
    "Floats and integers": lambda r, n, t, p: sum(map(math.floor, n)),
    "The size of the test set": lambda r, n, t, p: n[0] - math.floor(n[0] * n[1] + 0.5),
    "Accuracy": lambda r, n, t, p: sum(a == b for a, b in t) / len(t),
    "A class's share": lambda r, n, t, p: (
        (p.text.count(p.text[-4:-1]) - 1) / (len(re.findall(r"\b(ash|elm|oak)\b", p.text)) - 1)
    ),
    "The mean in one class": lambda r, n, t, p: sum(row[1] for row in t if "oak" in row) / 4,
    "The standard deviation": lambda r, n, t, p: spread(r, n[:-1]),
    "The normal density": lambda r, n, t, p: density(r, n[-1], n[0], n[1]),
    "The prior": lambda r, n, t, p: t[named(p)][1] / sum(row[1] for row in t),
    "The likelihood": lambda r, n, t, p: math.prod(density(r, *row[1:]) for row in t),
    "The joint": lambda r, n, t, p: joints(r, t)[named(p)],
    "The marginal": lambda r, n, t, p: sum(joints(r, t)),
    "The posterior": lambda r, n, t, p: joints(r, t)[named(p)] / r(sum(joints(r, t))),
    "The prediction": lambda r, n, t, p: max(joints(r, t)) / r(sum(joints(r, t))),
    "A cell of the confusion matrix": lambda r, n, t, p: t.count(("ash", "elm")),
    "Accuracy from a confusion matrix": lambda r, n, t, p: (
        (t[0][1] + t[1][2] + t[2][3]) / sum(sum(row[1:]) for row in t)
    ),
    "Cross-validation": lambda r, n, t, p: sum(r(5 * right / n[0]) for right in n[2:7]) / 5,
    "A counted likelihood": lambda r, n, t, p: share(
        *(sum("flu" in row and fever in row for row in t) for fever in ("high", "low"))
    ),
    "A counted posterior": lambda r, n, t, p: share(counted(r, t, "flu"), counted(r, t, "cold")),
    "Laplace's correction": lambda r, n, t, p: (n[1] + n[3]) / (n[0] + n[2] * n[3]),
    "Present and absent features": lambda r, n, t, p: math.prod(
        chance if has == "yes" else 1 - chance for _, chance, has in t
    ),
    "A word's probability": lambda r, n, t, p: word_share(p),
    "A log joint": lambda r, n, t, p: log_joint(r, p),
    "From log joints to a posterior": lambda r, n, t, p: 1 / r(1 + r(math.exp(n[1] - n[0]))),
    "Precision": lambda r, n, t, p: share(t[0][1], t[1][1]),
    "Recall": lambda r, n, t, p: share(*t[0][1:]),
    "The maximum likelihood variance": lambda r, n, t, p: (
        sum(r((v - sum(n) / 5) ** 2) for v in n) / 5
    ),
    "Logistic regression": lambda r, n, t, p: (
        1 / r(1 + r(math.exp(-n[0] - sum(w * x for _, w, x in t))))
    ),
    "A threshold from the costs": lambda r, n, t, p: share(*n),
    "Temperature scaling": lambda r, n, t, p: share(
        *(r(q ** r(1 / n[1])) for q in (n[0], 1 - n[0]))
    ),
    "The F1 score": lambda r, n, t, p: share(2 * t[1][2], t[0][2], t[1][1]),
    "A changed prior": lambda r, n, t, p: share(
        r(r(n[0] / n[1]) * n[2]), r(r((1 - n[0]) / (1 - n[1])) * (1 - n[2]))
    ),
}


def three_figures(value):
    return float(f"{value:.3g}")


@pytest.mark.parametrize("calculation", CALCULATIONS, ids=lambda calculation: calculation.title)
def test_right_working_is_accepted_and_no_known_mistake_is(calculation):
    problems = list(islice(calculation.variants(seed=1), MOST_VARIANTS))
    assert len({(p.text, str(p.table)) for p in problems}) == MOST_VARIANTS
    assert len({p.answer for p in problems}) > 7
    for p in problems:
        given = numbers(p), list(p.table[1:]), p
        assert WORK[calculation.title](float, *given) == pytest.approx(p.answer)
        typed = three_figures(WORK[calculation.title](three_figures, *given))
        assert abs(typed - p.answer) <= p.tolerance(p.answer) <= 0.04 * abs(p.answer), p
        assert all(abs(wrong - p.answer) > p.tolerance(p.answer) for wrong in p.mistakes.values())
        assert len(p.mistakes) >= 2


def test_every_lesson_with_arithmetic_has_calculations_and_the_seed_decides_them():
    assert {c.lesson for c in CALCULATIONS} == {f"{n:02}" for n in (*range(7), 9, 10, 12, 13)}
    first, again, other = ([next(c.variants(seed)) for c in CALCULATIONS] for seed in (1, 1, 2))
    assert first == again != other
