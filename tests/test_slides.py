"""The decks: what is on them, and each plan given from a copied folder with a clicker."""

import json
import re
import shutil
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gnb_core.exercises.lessons import TASKS
from tools import plans
from tools.browser import offline_page
from tools.recorder.worker import shows_live
from tools.slides import blocks, decks, layout, pdf
from tools.slides.blocks import Block

TEACHING = plans.PAGE.read_text("utf-8")
FIRST_CLASS = "first-class-in-90-minutes"
PLACE = "JSON.stringify(Reveal.getIndices())"
# What the room sees, in pixels of the screen.
SEEN = """() => {
    const slide = Reveal.getCurrentSlide();
    const shown = Array.from(slide.querySelectorAll("h1, h2, .step > *, pre, table, math, figure"))
        .filter((part) => part.checkVisibility({ visibilityProperty: true }));
    const outside = ({ left, top, right, bottom }) =>
        Math.min(left, top, innerWidth - right, innerHeight - bottom) < 0;
    const size = (part) => parseFloat(getComputedStyle(part).fontSize) * Reveal.getScale();
    return {
        place: JSON.stringify(Reveal.getIndices()),
        heading: shown[0].textContent,
        cut: shown.filter((part) => outside(part.getBoundingClientRect())).map((p) => p.innerText),
        type: size(slide.querySelector(".steps")),
        smallest: Math.min(...shown.map(size)),
        picture: slide.querySelector("img, canvas")?.getBoundingClientRect().height,
        words: shown.filter((part) => part.matches(".step > *")).length,
    };
}"""


@pytest.fixture(scope="module")
def composed():
    lessons = decks.lessons()
    live = [(own.name, cell.id) for own in lessons for cell in own.cells if shows_live(cell)]
    return {deck.name: deck for deck in decks.compose(dict.fromkeys(live, "<figure>live"))}


@pytest.fixture(scope="module")
def content():
    return {lesson.number: blocks.read(lesson, {}) for lesson in decks.lessons()}


def words(deck):
    html = "".join(block.html for slide in deck.slides for block in slide.blocks)
    return re.sub("<[^>]+>", "", html)


def test_each_plan_fills_its_time_in_few_presses(composed, content):
    found = plans.read(TEACHING)
    assert [sum(row.minutes for row in plan.rows) for plan in found] == [90, 45, 90, 90]
    assert len(composed) == len(found) + len(content)
    for plan, most in zip(found, [118, 60, 118, 118], strict=True):
        deck = composed[plan.name]
        assert deck.presses <= most
        notes = "".join(note for slide in deck.slides for note in slide.notes)
        for row in plan.rows:
            assert all(decks.markup.inline(cue) in notes for cue in (row.ask, row.move))
            if row.lesson and row.move:  # then there is something to move
                assert any(block.kind == "picture" for block in decks.chosen(row, content)), row


def test_the_learners_functions_are_shown_and_the_plumbing_is_not(composed):
    everything = "".join(map(words, composed.values()))
    assert [name for name in TASKS if f"def {name}(" not in everything] == []
    unwanted = r"gnb\.(use|check|quiz|widgets|plots)\b|(?m:^(from \S+ )?import )"
    assert re.findall(unwanted, everything) == []
    assert re.findall(r"\$|\\[a-z]{3}|\*\*\w+\.\*\*", everything) == []  # raw TeX or Markdown
    assert "Using the course" not in everything and "arrow keys" not in everything


def test_printed_sentences_keep_every_word_and_are_wrapped_by_the_slide(composed):
    (lesson,) = (own for own in decks.lessons() if own.number == "11")
    printed = [c.outputs[0].text for c in lesson.cells if "gnb.report(apples" in c.source]
    slides = [slide for slide in composed[lesson.name].slides if slide.heading == "The verdict"]
    pattern = re.compile('<p class="sentences">(.*)</p>', re.DOTALL)
    shown = [part for s in slides for block in s.blocks for part in pattern.findall(block.html)]
    assert unescape(" ".join(shown)).split() == " ".join(printed[:2]).split()
    assert all(line.endswith(".") for part in shown for line in part.splitlines())


def test_no_answer_is_seen_before_a_press_or_without_its_question(composed):
    for deck in composed.values():
        steps = [step for slide in deck.slides for step in slide.steps]
        question, seen, answering, answers = None, [], False, 0
        for step in steps:
            for block in step:
                question = block if block.kind == "question" else question
                if block.answer and not answering:
                    assert question in seen, (deck.name, block.html)
                    question, answers = None, answers + 1
                answering = block.answer
            seen += step
        assert answers >= 3


def test_what_to_notice_is_a_later_step_beside_its_picture(composed):
    noticed = 0
    for slide in [slide for deck in composed.values() for slide in deck.slides]:
        assert slide.heading
        if any(block.kind == "notice" for block in slide.blocks) and slide.heading != "Your turn":
            assert slide.picture and all(block.kind != "notice" for block in slide.steps[0])
            assert sum("What to notice" in block.html for block in slide.blocks) == 1
            noticed += 1
    assert noticed > 20


any_block = st.tuples(
    st.sampled_from(["text", "code", "question", "notice", "picture", "note"]),
    st.floats(1, 12),
    st.sampled_from("AB"),
    st.booleans(),
    st.booleans(),
)


@given(st.lists(any_block, max_size=25))
def test_any_blocks_are_all_dealt_in_their_order(drawn):
    given_blocks = [
        Block(kind, str(place), lines, heading, starts, answer and kind != "question")
        for place, (kind, lines, heading, starts, answer) in enumerate(drawn)
    ]
    slides = layout.deal(given_blocks)
    shown = [block.html for slide in slides for block in slide.blocks]
    wanted = [block.html for block in given_blocks if block.kind not in ("note", "picture")]
    assert list(dict.fromkeys(shown)) == wanted
    pictures = [block.html for block in given_blocks if block.kind == "picture"]
    assert [slide.picture for slide in slides if slide.picture] == pictures


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            "| 5 | 00 | *The normal curves* | | |",
            "no slides named 'The normal curves'. It has \\*A",
        ),
        ("| 5 | 00 | quiz 9 | | |", "no slides named 'quiz 9'"),
        ("| 5 | 00 | | | |", "no slides named ''"),
        ("| 5 | 4 | *Recap* | | |", "no lesson '4'"),
        ("| five | 00 | *Recap* | | |", "whole minutes"),
        ("| 5 | 00 | *Recap* | |", "five cells"),
    ],
)
def test_a_mistake_in_a_plan_is_named(content, row, message):
    page = f"# Plans\n\n## Mine\n\n{plans.HEADER}\n|---|---|---|---|---|\n{row}\n"
    with pytest.raises(plans.PlanError, match=message):
        decks.chosen(plans.read(page)[0].rows[0], content)


@pytest.fixture(scope="module")
def stick(site, tmp_path_factory):
    """The site's decks and recordings, copied to a folder of their own."""
    copy = tmp_path_factory.mktemp("slides") / "USB stick é"
    for part in ("slides", "_static/pictures"):
        shutil.copytree(site / part, copy / part)
    return copy / "slides"


@pytest.fixture
def page(stick):
    problems, failed = [], []
    with offline_page(1280, 720, blocked=problems) as page:
        page.on("pageerror", problems.append)
        page.on("requestfailed", lambda request: failed.append((request.url, request.failure)))
        yield page
    assert problems == []
    # Leaving a deck aborts the frames that it is still fetching.
    assert [url for url, why in failed if why != "net::ERR_ABORTED"] == []


def show(page, deck):
    page.goto(deck.as_uri())
    page.wait_for_selector("html.laid-out", state="attached")


@pytest.mark.parametrize("width", [1280, 1920])
def test_page_down_alone_gives_each_plan_and_all_of_it_is_readable(composed, stick, page, width):
    scale = width / 1280
    page.set_viewport_size({"width": width, "height": int(720 * scale)})
    for deck in [deck for deck in composed.values() if deck.is_plan]:
        show(page, stick / f"{deck.name}.html")
        places = []
        for _ in range(deck.presses + 1):
            seen = page.evaluate(SEEN)
            places.append(seen["place"])
            assert seen["heading"] and seen["cut"] == [], (deck.name, seen)
            assert seen["type"] >= 25 * scale and seen["smallest"] >= 17.9 * scale, seen
            assert seen["words"] or seen["picture"], seen
            assert seen["picture"] is None or seen["picture"] >= 360 * scale, seen
            page.keyboard.press("PageDown")
        assert len(set(places)) == deck.presses + 1
        assert page.evaluate(PLACE) == places[-1] and page.evaluate("Reveal.isLastSlide()")


def test_every_slide_of_every_lesson_fits(composed, stick, page):
    walk = f"""() => Reveal.getSlides().map((_, place) => (Reveal.slide(place, 0, 99), ({SEEN})()))
        .filter((seen) => seen.cut.length || seen.type < 24)"""
    for deck in [deck for deck in composed.values() if not deck.is_plan]:
        show(page, stick / f"{deck.name}.html")
        assert page.evaluate(walk) == [], deck.name


def test_a_clicker_goes_on_after_any_control_was_used(stick, page):
    show(page, stick / f"{FIRST_CLASS}.html")
    go_to = "kind => Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector(kind)), 0, -1)"
    for kind in ("[type=range]", "[type=checkbox]", "select"):
        for key in ("PageDown", "ArrowRight", " "):
            page.evaluate(go_to, kind)
            control = page.locator(f".present {kind}").first
            if kind == "select":
                control.focus()
                control.select_option(index=1)
            else:
                control.click(position={"x": 2, "y": 10})
            page.wait_for_selector(".present .gnb-player:not(.gnb-waiting) canvas")
            state = "input => [input.value, input.checked]"
            before, place = control.evaluate(state), page.evaluate(PLACE)
            page.keyboard.press(key)
            assert json.loads(page.evaluate(PLACE))["f"] == 0 and control.evaluate(state) == before
            assert page.locator(".present .is-notice").first.is_visible()
            page.keyboard.press("PageUp")
            assert page.evaluate(PLACE) == place
    page.keyboard.press("b")
    assert page.evaluate("Reveal.isPaused()")
    page.keyboard.press("PageDown")
    assert not page.evaluate("Reveal.isPaused()")


def test_the_list_leads_to_the_overview_and_the_speakers_notes(stick, page):
    page.goto((stick / "index.html").as_uri())
    page.get_by_role("link", name="The 45-minute cut").click()
    page.wait_for_selector("html.laid-out", state="attached")
    page.keyboard.press("o")
    page.locator(".slides > section").last.click()
    assert page.evaluate("Reveal.isLastSlide()") and page.evaluate(SEEN)["cut"] == []
    page.keyboard.press("o")
    page.locator(".slides > section").nth(1).click()
    assert page.evaluate("[Reveal.getIndices().h, Reveal.isOverview()]") == [1, False]
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.get_by_text("Minutes 0 to 8: slide 2 of").wait_for()
    opened.value.get_by_text("P(rain) to 0.02").wait_for()


def test_the_pdf_has_a_page_for_each_step(composed, stick):
    deck = composed["03_group"]
    pdf.write([stick / f"{deck.name}.html"])
    printed = (stick / f"{deck.name}.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", printed)) == deck.presses + 1
    assert b"/Subtype /Image" in printed
