"""What the model asks of every kind of feature."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from gnb_core._support.arrays import Array, Names
from gnb_core._support.logs import add_up
from gnb_core._support.tables import column, numbers


class Likelihood(ABC):
    """p(x | class) for all the columns of one kind."""

    takes_sparse: ClassVar[bool] = False

    def __init__(self, names: Names, ddof: int, alpha: float) -> None:
        self.names, self.ddof, self.alpha = names, ddof, alpha

    def read(self, table: Any) -> Any:
        """This kind's columns, in the form that the other methods take as `x`."""
        return numbers(table, self.names, self.takes_sparse)

    @abstractmethod
    def fit(self, x: Any, groups: list[Array], weights: Array | None) -> None:
        """Learn from the training rows. `groups` holds each class's row numbers.

        `weights` says how many times each row counts. None means once.
        """

    @abstractmethod
    def log_terms(self, x: Any) -> Array:
        """log p(value | class), by class, row and column. A missing value gives 0."""

    def log_likelihood(self, x: Any) -> Array:
        """The naive step: adding the features' logs multiplies their densities."""
        return add_up(self.log_terms(x))

    def evidence(self, row: Any) -> list[tuple[Any, Any, Array]]:
        """The name, value and term per class of each piece of evidence in a one-row table."""
        values = [column(row, name)[0] for name in self.names]
        return list(zip(self.names, values, self.log_terms(self.read(row))[:, 0].T, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        # What a fast path has prepared is worked out again, so it is no part of a saved model.
        return {name: value for name, value in vars(self).items() if name != "_fast"}
