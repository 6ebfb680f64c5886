"""What each word does to a verdict: lesson 10."""

from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from scipy.special import expit

from gnb_core.likelihoods import words
from gnb_core.model import NaiveBayes
from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import (
    GREY,
    PALE,
    class_labels,
    colour,
    legible,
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
            pulls.append((word + repeats, float(pull)))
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
        key = ""  # to the words that the font cannot draw, and that the caption can
        for n, ((label, bar, number), (name, pull)) in enumerate(zip(rows, shown, strict=True)):
            if legible(name, "") != name:
                key += f" Word {n} is {shortened(name, 2)}."
                name = f"(word {n})"
            label.set_text(shortened(name, 1.9, 13))
            number.set_text(_signed(pull) if name else "")
            bar.set_width(np.nan_to_num(np.clip(pull / reach, -1, 1)))
            bar.set_facecolor(colour(int(pull > 0)))
        return _verdict(right, total, len(pulls) > 1, unknown) + key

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
