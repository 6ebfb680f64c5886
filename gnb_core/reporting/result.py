"""`report`: test Naive Bayes on a table, and keep what was found."""

import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from gnb_core._support.files import write_new
from gnb_core.evaluate import confusion_matrix
from gnb_core.reporting import page, scoring, verdict
from gnb_core.reporting.choosing import MissingCodes, Plan, make_plan
from gnb_core.reporting.findings import Findings
from gnb_core.reporting.folds import make_folds
from gnb_core.reporting.leaks import find_leaks
from gnb_core.reporting.pairs import hidden_pair
from gnb_core.reporting.predicting import classify
from gnb_core.reporting.repairs import Trials
from gnb_core.reporting.rival import logistic
from gnb_core.reporting.scoring import BAYES, GUESS, LOGISTIC, TEXTBOOK, UNLEAKED, Progress

LARGE = 100_000  # cells; a smaller table is done before a progress line could be read


def report(
    table: pd.DataFrame,
    target: Any = None,
    kinds: Mapping[Any, str] | None = None,
    progress: Progress | None = None,
    *,
    group_by: Any = None,
    missing_codes: MissingCodes = None,
    textbook: bool = False,
) -> "Report":
    """Can Naive Bayes predict the column `target`, and should you believe it?

    target:   the class column. Without one, the report chooses and says which.
    kinds:    by column, one of the model's kinds or "ignore", where the report chooses wrongly.
    progress: called with a few words at each step. By default a large table prints them.
    group_by: the column that says which rows belong together: an identifier, or dates.
              Without one, the report looks for such columns. False takes rows as separate cases.
    missing_codes: by column, the numbers that stand for "missing", such as {"age": [99]}.
              The report looks for them in the other columns. [] or False says there are none.
    textbook: True keeps the normal curves and the probabilities of `NaiveBayes()`. By default, bins
              replace curves that they beat, and the probabilities are tempered.

    >>> from gnb_core import load
    >>> report(load("iris"), "species").answer
    "Yes. Naive Bayes predicts 'species' well."
    """
    return Report(make_plan(table, target, kinds, group_by, missing_codes, textbook), progress)


def _show(step: str) -> None:
    print(f"{step}...", file=sys.stderr, flush=True)


class Report(Findings):
    """What `report` found. It shows itself in a notebook, and `print` gives the verdict.

    columns:    each column's kind, and why.
    scores:     cross-validated accuracy with its interval, for Naive Bayes and its rivals.
    posteriors: each row's, from the model that did not train on it.
    confusion, recall: the mistakes, by class.
    features:   each feature's strength, and the accuracy with it alone and without it.
    leaks:      the features that predict suspiciously well.
    answer, findings, repairs, cautions: the verdict in words.
    repair:     for new rows, whether measurements get `bins`, and the `power` of the joints.
    method:     how the rows were divided into folds.
    """

    def __init__(self, plan: Plan, progress: Progress | None = None) -> None:
        progress = progress or (_show if plan.table.size >= LARGE else lambda step: None)
        self.plan, self.target, self.columns = plan, plan.target, plan.columns
        ways, trials = make_folds(plan), Trials(plan)
        run = scoring.hardest_run(plan, ways, trials, progress)
        folds, codes, predicted = run.folds, run.folds.codes, run.untempered.argmax(axis=1)
        self._progress, self.run, self.folds, self.features = progress, run, folds, run.features
        self.lead, self.drifts = run.lead, folds.drifts(run.untempered)
        self.posteriors = pd.DataFrame(run.posteriors, plan.table.index, folds.classes)
        self.repair = trials.for_new_rows(ways)
        self.right = {
            BAYES: run.right,
            GUESS: folds.guessed,
            LOGISTIC: logistic(plan, folds, progress) == codes,
        }
        if any(repair.bins for repair in run.repairs):
            self.right[TEXTBOOK] = run.textbook_right
        self.leaks = find_leaks(plan, folds, self.features)
        if 0 < len(self.leaks) < len(plan.kinds):
            rest = replace(plan, columns=plan.columns.drop(index=self.leaks))
            self.right[UNLEAKED] = scoring.naive_bayes(rest, folds, Trials(rest), progress).right
        self.hidden = hidden_pair(plan, self.features.index)
        self.scores = pd.DataFrame([*map(folds.score, self.right.values())], list(self.right))
        self.confusion = confusion_matrix(folds.classes[codes], folds.classes[predicted])
        recall = [folds.score(self.right[BAYES], codes == c) for c in range(len(folds.classes))]
        self.recall = pd.DataFrame(recall, folds.classes).assign(rows=np.bincount(codes))
        self.answer, self.findings = verdict.answer(self), verdict.findings(self)
        self.cautions, self.method = verdict.cautions(self), verdict.method(self)
        self.repairs = verdict.repairs(self)

    def predict(self, new: Any) -> pd.DataFrame:
        """Classify new rows with a model of the whole table. See `gnb.predict`."""
        return classify(self.plan, new, self.repair)

    def html(self, whole: bool = True) -> str:
        """The report as one page that needs no network, or else as a part to put in a page."""
        return page.document(self._pieces, self.target, whole)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the page to a new file. An existing file is never replaced."""
        return write_new(path, self.html())

    @cached_property
    def _pieces(self) -> list[Any]:
        self._progress("Checking the assumptions, and drawing")
        with threadpool_limits(1):  # on a busy computer, threads mostly wait for each other
            return page.pieces(self)

    def _ipython_display_(self) -> None:
        from IPython.display import HTML, display

        # Pictures go out as pictures, so that the HTML is the same on every platform.
        for piece in self._pieces:
            display(HTML(piece) if isinstance(piece, str) else piece)

    def __repr__(self) -> str:
        parts = self.plan.summary, [self.answer, *self.findings], self.repairs, self.cautions
        return "\n\n".join("\n".join(fill(line, 100) for line in part) for part in parts if part)
