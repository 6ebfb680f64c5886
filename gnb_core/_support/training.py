"""The rows given to `fit`, checked and grouped by class."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Names
from gnb_core._support.checks import check_weights
from gnb_core._support.class_column import class_columns
from gnb_core._support.kinds import choose_kinds
from gnb_core._support.labels import check_order, encode_classes, refuse_quantity, rows_by_class
from gnb_core._support.tables import as_table, names_of, row_picker


class Training:
    """A table, its classes, each class's rows, and the kind of each feature.

    `columns` names all the table's columns, and `names` those that are features.
    """

    def __init__(self, X: Any, y: Any, sample_weight: Any, kinds: Any) -> None:
        table = as_table(X)
        classes, codes = encode_classes(y)
        if table.shape[0] != len(codes):
            raise ValueError(
                f"X has {table.shape[0]} rows but y has {len(codes)}. Give each row a class."
            )
        if 0 in table.shape:
            raise ValueError("There is nothing to learn from. X needs a row and a feature.")
        check_order(X=X, y=y, sample_weight=sample_weight)
        weights = check_weights(sample_weight, len(codes))
        if weights is not None and not weights.all():  # as if those rows were not there
            table, codes, weights = table[weights > 0], codes[weights > 0], weights[weights > 0]
            used, codes = np.unique(codes, return_inverse=True)
            classes = classes[used]
        self.table, self.classes, self.weights = table, classes, weights
        self.codes, self.groups = codes, rows_by_class(codes)
        sizes = np.array([len(rows) for rows in self.groups])
        # pandas' category type says that these are classes.
        if not isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
            refuse_quantity(classes, sizes)
        self.class_sizes = sizes if weights is None else np.bincount(codes, weights)

        self.names = self.columns = names_of(table)
        pick = row_picker(table)
        if found := class_columns(table, pick, y, classes, self.groups, kinds):
            self.names = [name for name in self.columns if name not in found]
        if not self.names:
            raise ValueError("There is nothing to learn from. X holds only the classes themselves.")
        self.kinds = choose_kinds(kinds, table, pick, self.names)

    def names_by_kind(self) -> dict[str, Names]:
        """The features of each kind."""
        names: dict[str, list[Hashable]] = {}
        for name, kind in self.kinds.items():
            names.setdefault(kind, []).append(name)
        return dict.fromkeys(names, self.names) if len(names) == 1 else dict(names)
