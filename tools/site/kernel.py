"""The way on to a real kernel: each lesson's page offers its notebook."""

import html
import re

from nbformat.v4 import new_markdown_cell

from tools.site.downloads import FOLDER, write_downloads
from tools.site.lesson import Lesson, Site, html_cell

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
<a href="../docs/setup.html">install the course</a> on your own computer.</p>
<p>This is the panel's verdict on the apples.</p>"""


def add(site: Site) -> None:
    write_downloads(site.folder, site.address, [lesson.path for lesson in site.notebooks])
    for lesson in site.notebooks:
        _offer(lesson, site.address)


def _offer(lesson: Lesson, address: str) -> None:
    for cell in lesson.cells:
        if cell.source == "panel":
            still = cell.outputs[0].data["text/html"]
            lesson.replace(cell, PANEL + re.sub("<p><i>Run this cell.*?</p>", "", still))
    offer = OFFER.format(address=html.escape(address), folder=FOLDER, name=lesson.name)
    lesson.notebook.cells += [
        new_markdown_cell("## This lesson as a notebook"),
        html_cell(offer),
    ]
