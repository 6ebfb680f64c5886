"""Every fitted curve at once, with its mean and standard deviation: lesson 04."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gnb_core._support.arrays import Array
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler
from gnb_core._support.targets import measurements
from gnb_core.assumptions.rounding import measuring_step
from gnb_core.plots.choosing import chosen, measured, pages
from gnb_core.plots.fitted import FittedCell, scale_width, training_rows
from gnb_core.plots.numbers import number_axis
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    DPI,
    axis_label,
    class_labels,
    class_words,
    colour,
    styled,
    text_width,
)
from gnb_core.prepare import group

ROOM = 6  # for features, and for classes
HIGH = 0.85  # inches, for a cell


def grid_pages(table: pd.DataFrame, target: Hashable) -> tuple[list[Any], list[Any]]:
    """The table's numeric features and its classes, each in pages that fit the grid."""
    return pages(measurements(table, target), 4, ROOM), pages([*group(table, target)], 5, ROOM)


class _Cell(FittedCell):
    """A fitted curve with its two numbers above it, on one line or two."""

    def add_summary(self, axes: Any, lines: int) -> None:
        width, height = axes.bbox.size / DPI
        axes.set_ylim(0, 1.08)  # so that the scale's top number stays below the summaries
        self._room = width + 0.04
        self._lines = [
            moving_text(axes, 0.5, 1 + (0.13 + 0.18 * line) / height, transform=axes.transAxes)
            for line in reversed(range(lines))
        ]

    def show_summary(self) -> None:
        mean, sd = self.summary
        parts = [f"mean {mean}", f"sd {sd}" if self.count > 1 else "no sd"]
        if len(self._lines) == 1:
            parts = [", ".join(parts)]
        for line, words in zip(self._lines, parts, strict=True):
            line.fit("" if np.isnan(self.mean) else words, self._room, 11)


@styled
def curves_grid(
    table: pd.DataFrame,
    target: Hashable,
    features: Sequence[Any] | None = None,
    classes: Sequence[Any] | None = None,
) -> Picture:
    """A normal curve over a histogram for every class and feature. Moves with `weight`.

    The grid holds up to 6 `features` and 6 `classes`. Of a larger table it shows the first few,
    unless you name others.
    """
    all_features, all_classes = measurements(table, target), list(group(table, target))
    first_features, first_classes = (own[0] for own in grid_pages(table, target))
    features = chosen(
        first_features if features is None else features, all_features, "column of numbers"
    )
    classes = chosen(first_classes if classes is None else classes, all_classes, "class")
    if max(len(features), len(classes)) > ROOM:
        raise ValueError(
            f"The grid has room for {ROOM} features and {ROOM} classes, and you named "
            f"{len(features)} and {len(classes)}. Name fewer."
        )
    order = shuffler(0).permutation(len(table))
    x = measured(table, target, features)[order]
    members = [(table[target] == name).to_numpy(bool)[order] for name in classes]
    places = [all_classes.index(name) for name in classes]
    figure, cells = _draw(x, members, features, class_labels(classes, 1.3), places)
    shown = [
        f" The grid shows {len(some)} of the {len(every)} {noun}."
        for some, every, noun in [
            (features, all_features, "numeric features"),
            (classes, all_classes, "classes"),
        ]
        if len(some) < len(every)
    ]

    drawn = [-1] * len(classes)  # how many of each class's rows its cells show

    def update(weight: float | None = None) -> str:
        rows = training_rows(len(x), weight)
        by_class = [x[rows][own[rows]] for own in members]
        before, drawn[:] = [*drawn], [-1] * len(drawn)  # in case this step is interrupted
        for (c, j), cell in cells.items():
            if before[c] != len(by_class[c]):  # a small step leaves most classes as they were
                cell.show(by_class[c][:, j])
                cell.show_summary()
        drawn[:] = map(len, by_class)
        sizes = ", ".join(map("{:,} of {}".format, map(len, by_class), map(class_words, classes)))
        caption = f"{counted(rows.stop, 'training row')}: {sizes}. sd is the standard deviation."
        if any(np.isnan(cell.sd) and not np.isnan(cell.mean) for cell in cells.values()):
            caption += " Where the values do not vary, a marker takes the place of the curve."
        return caption + "".join(shown)

    alt = "A grid of histograms, a row for each class and a column for each feature, each under"
    alt += " its fitted normal curve, mean and standard deviation."
    cuts = sorted({axes.bbox.y0 / DPI - 0.11 for axes in figure.axes})[1:]  # between the classes
    return Picture(figure, alt, update, cuts=cuts)


def _draw(
    x: Array, members: list[Array], features: list[Any], names: list[str], places: list[int]
) -> tuple[Figure, dict[tuple[int, int], _Cell]]:
    """The figure, and its cells by row and column. Lengths are in inches."""
    gaps = np.array([max(scale_width(values[own]) for own in members) + 0.04 for values in x.T])
    left = 0.36 + 1.15 * max(map(text_width, names))
    wide = (8.88 - left - gaps.sum()) / len(features)
    lines = 1 if wide > 1.33 else 2
    titles = [axis_label(feature, wide + 0.2, 11.5, 3) for feature in features]
    pitch = HIGH + 0.2 + 0.18 * lines
    below = 0.39 + 0.19 * max(len(title.splitlines()) for title in titles)
    height = below + pitch * len(names) - 0.14
    figure, cells = Figure((9, height), dpi=DPI), {}
    starts = left + gaps.cumsum() + wide * np.arange(len(features))
    grid = np.array(
        [
            [figure.add_axes((start / 9, y / height, wide / 9, HIGH / height)) for start in starts]
            for y in below + pitch * np.arange(len(names))[::-1]
        ]
    )
    for j, (title, column) in enumerate(zip(titles, grid.T, strict=True)):
        step, spans = measuring_step(x[:, j]), list[float]()
        for c, axes in enumerate(column):
            cell = cells[c, j] = _Cell(axes, x[members[c], j], step, places[c])
            cell.add_summary(axes, lines)
            spans += [] if np.isnan(cell.mean) else cell.span
        number_axis(column, min(spans, default=0), max(spans, default=1))
        column[-1].set_xlabel(title, fontsize=11.5)
    for name, place, axes in zip(names, places, grid[:, 0], strict=True):
        middle = axes.get_position().intervaly.mean()
        figure.text(0.035, middle, name, color=colour(place), va="center", weight="bold")
    figure.supylabel("density", x=0.005, y=0.56, fontsize=12)
    return figure, cells
