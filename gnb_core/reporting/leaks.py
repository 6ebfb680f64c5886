"""Features that may give the class away."""

from typing import Any

import numpy as np
import pandas as pd

from gnb_core.reporting.choosing import Plan
from gnb_core.reporting.folds import Folds


def find_leaks(plan: Plan, folds: Folds, features: pd.DataFrame) -> list[Any]:
    """The features that predict the class suspiciously well alone."""
    if len(plan.table) < 20 or len(features) < 2:
        return []
    wrong, labels = 1 - features["alone"], features.index.map(plan.kinds) == "categorical"
    # The class under another name, perhaps with a few slips, beside features that say little.
    slips = np.where(labels & towering(features), 0.03, 0.01)
    perfect = wrong <= np.minimum(slips, (1 - folds.guessed.mean()) / 10)
    # A class that was made by cutting a measurement into ranges: the curves blur the cuts.
    measured = [name for name in features.index[:20] if name in plan.measured]
    ranges = plan.features()[measured].groupby(folds.codes)
    low, high, enough = ranges.min(), ranges.max(), (ranges.count() >= 5).sum() >= 2
    cut = [n for n in measured if enough[n] and (np.sort(low[n])[1:] > np.sort(high[n])[:-1]).all()]
    suspects = perfect | features.index.isin(cut)
    if folds.tie and not folds.tie.timed and len(folds.codes) < 50 * folds.class_effect:
        # With so few subjects, an honest measurement often parts the classes cleanly.
        suspects &= ~features.index.isin(measured)
    return features.index[suspects].tolist()


def towering(features: pd.DataFrame) -> pd.Series:
    """Whether each feature alone makes far fewer mistakes than all the others together."""
    return 1 - features["without"] > 4 * (1 - features["alone"]) + 0.02
