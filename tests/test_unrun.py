"""A NameError gets advice to run the cells above only where that would help."""

import sys

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from traitlets.config import Config

from gnb_core.lab import unrun

CELLS = {
    "first": "import math\nimport os.path as paths\n\ntrain, (test, total) = 1, (2, 3)",
    "second": "def mean(values):\n    inner = 1\nfor row in []:\n    pass\nshare = train / 2",
    "unfinished": "def broken(:",
    "here": "",
    "below": "later = 1",
}


@pytest.fixture
def advice(tmp_path, monkeypatch):
    """Runs code as a cell of a saved notebook, and returns the advice that follows it."""
    cells = [new_markdown_cell("words = 1"), *(new_code_cell(c, id=k) for k, c in CELLS.items())]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shown = []
    monkeypatch.setattr(unrun, "display", lambda data, raw: shown.append(data["text/plain"]))
    shell = InteractiveShell(
        config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path)
    )
    shell.events.callbacks["post_run_cell"].clear()
    unrun.load_ipython_extension(shell)

    def run(code, cell="here"):
        shown.clear()
        shell.run_cell(code, cell_id=cell)
        return "".join(shown)

    return run


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("math.pi", "math"),
        ("paths", "paths"),
        ("[test for _ in range(2)]", "test"),
        ("mean([1])", "mean"),
        ("def mine():\n    return math.pi\nmine()", "math"),
    ],
)
def test_a_name_from_an_unrun_cell_above_is_explained(advice, code, name):
    assert advice(code).startswith(f"Python does not know {name} yet.")


@pytest.mark.parametrize(
    "code",
    ["trian", "later", "inner", "row", "words", "1 / 0", "def mine():\n    return total\nmine()"],
)
def test_the_learners_own_mistake_gets_no_advice(advice, code):
    assert advice(code) == ""


def test_a_cell_counts_as_run_only_when_it_reached_its_end(advice):
    assert "train" in advice(CELLS["second"], "second")
    assert "share" in advice("share")
    advice(CELLS["first"].replace("train", "training"), "first")  # changed, and not yet saved
    assert advice("train") == ""


def test_a_cell_that_is_not_saved_yet_is_taken_to_be_below_the_first(advice):
    assert "math" in advice("math.pi", "new")
    assert advice("later", "new") == ""


def test_with_no_notebook_to_read_the_error_stands_alone(advice, tmp_path, capsys):
    (tmp_path / "lesson.ipynb").unlink()
    assert advice("math.pi") == ""
    assert "Error in callback" not in "".join(capsys.readouterr())
