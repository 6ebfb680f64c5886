"""In the kernel: when a name is missing because a cell above was not run, say what to do.

`gnb lab` loads this as an IPython extension, since on a new day no cell has imported anything.
"""

import ast
import html
import json
import os
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.display import display

ADVICE = (
    "Python does not know {} yet. A cell above makes it, but that cell has not run to its end "
    "since Python started. Click the code of this cell, and choose Run > Run All Above Selected "
    "Cell in the menu. Then run this cell again."
)
NOTE = '<div role="status" style="border-left: 5px solid #e69f00; padding: 4px 10px">{}</div>'


def load_ipython_extension(shell: Any) -> None:
    finished: set[str] = set()

    def after_cell(result: Any) -> None:
        error, cell = result.error_in_exec, result.info.cell_id
        if result.success:
            finished.add(cell)
        elif type(error) is NameError and error.name:
            waiting = [code for key, code in _cells_above(cell) if key not in finished]
            if is_made_by(waiting, error):
                rich = html.escape(ADVICE).format(f"<code>{error.name}</code>")
                plain = ADVICE.format(error.name)
                display({"text/html": NOTE.format(rich), "text/plain": plain}, raw=True)

    shell.events.register("post_run_cell", after_cell)


def is_made_by(cells: list[str], error: NameError) -> bool:
    """Whether one of these cells' code makes the missing name.

    Inside a function, a missing variable is more likely a mistake than the notebook's variable of
    that name. So there, only imports and other functions count.
    """
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    in_function = not frame.f_code.co_name.startswith("<")
    return error.name in {name for code in cells for name in _made_by(code, not in_function)}


def _made_by(code: str, variables: bool) -> Iterator[str]:
    with suppress(SyntaxError):
        for line in ast.parse(code).body:
            if isinstance(line, ast.Import | ast.ImportFrom):
                yield from (name.asname or name.name.split(".")[0] for name in line.names)
            elif isinstance(line, ast.FunctionDef | ast.ClassDef):
                yield line.name
            elif isinstance(line, ast.Assign) and variables:
                for part in (part for target in line.targets for part in ast.walk(target)):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        yield part.id


def _cells_above(cell_id: str) -> list[tuple[str, str]]:
    """The id and code of each code cell above this one, as the notebook was last saved."""
    with suppress(OSError, ValueError, KeyError):
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        code = {c["id"]: "".join(c["source"]) for c in cells if c["cell_type"] == "code"}
        # A cell that is too new to have been saved is taken to be below the first.
        return [*code.items()][: [*code].index(cell_id) if cell_id in code else 1]
    return []
