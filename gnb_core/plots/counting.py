"""From counts to a posterior: lesson 09."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from gnb_core.likelihoods.laplace import fractions
from gnb_core.plots.diagrams import blank
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import GREY, PALE, colour, new_figure, percent, shortened, spoken, styled
from gnb_core.prepare import group

UNKNOWN = "(unknown)"
BAR = 0.086  # the length of a full bar, as a share of the figure's width


def tallies(table: pd.DataFrame, target: Hashable) -> dict[str, pd.DataFrame]:
    """For each feature, how often each value (a column, as text) occurs in each class (a row)."""
    classes, features = list(group(table, target)), table.columns.drop(target)
    if not 1 <= len(features) <= 4 or len(classes) > 4:
        raise ValueError(
            f"The picture has room for 1 to 4 features and up to 4 classes, and this table has "
            f"{len(features)} and {len(classes)}. Pick fewer."
        )
    return {
        str(name): pd.crosstab(table[target], table[name])
        .reindex(classes, fill_value=0)
        .rename(columns=str)
        for name in features
    }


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
def counted_posterior(table: pd.DataFrame, target: Hashable) -> Picture:
    """Each class's prior times a fraction for each feature. Moves with `alpha` and each feature.

    A feature's value is given as text. One that the table lacks is left out, as in the model.
    """
    counts, groups = tallies(table, target), group(table, target)
    if "alpha" in counts:
        raise ValueError("The slider is named alpha, and so is a column. Rename the column.")
    classes, prior = list(groups), np.array([len(own) for own in groups.values()]) / len(table)
    figure, axes = new_figure(size=(9, 0.9 + 0.75 * len(classes)), left=0, right=1, bottom=0, top=1)
    blank(axes).set(xlim=(0, 1), ylim=(0.45 - len(classes), 1.4))
    first, *middles, at_joint, last = np.linspace(0.165, 0.935, len(counts) + 3)
    half = (last - at_joint) / 2
    room = 9 * 2 * half  # inches for each column; bold letters are wider
    titles = [
        "prior",
        *(shortened(spoken(name), room / 1.15, 11) for name in counts),
        "joint",
        "posterior",
    ]
    for x, title in zip([first, *middles, at_joint, last], titles, strict=True):
        axes.text(x, 1.12, title, ha="center", va="center", weight="bold", size=11)
    chosen = [moving_text(axes, x, 0.76) for x in middles]
    factors, joints, posteriors = [], [], []
    for c, (name, own) in enumerate(groups.items()):
        axes.text(0.008, -c, shortened(name, 0.85), color=colour(c), weight="bold", va="center")
        _Gauge(axes, first, -c, c).show(f"{len(own)}/{len(table)}", prior[c])
        for x, sign in zip([*middles, at_joint, last], "×" * len(counts) + "=→", strict=True):
            axes.text(x - half, -c, sign, color=GREY, ha="center", va="center")
        factors.append([_Gauge(axes, x, -c, c) for x in middles])
        joints.append(moving_text(axes, at_joint, -c, size=12))
        posteriors.append(_Gauge(axes, last, -c, c))

    def update(alpha: float = 0, **row: Any) -> str:
        joint = prior.copy()
        for j, (name, tally) in enumerate(counts.items()):
            value = str(row.get(name, UNKNOWN))
            chosen[j].set_text(shortened(value, room))
            tops, bottoms = fractions(tally.to_numpy(), alpha)
            for c in range(len(classes)):
                if value not in tally:
                    factors[c][j].show("left out", 0)
                    continue
                top, bottom = tops[c, tally.columns.get_loc(value)], bottoms[c, 0]
                factors[c][j].show(f"{top:.10g}/{bottom:.10g}", top / bottom)
                joint[c] *= top / bottom
        marginal = joint.sum()
        for text, gauge, p in zip(joints, posteriors, joint.tolist(), strict=True):
            text.set_text(f"{p:.5f}" if p >= 1e-4 else f"{p:.0e}" if p else "0")
            gauge.show(*(percent(p / marginal), p / marginal) if marginal else ("0/0", 0))
        return _verdict(np.array(classes, str), joint)

    alt = "For each class, its prior times a counted fraction for each feature, giving its joint"
    return Picture(figure, f"{alt} and its posterior.", update)


def _verdict(classes: Any, joint: Any) -> str:
    if not joint.any():
        return "A zero count rules out every class, so there is no posterior. Raise alpha above 0."
    winners = " and ".join(classes[np.isclose(joint, joint.max(), rtol=1e-9, atol=0)])
    out = " and ".join(classes[joint == 0])
    words = f"Marginal, the sum of the joints: {joint.sum():.5f}. Most probable: {winners}."
    return f"{words} Ruled out by a zero count: {out}." if out else words
