"""The docs stay true to the lessons and the package."""

import re
from pathlib import Path

import pytest

import gnb_core as gnb

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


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
