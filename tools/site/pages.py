"""Turn the rewritten lessons and the docs into pages, with Sphinx."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tools.site.lesson import ROOT, Site
from tools.site.node import HERE

# The docs, and whatever they may link to.
SOURCES = ["*.md", "*.py", "*.toml", "LICENSE", "benchmarks", "data", "docs", "gnb_core", "tests"]
# What screen readers stumble over in the HTML of Sphinx, myst-nb, the theme and pandas.
REPAIRS = {
    r'<details class="admonition hide above-input">\s*<summary.*?</summary>': (
        '<details class="hide"><summary>Show the code</summary>'
    ),
    r"<th\b([^>]*)>(?:<p></p>)?</th>": r"<td\1></td>",
    '<p class="caption" role="heading"': r'\g<0> aria-level="2"',
    '<aside class="sidebar-drawer"': r'\g<0> aria-label="The course"',
    '<aside class="toc-drawer[^"]*"': r'\g<0> aria-label="This page"',
}


def write(site: Site) -> None:
    """Write every page. Any warning, such as a broken link, stops the build."""
    source = site.folder.with_name("source")
    _gather(site, source)
    options = ["--quiet", "--fail-on-warning", "--conf-dir", HERE, "--doctree-dir", source / ".d"]
    if subprocess.call([sys.executable, "-m", "sphinx", *map(str, options), source, site.folder]):
        sys.exit("The site was not built. The lines above give the reason.")
    for path in site.folder.rglob("*.html"):
        page = path.read_text("utf-8")
        for pattern, repaired in REPAIRS.items():
            page = re.sub(pattern, repaired, page, flags=re.DOTALL)
        path.write_text(page, "utf-8")
    # Without this file, GitHub Pages may leave out the folders whose names start with "_".
    (site.folder / ".nojekyll").touch()


def _gather(site: Site, source: Path) -> None:
    unwanted = shutil.ignore_patterns("__pycache__", "node_modules")
    (source / "notebooks").mkdir(parents=True)
    for path in [path for pattern in [*SOURCES, "tools"] for path in ROOT.glob(pattern)]:
        if path.is_dir():
            shutil.copytree(path, source / path.name, ignore=unwanted)
        else:
            shutil.copy(path, source)
    shutil.copy(HERE / "index.md", source)
    for lesson in site.notebooks:
        (source / "notebooks" / lesson.path.name).write_text(json.dumps(lesson.notebook), "utf-8")
    (source / "assets.json").write_text(json.dumps(["site.css", "page.js", *site.assets]), "utf-8")
