"""The fitted curves of a user's own table, whatever its names and its size: lesson 11."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from gnb_core._support.labels import encode_classes
from gnb_core.assumptions.rounding import measuring_step
from gnb_core.plots.curves import FittedCell
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import colour, new_figure, shortened, styled

ACROSS, DOWN = 4, 6


@styled
def fitted_curves(table: pd.DataFrame, target: Hashable, features: list[Any]) -> Picture:
    """Curves over histograms, for the first few of these features and the largest classes."""
    classes, codes = encode_classes(table[target])
    shown = sorted(np.argsort(-np.bincount(codes), kind="stable")[:DOWN].tolist())
    names = features[:ACROSS]
    height = 0.9 + 1.05 * len(shown)
    margins = {"left": 0.17, "right": 0.97, "bottom": 0.5 / height, "top": 1 - 0.4 / height}
    figure, grid = new_figure(len(shown), len(names), (9, height), wspace=0.2, **margins)
    grid = np.reshape(grid, (len(shown), -1))
    for name, column in zip(names, grid.T, strict=True):
        values, ends = table[name].to_numpy(float, na_value=np.nan), []
        step = measuring_step(values)
        for c, axes in zip(shown, column, strict=True):
            cell = FittedCell(axes, values[codes == c], step, c, ticks=0)
            if not np.isnan(cell.mean):
                ends += [*cell.edges[[0, -1]], cell.mean - 3 * cell.sd, cell.mean + 3 * cell.sd]
        for axes in column:
            axes.set(xlim=(np.nanmin(ends), np.nanmax(ends)) if ends else (0, 1), yticks=[])
            axes.spines["left"].set_visible(False)
            axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
            axes.ticklabel_format(axis="x", scilimits=(-3, 5))
            axes.tick_params(labelbottom=axes is column[-1])
        column[0].set_title(shortened(name, 7 / len(names)), fontsize=12)
    for c, axes in zip(shown, grid[:, 0], strict=True):
        middle, label = axes.get_position().intervaly.mean(), shortened(classes[c], 1.25)
        figure.text(0.005, middle, label, color=colour(c), va="center", weight="bold")
    caption = "Each panel has its own scale of density."
    if len(names) < len(features):
        caption += f" These are the strongest {len(names)} of {len(features):,} measurements."
    if len(shown) < len(classes):
        caption += f" These are the largest {len(shown)} of {len(classes)} classes."
    alt = "Histograms under their fitted normal curves, a row per class and a column per feature."
    return Picture(figure, alt, lambda: caption)
