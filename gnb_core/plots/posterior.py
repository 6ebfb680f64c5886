"""From one row's evidence to its posterior: lesson 05."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gnb_core._support.arrays import Array
from gnb_core.model import NaiveBayes
from gnb_core.plots.curves import bell
from gnb_core.plots.diagrams import blank, draw_branches
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    GREY,
    INK,
    axis_label,
    class_legend,
    colour,
    dots,
    new_figure,
    percent,
    shortened,
    spoken,
    styled,
)


def shares_in_words(classes: Sequence[Any] | Array, shares: Any) -> str:
    """Each class with its share, for a caption."""
    return ", ".join(
        f"{name} {percent(share)}" for name, share in zip(classes, shares, strict=True)
    )


def share_bars(axes: Axes, labels: Sequence[str], classes: int) -> Callable[[Any], None]:
    """A bar for each label, divided among the classes. Returns the function that fills them."""
    axes.set(xlim=(0, 1), ylim=(len(labels) - 0.5, -0.5))
    axes.set_yticks(range(len(labels)), labels, fontsize=12)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    pieces = [
        [Rectangle((0, row - 0.38), 0, 0.76, fc=colour(c), animated=True) for c in range(classes)]
        for row in range(len(labels))
    ]
    for piece in np.ravel(np.array(pieces)):
        axes.add_patch(piece)

    def fill(shares: Any) -> None:
        for bar, own in zip(pieces, np.asarray(shares), strict=True):
            for piece, end, share in zip(bar, own.cumsum(), own, strict=True):
                piece.set_x(end - share)
                piece.set_width(share)

    return fill


def _short(number: float) -> str:
    return f"{number:#.3g}" if number >= 0.01 else f"{number:.1e}" if number else "0"


@styled
def trace(model: NaiveBayes, ranges: pd.DataFrame) -> Picture:
    """One flower, from its densities through the tree to the posterior. Moves with each feature.

    `ranges` has a column for each feature, with the lowest and highest value to allow for.
    """
    mean, sd, classes = model.mean_, model.sd_, model.classes_
    features, prior = list(mean.columns), model.prior_.to_numpy()
    margins = {"left": 0.215, "right": 0.76, "bottom": 0.6, "top": 0.98, "wspace": 0.12}
    figure, panels = new_figure(1, len(features), size=(9, 3.9), **margins)
    tree = blank(figure.add_axes((0, 0, 1, 0.36)))
    heights = 1 - (np.arange(len(classes)) + 0.5) / len(classes)
    draw_branches(tree, classes.tolist(), heights, (0.008, 0.028))
    middles = [axes.get_position().intervalx.mean() for axes in panels]
    for x, title in (0.175, "prior"), (0.815, "joint"), (0.935, "posterior"):
        figure.text(x, 0.385, title, ha="center", weight="bold")
    figure.text(0.2, 0.8, "density of\neach class", ha="right", va="center")

    cursors, points = [], []
    for axes, feature in zip(panels, features, strict=True):
        for c in range(len(classes)):
            axes.plot(*bell(mean[feature].iloc[c], sd[feature].iloc[c]), color=colour(c), lw=1.6)
        axes.set(
            xlim=ranges[feature] + np.ptp(ranges[feature]) * np.array([-0.12, 0.12]), yticks=[]
        )
        axes.set_ylim(bottom=0)
        axes.set_xlabel(axis_label(feature).replace(" (", "\n("), fontsize=11, labelpad=2)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        cursors.append(axes.axvline(0, color=INK, linewidth=1.2, animated=True))
        look: Any = {"animated": True, "clip_on": False}
        points.append([axes.plot([], [], **dots(c), **look)[0] for c in range(len(classes))])
    numbers = []
    for y, share in zip(heights, prior, strict=True):
        tree.text(0.175, y, f"{share:.2f}", ha="center", va="center")
        for x, sign in [*((x - 0.06, "×") for x in middles), (0.757, "="), (0.877, "→")]:
            tree.text(x, y, sign, color=GREY, ha="center", va="center")
        numbers.append([moving_text(tree, x, y) for x in [*middles, 0.815, 0.94]])

    def update(**flower: float) -> str:
        row = np.array([[flower.get(name, ranges[name].mean()) for name in features]])
        densities, posterior = np.exp(model.log_terms(row)[0]), model.predict_proba(row)[0]
        joint = prior * densities.prod(axis=1)
        for j, value in enumerate(row[0]):
            cursors[j].set_xdata([value, value])
            for point, density in zip(points[j], densities[:, j], strict=True):
                point.set_data([value], [density])
        for c, texts in enumerate(numbers):
            words = [
                *map(_short, [*densities[c], joint[c]]),
                percent(np.clip(posterior[c], 1e-9, 1 - 1e-9)),
            ]
            for text, word in zip(texts, words, strict=True):
                text.set_text(word)
        return (
            f"Marginal, the sum of the joints: {_short(joint.sum())}. "
            f"Most probable: {classes[posterior.argmax()]}."
        )

    alt = "Each feature's curves with the flower's value marked, above a tree that multiplies"
    return Picture(figure, f"{alt} each class's prior and densities.", update)


@styled
def evidence_steps(model: NaiveBayes, row: Any) -> Picture:
    """The posterior as one row's features arrive in turn. Moves with `known`, how many have."""
    features = list(model.kinds_)
    stages = [
        {n: row[n] if n in features[:k] else None for n in features}
        for k in range(len(features) + 1)
    ]
    posteriors = np.array([model.posterior(stage) for stage in stages])
    figure, axes = new_figure(size=(9, 3.4), left=0.27, right=0.96, top=0.89, bottom=0.17)
    labels = ["nothing known: the prior", *(f"+ {spoken(name)} {row[name]}" for name in features)]
    fill = share_bars(axes, labels, len(model.classes_))
    axes.set_xlabel("probability")
    class_legend(figure, model.classes_)

    def update(known: int = len(features)) -> str:
        fill(posteriors * (np.arange(len(posteriors)) <= known)[:, None])
        return f"With {known} known: {shares_in_words(model.classes_, posteriors[known])}."

    return Picture(figure, "A bar of class probabilities for each new piece of evidence.", update)


@styled
def prior_to_posterior(model: NaiveBayes, row: Any) -> Picture:
    """One row's posterior under other priors. Moves with a weight for each class, by name."""
    classes, likelihood = model.classes_, model.likelihood(row).to_numpy()
    figure, axes = new_figure(size=(9, 2.8), left=0.22, right=0.96, top=0.86, bottom=0.12)
    fill = share_bars(axes, ["prior", "× likelihood (shares)", "→ posterior"], len(classes))
    class_legend(figure, classes)

    def update(**weights: float) -> str:
        prior = np.array([weights.get(str(name), 1) for name in classes])
        shares = [part / part.sum() for part in (prior, likelihood, prior * likelihood)]
        fill(shares)
        before, after = (shares_in_words(classes, shares[i]) for i in (0, 2))
        return f"Prior: {before}. Posterior: {after}."

    return Picture(figure, "Three bars: the prior, the likelihood and the posterior.", update)


@styled
def explanation(model: NaiveBayes, row: Any, between: Sequence[Any] | None = None) -> Picture:
    """`model.explain(row)` as bars: how hard the prior and each feature push the odds."""
    pushes = model.explain(row, between)
    one, other = pushes.attrs["between"]
    strongest = np.sort(np.argsort(-pushes["log_factor"].abs().to_numpy(), kind="stable")[:12])
    pushes = pushes.iloc[strongest]
    figure, axes = new_figure(size=(9, 1.1 + 0.36 * len(pushes)))
    figure.set_layout_engine("constrained")
    # On a scale of logs, doubling the odds and halving them are bars of the same length.
    lengths = pushes["log_factor"].to_numpy() / np.log(10)
    reach = 1.1 * np.abs(lengths[np.isfinite(lengths)]).max(initial=1)
    fills = [colour(list(model.classes_).index(one if push > 0 else other)) for push in lengths]
    axes.barh(range(len(pushes)), np.clip(lengths, -reach, reach), color=fills)
    labels = [
        shortened(spoken(name) if pd.isna(value) else f"{spoken(name)} = {value}", 3)
        for name, value in pushes["value"].items()
    ]
    axes.set_yticks(range(len(pushes)), labels, fontsize=12)
    axes.set(xlim=(-reach, reach), ylim=(len(pushes) - 0.5, -0.5), xlabel="effect on the odds")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter(
        lambda power, _: (
            "×÷"[int(power < 0)]
            + (f"{10 ** abs(power):,.0f}" if abs(power) < 5 else f"1e{abs(power):.0f}")
        )
    )
    axes.axvline(0, color=INK, linewidth=1)
    axes.set_title(f"← for {shortened(other, 2)}", loc="left")
    axes.set_title(f"for {shortened(one, 2)} →", loc="right")
    return Picture(figure, f"Bars that show each feature's push between {one} and {other}.")
