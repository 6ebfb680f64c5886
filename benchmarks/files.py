"""`read_table` against `pandas.read_csv`, and the commands as a user runs them."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import gnb_core as gnb
from benchmarks.model import RANDOM, measurements
from benchmarks.timing import Rows, race, seconds, shown


def _numbers(rows: int, features: int) -> pd.DataFrame:
    X, y = measurements(rows, features, 3)
    table = pd.DataFrame((50 + 10 * X).round(3)).add_prefix("x")
    return table.assign(kind=np.array(["oak", "elm", "willow"])[y])


def _tables() -> Iterator[tuple[str, pd.DataFrame]]:
    yield "Numbers", _numbers(70_000, 20)
    yield "Numbers", (table := _numbers(700_000, 20))
    odd = table.astype(object)
    odd.iloc[350_000], odd.iloc[350_001] = None, table.columns
    yield "Numbers, an empty row and the header again", odd
    yield "Numbers, 5% missing", table.mask(RANDOM.random(table.shape) < 0.05)
    notes = RANDOM.choice(["seen twice", "seen once,\nthen lost"], len(table), p=[0.9, 0.1])
    yield "Numbers, a line break in 10% of the rows", table.assign(note=notes)
    yield "Numbers and an identifier", table.assign(id=[f"P{i}" for i in range(len(table))])
    labels = RANDOM.choice(["yes", "no", "maybe"], (1_100_000, 20))
    yield "Labels", pd.DataFrame(labels).add_prefix("q")
    yield "785 columns", pd.DataFrame(RANDOM.integers(256, size=(36_000, 785))).add_prefix("p")


# A process of its own starts the command, so that the peak memory is that command's alone.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _command(*words: str | Path) -> tuple[str, str]:
    command: list[str | Path] = [sys.executable, "-c", PEAK, sys.executable, "-m", "gnb_core.cli"]
    peak: list[bytes] = []
    time = seconds(lambda: peak.append(subprocess.check_output([*command, *words])))
    return shown(
        time
    ), f"{int(peak[0]) / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB at most"


def rows() -> Rows:
    yield "Job", "Input", "Time", "Beside it"
    with tempfile.TemporaryDirectory() as scratch:
        path, outputs = Path(scratch) / "table.csv", (Path(scratch) / f"{n}.out" for n in range(99))
        clean = path.with_name("clean.csv")
        for name, table in _tables():
            table.to_csv(path, index=False)
            if not name.startswith("Numbers, an empty row"):  # whose peer reads the last clean file
                shutil.copy(path, clean)
            ours, peer = race(
                partial(gnb.read_table, path, quiet=True), partial(pd.read_csv, clean)
            )
            size = f"{name}, {path.stat().st_size / 1e6:.0f} MB"
            yield "`read_table`", size, shown(ours), f"**{ours / peer:.1f}x** as long as `read_csv`"
        for shape in (1000, 20), (10_000, 50), (100_000, 50), (2000, 500):
            _numbers(*shape).to_csv(path, index=False)
            size = "{:,} x {}".format(*shape)
            yield "`gnb report`", size, *_command("report", path, "-o", f"{next(outputs)}.html")
            yield (
                "`gnb predict`",
                size,
                *_command("predict", path, path, "-o", f"{next(outputs)}.csv"),
            )
        sheets = ("--copies", "30", "-o", f"{next(outputs)}.html")
        yield "`gnb worksheet`", "30 copies", *_command("worksheet", *sheets)
