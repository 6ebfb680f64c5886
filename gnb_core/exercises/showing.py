"""A value as a message shows it: its short text, and its kind in a beginner's words."""

import re
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any

from gnb_core.exercises.compare import is_huge, is_series, plain

MOST_ITEMS = 130  # of one list or dict, in a message
_CLOSING = {"[": "]", "(": ")", "{": "}"}


def kind(value: Any, plural: bool = False, depth: int = 2) -> str:
    """What a value is, in a beginner's words.

    >>> kind([[1.5, "cat"]]), kind({"a": (1, 2)}), kind([])
    ('a list of lists of numbers and text', 'a dict of tuples of numbers', 'an empty list')
    """
    name = {tuple: "tuple", type({}.values()): "collection", type({}.keys()): "collection"}.get(
        type(value)
    )
    value = plain(value)
    name = name or type(value).__name__
    if value is None or isinstance(value, str | bool):
        return {"str": "text", "bool": "True or False"}.get(name, "None")
    if isinstance(value, Real) or callable(value):
        name = "function" if callable(value) else "number"
    words = f"{name}s" if plural else f"{'an' if name[0] in 'aeio' else 'a'} {name}"
    if not isinstance(value, list | tuple | dict | set) or not depth:
        return words
    items = value.values() if isinstance(value, dict) else value
    inside = sorted({kind(item, True, depth - 1) for item in islice(items, MOST_ITEMS)})
    if inside:
        return f"{words} of {' and '.join(inside)}"
    return words if plural else f"an empty {name}"


def shown(value: Any, limit: int = 300, digits: int = 7) -> str:
    """A value as short Python text, the same on every platform."""
    text = _written(value, digits, depth=5)
    if len(text) <= limit:
        return text
    start = text[: limit + 2].rpartition(", ")[0]  # whole items only
    closing = ""
    for bracket in re.findall(r"[][(){}]", re.sub(r"""(["']).*?(\1|$)""", "", start)):
        closing = _CLOSING[bracket] + closing if bracket in _CLOSING else closing[1:]
    return f"{start}, ...{closing}" if closing else f"{text[:limit]} ..."


def _written(value: Any, digits: int, depth: int) -> str:
    def each(items: Any) -> list[str]:
        texts = [_written(item, digits, depth - 1) for item in islice(items, MOST_ITEMS + 1)]
        return texts if len(texts) <= MOST_ITEMS else [*texts[:-1], "..."]

    if not depth:  # a list can hold itself
        return "..."
    if isinstance(value, tuple):
        return f"({', '.join(each(value))}{',' * (len(value) == 1)})"
    value = plain(value, like={} if is_series(value) else None)
    if isinstance(value, dict):
        return "{" + ", ".join(map("{}: {}".format, each(value), each(value.values()))) + "}"
    if isinstance(value, list):
        return f"[{', '.join(each(value))}]"
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if is_huge(value):
        return "a number with more than 300 digits"
    if isinstance(value, Fraction):
        return str(value)
    return re.sub(r" at 0x\w+", "", repr(value))
