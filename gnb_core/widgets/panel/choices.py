"""The user's choices about a table: its class column, kinds, grouping and missing values."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as ipw
import pandas as pd

from gnb_core.likelihoods import KINDS
from gnb_core.reporting.choosing import Plan, make_plan
from gnb_core.reporting.kinds import IGNORE
from gnb_core.widgets.panel.controls import Picker, buttons, row


class Choices(ipw.VBox):
    """Holds the arguments of `make_plan`, and calls `changed` when the user changes one.

    `count_as_missing` gets a column's name and a value that the user typed for it.
    """

    def __init__(
        self, changed: Callable[[], None], count_as_missing: Callable[[Any, str], None]
    ) -> None:
        self.changed, self.count_as_missing = changed, count_as_missing
        self.forget()
        self.target = Picker("class column", partial(self._set, "target"))
        self.group = Picker("group rows by", partial(self._set, "group_by"))
        self.column = Picker("treat", lambda _name: self._show_kind())
        self.kind = Picker("as", self._set_kind, width=170)
        self.gap = ipw.Text(placeholder="a value in it", layout={"width": "130px"})
        (self.add_gap,) = buttons([("Count it as missing", self._add_gap)])
        self.textbook = ipw.Checkbox(
            description="no repairs", indent=False, layout={"width": "130px"}
        )
        self.textbook.observe(lambda _change: changed(), "value")
        self.codes = row()
        column = row(self.column, self.kind, self.gap, self.add_gap)
        super().__init__([row(self.target, self.group, self.textbook), column, self.codes])

    def forget(self) -> None:
        """Leave every choice to the report."""
        self.chosen: dict[str, Any] = {}  # the target, and group_by
        self.kinds: dict[Any, str] = {}
        self.real: dict[Any, str] = {}  # the columns whose missing codes are overruled, and how
        self._names: set[Any] = set()

    def plan(self, table: pd.DataFrame) -> Plan:
        """The plan for this table, which the controls then show."""
        names = {name: name for name in table}
        self._drop(self._names - set(names))  # another sheet or header gives other names
        self._names = set(names)
        target, group_by = self.chosen.get("target"), self.chosen.get("group_by")
        kinds = {name: kind for name, kind in self.kinds.items() if name != target}
        codes: dict[Any, Any] = {name: [] for name in self.real}
        self.target.show(names, target)
        self.group.show({False: "nothing"} | names, group_by)
        plan = None
        try:
            plan = make_plan(table, target, kinds, group_by, codes, self.textbook.value)
            names = {name: f"{name} ({kind})" for name, kind in plan.columns["kind"].items()}
            return plan
        finally:  # after a stop too, so that the choice which caused it can be changed
            name = self.column.value if self.column.value in names else next(iter(names))
            self.column.show(names, name, automatic="")
            self._show_kind()
            self._show_codes(plan.missing_codes if plan else {})

    def _drop(self, gone: set[Any]) -> None:
        self.chosen = {what: name for what, name in self.chosen.items() if name not in gone}
        for name in gone:
            self.kinds.pop(name, None)
            self.real.pop(name, None)

    def _show_kind(self) -> None:
        self.kind.show({kind: kind for kind in [*KINDS, IGNORE]}, self.kinds.get(self.column.value))

    def _show_codes(self, found: dict[Any, list[float]]) -> None:
        labels = {
            name: f"Take {', '.join(f'{code:.15g}' for code in codes)} in {name!r} as a real value"
            for name, codes in found.items()
        }
        offers = [
            (label, partial(self._toggle_code, name, label)) for name, label in labels.items()
        ]
        made = [
            (f"Undo: {label}", partial(self._toggle_code, name, label))
            for name, label in self.real.items()
        ]
        self.codes.children = buttons(offers + made)

    def _set(self, name: str, value: Any) -> None:
        self.chosen[name] = value
        self.changed()

    def _set_kind(self, kind: str | None) -> None:
        self.kinds.pop(self.column.value, None)
        if kind:
            self.kinds[self.column.value] = kind
        self.changed()

    def _toggle_code(self, name: Any, label: str) -> None:
        if not self.real.pop(name, None):
            self.real[name] = label
        self.changed()

    def _add_gap(self) -> None:
        value, self.gap.value = self.gap.value.strip(), ""
        if value:
            self.count_as_missing(self.column.value, value)
