"""How each piece of evidence moves the odds of one class against another."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.logs import log


def explanation(
    prior: pd.Series, evidence: list[tuple[Any, Any, Array]], between: Sequence[Hashable]
) -> pd.DataFrame:
    """The table of `NaiveBayes.explain`. Evidence is a name, a value and a term for each class."""
    classes = prior.index.tolist()
    if len(between) != 2 or any(name not in classes for name in between):
        raise ValueError(f"Odds compare two of the classes {classes}, not {between!r}.")
    one, other = (np.array([classes.index(name)]) for name in between)
    names, values, terms = zip(("prior", None, log(prior.to_numpy())), *evidence, strict=True)
    logs = np.transpose(terms)
    (push,) = log_factors(logs[:, 0], logs[None, :, 1:], one, other)
    with np.errstate(over="ignore"):
        columns = {"value": np.array(values, object), "factor": np.exp(push), "log_factor": push}
    table = pd.DataFrame(columns, pd.Index(names, name=f"{between[0]} against {between[1]}"))
    table.attrs["between"] = tuple(between)
    return table


def leaders(log_posteriors: Array) -> Array:
    """The places of each row's winner, and of each row's runner-up. Takes a column per class."""
    return np.argsort(-log_posteriors, axis=1, kind="stable")[:, :2].T


def log_factors(log_prior: Array, terms: Array, one: Array, other: Array) -> Array:
    """For each row, the log of the prior's factor on the odds, then that of each feature's.

    `terms` is by row, class and feature. `one` and `other` hold a class's place for each row.
    """
    rows = np.arange(len(terms))
    top, bottom = (np.c_[log_prior[side], terms[rows, side]] for side in (one, other))
    # Evidence that rules out both classes favours neither.
    return np.subtract(top, bottom, out=np.zeros(top.shape), where=top != bottom)
