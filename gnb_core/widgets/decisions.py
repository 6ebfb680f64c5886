"""From probabilities to decisions: lessons 10 and 13. `plots.decisions` explains the arguments."""

from collections.abc import Hashable
from copy import copy
from functools import partial
from typing import Any

import pandas as pd

from gnb_core import plots
from gnb_core.plots.decisions import TOP_COST, TOP_TEMPERATURE
from gnb_core.widgets.live import Live, slider


def reliability(actual: Any, posteriors: pd.DataFrame, positive: Hashable) -> Live:
    """A reliability diagram for the class `positive`, with a slider for the temperature."""
    draw = partial(plots.reliability, copy(actual), copy(posteriors), positive)
    return Live(draw, {"temperature": slider("temperature", 1, 1, TOP_TEMPERATURE, 1, width=600)})


def threshold_cost(actual: Any, probabilities: Any) -> Live:
    """The total cost at each threshold, with a slider for the cost of a false negative."""
    cost = slider("cost of a false negative", 9, 1, TOP_COST, 1, width=600)
    return Live(partial(plots.threshold_cost, copy(actual), copy(probabilities)), {"cost": cost})


def roc(actual: Any, probabilities: Any) -> Live:
    """The ROC curve, with a slider for the threshold."""
    draw = partial(plots.roc, copy(actual), copy(probabilities))
    return Live(draw, {"threshold": slider("threshold", 0.5, 0, 1, 0.02, width=600)})


def threshold_trade(actual: Any, chances: Any, positive: Hashable = "spam") -> Live:
    """Precision and recall, with a slider for the probability above which a row is flagged."""
    draw = partial(plots.threshold_trade, copy(actual), copy(chances), positive)
    return Live(draw, {"threshold": slider("threshold", 0.5, 0, 1, 0.01, width=600)})
