"""Logistic regression, tested on the same folds and features as Naive Bayes."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from gnb_core._support.arrays import Array
from gnb_core.evaluate import each_fold
from gnb_core.likelihoods import words
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import LONG, Folds
from gnb_core.reporting.scoring import Progress


class _Logistic(LogisticRegression):
    """scikit-learn's, which also accepts a fold that leaves one class to train on."""

    def fit(self, X: Any, y: Any) -> Self:
        if y.nunique() > 1:
            return super().fit(X, y)
        self.classes_, self.coef_, self.intercept_ = y.unique(), np.zeros((1, X.shape[1])), 0.0
        return self


# NumPy's threads and SciPy's get in each other's way in this solver: one alone is far faster.
@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def logistic(plan: Plan, folds: Folds, progress: Progress) -> Array:
    """Each row's class by logistic regression. Every step that learns does so inside the fold."""
    inputs, measured, counted, texts = {}, list[str](), list[str](), list[str]()
    for number, ((_, column), kind) in enumerate(
        zip(plan.features().items(), plan.feature_kinds.values(), strict=True)
    ):
        if kind == "categorical":
            group, values = counted, pd.factorize(column)[0]
        elif kind == "text":  # the extra word is the vocabulary of a fold that has no other
            group, values = texts, (column.astype("string").fillna("") + " _").to_numpy()
        else:
            group, values = measured, column.to_numpy(float, na_value=np.nan)
        inputs[str(number)] = values
        group.append(str(number))
    X = pd.DataFrame(inputs)
    scaled = make_pipeline(StandardScaler(), SimpleImputer(keep_empty_features=True, copy=False))
    steps = make_column_transformer(
        (scaled, measured),
        (OneHotEncoder(handle_unknown="ignore"), counted),
        *((CountVectorizer(analyzer=words), name) for name in texts),
    )
    tolerance = 1e-4 if len(X) <= LONG else 1e-3
    rival = make_pipeline(steps, _Logistic(max_iter=200, tol=tolerance))
    predicted = np.empty_like(folds.codes)
    trained = each_fold(X, pd.Series(folds.codes), folds.numbers, rival)
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        warnings.filterwarnings("ignore", "scipy.optimize: The `disp`")  # older scikit-learn
        for fold, (model, test, _) in enumerate(trained):
            progress(f"Logistic regression, fold {fold + 1} of {folds.numbers.max() + 1}")
            predicted[test] = model.predict(X.iloc[test])
    return predicted
