"""How sure the model was, against how often it was right: lesson 08."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from gnb_core._support.phrases import counted
from gnb_core.assumptions.calibration import calibration as calibration_table
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import INK, colour, dots, new_figure, percent, styled


@styled
def calibration(actual: Any, posteriors: pd.DataFrame) -> Picture:
    """For each band of confidence, how sure the model was and how often it was right."""
    bands = calibration_table(actual, posteriors)
    figure, axes = new_figure(size=(9, 3.7), left=0.1, top=0.88, bottom=0.22)
    places, right = np.arange(len(bands)), bands["accuracy"]
    axes.vlines(places, bands["low"], bands["high"], color=colour(0), alpha=0.45, linewidth=5)
    look: Any = {"linestyle": "", "clip_on": False}
    axes.plot(
        places, bands["confidence"], "_", c=INK, ms=44, mew=2.5, label="how sure it was", **look
    )
    axes.plot(places, right, **dots(0, markersize=9, label="how often right, with 95% interval"))
    figure.legend(loc="upper center", ncols=2, borderaxespad=0.1, markerscale=0.7, handlelength=3)
    labels = [f"{band}\n{counted(rows, 'row')}" for band, rows in bands["rows"].items()]
    axes.set_xticks(places, labels)
    axes.set(xlim=(-0.5, len(bands) - 0.5), ylim=(-0.04, 1.04), ylabel="probability")
    axes.set_xlabel("confidence: the largest posterior")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    sure, hit = np.average(bands[["confidence", "accuracy"]], axis=0, weights=bands["rows"])
    caption = (
        f"Over all {counted(bands['rows'].sum(), 'row')}, the model was {percent(sure)} sure "
        f"on average, and {percent(hit)} right."
    )
    alt = "The model's confidence beside its accuracy, for each band of confidence."
    return Picture(figure, alt, lambda: caption)
