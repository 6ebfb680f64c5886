"""Run lessons and store their outputs: `python -m tools.refresh [NOTEBOOK ...]`.

With no arguments it refreshes them all. Each exercise's blank is rewritten from its task, and
each answer is folded.
"""

import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from gnb_core._support.files import lesson_files, shipped
from gnb_core.exercises.lessons import TASKS
from gnb_core.lab.saving import drop_widget_views
from tools.answers import fold

LESSONS = lesson_files()


def blanks(notebook: Any) -> list[tuple[Any, Any]]:
    """Each cell tagged `exercise`, with its task."""
    cells = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]
    return [(cell, TASKS[re.findall(r"def (\w+)", cell.source)[0]]) for cell in cells]


def run(notebook: Any, manager: Any = None) -> None:
    """Run every cell in a fresh kernel, which `manager` starts if it is given."""
    options = {"timeout": 120, "record_timing": False, "coalesce_streams": True}
    NotebookClient(notebook, manager, **options).execute(cleanup_kc=True)


def refresh(path: Path) -> None:
    """Rewrite one lesson with fresh outputs, and a still in place of each widget."""
    notebook = nbformat.read(path, as_version=4)
    for cell, task in blanks(notebook):
        cell.source = task.blank
    run(notebook)
    fold(notebook)
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    notebook.metadata.update(kernelspec=kernel, language_info={"name": "python"})
    drop_widget_views(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    everything = sorted(shipped("notebooks").glob("*.ipynb"))
    for lesson in [Path(name) for name in sys.argv[1:]] or everything:
        refresh(lesson)
        print(f"Refreshed {lesson.name}")
