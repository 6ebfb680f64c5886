"""Controls that the panel fills anew after each change, and that tell it of the user's choices."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as ipw

AUTOMATIC = ""  # not None, which a drop-down list shows as a blank


class Picker(ipw.Dropdown):
    """A drop-down list that calls `picked` for the user's choices, and never for `show`."""

    def __init__(self, label: str, picked: Callable[[Any], None], width: int = 280) -> None:
        layout = {"width": f"{width}px", "max_width": "98%"}
        super().__init__(description=label, style={"description_width": "initial"}, layout=layout)
        self._picked = lambda change: picked(None if change.new == AUTOMATIC else change.new)
        self.observe(self._picked, "value")

    def show(self, labels: dict[Any, str], value: Any, automatic: str = "choose for me") -> None:
        """Offer these values, each under its label. None stands for the automatic choice."""
        value = AUTOMATIC if value is None else value
        labels = ({AUTOMATIC: automatic} if automatic else {}) | labels
        labels.setdefault(value, str(value))
        self.unobserve(self._picked, "value")
        self.options = [(label, option) for option, label in labels.items()]
        self.value = value
        self.observe(self._picked, "value")


def row(*controls: Any) -> Any:
    """Controls side by side, on as many lines as they need."""
    return ipw.HBox(controls, layout={"flex_flow": "row wrap"})


def buttons(actions: Iterable[tuple[str, Callable[[], None]]], style: str = "") -> list[Any]:
    """A button for each label and what it does."""
    made = []
    for label, act in actions:
        layout = {"width": "auto", "max_width": "98%"}
        made.append(ipw.Button(description=label, button_style=style, layout=layout))
        made[-1].on_click(lambda _button, act=act: act())
    return made


def reveal(widget: Any, shown: object) -> None:
    """Show a widget or hide it."""
    widget.layout.display = None if shown else "none"
