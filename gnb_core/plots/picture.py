"""A figure that can be redrawn quickly, and that shows itself sharply in a notebook."""

import base64
import io
import textwrap
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Self

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from gnb_core.plots.style import DPI, legible, styled


class Picture:
    """A figure, its description for those who cannot see it, and what moves in it.

    `update` takes the controls' values, changes artists and returns a caption. Artists made with
    `animated=True` are painted over a saved copy of the rest, which is what makes a slider quick.
    Changing anything else, such as the limits of an axis, costs one full redraw.

    `key` gives the user's name for each letter, such as "(a)", whose label cannot show it in full.
    `cuts` are heights, in inches, that nothing moving crosses. Between two cuts, the picture is
    painted again only if an artist there has changed.
    """

    def __init__(
        self,
        figure: Figure,
        alt: str,
        update: Callable[..., str] | None = None,
        key: dict[str, Any] | None = None,
        cuts: Sequence[float] = (),
    ) -> None:
        self.figure, self.alt, self.update = figure, alt, update
        self.caption: str | None = None
        self.key = key or {}
        self._canvas = FigureCanvasAgg(figure)
        self._cuts = cuts
        self._strips: list[tuple[Any, list[Artist]]] = []  # each one's background, and what moves

    @styled
    def at(self, /, **values: Any) -> Self:
        """Move to these values of the controls. Those left out take their usual ones."""
        self.caption = self.update(**values) if self.update else ""
        return self

    @styled
    def pixels(self) -> Image.Image:
        """The picture as it stands, at twice its size on the page. Good until the next redraw."""
        if self.caption is None:
            self.at()
        canvas: Any = self._canvas
        if whole := self.figure.stale or not self._strips:
            self._strips = []  # an interrupted redraw must not leave outdated ones
            canvas.draw()
            self._strips = self._cut()
        for background, moving in self._strips:
            if whole or not self._cuts or any(artist.stale for artist in moving):
                canvas.restore_region(background)
                for artist in moving:
                    artist.draw(canvas.renderer)
                for artist in moving:
                    artist.stale = False
        self.figure.stale = False
        return Image.frombuffer(
            "RGBX", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX", 0, 1
        )

    def _cut(self) -> list[tuple[Any, list[Artist]]]:
        """Copy the background in strips, each with the moving artists of the axes in it."""
        strips, box = [], self.figure.bbox
        for low, high in pairwise([0, *(round(cut * DPI) for cut in self._cuts), box.y1]):
            inside = [
                axes for axes in self.figure.axes if not self._cuts or low <= axes.bbox.y0 < high
            ]
            children = [artist for axes in inside for artist in axes.get_children()]
            moving = sorted(filter(Artist.get_animated, children), key=Artist.get_zorder)
            strips.append((self._canvas.copy_from_bbox(Bbox([[0, low], [box.x1, high]])), moving))
        return strips

    @property
    def width(self) -> int:
        """The width on the page, in CSS pixels."""
        return round(self.figure.get_figwidth() * 100)

    @styled
    def png(self) -> bytes:
        """A still of the picture with its caption under it, small enough to keep in a notebook."""
        still = self.pixels().convert("RGB")
        if lines := textwrap.wrap(legible(self.caption or "", ""), self.width // 9):
            strip = Figure((self.figure.get_figwidth(), 0.1 + 0.23 * len(lines)), dpi=DPI)
            strip.text(0.01, 0.5, "\n".join(lines), va="center", fontsize=11.5)
            words = Picture(strip, "").pixels().convert("RGB")
            still = still.crop((0, 0, still.width, still.height + words.height))
            still.paste(words, (0, still.height - words.height))
        file = io.BytesIO()
        still.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
            file, "png"
        )
        return file.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}

    def __repr__(self) -> str:
        return f"Picture: {self.alt}"
