"""From counts to a posterior: lesson 09."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from gnb_core._support.labels import encode_classes
from gnb_core.likelihoods.laplace import fractions
from gnb_core.plots.choosing import chosen, pages
from gnb_core.plots.diagrams import blank
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    GREY,
    PALE,
    class_labels,
    colour,
    name_label,
    new_figure,
    percent,
    spoken,
    styled,
)
from gnb_core.prepare import group

UNKNOWN = "(unknown)"
ROOM, MOST = 4, 100  # features that show; features in all, and values of each
BAR = 0.086  # the length of a full bar, as a share of the figure's width


def tallies(table: pd.DataFrame, target: Hashable) -> dict[str, pd.DataFrame]:
    """For each feature, how often each value (a column, as text) occurs in each class (a row)."""
    classes, features = list(group(table, target)), table.columns.drop(target)
    if not 1 <= len(features) <= MOST:
        raise ValueError(f"The picture has room for 1 to {MOST} features, not {len(features):,}.")
    codes, counts = encode_classes(table[target])[1], {}
    for name in features:
        places, values = pd.factorize(table[name], sort=True)
        if len(values) > MOST:
            raise ValueError(
                f"This picture counts categories, and {name!r} has {len(values):,} different "
                "values. Leave it out. For measurements use trace, and for text use word_pulls."
            )
        tally = np.zeros((len(classes), len(values)), int)
        np.add.at(tally, (codes[places >= 0], places[places >= 0]), 1)
        counts[str(name)] = pd.DataFrame(tally, classes, [*map(str, values)])
    return counts


def count_pages(counts: Mapping[str, Any]) -> list[tuple[str, ...]]:
    """The features in pages. If there are several, one column is kept for all the others."""
    return pages([*counts], ROOM - 1, ROOM)


class _Gauge:
    """A number above a bar that is full at 1."""

    def __init__(self, axes: Axes, x: float, y: float, place: int) -> None:
        corner = (x - BAR / 2, y - 0.3)
        axes.add_patch(Rectangle(corner, BAR, 0.2, fc=PALE))
        self.bar = Rectangle(corner, 0, 0.2, fc=colour(place), animated=True)
        axes.add_patch(self.bar)
        self.text = moving_text(axes, x, y + 0.14, size=13)

    def show(self, words: str, share: float) -> None:
        self.text.set(text=words, fontsize=min(13, 100 / len(words)))
        self.bar.set_width(BAR * share)


@styled
def counted_posterior(
    table: pd.DataFrame, target: Hashable, features: Sequence[str] | None = None
) -> Picture:
    """Each class's prior times a fraction for each feature. Moves with `alpha` and each feature.

    A feature's value is given as text. One that the table lacks is left out, as in the model.
    A few `features` are drawn, and the others are multiplied in.
    """
    counts, groups = tallies(table, target), group(table, target)
    if "alpha" in counts:
        raise ValueError("The slider is named alpha, and so is a column. Rename the column.")
    classes, prior = list(groups), np.array([len(own) for own in groups.values()]) / len(table)
    shown = chosen(count_pages(counts)[0] if features is None else features, [*counts], "feature")
    others = len(counts) - len(shown)
    headings = [*shown, *[f"{others} more"] * bool(others)]
    if len(headings) > ROOM:
        raise ValueError(f"The picture has room for {ROOM - 1} of this table's features at a time.")
    names = class_labels(classes, 0.89)
    figure, axes = new_figure(size=(9, 0.9 + 0.75 * len(classes)), left=0, right=1, bottom=0, top=1)
    blank(axes).set(xlim=(0, 1), ylim=(0.45 - len(classes), 1.4))
    first, *middles, at_joint, last = np.linspace(0.165, 0.935, len(headings) + 3)
    half = (last - at_joint) / 2
    room = 9 * 2 * half  # inches for each column; bold letters are wider
    titles = [
        "prior",
        *(name_label(spoken(name), "column", room / 1.2, 11, 2) for name in headings),
        "joint",
        "posterior",
    ]
    for x, title in zip([first, *middles, at_joint, last], titles, strict=True):
        axes.text(x, 1.14, title, ha="center", va="center", weight="bold", size=11)
    values = [moving_text(axes, x, 0.74) for x in middles]
    factors, joints, posteriors = [], [], []
    for c, (name, own) in enumerate(zip(names, groups.values(), strict=True)):
        axes.text(0.008, -c, name, color=colour(c), weight="bold", va="center")
        _Gauge(axes, first, -c, c).show(f"{len(own)}/{len(table)}", prior[c])
        for x, sign in zip([*middles, at_joint, last], "×" * len(headings) + "=→", strict=True):
            axes.text(x - half, -c, sign, color=GREY, ha="center", va="center")
        factors.append([_Gauge(axes, x, -c, c) for x in middles])
        joints.append(moving_text(axes, at_joint, -c, size=12))
        posteriors.append(_Gauge(axes, last, -c, c))

    def update(alpha: float = 0, **row: Any) -> str:
        joint, rest = prior.copy(), np.ones(len(classes))
        for name, tally in counts.items():
            value, words, shares = (
                str(row.get(name, UNKNOWN)),
                ["left out"] * len(classes),
                0 * rest,
            )
            if value in tally:
                tops, bottoms = fractions(tally.to_numpy(), alpha)
                tops, bottoms = tops[:, tally.columns.get_loc(value)], bottoms[:, 0]
                words = [f"{a:.10g}/{b:.10g}" for a, b in zip(tops, bottoms, strict=True)]
                shares = tops / bottoms
                joint *= shares
                rest *= 1 if name in shown else shares
            if name in shown:
                values[shown.index(name)].set_text(name_label(value, "…", room))
                for gauges, own, share in zip(factors, words, shares, strict=True):
                    gauges[shown.index(name)].show(own, share)
        for gauges, share in zip(factors, rest, strict=True) if others else []:
            gauges[-1].show(_small(share), share)
        marginal = joint.sum()
        for text, gauge, p in zip(joints, posteriors, joint.tolist(), strict=True):
            text.set_text(_small(p))
            gauge.show(*(percent(p / marginal), p / marginal) if marginal else ("0/0", 0))
        return _verdict(np.array(classes, str), joint)

    alt = "For each class, its prior times a counted fraction for each feature, giving its joint"
    return Picture(figure, f"{alt} and its posterior.", update)


def _small(p: float) -> str:
    return f"{p:.5f}" if p >= 1e-4 else f"{p:.1e}" if p else "0"


def _verdict(classes: Any, joint: Any) -> str:
    if not joint.any():
        return "A zero count rules out every class, so there is no posterior. Raise alpha above 0."
    winners = " and ".join(classes[np.isclose(joint, joint.max(), rtol=1e-9, atol=0)])
    out = ", ".join(classes[joint == 0])
    words = f"Marginal, the sum of the joints: {_small(joint.sum())}. Most probable: {winners}."
    return f"{words} Ruled out by a zero count: {out}." if out else words
