"""For each new row, why it got its class, and any reason to doubt that."""

import numpy as np
import pandas as pd

from gnb_core._support.arrays import Array
from gnb_core._support.blocks import slices
from gnb_core._support.odds import leaders, log_factors
from gnb_core._support.tables import numbers
from gnb_core.model import NaiveBayes
from gnb_core.reporting.choosing import Plan

FAR = 5.0  # standard deviations; a normal value is this far out once in 1.7 million times


def reasons(
    plan: Plan, model: NaiveBayes, curves: NaiveBayes, X: pd.DataFrame, logs: Array, powers: Array
) -> dict[str, list[str]]:
    """The columns `why` and `warning`, for rows that came from `plan.features`.

    `logs` are the model's log posteriors, before `powers` temper them. A bin cannot tell how far
    out a value is, so the warnings come from `curves`, the model with no repairs.
    """
    why, warning = [], []
    limits = _limits(plan, curves)
    for rows in slices(len(X), len(model.classes_) * X.shape[1] // 30 + 1):
        terms = model.log_terms(X.iloc[rows])
        why += _why(model, terms, logs[rows], powers[rows])
        warning += _warnings(plan, curves, X.iloc[rows], terms, limits)
    return {"why": why, "warning": warning}


def _why(model: NaiveBayes, terms: Array, logs: Array, powers: Array) -> list[str]:
    """For many rows at once, the strongest few lines of `model.explain`, tempered."""
    winner, second = leaders(logs)
    pushes = powers * log_factors(np.log(model.prior_.to_numpy()), terms, winner, second)
    names = np.array([f"{name} " for name in ("the prior", *model.kinds_)], object)
    strongest = np.argsort(-abs(pushes), axis=1, kind="stable")[:, :3]
    sizes = np.take_along_axis(pushes, strongest, axis=1)
    # Few different factors can be shown, so each is put into words once.
    times = np.exp(np.minimum(abs(sizes), 7))
    places, shown = pd.factorize(
        np.copysign(np.where(times < 10, times.round(1), times.round()), sizes).ravel()
    )
    parts = names[strongest] + np.array([*map(_factor, shown)], object)[places.reshape(sizes.shape)]
    felt = (abs(sizes) > 0.05).sum(axis=1).tolist()
    classes = model.classes_[winner].tolist(), model.classes_[second].tolist()
    return [
        f"Odds of {one} against {other}: {', '.join(own[:count]) or 'about even'}"
        for one, other, own, count in zip(*classes, parts.tolist(), felt, strict=True)
    ]


def _factor(signed: float) -> str:
    times = abs(signed)
    size = "1000 or more" if times >= 1000 else f"{times:.{int(times < 10)}f}"
    return f"{'×' if signed > 0 else '÷'}{size}"


def _limits(plan: Plan, model: NaiveBayes) -> Array:
    """How many standard deviations is too many, by measurement. More where the tail is long."""
    own = pd.Index(model.classes_).get_indexer(plan.table[plan.target])
    training, limits = plan.features(), []
    for (name, mean), (_, sd) in zip(model.mean_.items(), model.sd_.items(), strict=True):
        z = (training[name] - mean.to_numpy()[own]) / sd.where(sd > 0).to_numpy()[own]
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
        if kind == "categorical":
            # An unseen value has no term in any class. Nor has a column's only value: log 1 is 0.
            unseen = X[name].notna().to_numpy() & ~terms[:, :, j].any(axis=1)
            if unseen.any():
                unseen &= ~X[name].isin(plan.table[name].dropna().head(1)).to_numpy()
            for row in np.flatnonzero(unseen):
                found[row].append(f"Ignored {name} = {X[name].iat[row]}, which training never saw.")
    for name, clue in plan.clues.items():
        for row in np.flatnonzero(X[clue].isin([True])):
            found[row].append(f"Took its {name} as a code for a missing value.")
    for row in np.flatnonzero(~terms.any(axis=(1, 2))):
        found[row].append("Nothing usable is known about this row, so it gets the prior.")
    return [" ".join(sentences) for sentences in found]
