"""Each word's pull: lesson 10."""

import copy
from functools import partial

import ipywidgets as ipw

from gnb_core import plots
from gnb_core.model import NaiveBayes
from gnb_core.widgets.live import Live


def word_pulls(model: NaiveBayes, line: str = "") -> Live:
    """A box to type a subject line in, and each word's pull on a text model's verdict."""
    box = ipw.Text(line, description="subject", layout={"width": "880px", "max_width": "98%"})
    return Live(partial(plots.word_pulls, copy.copy(model)), {"line": box})
