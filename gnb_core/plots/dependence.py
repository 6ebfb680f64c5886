"""What features that depend on each other do to the model: lesson 08."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter
from scipy.special import ndtr, softmax

from gnb_core._support.arrays import Array
from gnb_core._support.labels import encode_classes
from gnb_core._support.phrases import counted
from gnb_core._support.shuffling import fold_numbers, shuffler
from gnb_core.assumptions.correlation import Hidden, correlations
from gnb_core.evaluate import each_fold
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import (
    GREY,
    INK,
    PALE,
    class_legend,
    dots,
    name_label,
    new_figure,
    percent,
    spoken,
    styled,
)

APART = np.array([2.0, 1.0])  # from one invented class's mean to the other's; every sd is 1
FRAME = np.array([5.0, 4.0])  # how far the picture of them reaches, across and up
STRONGEST, OPENING = 0.95, 0.9  # correlations; at 0 the two boundaries would be one line
COPIES = 20


def best_borders(r: float) -> list[tuple[Array, float]]:
    """The direction across each boundary, and its exact accuracy: naive, QDA, feature 1 alone."""
    covariance = np.array([[1, r], [r, 1]])
    directions = [APART, np.linalg.solve(covariance, APART), np.array([1.0, 0.0])]
    return [(w, float(ndtr(w @ APART / 2 / np.sqrt(w @ covariance @ w)))) for w in directions]


@styled
def two_borders() -> Picture:
    """Two invented classes, and the decision boundaries of Naive Bayes and QDA. Moves with `r`."""
    margins: Any = {"left": 0.07, "right": 0.97, "top": 0.88, "wspace": 0.3}
    figure, (plane, scores) = new_figure(1, 2, width_ratios=[1.2, 1], **margins)
    plane.set(xlim=(-FRAME[0], FRAME[0]), ylim=(-FRAME[1], FRAME[1]))
    plane.set(xlabel="feature 1", ylabel="feature 2")
    noise = shuffler(1).standard_normal((2, 2, 120))
    noise -= noise.mean(axis=2, keepdims=True)
    # With its chance correlation taken out, each cloud shows exactly the slider's.
    clean = [np.linalg.solve(np.linalg.cholesky(np.cov(own)), own) for own in noise]
    look: Any = {"animated": True}
    clouds = [plane.plot([], [], **dots(c, markersize=4, alpha=0.6), **look)[0] for c in (0, 1)]
    borders = [plane.plot([], [], style, color=INK, **look)[0] for style in ("--", "-")]

    every_r = np.linspace(-STRONGEST, STRONGEST, 77)
    naive, qda, alone = np.array([[score for _, score in best_borders(r)] for r in every_r]).T
    lines = [
        *scores.plot(every_r, naive, "--", color=INK, label="Naive Bayes"),
        *scores.plot(every_r, qda, color=INK, label="QDA"),
        *scores.plot(every_r, alone, ":", color=GREY, label="feature 1 alone"),
    ]
    scores.set(xlim=(-1, 1), ylim=(0.75, 1.01), xlabel="correlation", ylabel="accuracy")
    scores.set_xticks([-1, -0.5, 0, 0.5, 1])
    scores.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    (cursor,) = scores.plot([], [], "o", color=INK, markersize=9, clip_on=False, **look)
    class_legend(figure, ["class A", "class B"], *lines)

    def update(r: float = OPENING) -> str:
        for cloud, side, (first, second) in zip(clouds, (-0.5, 0.5), clean, strict=True):
            second = r * first + np.sqrt(1 - r * r) * second
            cloud.set_data(first + side * APART[0], second + side * APART[1])
        directions, accuracies = zip(*best_borders(r), strict=True)
        for border, w in zip(borders, directions, strict=False):
            along = np.array([-w[1], w[0]])
            border.set_data(*np.outer(along / max(abs(along) / FRAME), [-1, 1]))
        cursor.set_data([r, r], accuracies[:2])
        return (
            "Accuracy on new rows at a correlation of {}: Naive Bayes {}, QDA {}, "
            "feature 1 alone {}."
        ).format(_signed(r), *map(percent, accuracies))

    alt = "Two classes with the boundaries of Naive Bayes and QDA, and each model's accuracy."
    return Picture(figure, alt, update)


def with_copies(table: pd.DataFrame, target: Hashable, feature: Hashable) -> Array:
    """Out-of-fold posteriors by number of copies, row and class. A copy adds its term once more."""
    X, y = table.drop(columns=[target]), table[target]
    scores = np.full((COPIES + 1, len(table), y.nunique()), -np.inf)
    for model, test, seen in each_fold(X, y, fold_numbers(y)):
        terms = model.log_terms(X.iloc[test])
        again = np.multiply.outer(np.arange(COPIES + 1), terms[:, :, X.columns.get_loc(feature)])
        cells = np.ix_(np.arange(COPIES + 1), test, seen)
        scores[cells] = np.log(model.prior_.to_numpy()) + terms.sum(axis=2) + again
    return softmax(scores, axis=2)


@styled
def copied_feature(table: pd.DataFrame, target: Hashable, feature: Hashable) -> Picture:
    """Held-out posteriors when the table repeats one feature. Moves with `copies`."""
    posteriors = with_copies(table, target, feature)
    classes, codes = encode_classes(table[target])
    truth = posteriors[:, np.arange(len(codes)), codes]
    confidence, right = posteriors.max(axis=2), posteriors.argmax(axis=2) == codes
    margins: Any = {"left": 0.1, "top": 0.88, "wspace": 0.25, "width_ratios": [1.3, 1]}
    figure, (rows, totals) = new_figure(1, 2, **margins)
    rows.set(xlim=(-0.02 * len(codes), 1.02 * len(codes)), ylim=(-0.04, 1.04), xlabel="row")
    rows.set_ylabel("posterior of the true class")
    clouds = [
        rows.plot([], [], **dots(c, markersize=5, alpha=0.75), animated=True)[0]
        for c in range(len(classes))
    ]
    (sure,) = totals.plot(confidence.mean(axis=1), "--", color=INK, label="mean confidence")
    (hit,) = totals.plot(right.mean(axis=1), color=GREY, label="accuracy")
    lowest = min(0.7, right.mean(axis=1).min() - 0.02)
    totals.set(ylim=(lowest, 1.01), xlabel="extra copies", xticks=range(0, COPIES + 1, 5))
    for axes in rows, totals:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    (cursor,) = totals.plot([], [], "o", color=INK, markersize=9, animated=True, clip_on=False)
    class_legend(figure, classes, sure, hit)

    def update(copies: int = 0) -> str:
        for c, cloud in enumerate(clouds):
            cloud.set_data(np.flatnonzero(codes == c), truth[copies, codes == c])
        both = confidence[copies].mean(), right[copies].mean()
        cursor.set_data([copies] * 2, both)
        wrong = confidence[copies, ~right[copies]]
        return (
            f"Mean confidence {percent(both[0])}, accuracy {percent(both[1])}. "
            f"{counted(len(wrong), 'mistake')}, {(wrong > 0.99).sum()} of them over 99% sure."
        )

    alt = f"Each row's posterior, and confidence against accuracy, as {spoken(feature)} is copied."
    return Picture(figure, alt, update)


LETTERS = "abcdefghij"  # one for each feature that a readable correlation grid holds


@styled
def correlation(table: pd.DataFrame, target: Hashable) -> Picture:
    """The correlations within classes as a grid. A wide table shows its strongest pairs."""
    everything, hidden = correlations(table, target)
    names, r = everything.columns.tolist(), everything.to_numpy(copy=True)
    np.fill_diagonal(r, np.nan)
    strength = np.nan_to_num(abs(r), nan=-1).round(9)
    shown = _strongest_pairs(strength)
    grid, places = r[np.ix_(shown, shown)], np.arange(len(shown))
    height = min(1.4 + 0.4 * len(shown), 3.9)
    margins: Any = {"left": 0.33, "right": 0.99, "bottom": 0.35 / height, "top": 1 - 0.4 / height}
    figure, axes = new_figure(size=(9, height), **margins)
    axes.set_facecolor(PALE)
    edges = np.arange(len(shown) + 1) - 0.5
    axes.pcolormesh(edges, edges, grid, cmap="PuOr_r", vmin=-1, vmax=1, edgecolors="white")
    starred = {frozenset((pair.one, pair.other)) for pair in hidden}
    for i, j in np.argwhere(~np.isnan(grid)):
        ink = INK if -0.55 < grid[i, j] < 0.7 else "white"
        text = _signed(grid[i, j]) + "*" * ({names[shown[i]], names[shown[j]]} in starred)
        axes.text(j, i, text, color=ink, ha="center", va="center", fontsize=10.5)
    tags = {f: f"({letter})" for f, letter in zip(shown, LETTERS, strict=False)}
    labels = {f: name_label(spoken(names[f]), "column", 2.4, 11) for f in shown}
    key = {tags[f]: names[f] for f in shown if labels[f] != spoken(names[f])}
    axes.set_yticks(places, [f"{labels[f]} {tags[f]}" for f in shown])
    axes.set_xticks(places, list(tags.values()))
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    part = f": {len(shown)} of {len(names)} features" if len(shown) < len(names) else ""
    axes.set_title(f"correlation within classes{part}")

    caption = "No two features vary within a class, so there is no pair to compare."
    if strength.max() >= 0:
        one, other = divmod(int(strength.argmax()), len(names))
        called = {names[f]: tags[f] if tags[f] in key else labels[f] for f in shown}
        sizes = strength[np.triu(strength >= 0)].round(2)  # as the cells show them
        caption = (
            f"Strongest: {called[names[one]]} and {called[names[other]]}, "
            f"{_signed(r[one, other])}. Beyond ±0.5: "
            f"{(sizes > 0.5).sum():,} of {counted(len(sizes), 'pair')}.{_star(hidden, called)}"
        )
    alt = "A grid of the correlations between features, within classes."
    return Picture(figure, alt, lambda: caption, key)


def _star(hidden: list[Hidden], called: dict[Any, str]) -> str:
    """What a star in the grid means, with the strongest starred pair as the example."""
    for one, other, name, own, pooled in hidden:
        if one in called and other in called:
            return (
                " A star marks one class's own correlation, where pooling the classes would hide "
                f"it: {called[one]} and {called[other]} have {_signed(own)} in class "
                f"{name_label(name, '…', 2.4)}, but {_signed(pooled)} when pooled."
            )
    return ""


def _strongest_pairs(strength: Array) -> list[int]:
    """The places of as many features as fit, each beside its most correlated partner."""
    shown: set[int] = set()
    for one in np.argsort(-strength.max(axis=1), kind="stable"):
        if len(more := shown | {int(one), int(strength[one].argmax())}) <= len(LETTERS):
            shown = more
    return sorted(shown)


def _signed(r: float) -> str:
    return f"{r:z.2f}".replace("-", "−")
