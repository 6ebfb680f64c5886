"""`predict`: the user's new rows, each with its class, its posteriors and the reasons."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core._support.tables import as_table
from gnb_core.reading.table import Typed
from gnb_core.reporting.choosing import MissingCodes, Plan, find_column, make_plan
from gnb_core.reporting.folds import make_folds
from gnb_core.reporting.new_rows import matched, read_new, respelt
from gnb_core.reporting.reasons import reasons
from gnb_core.reporting.repairs import UNDO, Repair, Trials


def predict(
    table: pd.DataFrame,
    new: Any,
    target: Any = None,
    kinds: Mapping[Any, str] | None = None,
    *,
    group_by: Any = None,
    missing_codes: MissingCodes = None,
    textbook: bool = False,
) -> pd.DataFrame:
    """Learn from `table` as `report` does, and classify `new`: a file, a table or a row as a dict.

    Columns are matched by name. The result has the columns of `new`, then `predicted`, a
    posterior for each class, `why` and `warning`. A file's cells come back as text, as typed.
    `attrs["notes"]` says what was decided.

    >>> table = pd.DataFrame({"cm": [1.0, 1.2, 1.1, 5.0, 5.5, 6.1], "size": list("sssbbb")})
    >>> predict(table, {"cm": 1.3}, "size")["predicted"].tolist()
    ['s']
    """
    plan = make_plan(table, target, kinds, group_by, missing_codes, textbook)
    predictions = classify(plan, new)
    predictions.attrs["notes"] += plan.summary
    return predictions


def classify(plan: Plan, new: Any, repair: Repair | None = None) -> pd.DataFrame:
    """Classify a file, a table or one row. Without a repair, it chooses one."""
    if isinstance(new, str | os.PathLike | bytes):
        return classify_file(plan, new, repair)
    if isinstance(new, Mapping | pd.Series) and not any(map(np.ndim, dict(new).values())):
        new = [dict(new)]
    rows = pd.DataFrame(as_table(new))
    rows.attrs = getattr(new, "attrs", {})
    answers = _answers(plan, rows, repair)
    return _beside(rows.set_axis(_apart(rows.columns, answers), axis=1), answers)


def classify_file(
    plan: Plan, source: Any, repair: Repair | None = None, **options: Any
) -> pd.DataFrame:
    """Classify a file or an upload, read with these overrides, and give its cells back as typed."""
    typed, answers = answer_file(plan, source, repair, **options)
    return _beside(typed.table(), answers)


def answer_file(
    plan: Plan, source: Any, repair: Repair | None = None, **options: Any
) -> tuple[Typed, pd.DataFrame]:
    """The two halves of `classify_file`: the file's own cells, and the columns to add."""
    new, typed = read_new(source, plan, **options)
    answers = _answers(plan, new, repair)
    answers.attrs["notes"][:0] = new.attrs["notes"]
    return typed._replace(names=_apart(typed.names, answers)), answers


def _answers(plan: Plan, new: pd.DataFrame, repair: Repair | None) -> pd.DataFrame:
    if new.empty:
        raise ValueError("There are no new rows to classify.")
    X = plan.features(matched(plan, new))
    repair = repair or Trials(plan).for_new_rows(make_folds(plan))
    curves = plan.fit()
    model = plan.fit(bins=True) if repair.bins else curves
    logs = model.predict_log_proba(X)
    posteriors = repair.tempered(model, logs)
    columns = {
        "predicted": model.classes_[logs.argmax(axis=1)],
        **{f"P({name})": p for name, p in zip(model.classes_, posteriors.T, strict=True)},
        **reasons(plan, model, curves, X, logs, repair.powers(model, logs)),
    }
    warned = sum(map(bool, columns["warning"]))
    notes = [f"Classified {counted(len(new), 'row')}, {warned:,} with a warning."]
    with suppress(ValueError):  # most new rows come without their class
        actual = respelt(new[find_column(new, plan.target)], plan.table[plan.target])
        if known := actual.count():
            right = (actual.to_numpy() == columns["predicted"]).sum()
            notes.append(f"Right on {right:,} of the {known:,} that came with a class.")
    if repair.changes:
        notes.append(f"{repair.changes} {UNDO}")
    answers = pd.DataFrame(columns, new.index)
    answers.attrs = {"notes": notes}
    return answers


def _apart(names: Iterable[Any], answers: pd.DataFrame) -> list[Any]:
    """The user's names, changed where an added column has the same one."""
    return [f"{name} (in the file)" if name in answers else name for name in names]


def _beside(theirs: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    both = pd.concat([theirs, answers], axis="columns")
    both.attrs = answers.attrs
    return both
