"""A widget reaches the notebook with its still, in one output."""

import re

import pytest
from IPython.core.formatters import DisplayFormatter

import gnb_core as gnb
from gnb_core.exercises.lessons import LESSONS
from gnb_core.lab.saving import WIDGET_VIEW


@pytest.mark.parametrize(
    ("make", "still"),
    [
        (lambda: gnb.quiz("04", 1), "text/markdown"),
        (lambda: gnb.practice("04"), "text/markdown"),
        (lambda: gnb.widgets.split_weight(gnb.load("iris"), "species"), "image/png"),
    ],
    ids=["quiz", "practice", "picture"],
)
def test_ipython_shows_the_widget_and_its_still(make, still):
    widget = make()
    data, _ = DisplayFormatter().format(widget)
    assert set(data) == {WIDGET_VIEW, still, "text/plain"}
    assert data[WIDGET_VIEW]["model_id"] == widget.model_id
    assert data["text/plain"] == repr(widget)


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_option_of_a_quiz_shows_its_markup(lesson):
    for number in range(1, len(LESSONS[lesson].QUIZ) + 1):
        quiz = gnb.quiz(lesson, number)
        for (label, letter), (text, _) in zip(
            quiz.choice.options, quiz.options.values(), strict=True
        ):
            assert not re.search(r"[\\$`]", label)
            assert label == f"{letter}. {text}" or re.search("[$`]", text)
