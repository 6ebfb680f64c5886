"""Whether two answers are the same, be they lists, NumPy arrays or pandas objects."""

import math
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any


def same(got: Any, wanted: Any, decimals: int | None = None, tolerance: float = 1e-6) -> bool:
    """Whether `got` holds the values of `wanted`, which may first be rounded.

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
        target = float(wanted if decimals is None else round(wanted, decimals))
        if math.isnan(target):
            return math.isnan(got)
        # Relative, so that a density of 1e-40 is checked as strictly as one of 0.4.
        return math.isclose(got, target, rel_tol=tolerance, abs_tol=0 if wanted else 1e-12)
    return type(got) is type(wanted) and bool(got == wanted)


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


def conform(value: Any, like: Any) -> Any:
    """A right answer, in the kinds of container that the solution's answer `like` has.

    >>> import numpy as np, pandas as pd
    >>> conform(pd.Series({"a": np.array([1, 2])}), like={"b": (3, 4)})
    {'a': (1, 2)}
    """
    value = plain(list(value) if isinstance(value, Iterator) else value, like)
    if isinstance(like, dict) and isinstance(value, dict):
        return {key: conform(item, next(iter(like.values()))) for key, item in value.items()}
    if isinstance(like, list | tuple) and isinstance(value, list):
        return type(like)(conform(item, like[0]) for item in value)
    return value


def shown(value: Any, limit: int = 300) -> str:
    """A value as short Python text, the same on every platform."""
    text = _written(value)
    return text if len(text) <= limit else f"{text[:limit]} ..."


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    value = plain(value, like={} if _is_series(value) else None)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_written(k)}: {_written(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    return str(value) if isinstance(value, Fraction) else repr(value)
