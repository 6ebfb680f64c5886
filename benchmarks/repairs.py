"""`report` with its repairs and without: on the shipped data, or the files in the folder TABLES."""

import os
import time
from pathlib import Path

import numpy as np

import gnb_core as gnb
from benchmarks.timing import Rows
from gnb_core.datasets import NAMES


def _run(path: Path, textbook: bool) -> tuple[float, float, float]:
    """The accuracy, how far the mean confidence is from it, and the time."""
    table, start = gnb.read_table(path, quiet=True), time.perf_counter()
    report = gnb.report(table, table.columns[-1], progress=lambda _: None, textbook=textbook)
    accuracy = 100 * report.scores["share"].iloc[0]
    gap = abs(100 * report.posteriors.max(axis=1).mean() - accuracy)
    return accuracy, gap, time.perf_counter() - start


def rows() -> Rows:
    yield "Table", "Accuracy, %", "Mean confidence from accuracy, points", "Time"
    folder = os.environ.get("TABLES")
    paths = sorted(Path(folder).iterdir()) if folder else [*map(gnb.data_path, NAMES)]
    _run(paths[0], False)
    runs = {path.stem: np.array([_run(path, True), _run(path, False)]) for path in paths}
    runs["The mean"] = np.mean([*runs.values()], axis=0)
    for name, (before, after) in runs.items():
        changes = (f"{old:.1f} → {new:.1f}" for old, new in zip(before[:2], after[:2], strict=True))
        yield name, *changes, f"{after[2] / before[2]:.1f}x"
