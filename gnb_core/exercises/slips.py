"""Slips that a learner can make in any task, read from their code and from its errors."""

import dis
import inspect
import re
import types
from typing import Any

from gnb_core.exercises.lessons import TASKS

PRINTS = (
    "Your function prints its answer but does not return it. `print` shows a value to you; "
    "`return` hands it to the code that asked for it."
)
NO_RETURN = (
    "Your function returns nothing. End it with `return` and the answer. `append`, `sort` and "
    "`shuffle` change a list but return nothing, so give them a line of their own."
)
CHANGES_INPUT = (
    "Your function changes the data that it was given, so every later cell would see the change. "
    "Build a new list or dict, or work on a copy."
)
ROUNDS = "Your answer is rounded. Return every digit, and round only when you show a number."
NEAR = (
    "Your answer is very close. Do not round along the way, and take constants from `math`, "
    "such as `math.pi` and `math.exp`, rather than typing their digits."
)
ONE_PASS = (
    "Your function returns from inside its loop, so the loop stops after one pass. "
    "Move `return` left, to line up with `for`."
)
NOT_IRIS = (
    "The check uses other tables than Iris, with other classes and numbers of features, so do not "
    "type in a species or a 4."
)
IMPORTS = {"math": "math", "random": "random", "np": "numpy as np", "pd": "pandas as pd"}
ERRORS = {
    r"UnboundLocalError": "A variable is used before it has a value. If it has the name of a "
    "function that you call, as in `mean = mean(values)`, rename it.",
    r"TypeError.* for \^": "In Python, `^` is not a power. Write `**`.",
    r"TypeError.*'(int|float)' and 'str'|TypeError.*'str' and '(int|float)'": "Text has got into "
    "your arithmetic. A row ends with its class, and a loop over a dict gives its keys; "
    f"`.values()` gives the numbers. {NOT_IRIS}",
    r"TypeError.*not callable": "Something that is not a function is followed by brackets. Is a "
    "`*` missing, or has a variable taken a function's name?",
    r"AttributeError: 'list' object has no attribute '(items|values|keys)'": "A list has gone "
    "where a dict is needed. Check what each function takes.",
    r"RecursionError": "A function calls itself without end. Did you mean to call another one?",
    r"KeyError": f"A dict has no such key. Give a key a value before adding to it. {NOT_IRIS}",
    r"IndexError": f"That position is past the end. Positions count from 0. {NOT_IRIS}",
    r"ValueError: could not convert string": f"The class cannot become a number. {NOT_IRIS}",
}
# What a body of nothing but a docstring, `pass`, `...` or `return ...` compiles to.
_EMPTY = {"RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_CONST", "RETURN_VALUE"}


def explain_error(error: BaseException) -> str | None:
    """What usually lies behind this error, if it is a common one."""
    if isinstance(error, NameError) and error.name in TASKS:
        name = error.name
        return f'This notebook has no `{name}` yet. Fetch it with `{name} = gnb.use("{name}")`.'
    if isinstance(error, NameError) and error.name in IMPORTS:
        return f"Put `import {IMPORTS[error.name]}` above your function."
    if isinstance(error, NameError) and error.name in ("sqrt", "exp", "log", "pi"):
        return f"Write `math.{error.name}`, with `import math` above your function."
    text = f"{type(error).__name__}: {error}"
    return next((advice for sign, advice in ERRORS.items() if re.match(sign, text)), None)


def is_blank(function: Any) -> bool:
    """Whether the function's body does nothing at all."""
    return inspect.isfunction(function) and all(
        step.opname in _EMPTY and (step.argval in (None, ...) or step.opname == "RESUME")
        for step in dis.get_instructions(function)
    )


def returns_inside_loop(function: Any) -> bool:
    """Whether a `for` loop has no way back to its top, because it returns on its first pass."""
    steps = list(dis.get_instructions(function)) if inspect.isfunction(function) else []
    jumps = [step.argval for step in steps if "JUMP_BACKWARD" in step.opname]
    return any(step.opname == "FOR_ITER" and step.offset not in jumps for step in steps)


def outside_names(function: Any) -> list[str]:
    """The names that the function takes from the notebook."""
    return sorted(loaded(function.__code__, "LOAD_GLOBAL")) if inspect.isfunction(function) else []


def borrowed_data(function: Any) -> str | None:
    """Say so if the function reads a list or dict of the notebook's, in place of an argument."""
    for name in outside_names(function):
        if isinstance(function.__globals__.get(name), list | dict):
            return (
                f"Your function reads `{name}` from elsewhere in the notebook, which ties it to "
                "that data. Work from its arguments alone."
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
