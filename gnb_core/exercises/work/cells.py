"""A learner's code cells, and the lines in them that one function needs."""

import ast
import builtins
import dis
import functools
import re
import types
import warnings
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from gnb_core.exercises.functions import loaded
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.task import Task

CHANGERS = {"add", "append", "extend", "insert", "pop", "remove", "setdefault", "sort", "update"}


@dataclass(frozen=True, eq=False)
class Line:
    """One statement at a cell's left margin, with the lines that are indented under it."""

    node: ast.stmt
    cell: "Cell"

    @property
    def text(self) -> str:
        decorators = (f"@{ast.unparse(d)}\n" for d in getattr(self.node, "decorator_list", []))
        return f"{''.join(decorators)}{ast.get_source_segment(self.cell.python, self.node)}"

    @functools.cached_property
    def code(self) -> types.CodeType:
        return _compiled(ast.Module([self.node], []), self.cell.file)

    @functools.cached_property
    def reads(self) -> set[str]:
        return loaded(self.code, "LOAD_GLOBAL|LOAD_NAME")

    @functools.cached_property
    def binds(self) -> set[str]:
        steps = dis.get_instructions(self.code)
        return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}

    @functools.cached_property
    def changes(self) -> set[str]:
        """The lists, dicts and sets that the line changes, as `TABLE["a"] = 1` does."""
        nodes = [] if isinstance(self.node, ast.FunctionDef) else ast.walk(self.node)
        return {
            node.value.id
            for node in nodes
            if isinstance(node, ast.Subscript | ast.Attribute)
            and isinstance(node.value, ast.Name)
            and (isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in CHANGERS)
        }

    def defines(self, name: str) -> bool:
        """Whether the line makes a function of this name, by `def`, `import` or `name = other`."""
        match self.node:
            case ast.FunctionDef(name=defined):
                return defined == name
            case ast.Assign([ast.Name(target)], ast.Lambda() | ast.Name() | ast.Attribute()):
                return target == name
            case ast.ImportFrom():
                return name in self.binds
        return False


@dataclass(frozen=True)
class Cell:
    """A cell's text as typed. `translate` turns a notebook's own syntax into Python."""

    text: str
    file: str = "<cell>"
    translate: Callable[[str], str] = str

    @functools.cached_property
    def python(self) -> str:
        return self.translate(self.text) if _fault(self.text, self.file) else self.text

    @functools.cached_property
    def fault(self) -> SyntaxError | None:
        """Why Python cannot read the cell, if it cannot."""
        if (error := _fault(self.python, self.file)) and error.lineno:
            error.text = self.line(error.lineno)
        return error

    def line(self, number: int) -> str:
        return "".join(self.text.split("\n")[number - 1 : number]).strip()

    @functools.cached_property
    def lines(self) -> list[Line]:
        with warnings.catch_warnings(action="ignore"):
            return [] if self.fault else [Line(node, self) for node in ast.parse(self.python).body]

    def seems_to_define(self, name: str) -> bool:
        """Go by the text alone, so that a first line with a mistake in it is known too."""
        header = rf"(?im)^([ \t]*def\w*[ \t]*{name}\b|(de\w*[ \t]+)?{name}[ \t]*\([\w, ]*\):)"
        return bool(re.search(header, self.text)) or (name in TASKS and self.has_blank(TASKS[name]))

    def has_blank(self, task: Task) -> bool:
        """Whether the cell started as this task's blank, going by its docstring."""
        return _description(task) in self.text

    def new_name(self, task: Task) -> str | None:
        """The name that the learner gave to this task's blank in place of its own."""
        if not self.has_blank(task) or any(line.defines(task.name) for line in self.lines):
            return None
        functions = (line.node for line in self.lines if isinstance(line.node, ast.FunctionDef))
        described = (f for f in functions if _description(task) in (ast.get_docstring(f) or ""))
        return next((function.name for function in described), None)


def empty_start(text: str) -> int:
    """How many empty lines a cell starts with. IPython drops them, but the editor counts them."""
    return text[: len(text) - len(text.lstrip())].count("\n")


def _description(task: Task) -> str:
    return str(task.solution.__doc__).splitlines()[0]


def _compiled(source: str | ast.Module, file: str) -> types.CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(source, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def _fault(source: str, file: str) -> SyntaxError | None:
    try:
        _compiled(source, file)
    except SyntaxError as error:
        return error
    except ValueError as error:  # a character that no source code may hold
        return SyntaxError(str(error))
    return None


def needs(
    lines: Sequence[Line], function: Line, until: Line, fetched: Collection[str] = ()
) -> tuple[list[Line], set[str]]:
    """The lines that the function needs, in order, and the names that none of them makes.

    A name means what it meant once the line `until` had run. If nothing had made it by then, it
    means what a later line makes of it. The `fetched` names come from the function's own cell or
    from nowhere.
    """
    end = lines.index(until) + 1
    kept, waiting, missing = set[int](), [lines.index(function)], set[str]()
    while waiting:
        if (here := waiting.pop()) in kept:
            continue
        kept.add(here)
        # A function looks its names up when it is called, and any other line at once.
        stop = end if any(map(lines[here].defines, lines[here].binds)) else here
        for name in lines[here].reads - function.binds:
            makers = [
                i
                for i, line in enumerate(lines)
                if name in line.binds and (name not in fetched or line.cell is function.cell)
            ]
            if earlier := [i for i in makers if i < stop]:
                waiting.append(earlier[-1])
                if not isinstance(lines[earlier[-1]].node, ast.Import):
                    waiting += [i for i in range(earlier[-1], stop) if name in lines[i].changes]
            elif not hasattr(builtins, name) and (name in TASKS or not makers):
                missing.add(name)
            elif not hasattr(builtins, name):
                waiting.append(makers[0])
    if missing - TASKS.keys():
        kept |= {i for i, line in enumerate(lines) if re.match(r"from \S+ import \*", line.text)}
    return [lines[i] for i in sorted(kept)], missing
