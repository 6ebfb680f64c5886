"""The fitted curves of a user's own table, whatever its names and its size: lesson 11."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from gnb_core._support.labels import encode_classes
from gnb_core.assumptions.rounding import measuring_step
from gnb_core.plots.fitted import FittedCell
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import colour, legible, new_figure, shortened, styled

# One for each feature and each class that the picture has room for.
COLUMN_LETTERS = [f"({letter})" for letter in "abcd"]
CLASS_LETTERS = [f"({letter})" for letter in "ABCDEFGHIJKL"]


@styled
def fitted_curves(table: pd.DataFrame, target: Hashable, features: list[Any]) -> Picture:
    """Curves over histograms, for the first few of these features and the largest classes."""
    classes, codes = encode_classes(table[target])
    shown = sorted(np.argsort(-np.bincount(codes), kind="stable")[: len(CLASS_LETTERS)].tolist())
    names = features[: len(COLUMN_LETTERS)]
    left = min(0.25 + 0.12 * max(6, *(len(str(classes[c])) for c in shown)), 2.6)
    across = min((8.75 - left) / len(names), 2 if names[1:] else 3.4)
    titles, key = _labels(names, "column", COLUMN_LETTERS, across - 0.15, 4)
    room = (left - 0.15) / 1.15  # bold letters are wider
    rows, class_key = _labels([classes[c] for c in shown], "class", CLASS_LETTERS, room, 3)
    top = 0.2 + 0.21 * max(len(title.splitlines()) for title in titles)
    width, height = left + across * len(names) + 0.25, top + 0.5 + min(1.05 * len(shown), 8.5)
    margins: Any = {"left": left / width, "right": 1 - 0.25 / width, "wspace": 0.2}
    margins |= {"bottom": 0.5 / height, "top": 1 - top / height}
    figure, grid = new_figure(len(shown), len(names), (width, height), **margins)
    grid = np.reshape(grid, (len(shown), -1))
    for name, title, column in zip(names, titles, grid.T, strict=True):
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
        column[0].set_title(title, fontsize=12)
    for c, label, axes in zip(shown, rows, grid[:, 0], strict=True):
        middle = axes.get_position().intervaly.mean()
        figure.text(0.005, middle, label, color=colour(c), va="center", weight="bold")
    caption = "Each panel has its own scale of density."
    if len(names) < len(features):
        caption += f" These are the strongest {len(names)} of {len(features):,} measurements."
    if len(shown) < len(classes):
        caption += f" These are the largest {len(shown)} of {len(classes)} classes."
    alt = "Histograms under their fitted normal curves, a row per class and a column per feature."
    return Picture(figure, alt, lambda: caption, key | class_key)


def _labels(
    names: list[Any], noun: str, letters: list[str], inches: float, lines: int
) -> tuple[list[str], dict[str, Any]]:
    """A label for each name, with a letter if it is not whole, and the key to those letters."""
    labels, key = [], {}
    for name, letter in zip(names, letters, strict=False):
        label = shortened(legible(name, noun), inches, lines=lines)
        if label.replace("\n", " ") != str(name):
            key[letter] = name
            label = shortened(f"{letter} {legible(name, noun)}", inches, lines=lines)
        labels.append(label)
    return labels, key
