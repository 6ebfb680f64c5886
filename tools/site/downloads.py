"""The site's copy of the wheel, and each lesson as a notebook that installs it."""

import re
from pathlib import Path

import nbformat
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_code_cell

from tools.site.lesson import ROOT

FOLDER = "downloads"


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
