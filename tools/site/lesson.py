"""What each part of the site is given: the build's settings, and the lessons to rewrite."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell, new_output

from tools.answers import unfold

ROOT = Path(__file__).resolve().parents[2]
Cell = Any


class Lesson:
    """A notebook on its way to becoming the page notebooks/NAME.html."""

    def __init__(self, path: Path) -> None:
        self.path, self.name, self.number = path, path.stem, path.stem[:2]
        self.notebook = nbformat.read(path, as_version=4)
        unfold(self.notebook)
        text = "\n".join(cell.source for cell in self.cells)
        self.exercises: list[str] = re.findall(r"### Exercise: `(\w+)`", text)

    @property
    def cells(self) -> list[Cell]:
        """The cells as they stand. The list is a copy, so a loop over it may replace them."""
        return list(self.notebook.cells)

    def replace(self, cell: Cell, html: str) -> None:
        """Show this HTML in place of a cell and its outputs."""
        self.notebook.cells[self.notebook.cells.index(cell)] = html_cell(html)

    def replace_outputs(self, cell: Cell, html: str) -> None:
        """Show this HTML below a cell's code, in place of its outputs."""
        cell.outputs = [new_output("display_data", {"text/html": html})]

    def remove(self, cell: Cell) -> None:
        self.notebook.cells.remove(cell)


@dataclass
class Site:
    """One build.

    folder:  where the site is being put together. A lesson's page reaches it as "../".
    address: where it will be published, with a final slash.
    sample:  whether to record only enough frames for the tests.
    cache:   a folder that outlasts the build.
    template: a notebook that is a page with stills and a download, but no lesson.
    assets:  scripts and style sheets for every page, as paths below `static`.
    players: each live picture's HTML, by its lesson's name and its cell's id.
    """

    folder: Path
    address: str
    sample: bool
    cache: Path
    lessons: list[Lesson]
    template: Lesson = field(default_factory=lambda: Lesson(ROOT / "notebooks" / "template.ipynb"))
    assets: list[str] = field(default_factory=list)
    players: dict[tuple[str, str], str] = field(default_factory=dict)

    @property
    def notebooks(self) -> list[Lesson]:
        return [*self.lessons, self.template]

    @property
    def static(self) -> Path:
        return self.folder / "_static"


def html_cell(html: str) -> Cell:
    """A cell that goes into the page as it is."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", html))])
    return new_markdown_cell(f"{fence}{{raw}} html\n{html}\n{fence}")
