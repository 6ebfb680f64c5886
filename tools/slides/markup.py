"""Markdown, formulas and code as HTML that needs no script."""

import re
from collections.abc import Iterator
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.site.maths import cut


def _formula(tex: str, options: dict[str, Any]) -> str:
    tex = tex.replace("\\log ", r"\log\,")  # the converter leaves no gap after it
    if not options["display_mode"]:
        return convert(tex)
    # Equations that stand side by side are set apart, so that a line can break between them.
    equations = [part.removeprefix(r"\qquad").strip() for part in cut(tex, [r"\qquad"])]
    return "".join(convert(equation, display="block") for equation in equations if equation)


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, allow_space=False, renderer=_formula)
)
# A browser would break a line between a formula and its bracket or full stop.
_PUNCTUATED = re.compile(r'\(?<span class="math inline">.*?</span>[.,;:?)]*')
_LINK = re.compile(r"\[([^]]+)\]\([^)]+\)")  # a click on a slide must not leave the deck


def html(text: str) -> str:
    rendered = _MARKDOWN.render(_LINK.sub(r"\1", text))
    return _PUNCTUATED.sub(r'<span class="whole">\g<0></span>', rendered)


def inline(text: str) -> str:
    return _MARKDOWN.renderInline(_LINK.sub(r"\1", text))


def paragraphs(text: str) -> Iterator[str]:
    """Cut Markdown into its headings, paragraphs, lists, tables and formulas."""
    lines = text.splitlines()
    for token in _MARKDOWN.parse(text):
        if token.level == 0 and token.map:
            yield "\n".join(lines[slice(*token.map)]).strip()


def code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(cssclass="code"))


def code_colours() -> str:
    return HtmlFormatter(style="xcode").get_style_defs(".code")
