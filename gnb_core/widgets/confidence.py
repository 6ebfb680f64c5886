"""Confidence against accuracy: lesson 08."""

from gnb_core import plots
from gnb_core.evaluate import out_of_fold
from gnb_core.widgets.data_sets import Tables, per_table
from gnb_core.widgets.live import Live


def calibration(tables: Tables) -> Live:
    """Confidence against accuracy on held-out rows, for the data set that you pick."""
    return per_table(lambda table, y: plots.calibration(table[y], out_of_fold(table, y)), tables)
