import json
import os
import re
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from jupyter_server.auth import passwd
from nbformat.sign import MemorySignatureStore, NotebookNotary

from gnb_core import lab
from gnb_core.cli import main
from gnb_core.lab import copying, saving, server
from tools.browser import lab_server
from tools.refresh import LESSONS


def lesson(text, outputs=()):
    return json.dumps({"cells": [{"source": [text], "outputs": list(outputs)}]})


def text_of(path):
    return json.loads(path.read_bytes())["cells"][0]["source"][0]


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of one lesson, already copied to the learner, who has edited it."""
    source, mine = tmp_path / "notebooks", tmp_path / "my course é"
    source.mkdir()
    monkeypatch.setattr(copying, "shipped", lambda _: source)
    (source / "formulas.md").write_text("# Formulas")
    (source / "00_a.ipynb").write_text(lesson("first"))
    copying.copy_lessons(mine)
    assert text_of(mine / "00_a.ipynb") == "first"
    (mine / "00_a.ipynb").write_text("my edits")
    return source, mine


def test_edits_and_redrawn_outputs_are_no_news(course):
    source, mine = course
    (source / "00_a.ipynb").write_text(lesson("first", ["another picture"]))
    assert copying.copy_lessons(mine) == [f"Your lessons are in {mine.resolve()}"]
    assert (mine / "00_a.ipynb").read_text() == "my edits"


def test_an_update_is_announced_and_its_advice_works(course):
    source, mine = course
    (source / "00_a.ipynb").write_text(lesson("second"))
    (source / "01_b.ipynb").write_text(lesson("new"))
    for _ in range(2):
        assert copying.copy_lessons(mine)[1] == "00_a.ipynb has a newer version."
    assert text_of(mine / "01_b.ipynb") == "new"
    (mine / "00_a.ipynb").rename(mine / "old_00_a.ipynb")
    for _ in range(2):
        assert len(copying.copy_lessons(mine)) == 1
    assert text_of(mine / "00_a.ipynb") == "second"
    assert (mine / "old_00_a.ipynb").read_text() == "my edits"


@pytest.fixture
def mine(tmp_path):
    """The real lessons, copied an hour ago."""
    copying.copy_lessons(tmp_path / "mine")
    for path in (tmp_path / "mine").rglob("*"):
        dated(path, minutes_ago=60)
    return tmp_path / "mine"


def dated(path, minutes_ago):
    os.utime(path, (time.time() - 60 * minutes_ago,) * 2)


def save(path, minutes_ago, typed=""):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][-1]["source"] += [typed]
    path.write_text(json.dumps(notebook))
    dated(path, minutes_ago)


def test_a_copy_shows_no_answer_yet_and_its_links_lead_to_files_beside_it(mine):
    cells = [cell for path in mine.glob("*.ipynb") for cell in nbformat.read(path, 4).cells]
    code = [cell for cell in cells if cell.cell_type == "code"]
    answers = [cell for cell in code if "answer" in cell.metadata.get("tags", [])]
    assert answers and not any(cell.outputs or "jupyter" in cell.metadata for cell in answers)
    assert any(cell.outputs for cell in code)
    links = re.findall(r"]\(([\w./]*formulas.md)", "".join(cell.source for cell in cells))
    assert all((mine / link).exists() for link in ["formulas.md", *links])


def test_the_lesson_that_was_saved_last_is_the_one_to_open(mine):
    assert copying.last_worked_on(mine) == "00_overview.ipynb"
    save(mine / "04_summarize.ipynb", 30, typed="x")
    save(mine / "02_split.ipynb", 20)  # only run, with nothing typed
    assert copying.last_worked_on(mine) == "02_split.ipynb"
    save(mine / "03_group.ipynb", 10, typed="x")
    (mine / "09_counting.ipynb").unlink()
    copying.copy_lessons(mine)
    dated(mine / "05_build.ipynb", 1)  # as a backup program may
    (mine / "06_test.ipynb").write_text('{"cells": [')
    (mine / "notes.ipynb").write_text(lesson("no lesson"))
    assert copying.last_worked_on(mine) == "03_group.ipynb"


def test_a_renamed_lesson_leads_to_its_new_version_until_it_is_saved_again(mine):
    save(mine / "03_group.ipynb", 10, typed="x")
    old = (mine / "03_group.ipynb").rename(mine / "old_03_group.ipynb")
    copying.copy_lessons(mine)
    assert copying.last_worked_on(mine) == "03_group.ipynb"
    save(old, -1)
    assert copying.last_worked_on(mine) == "old_03_group.ipynb"


def test_an_untouched_copy_of_an_earlier_version_was_not_worked_on(course, monkeypatch):
    source, mine = course
    monkeypatch.setattr(copying, "lesson_files", lambda: sorted(source.glob("*.ipynb")))
    (source / "01_b.ipynb").write_text(lesson("first"))
    copying.copy_lessons(mine)
    (source / "01_b.ipynb").write_text(lesson("second"))
    assert copying.last_worked_on(mine) == "00_a.ipynb"


def test_a_file_is_no_folder(course, capsys):
    assert main(["lab", str(course[1] / "00_a.ipynb"), "--copy-only"]) == 1
    assert "is a file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "my-course", ""),
        ("--port 8890", "my-course", "--port 8890"),
        ("b --port 8890", "b", "--port 8890"),
        ("--port=8890 b", "b", "--port=8890"),
        ("--allow-root b --no-browser", "b", "--allow-root --no-browser"),
    ],
)
def test_the_folder_is_told_from_the_options(line, folder, options, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    launched = []
    monkeypatch.setattr(server, "launch", lambda path, rest: launched.append((path.name, rest)))
    assert main(["lab", *line.split()]) == 0
    assert launched == [(folder, options.split())]


def test_an_unquoted_space_is_explained():
    with pytest.raises(ValueError, match="quotes"):
        server.split_arguments(["my", "course"])


def test_saving_drops_only_the_widget_reference():
    picture = {"image/png": "...", "text/plain": "curves"}
    outputs = [{"data": {saving.WIDGET_VIEW: {"model_id": "1"}, **picture}}, {"text": "printed"}]
    notebook = {"metadata": {"widgets": {}}, "cells": [{"source": "# A"}, {"outputs": outputs}]}
    lab.before_save(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    lab.before_save(model={"type": "file", "content": "text"}, path="a.txt")
    kept = [{"data": picture}, {"text": "printed"}]
    assert notebook == {"metadata": {}, "cells": [{"source": "# A"}, {"outputs": kept}]}


def test_the_server_wants_its_token_and_offers_only_our_kernel(tmp_path, monkeypatch):
    other = tmp_path / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["elsewhere"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    fetch = build_opener(ProxyHandler({})).open
    with lab_server(tmp_path / "mine") as url:
        base, token = url.split("?")
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{base}api/contents")
        kernels = json.load(fetch(f"{base}api/kernelspecs?{token}"))["kernelspecs"]
    assert [kernel["spec"]["argv"][0] for kernel in kernels.values()] == [sys.executable]


def test_with_a_password_the_address_is_still_printed(tmp_path, mine):
    save((mine / "03_group.ipynb").rename(mine / "my 03_group #2.ipynb"), 5)
    log = tmp_path / "log"
    password = [
        f"--PasswordIdentityProvider.hashed_password={passwd('x')}",
        "--IdentityProvider.token=",
    ]
    with lab_server(tmp_path / "mine", password, log=log) as url:
        base = url.partition("?")[0]
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"{base}api/contents")
    assert f"JupyterLab is at {base}lab/tree/my%2003_group%20%232.ipynb\n" in log.read_text()


def test_only_a_lesson_as_copied_is_trusted(mine):
    notary = NotebookNotary(secret=b"secret", store_factory=MemorySignatureStore)
    server.trust_lessons(notary)
    notebook = nbformat.read(mine / LESSONS[1].name, as_version=4)
    assert notary.check_signature(notebook)
    shown = next(cell for cell in notebook.cells if cell.get("outputs"))
    shown.outputs.append(nbformat.v4.new_output("display_data", {"text/html": "<script>"}))
    assert not notary.check_signature(notebook)


def test_starting_loads_no_numerical_library():
    code = "import sys, gnb_core.cli, gnb_core.lab; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "matplotlib"} & set(modules)
