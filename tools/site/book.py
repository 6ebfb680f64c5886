"""Make a lesson read like a book: leave out what only a running notebook needs."""

import re

from tools.site.lesson import Cell, Lesson, Site, html_cell

NOTEBOOK_ONLY = re.compile(r' ?<span class="notebook-only">.*?</span>', re.DOTALL)
ONLY_SHOWS = re.compile(r"gnb\.(widgets\.\w+|plots\.\w+|side_by_side)\(.*\)")
WHOSE_FUNCTION = "Using the course's"
HOW_TO_READ = """<p class="note">Read from the top down. You can move the sliders, answer the
questions and do the exercises right here. The grey boxes show Python code, each with its result
below it. To change that code too,
<a href="#this-lesson-as-a-notebook">open the lesson as a notebook</a>.</p>"""
HOW_TO_USE = """<p class="note">This page shows the template's results on an example. To use a table
of your own, <a href="#this-lesson-as-a-notebook">open it as a notebook</a>.</p>"""


def add(site: Site) -> None:
    for lesson in site.notebooks:
        _tidy(lesson)
    for lesson in site.lessons:
        if lesson.number in ("py", "00"):  # a learner starts with either
            lesson.notebook.cells.insert(1, html_cell(HOW_TO_READ))
    site.template.notebook.cells.insert(1, html_cell(HOW_TO_USE))


def _tidy(lesson: Lesson) -> None:
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            cell.source = NOTEBOOK_ONLY.sub("", cell.source).strip()
        else:
            for name in lesson.exercises:
                cell.source = cell.source.replace(f'{name} = gnb.use("{name}")\n', "").strip()
            cell.outputs = [o for o in cell.outputs if not _text(o).startswith(WHOSE_FUNCTION)]
            _move_alt_text(cell)
            tags = cell.metadata.setdefault("tags", [])
            if ONLY_SHOWS.fullmatch(cell.source):
                tags.append("hide-input")
            if not any("  " in _text(output) for output in cell.outputs):
                tags.append("wrap-output")  # it has no columns to keep in line
        if not cell.source:
            lesson.remove(cell)


def _text(output: Cell) -> str:
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def _move_alt_text(cell: Cell) -> None:
    """myst-nb looks for a picture's alt text on its cell, and not on its output."""
    pictures = [output.get("metadata", {}).get("image/png", {}) for output in cell.outputs]
    if alt := " ".join(picture["alt"] for picture in pictures if "alt" in picture):
        cell.metadata["mystnb"] = {"image": {"alt": alt}}
