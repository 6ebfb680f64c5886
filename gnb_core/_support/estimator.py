"""What makes the model a scikit-learn classifier that can be saved. There is no Bayes in here."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from gnb_core._support.arrays import Array
from gnb_core._support.labels import check_order
from gnb_core._support.tables import is_one_row, new_rows
from gnb_core._support.training import Training

FORMAT = 2  # of a pickled model. Format 1 has no number in it.


class Classifier(ClassifierMixin, BaseEstimator):
    """Remembers the columns and classes of training, and matches new rows to them."""

    def _remember(self, training: Training) -> None:
        self.classes_, self.kinds_ = training.classes, training.kinds
        self._names, self._columns = training.names, training.columns
        self.n_features_in_ = len(training.names)

    @property
    def feature_names_in_(self) -> Array:
        """The features' names. As in scikit-learn, it exists only if they are all text."""
        self._need_fit()
        if not all(isinstance(name, str) for name in self._names):
            raise AttributeError("The columns that this model learnt from had no names.")
        return np.array(self._names, dtype=object)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on the rows X, whose classes are y."""
        check_order(X=X, y=y, sample_weight=sample_weight)
        return super().score(X, y, sample_weight)

    def _need_fit(self) -> None:
        if "classes_" not in vars(self):
            raise NotFittedError("This model has not learnt anything yet. Call fit(X, y) first.")

    def _read(self, X: Any) -> Any:
        self._need_fit()
        return new_rows(X, self._names, self._columns)

    def _labelled(self, X: Any, values: Array, name: str) -> Any:
        if is_one_row(X, self._names):
            return pd.Series(values[:, 0], index=self.classes_, name=name)
        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        return pd.DataFrame(values.T, index=index, columns=self.classes_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "format": FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        found = state.pop("format", 1)
        if found > FORMAT:
            raise ValueError("A newer gnb_core saved this model. Update gnb_core to open it.")
        if found == 1 and "_names" in state:
            state["_columns"] = state["_names"]
        super().__setstate__(state)
