"""Each word's pull, and the threshold: lesson 10."""

import copy
from collections.abc import Hashable
from functools import partial
from typing import Any

import ipywidgets as ipw
import numpy as np

from gnb_core import plots
from gnb_core.model import NaiveBayes
from gnb_core.widgets.live import Live, slider


def word_pulls(model: NaiveBayes, line: str = "") -> Live:
    """A box to type a subject line in, and each word's pull on a text model's verdict."""
    box = ipw.Text(line, description="subject", layout={"width": "880px", "max_width": "98%"})
    return Live(partial(plots.word_pulls, copy.copy(model)), {"line": box})


def threshold_trade(actual: Any, chances: Any, positive: Hashable = "spam") -> Live:
    """Precision and recall, with a slider for the probability above which a row is flagged."""
    draw = partial(plots.threshold_trade, np.array(actual), np.array(chances), positive)
    return Live(draw, {"threshold": slider("threshold", 0.5, 0, 1, 0.01, width=600)})
