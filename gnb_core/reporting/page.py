"""The report as HTML and pictures. The words and the layout are in `report.html`."""

import base64
from itertools import chain
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from gnb_core import plots
from gnb_core._support.phrases import counted
from gnb_core.assumptions.normality import normality
from gnb_core.plots.own_data import CLASS_LETTERS, fitted_curves
from gnb_core.plots.style import percent
from gnb_core.reporting.findings import Findings
from gnb_core.reporting.kinds import IGNORE

CHECKED = 30  # the strongest features, whose assumptions are checked
SHOWN = len(CLASS_LETTERS)  # classes in the confusion matrix and in the table of normality
PICTURE = "<!--picture-->"  # a user's text cannot pass for this, because its < is escaped

PAGES = Environment(
    loader=PackageLoader("gnb_core.reporting", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
PAGES.filters.update(
    percent=percent, counted=counted, base64=lambda b: base64.b64encode(b).decode()
)


def pieces(report: Findings) -> list[Any]:
    """The report from top to bottom: pieces of HTML, each whole in itself, and pictures."""
    target, kinds = report.target, report.plan.kinds
    table = report.plan.features().copy()
    table[target] = report.plan.table[target]
    strongest = [name for name in report.features.index if name in kinds]
    measured = [name for name in strongest if name in report.plan.measured]
    largest = report.recall["rows"].nlargest(SHOWN).index.sort_values()
    checked = table.loc[table[target].isin(largest), [*measured[:CHECKED], target]]
    pictures, fits = {}, None
    if measured:
        fits = normality(checked, target)["verdict"]
        pictures["curves"] = fitted_curves(table, target, measured)
    # A feature with two values has a correlation too, once they are written as 0 and 1.
    linked: dict[Any, pd.Series] = {}
    for name in strongest:
        if len(linked) < CHECKED and name in measured:
            linked[name] = table[name]
        elif len(linked) < CHECKED and kinds[name] == "categorical" and table[name].nunique() == 2:
            linked[name] = table[name].astype("category").cat.codes.where(table[name].notna())
    if len(linked) > 1:
        pairs = pd.DataFrame({**linked, target: table[target]})
        pictures["correlation"] = plots.correlation(pairs, target)
    pictures["calibration"] = plots.calibration(table[target], report.posteriors)
    mistakes = report.confusion.stack().sort_values(ascending=False, kind="stable")
    reasons = report.columns.groupby(["kind", "why"]).groups.items()
    text = PAGES.get_template("report.html").render(
        report=report,
        reasons=sorted(reasons, key=lambda reason: reason[0][0] == IGNORE),
        measured=measured,
        checked=measured[:CHECKED],
        classes=largest,
        letters=dict(zip(CLASS_LETTERS, largest, strict=False)),
        fits=fits,
        pictures=pictures,
        linked=len(linked),
        mistakes=[(*pair, n) for pair, n in mistakes.items() if n and pair[0] != pair[1]][:SHOWN],
    )
    parts = [f'<div class="gnb-report mathjax_ignore">{p}</div>' for p in text.split(PICTURE)]
    return [*chain(*zip(parts, pictures.values(), strict=False)), parts[-1]]


def document(pieces: list[Any], target: Any, whole: bool = True) -> str:
    """The pieces as a page, or as part of one, with the pictures inside it."""
    return PAGES.get_template("page.html").render(pieces=pieces, target=target, whole=whole)
