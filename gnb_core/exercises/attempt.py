"""Run a learner's function once, and record what happened."""

import builtins
import contextlib
import copy
import dis
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from types import FrameType
from typing import Any, NoReturn

from gnb_core.exercises.compare import same
from gnb_core.exercises.task import TASKS, Function

MOST_LINES = 300_000  # far more than any task needs, and over in a moment
FEW_LINES = 5_000  # for changed copies of a function: many have endless loops
LIBRARIES = sys.stdlib_module_names | {"numpy", "pandas", "scipy"}
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class EndlessLoopError(Exception):
    """The function was stopped because it did not finish."""


class InputError(Exception):
    """The function asked the keyboard for a value."""


@dataclass
class Trace:
    """What a learner's code did.

    frame: that of their function, which keeps its variables and its last line.
    lines: the numbers of the lines that ran in it.
    calls: the arguments of its first call of each other exercise's function.
    """

    frame: FrameType | None = None
    lines: set[int] = field(default_factory=set)
    calls: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass
class Attempt:
    """One call, whose `arguments` are a copy of `case`."""

    case: tuple[Any, ...]
    arguments: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    trace: Trace = field(default_factory=Trace)

    @property
    def last_line(self) -> int | None:
        return self.trace.frame.f_lineno if self.trace.frame else None

    @property
    def variables(self) -> dict[str, Any]:
        """What the function's variables held when it ended."""
        return dict(self.trace.frame.f_locals) if self.trace.frame else {}

    @property
    def changed_input(self) -> bool:
        return not same(self.arguments, self.case)


def attempt(function: Function, case: tuple[Any, ...], most_lines: int = MOST_LINES) -> Attempt:
    """Call the function on a copy of the arguments."""
    output, result = io.StringIO(), Attempt(case, copy.deepcopy(case))
    limit = line_limit(getattr(function, "__globals__", None), most_lines)
    keyboard, builtins.input = builtins.input, _no_input
    try:
        with contextlib.redirect_stdout(output), warnings.catch_warnings(), limit as result.trace:
            warnings.simplefilter("ignore")
            value = function(*result.arguments)
            result.value = list(value) if isinstance(value, Iterator) else value
    except (Exception, SystemExit) as error:
        result.error = error
    finally:
        builtins.input = keyboard
    if type(result.value) in (list, dict):  # the next call may add to the same one
        result.value = result.value.copy()
    result.printed = output.getvalue()
    return result


def _no_input(prompt: object = "", /) -> NoReturn:
    raise InputError("the check cannot type an answer")


def line_of(error: BaseException, home: Any) -> tuple[int, str] | None:
    """The number and text of the last line that ran in the namespace `home` before the error."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is home:
            return number, linecache.getline(frame.f_code.co_filename, number).strip()
    return None


@contextlib.contextmanager
def line_limit(home: Any, most: int = MOST_LINES) -> Iterator[Trace]:
    """Watch the code that lives in the namespace `home`, and stop it after too many lines.

    It is also stopped if a variable grows huge: a loop that doubles one would fill the memory.
    """
    left, earlier, trace, handled = most, sys.gettrace(), Trace(), sys.exception()

    def enter(frame: FrameType, _event: str, _argument: Any) -> Any:
        if trace.frame and (name := exercise_name(frame)) and _caller(frame) is trace.frame:
            trace.calls.setdefault(name, arguments_of(frame))
        if frame.f_globals is not home:
            return None
        trace.frame = trace.frame or frame
        if _JUMP_TO_ITSELF in frame.f_code.co_code:  # `while True: pass` starts no new line
            frame.f_trace_opcodes = True
        return count

    def count(frame: FrameType, _event: str, _argument: Any) -> Any:
        nonlocal left
        left -= 1
        if frame is trace.frame:
            trace.lines.add(frame.f_lineno)
        # Wait until it has left a `try`: an `except` would catch the error, and tracing would end.
        is_over = left < 0 and (
            left < -most or not (_is_in_try(frame) or sys.exception() is not handled)
        )
        if is_over or any(_size(value) > 10 * most for value in _own_values(frame)):
            raise EndlessLoopError("the check stopped your code")
        return count

    sys.settrace(enter)
    try:
        yield trace
    finally:
        sys.settrace(earlier)


def exercise_name(frame: FrameType) -> str | None:
    """The name of the frame's function, if it is an exercise's. NumPy has a `mean` too."""
    name = frame.f_code.co_qualname
    if name in TASKS and str(frame.f_globals.get("__name__")).partition(".")[0] not in LIBRARIES:
        return name
    return None


def arguments_of(frame: FrameType) -> dict[str, Any]:
    code = frame.f_code
    return {name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]}


def _caller(frame: FrameType) -> FrameType | None:
    """The nearest calling frame that is no comprehension, and no wrapper from `use`."""
    caller = frame.f_back
    while caller and caller.f_back and "<" in caller.f_code.co_qualname:
        caller = caller.f_back
    return caller


def _is_in_try(frame: FrameType) -> bool:
    entries = getattr(dis.Bytecode(frame.f_code), "exception_entries", [])
    return any(entry.start <= frame.f_lasti < entry.end for entry in entries)


def _own_values(frame: Any) -> Any:
    return frame.f_locals.values() if frame.f_code.co_name != "<module>" else ()


def _size(value: Any) -> int:
    if type(value) in (int, Fraction):
        return max(value.numerator.bit_length(), value.denominator.bit_length())
    return len(value) if type(value) in (list, tuple, str) else 0
