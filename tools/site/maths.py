"""Typeset the pages' formulas as MathML, so that a browser needs no script for them."""

import html
import json
import re
import shutil
from collections.abc import Callable

from fontTools import subset  # type: ignore[import-untyped]

from tools.site import node
from tools.site.lesson import Site

FORMULA = re.compile(r'<(span|div) class="math(?: [^"]*)?">(.*?)</\1>([.,;:?)]*)', re.DOTALL)
# Browsers do not break MathML across lines. So a formula is cut into pieces at these signs, and
# a narrow screen breaks it between equations first, then between sides, then between terms.
BREAKS = [[r"\qquad"], ["=", r"\approx", r"\propto"], [r"\times", "+", r"\quad"]]
OPENING, CLOSING = ("{", "(", "[", r"\left", r"\begin"), ("}", ")", "]", r"\right", r"\end")
SHORT = 30  # characters of TeX: a formula within a sentence stays whole up to here
FONT = "@fontsource/stix-two-math"
# A browser draws a variable with one of these italic letters, which no page spells out.
ITALICS = [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)]


def typeset(site: Site) -> None:
    """Replace the TeX in every page, and add a font that has just the signs in use."""
    paths = list(site.folder.rglob("*.html"))
    pages, signs = with_mathml([path.read_text("utf-8") for path in paths])
    for path, page in zip(paths, pages, strict=True):
        path.write_text(page, "utf-8")
    _write_font(site, signs)


def with_mathml(pages: list[str]) -> tuple[list[str], str]:
    """The HTML with its formulas typeset, in one run of Node.js, and the signs that they use."""
    pieces: list[str] = []

    def note(tex: str) -> str:
        pieces.append(tex)
        return ""

    for page in pages:
        _replaced(page, note)
    typeset = json.loads(node.run("node", "typeset.js", text=json.dumps(pieces)))
    mathml = dict(zip(pieces, typeset, strict=True))
    return [_replaced(page, mathml.__getitem__) for page in pages], html.unescape("".join(typeset))


def cut(tex: str, signs: list[str]) -> list[str]:
    """Cut TeX before each of these signs that stands outside all brackets."""
    pieces, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\?.", tex, re.DOTALL):
        depth += (token in OPENING) - (token in CLOSING)
        if token in signs and depth == 0 and pieces[-1].strip():
            pieces.append("")
        pieces[-1] += token
    return pieces


def _replaced(page: str, mathml: Callable[[str], str]) -> str:
    def nested(tex: str, style: str, breaks: list[list[str]]) -> str:
        if not breaks:
            # The empty group keeps the space on both sides of a sign that starts a piece.
            starts_with_sign = tex.startswith((*BREAKS[1], *BREAKS[2]))
            return mathml(style + "{}" * starts_with_sign + tex)
        pieces = [piece.removeprefix(r"\qquad").strip() for piece in cut(tex, breaks[0])]
        return "".join(f"<span>{nested(p, style, breaks[1:])}</span>" for p in pieces if p)

    def replace(found: re.Match[str]) -> str:
        tag, tex, stop = found[1], html.unescape(found[2]).strip(), found[3]
        if tag == "div":
            return '<div class="math">' + nested(tex, r"\displaystyle ", BREAKS) + f"</div>{stop}"
        pieces = cut(tex, BREAKS[1]) if len(tex) > SHORT else [tex]
        parts = [nested(piece, "", []) for piece in pieces]
        parts[-1] += stop  # so that a full stop never starts a line
        return "<wbr>".join(f'<span class="math">{part}</span>' for part in parts)

    return FORMULA.sub(replace, page)


def _write_font(site: Site, signs: str) -> None:
    package = node.packages() / FONT
    options = subset.Options(flavor="woff", layout_features=["ssty", "dtls"], name_IDs=["*"])
    font = subset.load_font(package / "files/stix-two-math-latin-400-normal.woff", options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=signs + "√", unicodes=ITALICS)
    subsetter.subset(font)
    subset.save_font(font, site.static / "maths.woff", options)
    shutil.copy(package / "LICENSE", site.static / "maths-licence.txt")
