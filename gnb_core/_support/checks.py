"""Check the model's settings against the table, and say what is wrong in a learner's words."""

import math
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array


def check_settings(kinds: Any, known: Collection[str], ddof: Any, alpha: Any) -> None:
    """Refuse a kind of feature, a ddof or an alpha that has no meaning."""
    if not isinstance(kinds, str | Mapping | None):
        raise TypeError(f"kinds must be one word or a dict from column to word, not {kinds!r}.")
    for kind in [kinds] if isinstance(kinds, str) else (kinds or {}).values():
        if str(kind) not in known:
            raise ValueError(f"{kind!r} is not a kind of feature. Choose from {list(known)}.")
    if ddof not in (0, 1):
        raise ValueError(f"ddof must be 1 (divide by n - 1) or 0 (divide by n), not {ddof!r}.")
    if not (isinstance(alpha, Real) and 0 <= float(alpha) < math.inf):
        raise ValueError(f"alpha is added to every count, so it must be 0 or more, not {alpha!r}.")


def check_priors(priors: Any, classes: Array) -> Array:
    """The given priors, in the order of the classes."""
    names = classes.tolist()
    if isinstance(priors, Mapping | pd.Series):
        if set(priors.keys()) != set(names):
            raise ValueError(
                f"priors names {list(priors.keys())}, but the training rows have the classes "
                f"{names}. Give one prior for each of those."
            )
        priors = [priors[name] for name in names]
    if np.shape(priors) != (len(names),) or not all(isinstance(p, Real) for p in priors):
        raise ValueError(f"priors must be one number for each of {names}, not {priors!r}.")
    values = np.array(priors, dtype=float)
    if not (values.min() >= 0 and abs(values.sum() - 1) < 1e-6):
        raise ValueError(f"priors must be 0 or more and add up to 1. {values.tolist()} do not.")
    return values / values.sum()


def check_weights(sample_weight: Any, rows: int) -> Array | None:
    """How many times each row counts, or None if each counts once."""
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight needs one number for each of the {rows} rows.")
    if not (weights.min() >= 0 and 0 < weights.max() < math.inf):
        raise ValueError("Each sample weight must be finite and 0 or more, and not all zero.")
    return weights
