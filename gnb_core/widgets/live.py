"""The one piece that joins controls to a picture and redraws it as they move."""

import functools
import html
import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as ipw

from gnb_core.plots.picture import Picture
from gnb_core.widgets.page.opening import progress
from gnb_core.widgets.still import Still, WithStill

Controls = Mapping[str, Any]
# Larger than a widget's usual text, and it grows with JupyterLab's own font size.
READABLE = (
    '<div role="status" style="font-size: max(16px, 0.9 * var(--jp-content-font-size1, 1em)); '
    'line-height: 1.4">{}</div>'
)


class Live(WithStill):
    """Controls above a picture that follows them.

    build:    makes the picture. It is called with the values of the `scene` controls.
    controls: their values go to the picture's `at`, which is quick.
    settle:   runs before each redraw, for controls whose options depend on another's value.
    """

    def __init__(
        self,
        build: Callable[..., Picture],
        controls: Controls | None = None,
        scene: Controls | None = None,
        settle: Callable[[], None] | None = None,
    ) -> None:
        self.build, self.settle, self._drawing = build, settle, False
        self.moving, self.scene = dict(controls or {}), dict(scene or {})
        self.controls = self.scene | self.moving
        self.image, self.caption = ipw.Image(format="jpeg"), ipw.HTML()
        self.image.layout = ipw.Layout(max_width="100%", align_self="flex-start", margin="4px 0 0")
        row = ipw.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.image, self.caption], layout={"max_width": "920px"})
        self.add_class("gnb-live")
        self.image.add_class("gnb-result")
        self.caption.add_class("gnb-result")
        with progress():
            self.redraw()
        for control in self.controls.values():
            control.observe(self.redraw, "value")

    @property
    def picture(self) -> Picture:
        """The picture, at the controls' present values."""
        return _built(self, tuple(_values(self.scene).items())).at(**_values(self.moving))

    def redraw(self, _change: Any = None) -> None:
        """Send the browser a new picture, or else the reason why there is none."""
        if self._drawing:
            return
        before = self.image.value, self.caption.value
        try:
            self._drawing = True
            self._draw()
        except (Exception, KeyboardInterrupt) as error:
            self.image.layout.display = "none"  # the old picture no longer fits the controls
            reason = html.escape(f"{type(error).__name__}: {error}".removesuffix(": "))
            self.caption.value = READABLE.format(_FAILED.format(reason))
            raise
        finally:
            self._drawing = False
            if before == (self.image.value, self.caption.value):
                self.acknowledge()

    def _draw(self) -> None:
        if self.settle:
            self.settle()
        picture, file = self.picture, io.BytesIO()
        picture.pixels().save(file, "jpeg", quality=85)  # in a fifth of the time that PNG takes
        self.image.value, self.image.width = file.getvalue(), str(picture.width)
        self.image.layout.display = None
        self.alt = picture.alt
        self.caption.value = _CAPTION.format(*map(html.escape, (self.alt, picture.caption or "")))

    def still(self) -> Still:
        picture = self.picture
        picture.caption = f"{picture.caption or ''} {_NOT_LIVE}"
        return picture._repr_mimebundle_()

    def __repr__(self) -> str:
        return f"Live picture: {self.alt}"


# An Image widget has no alt text, and a tooltip breaks its view, so the caption carries the alt.
_CAPTION = '<div role="img" aria-label="{}"></div>' + READABLE
_FAILED = "<b>The picture could not be drawn.</b> Move a control, or run this cell again.<br>{}"
_NOT_LIVE = "(A saved picture. Run the cells down to here to get its controls.)"


@functools.lru_cache(maxsize=6)
def _built(live: Live, scene: tuple[tuple[str, Any], ...]) -> Picture:
    """Widgets are never freed, so their figures live here, where only the latest few are kept."""
    return live.build(**dict(scene))


def _values(controls: Controls) -> dict[str, Any]:
    # A browser's slider can send 0.6700000000000002, which would split off a different row.
    values = {name: control.value for name, control in controls.items()}
    return {name: round(v, 10) if isinstance(v, float) else v for name, v in values.items()}


def _look(label: str, width: int) -> dict[str, Any]:
    layout = {"width": f"{width}px", "max_width": "98%"}
    return {"description": label, "style": {"description_width": "initial"}, "layout": layout}


def slider(label: str, value: float, low: float, high: float, step: float, width: int = 440) -> Any:
    """A slider, of whole numbers if the step is one. Two of the usual width fit in a row."""
    ends = {"min": low, "max": high, "step": step, **_look(label, width)}
    if isinstance(step, int):
        return ipw.IntSlider(value, **ends)
    decimals = len(f"{step:g}".partition(".")[2])
    return ipw.FloatSlider(value, readout_format=f".{decimals}f", **ends)


def picker(label: str, options: Iterable[Any], value: Any = None, width: int = 220) -> Any:
    """A drop-down list, which starts on `value` or else on the first option."""
    options = list(options)
    start = options[0] if value is None else value
    return ipw.Dropdown(options=options, value=start, **_look(label, width))


def tick_box(label: str, value: bool = False, width: int = 220) -> Any:
    """A box to tick."""
    return ipw.Checkbox(value, indent=False, **_look(label, width))


def weight_slider() -> Any:
    return slider("weight", 0.67, 0.01, 0.99, 0.01)
