"""`gnb.practice`: what a learner types, and what they are told."""

import math
import re
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gnb_core as gnb
from gnb_core.exercises.calculations import CALCULATIONS
from gnb_core.exercises.calculations.problem import Problem
from gnb_core.exercises.calculations.replies import read_number, reply_to

EACH = pytest.mark.parametrize("calculation", CALCULATIONS, ids=lambda c: c.title)
THIRD = Problem("", 1 / 3, {"Those are the odds.": 0.5, "Swapped.": 2 / 3}, working=[])


@pytest.mark.parametrize(
    "typed",
    ["0.25", "0,25", ".25", ",25", " 25% ", "25,0 %", "1/4", "0,5 / 2", "2.5E-1", "= 0.25 cm"],
)
def test_a_number_is_read_as_people_type_it(typed):
    assert read_number(typed) == 0.25


@pytest.mark.parametrize("typed", ["1/0", "1 1/4", "0.5*0.5", "nan", "1,2,3", "<b>", "1" * 61])
def test_what_is_not_one_number_is_not_marked(typed):
    assert reply_to(THIRD, typed).verdict == "That is not one number."


@given(st.text("0123456789.,/%e−- ", max_size=12) | st.text())
def test_anything_typed_gets_a_reply(typed):
    assert reply_to(THIRD, typed).message


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("1/3", "Right."),
        ("33,3%", "Right."),
        ("0.33", "three significant figures"),
        ("33.3", "add the % sign"),
        ("50%", "Those are the odds."),
        ("0.67", "Swapped."),
        ("0.9", "Show the working"),
        (" ", "Type a number"),
    ],
)
def test_the_reply_fits_the_answer(typed, said):
    assert said in " ".join(reply_to(THIRD, typed))


@EACH
def test_the_answer_is_right_and_each_mistake_is_named(calculation):
    for problem in islice(calculation.variants(seed=2), 30):
        assert reply_to(problem, problem.working[-1].split()[-1]).verdict == "Right."
        for why, wrong in problem.mistakes.items():
            assert reply_to(problem, f"{wrong:.4g}") == ("Not yet.", why)


@EACH
def test_each_equation_in_the_working_is_true(calculation):
    python = str.maketrans({"×": "*", "−": "-"})
    for problem in islice(calculation.variants(seed=3), 30):
        for step in problem.working:
            if "=" in step:
                sides = re.sub(r"√([\d.]+|\(2π\))", r"\1**0.5", step.split(": ")[1])
                left, right = sides.replace("2π", "tau").translate(python).split("=")
                value = eval(left, {"exp": math.exp, "ln": math.log, "tau": math.tau})
                assert value == pytest.approx(float(right), rel=2e-3), step


def test_a_learner_answers_sees_the_working_and_gets_new_numbers():
    practice = gnb.practice("04")
    practice.kind.value = "The standard deviation"
    problem = practice.problem
    practice.answer.value = f"{problem.answer**2:.3f}"
    assert "That is the variance." in practice.reply.value
    practice.answer.value = f"{problem.answer:.3f}".replace(".", ",")
    assert "Right." in practice.reply.value
    assert not practice.working.value
    practice.explain.click()
    assert problem.working[-1] in practice.working.value
    practice.renew.click()
    assert practice.problem != problem
    assert practice.problem.text[:40] in practice.asked.value
    assert practice.answer.value == practice.reply.value == practice.working.value == ""


def test_the_still_never_changes_but_the_new_numbers_do():
    one, other = gnb.practice("05"), gnb.practice(5)
    for practice in one, other:
        practice.kind.value = "The joint"
        practice.renew.click()
    assert one.problem != other.problem
    assert one.still() == other.still()
    assert one.still()[0]["text/markdown"].count("<details>") == len(one.calculations)


def test_a_lesson_with_no_problems_is_refused_with_those_that_have_some():
    with pytest.raises(ValueError, match=r"no problems for lesson '11'.*\"04\""):
        gnb.practice("11")
