"""The report as HTML and pictures. The words and the layout are in `report.html`."""

import base64
from itertools import chain
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gnb_core import plots
from gnb_core._support.phrases import counted
from gnb_core.assumptions.normality import normality
from gnb_core.plots.own_data import CLASS_LETTERS, fitted_curves
from gnb_core.plots.style import percent
from gnb_core.reporting.findings import Findings
from gnb_core.reporting.kinds import IGNORE, MEASURED
from gnb_core.reporting.pairs import as_numbers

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
    strongest = report.features.index.tolist()
    measured = [name for name in strongest if kinds[name] in MEASURED]
    largest = report.recall["rows"].nlargest(SHOWN).index.sort_values()
    checked = table.loc[table[target].isin(largest), [*measured[:CHECKED], target]]
    pictures, fits = {}, None
    if measured:
        fits = normality(checked, target)["verdict"]
        pictures["curves"] = fitted_curves(table, target, measured)
    pairs = as_numbers(
        report.plan, dict.fromkeys([*(report.hidden or ())[:2], *strongest]), CHECKED
    )
    if (linked := pairs.shape[1] - 1) > 1:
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
        linked=linked,
        mistakes=[(*pair, n) for pair, n in mistakes.items() if n and pair[0] != pair[1]][:SHOWN],
    )
    parts = [f'<div class="gnb-report mathjax_ignore">{p}</div>' for p in text.split(PICTURE)]
    return [*chain(*zip(parts, pictures.values(), strict=False)), parts[-1]]


def document(pieces: list[Any], target: Any, whole: bool = True) -> str:
    """The pieces as a page, or as part of one, with the pictures inside it."""
    return PAGES.get_template("page.html").render(pieces=pieces, target=target, whole=whole)
