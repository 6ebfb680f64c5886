"""Fold the cells that answer a "Predict", so that a reader of the notebook can guess first."""

import re
from typing import Any

OPENING, CLOSING = "<details><summary><b>Show the answer</b></summary>\n\n", "\n\n</details>"


def is_answer(cell: Any) -> bool:
    return "answer" in cell.metadata.get("tags", [])


def unfold(notebook: Any) -> None:
    """Put every cell in open view. The site and the slides cover an answer in their own ways."""
    for cell in notebook.cells:
        if cell.source.startswith(OPENING):
            cell.source = cell.source.removeprefix(OPENING).replace(CLOSING, "", 1)
        cell.metadata.pop("collapsed", None)
        cell.metadata.pop("jupyter", None)


def fold(notebook: Any) -> None:
    """Fold the text, and collapse the output, of each cell that is tagged `answer`."""
    unfold(notebook)
    for cell in filter(is_answer, notebook.cells):
        if cell.cell_type == "code":
            cell.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
        elif re.search(r"(?m)^#+ |\*\*(Predict|Try this)\.", cell.source):
            raise ValueError(
                f"Cell {cell.id} is tagged `answer`, so it is folded. Move its heading, its "
                '"Predict" or its "Try this" to a cell of its own.'
            )
        else:
            cell.source = OPENING + cell.source + CLOSING
