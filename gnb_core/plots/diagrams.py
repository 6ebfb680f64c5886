"""Diagrams of the ideas themselves, which need no data: lessons 00 and 05."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from gnb_core.plots.picture import Picture
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import GREY, INK, PALE, class_labels, colour, new_figure, styled

RAIN, DRY = colour(5), colour(4)


def blank(axes: Axes) -> Axes:
    """Make the axes a bare sheet that runs from 0 to 1 both ways."""
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set_axis_off()
    return axes


def box(axes: Axes, x: float, y: float, words: str, edge: str = GREY, fill: str = "white") -> None:
    """Words in a rounded box."""
    frame = {"boxstyle": "round,pad=0.45", "fc": fill, "ec": edge, "lw": 1.8}
    axes.text(x, y, words, ha="center", va="center", bbox=frame)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": INK, "lw": 1.5})


@styled
def two_steps() -> Picture:
    """Supervised classification: build a model from labelled rows, then use it on new ones."""
    figure, axes = new_figure(size=(9, 2.3), left=0, right=1, bottom=0, top=1)
    blank(axes)
    steps = [
        (0.76, "1. Build", "flowers whose\nspecies is known", "learn what each\nspecies is like"),
        (0.24, "2. Use", "a new flower's\nmeasurements", "ask the model"),
    ]
    for (y, step, given, work), result in zip(steps, ["a model", "its species"], strict=True):
        axes.text(0.01, y, step, weight="bold", va="center", fontsize=14)
        box(axes, 0.27, y, given)
        box(axes, 0.58, y, work, fill=PALE)
        box(axes, 0.88, y, result)
        _arrow(axes, (0.38, y), (0.475, y))
        _arrow(axes, (0.685, y), (0.8, y))
    return Picture(figure, "Labelled flowers give a model; the model gives a new flower's species.")


@styled
def bayes_areas() -> Picture:
    """Bayes' rule as areas. Moves with `prior`, `if_rain` and `if_dry`."""
    figure, (days, cloudy) = new_figure(
        1, 2, size=(9, 3.5), left=0.03, bottom=0.09, wspace=0.12, width_ratios=[4, 5]
    )
    blank(days).set_title("All days (strong colour: dark cloud)")
    blank(cloudy).set_title("Only the days with dark cloud")

    def patch(axes: Axes, fill: str, **look: Any) -> Any:
        return axes.add_patch(Rectangle((0, 0), 0, 0, fc=fill, ec="white", animated=True, **look))

    sides = [
        (patch(days, fill, alpha=0.2), patch(days, fill), patch(cloudy, fill))
        for fill in (RAIN, DRY)
    ]
    # The parts are named at the outer ends, so that the names stay apart at any width.
    for x, name, end in (0, "rain", "left"), (1, "dry", "right"):
        days.text(x, -0.02, name, ha=end, va="top")
        cloudy.text(x, 0.7, name, ha=end, va="top")
    lines = []
    for y, fill, name in (0.45, RAIN, "rain"), (0.3, DRY, "dry"):
        cloudy.plot(0.02, y, "s", color=fill, markersize=13)
        cloudy.text(0.06, y, f"{name} and dark cloud", va="center")
        lines.append(moving_text(cloudy, 1, y, "right"))
    cloudy.axhline(0.2, color=GREY, linewidth=1)
    cloudy.text(0.06, 0.1, "dark cloud", va="center")
    total = moving_text(cloudy, 1, 0.1, "right")

    def update(prior: float = 0.2, if_rain: float = 0.9, if_dry: float = 0.25) -> str:
        rain, dry = prior * if_rain, (1 - prior) * if_dry
        posterior = rain / (rain + dry)
        columns = [(0, prior, if_rain, 0, posterior), (prior, 1 - prior, if_dry, posterior, 1)]
        for (pale, solid, share), line, column in zip(sides, lines, columns, strict=True):
            left, width, height, start, end = column
            pale.set_bounds(left, 0, width, 1)
            solid.set_bounds(left, 0, width, height)
            share.set_bounds(start, 0.72, end - start, 0.28)
            line.set_text(f"{width:.2f} × {height:.2f} = {width * height:.4f}")
        total.set_text(f"{rain + dry:.4f}")
        return f"P(rain | dark cloud) = {rain:.4f} / {rain + dry:.4f} = {posterior:.3f}"

    alt = "A square of all days, cut into rainy and dry, with the cloudy part of each shaded."
    return Picture(figure, f"{alt} Beside it, the two shaded parts as shares of one bar.", update)


def draw_branches(
    axes: Axes, classes: Sequence[Any], heights: Any, ends: tuple[float, float]
) -> None:
    """A root, and a branch for each class that ends in the class's name."""
    root = sum(heights) / len(heights)
    for place, (name, y) in enumerate(zip(class_labels(classes, 1.2), heights, strict=True)):
        axes.plot(ends, [root, y], color=colour(place))
        look: Any = {"color": colour(place), "weight": "bold", "va": "center"}
        axes.text(ends[1] + 0.008 * axes.get_xlim()[1], y, name, **look)
    axes.plot(ends[0], root, "o", color=INK)


@styled
def bayes_tree(classes: Sequence[Any]) -> Picture:
    """The model's story of how a row comes about: first its class, then each feature."""
    height = max(3.1, 0.62 + 0.48 * len(classes))
    figure, axes = new_figure(size=(9, height), left=0, right=1, bottom=0, top=1)
    top = 1 - 0.62 / height
    heights = [top - top * (place + 0.5) / len(classes) for place in range(len(classes))]
    draw_branches(blank(axes), classes, heights, (0.02, 0.12))
    for x, title in (0.34, "pick a class\n(prior)"), (0.57, "then its measurements\n(likelihood)"):
        axes.text(x, (1 + top) / 2, title, ha="center", va="center")
    axes.text(0.87, (1 + top) / 2, "the whole path\n(joint)", ha="center", va="center")
    for place, (name, y) in enumerate(zip(class_labels(classes, 1.1), heights, strict=True)):
        axes.plot([0.25, 0.85], [y, y], color=colour(place))
        box(axes, 0.34, y, f"P({name})", colour(place))
        box(axes, 0.57, y, f"× p(x | {name})", colour(place))
        box(axes, 0.86, y, f"= p(x, {name})", colour(place), PALE)
    alt = "A tree with a branch for each class. Along each, prior times likelihood gives the joint."
    return Picture(figure, alt)
