"""From probabilities to decisions: lessons 10 and 13.

`actual` holds True for each row of the positive class, and False for the others. `probabilities`
holds each row's probability of that class. A row is flagged if that is above the threshold.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from sklearn.metrics import roc_auc_score, roc_curve

from gnb_core._support.arrays import Array
from gnb_core._support.labels import check_order
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler
from gnb_core.assumptions.calibration import brier_score
from gnb_core.evaluate import wilson_interval
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    GREY,
    INK,
    PALE,
    class_labels,
    class_legend,
    colour,
    dots,
    new_figure,
    percent,
    styled,
)

TOP_TEMPERATURE, TOP_COST = 30, 20  # the sliders' ends
GROUPS = 5  # of rows, in the reliability diagram
CURSOR: dict[str, Any] = {"marker": "o", "ms": 10, "c": INK, "animated": True, "clip_on": False}


def _checked(actual: Any, probabilities: Any) -> tuple[Array, Array]:
    check_order(actual=actual, probabilities=probabilities)
    truth, p = np.asarray(actual), np.asarray(probabilities, dtype=float)
    if truth.ndim != 1 or set(truth.tolist()) != {True, False}:
        raise ValueError("`actual` must hold True or False for each row, and some of each.")
    if p.shape != truth.shape or not ((p >= 0) & (p <= 1)).all():
        raise ValueError(f"Give {len(truth)} probabilities from 0 to 1, one for each row.")
    return truth.astype(bool), p


def _mistakes(truth: Array, p: Array, threshold: Any) -> tuple[Any, Any]:
    """The false positives and the false negatives, at one threshold or at each of many."""
    passed = [np.sort(p[side]).searchsorted(threshold, "right") for side in (~truth, truth)]
    return (~truth).sum() - passed[0], passed[1]


def _both(false_positives: int, false_negatives: int) -> str:
    return (
        f"{counted(false_positives, 'false positive')} and "
        f"{counted(false_negatives, 'false negative')}"
    )


@styled
def reliability(actual: Any, posteriors: pd.DataFrame, positive: Hashable) -> Picture:
    """A reliability diagram, and the Brier score at each temperature. Moves with `temperature`."""
    if not (isinstance(posteriors, pd.DataFrame) and positive in posteriors.columns):
        raise ValueError(f"posteriors must be a DataFrame with a column for {positive!r}.")
    truth, _ = _checked(actual, posteriors[positive])
    table, column = posteriors.to_numpy(float), posteriors.columns.get_loc(positive)

    def tempered(temperature: float) -> Array:
        powers = table ** (1 / temperature)
        return powers[:, column] / powers.sum(axis=1)

    def brier(temperature: float) -> float:
        return float(brier_score(tempered(temperature), truth))

    figure, (diagram, score) = new_figure(1, 2, top=0.86, wspace=0.3, width_ratios=[4, 3])
    diagram.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.5)
    diagram.set(xlim=(-0.03, 1.03), ylim=(-0.04, 1.04), xticks=np.linspace(0, 1, GROUPS + 1))
    diagram.set(xlabel="predicted probability", ylabel="share that is really positive")
    diagram.set_title("rows in each group", pad=20, fontsize=11)
    diagram.grid(axis="x", color=PALE)
    (bars,) = diagram.plot([], [], color=colour(0), alpha=0.4, lw=4, animated=True)
    bars.set_solid_capstyle("butt")
    (points,) = diagram.plot([], [], **dots(0, markersize=9), animated=True)
    counts = [moving_text(diagram, (group + 0.5) / GROUPS, 1.09) for group in range(GROUPS)]
    temperatures = np.linspace(1, TOP_TEMPERATURE, 2 * TOP_TEMPERATURE - 1)
    score.plot(temperatures, [brier(t) for t in temperatures], color=GREY)
    score.set(xlabel="temperature", title="Brier score: lower is better", xticks=[1, 10, 20, 30])
    (cursor,) = score.plot([], [], **CURSOR)

    def update(temperature: float = 1) -> str:
        p = tempered(temperature)
        groups = np.minimum(p * GROUPS, GROUPS - 1).astype(int)
        marks = []
        for group, count in enumerate(counts):
            own = groups == group
            count.set_text(f"{own.sum():,}")
            if own.any():
                interval = wilson_interval(int(truth[own].sum()), int(own.sum()))
                marks.append([p[own].mean(), truth[own].mean(), *interval, np.nan])
        shown = np.array(marks)
        points.set_data(shown[:, 0], shown[:, 1])
        bars.set_data(shown[:, 0].repeat(3), shown[:, 2:].ravel())
        cursor.set_data([temperature], [brier(temperature)])
        sure, right = percent(np.maximum(p, 1 - p).mean()), percent(np.mean((p > 0.5) == truth))
        return f"Brier score {brier(temperature):.3f}. Mean confidence {sure}, accuracy {right}."

    alt = "A reliability diagram, beside a curve of the Brier score against the temperature."
    return Picture(figure, alt, update)


@styled
def threshold_cost(actual: Any, probabilities: Any) -> Picture:
    """The total cost at each threshold. Moves with `cost`, that of a false negative.

    A false positive costs 1.
    """
    truth, p = _checked(actual, probabilities)
    thresholds = np.linspace(0, 0.6, 301)
    false_positives, false_negatives = _mistakes(truth, p, thresholds)
    figure, axes = new_figure(left=0.1, top=0.88)
    axes.set(xlim=(0, 0.6), xlabel="threshold", ylabel="total cost")
    axes.set_ylim(0, 1.05 * (false_positives + TOP_COST * false_negatives).max() + 1)
    axes.grid(axis="y", color=PALE)
    (curve,) = axes.plot([], [], color=GREY, animated=True)
    usual, chosen = (
        axes.plot([], [], **dots(place, markersize=11), animated=True, clip_on=False)[0]
        for place in (1, 0)
    )
    class_legend(figure, ["threshold from the costs", "threshold 0.5"])

    def update(cost: float = 9) -> str:
        curve.set_data(thresholds, false_positives + cost * false_negatives)
        sentences = []
        for mark, threshold in (chosen, 1 / (1 + cost)), (usual, 0.5):
            wrong = _mistakes(truth, p, threshold)
            total = wrong[0] + cost * wrong[1]
            mark.set_data([threshold], [total])
            sentences.append(f"Threshold {threshold:.2g}: {_both(*wrong)}, total cost {total:,g}.")
        return " ".join(dict.fromkeys(sentences))

    alt = "The total cost at each threshold, with marks at 0.5 and at the threshold from the costs."
    return Picture(figure, alt, update)


@styled
def roc(actual: Any, probabilities: Any) -> Picture:
    """The ROC curve, and the confusion matrix at one point of it. Moves with `threshold`."""
    truth, p = _checked(actual, probabilities)
    positives, negatives = int(truth.sum()), int((~truth).sum())
    margins: Any = {"left": 0.11, "wspace": 0.55, "width_ratios": [5, 4]}
    figure, (curve, matrix) = new_figure(1, 2, **margins)
    across, up, _ = roc_curve(truth, p)
    curve.fill_between(across, up, color=colour(0), alpha=0.12, linewidth=0)
    curve.plot(across, up, color=colour(0))
    curve.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1.5)
    curve.text(0.5, 0.4, "random guesses", color=INK, fontsize=11)
    curve.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="false positive rate")
    curve.set(ylabel="true positive rate", title=f"ROC curve: AUC {roc_auc_score(truth, p):.3f}")
    for axis in curve.xaxis, curve.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
    (cursor,) = curve.plot([], [], **CURSOR)

    matrix.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), title="confusion matrix", facecolor=PALE)
    matrix.set_xticks([0, 1], ["not flagged", "flagged"])
    matrix.set_yticks([0, 1], ["really\nnegative", "really\npositive"])
    matrix.tick_params(length=0)
    matrix.spines[:].set_visible(False)
    matrix.axhline(0.5, color="white")
    matrix.axvline(0.5, color="white")
    cells = []
    for place, name in enumerate(["TN", "FP", "FN", "TP"]):
        row, column = divmod(place, 2)
        matrix.text(column, row - 0.2, name, ha="center", va="center")
        cells.append(moving_text(matrix, column, row + 0.1, size=20))

    def update(threshold: float = 0.5) -> str:
        fp, fn = _mistakes(truth, p, threshold)
        tp = positives - fn
        for cell, count in zip(cells, [negatives - fp, fp, fn, tp], strict=True):
            cell.set_text(f"{count:,}")
        cursor.set_data([fp / negatives], [tp / positives])
        return (
            f"True positive rate {percent(tp / positives)}, false positive rate "
            f"{percent(fp / negatives)}, F1 score {2 * tp / (2 * tp + fp + fn):.2f}."
        )

    alt = "An ROC curve with a dot for one threshold, beside that threshold's confusion matrix."
    return Picture(figure, alt, update)


def _rates(truth: Array, false_positives: Any, false_negatives: Any) -> tuple[Any, Any]:
    """Precision, which is NaN where nothing is flagged, and recall."""
    caught = truth.sum() - false_negatives
    with np.errstate(invalid="ignore"):
        return caught / (caught + false_positives), caught / truth.sum()


@styled
def threshold_trade(actual: Any, chances: Any, positive: Hashable = "spam") -> Picture:
    """The rows on each side of a threshold, with precision and recall. Moves with `threshold`.

    Here `actual` holds each row's class, and `chances` its probability of the class `positive`.
    """
    check_order(actual=actual, chances=chances)
    classes = sorted(pd.unique(np.asarray(actual)))
    if len(classes) != 2 or positive not in classes:
        raise ValueError(f"This needs two classes, one of them {positive!r}, not {classes[:9]}.")
    truth, p = _checked(np.asarray(actual) == positive, chances)
    place = classes.index(positive)
    other = classes[1 - place]
    wanted, rest = class_labels([positive, other], 0.95)
    sides = np.sort(p[truth]), np.sort(p[~truth])

    margins: Any = {"left": 0.03, "top": 0.89, "bottom": 0.15, "wspace": 0.2}
    figure, (strips, rates) = new_figure(1, 2, width_ratios=[3, 2], **margins)
    strips.set(xlim=(-0.02, 1.02), ylim=(0, 2.3), yticks=[], xlabel=f"probability of {wanted}")
    strips.spines["left"].set_visible(False)
    shades, tallies = [], []
    for side, floor, c in zip(sides, (1.3, 0), (place, 1 - place), strict=True):
        heights = floor + shuffler(0).uniform(0.05, 0.95, len(side))  # only to keep dots apart
        strips.plot(side, heights, alpha=0.7, mew=0, **dots(c, markersize=5))
        shades.append(Rectangle((0, floor), 0, 1, fc=(0, 0, 0, 0.1), ec=INK, animated=True))
        strips.add_patch(shades[-1])
        tallies += [
            moving_text(strips, x, floor + 1.12, end, color=colour(c), size=13)
            for x, end in ((0, "left"), (1, "right"))
        ]

    steps = np.linspace(0, 1, 101)
    precision, recall = _rates(truth, *_mistakes(truth, p, steps))
    rates.plot(steps, precision, color=INK, label="precision")
    rates.plot(steps, recall, color=GREY, linestyle="--", label="recall")
    rates.set(xlim=(0, 1.01), ylim=(0, 1.03), xlabel="threshold")
    rates.yaxis.set_major_formatter(PercentFormatter(1))
    rates.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    look: Any = {"color": INK, "animated": True, "clip_on": False}
    cursor = rates.axvline(0, linewidth=1.2, **look)
    (points,) = rates.plot([], [], "o", mec="white", markersize=9, **look)

    def update(threshold: float = 0.5) -> str:
        lost, missed = _mistakes(truth, p, threshold)
        precision, recall = _rates(truth, lost, missed)
        caught = len(sides[0]) - missed
        counts = missed, caught, len(sides[1]) - lost, lost
        fates = f"{wanted} missed", f"{wanted} flagged", f"{rest} kept", f"{rest} flagged"
        for tally, count, fate in zip(tallies, counts, fates, strict=True):
            tally.set_text(f"{count:,} {fate}")
        for shade in shades:
            shade.set(x=threshold, width=1.015 - threshold)
        cursor.set_xdata([threshold] * 2)
        points.set_data([threshold] * 2, [precision, recall])
        ending = f"Recall: {caught:,} of {len(sides[0]):,} {positive}, or {percent(recall)}."
        if not caught + lost:
            return f"Nothing is flagged, so precision has no value. {ending}"
        total = counted(caught + lost, "flagged row")
        return f"Precision: {caught:,} of {total}, or {percent(precision)}. {ending}"

    alt = f"A dot for each row at its probability of {positive}, {positive} above and"
    return Picture(figure, f"{alt} {other} below, beside curves of precision and recall.", update)
