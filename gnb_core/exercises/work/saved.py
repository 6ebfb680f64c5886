"""Find a learner's functions in the notebooks that they have saved in one folder."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from gnb_core.exercises.task import Task
from gnb_core.exercises.work.cells import Cell, empty_start
from gnb_core.exercises.work.versions import Version, versions

CALL = re.compile(r"""\bgnb\.(check|use)\(\s*["']?(\w+)""")
RUNS_ITS_CELL = re.compile(r"\A(\s*)%%(time|capture|prun)\b")


def as_python(text: str) -> str:
    """A cell without IPython's own syntax, such as `%pip`. Its lines keep their numbers."""
    text = RUNS_ITS_CELL.sub(r"\1#", text)
    with contextlib.suppress(SyntaxError, ValueError):
        return "\n" * empty_start(text) + TransformerManager().transform_cell(text)
    return text


class Notebook:
    """The code of a saved notebook. A damaged one has no cells."""

    def __init__(self, path: Path) -> None:
        self.name, self.damaged = path.name, False
        try:
            cells = json.loads(path.read_bytes())["cells"]
            texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        except (OSError, ValueError, LookupError, TypeError):
            texts, self.damaged = [], True
        self.cells = [Cell(text, f"<{path.name}, {i}>", as_python) for i, text in enumerate(texts)]
        calls = CALL.findall("\n".join(texts))
        self.checks = {name for call, name in calls if call == "check"}
        self.exercises = {name for _, name in calls}


@functools.lru_cache(maxsize=200)
def _read(path: Path, *_stamp: int) -> Notebook:
    return Notebook(path)


def notebooks(folder: Path) -> list[Notebook]:
    """The folder's notebooks, starting with the one that was saved last."""
    stamps = []
    for path in sorted(folder.glob("[!.]*.ipynb"), reverse=True):
        with contextlib.suppress(OSError):
            stamps.append((path, path.stat().st_mtime_ns, path.stat().st_size))
    return [_read(*stamp) for stamp in sorted(stamps, key=lambda stamp: -stamp[1])]


def saved_versions(folder: Path, task: Task) -> Iterator[Version]:
    """Each saved try at the task. Those in the task's own lesson come before pasted ones.

    A notebook that neither checks nor uses the task is none of the course's, and is never run.
    """
    found = notebooks(folder)
    for notebook in sorted(found, key=lambda notebook: task.name not in notebook.checks):
        if task.name in notebook.exercises:
            yield from versions(task, notebook.cells, notebook.name, notebook.exercises)
    for notebook in found:
        if notebook.damaged and re.search(rf"(^|[\W_]){task.lesson}_", notebook.name):
            yield Version(notebook.name, problem="cannot be read, because that file is damaged")
