"""What each word does to a verdict, and what the threshold does to the mistakes: lesson 10."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from scipy.special import expit

from gnb_core._support.labels import check_order
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import shuffler
from gnb_core.likelihoods import words
from gnb_core.model import NaiveBayes
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    GREY,
    INK,
    PALE,
    class_labels,
    colour,
    dots,
    new_figure,
    percent,
    shortened,
    styled,
)

ROOM = 8  # bars for words, between the prior's and the total's


def _pulls(model: NaiveBayes, line: str) -> tuple[list[tuple[str, float]], list[str]]:
    """The labelled pulls of the prior and of the known words as typed, and the unknown words."""
    (column,) = model.kinds_
    table = model.explain({column: line}, between=model.classes_[::-1].tolist())
    found = dict(
        zip(table.index, zip(table["value"], table["log_factor"], strict=True), strict=True)
    )
    pulls, unknown = [], []
    for word in dict.fromkeys(words(line)):
        if f"{column}: {word}" in found:
            times, pull = found[f"{column}: {word}"]
            repeats = f" × {times:,}" * (times > 1)
            pulls.append((shortened(word + repeats, 1.7, 13), float(pull)))
        else:
            unknown.append(word)
    if len(pulls) > ROOM:
        weakest = sorted(pulls, key=lambda pair: -abs(pair[1]))[ROOM - 1 :]
        others = f"({len(weakest):,} more words)", sum(pull for _, pull in weakest)
        gone = set(weakest)
        pulls = [*(pair for pair in pulls if pair not in gone), others]
    return [("(the prior)", float(found["prior"][1])), *pulls], unknown


@styled
def word_pulls(model: NaiveBayes) -> Picture:
    """How hard each word pulls between a text model's two classes. Moves with `line`."""
    if len(model.prior_) != 2 or list(model.kinds_.values()) != ["text"]:
        raise ValueError(
            "This picture needs a model of two classes and one column of text. "
            "Train one with NaiveBayes(kinds='text')."
        )
    left, right = model.classes_
    figure, axes = new_figure(left=0.25, right=0.88, top=0.92, bottom=0.14)
    axes.set(xlim=(-1.02, 1.02), ylim=(ROOM + 1.9, -0.6), yticks=[])
    axes.set_xticks([-1, -0.5, 0, 0.5, 1], ["", "", "0", "", ""])
    axes.set_xlabel("log of the factor by which the odds are multiplied")
    axes.spines["left"].set_visible(False)
    axes.axvline(0, color=GREY, linewidth=1)
    axes.axhline(ROOM + 0.65, color=GREY, linewidth=1)
    axes.hlines(range(ROOM + 1), -1.02, 1.02, color=PALE, linewidth=0.8, zorder=0)
    names = class_labels(model.classes_, 1.6)
    axes.set_title(f"← favours {names[0]}", loc="left", color=colour(0))
    axes.set_title(f"favours {names[1]} →", loc="right", color=colour(1))
    below = axes.get_xaxis_text1_transform(14)[0]
    ticks = {x: moving_text(axes, x, 0, transform=below, size=11) for x in (-1, -0.5, 0.5, 1)}
    rows = []
    for y in [*range(ROOM + 1), ROOM + 1.3]:
        bar = Rectangle((0, y - 0.38), 0, 0.76, animated=True)
        axes.add_patch(bar)
        label, number = (moving_text(axes, x, y, "right", size=13) for x in (-1.05, 1.37))
        rows.append((label, bar, number))

    def update(line: str = "") -> str:
        pulls, unknown = _pulls(model, line)
        total = sum(pull for _, pull in pulls)
        shown = [*pulls, *[("", 0.0)] * (ROOM + 1 - len(pulls)), ("(total)", total)]
        longest = max([8, *(abs(pull) for _, pull in shown if np.isfinite(pull))])
        reach = 2 ** np.ceil(np.log2(longest))
        for x, tick in ticks.items():
            tick.set_text(f"{x * reach:+,.0f}".replace("-", "−"))
        for (label, bar, number), (name, pull) in zip(rows, shown, strict=True):
            label.set_text(name)
            number.set_text(_signed(pull) if name else "")
            bar.set_width(np.nan_to_num(np.clip(pull / reach, -1, 1)))
            bar.set_facecolor(colour(int(pull > 0)))
        return _verdict(right, total, len(pulls) > 1, unknown)

    alt = f"A bar for the prior and for each word, pulling left for {left} or right for {right},"
    return Picture(figure, f"{alt} and a bar for their total.", update)


def _signed(pull: float) -> str:
    return "none" if np.isnan(pull) else f"{pull:+,.{2 * (abs(pull) < 100)}f}".replace("-", "−")


def _verdict(name: Any, log_odds: float, any_known: bool, unknown: list[str]) -> str:
    if np.isnan(log_odds):
        return "A zero count rules out both classes. Train with alpha above 0."
    # Only a zero count is certain, however near to 0 or 1 a float comes.
    share = expit(np.clip(log_odds, -20, 20) if np.isfinite(log_odds) else log_odds)
    caption = f"Probability of {name}: {percent(share)}."
    if not any_known:
        caption += " With no known words, that is the prior."
    if unknown:
        listed = ", ".join(shortened(word, 2) for word in unknown[:5])
        more = f" and {len(unknown) - 5:,} more" * (len(unknown) > 5)
        caption += f" Never seen in training, so left out: {listed}{more}."
    return caption


def _rates(caught: Any, lost: Any, wanted: int) -> tuple[Any, Any]:
    """Precision, which is NaN where nothing is flagged, and recall."""
    with np.errstate(invalid="ignore"):
        return caught / (caught + lost), caught / wanted


@styled
def threshold_trade(actual: Any, chances: Any, positive: Hashable = "spam") -> Picture:
    """The rows on each side of a threshold, with precision and recall. Moves with `threshold`.

    `chances` holds each row's probability of the class `positive`. Rows above it are flagged.
    """
    check_order(actual=actual, chances=chances)
    actual, chances = np.asarray(actual), np.asarray(chances, dtype=float)
    classes = sorted(pd.unique(actual))
    if len(classes) != 2 or positive not in classes:
        raise ValueError(f"This needs two classes, one of them {positive!r}, not {classes[:9]}.")
    if chances.shape != actual.shape or not ((chances >= 0) & (chances <= 1)).all():
        raise ValueError(f"Give one probability of {positive!r}, from 0 to 1, for each row.")
    place = classes.index(positive)
    other = classes[1 - place]
    wanted, rest = class_labels([positive, other], 0.95)
    sides = [np.sort(chances[actual == name]) for name in (positive, other)]

    def flagged(threshold: Any) -> list[Any]:
        return [len(side) - side.searchsorted(threshold, "right") for side in sides]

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
    caught, lost = flagged(steps)
    precision, recall = _rates(caught, lost, len(sides[0]))
    rates.plot(steps, precision, color=INK, label="precision")
    rates.plot(steps, recall, color=GREY, linestyle="--", label="recall")
    rates.set(xlim=(0, 1.01), ylim=(0, 1.03), xlabel="threshold")
    rates.yaxis.set_major_formatter(PercentFormatter(1))
    rates.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0.1)
    look: Any = {"color": INK, "animated": True, "clip_on": False}
    cursor = rates.axvline(0, linewidth=1.2, **look)
    (points,) = rates.plot([], [], "o", mec="white", markersize=9, **look)

    def update(threshold: float = 0.5) -> str:
        caught, lost = flagged(threshold)
        precision, recall = _rates(caught, lost, len(sides[0]))
        counts = len(sides[0]) - caught, caught, len(sides[1]) - lost, lost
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
