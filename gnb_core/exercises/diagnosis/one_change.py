"""Find one small change that makes a learner's function pass.

A change that is found has been run on every case, so the advice is known to work. The tests make
the same changes to the solutions, to find cases that are too weak.
"""

import ast
import copy
import re
import types
import warnings
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from typing import Any, NamedTuple

from gnb_core.exercises.diagnosis.rewrites import REWRITES
from gnb_core.exercises.task import Function

MOST_CHANGES = 2000  # about a second
_BRACKETS = "Python does `**` first, then `*` and `/`, and then `+` and `-`, from left to right."
_NO_CODE = ("returns", "annotation", "format_spec")
_DOES_NOTHING = r" to `((.+) = \2|.+ [-+]= 0|.+ [*/]= 1)`"
_TESTS_ONE_LETTER = r" to `[^`]*\]\.is\w+`"  # `text[-1].isdigit()` passes, but only by luck
_CLOSES = "It matters where the bracket closes."
_TWO_NUMBERS = "`Fraction` takes the numerator and the denominator, with a comma between them."
SIGNS: list[list[type]] = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div],
    [ast.Eq, ast.NotEq, ast.Gt, ast.GtE, ast.Lt, ast.LtE, ast.In, ast.NotIn],
    [ast.And, ast.Or],
]


class Place(NamedTuple):
    """An expression or a one-line statement, where it stands in the tree, and its text."""

    parent: Any
    field: str
    node: Any
    text: str


class Change(NamedTuple):
    """New values for fields of nodes. `advice` tells a learner how to make the same change."""

    edits: list[tuple[Any, str, Any]]
    advice: str


def find_repair(
    tree: ast.FunctionDef,
    source: list[str],
    home: dict[str, Any],
    passes: Callable[[Function], bool],
    flags: list[str],
) -> str | None:
    """The advice of the first change after which the function passes.

    flags: the variables that hold True or False. Adding one to a count works, but teaches nothing.
    """
    tricks = [_TESTS_ONE_LETTER, *(rf"\+= 1` to `[^`]*\+= [^`]*\b{re.escape(x)}\b" for x in flags)]
    for advice, function in islice(mutants(tree, source, home), MOST_CHANGES):
        if not re.search("|".join(tricks), advice) and passes(function):
            return f"One change makes your function pass. {advice}".strip()
    return None


def mutants(
    tree: ast.FunctionDef, source: list[str], home: dict[str, Any]
) -> Iterator[tuple[str, Function]]:
    """Each small change in words, with the changed function, which lives in `home`.

    source: the lines of the cell that `tree` was read from.
    """
    safe = _in_exponents(tree) | {argument.arg for argument in tree.args.args}
    for edits, advice in _changes(tree, source):
        before = [(node, field, getattr(node, field)) for node, field, _ in edits]
        try:
            for edit in edits:
                setattr(*edit)
            if _in_exponents(tree) - safe:  # a total in an exponent can grow too large to calculate
                continue
            with warnings.catch_warnings(action="ignore"):
                module = compile(ast.Module([tree], []), "<repair>", "exec")
        except (SyntaxError, ValueError, TypeError):
            continue
        finally:
            for edit in before:
                setattr(*edit)
        code = [c for c in module.co_consts if isinstance(c, types.CodeType)][-1]
        yield advice, types.FunctionType(code, home)


def _in_exponents(tree: ast.AST) -> set[str]:
    powers = [n for n in ast.walk(tree) if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Pow)]
    return {n.id for power in powers for n in ast.walk(power.right) if isinstance(n, ast.Name)}


def _changes(tree: ast.FunctionDef, source: list[str]) -> Iterator[Change]:
    nodes = [tree, *(node for line in tree.body for node in ast.walk(line))]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    arguments = [argument.arg for argument in tree.args.args]
    names = {"ARGUMENT": arguments, "NAME": list(dict.fromkeys([*arguments, *stored]))}
    blocks = [
        (node, field) for node in nodes for field in ("body", "orelse") if _block(node, field)
    ]
    for node, field in blocks:
        yield from _moves(node, field)
    # Removals come before replacements, so that no line is changed into one that does nothing.
    for node, field in blocks:
        for line in _block(node, field):
            if not _block(line, "body"):
                rest = [other for other in _block(node, field) if other is not line]
                also = "" if rest else ", and the `else:` above it"
                yield Change([(node, field, rest)], f"Remove {_named(line)}{also}.")
    places = [place for node in nodes for place in _places(node)]
    for name in sorted({p.text for p in places if isinstance(p.node, ast.Name)} - {*names["NAME"]}):
        uses = [place for place in places if place.text == name]
        for own in arguments if all(place.field != "func" for place in uses) else []:
            edits = [_edit(use, _parsed(own, like=use.node)) for use in uses]
            yield Change(edits, f"Use `{own}` in place of `{name}`.")
    for place, new, why in _replacements(places, names):
        if not re.search(_DOES_NOTHING, instruction := _instruction(place, new, source)):
            yield Change([_edit(place, new)], f"{instruction} {why}")
        # The same fault is often typed twice.
        twins = [other for other in places if other.text == place.text]
        if twins[1:] and place is twins[0] and place.text not in names["NAME"]:
            advice = f"Change every `{_typed(place.node, source)}` to `{ast.unparse(new)}`. {why}"
            yield Change([_edit(twin, new) for twin in twins], advice)


def _replacements(
    places: list[Place], names: dict[str, list[str]]
) -> Iterator[tuple[Place, Any, str]]:
    """Each place, with a node to put there and the reason."""
    for place in sorted(places, key=lambda place: place.field == "target"):
        yield from ((place, new, why) for new, why in _rearranged(place.node))
    for place in places:
        if isinstance(place.node, ast.BinOp) and not isinstance(place.parent, ast.BinOp):
            for text, why in _retyped(place.text):
                if new := _parsed(text, like=place.node):
                    yield place, new, why
    for pattern, template, why in REWRITES:
        word = next((word for word in names if word in template), "")
        for place in places:
            if found := re.fullmatch(pattern, place.text):
                for name in names.get(word, [""]):
                    text = found.expand(template.replace(word, name))
                    if text != place.text and (new := _parsed(text, like=place.node)):
                        yield place, new, why


def _block(node: ast.AST, field: str) -> list[Any]:
    lines = getattr(node, field, None)
    return lines if isinstance(lines, list) else []


def _named(line: ast.stmt) -> str:
    return f"line {line.lineno}, `{ast.unparse(line).splitlines()[0]}`"


def _moves(node: ast.AST, field: str) -> Iterator[Change]:
    """Move a line into or out of a loop or an `if`."""
    lines = _block(node, field)
    for i, outer in enumerate(lines):
        if not isinstance(outer, ast.For | ast.While | ast.If):
            continue
        word, before, after = type(outer).__name__.lower(), lines[:i], lines[i + 1 :]
        where = f"the `{word}` on line {outer.lineno}"
        side = "orelse" if outer.orelse else "body"
        inner, options = _block(outer, side), []
        for cut in range(1, len(inner)):
            rest = ", and the lines under it in that block" if inner[cut + 1 :] else ""
            advice = f"Move {_named(inner[cut])}{rest}, left so that it starts under {where}."
            options.append((before, inner[:cut], inner[cut:] + after, advice))
        for line in inner if side == "body" else []:
            advice = f"Move {_named(line)}, above {where}, so that it runs only once."
            options.append(([*before, line], [x for x in inner if x is not line], after, advice))
        if after:
            advice = f"Move {_named(after[0])}, four spaces right, so that it is inside {where}."
            options.append((before, [*inner, after[0]], after[1:], advice))
        for line in before if side == "body" and word != "if" else []:
            advice = f"Move {_named(line)}, just inside {where}, so that it runs on every pass."
            options.append(([x for x in before if x is not line], [line, *inner], after, advice))
        for above, inside, below, advice in options:
            block = [*above, _with(outer, **{side: inside}), *below]
            yield Change([(node, field, block)], advice)
        if word == "if" and not outer.orelse:
            advice = f"Remove {_named(outer)}, and move the lines under it four spaces left."
            yield Change([(node, field, [*before, *inner, *after])], advice)


def _places(parent: ast.AST) -> Iterator[Place]:
    """Each expression or one-line statement directly under a node."""
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            is_code = isinstance(node, ast.expr | ast.Assign | ast.AugAssign | ast.Expr | ast.Break)
            is_idle = isinstance(parent, ast.Expr) and not isinstance(node, ast.Call)
            is_fixed = isinstance(parent, ast.JoinedStr) or field in _NO_CODE
            if is_code and not is_idle and not is_fixed:
                yield Place(parent, field, node, ast.unparse(node))


def _retyped(text: str) -> Iterator[tuple[str, str]]:
    """The calculation with one more pair of brackets, or with one sign typed differently."""
    parts = re.split(r"( (?:[-+*/]|\*\*) )", text)
    for i, j in combinations(range(0, len(parts), 2)[:12], 2):
        yield "".join([*parts[:i], "(", *parts[i : j + 1], ")", *parts[j + 1 :]]), _BRACKETS
    for i in range(1, len(parts), 2):
        for sign in [" + ", " - ", " * ", " / "] + [" ** "] * parts[i + 1].startswith("2"):
            if sign != parts[i]:
                yield "".join([*parts[:i], sign, *parts[i + 1 :]]), ""


def _rearranged(old: Any) -> Iterator[tuple[Any, str]]:
    """The same parts with another sign, other brackets, or in another order."""
    if isinstance(old, ast.BinOp):
        left, right = old.left, old.right
        if isinstance(left, ast.Call) and len(left.args) == 1:
            yield _with(left, args=[_with(old, left=left.args[0])]), _CLOSES
        if isinstance(old.op, ast.BitXor) or ast.unparse(right) in ("2", "0.5"):
            yield _with(old, op=ast.Pow()), "A power is written with `**`."
        if not isinstance(old.op, ast.Pow):
            yield _with(old, left=right, right=left), ""
        yield from [(left, ""), (right, "")]
        yield from ((_with(old, op=sign()), "") for sign in SIGNS[0])
    if isinstance(old, ast.Call) and len(old.args) == 1 and isinstance(old.args[0], ast.BinOp):
        if ast.unparse(old.func) == "Fraction":
            yield _with(old, args=[old.args[0].left, old.args[0].right]), _TWO_NUMBERS
        yield _with(old.args[0], left=_with(old, args=[old.args[0].left])), _CLOSES
    if isinstance(old, ast.Compare):
        yield from ((_with(old, ops=[sign(), *old.ops[1:]]), "") for sign in SIGNS[1])
    if isinstance(old, ast.BoolOp):
        yield from ((_with(old, op=sign()), "") for sign in SIGNS[2])
    if isinstance(old, ast.Expr) and not isinstance(old.value, ast.Constant):
        yield ast.copy_location(ast.Return(old.value), old), ""
    for field in "args", "elts":
        for i, j in combinations(range(len(_block(old, field)[:4])), 2):
            items = list(_block(old, field))
            items[i], items[j] = items[j], items[i]
            yield _with(old, **{field: items}), "The order matters."


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _parsed(text: str, like: ast.AST) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            (line,) = ast.parse(text).body
    except (SyntaxError, ValueError):
        return None
    return line if isinstance(like, ast.stmt) else isinstance(line, ast.Expr) and line.value


def _edit(place: Place, new: Any) -> tuple[Any, str, Any]:
    value = getattr(place.parent, place.field)
    value = [new if x is place.node else x for x in value] if isinstance(value, list) else new
    return place.parent, place.field, value


def _instruction(place: Place, new: Any, source: list[str]) -> str:
    old, number = place.node, place.node.lineno
    if isinstance(old, ast.expr):  # it can occur twice in a line, so show the code around it
        old, field, value = _edit(place, new)
        new = _with(old, **{field: value})
    before, after = _typed(old, source), ast.unparse(new).strip().splitlines()[0]
    after = re.sub(r"\b(sum|max|min|prod)\(\((.+ for \w+ in \w+)\)\)", r"\1(\2)", after)
    return f"In line {number}, change `{before}` to `{'el' * before.startswith('elif ')}{after}`."


def _typed(node: Any, source: list[str]) -> str:
    """A node as the learner typed it. Of a loop or an `if`, only the first line."""
    if hasattr(node, "lineno") and (node.lineno == node.end_lineno or _block(node, "body")):
        end = None if _block(node, "body") else node.end_col_offset
        return source[node.lineno - 1].encode()[node.col_offset : end].decode().strip()
    return ast.unparse(node).strip()
