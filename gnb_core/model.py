"""Bayes' rule: prior x likelihood -> joint -> marginal -> posterior -> prediction.

Products of many small numbers round to 0, so the model adds their logarithms instead. Inside this
file, an array has a row for each class and a column for each example.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from gnb_core._support import checks
from gnb_core._support.arrays import Array
from gnb_core._support.blocks import slices
from gnb_core._support.labels import encode_classes, rows_by_class
from gnb_core._support.tables import as_table, is_one_row, new_rows
from gnb_core.likelihoods import KINDS, Gaussian, Likelihood
from gnb_core.likelihoods.base import log


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """A Naive Bayes classifier that shows every step of Bayes' rule.

    kinds:  "gaussian", "categorical", "bernoulli", "multinomial" or "text", for all columns or
            in a dict by column. Otherwise numbers are Gaussian and the rest is categorical.
    priors: a dict by class, or a list in the order of `classes_`. Otherwise the class shares.
    ddof:   variances divide by n - ddof.
    alpha:  Laplace's correction, added to every count. Gaussian features have no use for it.

    >>> model = NaiveBayes().fit([[1.0], [2.0], [5.0], [7.0]], ["small", "small", "big", "big"])
    >>> model.posterior([[3.0]]).round(2)
        big  small
    0  0.33   0.67
    """

    def __init__(
        self,
        kinds: str | Mapping[Any, str] | None = None,
        priors: Mapping[Any, float] | Sequence[float] | None = None,
        ddof: int = 1,
        alpha: float = 1.0,
    ) -> None:
        self.kinds, self.priors, self.ddof, self.alpha = kinds, priors, ddof, alpha

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the prior and the likelihoods from the rows X and their classes y."""
        checks.check_numbers(self.ddof, self.alpha)
        table = as_table(X)
        classes, codes = encode_classes(y)
        names = checks.feature_names(table, y, len(codes))
        kinds = checks.choose_kinds(self.kinds, table, names, KINDS)
        groups = rows_by_class(codes)

        if self.priors is None:
            prior = np.array([len(rows) / len(codes) for rows in groups])
        else:
            prior = checks.check_priors(self.priors, classes)

        parts: dict[str, Likelihood] = {}
        for kind in dict.fromkeys(kinds.values()):
            own = [name for name in names if kinds[name] == kind]
            part = KINDS[kind](names if len(own) == len(names) else own, self.ddof, self.alpha)
            part.fit(part.read(table), groups)
            parts[kind] = part

        self.classes_, self.kinds_, self.likelihoods_ = classes, kinds, parts
        self._names, self._prior, self._log_prior = names, prior, log(prior)[:, None]
        self.n_features_in_ = len(names)
        return self

    # The steps of Bayes' rule. Each takes one row (a dict or Series) or a table of many.

    @property
    def prior_(self) -> pd.Series:
        """P(class), before any feature is known."""
        self._need_fit()
        return pd.Series(self._prior, index=self.classes_, name="prior")

    def likelihood(self, X: Any) -> Any:
        """p(x | class): the features' own likelihoods, multiplied."""
        return self._labelled(X, np.exp(self._log_likelihood(X)), "likelihood")

    def joint(self, X: Any) -> Any:
        """p(x, class) = prior x likelihood."""
        return self._labelled(X, np.exp(self._log_likelihood(X) + self._log_prior), "joint")

    def marginal(self, X: Any) -> Any:
        """p(x): the joints, added up over the classes."""
        joint = self.joint(X)
        return float(joint.sum()) if joint.ndim == 1 else joint.sum(axis=1).rename("marginal")

    def posterior(self, X: Any) -> Any:
        """P(class | x) = joint / marginal."""
        return self._labelled(X, self.predict_proba(X).T, "posterior")

    def explain(self, row: Any, between: Sequence[Hashable] | None = None) -> pd.DataFrame:
        """How the prior and each feature moved the odds of one class against another.

        The two are the winner and the runner-up, unless `between` names them. The factors multiply
        to the posterior odds, and their natural logs add up to the log odds.
        """
        table = self._read(row)
        if table.shape[0] != 1:
            raise ValueError(f"explain takes one row, not {table.shape[0]}. Try table.iloc[0].")
        classes = self.classes_.tolist()
        if between is None:
            ranking = np.argsort(-self._log_scores(table)[:, 0], kind="stable")
            between = [classes[i] for i in ranking[:2]]
        if len(between) != 2 or any(name not in classes for name in between):
            raise ValueError(f"Odds compare two of the classes {classes}, not {between!r}.")
        one, other = map(classes.index, between)
        evidence = [("prior", None, self._log_prior[:, 0])]
        evidence += [piece for part in self.likelihoods_.values() for piece in part.evidence(table)]
        names, values, terms = zip(*evidence, strict=True)
        with np.errstate(over="ignore"):
            push = [0.0 if term[one] == term[other] else term[one] - term[other] for term in terms]
            result = pd.DataFrame(
                {"value": np.array(values, object), "factor": np.exp(push), "log_factor": push},
                index=pd.Index(names, name=f"{between[0]} against {between[1]}"),
            )
        result.attrs["between"] = tuple(between)
        return result

    def log_terms(self, X: Any) -> Array:
        """log p(value | class) by row, class and feature. Features are in `kinds_` order."""
        table, parts = self._read(X), self.likelihoods_.values()
        terms = np.concatenate([part.log_terms(part.read(table)) for part in parts], axis=2)
        place = {name: i for i, name in enumerate(n for part in parts for n in part.names)}
        return terms[:, :, [place[name] for name in self._names]].swapaxes(0, 1)

    @property
    def mean_(self) -> pd.DataFrame:
        """The mean of each Gaussian feature in each class."""
        return self._curves("mean")

    @property
    def sd_(self) -> pd.DataFrame:
        """The standard deviations in use, stand-ins included. 0 marks a dropped feature."""
        return self._curves("sd")

    # scikit-learn's conventions: the same answers, as plain arrays.

    def predict(self, X: Any) -> Array:
        """The class with the largest posterior. The marginal cannot change which that is."""
        scores = self._log_scores(X).T
        winners = [scores[rows].argmax(axis=1) for rows in slices(*scores.shape)]
        return self.classes_.take(np.concatenate(winners))

    def predict_proba(self, X: Any) -> Array:
        """The posteriors, with a column for each of `classes_`."""
        scores = self._log_scores(X)
        joint = np.exp(scores, out=scores)
        joint /= joint.sum(axis=0)
        return joint.T

    def predict_log_proba(self, X: Any) -> Array:
        """The logs of the posteriors."""
        scores = self._log_scores(X)
        return (scores - np.log(np.exp(scores).sum(axis=0))).T

    def _log_likelihood(self, X: Any) -> Array:
        table = self._read(X)
        return np.sum([p.log_likelihood(p.read(table)) for p in self.likelihoods_.values()], axis=0)

    def _log_scores(self, X: Any) -> Array:
        """Log joints, shifted so that each row's best is 0. The shift cancels in Bayes' rule."""
        table = self._read(X)
        first, *others = self.likelihoods_.values()
        scores = first.log_scores(first.read(table))
        for part in others:
            scores += part.log_scores(part.read(table))
        scores += self._log_prior
        best = scores.max(axis=0)
        if best.min(initial=0) == -np.inf:
            raise ValueError(
                f"Every class rules out row {best.argmin()} (counting from 0): each has a count or "
                "a prior of zero for it. Train with alpha above 0, so that no count is zero."
            )
        scores -= best
        return scores

    def _need_fit(self) -> None:
        if "classes_" not in vars(self):
            raise NotFittedError("This model has not learnt anything yet. Call fit(X, y) first.")

    def _read(self, X: Any) -> Any:
        self._need_fit()
        table = new_rows(X, self._names)
        for kind in self.likelihoods_:
            checks.check_sparse(kind, KINDS[kind], table)
        return table

    def _labelled(self, X: Any, values: Array, name: str) -> Any:
        if is_one_row(X, self._names):
            return pd.Series(values[:, 0], index=self.classes_, name=name)
        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else None
        return pd.DataFrame(values.T, index=index, columns=self.classes_)

    def _curves(self, field: str) -> pd.DataFrame:
        self._need_fit()
        part = self.likelihoods_.get("gaussian")
        if not isinstance(part, Gaussian):
            return pd.DataFrame(index=self.classes_)
        return pd.DataFrame(getattr(part, field), index=self.classes_, columns=part.names)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags
