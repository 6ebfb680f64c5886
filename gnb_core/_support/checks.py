"""Check the model's settings against the table, and say what is wrong in a learner's words."""

import math
from collections.abc import Hashable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from gnb_core._support.arrays import Array, Names
from gnb_core._support.tables import names_of, usual_kinds


def feature_names(table: Any, y: Any, labels: int) -> Names:
    """The table's columns, except the class itself, which would give every answer away."""
    if table.shape[0] != labels:
        raise ValueError(f"X has {table.shape[0]} rows but y has {labels}. Give each row a class.")
    names = names_of(table)
    if isinstance(y, pd.Series) and isinstance(table, pd.DataFrame) and y.name in names:
        names = [name for name in names if name != y.name or not table[name].equals(y)]
    if not names or not labels:
        raise ValueError("There is nothing to learn from. X needs at least one row and a feature.")
    return names


def choose_kinds(
    kinds: Any, table: Any, names: Names, known: Mapping[str, Any]
) -> dict[Hashable, str]:
    """The kind of every feature."""
    if isinstance(kinds, str):
        chosen = dict.fromkeys(names, kinds)
    elif kinds is None or isinstance(kinds, Mapping):
        chosen = dict(zip(names, usual_kinds(table, names), strict=True))
        for name, kind in (kinds or {}).items():
            if name not in chosen:
                raise ValueError(f"kinds names {name!r}, but the features are {[*names[:30]]}.")
            chosen[name] = str(kind)
    else:
        raise TypeError(f"kinds must be one word or a dict from column to word, not {kinds!r}.")
    for kind in set(chosen.values()):
        if kind not in known:
            raise ValueError(f"{kind!r} is not a kind of feature. Choose from {list(known)}.")
        check_sparse(kind, known[kind], table)
    return chosen


def check_sparse(kind: str, likelihood: Any, table: Any) -> None:
    """Refuse a sparse matrix for a kind of feature that is not counts."""
    if isinstance(table, sparse.csr_array) and not likelihood.takes_sparse:
        raise ValueError(
            f"A sparse matrix holds counts, so it cannot be {kind}. Pass kinds='multinomial' "
            "or kinds='bernoulli', or make it an ordinary array with toarray()."
        )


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


def check_numbers(ddof: Any, alpha: Any) -> None:
    """Refuse a ddof or an alpha that has no meaning."""
    if ddof not in (0, 1):
        raise ValueError(f"ddof must be 1 (divide by n - 1) or 0 (divide by n), not {ddof!r}.")
    if not (isinstance(alpha, Real) and 0 <= float(alpha) < math.inf):
        raise ValueError(f"alpha is added to every count, so it must be 0 or more, not {alpha!r}.")
