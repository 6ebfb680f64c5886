"""Text that changes with a slider. Matplotlib's own would cost more than the rest of a redraw."""

import functools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

SIZE = text_to_path.FONT_SCALE


class QuickText(Text):
    """One line in the regular font, drawn from the kept outlines of its characters."""

    def fit(self, text: str, inches: float, size: float = 12) -> None:
        """Show this text at this size, or smaller if it would be wider than `inches`."""
        self.set_text(text)
        self.set_fontsize(min(size, size * inches / (quick_width(text, size) or inches)))

    def draw(self, renderer: Any) -> None:
        if not (self.get_visible() and self.get_text().strip()):
            return
        outline, width = _line(self.get_text())
        shift = width * {"left": 0, "center": 0.5, "right": 1}[self.get_horizontalalignment()]
        place = Affine2D().translate(-shift, -0.28 * SIZE)
        place.scale(renderer.points_to_pixels(self.get_fontsize()) / SIZE)
        place.translate(*self.get_transform().transform(self.get_position()))
        pen = renderer.new_gc()
        pen.set_foreground(self.get_color())
        pen.set_linewidth(0)
        renderer.draw_path(pen, outline, place, pen.get_rgb())


def moving_text(axes: Axes, x: float, y: float, ha: str = "center", **look: Any) -> QuickText:
    """An empty label, centred on height y, for a picture's `update` to fill with `set_text`."""
    look.setdefault("transform", axes.transData)
    text = QuickText(x, y, "", ha=ha, va="center", clip_on=False, animated=True, **look)
    axes.add_artist(text)
    return text


def quick_width(text: str, size: float) -> float:
    """The width of a moving text, in inches."""
    return _line(text)[1] * size / SIZE / 72 if text else 0.0


@functools.cache
def _character(character: str) -> tuple[Any, Any, float]:
    font = FontProperties(family="DejaVu Sans", size=SIZE)
    corners, codes = text_to_path.get_text_path(font, character)
    pair, alone = (
        text_to_path.get_text_width_height_descent(text, font, False)[0]
        for text in (f"|{character}|", "||")
    )
    return np.reshape(corners, (-1, 2)), np.array(codes, Path.code_type), pair - alone


@functools.lru_cache(maxsize=512)
def _line(text: str) -> tuple[Path, float]:
    corners, codes, widths = zip(*map(_character, text), strict=True)
    starts = np.cumsum([0, *widths])
    placed = np.concatenate(corners)
    placed[:, 0] += starts[:-1].repeat([len(own) for own in codes])
    return Path(placed, np.concatenate(codes)), starts[-1]
