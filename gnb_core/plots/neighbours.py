"""Maximum likelihood, and Naive Bayes beside three related classifiers: lesson 12."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from gnb_core._support.arrays import Array
from gnb_core.likelihoods.gaussian import log_normal_density
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.rivals import RIVALS, SPLITS, Contest, accuracies, hits, trained
from gnb_core.plots.style import (
    GREY,
    INK,
    PALE,
    axis_label,
    class_labels,
    class_legend,
    colour,
    dots,
    new_figure,
    styled,
)

PETALS = np.array([4.0, 4.2, 4.5, 4.6, 5.2])  # the five of lesson 04
MEANS, SDS = (4.0, 5.0), (0.2, 0.8)  # the sliders' ends
BOUNDARY_SIZES, CURVE_SIZES = range(10, 111, 20), (15, 30, 60, 120, 240)
DRAWN = 10  # splits whose boundaries are drawn and scored


@styled
def maximum_likelihood() -> Picture:
    """A normal curve over five petal lengths, and its likelihood. Moves with `mean` and `sd`."""
    figure, (fit, score) = new_figure(1, 2, wspace=0.27, width_ratios=[3, 2])
    lengths, sds = np.linspace(3, 6, 200), np.linspace(*SDS, 100)
    fit.set(xlim=(3, 6), ylim=(0, 2.1), xlabel="petal length (cm)", ylabel="density")
    fit.set_title("five petals and their densities")
    score.set(xlim=(0.18, 0.82), ylim=(0, 0.08), xlabel="standard deviation (cm)")
    score.set(yticks=np.linspace(0, 0.08, 5), title="likelihood, at this mean")
    look: Any = {"animated": True}
    (curve,) = fit.plot([], [], color=INK, **look)
    (stems,) = fit.plot([], [], color=colour(0), **look)
    (heights,) = fit.plot([], [], **dots(0), clip_on=False, **look)
    (profile,) = score.plot([], [], color=GREY, **look)
    (cursor,) = score.plot([], [], "o", color=INK, markersize=9, clip_on=False, **look)

    def density(x: Array, mean: Any, sd: Any) -> Array:
        return np.exp(log_normal_density(x, mean, sd))

    def update(mean: float = 4.2, sd: float = 0.6) -> str:
        own = density(PETALS, mean, sd)
        curve.set_data(lengths, density(lengths, mean, sd))
        stems.set_data(PETALS.repeat(3), np.outer(own, [0, 1, np.nan]).ravel())
        heights.set_data(PETALS, own)
        profile.set_data(sds, density(PETALS[:, None], mean, sds).prod(axis=0))
        cursor.set_data([sd], [own.prod()])
        product = f"{own.prod():.4f}" if own.prod() >= 0.00005 else "less than 0.0001"
        log = f"{np.log(own).sum():.2f}".replace("-", "−")
        return f"The product of the five densities is {product}. Its log is {log}."

    alt = "A normal curve over five petal lengths, beside the likelihood for each width."
    return Picture(figure, alt, update)


def boundary_sizes(table: pd.DataFrame, target: Hashable) -> list[int]:
    """The numbers of training rows that `four_boundaries` can show for this table."""
    contest = Contest(table, target)
    if (shape := (len(contest.features), len(contest.classes))) != (2, 2):
        raise ValueError(
            "This picture needs 2 columns of numbers and 2 classes. "
            f"The table has {shape[0]} and {shape[1]}."
        )
    return contest.sizes(BOUNDARY_SIZES)


def _boundaries(contest: Contest, size: int, grid: Array) -> tuple[Array, Array, list[list[Array]]]:
    """The first split's training rows, each rival's mean accuracy, and its boundary by split."""
    y, first, scores = contest.y, [], []
    lines: list[list[Array]] = [[] for _ in RIVALS]
    for train, rest, scaler in contest.splits(size, DRAWN):
        X, points = scaler.transform(contest.X), scaler.transform(grid.reshape(2, -1).T)
        models = trained([make()[0] for make in RIVALS.values()], X[train], y[train])
        first.append(train)
        scores.append([hits(model, X[rest], y[rest]).mean() for model in models])
        for own, model in zip(lines, models, strict=True):
            own.append(_boundary(model, points, grid))
    return first[0], np.mean(scores, axis=0), lines


def _boundary(model: Any, points: Array, grid: Array) -> Array:
    """Points along which the two classes are equally probable, with NaN between the pieces."""
    gap = np.full((1, 2), np.nan)
    if model is None:
        return gap
    # Posteriors jump from 0 to 1 between two points of the grid, and their log odds do not.
    log_odds = np.diff(np.log(model.predict_proba(points).clip(1e-300)))
    pieces: Any = contour_generator(grid[0], grid[1], log_odds.reshape(grid.shape[1:])).lines(0)
    return np.concatenate([gap, *(part for piece in pieces for part in (piece, gap))])


def _whole(share: float) -> str:
    return "too few rows" if np.isnan(share) else f"{share:.0%}"


def _listed(scores: Sequence[float] | Array) -> str:
    return ", ".join(f"{name} {_whole(s)}" for name, s in zip(RIVALS, scores, strict=True))


@styled
def four_boundaries(table: pd.DataFrame, target: Hashable) -> Picture:
    """Four models' decision boundaries for two features and two classes. Moves with `rows`."""
    sizes, contest = boundary_sizes(table, target), Contest(table, target)
    X, y = contest.X, contest.y
    margin = np.where(np.ptp(X, axis=0), 0.06 * np.ptp(X, axis=0), 1)
    low, high = X.min(axis=0) - margin, X.max(axis=0) + margin
    grid = np.array(np.meshgrid(*np.linspace(low, high, 50).T))
    results = {size: _boundaries(contest, size, grid) for size in sizes}

    figure, panels = new_figure(1, 4, left=0.09, right=0.99, top=0.76, wspace=0.17)
    figure.supxlabel(axis_label(contest.features[0]), fontsize=12)
    panels[0].set_ylabel(axis_label(contest.features[1], 2.6))
    look: Any = {"animated": True}
    thick_look: Any = {"color": INK, "label": "decision boundary"}
    thin_look: Any = {"color": GREY, "linewidth": 0.8, "label": "other splits"}
    parts = []
    for axes, name in zip(panels, RIVALS, strict=True):
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        axes.locator_params(nbins=4)
        axes.tick_params(labelleft=axes is panels[0])
        axes.set_title(name, pad=24)
        for c in (0, 1):
            axes.plot(*X[y == c].T, **dots(c, markersize=3.5, alpha=0.25, mew=0))
        (thin,) = axes.plot([], [], **thin_look, **look)
        rows = [axes.plot([], [], **dots(c, markersize=5, mew=0), **look)[0] for c in (0, 1)]
        (thick,) = axes.plot([], [], **thick_look, **look)
        parts.append((rows, thick, thin, moving_text(axes, 0.5, 1.06, transform=axes.transAxes)))
    lines = Line2D([], [], **thick_look), Line2D([], [], **thin_look)
    class_legend(figure, class_labels(contest.classes, 1.5), *lines)

    def update(rows: int = sizes[0]) -> str:
        if rows not in results:
            raise ValueError(f"rows must be one of {sizes}, not {rows!r}.")
        train, scores, lines = results[rows]
        for (clouds, thick, thin, label), score, own in zip(parts, scores, lines, strict=True):
            for c, cloud in enumerate(clouds):
                cloud.set_data(*X[train[y[train] == c]].T)
            thick.set_data(*own[0].T)
            thin.set_data(*np.concatenate(own[1:]).T)
            label.set_text(_whole(score) + " correct" * bool(score >= 0))
        return f"Mean test accuracy of {DRAWN} splits, {rows} training rows: {_listed(scores)}."

    alt = "The decision boundaries of Naive Bayes, LDA, QDA and logistic regression, side by side."
    return Picture(figure, alt, update)


@styled
def learning_curves(table: pd.DataFrame, target: Hashable) -> Picture:
    """Four models' test accuracy against the number of training rows: default, then tuned."""
    contest = Contest(table, target)
    sizes = contest.sizes(CURVE_SIZES)
    scores = np.array([accuracies(contest, size) for size in sizes])  # size, rival, default/tuned
    figure, panels = new_figure(1, 2, left=0.1, top=0.82, wspace=0.16)
    lowest = np.floor(np.nanmin(scores) * 20 - 0.1) / 20
    for axes, title, own in zip(panels, ("default settings", "tuned"), scores.T, strict=True):
        for place, curve in enumerate(own):
            axes.plot(sizes, curve, **dots(place, linestyle="-" if place == 0 else "--", lw=2))
        axes.set(xscale="log", xlim=(sizes[0] / 1.15, sizes[-1] * 1.15), ylim=(lowest, 1.005))
        axes.set(xlabel="training rows", title=title)
        axes.set_xticks(sizes, map(str, sizes))
        axes.minorticks_off()
        axes.locator_params("y", nbins=8, steps=[1, 2, 5, 10])
        axes.grid(axis="y", color=PALE)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_ylabel(f"test accuracy, mean of {SPLITS} splits", fontsize=11)
    class_legend(figure, RIVALS)
    caption = " ".join(
        f"{sizes[size]} rows, {word}: {_listed(scores[size, :, side])}."
        for size, side, word in [(0, 0, "default"), (0, 1, "tuned"), (-1, 1, "tuned")]
    )
    alt = "Learning curves of four models, with their default settings and with tuned ones."
    return Picture(figure, alt, lambda: caption)
