"""Exercises and quiz for 13_decisions."""

import math

from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task


def _errors(actual: list[bool], probabilities: list[float]) -> list[float]:
    return [p - truth for truth, p in zip(actual, probabilities)]


@task(
    cases=[
        ([True, False], [0.7, 0.4]),
        ([True, False, False], [0.9, 0.2, 1.0]),
        ([False, True, True, False, True, True, False], [0.05, 0.35, 0.8, 0.65, 1.0, 0.0, 0.13]),
    ],
    hints=[
        "Start with `total = 0`. Then loop with `for truth, p in zip(actual, probabilities):`.",
        "Python counts `True` as 1 and `False` as 0, so one row's error is `p - truth`.",
        "Add `(p - truth) ** 2` to the total. After the loop, divide by `len(actual)`.",
    ],
    steps=[
        Step(
            "Loop with `for truth, p in zip(actual, probabilities):`, and square inside the loop: "
            "`(p - truth) ** 2`.",
            "each row's squared error",
            "(p - truth) ** 2",
        ),
        Step(
            "Set `total = 0` before the loop, and add each squared error with `+=`.",
            "the total of the squared errors",
            "total",
        ),
        Step("After the loop, return the total divided by `len(actual)`."),
    ],
    mistakes=[
        Mistake(
            lambda a, p: brier_score(a, p) * len(a),
            "Your answer is the total of the squared errors. Divide it by the number of rows.",
        ),
        Mistake(
            lambda a, p: sum(_errors(a, p)) / len(a),
            "Your answer is the mean of the errors. Square each error before you add it.",
        ),
        Mistake(
            lambda a, p: sum(map(abs, _errors(a, p))) / len(a),
            "Your answer is the mean size of the errors. Square each error, with `** 2`.",
        ),
        Mistake(
            lambda a, p: (sum(_errors(a, p)) / len(a)) ** 2,
            "Your answer is the square of the mean error. Square each error first, and then add.",
        ),
        Mistake(
            lambda a, p: 2 * sum(_errors(a, p)) / len(a),
            "Your answer is twice the mean error. `* 2` doubles a number, and `** 2` squares it.",
        ),
        Mistake(
            lambda a, p: brier_score([not truth for truth in a], p),
            "Your answer is the score with the classes exchanged. `True` counts as 1, and `False` "
            "as 0.",
        ),
        Mistake(
            lambda a, p: brier_score(a, p) * len(a) / (len(a) - 1),
            "Your answer is the total divided by n - 1. The Brier score is a mean, so divide by n.",
        ),
        Mistake(
            lambda a, p: math.sqrt(brier_score(a, p)),
            "Your answer is the square root of the Brier score. The formula has no square root.",
        ),
    ],
    worked=lambda a, p: (
        f"({' + '.join(f'({q} − {int(truth)})²' for truth, q in zip(a, p))}) / {len(a)}"
    ),
)
def brier_score(actual: list[bool], probabilities: list[float]) -> float:
    """Return the mean squared error of the probabilities. `actual` holds True or False."""
    total = 0.0
    for truth, p in zip(actual, probabilities):
        total += (p - truth) ** 2
    return total / len(actual)


def _points(positives: list[float], negatives: list[float], tie: float = 0.5) -> float:
    return sum((p > n) + tie * (p == n) for p in positives for n in negatives)


@task(
    cases=[
        ([0.9, 0.4, 0.3], [0.6, 0.1]),
        ([0.8, 0.5], [0.5, 0.2, 0.1]),
        ([0.2], [0.7, 0.2, 0.9]),
        ([0.3, 0.95, 0.6, 0.6], [0.6, 0.05, 0.7, 0.3, 0.1, 0.1, 0.2]),
    ],
    hints=[
        "Use two loops: `for positive in positives:`, and inside it `for negative in negatives:`.",
        "If `positive > negative`, add 1 to a total. If `positive == negative`, add 0.5.",
        "The number of pairs is `len(positives) * len(negatives)`. Put it in brackets, and divide.",
    ],
    steps=[
        Step(
            "Loop with `for positive in positives:`, and inside it `for negative in negatives:`. "
            "Add 1 to one total if `positive > negative`, and add 0.5 if they are equal.",
            "the total of the points",
            "points",
        ),
        Step(
            "It is `len(positives) * len(negatives)`.",
            "the number of pairs",
            "len(positives) * len(negatives)",
        ),
        Step(
            "After both loops, return the total of the points divided by the number of pairs. A "
            "product in a denominator needs brackets."
        ),
    ],
    mistakes=[
        Mistake(
            _points, "Your answer is the total of the points. Divide it by the number of pairs."
        ),
        Mistake(
            lambda p, n: _points(p, n, tie=0) / (len(p) * len(n)),
            "Your answer gives no points for a tie. Two equal probabilities get 0.5.",
        ),
        Mistake(
            lambda p, n: _points(p, n, tie=1) / (len(p) * len(n)),
            "Your answer gives a whole point for a tie. Two equal probabilities get 0.5.",
        ),
        Mistake(
            lambda p, n: area_under_roc(n, p),
            "Your answer is the share of pairs in the wrong order. The positive row must be the "
            "higher.",
        ),
        Mistake(
            lambda p, n: _points(p, n) / (len(p) + len(n)),
            "Your answer is the total divided by the number of rows. To count the pairs, multiply "
            "the two lengths.",
        ),
        Mistake(
            lambda p, n: _points(p, n) / len(p) * len(n),
            "Your answer is the total divided by one length and multiplied by the other. Put "
            "brackets around `len(positives) * len(negatives)`.",
        ),
        Mistake(
            lambda p, n: sum(_points([a], [b]) for a, b in zip(p, n)) / (len(p) * len(n)),
            "Your answer compares only the rows at the same position, as `zip` does. Use a loop "
            "inside a loop, to compare every positive row with every negative row.",
        ),
    ],
    worked=lambda p, n: (
        f"the positive rows get {shown([_points([one], n) for one in p])} points. "
        f"Answer: their total / ({len(p)} × {len(n)})"
    ),
)
def area_under_roc(positives: list[float], negatives: list[float]) -> float:
    """Return the AUC, from the positive rows' probabilities and the negative rows'."""
    points = 0.0
    for positive in positives:
        for negative in negatives:
            if positive > negative:
                points += 1
            elif positive == negative:
                points += 0.5
    return points / (len(positives) * len(negatives))


def _hits(actual: list[bool], flagged: list[bool]) -> int:
    return sum(truth and flag for truth, flag in zip(actual, flagged))


@task(
    cases=[
        ([True, True, True, False], [True, False, False, True]),
        ([True, False, False, False, True], [True, True, True, False, True]),
        ([True, False, True], [False, False, False]),
        ([False, True, True, True, False, True], [False, True, True, False, False, True]),
        (
            [False, True, True, False, True, False, True, True, False, True],
            [True, True, True, True, False, True, True, False, False, False],
        ),
        (
            [False, True, False, True, True, False, True, True, False, True, True, False],
            [True, False, True, True, False, False, True, True, True, False, True, False],
        ),
    ],
    hints=[
        "Start three counts at 0: `tp`, `fp` and `fn`. Loop over `zip(actual, flagged)`.",
        "A row with `truth and flag` is a true positive. A row with only `flag` is a false "
        "positive. A row with only `truth` is a false negative.",
        "Return `2 * tp / (2 * tp + fp + fn)`. This form also works when no row is flagged.",
    ],
    steps=[
        Step(
            "Loop with `for truth, flag in zip(actual, flagged):`, and count the rows with `truth "
            "and flag`.",
            "the number of true positives",
            "tp",
        ),
        Step(
            "Count the rows that are flagged but not actually positive: `flag and not truth`.",
            "the number of false positives",
            "fp",
        ),
        Step(
            "Count the rows that are actually positive but not flagged: `truth and not flag`.",
            "the number of false negatives",
            "fn",
        ),
        Step("After the loop, return `2 * tp / (2 * tp + fp + fn)`."),
    ],
    mistakes=[
        Mistake(
            lambda a, f: _hits(a, f) / sum(a),
            "Your answer is the recall. The F1 score counts the false positives too.",
        ),
        Mistake(
            lambda a, f: sum(x == y for x, y in zip(a, f)) / len(a),
            "Your answer is the accuracy. The F1 score does not use the true negatives.",
        ),
        Mistake(
            lambda a, f: f1_from_flags(a, f) / 2,
            "Your answer is half of the F1 score. The numerator is `2 * tp`.",
        ),
        Mistake(
            lambda a, f: 2 * _hits(a, f) / (sum(a) + sum(f) - _hits(a, f)),
            "Your answer has `tp` only once in the denominator. It needs `2 * tp` there too.",
        ),
        Mistake(
            lambda a, f: _hits(a, f) / (sum(a) + sum(f) - _hits(a, f)),
            "Your answer is `tp / (tp + fp + fn)`. Use `2 * tp` in the numerator and in the "
            "denominator.",
        ),
        Mistake(
            lambda a, f: f1_from_flags(a, f) * sum(f) / sum(f),
            "Your answers are right, except when no row is flagged. Then the precision is 0 / 0. "
            "Count the true positives, false positives and false negatives, and return `2 * tp / "
            "(2 * tp + fp + fn)`, which needs no precision.",
        ),
    ],
    worked=lambda a, f: (
        f"TP is {_hits(a, f)}, FP is {sum(f) - _hits(a, f)} and FN is {sum(a) - _hits(a, f)}. "
        "Answer: 2 × TP / (2 × TP + FP + FN)"
    ),
)
def f1_from_flags(actual: list[bool], flagged: list[bool]) -> float:
    """Return the F1 score. Both lists hold True or False for each row."""
    tp, fp, fn = 0, 0, 0
    for truth, flag in zip(actual, flagged):
        if truth and flag:
            tp += 1
        elif flag:
            fp += 1
        elif truth:
            fn += 1
    return 2 * tp / (2 * tp + fp + fn)


QUIZ = [
    Question(
        "Spam is the positive class. Flagging a real message costs 4, and missing a spam costs 1. "
        "Which threshold do these costs give?",
        right=("0.8", "It is $4 / (4 + 1)$. A false positive costs more, so you flag fewer rows."),
        wrong=[
            ("0.2", "That flags more rows. It suits a false negative that costs 4."),
            ("0.5", "That is the threshold for two mistakes with the same cost."),
        ],
    ),
    Question(
        "You raise the temperature from 1 to 10, and keep the threshold at 0.5. What changes?",
        right=(
            "The confidence, but not the accuracy",
            "Each posterior moves towards 0.5 and never crosses it, so no prediction changes.",
        ),
        wrong=[
            ("The accuracy, but not the confidence", "The more probable class stays the same."),
            ("Nothing", "The predictions stay the same, but their posteriors move towards 0.5."),
        ],
    ),
    Question(
        "A model has an AUC of 0.99. What does that tell you?",
        right=(
            "A positive row almost always gets a higher probability than a negative row",
            "The AUC is the share of such pairs that are in the correct order.",
        ),
        wrong=[
            (
                "Its accuracy is 99%",
                "Accuracy depends on one threshold. The AUC does not use a threshold.",
            ),
            (
                "Its probabilities are calibrated",
                "The AUC uses only their order. An overconfident model can have a high AUC.",
            ),
        ],
    ),
]
