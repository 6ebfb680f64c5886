"""Whether two answers are the same, be they lists, NumPy arrays or pandas objects."""

import math
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

# Lessons compare products of several answers to 1e-9, so each answer must be well within that.
TOLERANCE = 1e-11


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
    if is_series(value) and isinstance(like, Mapping):
        return value.to_dict()
    if hasattr(type(value), "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):
        return float(value)
    return list(value) if isinstance(value, tuple | range | KeysView | ValuesView) else value


def is_series(value: Any) -> bool:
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
