"""Practice on the site: the notebook's problems, and the notebook's replies."""

import shutil
from random import Random

import pytest
from playwright.sync_api import expect

from gnb_core.exercises.calculations import of_lesson
from gnb_core.exercises.calculations.replies import reply_to
from gnb_core.widgets.practising import first
from tools.browser import offline_page
from tools.site import node, practice

ANSWER_EACH = """async (form, answers) => {
    const replies = [];
    for (const answer of answers) {
        form.querySelector("input").value = answer;
        form.requestSubmit();
        await new Promise(done => setTimeout(done));
        replies.push(form.querySelector(".reply").textContent);
    }
    return replies;
}"""


@pytest.fixture(scope="module")
def folder(chromium, require, tmp_path_factory):
    """A site with nothing but lesson 05's practice."""
    require(shutil.which("npm"), "npm")
    node.packages()
    folder = tmp_path_factory.mktemp("practice")
    (folder / "_static/practice").mkdir(parents=True)
    (folder / "_static/practice/05.js").write_text(practice.script("05"), "utf-8")
    (folder / "notebooks").mkdir()
    script = (node.HERE / "static/practice.js").as_uri()
    page = f'<meta charset="utf-8">{practice.form("05")}<script src="{script}"></script>'
    (folder / "notebooks/05.html").write_text(page, "utf-8")
    return folder


@pytest.fixture(scope="module")
def browser(folder):
    with offline_page() as page:
        yield page


@pytest.fixture
def page(browser, folder):
    browser.goto((folder / "notebooks/05.html").as_uri())
    return browser


def test_the_page_replies_as_the_notebook_does(page):
    random = Random(0)
    for calculation in reversed(of_lesson("05")):
        problem = first(calculation)
        page.get_by_label("Problem").select_option(calculation.title)
        page.get_by_role("button", name="Show the working").click()
        expect(page.locator(".working")).to_contain_text(problem.working[-1], timeout=60_000)
        typed = ["", "1/0", "1" * 61, "1e999/1e999", "−0,5", "<b>"]
        typed += ["".join(random.choices("0123456789.,/%E− ", k=4)) for _ in range(30)]
        for n in problem.answer, *problem.mistakes.values():
            typed += [f"{n:.3g}", f"{n:.2f}".replace(".", ","), f"{100 * n:.1f} %", f"{4 * n}/4"]
            typed += [f"{100 * n:.1f}", f"= {n * 1.04:.4f} cm"]
        expected = [" ".join(reply_to(problem, answer)) for answer in typed]
        assert page.locator("form").evaluate(ANSWER_EACH, typed) == expected


def test_new_numbers_come_typeset_and_with_their_own_answer(page):
    page.get_by_label("Problem").select_option("The likelihood")
    asked, box = page.locator(".asked"), page.get_by_label("Your answer")
    expect(asked).to_contain_text("What is the likelihood", timeout=60_000)
    seen = {asked.text_content()}
    for _ in range(3):
        page.get_by_role("button", name="New numbers").click()
        expect(box).to_have_value("")
        seen.add(asked.text_content())
        page.get_by_role("button", name="Show the working").click()
        box.fill(page.locator(".working li").last.text_content().split()[-1])
        box.press("Enter")
        expect(page.locator(".reply b")).to_have_text("Right.")
    assert len(seen) == 4
    assert asked.locator("math mfrac").count() == 1


def test_a_failed_download_is_reported_and_tried_again(page, folder):
    problems, check = folder / "_static/practice/05.js", page.get_by_role("button", name="Check")
    away = problems.rename(problems.with_suffix(".away"))
    try:
        check.click()
        expect(page.locator(".reply")).to_contain_text("could not be loaded", timeout=60_000)
    finally:
        away.rename(problems)
    check.click()
    expect(page.locator(".reply")).to_contain_text("Type a number", timeout=60_000)
