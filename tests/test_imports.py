"""A lesson's first cell loads only what it uses, and lesson 05 shows the code that runs."""

import inspect
import subprocess
import sys

import nbformat
import pytest

import gnb_core as gnb
from gnb_core.widgets import source
from tools.refresh import LESSONS

HEAVY = {"sklearn", "scipy", "matplotlib", "ipywidgets", "jinja2"}
REPORT = "import sys; print(*sys.modules)"


def loaded_by(code):
    printed = subprocess.check_output([sys.executable, "-c", f"{code}\n{REPORT}"], text=True)
    return set(printed.splitlines()[-1].split())


@pytest.mark.parametrize("path", LESSONS[:7], ids=lambda path: path.stem)
def test_a_first_cell_loads_no_model_and_nothing_that_draws(path):
    cells = nbformat.read(path, as_version=4).cells
    loaded = loaded_by(next(cell.source for cell in cells if cell.cell_type == "code"))
    assert "gnb_core.datasets" in loaded and not HEAVY & loaded


def test_finding_a_file_and_checking_an_exercise_load_no_numerical_library():
    loaded = loaded_by("import gnb_core as gnb; gnb.data_path('iris'); gnb.check('mean')")
    assert not (HEAVY | {"numpy", "pandas"}) & loaded


def test_a_mistyped_name_lists_the_real_ones():
    with pytest.raises(AttributeError, match=r"no 'naivebayes'.*NaiveBayes"):
        gnb.naivebayes  # noqa: B018


def posterior(joints):
    """My own words."""
    my_total = sum(joints.values())
    return {name: joints[name] / my_total for name in joints}


def test_the_learners_source_stands_beside_the_packages(monkeypatch):
    shown = []
    monkeypatch.setattr(source, "display", lambda bundle, raw: shown.append(bundle["text/plain"]))
    gnb.side_by_side("posterior")
    gnb.side_by_side("joint")
    assert shown[0].startswith("Yours:\ndef posterior(joints):\n    my_total")
    assert inspect.getsource(gnb.NaiveBayes.predict_proba).splitlines()[-2].strip() in shown[0]
    assert shown[1].startswith("The lesson's solution:\ndef joint(")
