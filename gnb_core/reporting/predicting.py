"""Classes for new rows, with the reasons, and a warning where the answer is not to be trusted."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.blocks import slices
from gnb_core._support.odds import leaders, log_factors
from gnb_core._support.phrases import counted
from gnb_core._support.tables import as_table, numbers
from gnb_core.model import NaiveBayes
from gnb_core.reading import TableError, read_table
from gnb_core.reading.base import some
from gnb_core.reading.columns import label_key
from gnb_core.reporting.choosing import Plan, find_column, make_plan

FAR = 5.0  # standard deviations; a normal value is this far out once in 1.7 million times
FOR_EXCEL = "utf-8-sig"  # without the mark at the start, Excel garbles accents
FORMULA = re.compile(r"(?![-+]?[\d.]*\Z)(?=\s*[-+=@]|[\t\r])")


def predict(
    table: pd.DataFrame, new: Any, target: Any = None, kinds: Mapping[Any, str] | None = None
) -> pd.DataFrame:
    """Learn from `table` as `report` does, and classify `new`: a table, or one row as a dict.

    Columns are matched by name. The result has the columns of `new`, then `predicted`, a
    posterior for each class, `why` and `warning`.

    >>> table = pd.DataFrame({"cm": [1.0, 1.2, 1.1, 5.0, 5.5, 6.1], "size": list("sssbbb")})
    >>> predict(table, {"cm": 1.3}, "size")["predicted"].tolist()
    ['s']
    """
    return classify(make_plan(table, target, kinds), new)


def classify(plan: Plan, new: Any) -> pd.DataFrame:
    """The rows of `new`, each with its class, posteriors, reasons and warnings."""
    if isinstance(new, Mapping | pd.Series) and not any(map(np.ndim, dict(new).values())):
        new = [dict(new)]
    new = pd.DataFrame(as_table(new))
    if new.empty:
        raise ValueError("There are no new rows to classify.")
    model, X = plan.fit(), _matched(plan, new)
    posteriors = model.predict_proba(X)
    why, warning = [], []
    limits = _limits(plan, model)
    for rows in slices(len(X), len(model.classes_) * X.shape[1] // 30 + 1):
        terms = model.log_terms(X.iloc[rows])
        why += _reasons(model, X.iloc[rows], terms)
        warning += _warnings(plan, model, X.iloc[rows], terms, limits)
    added = {
        "predicted": model.classes_[posteriors.argmax(axis=1)],
        **{f"P({name})": p for name, p in zip(model.classes_, posteriors.T, strict=True)},
        "why": why,
        "warning": warning,
    }
    taken = {name: f"{name} (in the file)" for name in added}
    result = pd.concat([new.rename(columns=taken), pd.DataFrame(added, new.index)], axis="columns")
    warned = sum(map(bool, warning))
    notes = [f"Classified {counted(len(new), 'row')}, {warned:,} with a warning."]
    with suppress(ValueError):  # most new rows come without their class
        actual = _respelt(new[find_column(new, plan.target)], plan.table[plan.target])
        if known := actual.count():
            right = (actual.to_numpy() == added["predicted"]).sum()
            notes.append(f"Right on {right:,} of the {known:,} that came with a class.")
    result.attrs = {"notes": notes}
    return result


def _matched(plan: Plan, new: pd.DataFrame) -> pd.DataFrame:
    """The features of the new rows, named and spelt as in training."""
    found = {}
    for name, kind in plan.kinds.items():
        with suppress(ValueError):
            column = new[find_column(new, name)]
            found[name] = _respelt(column, plan.table[name]) if kind == "categorical" else column
    if absent := [name for name in plan.kinds if name not in found]:
        raise ValueError(
            f"The new rows lack {some(absent)}. Their columns are {some(new.columns)}. "
            "Add what is lacking, even if it is empty, or leave it out of the model."
        )
    return pd.DataFrame(found)


def _respelt(column: pd.Series, training: pd.Series) -> pd.Series:
    def key(value: Any) -> str:
        return label_key(str(value)).removesuffix(".0")

    seen = training.dropna().unique().tolist()
    exact, alike = set(seen), {key(value): value for value in seen}
    codes, values = pd.factorize(column)
    values = [
        v if v in exact else alike.get(key(v), v if key(v) else None) for v in values.tolist()
    ]
    return pd.Series(np.array([*values, None], object)[codes], column.index, object)


def _reasons(model: NaiveBayes, X: pd.DataFrame, terms: Array) -> list[str]:
    """For many rows at once, the strongest few lines of `model.explain`."""
    winner, second = leaders(model.predict_log_proba(X))
    pushes = log_factors(np.log(model.prior_.to_numpy()), terms, winner, second)
    names = ["the prior", *X.columns]
    strongest = np.argsort(-abs(pushes), axis=1, kind="stable")[:, :3]
    reasons = []
    for one, other, places, sizes in zip(
        model.classes_[winner],
        model.classes_[second],
        strongest.tolist(),
        np.take_along_axis(pushes, strongest, axis=1).tolist(),
        strict=True,
    ):
        felt = [(j, size) for j, size in zip(places, sizes, strict=True) if abs(size) > 0.05]
        parts = [f"{names[j]} {_factor(size)}" for j, size in felt]
        reasons.append(f"Odds of {one} against {other}: {', '.join(parts) or 'about even'}")
    return reasons


def _factor(push: float) -> str:
    times = np.exp(min(abs(push), 7.0))
    size = "1000 or more" if times >= 1000 else f"{times:.{int(times < 10)}f}"
    return f"{'×' if push > 0 else '÷'}{size}"


def _limits(plan: Plan, model: NaiveBayes) -> Array:
    """How many standard deviations is too many, by measurement. More where the tail is long."""
    own = pd.Index(model.classes_).get_indexer(plan.table[plan.target])
    limits = []
    for (name, mean), (_, sd) in zip(model.mean_.items(), model.sd_.items(), strict=True):
        z = (plan.table[name] - mean.to_numpy()[own]) / sd.where(sd > 0).to_numpy()[own]
        limits.append(1.5 * z.abs().astype(float).quantile(0.999))
    return np.fmax(limits, FAR)


def _warnings(
    plan: Plan, model: NaiveBayes, X: pd.DataFrame, terms: Array, limits: Array
) -> list[str]:
    """A row resembles no class if, for each class, some measurement is past its limit."""
    found: list[list[str]] = [[] for _ in range(len(X))]
    if names := list(model.mean_):
        x, sd = numbers(X, names), model.sd_.where(model.sd_ > 0).to_numpy()
        z = np.nan_to_num(abs(x[:, None] - model.mean_.to_numpy()) / sd)
        excess = (z / limits).max(axis=2)
        for row in np.flatnonzero(excess.min(axis=1) > 1):
            c = excess[row].argmin()
            j = (z[row, c] / limits).argmax()
            found[row].append(
                f"Resembles no class. Even for {model.classes_[c]}, {names[j]} = {x[row, j]:g} "
                f"is {z[row, c, j]:,.0f} standard deviations from the mean. Check the units."
            )
    for j, (name, kind) in enumerate(plan.kinds.items()):
        if kind == "categorical":  # only a missing or unseen value has no term in any class
            for row in np.flatnonzero(X[name].notna().to_numpy() & ~terms[:, :, j].any(axis=1)):
                found[row].append(f"Ignored {name} = {X[name].iat[row]}, which training never saw.")
    for row in np.flatnonzero(~terms.any(axis=(1, 2))):
        found[row].append("Nothing usable is known about this row, so it gets the prior.")
    return [" ".join(sentences) for sentences in found]


def read_new(source: Any, plan: Plan, **options: Any) -> pd.DataFrame:
    """Read a file of new rows. One with no header may have the class column or lack it."""
    errors = []
    for like in plan.table.drop(columns=[plan.target]), plan.table, plan.table[list(plan.kinds)]:
        try:
            new = read_table(source, like=like, quiet=True, **options)
        except TableError as error:
            # A feature's kind was settled in training, so reading it as text is no way out.
            fixes: dict[str, Any] = dict(error.fixes)
            if "text" in fixes and fixes["text"][-1] in plan.kinds:
                del fixes["text"]
            errors.append(TableError(error.problem, **fixes))
            continue
        if new.attrs["header"] or list(new) == list(like):
            return new
    if errors:
        raise errors[0]
    raise TableError(
        f"The new rows have no header and {counted(new.shape[1], 'column')}, but training had "
        f"{plan.table.shape[1] - 1} besides the class. Give them the same columns, or a header."
    )


def as_csv(predictions: pd.DataFrame) -> str:
    """A table as CSV, with an apostrophe before any text that a spreadsheet would run.

    >>> print(as_csv(pd.DataFrame({"a": ["=1+1", "-3"]})), end="")
    a
    '=1+1
    -3
    """

    def inert(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    safe = predictions.copy()
    for name, column in predictions.items():
        if column.dtype.kind == "O":
            safe[name] = column.astype(object).map(inert)
        elif column.dtype.kind == "f" and re.fullmatch(r"P\(.*\)", str(name), re.DOTALL):
            safe[name] = column.round(6)
    return safe.rename(columns=inert).to_csv(index=False, lineterminator="\n")
