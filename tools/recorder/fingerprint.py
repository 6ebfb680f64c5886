"""Name a recording after everything that decides its frames, so that it is redrawn only if need be.

That is the values which the picture is built from, the modules that draw it, its positions, and
the libraries' versions. Prose, other cells and other pictures' modules are no part of it.
"""

import ast
import functools
import inspect
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

import joblib  # type: ignore[import-untyped]

import gnb_core
from gnb_core._support.files import shipped
from gnb_core.widgets.live import Live
from tools.recorder.recording import Position

LIBRARIES = ["matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy"]
RECORDER = [Path(__file__).with_name(name) for name in ("frames.py", "recording.py")]


def fingerprint(live: Live, positions: Sequence[Position], lesson_code: Sequence[str]) -> str:
    """Twelve characters that change whenever a frame could."""
    modules, in_lesson = {Live.__module__}, []

    def contents(thing: Any) -> Any:
        if isinstance(thing, functools.partial):
            return contents([thing.func, thing.args, thing.keywords])
        if isinstance(thing, dict):
            return contents(list(thing.items()))
        if isinstance(thing, list | tuple):
            return [*map(contents, thing)]
        if not inspect.isfunction(thing):
            modules.add(type(thing).__module__)
            return joblib.hash(thing)
        function = inspect.unwrap(thing)
        if not _is_ours(function.__module__):
            in_lesson.append(function)
            return function.__qualname__
        modules.add(function.__module__)
        held = [cell.cell_contents for cell in function.__closure__ or ()]
        place = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        return contents([place, held, function.__defaults__])

    inputs = [contents(live.build), list(live.controls), list(live.scene), repr(positions)]
    inputs.append(repr([control.value for control in live.controls.values()]))
    reached = _reached(modules)
    files = [Path(inspect.getfile(import_module(name))) for name in reached]
    if in_lesson:  # a function written in a cell could use anything
        inputs.append(list(lesson_code))
        files = [*Path(gnb_core.__file__).parent.rglob("*.py")]
    if in_lesson or "gnb_core.datasets" in reached:
        files += [path for path in shipped("data").rglob("*") if path.is_file()]
    sources = [path.read_bytes() for path in [*RECORDER, *sorted(files)]]
    return joblib.hash([inputs, sources, [*map(version, LIBRARIES)]])[:12]


def _is_ours(module: str | None) -> bool:
    return str(module).partition(".")[0] == gnb_core.__name__


def _reached(modules: set[str]) -> set[str]:
    """Those of the course's modules that are among these, or that these use in any way."""
    reached: set[str] = set()
    while modules := set(filter(_is_ours, modules)) - reached:
        reached |= modules
        modules = {used.__name__ for name in modules for used in _used(import_module(name)) if used}
    return reached


def _used(module: ModuleType) -> Iterator[ModuleType | None]:
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Import):
            yield from (import_module(alias.name) for alias in node.names if _is_ours(alias.name))
        elif isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), module.__package__)
            if _is_ours(name):
                yield (source := import_module(name))
                yield from (inspect.getmodule(getattr(source, a.name, None)) for a in node.names)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            # A package such as `plots` imports a module only when a name from it is asked for.
            package = vars(module).get(node.value.id)
            if inspect.ismodule(package) and _is_ours(package.__name__):
                yield inspect.getmodule(getattr(package, node.attr, None))
