"""The course's Markdown as HTML, for the site and the slides."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def markdown(formula: Callable[[str, Any], str] | None = None) -> MarkdownIt:
    """A reader of the course's Markdown. HTML stays text, and so does "$5 or $6"."""
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    return reader.use(dollarmath_plugin, allow_space=False, renderer=formula)


_MARKDOWN = markdown()


def inline(text: str) -> str:
    """A line of Markdown as HTML. Its $maths$ is typeset with the rest of the page's."""
    return _MARKDOWN.renderInline(text)
