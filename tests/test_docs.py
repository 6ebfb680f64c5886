"""The docs stay true to the lessons and the package."""

import re
from pathlib import Path

import nbformat
import pytest

import gnb_core as gnb
from tools.refresh import LESSONS

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_each_teaching_plan_fills_its_time_with_sections_that_are_on_the_slides():
    plans = re.findall(
        r"^## [^\n]*?(\d+).minute(.*?)(?=^## )", page("docs/teaching.md"), re.M | re.S
    )
    assert [total for total, _ in plans] == ["90", "45", "90"]
    for total, plan in plans:
        rows = re.findall(r"^\| (\d+) \| (\d*) ?\|(.*?)\|", plan, re.M)
        assert sum(int(minutes) for minutes, *_ in rows) == int(total)
        for _, lesson, sections in [row for row in rows if row[1]]:
            cells = nbformat.read(LESSONS[int(lesson)], as_version=4).cells
            slides = "\n".join(c.source for c in cells if c.metadata.slideshow.slide_type != "skip")
            assert set(re.findall(r"\*(.+?)\*", sections)) <= set(re.findall("## (.+)", slides))


@pytest.mark.parametrize("name", ["README.md", "docs/api.md", "docs/assumptions.md"])
def test_the_examples_run(name):
    examples = re.findall(r"```python\n(.*?)```", page(name), re.S)
    assert examples
    exec("\n".join(examples), {})


def documents(text, name):
    """Whether the text shows the package's own name in use, and not a method that shares it."""
    return bool(re.search(rf"(?:gnb\.|^\| `|^#+ `){name}[(.]", text, re.M))


def test_a_method_does_not_document_the_function_of_its_name():
    assert not documents("model.predict(X)\n| `classes_`, `predict(X)` |", "predict")
    assert documents("gnb.predict(table, new)", "predict")


def test_every_public_name_is_documented():
    docs = "".join(page(path) for path in ROOT.glob("docs/*.md"))
    assert [name for name in gnb.__all__ if not documents(docs, name)] == []
