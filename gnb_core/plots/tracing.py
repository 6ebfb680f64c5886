"""One row, followed from each feature's density to the posterior: lesson 05."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from scipy.special import logsumexp

from gnb_core._support.arrays import Array
from gnb_core._support.logs import log
from gnb_core._support.phrases import counted
from gnb_core.model import NaiveBayes
from gnb_core.plots.choosing import chosen
from gnb_core.plots.diagrams import blank, draw_branches
from gnb_core.plots.fitted import bell
from gnb_core.plots.numbers import as_given, from_log, number_axis
from gnb_core.plots.picture import Picture
from gnb_core.plots.posterior import shares_of
from gnb_core.plots.quick_text import QuickText, moving_text
from gnb_core.plots.style import (
    DPI,
    GREY,
    INK,
    PALE,
    axis_label,
    class_labels,
    colour,
    dots,
    name_label,
    percent,
    styled,
)

ROOM = 4  # for features; any others share one column
LINE, PANEL = 0.27, 1.15  # heights in inches, as all lengths here are
NAMES, LIKELIHOOD, BAR = 1.7, 8.35, 1.5


@styled
def trace(
    model: NaiveBayes,
    ranges: pd.DataFrame,
    features: Sequence[Any] | None = None,
    note: str = "",
) -> Picture:
    """One row, from its densities to the likelihood, joint and posterior. Moves with each feature.

    `ranges` has a column for each numeric feature, with the lowest and highest value to allow for.
    Up to 4 `features` are drawn, and the others are multiplied in. `note` ends the caption.
    """
    classes, log_prior, every = model.prior_.index, log(model.prior_.to_numpy()), [*model.kinds_]
    features = chosen(every[:ROOM] if features is None else features, every, "feature")
    if len(features) > ROOM:
        raise ValueError(f"The picture has room for {ROOM} features, not {len(features)}.")
    places, others = [every.index(name) for name in features], len(every) - len(features)
    wide = min((LIKELIHOOD - 0.6 - NAMES) / (len(features) + bool(others)), 3)
    middles = LIKELIHOOD - 0.6 - wide * (0.5 + np.arange(len(features) + bool(others)))[::-1]
    titles = [axis_label(name, wide - 0.05, 11, 2) for name in features]
    top = PANEL + 0.62 + 0.18 * max(len(title.splitlines()) for title in titles)
    height = top + 2 * LINE * len(classes) + 0.45

    figure, movers = Figure((9, height), dpi=DPI), []
    for name, title, middle in zip(features, titles, middles, strict=False):
        box = np.array([middle - wide / 2 + 0.12, height - PANEL - 0.1, wide - 0.24, PANEL])
        axes = figure.add_axes(tuple(box / [9, height, 9, height]), yticks=[])
        axes.set_xlabel(title, fontsize=11, labelpad=2)
        is_curve = name in model.mean_ and name in ranges
        movers.append(_curves(axes, model, ranges[name]) if is_curve else _bars(axes, len(classes)))
    sheet = blank(figure.add_axes((0, 0, 1, 1)))
    sheet.set(xlim=(0, 9), ylim=(height, 0))
    word = "density" if all(name in ranges for name in features) else "density or\nprobability"
    sheet.text(0.1, 0.1 + PANEL / 2, f"{word} for\neach class", va="center")
    if others:
        _words(sheet, middles[-1], top - 0.4, f"{counted(others, 'other')},\nmultiplied", size=11)
    lines = top + LINE * np.arange(len(classes))
    factors = _likelihoods(sheet, classes, lines, middles, wide)
    tree = _tree(sheet, model.prior_, lines + LINE * len(classes) + 0.5)
    usual = {name: ranges[name].mean() if name in ranges else None for name in every}

    def update(**values: Any) -> str:
        row: Mapping[Any, Any] = {name: values.get(str(name), usual[name]) for name in every}
        terms, posterior = model.log_terms(row)[0], shares_of(model.predict_log_proba(row))[0]
        log_likelihood, rest = terms.sum(axis=1), np.delete(terms, places, axis=1).sum(axis=1)
        log_joint = log_prior + log_likelihood
        for move, name, place in zip(movers, features, places, strict=True):
            move(row[name], np.exp(terms[:, place]))
        for c, (likelihood, joint, share, bar) in enumerate(tree):
            logs = [*terms[c, places], *[rest[c]] * bool(others), log_likelihood[c]]
            for text, own in zip(factors[c], logs, strict=True):
                text.fit(from_log(own), 1.0)
            likelihood.fit(from_log(log_likelihood[c]), 1.1)
            joint.fit(from_log(log_joint[c]), 1.1)
            share.set_text(percent(posterior[c]))
            bar.set_width(BAR * posterior[c])
        return (
            f"Marginal, the sum of the joints: {from_log(logsumexp(log_joint))}. "
            f"Most probable: {classes[posterior.argmax()]}. {note}"
        ).strip()

    alt = (
        "Each feature's curves with the row's value marked. Below, each class's densities multiply "
        "to its likelihood, which gives its joint and posterior."
    )
    return Picture(figure, alt, update)


def _curves(axes: Axes, model: NaiveBayes, ends: pd.Series) -> Callable[[Any, Array], None]:
    """Each class's curve. Returns the function that marks a value and its densities on them."""
    points = []
    for c, (mean, sd) in enumerate(zip(model.mean_[ends.name], model.sd_[ends.name], strict=True)):
        if sd > 0:
            axes.plot(*bell(mean, sd), color=colour(c), lw=1.6)
        points += axes.plot([], [], animated=True, clip_on=False, visible=sd > 0, **dots(c))
    margin = 0.12 * (np.ptp(ends) or abs(ends.max()) or 1)
    number_axis([axes], ends.min() - margin, ends.max() + margin)
    axes.set_ylim(bottom=0)
    cursor = axes.axvline(ends.min(), color=INK, linewidth=1.2, animated=True, zorder=1)

    def move(value: Any, densities: Array) -> None:
        cursor.set_xdata([value, value])
        for point, density in zip(points, densities, strict=True):
            point.set_data([value], [density])

    return move


def _bars(axes: Axes, classes: int) -> Callable[[Any, Array], None]:
    """For a feature with no normal curve. Returns the function that draws a bar for each class."""
    axes.set(xlim=(-0.6, classes - 0.4), ylim=(0, 1.05), xticks=[])
    look: Any = {"animated": True, "clip_on": False, "markevery": [1], "linestyle": "-"}
    sticks = [axes.plot([], [], **dots(c, **look))[0] for c in range(classes)]
    label = moving_text(axes, 0.5, -0.17, transform=axes.transAxes, size=11)
    axes.xaxis.labelpad = 20

    def move(value: Any, chances: Array) -> None:
        label.set_text(name_label(as_given(value), "…", axes.bbox.width / DPI, 11))
        for c, (stick, height) in enumerate(zip(sticks, chances / max(1, *chances), strict=True)):
            stick.set_data([c, c], [0, height])

    return move


def _words(sheet: Axes, x: float, y: float, words: str, **look: Any) -> None:
    sheet.text(x, y, words, ha="center", va="center", **look)


def _likelihoods(
    sheet: Axes, classes: Any, lines: Array, middles: Array, wide: float
) -> list[list[QuickText]]:
    """A line for each class: density × density = likelihood. Returns each line's numbers."""
    _words(sheet, LIKELIHOOD, lines[0] - 0.3, "likelihood", weight="bold")
    for c, (name, y) in enumerate(zip(class_labels(classes, 1.2), lines, strict=True)):
        sheet.plot(0.17, y, **dots(c))
        sheet.text(0.33, y, name, color=colour(c), weight="bold", va="center")
        for x, sign in zip(middles + wide / 2, "×" * (len(middles) - 1) + "=", strict=True):
            _words(sheet, x, y, sign, color=GREY)
    return [[moving_text(sheet, x, y) for x in [*middles, LIKELIHOOD]] for y in lines]


def _tree(sheet: Axes, prior: pd.Series, lines: Array) -> list[tuple[Any, ...]]:
    """A branch for each class: prior × likelihood = joint → posterior. Returns what moves."""
    sheet.axhline(lines[0] - 0.53, 0.01, 0.99, color=PALE, linewidth=1.5)
    draw_branches(sheet, prior.index.tolist(), lines, (0.1, 0.3))
    columns = {"prior": 2.3, "likelihood": 3.7, "joint": 5.2, "posterior": 6.7}
    for title, x in columns.items():
        _words(sheet, x, lines[0] - 0.3, title, weight="bold")
    branches = []
    for c, (share, y) in enumerate(zip(prior, lines, strict=True)):
        _words(sheet, columns["prior"], y, f"{share:#.2g}")
        for x, sign in (2.95, "×"), (4.45, "="), (5.98, "→"):
            _words(sheet, x, y, sign, color=GREY)
        sheet.add_patch(Rectangle((7.3, y - 0.08), BAR, 0.16, fc=PALE))
        bar = sheet.add_patch(Rectangle((7.3, y - 0.08), 0, 0.16, fc=colour(c), animated=True))
        branches.append((*(moving_text(sheet, x, y) for x in [*columns.values()][1:]), bar))
    return branches
