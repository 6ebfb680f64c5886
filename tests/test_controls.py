"""Sliders, quizzes and practice in real JupyterLab: by keyboard, and with Python slow or gone."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import gnb_core as gnb
from tools.browser import NOTEBOOK, SLIDER, open_lab

pytestmark = pytest.mark.usefixtures("chromium")

NAME = "controls.ipynb"
SET_UP = """
import time
from pathlib import Path

import gnb_core as gnb
from gnb_core.widgets.live import Live, picker, slider

centre = 5

def drawn(how):
    end = time.monotonic() + 90
    while how == "slowly" and not Path("go").exists() and time.monotonic() < end:
        time.sleep(0.05)
    Path("go").unlink(missing_ok=True)
    if how == "badly":
        raise ValueError("no <b>such</b> curve")
    return gnb.plots.normal_curve()
"""
PICTURE = """Live(
    drawn,
    {"mean": slider("mean", centre, 3, 7, 0.5)},
    {"how": picker("how", ["quickly", "slowly", "badly", "the same"])},
)"""
CELLS = {
    "set-up": SET_UP,
    "picture": PICTURE,
    "quiz": 'gnb.quiz("00", 1)',
    "other-quiz": 'gnb.quiz("04", 1)',
    "practice": 'gnb.practice("04")',
    "spare": "",
}
QUIZ, PATIENT = gnb.quiz("00", 1), {"timeout": 60_000}


@pytest.fixture(scope="module")
def opened(chromium, tmp_path_factory):
    path = tmp_path_factory.mktemp("controls") / NAME
    cells = [new_code_cell(code, id=key) for key, code in CELLS.items()]
    notebook = new_notebook(cells=[new_markdown_cell("# A section"), *cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    with open_lab(path, height=1800) as lab:
        lab.page.set_default_timeout(PATIENT["timeout"])
        lab.open(NAME)
        yield lab


@pytest.fixture
def lab(opened):
    """The notebook, with every widget as it is at first."""
    opened.run_all()
    expect(opened.page.locator(".gnb-controls[data-ready]")).to_have_count(4, **PATIENT)
    return opened


def cell(lab, key):
    return lab.page.locator(".jp-CodeCell").nth([*CELLS].index(key))


def select(lab, key):
    lab.page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {[*CELLS].index(key) + 1}")


def run(lab, key):
    select(lab, key)
    lab.command("notebook:run-cell")


def write_spare(lab, code):
    lab.page.evaluate(
        f"code => {NOTEBOOK}.content.widgets.at(-1).model.sharedModel.setSource(code)", code
    )


def notice(widget):
    return widget.locator(".gnb-notice p:visible")


def outline(lab):
    """What JupyterLab's own commands would change: the cells, their kinds, and which are folded."""
    return lab.page.evaluate(
        f"{NOTEBOOK}.content.widgets.map(cell => [cell.model.type, cell.isHidden])"
    )


def test_a_click_on_the_track_gives_the_arrow_keys_to_a_named_slider(lab):
    picture, before = cell(lab, "picture"), outline(lab)
    picture.locator(".slider-container").click()
    for key, value in ("ArrowLeft", "4.5"), ("ArrowDown", "4.0"), ("ArrowUp", "4.5"):
        lab.page.keyboard.press(key)
        expect(picture.locator(".widget-readout")).to_have_text(value)
    expect(picture.get_by_role("slider", name="mean")).to_have_attribute("aria-valuetext", "4.5")
    expect(picture.get_by_role("slider")).to_be_focused()
    assert outline(lab) == before


def test_a_slider_that_is_answered_leaves_no_notice(lab):
    picture = cell(lab, "picture")
    picture.locator(SLIDER).drag_to(picture.locator(".widget-readout"))
    expect(picture).to_contain_text("from 6.20 to 7.80", **PATIENT)
    lab.page.keyboard.press("ArrowRight")  # at the end, so Python hears nothing
    lab.page.wait_for_timeout(1000)  # longer than the page waits before its first notice
    expect(notice(picture)).to_have_count(0, **PATIENT)


def test_arrow_keys_stay_in_a_list(lab):
    kinds = cell(lab, "practice").get_by_role("combobox", name="Problem")
    kinds.press("ArrowDown")
    expect(cell(lab, "practice")).to_contain_text("What is their standard deviation?", **PATIENT)
    expect(kinds).to_be_focused()


def test_a_quiz_is_answered_by_its_text_by_arrows_and_by_letters(lab):
    quiz, before = cell(lab, "quiz"), outline(lab)
    reply, labels = quiz.locator(".gnb-result:visible"), [*dict(QUIZ.choice.options)]
    quiz.get_by_text(labels[-1]).click()
    expect(quiz.get_by_role("radio", name=labels[-1])).to_be_checked()
    expect(reply).to_contain_text(f"{labels[-1][0]}: ", **PATIENT)
    lab.page.keyboard.press("ArrowDown")  # from the last option to the first, not to the next quiz
    expect(reply).to_contain_text("A: ", **PATIENT)
    quiz.locator(".gnb-question").click(position={"x": 9, "y": 9})
    lab.page.keyboard.press("b")
    expect(reply).to_contain_text("B: ", **PATIENT)
    expect(quiz.get_by_role("radiogroup")).to_have_accessible_name(re.compile(r"\w+ \w+"))
    assert outline(lab) == before
    assert cell(lab, "other-quiz").locator(":checked").count() == 0


def test_shift_enter_and_escape_still_reach_jupyterlab(lab):
    option = cell(lab, "quiz").get_by_role("radio").first
    option.click()
    lab.page.keyboard.press("a")
    lab.page.keyboard.press("Shift+Enter")
    expect(option).not_to_be_checked(**PATIENT)
    option.click()
    lab.page.keyboard.press("Escape")
    lab.page.keyboard.press("ArrowDown")
    expect(cell(lab, "other-quiz")).to_have_class(re.compile("jp-mod-active"))


def test_practice_takes_an_answer_and_gives_the_working_and_new_numbers(lab):
    practice, problem = cell(lab, "practice"), gnb.practice("04").problem
    box, table = practice.get_by_label("Your answer"), practice.locator("table")
    box.fill(f"{problem.answer:.3f}".replace(".", ","))
    box.press("Enter")
    expect(practice).to_contain_text("Right.", **PATIENT)
    practice.get_by_role("button", name="Show the working").click()
    expect(practice).to_contain_text(problem.working[-1], **PATIENT)
    numbers = table.text_content()
    practice.get_by_role("button", name="New numbers").click()
    expect(table).not_to_have_text(numbers, **PATIENT)
    expect(box).to_have_value("")


def test_a_slow_redraw_says_so_and_a_failed_one_hides_the_old_picture(lab):
    picture = cell(lab, "picture")
    how, image = picture.get_by_role("combobox"), picture.locator(".gnb-live img")
    how.select_option("slowly")
    expect(notice(picture)).to_have_text("Working…")
    (lab.folder / "go").touch()
    expect(notice(picture)).to_have_count(0, **PATIENT)  # though the picture is as it was
    how.select_option("badly")
    expect(picture).to_contain_text("ValueError: no <b>such</b> curve", **PATIENT)
    expect(image).to_be_hidden()
    how.select_option("the same")
    expect(image).to_be_visible(**PATIENT)
    expect(picture.locator(".gnb-live")).not_to_contain_text("could not be drawn")


def test_a_slow_opening_says_so_until_the_picture_is_there(lab):
    write_spare(lab, 'Live(lambda: drawn("slowly"))')
    select(lab, "spare")
    lab.page.keyboard.press("Escape")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    spare = cell(lab, "spare")
    expect(spare).to_contain_text("Drawing the picture…", **PATIENT)
    (lab.folder / "go").touch()
    expect(spare.locator(".gnb-live img")).to_be_visible(**PATIENT)
    expect(spare).not_to_contain_text("Drawing the picture…")
    write_spare(lab, "")


def test_after_a_restart_the_widgets_and_a_name_error_say_what_to_do(lab):
    advice, picture = "Run > Run All Above Selected Cell", cell(lab, "picture")
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    for key in "picture", "quiz", "practice":
        expect(notice(cell(lab, key))).to_contain_text("Python was restarted", **PATIENT)
    picture.locator(".slider-container").click(force=True, position={"x": 9, "y": 9})
    lab.page.keyboard.press("End")
    expect(picture.locator(".widget-readout")).to_have_text("5.0")

    lab.wait_for(NAME)
    run(lab, "picture")
    expect(picture).to_contain_text("Python does not know Live yet.", **PATIENT)
    expect(picture).to_contain_text(advice)
    write_spare(lab, "center")
    run(lab, "spare")
    assert "NameError: name 'center' is not defined" in lab.errors()
    expect(cell(lab, "spare")).not_to_contain_text(advice)
    write_spare(lab, "")

    select(lab, "picture")
    lab.page.get_by_role("menuitem", name="Run", exact=True).click()
    lab.page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    run(lab, "picture")
    lab.nudge(picture)


def test_a_slider_says_so_when_python_was_shut_down(lab):
    picture = cell(lab, "picture")
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    picture.locator(SLIDER).press("ArrowRight")
    expect(notice(picture)).to_contain_text("Run > Run All Above Selected Cell", **PATIENT)
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.changeKernel({{name: 'python3'}}).then(() => 0)")
    lab.wait_for(NAME)
