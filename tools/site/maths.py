"""Typeset the pages' formulas as MathML, so that a browser needs no script for them."""

import html
import json
import logging
import re

from fontTools import subset  # type: ignore[import-untyped]

from tools.site import node
from tools.site.lesson import Site

FORMULA = re.compile(r'<(span|div) class="math(?: [^"]*)?">(.*?)</\1>', re.DOTALL)
FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff"
# A browser draws a variable with one of these italic letters, which no page spells out.
ITALICS = [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]


def typeset(site: Site) -> None:
    """Replace the TeX in every page, and add a font that has just the signs in use."""
    pages = {path: path.read_text("utf-8") for path in site.folder.rglob("*.html")}
    formulas = sorted({found for page in pages.values() for found in FORMULA.findall(page)})
    asked = json.dumps([(html.unescape(text), tag == "div") for tag, text in formulas])
    answers = json.loads(node.run("node", "typeset.js", text=asked))
    mathml = dict(zip(formulas, answers, strict=True))

    def replace(match: re.Match[str]) -> str:
        return f'<{match[1]} class="math">{mathml[match[1], match[2]]}</{match[1]}>'

    for path, page in pages.items():
        path.write_text(FORMULA.sub(replace, page), "utf-8")
    _write_font(site, html.unescape("".join(answers)))


def _write_font(site: Site, signs: str) -> None:
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    options = subset.Options(flavor="woff", layout_features=["ssty", "dtls"], name_IDs=["*"])
    font = subset.load_font(node.packages() / FONT, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=signs + "√", unicodes=ITALICS)
    subsetter.subset(font)
    subset.save_font(font, site.static / "maths.woff", options)
