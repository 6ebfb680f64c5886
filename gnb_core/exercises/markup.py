"""Messages, questions and problems as HTML, for notebooks, question banks and the web edition."""

import html
import re
from collections.abc import Callable, Sequence

AsHtml = Callable[[str], str]


def inline(text: str) -> str:
    """Text as HTML. It stays text, except that backticks mark code."""
    return re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text, quote=False))


def table(rows: Sequence[Sequence[object]], as_html: AsHtml = inline, style: str = "") -> str:
    """Rows as an HTML table, if there are any. The first holds the names of the columns.

    style: for every cell, where a page has no style sheet of ours.
    """
    lines, styled = "", style and f' style="{style}"'
    for place, row in enumerate(rows):
        lines += "<tr>"
        for cell in row:
            tag = "th" if place == 0 and cell else "td"
            lines += f"<{tag}{styled}>{as_html(str(cell))}</{tag}>"
        lines += "</tr>"
    start = '<table style="border-collapse: collapse; margin: 1em 0">' if style else "<table>"
    return lines and f"{start}{lines}</table>"


def working(method: str, steps: Sequence[str], as_html: AsHtml = inline) -> str:
    """A calculation's method, and its steps with one problem's numbers."""
    return f"{as_html(method)}<ol>{''.join(f'<li>{as_html(step)}</li>' for step in steps)}</ol>"
