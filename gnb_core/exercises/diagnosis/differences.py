"""Say how wrong answers differ from the right ones. Each statement is read from the values."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Real
from typing import Any

from gnb_core.exercises.attempt import attempt
from gnb_core.exercises.compare import is_huge, plain, same
from gnb_core.exercises.showing import kind, shown
from gnb_core.exercises.task import Task

ROUNDS = "Your answer is rounded. Return every digit, and round only when you show a number."
NEAR = (
    "Your answer is very close, but not exact. If you round a value on the way, remove the "
    "rounding. If you type a constant's digits, use `math.pi` or `math.exp` instead."
)
ZERO = "Every number that your function returns is 0."
NOT_A_FRACTION = (
    "Your answer has the right size, but it is a float, or it was made from one. `/` gives a "
    "float, which is not exact. Write `Fraction(count, total)`, with a comma."
)
# Advice by the kind that was returned and the kind that is needed. "" stands for any kind.
KINDS = {
    ("text", "a number"): "Return the number itself, without quotes, `str` or an f-string. "
    "`float` makes a number from text.",
    ("a tuple", "a number"): "A comma makes a tuple. Return one value, and write decimals with a "
    "point.",
    ("a function", ""): "A function gives its answer only when you call it, with round brackets "
    "and its arguments.",
    ("None", ""): "`append` and `print` give `None`, and so does a function with no `return`.",
    ("a set", ""): "Curly brackets without `key: value` make a set. A list has square brackets.",
    ("a complex", ""): "That can come from the square root of a negative number.",
    ("an ellipsis", ""): "Replace the three dots with your code.",
}
RELATIONS: dict[str, Callable[[float], float]] = {
    "has the wrong sign": lambda x: -x,
    "is 1 divided by the right one": lambda x: 1 / x,
    "is 1 minus the right one": lambda x: 1 - x,
    "is the square of the right one": lambda x: x * x,
    "is the square root of the right one": math.sqrt,
    "is the logarithm of the right one": math.log,
    "is a percentage. Return a share from 0 to 1, without multiplying by 100": lambda x: 100 * x,
    "is the right one without its sign": abs,
}
PARTS = {
    "had only its first item": slice(1),
    "had only its last item": slice(-1, None),
    "did not have its first item": slice(1, None),
    "did not have its last item": slice(-1),
}


def imprecise(got: list[Any], wanted: list[Any]) -> str | None:
    """Say so if every answer is right but for its last digits."""
    if _is_constant(got):
        return None
    if isinstance(wanted[0], Fraction) and same(got, wanted, tolerance=1e-12):
        return NOT_A_FRACTION
    if any(same(got, wanted, decimals=places) for places in range(1, 13)):
        return ROUNDS
    return NEAR if same(got, wanted, tolerance=5e-3) else None


def pattern(task: Task, got: list[Any], wanted: list[Any]) -> str | None:
    """What is true of the answers to all the cases, if anything simple is."""
    pairs = list(_numbers(got, wanted))
    is_aligned = same(got, wanted, tolerance=math.inf)  # only the numbers differ
    if is_aligned and pairs and not any(y for y, _ in pairs) and got[0] is not False:
        return ZERO
    if _is_constant(got) and kind(got[0]) == kind(wanted[0]):
        return f"Your function returns `{shown(got[0], 60)}` for every case that was tried."
    for position, name in enumerate(task.parameters):
        if same(got, [case[position] for case in task.cases]):
            return f"Your answer is the same as the argument `{name}`."
        for words, part in PARTS.items():
            cases = [
                (*c[:position], _cut(c[position], part), *c[position + 1 :]) for c in task.cases
            ]
            if same(got, [attempt(task.solution, case).value for case in cases]):
                return f"Your answer would be right if `{name}` {words}."
    if is_aligned and not any(abs(y) > 1e-9 * abs(right) for y, right in pairs):
        return None
    if len({right for _, right in pairs}) < 3 or not is_aligned:
        return None
    yours, right = next((pair for pair in pairs if pair[1]), pairs[0])
    factor, gap = yours / (right or 1), yours - right
    relations = RELATIONS | {
        f"is {factor:.4g} times the right one": lambda x: x * factor,
        f"is too {'large' if gap > 0 else 'small'} by {abs(gap):.7g}": lambda x: x + gap,
    }
    for words, relation in relations.items():
        if same([y for y, _ in pairs], [attempt(relation, (r,)).value for _, r in pairs]):
            subject = "your answer" if isinstance(wanted[0], Real) else "each of your numbers"
            return f"In every case, {subject} {words}."
    return None


def _is_constant(answers: list[Any]) -> bool:
    return len({shown(answer, limit=10_000, digits=13) for answer in answers}) == 1


def _cut(value: Any, part: slice) -> Any:
    if isinstance(value, dict):
        return dict(list(value.items())[part])
    return value[part] if isinstance(value, list) else value


def _numbers(got: Any, wanted: Any) -> Iterator[tuple[float, float]]:
    """The numbers that stand at the same place in both."""
    got, wanted = plain(got, like=wanted), plain(wanted)
    if isinstance(got, dict) and isinstance(wanted, dict):
        got, wanted = [got.get(key) for key in wanted], list(wanted.values())
    if isinstance(got, list) and isinstance(wanted, list):
        for pair in zip(got, wanted, strict=False):
            yield from _numbers(*pair)
    elif isinstance(got, Real) and isinstance(wanted, Real) and not is_huge(got):
        yield float(got), float(wanted)


def difference(got: Any, wanted: Any, path: str = "") -> str:
    """The first place at which one answer differs from the right one, and how."""
    subject = f"In your answer, the item at `{path}`" if path else "Your answer"
    yours, right = plain(got, like=wanted), plain(wanted)
    if isinstance(yours, list) and len(yours) == 1 and same(yours[0], right):
        return f"{subject} is right, but inside an extra list or tuple. Remove the outer brackets."
    if isinstance(yours, dict) and isinstance(right, dict):
        if yours.keys() != right.keys():
            return f"{subject} {_keys(yours, right)}"
        key = next(key for key in right if not same(yours[key], right[key]))
        return difference(yours[key], right[key], f"{path}[{shown(key)}]")
    if isinstance(yours, list) and isinstance(right, list):
        if words := _items(yours, right):
            return f"{subject} {words}"
        i = next(i for i in range(len(right)) if not same(yours[i], right[i]))
        return difference(yours[i], right[i], f"{path}[{i}]")
    have, need = kind(got, depth=0), kind(wanted, depth=0)
    if have == need:
        return f"{subject} is `{shown(got, 60)}`, but it should be `{shown(wanted, 60)}`."
    advice = KINDS.get((have, need)) or KINDS.get((have, ""), "")
    return f"{subject} is {have}, but it should be {need}: `{shown(wanted, 60)}`. {advice}".strip()


def _keys(got: dict[Any, Any], wanted: dict[Any, Any]) -> str:
    missing, extra = [k for k in wanted if k not in got], [k for k in got if k not in wanted]
    if not got:
        return "is an empty dict. No entry was stored in it, as `result[key] = value` would do."
    if missing and extra:
        return (
            f"has the key `{shown(extra[0], 60)}`. Its keys should be `{shown(list(wanted), 90)}`."
        )
    if missing:
        return f"has no entry for `{shown(missing[0])}`."
    return f"has an entry for `{shown(extra[0], 60)}`, which should not be there."


def _items(got: list[Any], wanted: list[Any]) -> str | None:
    """How two lists differ as wholes."""
    if len(got) == len(wanted):
        is_reordered = sorted(map(shown, got)) == sorted(map(shown, wanted))
        is_reordered &= shown(got) != shown(wanted)
        return "has the right items, but in the wrong order." if is_reordered else None
    words = f"has {len(got)} item{'s' * (len(got) != 1)}, but it should have {len(wanted)}."
    if not got:
        return "is an empty list. No item was added to it."
    if kind(got) != kind(wanted) and not same(got, wanted[: len(got)]):
        return f"{words} The first should be `{shown(wanted[0], 60)}`." if wanted else words
    endings = {
        "The last item is missing.": same(got, wanted[:-1]),
        "The first item is missing.": same(got, wanted[1:]),
        "The last item should not be there.": same(got[:-1], wanted),
        "The first item should not be there.": same(got[1:], wanted),
    }
    return " ".join([words, *[ending for ending, holds in endings.items() if holds][:1]])
