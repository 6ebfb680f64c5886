"""What can be read from a learner's function without running it."""

import ast
import dis
import inspect
import linecache
import re
import types
import warnings
from collections.abc import Iterable
from typing import Any

from gnb_core.exercises.attempt import LIBRARIES
from gnb_core.exercises.task import TASKS

# What a body of nothing but a docstring, `pass`, `...` or `return ...` compiles to.
_EMPTY = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_CONST", "RETURN_VALUE"}


def definition(function: Any) -> ast.FunctionDef | None:
    """The `def` statement that made a learner's function, if its text is known."""
    if not inspect.isfunction(function) or function.__name__ == "<lambda>":
        return None
    if str(function.__module__).partition(".")[0] in {"gnb_core", *LIBRARIES}:
        return None
    code = function.__code__
    text = "\n".join(line.rstrip("\n") for line in linecache.getlines(code.co_filename))
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.walk(ast.parse(text))
    except (SyntaxError, ValueError):
        return None
    found = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    wanted = (code.co_name, code.co_firstlineno)
    return next((node for node in found if (node.name, node.lineno) == wanted), None)


def is_blank(function: Any) -> bool:
    """Whether the function's body does nothing at all."""
    is_idle = inspect.isfunction(function) and all(
        step.opname in _EMPTY and (step.argval in (None, ...) or step.opname == "RESUME")
        for step in dis.get_instructions(function)
    )
    tree = definition(function) if is_idle else None
    return is_idle and not (tree and hidden_code(tree))


def hidden_code(tree: ast.FunctionDef) -> str | None:
    """Say so if the function has code that cannot run."""
    if re.search(r"\n\s*return ", ast.get_docstring(tree) or ""):
        return (
            "Your code is between the triple quotes, where Python reads it as a description. "
            "Move it below the closing quotes."
        )
    for line, after in zip(tree.body, tree.body[1:], strict=False):
        if isinstance(line, ast.Return) and not _is_filler(after):
            return (
                f"`return` on line {line.lineno} ends the function, so line {after.lineno} never "
                "runs. Use one `return`, at the end, with the whole answer on the same line."
            )
    if any(isinstance(line, ast.FunctionDef) and line.name == tree.name for line in tree.body):
        return f"There is a second `def {tree.name}` inside the first. Keep only one `def` line."
    return None


def _is_filler(line: ast.stmt) -> bool:
    is_constant = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
    return is_constant or isinstance(line, ast.Pass)


def outside_names(function: Any) -> list[str]:
    """The names that the function takes from the notebook."""
    return sorted(loaded(function.__code__, "LOAD_GLOBAL")) if inspect.isfunction(function) else []


def loaded(code: types.CodeType, how: str) -> set[str]:
    """The names in the instructions that match `how`, in this code and any inside it."""
    steps = [step.argval for step in dis.get_instructions(code) if re.search(how, step.opname)]
    names = {name for step in steps for name in (step if isinstance(step, tuple) else [step])}
    return names.union(*(loaded(c, how) for c in code.co_consts if isinstance(c, types.CodeType)))


def with_pieces(names: Iterable[str]) -> list[str]:
    """The exercises among these names, after all those that their solutions call."""
    own = [name for name in names if name in TASKS]
    pieces = [piece for name in own for piece in with_pieces(outside_names(TASKS[name].solution))]
    return list(dict.fromkeys([*pieces, *own]))
