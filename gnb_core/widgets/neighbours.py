"""Maximum likelihood, and Naive Bayes beside three related classifiers: lesson 12."""

from collections.abc import Hashable
from functools import partial

import pandas as pd

from gnb_core import plots
from gnb_core.plots.neighbours import BOUNDARY_SIZES, MEANS, SDS, boundary_sizes
from gnb_core.widgets.data_sets import Tables, per_table
from gnb_core.widgets.live import Live, slider


def maximum_likelihood() -> Live:
    """The likelihood of a normal curve for five petals, with sliders for the curve."""
    mean, sd = slider("mean", 4.2, *MEANS, 0.1), slider("standard deviation", 0.6, *SDS, 0.05)
    return Live(plots.maximum_likelihood, {"mean": mean, "sd": sd})


def four_boundaries(table: pd.DataFrame, target: Hashable) -> Live:
    """Four models' decision boundaries, with a slider for the number of training rows."""
    sizes = boundary_sizes(table, target)
    rows = slider("training rows", sizes[0], sizes[0], sizes[-1], BOUNDARY_SIZES.step)
    return Live(partial(plots.four_boundaries, table.copy(), target), {"rows": rows})


def learning_curves(tables: Tables) -> Live:
    """Four models' learning curves, for the data set that you pick."""
    return per_table(plots.learning_curves, tables)
