"""One file in the panel: its upload button, how to read it, and the ways past an error."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ipw
import pandas as pd

from gnb_core.reading import ENCODINGS, sheet_names
from gnb_core.reading.source import load
from gnb_core.widgets.panel import words
from gnb_core.widgets.panel.controls import Picker, buttons, reveal, row

LABELS = {"sheet": "sheet", "encoding": "encoding", "header": "column names"}
LABELS |= {"sep": "separator", "decimal": "decimal mark"}
OFFERS: dict[str, dict[Any, str]] = {
    "encoding": ENCODINGS,
    "header": {False: "none", **{line: f"on line {line}" for line in range(1, 21)}},
    "sep": {",": "comma", ";": "semicolon", "\t": "tab", " ": "spaces", "|": "|", "\n": "none"},
    "decimal": {".": "point", ",": "comma"},
}


class Upload(ipw.VBox):
    """Holds a file and the overrides for reading it, and calls `changed` when either changes."""

    def __init__(self, label: str, changed: Callable[[], None]) -> None:
        self.label, self.changed = label, changed
        self.file: dict[str, Any] = {}
        self.sheets: list[str] = []
        self.steps: list[tuple[str, Any]] = []  # each override that was set, so it can be undone
        self.pickers = {
            name: Picker(text, partial(self.set, name)) for name, text in LABELS.items()
        }
        sheet, encoding, *others = self.pickers.values()
        self.more, settings = ipw.ToggleButton(description="More settings"), row(*others)
        self.more.observe(lambda change: reveal(settings, change.new), "value")
        reveal(settings, False)
        self.top = row(self._new_button(), sheet, encoding, self.more)
        self.said, self.fixes = ipw.HTML(), row()
        super().__init__([self.top, settings, self.said, self.fixes])

    @property
    def options(self) -> dict[str, Any]:
        """The overrides, for `read_table`."""
        return dict(self.steps)

    def take(self, source: Any = None, **options: Any) -> None:
        """Hold this file, or none."""
        self.file, self.sheets, self.steps = {}, [], list(options.items())
        if source is not None:
            name, content = load(source)
            self.file = {"name": name, "content": content}
            self.sheets = sheet_names(self.file)

    def read(self, read: Callable[..., pd.DataFrame]) -> pd.DataFrame | None:
        """The file as `read` gives it, or None. Either way, show what became of it."""
        table, said = None, ""
        choices: list[tuple[str, Any]] = []
        try:
            if self.file:
                table = read(self.file, **self.options)
                said = words.notes(table.attrs["notes"])
        except (TypeError, ValueError) as error:
            said, choices = words.problem(error, self.file["name"]), getattr(error, "choices", [])
        self.said.value = said
        self._show_settings(choices)
        return table

    def set(self, name: str, value: Any) -> None:
        """Set an override, or with None leave it to the reader."""
        if name == "sheet":  # the other overrides were about another table
            self.steps = []
        if value is None or name in self.pickers:
            self.steps = [step for step in self.steps if step[0] != name]
        if value is not None:
            self.steps.append((name, value))
        self.changed()

    def undo(self, name: str) -> None:
        """Take back the latest change to an override."""
        del self.steps[max(i for i, step in enumerate(self.steps) if step[0] == name)]
        self.changed()

    def _show_settings(self, choices: list[tuple[str, Any]]) -> None:
        offers = OFFERS | {"sheet": {name: name for name in self.sheets}}
        for name, picker in self.pickers.items():
            picker.show(offers[name], self.options.get(name))
        reveal(self.pickers["sheet"], self.sheets)
        for name in "encoding", "sep":
            reveal(self.pickers[name], self.file and not self.sheets)
        reveal(self.more, self.file)
        fixes = [(words.override(*choice), partial(self.set, *choice)) for choice in choices]
        made = [
            (f"Undo: {words.override(name, value)}", partial(self.undo, name))
            for name, value in self.options.items()
            if name != "sheet"
        ]
        self.fixes.children = buttons(fixes, "primary") + buttons(made)

    def _new_button(self) -> Any:
        self.button = ipw.FileUpload(description=self.label, layout={"width": "230px"})
        self.button.observe(self._uploaded, "value")
        return self.button

    def _uploaded(self, change: Any) -> None:
        files = change.new.values() if isinstance(change.new, dict) else change.new  # 7, or 8
        for file in files:
            # A button that has had a file says nothing when it gets the same one again.
            self.top.children = [self._new_button(), *self.top.children[1:]]
            change.owner.close()
            try:
                self.take(file)
            except ValueError as error:  # past the limit
                self.changed()
                self.said.value = words.problem(error)
            else:
                self.changed()
