"""Run a lesson in this process and reach its controls. Tests and benchmarks import this."""

import ast
from pathlib import Path
from typing import Any

import ipywidgets as ipw
import nbformat
import numpy as np


def shown_by(path: Path, until: str | None = None) -> list[Any]:
    """The value that each code cell ends on, as far as the cell whose id is `until`."""
    namespace: dict[str, Any] = {}
    values = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            body: list[Any] = ast.parse(cell.source).body
            last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), path.name, "exec"), namespace)
            values.append(
                last and eval(compile(ast.Expression(last), path.name, "eval"), namespace)
            )
        if cell.id == until:
            break
    return values


def positions(control: Any) -> list[Any]:
    """Values across a control's range: both ends, the steps beside them, and some between."""
    if isinstance(control, ipw.Checkbox):
        return [True, False]
    if isinstance(control, ipw.Text):
        return ["", "<b>$5-$10</b> _other", "free money now " * 200]
    if hasattr(control, "options"):
        values = list(control._options_values)
    else:
        values = np.arange(control.min, control.max + control.step / 2, control.step).tolist()
    stride = max(len(values) // 6, 1)
    return list(dict.fromkeys(values[:3] + values[::stride] + values[-2:]))
