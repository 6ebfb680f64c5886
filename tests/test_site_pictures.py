"""The player, in Chromium: on the site, and on a bare page that is opened from a folder."""

import base64
import html
import io
import shutil
from pathlib import Path

import ipywidgets as ipw
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from gnb_core.widgets.live import Live
from tools.lessons import shown_by
from tools.recorder import figure, worker
from tools.recorder.recording import write_index

ROOT = Path(__file__).parent.parent
LESSONS = [
    path
    for path in sorted((ROOT / "notebooks").glob("??_*.ipynb"))
    if any(map(worker.shows_live, nbformat.read(path, as_version=4).cells))
]
SHOWN = """figure => Array.from(figure.querySelectorAll("input, select"), control =>
    control.type === "checkbox" ? control.checked : control.ariaValueText ?? control.value)"""


@pytest.fixture
def page(shared_browser):
    from tools.browser import offline_page

    with offline_page(scale=2, browser=shared_browser) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(30_000)
        yield page
        assert not errors


def settled(player):
    player.page.wait_for_function(
        "figure => figure.querySelector('canvas') && !figure.matches('.gnb-waiting')",
        arg=player.element_handle(),
    )
    return player.get_by_role("status").text_content()


def assert_as_in_python(player, live):
    """Give the notebook's own widgets the values that the page shows, and compare the results."""
    caption = settled(player)
    for control, shown in zip(live.controls.values(), player.evaluate(SHOWN), strict=True):
        if isinstance(control, ipw.Dropdown):
            control.label = shown
        else:
            control.value = type(control.value)(shown)
    canvas, picture = player.locator("canvas"), live.picture
    assert caption == picture.caption and html.escape(caption) in live.caption.value
    assert canvas.get_attribute("aria-label") == picture.alt
    png = base64.b64decode(canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2])
    drawn = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    assert np.array_equal(drawn, picture.pixels().convert("RGB")), player.evaluate(SHOWN)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_picture_shows_what_python_gives_at_the_ends_of_its_controls(lesson, site_url, page):
    *_, last = filter(worker.shows_live, nbformat.read(lesson, as_version=4).cells)
    lives = [value for value in shown_by(lesson, until=last.id) if isinstance(value, Live)]
    page.goto(f"{site_url}notebooks/{lesson.stem}.html")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for player, live in zip(page.locator(".gnb-player").all(), lives, strict=True):
        controls = player.locator("input, select").all()
        titles = [control.description for control in live.controls.values()]
        assert [
            c.evaluate("c => c.labels[0].querySelector('span').textContent") for c in controls
        ] == titles
        start = [control.value for control in live.controls.values()]
        controls[0].focus()
        assert_as_in_python(player, live)
        assert [control.value for control in live.controls.values()] == pytest.approx(start)
        seen = []
        for key in "Home", "End":
            for control in controls:
                if control.get_attribute("type") == "checkbox":
                    control.set_checked(key == "End")
                else:
                    control.press(key)
                settled(player)
            assert_as_in_python(player, live)
            seen.append(player.evaluate(SHOWN))
        assert all(first != last for first, last in zip(*seen, strict=True))


def test_a_picture_loads_only_as_it_nears_the_screen(site_url, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site_url}notebooks/05_build.html", wait_until="networkidle")
    assert not [url for url in asked if "/pictures/" in url]
    page.locator(".gnb-player").first.scroll_into_view_if_needed()
    settled(page.locator(".gnb-player").first)
    assert [url for url in asked if url.endswith("recording.js")]


# A new picture, with every kind of control, options that depend on another, and awkward text.
NEW_PICTURE = """
from gnb_core.plots import Picture
from gnb_core.plots.style import new_figure
from gnb_core.widgets.live import Live, picker, slider, tick_box

PARTS = {"plant": ["leaf", "root"], '</select> & "co"': ["10", "2", "<b>"]}
kind, part = picker("<i>kind</i>", PARTS), picker("part", PARTS["plant"])

def settle():
    if list(part.options) != PARTS[kind.value]:
        part.options = PARTS[kind.value]
        part.value = part.options[0]

def build(kind, part):
    figure, axes = new_figure(size=(3, 1))
    bar = axes.axhline(0, xmax=0, linewidth=30, animated=True)

    def update(size, red):
        bar.set(xdata=[0, size / 4], color="red" if red else "blue")
        return f"{kind}/{part}/{size}/{red}"

    return Picture(figure, f"A {part}.", update)

moving = {"size": slider("size", 1, 0, 4, 1), "red": tick_box("red")}
Live(build, moving, {"kind": kind, "part": part}, settle)
"""


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A page with only the player on it, in a folder whose name needs escaping."""
    folder = tmp_path_factory.mktemp("bare") / "my stick #1"
    folder.mkdir()
    saved = [new_output("display_data", {"text/plain": "Live picture: new"})]
    lesson = folder / "42_new.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(NEW_PICTURE, outputs=saved)]), lesson)
    (one,) = worker.survey(lesson, folder, False)
    write_index(one, worker.draw(lesson, one.cell, one.folder, False, slice(None)))
    for name in "player.js", "player.css":
        shutil.copy(ROOT / "tools/site/static" / name, folder)
    (folder / "page.html").write_text(
        '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        '<link rel="stylesheet" href="player.css"><script src="player.js"></script>'
        + figure(one, one.folder.relative_to(folder).as_posix()),
        encoding="utf-8",
    )
    return folder / "page.html"


def red_pixels(player):
    shot = np.asarray(Image.open(io.BytesIO(player.locator("canvas").screenshot())).convert("RGB"))
    return (shot == (255, 0, 0)).all(axis=2).sum()


def test_a_new_picture_plays_from_a_folder_by_keyboard(bare, page):
    page.goto(bare.as_uri())
    player = page.locator(".gnb-player")
    assert settled(player) == "plant/leaf/1/False" and red_pixels(player) == 0
    for key in "Tab", "ArrowDown", "Tab", "End", "Tab", "ArrowRight", "Tab", "Space":
        page.keyboard.press(key)
        settled(player)
    assert settled(player) == '</select> & "co"/<b>/2/True' and red_pixels(player) > 1000
    assert page.get_by_label("part").locator("option").all_inner_texts() == ["10", "2", "<b>"]
    assert page.get_by_role("img", name="A <b>.").count() == 1
    assert (
        page.get_by_role("slider", name="size", exact=True).get_attribute("aria-valuetext") == "2"
    )
    page.get_by_role("combobox", name="<i>kind</i>").select_option("plant")
    assert settled(player) == "plant/leaf/2/True"


def test_a_finger_moves_a_slider_and_can_step_it(bare, page):
    phone = page.context.browser.new_page(
        viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    )
    phone.goto(bare.as_uri())
    player, track = phone.locator(".gnb-player"), phone.get_by_role("slider")
    track.tap(position={"x": track.bounding_box()["width"] - 4, "y": 16})
    assert settled(player) == "plant/leaf/4/False"
    for sign, size in ("+", 4), ("−", 3), ("−", 2), ("+", 3):
        phone.get_by_text(sign, exact=True).tap()
        assert settled(player) == f"plant/leaf/{size}/False"
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_small_picture_is_halved_until_it_grows_or_is_printed(bare, page):
    plain = page.context.browser.new_page(viewport={"width": 200, "height": 600})
    plain.goto(bare.as_uri())
    plain.get_by_label("red").check()
    settled(plain.locator("figure"))
    plain.locator("canvas[width='300']").wait_for()
    assert red_pixels(plain.locator("figure")) > 200
    plain.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert plain.locator("canvas").get_attribute("width") == "600"
    plain.get_by_label("red").uncheck()
    plain.locator("canvas[width='300']").wait_for()
    plain.context.new_cdp_session(plain).send(
        "Emulation.setPageScaleFactor", {"pageScaleFactor": 3}
    )
    plain.locator("canvas[width='600']").wait_for()


def test_it_is_a_still_with_no_scripts_and_on_paper(bare, page):
    plain = page.context.browser.new_page(java_script_enabled=False)
    plain.goto(bare.as_uri())
    assert plain.get_by_alt_text("A leaf.").evaluate("image => image.naturalWidth") == 600
    assert plain.locator("figure").inner_text().strip() == "plant/leaf/1/False"

    page.goto(bare.as_uri())
    page.get_by_role("slider").press("End")
    assert settled(page.locator("figure")) == "plant/leaf/4/False"
    page.emulate_media(media="print")
    assert page.locator("canvas").is_visible() and page.locator("b").inner_text() == "4"
    assert not page.locator("[type=range]:visible, button:visible").count()


@pytest.fixture
def bare_url(bare):
    from tools.site.serving import served

    with served(bare.parent) as address:
        yield address + bare.name


@pytest.mark.parametrize("lost", ["**/recording.js", "**/*.webp"])
def test_a_lost_connection_is_named_and_the_next_move_recovers(lost, bare_url, page):
    page.route(lost, lambda route: route.abort())
    page.goto(bare_url)
    page.get_by_role("slider").press("End")
    page.get_by_text("The picture did not load").wait_for()
    page.unroute(lost)
    page.get_by_role("slider").press("ArrowLeft")
    assert settled(page.locator("figure")) == "plant/leaf/3/False"


def test_a_late_frame_does_not_replace_a_newer_one(bare_url, page):
    held, player = [], page.locator("figure")
    page.goto(bare_url, wait_until="networkidle")
    page.route("**/*.webp", lambda route: held.append(route))
    with page.expect_request("**/*.webp"):
        page.get_by_role("slider").fill("4")
    assert "gnb-waiting" in player.get_attribute("class")
    page.get_by_role("slider").fill("2")
    assert settled(player) == "plant/leaf/2/False"
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.wait_for_timeout(500)
    assert settled(player) == "plant/leaf/2/False"
