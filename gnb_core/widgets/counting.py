"""From counts to a posterior: lesson 09."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

import pandas as pd

from gnb_core import plots
from gnb_core.plots.counting import UNKNOWN, count_pages, tallies
from gnb_core.widgets.choosing import control_label, paged
from gnb_core.widgets.live import Live, picker, slider


def counted_posterior(table: pd.DataFrame, target: Hashable, row: Mapping[Any, Any]) -> Live:
    """One row's posterior from counts, with a picker for each feature and a slider for alpha."""
    start, controls = {str(name): str(value) for name, value in row.items()}, {}
    counts = tallies(table, target)
    for name, tally in counts.items():
        value = start[name] if start.get(name) in tally else UNKNOWN
        label, width = control_label(name, 2.4), 210 if len(name) < 14 else 290
        controls[name] = picker(label, [*tally, UNKNOWN], value, width=width)
    controls["alpha"] = slider("alpha", 0, 0, 30, 1)
    draw = partial(plots.counted_posterior, table.copy(), target)
    return paged(draw, controls, count_pages(counts))
