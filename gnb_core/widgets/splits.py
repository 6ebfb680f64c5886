"""What the split does to the rows and to the accuracy: lessons 02 and 06."""

from collections.abc import Hashable
from functools import partial

import numpy as np
import pandas as pd

from gnb_core import plots
from gnb_core.plots.affording import affordable_splits
from gnb_core.widgets.live import Live, slider, weight_slider


def split_weight(table: pd.DataFrame, target: Hashable) -> Live:
    """Which rows train and which test, with sliders for the weight and the seed."""
    controls = {"weight": weight_slider(), "seed": slider("seed", 0, 0, 20, 1)}
    return Live(partial(plots.split_weight, table.copy(), target), controls)


def many_splits(table: pd.DataFrame, target: Hashable) -> Live:
    """The accuracies of 1,000 splits, with a slider for the weight. A large table gets fewer."""
    step = 5 if affordable_splits(table, target) >= 3000 else 30
    weights = np.arange(20, 100, step) / 100
    weight = slider("weight", 0.8, weights[0], weights[-1], step / 100)
    return Live(partial(plots.many_splits, table.copy(), target, weights), {"weight": weight})
