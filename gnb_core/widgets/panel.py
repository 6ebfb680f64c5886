"""The panel of lesson 11: from an upload to a report and predictions."""

import base64
from collections.abc import Callable
from html import escape
from pathlib import PurePath
from typing import Any

import ipywidgets as ipw

from gnb_core.likelihoods import KINDS
from gnb_core.reading import TableError, read_table
from gnb_core.reading.source import load
from gnb_core.reporting import Report, as_csv
from gnb_core.reporting.choosing import IGNORE, make_plan
from gnb_core.reporting.predicting import FOR_EXCEL, read_new
from gnb_core.widgets.live import picker

FIXES = {
    "skip_lines": "Leave out line {}",
    "missing": "Count {} as missing",
    "text": "Keep {} as text",
    "decimal": "The decimal mark is “{}”",
    "header": "The file has no names",
}
PREVIEW = 10  # rows of predictions


class Upload(ipw.VBox):
    """An upload button, what became of its file, and a button for each way past an error."""

    def __init__(self, label: str, changed: Callable[[], None]) -> None:
        self.file: dict[str, Any] = {}
        self.options: dict[str, Any] = {}
        self.changed, self.said = changed, ipw.HTML()
        self.button = ipw.FileUpload(description=label, layout={"width": "230px"})
        self.fixes = ipw.HBox(layout={"flex_flow": "row wrap"})
        self.button.observe(self._uploaded, "value")
        # Jupyter drops a larger message before any Python code can see it.
        limit = ipw.Label("Outside gnb lab, give a file above 10 MB to your_data by its name.")
        super().__init__([ipw.HBox([self.button, limit]), self.said, self.fixes])

    def take(self, source: Any, options: dict[str, Any]) -> None:
        """Hold a file, with overrides for reading it."""
        name, content = load(source)
        self.file, self.options = {"name": name, "content": content}, options

    def say(self, what: str | Exception = "") -> None:
        """Show a note, or an error and its fixes."""
        self.said.value = _words(what)
        self.fixes.children = [self._fix(*fix) for fix in getattr(what, "fixes", {}).items()]

    def _uploaded(self, change: Any) -> None:
        if change.new:
            self.file, self.options = dict(change.new[0]), {}
            self.changed()

    def _fix(self, name: str, value: Any) -> Any:
        def accept(_button: Any) -> None:
            self.options[name] = value
            self.changed()

        shown = ", ".join(map(str, value)) if isinstance(value, list) else value
        label = FIXES.get(name, f"{name}: {{}}").format(shown)
        button = ipw.Button(description=label, button_style="primary", layout={"width": "auto"})
        button.on_click(accept)
        return button


class YourData(ipw.VBox):
    """See `your_data`. `table`, `report` and `predictions` hold what the panel shows, or None."""

    def __init__(
        self, source: Any, new: Any, kinds: dict[Any, str], options: dict[str, Any]
    ) -> None:
        self.table: Any = None
        self.report: Report | None = None
        self.predictions: Any = None
        self.kinds = kinds
        self.training = Upload("Upload your table", self._replace)
        self.new = Upload("Upload rows to classify", self._predict)
        self.target = picker("class column", [""], width=250)
        self.column = picker("treat", [""], width=260)
        self.kind = picker("as", [*KINDS, IGNORE], width=160)
        self.verdict, self.page, self.rows = ipw.HTML(), ipw.HTML(), ipw.HTML()
        self._busy = False
        self._in_use: dict[Any, Any] = {}
        for control in self.target, self.column, self.kind:
            control.observe(self._picked, "value")
        pickers = ipw.HBox([self.target, self.column, self.kind], layout={"flex_flow": "row wrap"})
        parts = [self.training, pickers, self.verdict, self.page, self.new, self.rows]
        super().__init__(parts, layout={"max_width": "940px"})
        self.add_class("gnb-your-data")
        self.training.take(source, options)
        if new is not None:
            self.new.take(new, {})
        self._read()

    def _replace(self) -> None:
        self.new.file, self.kinds = {}, {}  # they belonged to the table before
        self._read()

    def _read(self) -> None:
        self.table = None
        try:
            self.table = read_table(self.training.file, quiet=True, **self.training.options)
            self.training.say(" ".join(self.table.attrs["notes"]))
        except TableError as error:
            self.training.say(error)
        names = [] if self.table is None else list(self.table)
        self._set(self.target, [("choose for me", ""), *((name, name) for name in names)], "")
        self._test()

    def _test(self) -> None:
        self.report, self.verdict.value, self.page.value = None, "", ""
        self.kinds.pop(self.target.value, None)
        if self.table is None:
            self._set(self.column, [], None)
        else:
            try:
                plan = make_plan(self.table, self.target.value or None, self.kinds)
                self._list_kinds(plan.columns["kind"].to_dict())
                self.report = report = Report(plan, self._progress)
                link = self._link("report", self.training, "html", report.html().encode())
                self.verdict.value = _verdict(report)
                self.page.value = _FOLDED.format(link, report.html(whole=False))
            except (TypeError, ValueError) as error:
                self.report = None
                self.verdict.value = _words(error)
                self._list_kinds({name: self.kinds.get(name) for name in self.table})
        self._predict()

    def _predict(self) -> None:
        self.predictions, self.rows.value = None, ""
        self.new.say()
        if not (self.report and self.new.file):
            return
        options = dict(self.new.options)
        options["missing"] = [*_listed(self.training, "missing"), *_listed(self.new, "missing")]
        try:
            new = read_new(self.new.file, self.report.plan, **options)
            self.predictions = found = self.report.predict(new)
        except (TypeError, ValueError) as error:
            self.new.say(error)
            return
        self.new.say(" ".join(new.attrs["notes"] + found.attrs["notes"]))
        # Rows with a warning come first, so that the preview cannot hide them.
        shown = found.iloc[:, new.shape[1] :]
        shown = shown.sort_values("warning", key=lambda w: w == "", kind="stable").head(PREVIEW)
        table = shown.sort_index().to_html(float_format="{:.2f}".format, border=0)
        link = self._link("predictions", self.new, "csv", as_csv(found).encode(FOR_EXCEL))
        self.rows.value = _FOLDED.format(link, _TABLE.format(table))

    def _progress(self, step: str) -> None:
        self.verdict.value = _words(f"{step}...")

    def _list_kinds(self, kinds: dict[Any, Any]) -> None:
        self._in_use, name = kinds, self.column.value
        options = [(f"{n} ({kind})" if kind else n, n) for n, kind in kinds.items()]
        self._set(self.column, options, name if name in kinds else next(iter(kinds)))
        self._show_kind()

    def _show_kind(self) -> None:
        self._set(self.kind, self.kind.options, self._in_use.get(self.column.value))

    def _picked(self, change: Any) -> None:
        if self._busy:
            return
        if change.owner is self.column:
            self._show_kind()
            return
        if change.owner is self.kind:
            self.kinds[self.column.value] = self.kind.value
        self._test()

    def _set(self, control: Any, options: Any, value: Any) -> None:
        """Change a picker without its taking that for the user's choice."""
        self._busy = True
        try:
            control.options = options
            control.value = value
        finally:
            self._busy = False

    @staticmethod
    def _link(what: str, upload: Upload, suffix: str, content: bytes) -> str:
        name = f"{PurePath(upload.file['name']).stem or 'my'}-{what}.{suffix}"
        return _LINK.format(escape(name), base64.b64encode(content).decode(), what)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        # The still beside the widget is what shows wherever no kernel runs.
        still = _STILL + (_verdict(self.report) if self.report else "")
        return super()._repr_mimebundle_(**kwargs) | {"text/html": still, "text/plain": repr(self)}

    def __repr__(self) -> str:
        return "Live panel: upload a table, choose its class column, and download the results."


def your_data(
    source: Any, new: Any = None, kinds: dict[Any, str] | None = None, **options: Any
) -> YourData:
    """A panel to upload a table, correct the choices, and download a report and predictions.

    It starts on the file `source`, read with `read_table`'s `options`, and the file `new`.
    `kinds` is as for `report`.
    """
    return YourData(source, new, dict(kinds or {}), options)


def _listed(upload: Upload, name: str) -> list[Any]:
    value = upload.options.get(name, [])
    return [value] if isinstance(value, str | int | float) else list(value)


def _verdict(report: Report) -> str:
    said = [" ".join(report.findings), *report.cautions, " ".join(report.plan.summary)]
    return f"<b>{_words(report.answer)}</b>" + _words("\n".join(said))


def _words(what: str | Exception) -> str:
    text = getattr(what, "problem", str(what))
    look = "border-left: 5px solid #d55e00; padding-left: 10px" * isinstance(what, Exception)
    lines = "".join(f'<p style="margin: 4px 0">{escape(line)}</p>' for line in text.splitlines())
    return (
        f'<div class="mathjax_ignore" role="status" '
        f'style="font-size: 15px; line-height: 1.4; {look}">{lines}</div>'
    )


_LINK = (
    '<a download="{}" href="data:application/octet-stream;base64,{}" style="font-size: 15px; '
    'color: var(--jp-content-link-color); text-decoration: underline">Download the {}</a>'
)
_FOLDED = (
    '<details><summary style="cursor: pointer; font-size: 15px">Show here &nbsp;·&nbsp; {}'
    "</summary>{}</details>"
)
_TABLE = '<div class="jp-RenderedHTMLCommon mathjax_ignore" style="overflow-x: auto">{}</div>'
_STILL = (
    "<p><i>Run this cell to get an upload button, pickers for the class column and the kinds, "
    "and two downloads. This is its verdict on the table that it starts with.</i></p>"
)
