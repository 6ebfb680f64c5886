"""The text of every section, for static/search.js. It is a script, so it loads from a folder."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from tools.site.lesson import Site

UNSEARCHED = "script, style, select, [hidden], .exercise, .guess, .headerlink, .toctree-wrapper"


def add(site: Site) -> None:
    pages = sorted(site.folder.rglob("*.html"), key=lambda p: (p.parent.name != "notebooks", p))
    index = [section for page in pages for section in _sections(page, site.folder)]
    script = f"window.SECTIONS = {json.dumps(index, ensure_ascii=False)};"
    (site.static / "sections.js").write_text(script, "utf-8")


def _sections(page: Path, folder: Path) -> Iterator[dict[str, str]]:
    article = BeautifulSoup(page.read_text("utf-8"), "html.parser").article
    if not article or not article.h1:
        return
    for element in article.select(UNSEARCHED):
        element.extract()
    _spell_out_formulas(article)
    title = article.h1.get_text()
    sections = article.select("section[id]")
    for section in sections:
        section.extract()  # from the section around it, so that no text counts twice
    for section in sections:
        heading = section.select("h1, h2, h3, h4, h5, h6")[0].extract()
        for block in section.select("p, td, th, div, summary, legend, label"):
            block.append(" ")
        yield {
            "page": page.relative_to(folder).as_posix(),
            "id": str(section["id"]),
            "title": title,
            "heading": heading.get_text(),
            "bold": " ".join(term.get_text() for term in section.select("strong")),
            "text": re.sub(r"\s+", " ", section.get_text()).strip(),
        }


def _spell_out_formulas(article: Tag) -> None:
    """Keep five fourteenths from reading as 514 in an excerpt."""
    for name, sign in {"mfrac": "/", "msup": "^"}.items():
        for pair in article.select(name):
            first, second = pair.find_all(recursive=False)
            for part in (first, second):
                if len(part.select("mi, mn, mtext")) > 1:
                    part.insert(0, "(")
                    part.append(")")
            first.insert_after(sign)
    for root in article.select("msqrt"):
        root.insert(0, "√(")
        root.append(")")
