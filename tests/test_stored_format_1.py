"""What users stored with the first release: pickled models, and a learner's folder.

The notebooks are cut down to their code cells, with the exercises solved.
"""

import json
import pickle
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import gnb_core as gnb
from gnb_core.cli import main
from gnb_core.likelihoods import KINDS
from tests.kernels import run

STORED = Path(__file__).with_name("format_1")
ANSWERS = json.loads((STORED / "answers.json").read_bytes())
NOTEBOOKS = sorted((STORED / "folder").glob("*.ipynb"))


def opened(name):
    return pickle.loads((STORED / "models" / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", ANSWERS)
def test_a_pickled_model_gives_the_answers_that_it_gave(name):
    rows, posteriors = ANSWERS[name]["rows"], np.array(ANSWERS[name]["posteriors"])
    for model in opened(name), pickle.loads(pickle.dumps(opened(name))):
        assert model.predict_proba(pd.DataFrame(rows)) == approx(posteriors, 1e-9, 1e-300)
        many = model.predict_proba(pd.DataFrame(rows * 1000))
        assert many[: len(rows)] == approx(posteriors, 1e-8, 1e-300)
        pushes = np.clip(model.explain(rows[1])["log_factor"], -1e300, 1e300)
        assert pushes.tolist() == approx(ANSWERS[name]["log_factors"])
        assert model.feature_names_in_.tolist() == list(model.kinds_)


def test_the_pickles_cover_every_kind_of_that_release():
    kinds = {kind for name in ANSWERS for kind in opened(name).kinds_.values()}
    assert kinds == {"gaussian", "categorical", "bernoulli", "multinomial", "text"} <= set(KINDS)


def test_a_model_from_a_later_format_is_refused():
    state = opened("gaussian").__getstate__()
    with pytest.raises(ValueError, match="newer gnb_core"):
        gnb.NaiveBayes().__setstate__(state | {"format": state["format"] + 1})


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_learners_notebook_runs_and_their_solutions_pass(path):
    notebook = nbformat.read(path, as_version=4)
    run(notebook)
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs]
    solved = sum("exercise" in cell.metadata.get("tags", []) for cell in notebook.cells)
    assert sum(text.startswith("Right.") for text in texts) == solved > 0
    # Lesson 11 trains on a leak on purpose, and the model points it out.
    warnings = [output.text for output in outputs if output.get("name") == "stderr"]
    assert [text for text in warnings if "'shelf' gives every row's class away" not in text] == []


def test_a_learners_folder_is_kept_and_hears_of_newer_lessons(tmp_path, capsys):
    folder = shutil.copytree(STORED / "folder", tmp_path / "my-course")
    shutil.copytree(STORED / "lesson-versions", folder / ".lesson-versions")
    assert main(["lab", str(folder), "--copy-only"]) == 0
    assert len(NOTEBOOKS) == 12
    assert all((folder / path.name).read_bytes() == path.read_bytes() for path in NOTEBOOKS)
    assert "05_build.ipynb has a newer version." in capsys.readouterr().out
