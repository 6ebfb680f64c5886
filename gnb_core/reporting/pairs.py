"""The features whose correlations the report checks."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from gnb_core.assumptions.correlation import Hidden, correlations
from gnb_core.reporting.choosing import Plan

SEARCHED, MOST_ROWS = 300, 20_000  # features and rows, in the search for a hidden correlation
STRONG, WEAK = 0.7, 0.3


def as_numbers(plan: Plan, names: Iterable[Any], most: int) -> pd.DataFrame:
    """The first few of these features that can have a correlation, and the class column."""
    X, found, measured = plan.features(), dict[Any, pd.Series](), set(plan.measured)
    for name in names:
        if len(found) == most:
            break
        if name in measured:
            found[name] = X[name]
        elif plan.kinds[name] == "categorical" and X[name].nunique() == 2:  # written as 0 and 1
            found[name] = X[name].astype("category").cat.codes.where(X[name].notna())
    return pd.DataFrame({**found, plan.target: plan.table[plan.target]})


def hidden_pair(plan: Plan, names: Iterable[Any]) -> Hidden | None:
    """Two features with a strong correlation in one class, and hardly any over all the classes."""
    table = as_numbers(plan, names, SEARCHED)
    if table.shape[1] < 3:
        return None
    table = table.sample(MOST_ROWS, random_state=0) if len(table) > MOST_ROWS else table
    with threadpool_limits(1):  # on a busy computer, threads mostly wait for each other
        pairs = correlations(table, plan.target)[1]
    return next((p for p in pairs if abs(p.own) >= STRONG and abs(p.pooled) < WEAK), None)
