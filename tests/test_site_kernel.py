"""A notebook from the site installs the course in a Jupyter that has never seen it.

`python -m tools.oldest` runs this with Colab's versions.
"""

import json
import re
import sysconfig
import venv
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tools.site.downloads import write_downloads
from tools.site.lesson import ROOT
from tools.site.serving import served

LESSONS = sorted((ROOT / "notebooks").glob("??_*.ipynb"))


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The downloads' folder, and the address of the loopback server that they were made for."""
    folder = tmp_path_factory.mktemp("published")
    with served(folder) as address:
        write_downloads(folder, address, LESSONS)
        yield folder / "downloads", address


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    """A kernel called "hosted", with this Python's libraries but not the course. Its folder."""
    home = tmp_path / "hosted"
    venv.create(home, with_pip=True)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    command = [f"{paths['scripts']}/python", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (home / "kernels/hosted").mkdir(parents=True)
    (home / "kernels/hosted/kernel.json").write_text(json.dumps({"argv": command}))
    monkeypatch.setenv("JUPYTER_PATH", str(home))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # With no index, the install fails if it would have to replace one of the host's libraries.
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return home


def test_a_downloaded_lesson_installs_the_course_and_runs(published, hosted, tmp_path):
    notebook = nbformat.read(published[0] / "11_your_own_data.ipynb", as_version=4)
    before = "import importlib.util\nassert not importlib.util.find_spec('gnb_core')"
    after = "print(gnb.__file__)\ngnb.widgets.curves_grid(gnb.load('iris'), 'species')"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(before))
    notebook.cells.append(nbformat.v4.new_code_cell(after))
    NotebookClient(notebook, kernel_name="hosted", timeout=600).execute(cwd=tmp_path)
    where, picture = notebook.cells[-1].outputs
    assert Path(where.text.strip()).resolve().is_relative_to(hosted.resolve())
    assert "application/vnd.jupyter.widget-view+json" in picture.data


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_download_is_the_lesson_with_links_that_work_anywhere(published, lesson):
    folder, address = published
    notebook = nbformat.read(folder / lesson.name, as_version=4)
    nbformat.validate(notebook)
    install, *cells = notebook.cells
    (wheel,) = folder.glob("*.whl")
    assert f'"{address}downloads/{wheel.name}"' in install.source
    original = nbformat.read(lesson, as_version=4).cells
    assert [(c.id, c.metadata) for c in cells] == [(c.id, c.metadata) for c in original]
    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((.+?)\)", prose)
    assert links
    assert all(link.startswith(("http", "#")) for link in links)
