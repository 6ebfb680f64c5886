"""What a report found, as plain data. The verdict and the page both read it."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core.assumptions.correlation import Hidden
from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import Folds
from gnb_core.reporting.repairs import Repair
from gnb_core.reporting.scoring import Run


@dataclass(repr=False, eq=False)
class Findings:
    """The fields of a `Report`, which describes them."""

    plan: Plan
    target: Hashable
    columns: pd.DataFrame
    folds: Folds
    run: Run
    repair: Repair
    right: dict[str, Array]  # by method, whether it got each row right
    lead: int  # of Naive Bayes over the guess: 1, -1, or 0 if none is shown
    drifts: bool  # whether slow change over time could explain its success
    scores: pd.DataFrame
    posteriors: pd.DataFrame
    confusion: pd.DataFrame
    recall: pd.DataFrame
    features: pd.DataFrame
    leaks: list[Hashable]
    hidden: Hidden | None  # a correlation that pooling the classes would hide
    answer: str
    findings: list[str]
    repairs: list[str]
    cautions: list[str]
    method: str  # how the rows were divided into folds, in words
