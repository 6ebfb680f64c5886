"""The look that all pictures share."""

import functools
import math
import re
import threading
import unicodedata
import warnings
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

DPI = 200  # shown at half size, so that it is sharp on a 2x screen
FONT = "DejaVu Sans"  # it comes with Matplotlib
INK, GREY, PALE = "#1f1f1f", "#767676", "#e4e4e4"
# Okabe and Ito's colour-blind-safe set, then three of Paul Tol's.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
COLOURS += ["#332288", "#882255", "#999933", "#444444"]
MARKERS = "os^DvPX<>p*"
MOST_CLASSES = 30
UNITS = dict.fromkeys(["sepal_length", "sepal_width", "petal_length", "petal_width"], "cm")

STYLE: dict[Any, Any] = {
    "font.size": 12,
    "text.color": INK,
    "text.parse_math": False,  # a label such as $5-$10 stays as typed
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.titlesize": 13,
    "axes.titley": 1.0,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
}

# Matplotlib's settings are global, and some kernels run a slider's callback on a second thread.
_DRAWING = threading.RLock()

P = ParamSpec("P")
T = TypeVar("T")


def styled(function: Callable[P, T]) -> Callable[P, T]:
    """Run the function in the course's style, and leave the user's own settings as they were."""

    @functools.wraps(function)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> T:
        with _DRAWING:  # rc_context would copy every setting, at each step of a slider
            before = {name: mpl.rcParams[name] for name in STYLE}
            try:
                mpl.rcParams.update(STYLE)
                return function(*args, **kwargs)
            finally:
                mpl.rcParams.update(before)

    return in_style


def new_figure(
    rows: int = 1, columns: int = 1, size: tuple[float, float] = (9, 3.9), **grid: Any
) -> tuple[Figure, Any]:
    """A figure and its axes. The usual size fits on a slide, with controls and a caption.

    Margins are set by hand through `grid`, because automatic layout doubles the cost of a redraw.
    """
    figure = Figure(size, dpi=DPI)
    grid = {"left": 0.09, "right": 0.98, "bottom": 0.15, "top": 0.9} | grid
    return figure, figure.subplots(rows, columns, gridspec_kw=grid)


def colour(place: int) -> str:
    """The colour of the class at this place in sorted order."""
    return COLOURS[place % len(COLOURS)]


def ink_on(fill: str) -> str:
    """White or black, whichever is easier to read on this colour."""
    red, green, blue = (part**2.2 for part in to_rgb(fill))
    return "white" if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18 else "black"


def dots(place: int, **changes: Any) -> dict[str, Any]:
    """Arguments that make `axes.plot` draw points of the class at this place."""
    look = {"color": colour(place), "marker": MARKERS[place % len(MARKERS)], "linestyle": ""}
    return look | {"markersize": 7} | changes


def class_legend(figure: Figure, classes: Iterable[Any], *others: Line2D) -> None:
    """Name each class's colour and marker, then any other lines, along the top.

    The figure must have room for one row. It grows by the height of any further rows.
    """
    labels = class_labels(classes, 2.2)
    handles = [Line2D([], [], **dots(place)) for place in range(len(labels))] + [*others]
    labels += [str(line.get_label()) for line in others]
    width, height = figure.get_size_inches()
    entries = [text_width(label) + 0.6 for label in labels]
    across = len(labels) if sum(entries) <= width else max(int(width / max(entries)), 1)
    rows = math.ceil(len(labels) / across)
    taller = height + 0.25 * (rows - 1)
    figure.set_figheight(taller)
    for axes in figure.axes if rows > 1 else []:
        left, bottom, wide, high = axes.get_position().bounds
        axes.set_position((left, bottom * height / taller, wide, high * height / taller))
    look: Any = {"borderaxespad": 0.2, "handletextpad": 0.3, "columnspacing": 1.2}
    figure.legend(handles, labels, loc="upper center", ncols=math.ceil(len(labels) / rows), **look)


def class_labels(classes: Iterable[Any], inches: float) -> list[str]:
    """The classes' names, cut to this width. They are numbered if two would look the same."""
    names = [legible(name, "class") for name in classes]
    if len(names) > MOST_CLASSES:
        raise ValueError(
            f"A picture has room for {MOST_CLASSES} classes, and there are {len(names):,}. "
            "Check that you named the class column, or keep the rows of fewer classes."
        )
    labels = [shortened(name, inches) for name in names]
    if len(set(labels)) < len(labels):
        return [shortened(f"{place}: {name}", inches) for place, name in enumerate(names, 1)]
    return labels


def class_words(name: Any) -> str:
    """A class's name, for a place beside numbers.

    >>> class_words("setosa"), class_words(7)
    ('setosa', 'class 7')
    """
    return str(name) if str(name)[:1].isalpha() else f"class {name}"


def spoken(feature: Any) -> str:
    """A column's name as words."""
    return str(feature).replace("_", " ")


def axis_label(feature: Any, inches: float = 7, size: float = 12, lines: int = 1) -> str:
    """A column's name as words, with its unit where that is known, on lines of this width.

    >>> axis_label("petal_width"), axis_label("body_mass_g")
    ('petal width (cm)', 'body mass (g)')
    """
    name, _, ending = str(feature).rpartition("_")
    if name and ending in ("mm", "cm", "g"):
        words = f"{spoken(name)} ({ending})"
    else:
        words = f"{spoken(feature)} ({UNITS[feature]})" if feature in UNITS else spoken(feature)
    return name_label(words, "column", inches, size, lines)


def name_label(name: Any, otherwise: str, inches: float, size: float = 12, lines: int = 1) -> str:
    """Any of a user's names or values, as a label that the font can draw and that fits."""
    return shortened(legible(name, otherwise), inches, size, lines)


@functools.lru_cache(maxsize=1024)  # a slider asks for the same labels at every step
def text_width(line: str, size: float = 12) -> float:
    """In inches, in the regular font. Bold letters are up to 15% wider."""
    font = FontProperties(family=FONT, size=size)
    with warnings.catch_warnings(action="ignore"):  # about missing letters, which drawing repeats
        return text_to_path.get_text_width_height_descent(line, font, False)[0] / 72


def shortened(text: Any, inches: float, size: float = 12, lines: int = 1) -> str:
    r"""The text on lines of this width. It loses its middle, as names often differ at the end.

    >>> shortened("the width of the widest petal, on day 2", 1.5)
    'the widt…n day 2'
    >>> shortened("the width of the widest petal, on day 2", 1.5, lines=2)
    'the width of the\nwidest p…n day 2'
    """
    words = str(text).split()
    if lines > 1 and words[1:]:
        n = 1
        while n < len(words) and text_width(" ".join(words[: n + 1]), size) <= inches:
            n += 1
        first = shortened(" ".join(words[:n]), inches, size)
        return f"{first}\n{shortened(' '.join(words[n:]), inches, size, lines - 1)}".rstrip()
    whole = line = " ".join(words)
    keep = min(len(whole) - 1, 80)
    while keep > 0 and text_width(line, size) > inches:
        line, keep = f"{whole[: keep - keep // 2]}…{whole[len(whole) - keep // 2 :]}", keep - 1
    return line


def legible(name: Any, otherwise: str) -> str:
    """The name with dots for what the font lacks or may draw backwards, if anything is left.

    >>> legible("体重 (kg)", "column"), legible("年齢", "column"), legible("Łódź", "column")
    ('… (kg)', 'column', 'Łódź')
    """
    font = get_font(findfont(FONT))

    def drawn(letter: str) -> str:
        backwards = unicodedata.bidirectional(letter) in ("R", "AL")
        return letter if font.get_char_index(ord(letter)) and not backwards else "…"

    text = re.sub("…+", "…", "".join(map(drawn, " ".join(str(name).split()))))
    return text if text.strip("… ") else otherwise


def percent(share: float) -> str:
    """A share as a percentage that never rounds to a false 0% or 100%.

    >>> percent(0.4606), percent(0.99999), percent(0)
    ('46.1%', '>99.9%', '0%')
    """
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"
