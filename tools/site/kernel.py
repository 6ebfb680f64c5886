"""The way on to a real kernel: each lesson as a notebook that installs the site's own wheel."""

import html
import re
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools.site.lesson import ROOT, Lesson, Site, html_cell

FOLDER = "downloads"
OFFER = """<p>In a notebook you can change and run every piece of code, and use your own files.</p>
<ol>
<li><p><a data-notebook data-address="{address}" href="../{folder}/{name}.ipynb" download>\
Download the notebook</a></p></li>
<li><p>Open it in <a href="https://colab.research.google.com/">Google Colab</a>, with
<i>File → Upload notebook</i>, or in any other Jupyter.</p></li>
<li><p>Run its first cell, which installs the course's package from this site.</p></li>
</ol>"""
PANEL = """<p class="note">This page cannot read a file of yours. To use the panel,
<a href="#this-lesson-as-a-notebook">open this lesson as a notebook</a>. In Colab, the file that you
upload goes to Google's computers. For private data,
<a href="../docs/setup.html">install the course</a> on your own computer.</p>"""


def add(site: Site) -> None:
    write_downloads(site.folder, site.address, [lesson.path for lesson in site.lessons])
    for lesson in site.lessons:
        _offer(lesson, site.address)


def write_downloads(folder: Path, address: str, lessons: list[Path]) -> None:
    """Write the wheel, and the notebooks that fetch it from a site at this address."""
    downloads = folder / FOLDER
    downloads.mkdir()
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(downloads), versions=["standard"])
    install = (
        "# This installs the course's package. Run it first.\n"
        f'%pip install --quiet "{address}{FOLDER}/{Path(wheel).name}"'
    )
    for path in lessons:
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            else:
                cell.source = _linked_to_site(cell.source, address)
        notebook.cells.insert(0, new_code_cell(install, id="install"))
        nbformat.write(notebook, downloads / path.name)


def _linked_to_site(markdown: str, address: str) -> str:
    """A downloaded lesson has no other lessons beside it, so its links lead to their pages."""
    link = r"\]\(([\w./-]+)\.(?:ipynb|md)\b"
    return re.sub(link, lambda found: f"]({address}notebooks/{found[1]}.html", markdown)


def _offer(lesson: Lesson, address: str) -> None:
    for cell in lesson.cells:
        if cell.source == "panel":
            cell.outputs.insert(0, new_output("display_data", {"text/html": PANEL}))
            cell.metadata.tags = ["remove-input"]
    offer = OFFER.format(address=html.escape(address), folder=FOLDER, name=lesson.name)
    lesson.notebook.cells += [
        new_markdown_cell("## This lesson as a notebook"),
        html_cell(offer),
    ]
