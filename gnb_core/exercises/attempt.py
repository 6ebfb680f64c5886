"""Run a learner's function once, and record what happened."""

import contextlib
import copy
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gnb_core.exercises.compare import same
from gnb_core.exercises.task import Function

MOST_LINES = 300_000  # far more than any task needs, and over in a moment


class EndlessLoopError(Exception):
    """The function was stopped because it did not finish."""


@dataclass
class Attempt:
    """One call, whose `arguments` are a copy of `case`.

    `line` is the number and text of the learner's own line that raised `error`.
    """

    case: tuple[Any, ...]
    arguments: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    line: tuple[int, str] | None = None
    printed: str = ""

    @property
    def changed_input(self) -> bool:
        return not same(self.arguments, self.case)


def attempt(function: Function, case: tuple[Any, ...]) -> Attempt:
    """Call the function on a copy of the arguments."""
    output, result = io.StringIO(), Attempt(case, copy.deepcopy(case))
    home = getattr(function, "__globals__", None)
    try:
        with contextlib.redirect_stdout(output), warnings.catch_warnings(), line_limit(home):
            warnings.simplefilter("ignore")
            value = function(*result.arguments)
            result.value = list(value) if isinstance(value, Iterator) else value
    except (Exception, SystemExit) as error:
        result.error, result.line = error, line_of(error, home)
    result.printed = output.getvalue()
    return result


def line_of(error: BaseException, home: Any) -> tuple[int, str] | None:
    """The number and text of the last line that ran in the namespace `home` before the error."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is home:
            return number, linecache.getline(frame.f_code.co_filename, number).strip()
    return None


@contextlib.contextmanager
def line_limit(home: Any, most: int = MOST_LINES) -> Iterator[None]:
    """Stop the code that lives in the namespace `home` once it has run too many lines."""
    left, earlier = most, sys.gettrace()

    def count(frame: Any, _event: str, _argument: Any) -> Any:
        nonlocal left
        if frame.f_globals is not home:
            return None
        left -= 1
        if left < 0:
            raise EndlessLoopError("this loop never ends. Does its condition ever turn false?")
        return count

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(earlier)
