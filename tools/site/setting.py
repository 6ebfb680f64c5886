"""Find the names that a lesson has made by the time of each exercise, by running its cells."""

import ast
import contextlib
import io
import tempfile
import warnings
from pathlib import Path
from typing import Any

import nbformat

from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.work.workbench import MyFunctions
from tools.site.lesson import Cell

LONGEST_VALUE = 20_000  # characters


def exercise_in(cell: Cell) -> str | None:
    """The name of the exercise, if this is a cell that the learner fills in."""
    if "exercise" not in cell.metadata.get("tags", []):
        return None
    return next(name for name in TASKS if f"def {name}(" in cell.source)


def settings(notebook: Path) -> dict[str, dict[str, Any]]:
    """For each exercise, the names that exist there.

    imports:   the line that imports each one, or that asks for `gnb.my_functions()`.
    functions: the earlier exercises that the lesson has fetched.
    values:    numbers, text, lists and dicts, each as Python text.
    others:    what a page cannot have, such as a DataFrame.
    """
    cells = [c for c in nbformat.read(notebook, as_version=4).cells if c.cell_type == "code"]
    found: dict[str, dict[str, Any]] = {}
    namespace: dict[str, Any] = {}
    imports: dict[str, str] = {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        while any(map(exercise_in, cells)):
            cell = cells.pop(0)
            if name := exercise_in(cell):
                found[name] = _sorted_by_kind(namespace, imports)
                continue
            for line in ast.parse(cell.source).body:
                # A line that only shows a picture or a result of the package makes no name.
                if not (isinstance(line, ast.Expr) and ast.unparse(line).startswith("gnb.")):
                    exec(compile(ast.Module([line], []), notebook.name, "exec"), namespace)
                if isinstance(line, ast.Import | ast.ImportFrom):
                    imports |= {part.asname or part.name: ast.unparse(line) for part in line.names}
    return found


def _sorted_by_kind(namespace: dict[str, Any], imports: dict[str, str]) -> dict[str, Any]:
    setting: dict[str, Any] = {"imports": {}, "functions": [], "values": {}, "others": []}
    for name, value in namespace.items():
        if name in ("gnb", "__builtins__", "_gnb_workbench"):
            continue
        if name in imports:
            setting["imports"][name] = imports[name]
        elif isinstance(value, MyFunctions):
            setting["imports"][name] = f"{name} = gnb.my_functions()"
        elif name in TASKS and getattr(value, "__name__", None) == name:
            setting["functions"].append(name)
        elif text := _as_text(value):
            setting["values"][name] = text
        else:
            setting["others"].append(name)
    return setting


def _as_text(value: Any) -> str | None:
    if type(value) in (bool, int, float, str, list, tuple, set, dict):
        with contextlib.suppress(ValueError, SyntaxError):
            if len(text := repr(value)) <= LONGEST_VALUE and ast.literal_eval(text) == value:
                return text
    return None
