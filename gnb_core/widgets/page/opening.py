"""Say that a picture is on its way, when its cell takes long."""

import contextvars
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

PATIENCE = 1.0  # seconds


@contextmanager
def progress() -> Iterator[None]:
    """Show a line below the running cell if this block is slow, and take it away afterwards."""
    if not _is_watched():
        yield
        return
    line, shown = DisplayHandle(), threading.Event()

    def show() -> None:
        line.display({"text/plain": "Drawing the picture…"}, raw=True)
        shown.set()

    timer = threading.Timer(PATIENCE, contextvars.copy_context().run, [show])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        if shown.is_set():
            line.update({"text/plain": ""}, raw=True)


def _is_watched() -> bool:
    """Whether a person ran the cell. A program's outputs must not depend on the machine's speed."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return bool(request.get("content", {}).get("allow_stdin"))
