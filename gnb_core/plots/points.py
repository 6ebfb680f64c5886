"""One feature against another: lessons 01 and 06."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from gnb_core._support.phrases import counted
from gnb_core.model import NaiveBayes
from gnb_core.plots.choosing import chosen, measured
from gnb_core.plots.numbers import number_plane
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import (
    GREY,
    INK,
    axis_label,
    class_legend,
    colour,
    dots,
    new_figure,
    spoken,
    styled,
)
from gnb_core.prepare import group

RING: dict[str, Any] = {"marker": "o", "ms": 14, "mfc": "none", "mec": INK, "mew": 1.5, "ls": ""}


def draw_points(axes: Axes, table: pd.DataFrame, target: Hashable, x: Any, y: Any) -> list[Any]:
    """Draw every row in its class's colour and marker. Returns the classes."""
    groups = group(table, target)
    chosen([x, y], [*table.columns], "column")
    for place, rows in enumerate(groups.values()):
        axes.plot(rows[x], rows[y], **dots(place, alpha=0.75, mec="white", mew=0.5))
    axes.set(xlabel=axis_label(x), ylabel=axis_label(y, 2.8, lines=2))
    return list(groups)


@styled
def scatter(
    table: pd.DataFrame, target: Hashable, x: Hashable, y: Hashable, cut: float | None = None
) -> Picture:
    """Feature y against feature x, with an upright line at x = `cut` if that is given."""
    figure, axes = new_figure()
    class_legend(figure, draw_points(axes, table, target, x, y))
    if cut is not None:
        axes.axvline(cut, color=INK, linestyle="--", linewidth=1.5)
    if {x, y} <= {*table.select_dtypes("number")}:
        number_plane(axes)
    return Picture(figure, f"A scatter plot of {spoken(y)} against {spoken(x)}, marked by class.")


@styled
def decision_regions(table: pd.DataFrame, target: Hashable, x: Hashable, y: Hashable) -> Picture:
    """Where a model that knows only features x and y predicts each class."""
    figure, axes = new_figure()
    whole = ~np.isnan(measured(table, target, [x, y])).any(axis=1)
    classes = draw_points(axes, table, target, x, y)
    class_legend(figure, classes, Line2D([], [], label="predicted wrongly", **RING))
    number_plane(axes)
    features = list(dict.fromkeys([x, y]))  # the same feature twice is still one piece of evidence
    model = NaiveBayes().fit(table[features], table[target])
    left, right, bottom, top = axes.axis()
    across, up = np.linspace(left, right, 160), np.linspace(bottom, top, 100)
    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)[:, : len(features)]
    scores = model.predict_log_proba(grid).T.reshape(-1, len(up), len(across))
    for place, own in enumerate(scores):
        # A tie goes to the first class, as it does in `predict`.
        rivals = np.delete(scores, place, axis=0).max(axis=0, initial=own.min() - 1)
        lead = np.where(
            own == rivals, np.where(scores.argmax(axis=0) == place, 1e-9, -1e-9), own - rivals
        )
        region = axes.contourf(across, up, lead, [0, np.inf], colors=[to_rgba(colour(place), 0.18)])
        region.set(edgecolor=GREY, linewidth=0.8, antialiased=True)
    wrong = table[(model.predict(table[features]) != table[target]).to_numpy(bool) & whole]
    axes.plot(wrong[x], wrong[y], scalex=False, scaley=False, **RING)
    caption = (
        f"From {' and '.join(map(spoken, features))} alone, {len(wrong):,} of the {whole.sum():,} "
        "training rows fall in the wrong region."
    )
    if not whole.all():
        caption += f" Not drawn, because a value is missing: {counted(int((~whole).sum()), 'row')}."
    alt = f"The plane of {spoken(x)} and {spoken(y)}, coloured by the predicted class."
    return Picture(figure, alt, lambda: caption)
