"""Mistakes that a learner can make in any task, read from their code."""

import ast
import builtins
import inspect
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from numbers import Number
from operator import length_hint
from typing import Any, NamedTuple

from gnb_core.exercises.attempt import Attempt
from gnb_core.exercises.diagnosis.error_words import NONE_FROM
from gnb_core.exercises.diagnosis.errors import without_asides, wrong_argument
from gnb_core.exercises.functions import definition, hidden_code, loaded, outside_names
from gnb_core.exercises.showing import kind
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
ONLY_RETURNS = r"float|int|sorted|sum|len|max|min|abs|round|math\.\w+|.+\.(split|get|count|inv_cdf)"
ONE_NUMBER = r"\b(exp|sqrt|append|inv_cdf)$"  # functions that take a single value
LESSON_WORDS = {"setosa", "versicolor", "virginica", "yes", "no"}


def decimal_comma(tree: ast.FunctionDef) -> str | None:
    """Say so if a number is typed as `0,5`, which Python reads as two values."""
    lines = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
    unpacked = [line.value for line in lines if isinstance(line.targets[0], ast.Tuple)]
    for node in ast.walk(tree):
        items = node.elts if isinstance(node, ast.Tuple) and node not in unpacked else []
        if isinstance(node, ast.Call) and re.search(ONE_NUMBER, ast.unparse(node.func)):
            items = node.args
        for left, right in pairwise(items):
            whole = re.search(r"(?<![\w.])\d+$", ast.unparse(left))
            part = re.match(r"(5|\d\d+)(?![\w.])", ast.unparse(right))
            if whole and part and right.col_offset - 1 == left.end_col_offset:
                return (
                    f"Line {right.lineno} has `{whole[0]},{part[0]}`, which Python reads as two "
                    f"values. Write decimals with a point: `{whole[0]}.{part[0]}`."
                )
    return None


def broken_line(tree: ast.FunctionDef) -> str | None:
    """Say so if a calculation goes on in a new line, which Python reads as a separate one."""
    for node in ast.walk(tree):
        lines = getattr(node, "body", None)
        for above, line in pairwise(lines if isinstance(lines, list) else []):
            sign = ast.unparse(line)[0] if isinstance(line, ast.Expr) else ""
            # At the end of the function, a line such as `-x` more likely lacks its `return`.
            is_answer = line is tree.body[-1] and not isinstance(above, ast.Return)
            is_open = isinstance(above, ast.Assign | ast.AugAssign | ast.Return)
            if sign in ("+", "-") and is_open and not is_answer:
                return (
                    f"Line {line.lineno} starts with `{sign}`, but Python does not join it to the "
                    "line above. Write the whole calculation on one line."
                )
    return None


def no_answer(function: Any, run: Attempt) -> str:
    """Why a call gave None."""
    tree = definition(function)
    if tree and (message := hidden_code(tree)):
        return message
    returns = [n for n in ast.walk(tree) if isinstance(n, ast.Return) and n.value] if tree else []
    last = [ast.unparse(line) for line in returns if line.lineno == run.last_line]
    if last and "print(" not in last[0]:
        return without_asides(RETURNS_NONE, ast.unparse(tree) if tree else "")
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
    tree, borrowed = definition(function), borrowed_data(function)
    found = [borrowed.message if borrowed else None]
    if tree:
        found += [hidden_code(tree), *_overwritten(tree), *_lost_results(tree)]
        found += [*_loops(task, tree, run), *_typed_in(task, tree, run), *_denominators(task, tree)]
        found += [*_square_brackets(tree), *_unchanged_items(tree)]
    if tree and not run.error and not borrowed:
        text = ast.unparse(tree)
        found += [wrong_argument(name, given, text) for name, given in run.trace.calls.items()]
        found += [*_misread_methods(tree, run), *_half_comparisons(tree, run)]
        found += [*_never_true(tree, runs), *_never_read(tree)]
    if not run.error and not borrowed:
        found += [
            f"Your function never uses its argument `{name}`, but the answer needs it."
            for name in _unused_arguments(function)[:1]
        ]
    yield from filter(None, found)


def _never_true(tree: ast.FunctionDef, runs: list[Attempt]) -> Iterator[str]:
    """Conditions that were false every time. A guard against empty input should be."""
    ran = {number for run in runs for number in run.trace.lines}
    tests = [node for node in ast.walk(tree) if isinstance(node, ast.If)]
    for node in tests:
        if node.lineno in ran and node.body[0].lineno not in ran:
            is_guard = re.search(r"== (0|\[\])|^not |len\(|None", ast.unparse(node.test))
            advice = "Check what it compares, and any capital letters or quotes."
            if any(above.orelse == [node] for above in tests):
                advice += " Check the condition above it too: this one runs only if that is false."
            if not is_guard:
                yield (
                    f"The condition on line {node.lineno}, `{ast.unparse(node.test)}`, was never "
                    f"true in any case. {advice}"
                )


def _misread_methods(tree: ast.FunctionDef, run: Attempt) -> Iterator[str]:
    """Methods that do something other than what their names suggest to a beginner."""
    code = ast.unparse(tree)
    if found := re.search(r"\.is(digit|numeric|decimal)\(", code):
        yield f"`.is{found[1]}()` is false for `'5.1'`, because the point is not a digit."
    for item, name in re.findall(r"for (\w+) in (\w+)\b", code):
        items = run.variables.get(name)
        has_repeats = isinstance(items, list) and any(items.count(own) > 1 for own in items)
        if has_repeats and f"{name}.index({item})" in code:
            yield (
                f"`{name}.index({item})` gives the first position that holds this value, so it is "
                "wrong when a value repeats."
            )


def _half_comparisons(tree: ast.FunctionDef, run: Attempt) -> Iterator[str]:
    """Conditions such as `a and b == "spam"`, in which `a` is text and is compared with nothing."""
    for node in ast.walk(tree):
        match node:
            case ast.BoolOp(values=[ast.Name(name), ast.Compare(ops=[ast.Eq()]) as other]):
                if isinstance(run.variables.get(name), str):
                    yield (
                        f"In `{ast.unparse(node)}`, `{name}` is not compared with anything. It "
                        f"needs its own test: `{name} == {ast.unparse(other.comparators[0])}`."
                    )


def _unchanged_items(tree: ast.FunctionDef) -> Iterator[str]:
    """Loops that end by giving their variable a new value, as if that changed the list."""
    for loop in ast.walk(tree):
        match loop:
            case ast.For(ast.Name(item), body=[*_, ast.Assign([ast.Name(name)]) as last]):
                if name == item and item in _read(last):
                    yield (
                        f"Line {last.lineno} changes only the variable `{item}`, and not the item "
                        "in the list. Append the new value to a new list."
                    )


def _read(*nodes: ast.AST) -> set[str]:
    names = [name for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _never_read(tree: ast.FunctionDef) -> Iterator[str]:
    """Variables that are set, or filled, and then not used."""
    lines = [ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    reads = [name.id for name in names if isinstance(name.ctx, ast.Load)]
    for node in ast.walk(tree):
        found = isinstance(node, ast.Assign) and re.match(r"(\w+) = ", ast.unparse(node))
        if not found:
            continue
        fills = sum(line.startswith(f"{found[1]}.append(") for line in lines)
        if reads.count(found[1]) == fills and (not fills or found.string.endswith("= []")):
            yield f"Your function {'fills' if fills else 'sets'} `{found[1]}`, but never uses it."


def _lost_results(tree: ast.FunctionDef) -> Iterator[str]:
    """Lines that calculate a value and do nothing with it."""
    for line in ast.walk(tree):
        if isinstance(line, ast.Expr) and line is not tree.body[-1]:
            called = ast.unparse(line.value.func) if isinstance(line.value, ast.Call) else ""
            is_sum = isinstance(line.value, ast.BinOp | ast.Compare | ast.ListComp)
            is_lost = is_sum or called in TASKS or re.fullmatch(ONLY_RETURNS, called)
            if is_lost and not re.search(r"append\(|print\(", text := ast.unparse(line)):
                yield (
                    f"Line {line.lineno} calculates `{text}`, but the result is lost. Store it in "
                    "a variable with `=`, and use that variable afterwards."
                )


def _square_brackets(tree: ast.FunctionDef) -> Iterator[str]:
    """Square brackets that group a calculation, as they may on paper."""
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.Pow | ast.Sub):
            for side in node.left, node.right:
                if isinstance(side, ast.List) and len(side.elts) == 1:
                    yield "Square brackets make a list. In a calculation, use round brackets."


def _denominators(task: Task, tree: ast.FunctionDef) -> Iterator[str]:
    """A division that is followed by a sign which the solution has inside a denominator."""

    def divisions(root: ast.AST) -> list[ast.BinOp]:
        return [n for n in ast.walk(root) if isinstance(n, ast.BinOp) and type(n.op) is ast.Div]

    below = [node.right for node in divisions(ast.parse(task.source))]
    signs = {type(node.op) for node in below if isinstance(node, ast.BinOp)} - {ast.Pow}
    bare = [node for node in divisions(tree) if not isinstance(node.right, ast.BinOp)]
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and node.left in bare and type(node.op) in signs:
            first = bare[bare.index(node.left)].right
            whole = ast.unparse(ast.BinOp(first, node.op, node.right))
            if not re.search(r"\* (math\.e|100)|^2 \*", whole):  # no part of any denominator
                yield (
                    f"Line {node.lineno} divides by `{ast.unparse(first)}` only. To divide by all "
                    f"of `{whole}`, put brackets around it."
                )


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


def _loops(task: Task, tree: ast.FunctionDef, run: Attempt) -> Iterator[str]:
    """Loops that end early, ignore their items, or run over the wrong thing."""
    given = dict(zip((argument.arg for argument in tree.args.args), run.case, strict=False))
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For)]
    for loop in loops:
        start, over = f"The loop on line {loop.lineno}", ast.unparse(loop.iter)
        inside = [node for line in loop.body for node in ast.walk(line)]
        kinds = {type(node) for node in inside}
        if loop.orelse and ast.If in kinds and not kinds & {ast.Break, ast.Return}:
            yield (
                f"Your `else` starts under the `for` on line {loop.lineno}, so it runs once, after "
                "the loop. Move it and its lines to the right, so that `else` starts under `if`."
            )
        if isinstance(end := loop.body[-1], ast.Return) and end.lineno == run.last_line:
            yield f"`return` on line {end.lineno} ends the loop in its first pass."
        elif isinstance(run.value, Number | list | dict) and any(
            isinstance(node, ast.Return) and node.lineno == run.last_line for node in inside
        ):
            yield f"`return` on line {run.last_line} is inside the loop, so it ends the loop."
        names = [node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
        positions = _read(*(node.slice for node in inside if isinstance(node, ast.Subscript)))
        counters = {ast.unparse(node.target) for node in inside if isinstance(node, ast.AugAssign)}
        is_unused = not _read(*loop.body) & {*names} and not positions & counters
        if is_unused and (ast.Subscript in kinds or over in _read(*loop.body)):
            yield f"{start} never uses `{names[0]}`, the variable that changes with each pass."
        for inner in (node for node in inside if isinstance(node, ast.For)):
            is_both = over != ast.unparse(inner.iter) and {over, ast.unparse(inner.iter)} <= {
                *given
            }
            if is_both and "zip(" in task.source:
                yield (
                    f"{start} and the loop inside it combine every item of `{over}` with every "
                    f"item of `{ast.unparse(inner.iter)}`, and not only those at the same position."
                )
    # Two arguments of the same length may both be right to loop over.
    needed = re.search(r"for \w+ in (\w+)[]:]", task.source)
    every = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.comprehension)]
    if needed and needed[1] in given and needed[1] not in _read(*(loop.iter for loop in every)):
        for loop in loops[:1]:
            name = ast.unparse(loop.iter).partition(".")[0]
            if name in given and length_hint(given[name]) != length_hint(given[needed[1]]):
                yield (
                    f"The loop on line {loop.lineno} is over `{name}`. Loop over `{needed[1]}`, to "
                    "get one pass for each of its items."
                )


def _typed_in(task: Task, tree: ast.FunctionDef, run: Attempt) -> Iterator[str]:
    """Words and numbers that are in the learner's code, where the method uses its arguments."""
    usual = {0, 1, 2, 0.5, *map(float, re.findall(r"\d+\.?\d*", task.source))}
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names = (names | set(task.parameters)) - set(re.findall(r'"(\w+)"', task.source))
    rounding = {
        node.args[-1]
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) == "round"
    }
    lacks_argument = bool({argument.arg for argument in tree.args.args} - _read(tree))
    # A whole number that is only added or multiplied is not likely to stand for the data.
    sums = [n for n in ast.walk(tree) if isinstance(n, ast.BinOp) and type(n.op) is not ast.Div]
    terms = [side for node in sums for side in (node.left, node.right)]
    typed: dict[str, None] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node not in rounding:
            is_number = isinstance(node.value, int | float) and node.value not in usual
            if node.value in names:
                yield (
                    f"Line {node.lineno} has `{node.value!r}` in quotes, so it is that text. For "
                    f"the value of your variable, write `{node.value}` without quotes."
                )
            is_general = re.match(r"100$|3\.14|2\.7|99|1000", str(node.value))  # or a start for min
            is_reached = not run.error or isinstance(run.error, LookupError)
            is_term = node in terms and isinstance(node.value, int)
            is_cause = lacks_argument or (
                not is_term and (is_reached or node.lineno == run.last_line)
            )
            if is_cause and ((is_number and not is_general) or node.value in LESSON_WORDS):
                typed[f"`{node.value!r}`"] = None
    if typed:
        yield (
            f"Your function must work for any data, so do not type {' or '.join(typed)} into it. "
            "Get what you need from its arguments."
        )


class Borrowed(NamedTuple):
    name: str
    message: str


def borrowed_data(function: Any) -> Borrowed | None:
    """Say so if the function reads a variable of the notebook's, in place of an argument."""
    for name in outside_names(function):
        value = function.__globals__.get(name)
        is_tool = callable(value) or type(value).__name__ in ("module", "MyFunctions", "NoneType")
        is_constant = name.isupper() or (type(value) is float and value in vars(math).values())
        if is_tool or is_constant or hasattr(builtins, name) or name in TASKS:
            continue
        start = f"Your function reads `{name}`, a variable from elsewhere in the notebook."
        task, unused = TASKS.get(function.__name__), _unused_arguments(function)
        examples = zip(function.__code__.co_varnames, task.cases[0] if task else (), strict=False)
        alike = [own for own, example in examples if kind(example) == kind(value) and own in unused]
        if task and f'"{name}"' in task.source:
            advice = f'For the word itself, use quotes: `"{name}"`.'
        elif len(alike) == 1:
            advice = f"Use `{alike[0]}` in place of `{name}`."
        else:
            own = ", ".join(f"`{name}`" for name in inspect.signature(function).parameters)
            advice = f"Use only its arguments ({own}) and variables that you make inside it."
        return Borrowed(name, f"{start} {advice}")
    return None


def _unused_arguments(function: Any) -> list[str]:
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    used = loaded(code, "LOAD_FAST|LOAD_DEREF|STORE_FAST_LOAD")
    return [name for name in code.co_varnames[: code.co_argcount] if name not in used]
