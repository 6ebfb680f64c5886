"""Bayes' rule: prior x likelihood -> joint -> marginal -> posterior -> prediction.

This is lesson 05, with two changes.

- A product of many small numbers rounds to 0, so the model works with their logarithms. Adding
  logs multiplies the numbers, and `np.exp` turns a log back into its number.
- NumPy arrays take the place of dicts and loops. Here they have a row for each class and a column
  for each example, so `axis=0` means "over the classes", and `.T` swaps rows and columns.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from gnb_core._support import checks, odds
from gnb_core._support.arrays import Array
from gnb_core._support.estimator import Classifier
from gnb_core._support.logs import largest, log
from gnb_core._support.training import Training
from gnb_core.likelihoods import KINDS, Likelihood


class NaiveBayes(Classifier):
    """A Naive Bayes classifier that shows every step of Bayes' rule.

    kinds:  "gaussian", "binned", "kernel", "categorical", "bernoulli", "multinomial" or "text",
            for all columns or in a dict by column. Otherwise numbers are Gaussian, sentences are
            text, and the rest is categorical.
    priors: a dict by class, or a list in the order of `classes_`. Otherwise the class shares.
    ddof:   variances divide by n - ddof.
    alpha:  Laplace's correction, added to every count. Curves and kernels have no use for it.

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

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the prior and the likelihoods from the rows X and their classes y.

        `sample_weight` says how many times each row counts.
        """
        checks.check_settings(self.kinds, KINDS, self.ddof, self.alpha)
        training = Training(X, y, sample_weight, self.kinds)  # checks the rows, and groups them

        prior = training.class_sizes / training.class_sizes.sum()
        if self.priors is not None:
            prior = checks.check_priors(self.priors, training.classes)

        likelihoods: dict[str, Likelihood] = {}  # one for each kind of feature in the table
        for kind, names in training.names_by_kind().items():
            part = KINDS[kind](names, self.ddof, self.alpha)
            part.fit(part.read(training.table), training.groups, training.weights)
            likelihoods[kind] = part

        self._prior, self.likelihoods_ = prior, likelihoods
        self._remember(training)
        return self

    # Bayes' rule, on arrays.

    def _log_likelihood(self, X: Any) -> Array:
        table = self._read(X)
        first, *others = self.likelihoods_.values()
        log_likelihood = first.log_likelihood(first.read(table))
        for part in others:  # the naive step again, across the kinds of feature
            log_likelihood += part.log_likelihood(part.read(table))
        return log_likelihood

    def _log_joint(self, X: Any) -> Array:
        """joint = prior x likelihood. [:, None] gives each class's prior a row of its own."""
        log_joint = self._log_likelihood(X)
        log_joint += log(self._prior)[:, None]
        return log_joint

    def _scaled_log_joint(self, X: Any) -> Array:
        """The joints divided by the largest, so they cannot all round to 0. Their shares stay."""
        log_joint = self._log_joint(X)
        log_joint -= largest(log_joint)
        return log_joint

    def predict_proba(self, X: Any) -> Array:
        """The posteriors, with a column for each of `classes_`."""
        joint = np.exp(self._scaled_log_joint(X))
        marginal = joint.sum(axis=0)
        posterior = joint / marginal
        return posterior.T

    def predict_log_proba(self, X: Any) -> Array:
        """The logs of the posteriors."""
        log_joint = self._scaled_log_joint(X)
        marginal = np.exp(log_joint).sum(axis=0)
        return (log_joint - np.log(marginal)).T

    def predict(self, X: Any) -> Array:
        """The class with the largest joint. Dividing by the marginal cannot change which it is."""
        is_largest = self._scaled_log_joint(X) == 0
        return self.classes_[is_largest.argmax(axis=0)]

    # The same steps with labels. Each takes one row (a dict or Series) or a table of many.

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
        return self._labelled(X, np.exp(self._log_joint(X)), "joint")

    def marginal(self, X: Any) -> Any:
        """p(x): the joints, added up over the classes."""
        joint = self.joint(X)
        return float(joint.sum()) if joint.ndim == 1 else joint.sum(axis=1).rename("marginal")

    def posterior(self, X: Any) -> Any:
        """P(class | x) = joint / marginal."""
        return self._labelled(X, self.predict_proba(X).T, "posterior")

    # A look inside.

    def explain(self, row: Any, between: Sequence[Hashable] | None = None) -> pd.DataFrame:
        """How the prior and each feature moved the odds of one class against another.

        The two are the winner and the runner-up, unless `between` names them. The factors multiply
        to the posterior odds, and their natural logs add up to the log odds.
        """
        table = self._read(row)
        if table.shape[0] != 1:
            raise ValueError(f"explain takes one row, not {table.shape[0]}. Try table.iloc[0].")
        if between is None:
            between = self.classes_[odds.leaders(self.predict_log_proba(table))[:, 0]].tolist()
        evidence = [piece for part in self.likelihoods_.values() for piece in part.evidence(table)]
        return odds.explanation(self.prior_, evidence, between)

    def log_terms(self, X: Any) -> Array:
        """log p(value | class) by row, class and feature. Features are in `kinds_` order."""
        table, parts = self._read(X), self.likelihoods_.values()
        terms = np.concatenate([part.log_terms(part.read(table)) for part in parts], axis=2)
        place = {name: i for i, name in enumerate(n for part in parts for n in part.names)}
        return terms[:, :, [place[name] for name in self.kinds_]].swapaxes(0, 1)

    @property
    def mean_(self) -> pd.DataFrame:
        """The mean of each Gaussian feature in each class."""
        return self._curves("mean")

    @property
    def sd_(self) -> pd.DataFrame:
        """The standard deviations in use, stand-ins included. 0 marks a dropped feature."""
        return self._curves("sd")

    def _curves(self, field: str) -> pd.DataFrame:
        self._need_fit()
        part = self.likelihoods_.get("gaussian")
        if part is None:
            return pd.DataFrame(index=self.classes_)
        return pd.DataFrame(getattr(part, field), index=self.classes_, columns=part.names)
