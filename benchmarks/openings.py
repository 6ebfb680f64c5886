"""The first cell, the first check, and each widget on each data set."""

import subprocess
import sys
from contextlib import suppress
from functools import partial

import nbformat

import gnb_core as gnb
from benchmarks.timing import Rows, race, seconds, shown
from gnb_core.datasets import NAMES
from tools.refresh import LESSONS

# A kernel has loaded IPython before the first cell runs.
TIMER = """
import sys, time, IPython.display
start = time.perf_counter()
exec(sys.argv[1])
print("\\n", time.perf_counter() - start)
"""
CHECK = (
    "import gnb_core as gnb\ndef mean(values): return sum(values) / len(values)\ngnb.check('mean')"
)
BY_TABLE = "scatter decision_regions pooled_histograms curves_grid curve_close_up split_weight"
BY_TABLE += " many_splits fitted_shapes trace"


def _fresh(code: str) -> float:
    """The quickest of three runs, each in a new process."""
    runs = (subprocess.check_output([sys.executable, "-c", TIMER, code]) for _ in range(3))
    return min(float(printed.split()[-1]) for printed in runs)


def _opener(widget: str, name: str) -> partial[object]:
    table = gnb.load(name)
    row = [table.iloc[-1]] * (widget == "trace")
    return partial(getattr(gnb.widgets, widget), table, table.columns[-1], *row)


def rows() -> Rows:
    yield "Wait", "Time", "Against"
    pandas = _fresh("import pandas")
    firsts = {}
    for path in LESSONS:
        cells = nbformat.read(path, as_version=4).cells
        firsts[path.name[:2]] = _fresh(next(c.source for c in cells if c.cell_type == "code"))
    waits = {f"The first cell of {number}": time for number, time in firsts.items()}
    for name, time in (waits | {"The first `gnb.check`": _fresh(CHECK)}).items():
        yield name, shown(time), f"**{time / pandas:.2f}x** `import pandas`"
    for widget in BY_TABLE.split():
        (iris,), times = race(_opener(widget, "iris"), budget=0), {}
        for name in NAMES:
            with suppress(ValueError):  # it does not suit this data set
                times[name] = seconds(_opener(widget, name))
        name = max(times, key=times.__getitem__)
        yield f"`{widget}` on {name}", shown(times[name]), f"**{times[name] / iris:.1f}x** Iris"
