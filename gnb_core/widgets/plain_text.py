"""Write a line's $maths$ and `code` as plain text, which is all that a radio button can show."""

import re

from IPython.core.latex_symbols import latex_symbols

SIGNS = latex_symbols | {
    r"\mid": "|",
    r"\times": "×",
    r"\cdot": "·",
    r"\approx": "≈",
    r"\sqrt": "√",
    r"\sum": "Σ",
    r"\text": "",
    r"\,": " ",
}
SMALL = {
    "_": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
    "^": str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"),
}


def plain(text: str) -> str:
    r"""The text with no markup.

    >>> plain(r"Divide `$5` by $\sqrt{n - 1}\,p(x_1 \mid \text{oak})$")
    'Divide $5 by √(n − 1) p(x₁ | oak)'
    >>> plain(r"$\frac{\sigma^2}{n + 1}$ or $10^{-5}$")
    'σ²/(n + 1) or 10⁻⁵'
    """
    return re.sub(r"`(.+?)`|\$(.+?)\$", lambda found: found[1] or _formula(found[2]), text)


def _formula(tex: str) -> str:
    tex = tex.replace("-", "−").replace(r"\frac", "").replace("}{", "}/{")
    tex = re.sub(
        r"([_^])(?:(\d)|\{(−?\d+)\})", lambda m: (m[2] or m[3]).translate(SMALL[m[1]]), tex
    )
    tex = re.sub(r"\\(?:[a-zA-Z]+|.)", lambda command: SIGNS.get(command[0], command[0][1:]), tex)
    tex = re.sub(r"\{([^ {}]*)\}", r"\1", tex)
    return tex.replace("{", "(").replace("}", ")")
