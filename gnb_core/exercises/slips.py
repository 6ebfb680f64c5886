"""Mistakes that a learner can make in any task, read from their code."""

import ast
import builtins
import dis
import inspect
import linecache
import re
import types
import warnings
from collections.abc import Iterator
from typing import Any

from gnb_core.exercises.attempt import LIBRARIES, Attempt
from gnb_core.exercises.error_words import NONE_FROM
from gnb_core.exercises.errors import wrong_argument
from gnb_core.exercises.task import TASKS, Task

PRINTS = (
    "Your function uses `print`, but it returns nothing. A function that prints its answer only "
    "shows it on the screen. Use `return` to give the answer to the code that called the function."
)
NO_RETURN = (
    "Your function returns nothing: it ends without reaching a `return` with a value. Its last "
    "step must be `return` and the answer, on one line."
)
RETURNS_NONE = f"The value after your `return` is `None`, which means no value. {NONE_FROM}"
CHANGES_INPUT = (
    "Your function changes its argument `{0}`, so every later cell would see the change. Build a "
    "new list or dict, or work on a copy. `other = {0}` makes no copy, but `{0}.copy()` does."
)
ONE_PASS = (
    "Your function returns from inside its loop, so the loop stops after one pass. Collect the "
    "result in the loop. Then `return` it after the loop, with `return` starting under `for`."
)
LESSON_WORDS = {"setosa", "versicolor", "virginica", "yes", "no"}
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
    return is_idle and not (tree and _hidden_code(tree))


def _hidden_code(tree: ast.FunctionDef) -> str | None:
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


def no_answer(function: Any, run: Attempt) -> str:
    """Why a call gave None."""
    tree = definition(function)
    if tree and (message := _hidden_code(tree)):
        return message
    returns = [n for n in ast.walk(tree) if isinstance(n, ast.Return) and n.value] if tree else []
    last = [ast.unparse(line) for line in returns if line.lineno == run.last_line]
    if last and "print(" not in last[0]:
        return RETURNS_NONE
    if returns and not last:
        return (
            f"In the case below, your function ends without reaching the `return` on line "
            f"{returns[-1].lineno}, so it returns nothing. Check the condition or loop around it."
        )
    if run.printed:
        return PRINTS
    # Without the code's text, a `return` that gave None looks the same as no `return`.
    return (
        NO_RETURN if tree else f"Your function returns nothing. End it with `return`. {NONE_FROM}"
    )


def observations(task: Task, function: Any, run: Attempt, runs: list[Attempt]) -> Iterator[str]:
    """What is true of the code and is likely to be a fault, with the likeliest first."""
    if not inspect.isfunction(function):
        return
    tree = definition(function)
    found = [borrowed_data(function), *([_hidden_code(tree), *_overwritten(tree)] if tree else [])]
    if not run.error:
        found += [ONE_PASS if returns_inside_loop(function) else None]
        found += [wrong_argument(*call) for call in run.trace.calls.items()]
        found += [unused_argument(function)]
    found += _typed_in(task, tree) if tree else []
    if tree and not run.error:
        found += [*_never_true(tree, runs), *_loops(tree, run), *_never_read(tree)]
    yield from filter(None, found)


def _never_true(tree: ast.FunctionDef, runs: list[Attempt]) -> Iterator[str]:
    """Conditions that were false every time. A guard against empty input should be."""
    ran = {number for run in runs for number in run.trace.lines}
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and node.lineno in ran and node.body[0].lineno not in ran:
            is_guard = re.search(r"== (0|\[\])|^not |len\(|None", ast.unparse(node.test))
            if not is_guard:
                yield (
                    f"The condition on line {node.lineno}, `{ast.unparse(node.test)}`, was never "
                    "true in any case. Check what it compares, and any capital letters or quotes."
                )


def _never_read(tree: ast.FunctionDef) -> Iterator[str]:
    """Results that are calculated and then not used."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    for node in ast.walk(tree):
        text = ast.unparse(node) if isinstance(node, ast.Assign | ast.Expr) else ""
        if (found := re.match(r"(\w+) = ", text)) and found[1] not in read:
            yield f"Your function sets `{found[1]}`, but its answer does not use it."
        if (found := re.match(r"(\w+)\(", text)) and found[1] in {"float", "sorted", *TASKS}:
            yield f"The result of `{text}` is lost. Store it in a variable, with `=`."


def _overwritten(tree: ast.FunctionDef) -> Iterator[str]:
    """Arguments that are replaced before they are read."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    for argument in tree.args.args:
        uses = [name for name in names if name.id == argument.arg]
        first = min(uses, key=lambda n: (n.lineno, isinstance(n.ctx, ast.Store)), default=None)
        if first and isinstance(first.ctx, ast.Store):
            yield (
                f"Line {first.lineno} gives `{first.id}` a new value, so the value that your "
                "function was given is lost. Remove that line, or use another name there."
            )


def _loops(tree: ast.FunctionDef, run: Attempt) -> Iterator[str]:
    """Loops that end early, or that are nested where they should run together."""
    arguments = {argument.arg for argument in tree.args.args}
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.For)):
        for inner in ast.walk(loop):
            is_last = isinstance(inner, ast.Return) and inner.lineno == run.last_line
            if is_last and not isinstance(run.value, tuple):
                yield (
                    f"Your function returned on line {run.last_line}, inside the loop, and that "
                    "ends the loop. If the answer needs every item, put `return` after the loop, "
                    "starting under `for`."
                )
            both = {ast.unparse(n.iter) for n in (loop, inner) if isinstance(n, ast.For)}
            if len(both) == 2 and both == arguments:
                yield (
                    f"The loop on line {loop.lineno} and the loop inside it combine every item of "
                    "one list with every item of the other. To pair the items at the same "
                    "position, use one loop over `zip(first, second)`."
                )


def _typed_in(task: Task, tree: ast.FunctionDef) -> Iterator[str]:
    """Words and numbers that are in the learner's code, but are no part of the method."""
    usual = {0, 1, 2, 0.5, *map(float, re.findall(r"\d+\.?\d*", task.source))}
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names = (names | set(task.parameters)) - set(re.findall(r'"(\w+)"', task.source))
    rounding = {
        node.args[-1]
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) == "round"
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node not in rounding:
            is_number = isinstance(node.value, int | float) and node.value not in usual
            if node.value in names:
                yield (
                    f"Line {node.lineno} has `{node.value!r}` in quotes, so it is that text. For "
                    f"the value of your variable, write `{node.value}` without quotes."
                )
            if is_number or node.value in LESSON_WORDS:
                yield (
                    f"Line {node.lineno} has `{node.value!r}` typed in. The check uses other data "
                    "than the lesson's example. If this value comes from the example, get it from "
                    "the arguments instead."
                )


def returns_inside_loop(function: Any) -> bool:
    """Whether a `for` loop has no way back to its top, because it returns on its first pass."""
    steps = list(dis.get_instructions(function)) if inspect.isfunction(function) else []
    jumps = [step.argval for step in steps if "JUMP_BACKWARD" in step.opname]
    return any(step.opname == "FOR_ITER" and step.offset not in jumps for step in steps)


def outside_names(function: Any) -> list[str]:
    """The names that the function takes from the notebook."""
    return sorted(loaded(function.__code__, "LOAD_GLOBAL")) if inspect.isfunction(function) else []


def borrowed_data(function: Any, kinds: Any = list | dict | int | float | str) -> str | None:
    """Say so if the function reads a variable of the notebook's, in place of an argument."""
    for name in outside_names(function):
        value = function.__globals__.get(name)
        is_other = name.isupper() or hasattr(builtins, name)  # a constant, or a hidden function
        if (isinstance(value, kinds) or hasattr(type(value), "iloc")) and not is_other:
            own = function.__code__.co_varnames[: function.__code__.co_argcount]
            return (
                f"Your function reads `{name}` from elsewhere in the notebook, and the check does "
                f"not set that. Start from the arguments ({', '.join(f'`{a}`' for a in own)}), "
                "and make every other variable inside the function."
            )
    return None


def unused_argument(function: Any) -> str | None:
    """Say so if the function never looks at one of its arguments."""
    if inspect.isfunction(function):
        code = function.__code__
        used = loaded(code, "LOAD_FAST|LOAD_DEREF|STORE_FAST_LOAD")
        for name in code.co_varnames[: code.co_argcount]:
            if name not in used:
                return f"Your function never uses its argument `{name}`, but the answer needs it."
    return None


def loaded(code: types.CodeType, how: str) -> set[str]:
    """The names in the instructions that match `how`, in this code and any inside it."""
    steps = [step.argval for step in dis.get_instructions(code) if re.search(how, step.opname)]
    names = {name for step in steps for name in (step if isinstance(step, tuple) else [step])}
    return names.union(*(loaded(c, how) for c in code.co_consts if isinstance(c, types.CodeType)))
