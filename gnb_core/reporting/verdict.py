"""The verdict in words. No sentence claims a difference that a test has not shown."""

import numpy as np
import pandas as pd

from gnb_core._support.phrases import counted
from gnb_core.plots.style import percent
from gnb_core.reading.base import some
from gnb_core.reporting.findings import Findings
from gnb_core.reporting.folds import FEW, Folds
from gnb_core.reporting.leaks import towering
from gnb_core.reporting.missing_codes import wild_value
from gnb_core.reporting.repairs import UNDO
from gnb_core.reporting.scoring import BAYES, GUESS, LOGISTIC, TEXTBOOK, UNLEAKED

LUCK = "that gap could be luck"


def answer(report: Findings) -> str:
    """The report's first sentence."""
    name, share, lead = repr(report.target), report.scores["share"], report.lead
    if lead < 1 and not report.drifts and _finds_rare_classes(report):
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
    logistic = report.folds.compare(report.right[BAYES], report.right[LOGISTIC])
    commonest = report.recall.index.tolist()[report.recall["rows"].argmax()]
    endings = {1: "Naive Bayes does better", 0: LUCK, -1: "Naive Bayes does worse"}
    tied = report.recall["rows"].nlargest(2).nunique() == 1
    which = "which is as common as any class" if tied else "the commonest class"
    low, high = percent(ours["low"]), percent(ours["high"])
    expected = f"On more rows like these, expect about {low} to {high}."
    rivals = [
        (f"Always guessing {commonest!r}, {which},", GUESS, report.lead),
        ("Logistic regression, another simple classifier,", LOGISTIC, logistic),
    ]
    return [
        f"It was right on {ours['right']:,.0f} of {counted(len(report.plan.table), 'row')} that it "
        f"had not trained on: {share[BAYES]}.",
        "Do not expect that of later rows." if report.drifts else expected,
        *(
            f"{who} gets {share[rival]}"
            + (" too." if share[rival] == share[BAYES] else f": {endings[lead]}.")
            for who, rival, lead in rivals
        ),
    ]


def repairs(report: Findings) -> list[str]:
    """What was changed from the textbook model, and what that gained."""
    said, run, share = [], report.run, report.scores["share"].map(percent)
    if binned := sum(repair.bins for repair in run.repairs):
        gain = report.folds.compare(run.right, run.textbook_right)
        endings = {1: "", 0: f", but {LUCK}", -1: ", so the bins did harm"}
        said.append(
            f"In {binned} of {len(run.repairs)} folds, the training rows showed that bins beat "
            f"normal curves, so bins were used there. The accuracy is {share[BAYES]}, against "
            f"{share[TEXTBOOK]} with curves only{endings[gain]}."
        )
    if report.repair.bins:
        said.append("For new rows, each measurement is cut into ten bins, and those are counted.")
    elif binned:
        said.append("All the rows together do not show that, so new rows get normal curves.")
    before, after = (percent(p.max(axis=1).mean()) for p in (run.untempered, run.posteriors))
    if before != after:
        said.append(
            f"On average the model was {before} sure, and it is right on {share[BAYES]}. Its "
            f"probabilities were tempered, and now average {after}. That changes no prediction."
        )
    return [*said, UNDO] if said else []


def method(report: Findings) -> str:
    """How the rows were divided into folds."""
    return f"{_division(report.folds)}. Each fold was predicted by a model trained on the others."


def _division(folds: Folds) -> str:
    tie, count = folds.tie, folds.numbers.max() + 1
    if tie is None:
        return f"The rows were dealt into {count} folds"
    if not tie.timed:
        return f"Rows with the same {tie.name!r} were kept together, in one of {count} folds"
    if tie.name is None:
        return f"Each row resembles the one before it, so the {count} folds are blocks of rows"
    return f"The rows are dated by {tie.name!r}, so the {count} folds are periods of time"


def cautions(report: Findings) -> list[str]:
    """What a reader must know before relying on the accuracy."""
    return [*_on_features(report), *_on_classes(report), *_on_rows(report)]


def _on_features(report: Findings) -> list[str]:
    said, table, X = [], report.plan.table, report.plan.features()
    if report.leaks:
        rest = report.scores["share"].get(UNLEAKED)
        it = "them" if report.leaks[1:] else "it"
        said.append(
            f"Possible leak: {some(report.leaks)} can predict the class almost perfectly. If you "
            f"would not know {it} before you know the class, leave {it} out."
            + ("" if rest is None else f" Without {it}, the accuracy is {percent(rest)}.")
        )
    measured = report.plan.measured
    if wild := [f"{name} = {x:g}" for name in measured if (x := wild_value(X[name])) is not None]:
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
    rest, guess = report.features["without"].iloc[0], report.scores["share"][GUESS]
    carries = 1 - alone <= (1 - guess) / 5 and towering(report.features).iloc[0]
    if carries and not report.leaks and len(report.features) > 1:
        said.append(
            f"Nearly all the accuracy comes from {best!r}: without it, {percent(rest)}. Check that "
            "you would know it before you know the class."
        )
    if pair := report.hidden:
        said.append(
            f"{pair.one!r} and {pair.other!r} have a correlation of {pair.own:+.2f} in the class "
            f"{pair.name!r}, but {pair.pooled:+z.2f} with the classes pooled. How they vary "
            "together says something about the class, and Naive Bayes cannot use that. A column "
            "that combines the two may help (lesson 08)."
        )
    neighbour = table.iloc[:, -1 if report.target == table.columns[-2] else -2]
    unnamed = table.attrs.get("header") is False and neighbour.name in report.plan.kinds
    if unnamed and set(neighbour.dropna()) == set(report.folds.classes):
        said.append(
            f"The file has no names, and {neighbour.name!r} has the same values as the class "
            "column. If it is a second outcome and not a feature, leave it out."
        )
    return said


def _on_classes(report: Findings) -> list[str]:
    said, recall = [], report.recall
    if missed := recall.index[(recall["share"] < 0.5) & (recall["rows"] >= FEW)].tolist():
        said.append(f"It finds fewer than half the rows of {_classes(missed)}.")
    if single := recall.index[recall["rows"] == 1].tolist():
        said.append(
            f"There is only one row of {_classes(single)}. Such a row is tested by a model that "
            "never saw its class, so it counts as wrong."
        )
    spread = pd.Series(report.folds.numbers).groupby(report.folds.codes).nunique().to_numpy()
    if unseen := recall.index[(spread == 1) & (recall["rows"] > 1)].tolist():
        said.append(
            f"All the rows of {_classes(unseen)} fell in one fold. The model that tested them "
            "never saw their class, so they count as wrong."
        )
    if rare := recall.index[recall["rows"].between(2, FEW - 1)].tolist():
        said.append(f"With under {FEW} rows of {_classes(rare)}, results there are very rough.")
    sure = report.posteriors.to_numpy().max(axis=1).mean()
    if sure > report.scores.loc[BAYES, "high"] + 0.01:
        said.append(
            f"It is too sure of itself: {percent(sure)} on average, which is more than its "
            "accuracy. Do not take its probabilities at face value."
        )
    return said


def _on_rows(report: Findings) -> list[str]:
    said, folds = [], report.folds
    if folds.tie:
        others = [t.name for t in report.plan.ties if t is not folds.tie and t.name is not None]
        also = f" Folds by {some(others)} gave no worse a result." if others else ""
        said.append(f"{_division(folds)}.{also} If rows are separate cases, use group_by=False.")
    if report.drifts:
        said.append(
            "The class and the features both change slowly, and such things often agree by chance. "
            "When the class changed, the features did not clearly change with it."
        )
    if folds.copies:
        said.append(
            f"{counted(folds.copies, 'row')} had the same features as an earlier row. Copies were "
            "kept in one fold, so that no row was tested by a model that had seen its copy."
        )
    if folds.matches:
        said.append(
            f"{counted(folds.matches, 'other row' if folds.copies else 'row')} had the same "
            "features as an earlier row. Chance can explain that here, so each counts as a "
            "separate case. If they are copies, remove them, because they flatter the result."
        )
    return said


def _classes(names: list[object]) -> str:
    return f"{'each of the classes' if names[1:] else 'the class'} {some(names)}"
