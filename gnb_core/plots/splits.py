"""What the split does to the rows and to the accuracy: lessons 02 and 06."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes, rows_by_class
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler, training_size
from gnb_core._support.targets import class_column
from gnb_core.evaluate import repeated_splits
from gnb_core.model import NaiveBayes
from gnb_core.plots.curves import Ruler
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import GREY, INK, PALE, colour, dots, new_figure, styled


def _draw_spread(axes: Axes, weights: Array, scores: list[pd.Series], lowest: float) -> None:
    """The mean accuracy against the weight, in a band that holds the central 95% of the splits."""
    low, high = np.quantile(scores, [0.025, 0.975], axis=1, method="nearest")
    axes.fill_between(weights, low, high, color=PALE, label="middle 95% of splits")
    axes.plot(weights, np.mean(scores, axis=1), color=GREY, label="their mean")
    axes.set(xlim=(0, 1), ylim=(lowest - 0.02, 1.03), xlabel="weight", ylabel="test accuracy")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


@styled
def split_weight(table: pd.DataFrame, target: Hashable) -> Picture:
    """Which rows train and which test, and how the test goes. Moves with `weight` and `seed`."""
    classes, codes = encode_classes(class_column(table, target))
    X, groups = table.drop(columns=[target]), rows_by_class(codes)
    figure, (rows, score) = new_figure(1, 2, left=0.015, top=0.96, wspace=0.24, width_ratios=[5, 3])

    # Each class is a block of markers, in the table's order, under a line of text.
    across = max(17, int(np.sqrt(2 * len(table))))
    places, top, marks = np.zeros((len(table), 2)), 0.0, []
    for c, members in enumerate(groups):
        rows.text(-0.3, top, str(classes[c]), color=colour(c), weight="bold", va="center")
        tally = moving_text(rows, across - 0.7, top, "right")
        line, place = np.divmod(np.arange(len(members)), across)
        places[members] = np.c_[place, top + 1.1 + line]
        top += line.max() + 2.5
        look = dots(c, markersize=160 / across, animated=True)
        filled, hollow = (rows.plot([], [], mfc=fill, **look)[0] for fill in (colour(c), "white"))
        marks.append((tally, filled, hollow))
    (crosses,) = rows.plot([], [], "x", color=INK, ms=190 / across, mew=2, animated=True)
    rows.set(xlim=(-0.6, across - 0.4), ylim=(top - 0.8, -0.5))
    rows.set_axis_off()
    key = [
        Line2D([], [], marker="o", ms=9, ls="", color=GREY, label="training"),
        Line2D([], [], marker="o", ms=9, ls="", color=GREY, mfc="white", label="test"),
        Line2D([], [], marker="x", ms=10, ls="", color=INK, mew=2, label="test, predicted wrongly"),
    ]
    rows.legend(handles=key, loc="upper center", bbox_to_anchor=(0.5, -0.02), ncols=3)

    weights = np.r_[0.01:0.1:0.01, 0.1:0.95:0.05, 0.95:0.995:0.01]
    _draw_spread(score, weights, [repeated_splits(table, target, w, 300) for w in weights], 0)
    this = dots(0, color=INK, markersize=10, mec="white")
    score.plot([], [], label="this split", **this)
    score.legend(loc="lower center", fontsize=11)
    (point,) = score.plot([], [], clip_on=False, animated=True, **this)

    def update(weight: float = 0.67, seed: int = 0) -> str:
        order = shuffler(seed).permutation(len(table))
        train, test = np.split(order, [training_size(len(table), weight)])
        wrong = test[NaiveBayes().fit(X.take(train), codes[train]).predict(X)[test] != codes[test]]
        for c, (tally, filled, hollow) in enumerate(marks):
            learnt, held = train[codes[train] == c], test[codes[test] == c]
            filled.set_data(places[learnt].T)
            hollow.set_data(places[held].T)
            start = f"{len(learnt)} training" if len(learnt) else "never seen"
            tally.set_text(f"{start}, {len(held)} test")
        crosses.set_data(places[wrong].T)
        right = len(test) - len(wrong)
        point.set_data([weight], [right / len(test)])
        return (
            f"{counted(len(train), 'training row')} and {counted(len(test), 'test row')}. "
            f"Right: {right} of {len(test)}, an accuracy of {right / len(test):.1%}."
        )

    alt = "Every row as a marker, filled for training and hollow for testing, beside a chart"
    return Picture(figure, f"{alt} of accuracy against the weight.", update)


@styled
def many_splits(table: pd.DataFrame, target: Hashable, weights: Array) -> Picture:
    """The accuracies of 1,000 random splits. Moves with `weight`, which is one of `weights`."""
    figure, (spread, bars) = new_figure(1, 2, top=0.95, wspace=0.27, width_ratios=[2, 3])
    scores = [repeated_splits(table, target, weight) for weight in weights]
    lowest = np.floor(np.min(scores) * 20) / 20
    _draw_spread(spread, weights, scores, lowest)
    spread.legend(loc="lower left", fontsize=11)
    (chosen,) = spread.plot([], [], color=colour(0), marker="_", ms=12, mew=2, animated=True)
    ruler = Ruler(bars, ticks=2)
    bars.set(xlim=(lowest - 0.02, 1.02), xlabel="test accuracy")
    bars.set_ylabel("number of splits", labelpad=24)
    bars.locator_params("x", nbins=5)
    bars.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    (sticks,) = bars.plot(
        [], [], color=colour(0), solid_capstyle="butt", transform=ruler.transform, animated=True
    )

    def update(weight: float = 0.8) -> str:
        own = scores[abs(weights - weight).argmin()].to_numpy()
        tested = len(table) - training_size(len(table), weight)
        values, counts = np.unique(own, return_counts=True)
        sticks.set_data(values.repeat(3), np.outer(counts, [0, 1, np.nan]).ravel())
        sticks.set_linewidth(min(220 / (1.04 - lowest) / tested, 14))
        ruler.fit(float(counts.max()))
        low, high = np.quantile(own, [0.025, 0.975], method="nearest")
        chosen.set_data([weight] * 2, [low, high])
        return (
            f"{counted(len(own), 'split')} with {counted(tested, 'test row')} each. Mean: "
            f"{own.mean():.1%}. Middle 95%: {low:.1%} to {high:.1%}."
        )

    alt = "Accuracy against the weight, beside a bar chart of the accuracies of 1,000 splits."
    return Picture(figure, alt, update)
