"""A widget reaches the notebook with its still, in one output."""

import pytest
from IPython.core.formatters import DisplayFormatter

import gnb_core as gnb
from gnb_core.lab.saving import WIDGET_VIEW


@pytest.mark.parametrize(
    ("make", "still"),
    [
        (lambda: gnb.quiz("04", 1), "text/markdown"),
        (lambda: gnb.widgets.split_weight(gnb.load("iris"), "species"), "image/png"),
    ],
    ids=["quiz", "picture"],
)
def test_ipython_shows_the_widget_and_its_still(make, still):
    widget = make()
    data, _ = DisplayFormatter().format(widget)
    assert set(data) == {WIDGET_VIEW, still, "text/plain"}
    assert data[WIDGET_VIEW]["model_id"] == widget.model_id
    assert data["text/plain"] == repr(widget)
