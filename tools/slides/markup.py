"""Markdown, formulas and code as HTML that needs no script.

The site's typesetter is stricter, but it needs Node.js, and a teacher's slides must not.
"""

import re
from collections.abc import Iterator
from typing import Any

from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.site.markdown import markdown
from tools.site.maths import cut


def _mathml(tex: str, display: str) -> str:
    """The converter's MathML, with the gaps that it omits: after log, and between two words."""
    mathml = convert(tex.replace("\\log ", r"\log\,"), display=display)
    return mathml.replace("</mtext><mo>", "</mtext><mi></mi><mo>")


def _formula(tex: str, options: dict[str, Any]) -> str:
    if not options["display_mode"]:
        return _mathml(tex, "inline")
    # Equations that stand side by side are set apart, so that a line can break between them.
    equations = [part.removeprefix(r"\qquad").strip() for part in cut(tex, [r"\qquad"])]
    return "".join(_mathml(equation, "block") for equation in equations if equation)


_MARKDOWN = markdown(_formula)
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
