"""The verdict in words. No sentence claims a difference that a test has not shown."""

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core.plots.style import percent
from gnb_core.reading.base import some
from gnb_core.reporting.findings import Findings
from gnb_core.reporting.scoring import BAYES, GUESS, LOGISTIC, UNLEAKED

FEW = 10  # rows; with fewer, a class cannot be in every fold
LUCK = "that gap could be luck"


def answer(report: Findings) -> str:
    """The report's first sentence."""
    name, share = repr(report.target), report.scores["share"]
    lead = report.folds.compare(report.right[BAYES], report.right[GUESS])
    if lead < 1 and _finds_rare_classes(report):
        return (
            f"Only in part. Naive Bayes finds some rows of the rarer classes of {name}, "
            "but is not shown to be right more often than a guess."
        )
    if lead < 0:
        return f"No. Naive Bayes predicts {name} worse than a guess does."
    if lead == 0:
        return (
            f"Not on this evidence. Naive Bayes is not shown to predict {name} better than a guess."
        )
    if report.leaks:
        return f"Perhaps. Naive Bayes beats a guess at {name}, but the answer may have leaked."
    if len(report.plan.table) < 50:
        return f"Probably. Naive Bayes beats a guess at {name}, but the rows are few."
    common = report.recall[report.recall["rows"] >= FEW]
    if share[BAYES] >= max(0.8, (1 + share[GUESS]) / 2) and (common["share"] >= 0.5).all():
        return f"Yes. Naive Bayes predicts {name} well."
    fault = "makes many mistakes" if share[BAYES] < 0.9 else "is weak on the rarer classes"
    return f"In part. Naive Bayes beats a guess at {name}, but {fault}."


def _finds_rare_classes(report: Findings) -> bool:
    """Whether the mean recall is clearly above that of any guess, which is 1 / classes."""
    recall = report.recall[report.recall["rows"] >= FEW]
    if len(recall) < 2 or recall["rows"].max() < 2 * recall["rows"].min():
        return False
    margin = np.hypot.reduce(recall["share"] - recall["low"])
    return bool(recall["share"].sum() - margin > 1)


def findings(report: Findings) -> list[str]:
    """The accuracy, and how it stands against the two rivals."""
    ours, share = report.scores.loc[BAYES], report.scores["share"].map(percent)
    guess, logistic = (
        report.folds.compare(report.right[BAYES], report.right[rival])
        for rival in (GUESS, LOGISTIC)
    )
    commonest = report.recall.index.tolist()[report.recall["rows"].argmax()]
    endings = {1: "Naive Bayes does better", 0: LUCK, -1: "Naive Bayes does worse"}
    tied = report.recall["rows"].nlargest(2).nunique() == 1
    which = "which is as common as any class" if tied else "the commonest class"
    rivals = [
        (f"Always guessing {commonest!r}, {which},", GUESS, guess),
        ("Logistic regression, another simple classifier,", LOGISTIC, logistic),
    ]
    return [
        f"It was right on {ours['right']:,.0f} of {counted(len(report.plan.table), 'row')} that it "
        f"had not trained on: {share[BAYES]}.",
        f"On more rows like these, expect about {percent(ours['low'])} to {percent(ours['high'])}.",
        *(
            f"{who} gets {share[rival]}"
            + (" too." if share[rival] == share[BAYES] else f": {endings[lead]}.")
            for who, rival, lead in rivals
        ),
    ]


def method(report: Findings) -> str:
    """How the rows were divided into folds."""
    return (
        f"The rows were dealt into {report.folds.numbers.max() + 1} folds, and each fold was "
        "predicted by a model trained on the others."
    )


def cautions(report: Findings) -> list[str]:
    """What a reader must know before relying on the accuracy."""
    said, recall, folds, table = [], report.recall, report.folds, report.plan.table
    if report.leaks:
        rest = report.scores["share"].get(UNLEAKED)
        it = "them" if report.leaks[1:] else "it"
        said.append(
            f"Possible leak: {some(report.leaks)} can all but give the class away. If you would "
            f"not know {it} before you know the class, leave {it} out."
            + ("" if rest is None else f" Without {it}, the accuracy is {percent(rest)}.")
        )
    if missed := recall.index[(recall["share"] < 0.5) & (recall["rows"] >= FEW)].tolist():
        said.append(f"It finds fewer than half the rows of {_classes(missed)}.")
    if single := recall.index[recall["rows"] == 1].tolist():
        said.append(
            f"There is only one row of {_classes(single)}. Such a row is tested by a model that "
            "never saw its class, so it counts as wrong."
        )
    if rare := recall.index[recall["rows"].between(2, FEW - 1)].tolist():
        said.append(f"With under {FEW} rows of {_classes(rare)}, results there are very rough.")
    measured = [name for name, kind in report.plan.kinds.items() if kind == "gaussian"]
    if wild := [f"{name} = {x:g}" for name in measured if (x := _wild(table[name])) is not None]:
        said.append(
            f"Far from the rest of the column: {some(wild)}. A slip, or a code for a missing "
            "value, would distort the curves."
        )
    best, alone = report.features.index.tolist()[0], report.features["alone"].iloc[0]
    if not report.leaks and alone > report.scores["high"][[BAYES, GUESS]].max():
        said.append(
            f"{best!r} alone scores {percent(alone)}, more than all the features together. Picking "
            "the best afterwards flatters it a little, but fewer features may serve you better."
        )
    sure = report.posteriors.to_numpy().max(axis=1).mean()
    if sure > report.scores.loc[BAYES, "high"] + 0.01:
        said.append(
            f"It is too sure of itself: {percent(sure)} on average, which is more than its "
            "accuracy. Do not take its probabilities at face value."
        )
    if folds.repeats and folds.copied:
        said.append(
            f"{counted(folds.repeats, 'row')} had the same features as an earlier row. Copies were "
            "kept in one fold, so that no row was tested by a model that had seen its twin."
        )
    elif folds.repeats:
        said.append(
            f"{counted(folds.repeats, 'row')} had the same features as an earlier row. Chance can "
            "explain that here, so each counts as a separate case. If they are copies, remove "
            "them, because they flatter the result."
        )
    identifiers = report.columns.index[report.columns["why"].str.contains("by its name")]
    if shared := [n for n in identifiers if table[n].nunique() < 0.8 * table[n].count()]:
        said.append(
            f"Many rows share a value of {some(shared)}. If those rows describe the same person "
            "or thing, expect a lower accuracy on new ones."
        )
    neighbour = table.iloc[:, -1 if report.target == table.columns[-2] else -2]
    unnamed = table.attrs.get("header") is False and neighbour.name in report.plan.kinds
    if unnamed and set(neighbour.dropna()) == set(folds.classes):
        said.append(
            f"The file has no names, and {neighbour.name!r} has the same values as the class "
            "column. If it is a second outcome and not a feature, leave it out."
        )
    return said


def _wild(column: pd.Series) -> float | None:
    """The value beyond a gap that is many times the usual spread, if there is one."""
    values = np.unique(column.dropna().to_numpy(float))
    if len(values) < 12:
        return None
    low, high = np.quantile(values, [0.1, 0.9], method="nearest")
    at = np.diff(values).argmax()
    if values[at + 1] - values[at] <= 8 * (high - low):
        return None
    return float(values[at] if values[at] < low else values[at + 1])


def _classes(names: list[object]) -> str:
    return f"{'each of the classes' if names[1:] else 'the class'} {some(names)}"
