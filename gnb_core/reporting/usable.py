"""`usable_table`: the rows and columns that a report would learn from, for any other use."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from gnb_core.reporting.choosing import MissingCodes, make_plan


def usable_table(
    table: pd.DataFrame,
    target: Any = None,
    kinds: Mapping[Any, str] | None = None,
    *,
    missing_codes: MissingCodes = None,
) -> pd.DataFrame:
    """A copy that is ready for `NaiveBayes` and the pictures, with the class in the last column.

    Identifiers, dates and rows with no class are left out, and codes become categories. It prints
    what it left out. The arguments are those of `report`.

    >>> table = pd.DataFrame({"id": range(4), "x": [1.5, 2.1, 7.2, 8.4], "kind": [*"aabb"]})
    >>> list(usable_table(table, "kind"))  # doctest: +ELLIPSIS
    Left out 'id' (...).
    ['x', 'kind']
    """
    plan = make_plan(table, target, kinds, group_by=False, missing_codes=missing_codes)
    for line in plan.summary:
        print(line)
    categories = [name for name, kind in plan.feature_kinds.items() if kind == "categorical"]
    usable = plan.features().astype(dict.fromkeys(categories, "category"))
    usable[plan.target] = plan.table[plan.target]
    return usable
