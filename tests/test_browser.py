"""A lesson in real JupyterLab, as a learner meets it on their first day and their second."""

import os
import re
import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.browser import (
    LIVE_PICTURE,
    NOTEBOOK,
    SLIDER,
    Lab,
    lab_server,
    offline_page,
    open_lab,
    saved_pictures,
)
from tools.refresh import LESSONS

LESSON = "04_summarize.ipynb"
STILL_PICTURE = ".jp-RenderedImage img"

pytestmark = pytest.mark.usefixtures("chromium")


@pytest.fixture
def clone(start):
    """The course's folder as start.py leaves it, but borrowing this Python's libraries."""
    venv.create(start.VENV, symlinks=os.name != "nt")
    where = {"base": str(start.VENV), "platbase": str(start.VENV)}
    libraries = Path(sysconfig.get_path("purelib", "venv", where))
    (libraries / "ours.pth").write_text(
        f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    )
    for folder in "share/jupyter", "etc/jupyter":
        shutil.copytree(Path(sys.prefix, folder), start.VENV / folder)
    (start.VENV / "installed-requirements.txt").write_text(start.fingerprint("requirements.txt"))
    return start.ROOT


def test_the_readmes_first_command_opens_the_first_lesson_calmly(clone, tmp_path):
    readme = (clone / "README.md").read_text(encoding="utf-8")
    python, script, *rest = re.search(r"```sh\n([^#\n]*)", readme)[1].split()
    assert python == "python3"
    command, log = [sys.executable, str(clone / script), *rest], tmp_path / "log"
    with (
        lab_server(None, command=command, log=log) as url,
        offline_page(blocked=(asked := [])) as page,
    ):
        page.goto(url)
        Lab(page, url, clone / "my-course").wait_for("00_overview.ipynb")
        page.locator(STILL_PICTURE).first.wait_for(state="attached")
        assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0
        # A notebook that JupyterLab takes for changed asks to be saved when it is closed.
        page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.info.then(() => null)")
        assert not page.evaluate(f"{NOTEBOOK}.model.dirty")
        printed = log.read_text().splitlines()
    assert asked == []
    assert printed[0] == f"Your lessons are in {clone / 'my-course'}"
    assert any(line.startswith(f"JupyterLab is at {url.partition('?')[0]}") for line in printed)
    assert [line for line in printed if re.search(r"\[[WE] |WARNING|Warning:", line)] == []


def test_a_slider_moves_the_picture_and_the_saved_lesson_reads_well_next_day(tmp_path):
    with open_lab(folder=tmp_path) as lab:
        lab.open(LESSON)
        pictures = saved_pictures(tmp_path / LESSON)
        lab.run_all()
        assert lab.errors() == []
        output = lab.live(with_slider=True)
        picture = output.locator(LIVE_PICTURE).first
        before = picture.screenshot()
        lab.nudge(output)
        assert picture.screenshot() != before
        lab.command("notebook:insert-cell-below")
        lab.command("notebook:replace-selection", text="my_own_note = 1")
        lab.command("docmanager:save")
        assert lab.blocked == []

    with open_lab(folder=tmp_path) as lab:
        lab.open(LESSON)
        expect(lab.page.locator(STILL_PICTURE)).to_have_count(pictures, timeout=30_000)
        text = lab.page.locator(".jp-Notebook").text_content()
        assert "Error displaying widget" not in text
        assert "Loading widget" not in text
    assert "my_own_note = 1" in (tmp_path / LESSON).read_text(encoding="utf-8")


def try_every_slider(lab):
    shown = "live => live.querySelector('img').src + live.querySelector('[role=status]').innerText"
    for live in lab.page.locator(".gnb-live").all():
        for slider in live.locator(SLIDER).all():
            before = [live.element_handle(), live.evaluate(shown)]
            slider.press("End")
            slider.press("Home")
            changed = f"([live, before]) => ({shown})(live) !== before"
            lab.page.wait_for_function(changed, arg=before, timeout=60_000)


@pytest.mark.tour
def test_every_lesson_runs_and_its_sliders_and_quizzes_answer():
    with open_lab() as lab:
        lab.open(LESSONS[0].name)
        quizzes = lab.page.locator(".jp-OutputArea-output", has=lab.page.locator(".widget-radio"))
        for path in LESSONS:
            print(path.name, flush=True)  # names the lesson in the report of a failure
            stored = path.read_text(encoding="utf-8")
            lab.command("docmanager:open", path=path.name)
            lab.wait_for(path.name)
            lab.run_all()
            pictures = lab.page.locator(LIVE_PICTURE)
            expect(pictures).to_have_count(stored.count('"Live picture: '), timeout=60_000)
            expect(quizzes).to_have_count(stored.count('"Quiz: '), timeout=60_000)
            try_every_slider(lab)
            for quiz in quizzes.all():
                quiz.get_by_role("radio").first.click()
                quiz.get_by_text(re.compile(r"^A: (right|no)\.")).wait_for(timeout=60_000)
            assert lab.errors() == []
            lab.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
            lab.page.evaluate(f"{NOTEBOOK}.dispose()")
