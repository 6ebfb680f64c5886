"""What the split does to the rows and to the accuracy: lessons 02 and 06."""

import math
from collections.abc import Hashable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes, rows_by_class
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler, training_size
from gnb_core._support.targets import class_column
from gnb_core.evaluate import repeated_splits
from gnb_core.plots.affording import affordable_splits, settled_model
from gnb_core.plots.fitted import Ruler
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import GREY, INK, PALE, class_labels, colour, dots, new_figure, styled

MARKERS = 600  # about as many rows as can be told apart
FEWEST = 10  # splits at each weight


def _draw_spread(axes: Axes, weights: Array, scores: list[pd.Series], lowest: float) -> None:
    """The mean accuracy against the weight, in a band that holds the middle 95% of the splits."""
    low, high = np.quantile(scores, [0.025, 0.975], axis=1, method="nearest")
    band = "middle 95% of splits" if len(scores[0]) > 20 else f"range of {len(scores[0])} splits"
    axes.fill_between(weights, low, high, color=PALE, label=band)
    axes.plot(weights, np.mean(scores, axis=1), color=GREY, label="their mean")
    axes.set(xlim=(0, 1), ylim=(lowest - 0.02, 1.03), xlabel="weight", ylabel="test accuracy")
    axes.set_yticks(_percents(lowest, 6))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _percents(lowest: float, most: int) -> list[float]:
    """Round accuracies from this one up to 100%."""
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(lowest, 1)
    return [tick for tick in ticks if tick >= lowest - 1e-9]


def _free_side(scores: list[pd.Series], lowest: float) -> str:
    """Where the chart has room for its legend."""
    return "lower" if np.mean(scores) > (1 + lowest) / 2 else "upper"


class _Rows:
    """A block of markers for each class, in the table's order, under a line of text."""

    def __init__(self, axes: Axes, classes: Array, codes: Array) -> None:
        self.codes, self.every = codes, math.ceil(len(codes) / MARKERS)
        across = max(17, int(np.sqrt(2 * len(codes) / self.every)))
        self.places, self.marks = np.full((len(codes), 2), np.nan), []
        top, pitch = 0.0, 4.1 / across  # heights are in inches
        for c, (name, own) in enumerate(
            zip(class_labels(classes, 1.9), rows_by_class(codes), strict=True)
        ):
            axes.text(-0.3, top, name, color=colour(c), weight="bold", va="center")
            line, place = np.divmod(np.arange(len(own[:: self.every])), across)
            self.places[own[:: self.every]] = np.c_[place, top + 0.13 + pitch * (line + 0.5)]
            look = dots(c, markersize=160 / across, animated=True)
            filled, hollow = (axes.plot([], [], mfc=fill, **look)[0] for fill in (colour(c), "w"))
            self.marks.append((moving_text(axes, across - 0.7, top, "right"), filled, hollow))
            top += 0.32 + pitch * (line.max() + 1)
        (self.crosses,) = axes.plot([], [], "x", color=INK, ms=190 / across, mew=2, animated=True)
        self.height = max(top, 3.16)
        axes.set(xlim=(-0.6, across - 0.4), ylim=(self.height - 0.14, -0.14))
        axes.set_axis_off()
        key = [
            Line2D([], [], marker="o", ms=9, ls="", color=GREY, label="training"),
            Line2D([], [], marker="o", ms=9, ls="", color=GREY, mfc="white", label="test"),
            Line2D(
                [], [], marker="x", ms=10, ls="", color=INK, mew=2, label="test, predicted wrongly"
            ),
        ]
        look = {"ncols": 3, "handletextpad": 0.1, "columnspacing": 0.8}
        axes.legend(handles=key, loc="upper center", bbox_to_anchor=(0.5, 0), **look)

    def show(self, train: Array, test: Array, wrong: Array) -> None:
        for c, (tally, filled, hollow) in enumerate(self.marks):
            learnt, held = train[self.codes[train] == c], test[self.codes[test] == c]
            filled.set_data(self.places[learnt].T)
            hollow.set_data(self.places[held].T)
            start = f"{len(learnt):,} training" if len(learnt) else "never seen"
            tally.set_text(f"{start}, {len(held):,} test")
        self.crosses.set_data(self.places[wrong].T)


@styled
def split_weight(table: pd.DataFrame, target: Hashable) -> Picture:
    """Which rows train and which test, and how the test goes. Moves with `weight` and `seed`."""
    classes, codes = encode_classes(class_column(table, target))
    figure, (blocks, score) = new_figure(1, 2, left=0.015, wspace=0.24, width_ratios=[5, 3])
    rows = _Rows(blocks, classes, codes)
    height = rows.height + 0.74
    figure.set_figheight(height)
    for axes, inches in (blocks, rows.height), (score, 3.16):
        left, _, width, _ = axes.get_position().bounds
        axes.set_position((left, 1 - (inches + 0.15) / height, width, inches / height))

    splits, model = affordable_splits(table, target), settled_model(table, target)
    weights = np.r_[0.01:0.1:0.01, 0.1:0.95:0.05, 0.95:0.995:0.01]
    if splits < 100 * len(weights):
        weights = np.array([0.01, 0.05, 0.15, 0.4, 0.7, 0.9, 0.99])
    repeats = min(max(splits // len(weights), FEWEST), 300)
    scores = [repeated_splits(table, target, weight, repeats) for weight in weights]
    _draw_spread(score, weights, scores, 0)
    this = dots(0, color=INK, markersize=10, mec="white")
    score.plot([], [], label="this split", **this)
    score.legend(loc=f"{_free_side(scores, 0)} center", fontsize=11)
    (point,) = score.plot([], [], clip_on=False, animated=True, **this)
    X = table[[*model.get_params()["kinds"]]]
    note = f" One row in every {rows.every} has a marker." if rows.every > 1 else ""

    def update(weight: float = 0.67, seed: int = 0) -> str:
        order = shuffler(seed).permutation(len(table))
        train, test = np.split(order, [training_size(len(table), weight)])
        predicted = model.fit(X.take(train), codes[train]).predict(X.take(test))
        wrong = test[predicted != codes[test]]
        rows.show(train, test, wrong)
        right = len(test) - len(wrong)
        point.set_data([weight], [right / len(test)])
        return (
            f"{counted(len(train), 'training row')} and {counted(len(test), 'test row')}. "
            f"Right: {right:,} of {len(test):,}, an accuracy of {right / len(test):.1%}.{note}"
        )

    alt = "Every row as a marker, filled for training and hollow for testing, beside a chart"
    return Picture(figure, f"{alt} of accuracy against the weight.", update)


@styled
def many_splits(table: pd.DataFrame, target: Hashable, weights: Array) -> Picture:
    """The accuracies of 1,000 random splits. Moves with `weight`, which is one of `weights`.

    A large table gets fewer splits, and the caption says how many.
    """
    figure, (spread, bars) = new_figure(1, 2, top=0.95, wspace=0.27, width_ratios=[2, 3])
    repeats = min(max(affordable_splits(table, target) // len(weights), 2 * FEWEST), 1000)
    scores = [repeated_splits(table, target, weight, repeats) for weight in weights]
    lowest = min(np.floor(np.min(scores) * 20) / 20, 0.9)
    _draw_spread(spread, weights, scores, lowest)
    spread.legend(loc=f"{_free_side(scores, lowest)} left", fontsize=11)
    (chosen,) = spread.plot([], [], color=colour(0), marker="_", ms=12, mew=2, animated=True)
    ruler = Ruler(bars, ticks=2)
    bars.set(xlim=(lowest - 0.02, 1.02), xlabel="test accuracy")
    bars.set_ylabel("number of splits", labelpad=24)
    bars.set_xticks(_percents(lowest, 5))
    bars.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    (sticks,) = bars.plot(
        [], [], color=colour(0), solid_capstyle="butt", transform=ruler.transform, animated=True
    )

    def update(weight: float = 0.8) -> str:
        own = scores[abs(weights - weight).argmin()].to_numpy()
        tested = len(table) - training_size(len(table), weight)
        values, counts = np.unique(own, return_counts=True)
        sticks.set_data(values.repeat(3), np.outer(counts, [0, 1, np.nan]).ravel())
        sticks.set_linewidth(np.clip(220 / (1.04 - lowest) / tested, 1.5, 14))
        ruler.fit(max(float(counts.max()), 4))
        low, high = np.quantile(own, [0.025, 0.975], method="nearest")
        chosen.set_data([weight] * 2, [low, high])
        return (
            f"{counted(len(own), 'split')} with {counted(tested, 'test row')} each. Mean: "
            f"{own.mean():.1%}. Middle 95%: {low:.1%} to {high:.1%}."
        )

    alt = "Accuracy against the weight, beside a bar chart of the accuracies of"
    return Picture(figure, f"{alt} {repeats:,} splits.", update)
