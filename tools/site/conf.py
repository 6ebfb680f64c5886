"""Sphinx settings for the static site. The pages are the checkout's own lessons and docs."""

import html
import json
from typing import Any

from docutils.nodes import SkipNode  # type: ignore[import-untyped]

project = html_title = "Naive Bayes, by hand"
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "data/README.md", "docs/*.md", "notebooks/*.ipynb"]
exclude_patterns = [".*", "build", "my-course", "wheels", "tools"]

extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath", "html_image"]
myst_heading_anchors = 4
myst_dmath_double_inline = True
# As in JupyterLab, "$5 or $6" is not maths.
myst_dmath_allow_space = False

# The lessons carry their outputs, so nothing runs here.
nb_execution_mode = "off"
nb_merge_streams = True
# Hints, solutions and quizzes are Markdown outputs, with maths and tables in them.
nb_render_markdown_format = "myst"
suppress_warnings = ["myst.header"]

html_math_renderer = "tex"
html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
# Excerpts need a web server, and the site must also work from a folder.
html_show_search_summary = False
html_copy_source = False
html_show_copyright = False

CONTENTS = """

```{toctree}
:hidden:
:glob:
:caption: Lessons

notebooks/*
```

```{toctree}
:hidden:
:glob:
:caption: Guides and reference

docs/*
data/README
CHANGELOG
```
"""


def add_contents(app: object, page: str, source: list[str]) -> None:
    """Give the README the site's contents, which GitHub would show as stray code."""
    if page == root_doc:
        source[0] += CONTENTS


def add_alt_text(app: object, page: str, source: list[str]) -> None:
    """Move each picture's alt text from its output to its cell, where myst-nb looks for it."""
    if page.startswith("notebooks/"):
        notebook = json.loads(source[0])
        for cell in notebook["cells"]:
            pictures = [o.get("metadata", {}).get("image/png", {}) for o in cell.get("outputs", [])]
            if alt := " ".join(picture["alt"] for picture in pictures if "alt" in picture):
                cell["metadata"]["mystnb"] = {"image": {"alt": alt}}
        source[0] = json.dumps(notebook)


def keep_tex(writer: Any, formula: Any) -> None:
    """Leave a formula as TeX, for maths.py to typeset."""
    tag = "div" if formula.tagname == "math_block" else "span"
    writer.body.append(f'<{tag} class="math">{html.escape(formula.astext())}</{tag}>')
    raise SkipNode


def setup(app: Any) -> None:
    app.add_html_math_renderer("tex", (keep_tex, None), (keep_tex, None))
    app.connect("source-read", add_contents)
    app.connect("source-read", add_alt_text)
