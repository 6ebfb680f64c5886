"""Sphinx settings for the site. pages.py gathers the sources."""

import html
import json
import re
from typing import Any

from docutils.nodes import SkipNode  # type: ignore[import-untyped]

project = html_title = "Naive Bayes, by hand"
include_patterns = ["index.md", "README.md", "CHANGELOG.md", "data/README.md", "docs/*.md"]
include_patterns += ["notebooks/*.ipynb"]

extensions = ["myst_nb"]
myst_enable_extensions = ["dollarmath", "html_image"]
myst_heading_anchors = 4
myst_dmath_double_inline = True
# As in JupyterLab, "$5 or $6" is not maths.
myst_dmath_allow_space = False

# The lessons carry their outputs, so nothing runs here.
nb_execution_mode = "off"
nb_merge_streams = True
nb_render_markdown_format = "myst"
suppress_warnings = ["myst.header"]

html_theme = "furo"
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
html_math_renderer = "tex"
templates_path = ["templates"]
html_additional_pages = {"search": "search.html"}
html_favicon = "static/icon.svg"
html_static_path = ["static"]
html_use_index = html_copy_source = html_show_copyright = html_show_sphinx = False
html_scaled_image_link = False


def keep_tex(writer: Any, formula: Any) -> None:
    """Leave a formula as TeX, for maths.py to typeset."""
    tag = "div" if formula.tagname == "math_block" else "span"
    writer.body.append(f'<{tag} class="math">{html.escape(formula.astext())}</{tag}>')
    raise SkipNode


def drop_sphinx_search(app: Any) -> None:
    """Sphinx's search finds only whole pages. search.py takes its place."""
    app.builder.search = False


def drop_unused(_app: Any, _page: str, _template: str, context: Any, _tree: Any) -> None:
    """Leave out the scripts of Sphinx's search, and the styles that site.css replaces."""
    unused = re.compile("documentation_options|doctools|sphinx_highlight|mystnb")
    for files in (context["script_files"], context["css_files"]):
        files[:] = [file for file in files if not unused.search(str(file.filename))]


def setup(app: Any) -> None:
    app.add_html_math_renderer("tex", (keep_tex, None), (keep_tex, None))
    app.connect("builder-inited", drop_sphinx_search)
    app.connect("html-page-context", drop_unused)
    for asset in json.loads((app.srcdir / "assets.json").read_bytes()):
        if asset.endswith(".css"):
            app.add_css_file(asset, priority=900)
        else:
            app.add_js_file(asset, loading_method="defer")
