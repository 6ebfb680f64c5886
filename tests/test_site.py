"""The pages of the web edition, read with every other host blocked."""

import functools
import json
import re
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from gnb_core.exercises.lessons import LESSONS as CONTENT
from tools.browser import offline_page, printed_pages, saved_pictures
from tools.site import maths, node
from tools.site.lesson import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("??_*.ipynb"))
PHONE = {"width": 360, "height": 740}
UNCOVER = "document.querySelectorAll('details.answer').forEach(cover => cover.open = true)"
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(results => results.violations)"


@pytest.fixture
def page(site, shared_browser):
    """A page that fails its test on a script's error, a missing file or another host."""
    problems = []
    with offline_page(blocked=problems, browser=shared_browser) as page:
        page.set_default_timeout(60_000)
        page.on("pageerror", problems.append)
        page.on("response", lambda answer: answer.status >= 400 and problems.append(answer.url))
        yield page
    assert problems == []


def soup(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def reading_pages(site):
    """Every page but the decks, which test_slides.py goes through."""
    return sorted({*site.rglob("*.html")} - {*site.glob("slides/*")} | {site / "slides/index.html"})


@functools.cache
def lesson_page(site, lesson):
    return soup(site / "notebooks" / f"{lesson.stem}.html").article


def test_from_a_folder_the_first_page_leads_through_every_lesson(site, page):
    page.goto((site / "index.html").as_uri())
    start = page.get_by_role("link", name="Start lesson 00")
    assert start.get_attribute("href").endswith(f"{LESSONS[0].stem}.html")
    onward = page.get_by_role("link", name="the primer")
    *numbered, primer = LESSONS
    for lesson in [primer, *numbered]:
        onward.click()
        page.wait_for_url(f"**/{lesson.stem}.html")
        # A player near the screen may have put its canvas in the place of its still already.
        pictures = page.locator(".cell_output :is(img, canvas)").evaluate_all(
            """images => Promise.all(images.map(async image => {
                if (image.matches("canvas")) return image.ariaLabel;
                image.loading = "eager";
                await image.decode();
                return image.alt;
            }))"""
        )
        assert len(pictures) >= saved_pictures(lesson) >= lesson.name[:2].isdigit()
        assert all(" " in alt for alt in pictures), lesson.name
        onward = page.locator("a.next-page")


def test_every_link_and_file_of_a_page_is_in_the_site(site):
    pages = {path.as_uri(): soup(path) for path in site.rglob("*.html")}
    files = {path.as_uri() for path in site.rglob("*")}
    ids = {url: {tag["id"] for tag in page.select("[id]")} for url, page in pages.items()}
    for url, page in pages.items():
        for tag in page.select("a[href], link[href], [src]"):
            target = urlsplit(urljoin(url, tag.get("src") or tag["href"]))
            if target.scheme == "data" or (tag.name == "a" and target.scheme != "file"):
                continue
            file = target._replace(query="", fragment="").geturl()
            assert file in files, (url, tag)
            assert not target.fragment or unquote(target.fragment) in ids[file], (url, tag)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_no_litter(site, lesson):
    article = lesson_page(site, lesson)
    assert not re.search(
        "Not tried yet|Using the course.s|Live picture:|Run this cell", article.get_text()
    )
    prose = " ".join(tag.get_text() for tag in article.select("p, summary, legend, label"))
    assert not re.search(r"\\(mid|frac|sigma|mu|alpha|times)\b|\*\*Predict", prose)
    assert not article.select(".math:not(:has(math)), merror, .notebook-only, details.answer[open]")
    for code in article.select(".cell_input"):
        assert not re.match(r"gnb\.(quiz|check)\(", code.get_text().strip())
        if re.fullmatch(r"gnb\.widgets\..*", code.get_text().strip()):
            assert code.find_parent("details", class_="hide", open=False)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_question_of_a_lesson_is_on_its_page(site, lesson):
    article, questions = lesson_page(site, lesson), CONTENT[lesson.stem[:2]].QUIZ
    quizzes = sorted(article.select(".quiz"), key=lambda quiz: quiz["data-keep"])
    assert [len(quiz.select("input")) for quiz in quizzes] == [1 + len(q.wrong) for q in questions]
    for quiz in quizzes:
        (right,) = quiz.select("[data-right]")
        said_right = [p for p in quiz.select("[data-reply]") if p.b.text == "Right."]
        assert [reply["data-reply"] for reply in said_right] == [right["value"]]
    cells = nbformat.read(lesson, as_version=4).cells
    assert len(article.select(".guess")) == sum("**Predict.**" in cell.source for cell in cells)
    keys = [tag["data-keep"] for tag in article.select("[data-keep]")]
    assert len(keys) == len(set(keys))
    # A cover that held a heading would swallow the rest of its section.
    assert not article.select("details.answer :is(section, h2, h3, .guess)")


def test_a_quiz_answers_on_a_click_and_remembers(site_url, page):
    page.goto(f"{site_url}notebooks/04_summarize.html")
    question, quiz = CONTENT["04"].QUIZ[2], page.locator(".quiz").nth(2)
    reply = quiz.locator("[data-reply]:visible")
    assert reply.count() == 0
    for verdict, (text, why) in [("No.", question.wrong[0]), ("Right.", question.right)]:
        quiz.get_by_text(re.compile(rf"^\w\. {text}$")).click()
        assert reply.all_inner_texts() == [f"{verdict} {why}"]
    page.reload()
    assert reply.inner_text().startswith("Right.")


def test_the_answer_to_a_predict_is_covered_but_its_code_is_not(site_url, page):
    page.goto(f"{site_url}notebooks/01_load.html")
    code = page.locator(".cell_input", has_text="pieces[0] + pieces[1]")
    result = page.locator(".cell_output", has_text="5.13.5")
    assert code.is_visible()
    assert not result.is_visible()
    page.get_by_text("Show the answer").first.click()
    assert result.is_visible()


def test_nothing_runs_off_the_edge_of_a_phone(site, site_url, page):
    page.set_viewport_size(PHONE)
    formulas, too_wide = 0, []
    for path in reading_pages(site):
        page.goto(site_url + path.relative_to(site).as_posix())
        page.evaluate(UNCOVER)
        page.evaluate("document.fonts.ready.then(() => null)")
        formulas += page.locator("div.math").count()
        too_wide += page.locator("html, div.math").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)"
        )
    assert not too_wide, [" ".join(text.split())[:150] for text in too_wide]
    assert formulas > 20


@given(st.lists(st.sampled_from(["x", "=", r"\frac{a=b}{c}", "(a=b)", r"\left|a=b\right|", r"\{"])))
def test_a_formula_is_cut_only_outside_its_brackets(terms):
    pieces = maths.cut(" ".join(terms), ["="])
    assert "".join(pieces) == " ".join(terms)
    assert len(pieces) == 1 + terms[1:].count("=")


def test_the_font_has_every_sign_of_the_formulas(site):
    from fontTools.ttLib import TTFont

    font = TTFont(site / "_static" / "maths.woff")
    signs = {sign for tag in soup(site / "docs/formulas.html").select("math") for sign in tag.text}
    assert "MATH" in font
    assert "σ" in signs
    assert {sign for sign in signs if sign.isprintable()} <= set(map(chr, font.getBestCmap()))


@pytest.mark.parametrize(
    ("query", "lesson", "word"),
    [
        ("ddof", "04_summarize", "ddof"),
        ("Overfitting", "02_split", "overfitting"),  # under a cover
        ("confusion matrix", "06_test", "confusion matrix"),
        ("laplace's", "09_counting", "laplace"),
    ],
)
def test_search_lands_on_the_word(site, page, query, lesson, word):
    page.goto((site / "index.html").as_uri())
    page.get_by_placeholder("Search").fill(query)
    page.keyboard.press("Enter")
    page.locator(f"#results a[href*='{lesson}']").first.click()
    mark = page.locator("article mark:focus")
    assert mark.inner_text().lower().startswith(word)
    assert 0 < mark.bounding_box()["y"] < page.viewport_size["height"]


def test_an_excerpt_keeps_the_meaning_of_a_fraction(site):
    assert "5/14" in (site / "_static" / "sections.js").read_text("utf-8")


@pytest.mark.parametrize("query", ["zzyzx", "<img src=x>", "(((\\[", '""'])
def test_a_search_with_no_result_says_so(site_url, page, query):
    page.goto(f"{site_url}search.html")
    page.get_by_label("Words to find").fill(query)
    page.keyboard.press("Enter")
    page.get_by_text("Nothing was found").wait_for()
    assert page.get_by_label("Words to find").input_value() == query


def test_the_notebook_installs_from_wherever_the_site_is(site_url, page):
    page.goto(f"{site_url}notebooks/11_your_own_data.html")
    page.get_by_role("link", name="open this lesson as a notebook").click()
    page.locator("a[data-notebook][href^='blob:']").wait_for()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    assert download.value.suggested_filename == "11_your_own_data.ipynb"
    first = nbformat.read(download.value.path(), as_version=4).cells[0].source
    (wheel,) = re.findall(r'http[^"]+\.whl', first)
    assert wheel.startswith(site_url)
    assert page.request.get(wheel).body().startswith(b"PK")


def test_a_lesson_prints_as_a_handout(site_url, page):
    page.goto(f"{site_url}notebooks/04_summarize.html")
    page.locator(".quiz label").first.click()
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert "so they cannot cancel" in printed
    assert "How many numbers describe the curves" in printed
    assert not re.search("Skip to content|Show the|Hint 1|Download|Right\\.|Previous", printed)
    # A picture's lists and tick boxes stay, since they say what it shows.
    assert page.locator(":is(button, input:not([type=checkbox])):visible").count() == 0


def test_the_formula_sheet_prints_on_one_page(site_url, page):
    page.goto(f"{site_url}docs/formulas.html")
    assert page.locator("math").count() > 20
    assert printed_pages(page) == {1}


@pytest.mark.parametrize("dark_phone", [False, True], ids=["light desktop", "dark phone"])
def test_axe_finds_no_barrier(site, site_url, page, dark_phone):
    names = [path.relative_to(site).as_posix() for path in reading_pages(site)]
    if dark_phone:
        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark")
        names = [name for name in names if re.search("index|/0[04]_|/11_|setup", name)]
    found = []
    for name in names:
        page.goto(f"{site_url}{name}?q=prior")
        page.evaluate(UNCOVER)
        page.add_script_tag(path=node.packages() / "axe-core" / "axe.min.js")
        for violation in page.evaluate(VIOLATIONS):
            places = [place["html"] for place in violation["nodes"]]
            if violation["id"] == "empty-table-header":  # axe does not read MathML
                places = [place for place in places if "<math" not in place]
            found += [f"{name}: {violation['id']}: {place[:200]}" for place in places[:2]]
    assert not found, "\n".join(found)


def test_a_formula_with_a_mistake_stops_the_build(site, capfd):
    with pytest.raises(SystemExit):
        node.run("node", "typeset.js", text=json.dumps([r"\frak{1}{"]))
    assert r"\frak{1}{" in capfd.readouterr().err
