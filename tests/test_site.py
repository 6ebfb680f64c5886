"""The static site, built from this checkout and read with the network blocked."""

import re

import pytest

from tools.browser import offline_page, printed_pages, saved_pictures
from tools.site.lesson import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture
def page(site):
    blocked = []
    with offline_page(blocked=blocked) as page:
        page.set_default_timeout(30_000)
        yield page
    assert blocked == []


def test_next_leads_through_every_lesson_and_each_reads_well(site, page):
    page.goto((site / "index.html").as_uri())
    for lesson in LESSONS:
        page.locator("a.next-page").click()
        page.wait_for_url(f"**/{lesson.stem}.html")
        page.wait_for_load_state()
        pictures = page.locator(".cell_output img").evaluate_all(
            "images => images.map(image => [image.alt, image.naturalWidth])"
        )
        assert len(pictures) >= saved_pictures(lesson) > 0
        assert all(width and " " in alt for alt, width in pictures), lesson.name
        assert page.locator("article details").count() > 0
        unfolded = page.locator("article details[open] > summary").all_text_contents()
        assert not re.search("Hint|solution|Answer", "".join(unfolded)), lesson.name
        assert page.locator("merror").count() == 0, lesson.name
        assert page.locator(".math:not(:has(math))").count() == 0, lesson.name
        prose = "".join(page.locator("article :is(p, summary)").all_text_contents())
        assert not re.search(r"\\(mid|frac|sigma|mu|alpha|times)\b", prose), lesson.name


def test_a_solution_is_folded_until_asked_for(site, page):
    page.goto((site / "notebooks/04_summarize.html").as_uri())
    solution = page.locator("details", has=page.locator("pre")).first
    assert not solution.locator("pre").is_visible()
    solution.locator("summary").click()
    assert solution.locator("pre").is_visible()


def test_search_finds_the_lesson(site, page):
    page.goto((site / "search.html").as_uri() + "?q=histogram")
    page.get_by_text("Search finished").wait_for()
    assert page.locator("ul.search a[href*='04_summarize']").count() > 0


def test_the_formula_sheet_prints_on_one_page(site, page):
    page.goto((site / "docs/formulas.html").as_uri())
    page.wait_for_load_state()
    assert page.locator("math").count() > 20
    assert printed_pages(page) == {1}
