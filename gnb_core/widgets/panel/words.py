"""What the panel says, as HTML. The user's own text is always escaped."""

import base64
from html import escape
from pathlib import PurePath
from typing import Any

import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core.plots.style import percent
from gnb_core.reading import ENCODINGS
from gnb_core.reading.base import listed, on_lines, some
from gnb_core.reporting import Report
from gnb_core.reporting.spreadsheet import FOR_EXCEL, csv_with_notes

PREVIEW = 10  # rows of predictions
SHOWN = 4  # of the user's own columns, beside each prediction
# Arguments that the report's sentences name, and the controls that stand for them.
CONTROLS = {
    "group_by=False": "“group rows by: nothing”",
    "missing_codes=False": "the button above",
    "textbook=True": "the box “no repairs”",
}
# Jupyter drops a larger message before any Python code can see it.
LIMIT = "<small>Above 10 MB, an upload needs <code>gnb lab</code>.</small>"
STILL = (
    "<p><i>Run this cell to get an upload button, pickers for the class column and the kinds, "
    "and two downloads. This is its verdict on the table that it starts with.</i></p>"
)


def notes(lines: list[str]) -> str:
    """Sentences as one paragraph."""
    text = " ".join(lines)
    for argument, control in CONTROLS.items():
        text = text.replace(argument, control)
    return _TEXT.format(escape(text)) if text else ""


def problem(error: Exception, file_name: str = "") -> str:
    """The cause of a stop. A `TableError`'s ways past it become buttons."""
    cause = getattr(error, "problem", str(error))
    return _STOP.format(notes([f"{file_name}: {cause}" if file_name else cause]))


def override(name: str, value: Any) -> str:
    """An override of `read_table`, in words for a button.

    >>> override("skip_lines", [11, 51]), override("missing", ["?", {"bmi": ["0"]}])
    ('Leave out lines 11, 51', "Count '0' in 'bmi' as missing")
    """
    values = listed(value)
    match name, values[-1] if values else None:
        case "skip_lines", _:
            return f"Leave out {on_lines(values)}"
        case "keep_lines", _:
            return f"Keep {on_lines(values)}"
        case "missing", dict(by_column):
            parts = [f"{some(listed(gaps))} in {column!r}" for column, gaps in by_column.items()]
            return f"Count {' and '.join(parts)} as missing"
        case "missing", _:
            return f"Count {some(values)} as missing"
        case "text", _:
            return f"Keep {some(values)} as text"
        case "decimal", _:
            return f"The decimal mark is a {'comma' if value == ',' else 'point'}"
        case "encoding", _:
            return f"Read as {ENCODINGS.get(value, value)}"
        case "header", bool():
            return "The file has column names" if value else "The file has no column names"
        case "header", _:
            return f"The column names are on line {value}"
    return f"{name} = {value!r}"


def first_rows(table: pd.DataFrame) -> str:
    """The start of a table, folded away, to check how it was read."""
    return _FOLDED.format(
        "Show the first rows", _table(table.iloc[:5, :40].set_axis(table.index[:5] + 1))
    )


def verdict(report: Report) -> str:
    """The answer, and what it rests on."""
    rest = [
        report.findings,
        report.repairs,
        *([caution] for caution in report.cautions),
        report.plan.summary,
    ]
    return f"<b>{notes([report.answer])}</b>" + "".join(map(notes, rest))


def page(report: Report, file_name: str) -> str:
    """A link to the whole report, which also unfolds in place."""
    link = _link("report", file_name, "html", report.html().encode())
    return _FOLDED.format(f"Show here &nbsp;·&nbsp; {link}", report.html(whole=False))


def predictions(found: pd.DataFrame, report: Report, file_name: str) -> str:
    """A link to all the predictions, and a few of them to unfold."""
    text, changes = csv_with_notes(found)
    link = _link("predictions", file_name, "csv", text.encode(FOR_EXCEL))
    first = list(found).index("predicted")
    # A column that is no feature, such as a name, says best which row is which.
    theirs = sorted(range(first), key=lambda place: found.columns[place] in report.plan.kinds)
    # Rows with a warning come first, so that the preview cannot hide them.
    places = sorted((found["warning"] == "").to_numpy().argsort(kind="stable")[:PREVIEW])
    rows = found.iloc[places].set_axis([place + 1 for place in places])
    chance = rows.iloc[:, first + 1 : -2].max(axis=1).map(percent).rename("probability")
    parts = [rows.iloc[:, [*sorted(theirs[:SHOWN]), first]], chance, rows[["why", "warning"]]]
    part = f"Show {len(rows)} of the {counted(len(found), 'row')}"
    if len(rows) == len(found):
        part = "Show here"
    elif found["warning"].any():
        part += " (rows with a warning are chosen first)"
    preview = _table(pd.concat(parts, axis="columns"))
    return notes(changes) + _FOLDED.format(f"{part} &nbsp;·&nbsp; {link}", preview)


def _table(table: pd.DataFrame) -> str:
    with pd.option_context("display.max_colwidth", 300):
        return _TABLE.format(table.rename_axis(columns="row").to_html(border=0, na_rep=""))


def _link(what: str, file_name: str, suffix: str, content: bytes) -> str:
    name = f"{PurePath(file_name).stem or 'my'}-{what}.{suffix}"
    return _LINK.format(escape(name), base64.b64encode(content).decode(), what)


_TEXT = (
    '<p class="mathjax_ignore" role="status" '
    'style="font-size: 15px; line-height: 1.4; margin: 4px 0">{}</p>'
)
_STOP = '<div style="border-left: 5px solid #d55e00; padding-left: 10px">{}</div>'
_LINK = (
    '<a download="{}" href="data:application/octet-stream;base64,{}" style="font-size: 15px; '
    'color: var(--jp-content-link-color); text-decoration: underline">Download the {}</a>'
)
_FOLDED = '<details><summary style="cursor: pointer; font-size: 15px">{}</summary>{}</details>'
_TABLE = '<div class="jp-RenderedHTMLCommon mathjax_ignore" style="overflow-x: auto">{}</div>'
