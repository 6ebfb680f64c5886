"""The data sets that come with the course. data/README.md credits each one."""

from pathlib import Path
from typing import TYPE_CHECKING

from gnb_core._support.files import shipped

if TYPE_CHECKING:
    import pandas as pd

MEASURED = ("iris", "wine", "breast_cancer", "digits", "penguins", "glass")
NAMES = (*MEASURED, "tennis", "fruit", "votes", "spam")
UNTIDY = ("apples", "apples_new")  # for read_table to practise on


def data_path(name: str) -> Path:
    """Return the path of a data set's CSV file.

    >>> data_path("iris").name
    'iris.csv'
    """
    if name not in NAMES + UNTIDY:
        raise ValueError(
            f"There is no data set called {name!r}. Choose one of: {', '.join(NAMES)}. "
            "For a file of your own, use read_table."
        )
    return shipped("data") / f"{name}.csv"


def load(name: str) -> "pd.DataFrame":
    """Return a data set as a table, with the class in the last column.

    The names are iris, wine, breast_cancer, digits, penguins, glass, tennis, fruit, votes and spam.

    >>> load("iris").shape
    (150, 5)
    """
    import pandas as pd  # here, since lesson 01 reads the file without it

    if name in UNTIDY:
        raise ValueError(f"That file is untidy on purpose. Use read_table(data_path({name!r})).")
    return pd.read_csv(data_path(name))
