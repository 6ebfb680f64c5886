"""Whether two answers are the same, be they lists, NumPy arrays or pandas objects."""

import math
import re
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from typing import Any

# Lessons compare products of several answers to 1e-9, so each answer must be well within that.
TOLERANCE = 1e-11
MOST_ITEMS = 130  # of one list or dict, in a message
_CLOSING = {"[": "]", "(": ")", "{": "}"}


def same(got: Any, wanted: Any, decimals: int | None = None, tolerance: float = TOLERANCE) -> bool:
    """Whether `got` holds the values of `wanted`, which may first be rounded.

    Two exact numbers must be equal, unless `decimals` or another `tolerance` is given.

    >>> import pandas as pd
    >>> same(pd.Series({"a": 0.1 + 0.2}), {"a": 0.3}), same("0.3", 0.3)
    (True, False)
    """
    got, wanted = plain(got, like=wanted), plain(wanted)
    if isinstance(wanted, dict):
        keys_match = isinstance(got, dict) and got.keys() == wanted.keys()
        return keys_match and all(
            same(got[key], wanted[key], decimals, tolerance) for key in wanted
        )
    if isinstance(wanted, list):
        sizes_match = isinstance(got, list) and len(got) == len(wanted)
        return sizes_match and all(
            same(a, b, decimals, tolerance) for a, b in zip(got, wanted, strict=True)
        )
    if isinstance(wanted, Real) and isinstance(got, Real):
        is_exact = isinstance(wanted, Rational) and isinstance(got, Rational)
        if is_exact and decimals is None and tolerance == TOLERANCE:
            return got == wanted
        if is_huge(got):
            return False
        target = float(wanted if decimals is None else round(wanted, decimals))
        if math.isnan(target):
            return math.isnan(got)
        # Relative, so that a density of 1e-40 is checked as strictly as one of 0.4.
        return math.isclose(got, target, rel_tol=tolerance, abs_tol=0 if wanted else 1e-12)
    return type(got) is type(wanted) and bool(got == wanted)


def is_huge(value: Any) -> bool:
    """Whether an exact number has too many digits to become a float, or to be printed."""
    return isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) > 10**300


def plain(value: Any, like: Any = None) -> Any:
    """The outermost layer of a value as a dict, a list or a built-in scalar."""
    # NumPy and pandas are known by their methods, so that the checker runs without them.
    if hasattr(type(value), "iterrows"):
        rows = value.to_numpy(object).tolist()
        return dict(zip(value.index, rows, strict=True)) if isinstance(like, Mapping) else rows
    if _is_series(value) and isinstance(like, Mapping):
        return value.to_dict()
    if hasattr(type(value), "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):
        return float(value)
    return list(value) if isinstance(value, tuple | range | KeysView | ValuesView) else value


def _is_series(value: Any) -> bool:
    return hasattr(type(value), "iloc") and value.ndim == 1


def conform(value: Any, like: Any, given: Any = None) -> Any:
    """A right answer, in the kinds of container that the solution's answer `like` has.

    given: the call's arguments. Unless they hold a Fraction, a Fraction becomes a float where the
           solution gives a float, since a Fraction cannot be printed with `:.3f`.

    >>> conform(Fraction(1, 4), 0.5, given=(1, 4)), conform(Fraction(1), 0.5, [{"a": Fraction(1)}])
    (0.25, Fraction(1, 1))
    >>> import numpy as np, pandas as pd
    >>> conform(pd.Series({"a": np.array([1, 2])}), like={"b": (3, 4)})
    {'a': (1, 2)}
    """
    value = plain(list(value) if isinstance(value, Iterator) else value, like)
    if isinstance(like, dict) and isinstance(value, dict) and like:
        return {key: conform(item, next(iter(like.values())), given) for key, item in value.items()}
    if isinstance(like, list | tuple) and isinstance(value, list):
        return type(like)(conform(item, like[0] if like else None, given) for item in value)
    is_plain = isinstance(value, Fraction) and isinstance(like, float) and given is not None
    return float(value) if is_plain and not _has_fraction(given) else value


def _has_fraction(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_has_fraction, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Fraction)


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
    value = plain(value, like={} if _is_series(value) else None)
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
