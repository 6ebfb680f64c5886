"""From one row's evidence to its posterior: lesson 05."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from scipy.special import softmax

from gnb_core._support.arrays import Array
from gnb_core._support.logs import log
from gnb_core._support.phrases import counted
from gnb_core.model import NaiveBayes
from gnb_core.plots.numbers import as_given
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text, quick_width
from gnb_core.plots.style import (
    DPI,
    INK,
    axis_label,
    class_labels,
    class_legend,
    class_words,
    colour,
    dots,
    ink_on,
    name_label,
    new_figure,
    percent,
    spoken,
    styled,
    text_width,
)

STEPS = 8  # bars of evidence that show at once, under the prior's
FACTORS = 12  # bars in an explanation


def shares_of(logs: Array) -> Array:
    """Each line of logs as shares of 1. Only a zero count gives 0 or 1, and never rounding."""
    floor = logs.max(axis=1, keepdims=True) - 30
    return softmax(np.where(np.isfinite(logs), np.maximum(logs, floor), logs), axis=1)


def shares_in_words(classes: Array, shares: Array) -> str:
    """Each class with its share, for a caption. Of many classes, only the most probable."""
    shown = sorted(np.argsort(-shares, kind="stable")[: 4 if len(shares) > 6 else None])
    words = ", ".join(f"{class_words(classes[c])} {percent(shares[c])}" for c in shown)
    if len(shown) == len(shares):
        return words
    rest = np.delete(shares, shown)
    return f"{words}, the other {len(rest)} together {percent(rest.sum())}"


class _Piece:
    """One class's part of a bar, with as much of its marker, name and share as it has room for."""

    def __init__(self, axes: Axes, row: int, place: int, name: str) -> None:
        self.row, self.name, ink = row, name, ink_on(colour(place))
        self.inches = axes.bbox.width / DPI
        self.bar = Rectangle((0, row - 0.4), 0, 0.8, fc=colour(place), ec="white", animated=True)
        axes.add_patch(self.bar)
        (self.marker,) = axes.plot([], [], animated=True, **dots(place, color=ink))
        self.text = moving_text(axes, 0, row, "left", color=ink, size=11)

    def show(self, start: float, share: float) -> None:
        room = share * self.inches
        self.bar.set(x=start, width=share, visible=room > 0.005)
        self.marker.set_data([start + min(0.13 / self.inches, share / 2)], [self.row])
        self.marker.set_visible(room > 0.13)
        choices = [f"{self.name} {percent(share)}", percent(share)] if room > 0.5 else []
        self.text.set_text(next((own for own in choices if quick_width(own, 11) + 0.26 < room), ""))
        self.text.set_x(start + 0.23 / self.inches)


def share_bars(axes: Axes, bars: int, classes: Array) -> Callable[[Any], None]:
    """Bars that are divided among the classes. Returns the function that fills them."""
    axes.set(xlim=(0, 1), ylim=(bars - 0.5, -0.5), yticks=[])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    names = list(enumerate(class_labels(map(class_words, classes), 2.2)))
    pieces = [[_Piece(axes, row, *name) for name in names] for row in range(bars)]

    def fill(shares: Any) -> None:
        for bar, own in zip(pieces, np.asarray(shares), strict=True):
            for piece, end, share in zip(bar, own.cumsum(), own, strict=True):
                piece.show(end - share, share)

    return fill


def _log_terms(model: NaiveBayes, row: Any) -> Array:
    """One row's log likelihoods, with a line for each feature and a column for each class.

    Each line is raised until its largest is 0, so that a huge term cannot round the others away.
    """
    posteriors = model.predict_proba(row)  # it refuses a row that no class can have
    if len(posteriors) != 1:
        raise ValueError(f"This picture takes one row, not {len(posteriors)}. Try table.iloc[0].")
    terms = model.log_terms(row)[0].T
    return terms - terms.max(axis=1, keepdims=True)


def _with_value(feature: Any, value: Any, inches: float) -> str:
    """A feature and its value. A long name is cut, so that the value stays."""
    ending = name_label(as_given(value), "…", inches / 2)
    name = name_label(spoken(feature), "column", inches - text_width(f" = {ending}"))
    return f"{name} = {ending}"


@styled
def evidence_steps(model: NaiveBayes, row: Any) -> Picture:
    """The posterior as one row's features arrive in turn. Moves with `known`, how many have."""
    terms, features = _log_terms(model, row), list(model.kinds_)
    posteriors = shares_of(np.vstack([log(model.prior_.to_numpy()), terms]).cumsum(axis=0))
    bars = 1 + min(len(features), STEPS)
    height = 0.95 + max(0.36 * bars, min(0.49 * bars, 2.45))
    margins: Any = {"left": 0.3, "right": 0.96, "top": 1 - 0.38 / height, "bottom": 0.57 / height}
    figure, axes = new_figure(size=(9, height), **margins)
    fill = share_bars(axes, bars, model.classes_)
    labels = [moving_text(axes, -0.015, bar, "right") for bar in range(bars)]
    axes.set_xlabel("probability")
    class_legend(figure, model.classes_)

    @functools.cache
    def label(step: int) -> str:
        if not step:
            return "nothing known: the prior"
        return f"+ {_with_value(features[step - 1], row[features[step - 1]], 2.35)}"

    def update(known: int = len(features)) -> str:
        skipped = max(known - STEPS, 0)
        steps = np.r_[0, skipped + np.arange(1, bars)]
        fill(posteriors[steps] * (steps <= known)[:, None])
        for text, step in zip(labels, steps, strict=True):
            text.set_text(label(step))
        shares = shares_in_words(model.classes_, posteriors[known])
        note = f" The bars show the last {STEPS} steps." if skipped else ""
        return f"With {counted(known, 'feature')} known: {shares}.{note}"

    return Picture(figure, "A bar of class probabilities for each new piece of evidence.", update)


@styled
def prior_to_posterior(model: NaiveBayes, row: Any) -> Picture:
    """One row's posterior under other priors. Moves with a weight for each class, by name."""
    log_likelihood, classes = _log_terms(model, row).sum(axis=0), model.classes_
    figure, axes = new_figure(size=(9, 2.8), left=0.19, right=0.96, top=0.86, bottom=0.12)
    fill = share_bars(axes, 3, classes)
    axes.set_yticks(range(3), ["prior", "likelihood\n(scaled to 100%)", "posterior"], fontsize=12)
    class_legend(figure, classes)

    def update(**weights: float) -> str:
        log_prior = log(np.array([weights.get(str(name), 1.0) for name in classes], float))
        shares = shares_of(np.array([log_prior, log_likelihood, log_prior + log_likelihood]))
        fill(shares)
        before, after = (shares_in_words(classes, shares[i]) for i in (0, 2))
        return f"Prior: {before}. Posterior: {after}."

    return Picture(figure, "Three bars: the prior, the likelihood and the posterior.", update)


@styled
def explanation(model: NaiveBayes, row: Any, between: Sequence[Any] | None = None) -> Picture:
    """`model.explain(row)` as bars: how much the prior and each feature change the odds."""
    pushes = model.explain(row, between)
    one, other = pushes.attrs["between"]
    by_size = np.argsort(-pushes["log_factor"].abs().to_numpy(), kind="stable")
    caption = f"These are the {FACTORS} strongest of {len(pushes):,} factors."
    caption, pushes = caption * (len(pushes) > FACTORS), pushes.iloc[np.sort(by_size[:FACTORS])]
    figure, axes = new_figure(size=(9, 1.1 + 0.36 * len(pushes)))
    figure.set_layout_engine("constrained")
    # On a scale of logs, doubling the odds and halving them are bars of the same length.
    lengths = pushes["log_factor"].to_numpy() / np.log(10)
    reach = 1.1 * np.abs(lengths[np.isfinite(lengths)]).max(initial=1)
    fills = [colour(list(model.classes_).index(one if push > 0 else other)) for push in lengths]
    axes.barh(range(len(pushes)), np.clip(lengths, -reach, reach), color=fills)
    labels = [
        axis_label(name, 3) if pd.isna(value) else _with_value(name, value, 3)
        for name, value in pushes["value"].items()
    ]
    axes.set_yticks(range(len(pushes)), labels, fontsize=12)
    axes.set(xlim=(-reach, reach), ylim=(len(pushes) - 0.5, -0.5))
    axes.set_xlabel("factor by which the odds are multiplied")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter(
        lambda power, _: (
            "×÷"[int(power < 0)]
            + (f"{10 ** abs(power):,.0f}" if abs(power) < 5 else f"1e{abs(power):.0f}")
        )
    )
    axes.axvline(0, color=INK, linewidth=1)
    left, right = class_labels([other, one], 1.6)
    axes.set_title(f"← favours {left}", loc="left")
    axes.set_title(f"favours {right} →", loc="right")
    alt = f"Bars that show how each feature changes the odds of {one} to {other}."
    return Picture(figure, alt, lambda: caption)
