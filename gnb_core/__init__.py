"""The package behind the Naive Bayes course. The lessons import it as `gnb`.

Its names are listed in `__init__.pyi`, and each is imported when it is first used.
"""

import functools
from typing import Any


@functools.cache
def _listed() -> tuple[Any, Any, list[str]]:
    # Not at the top: the exercises' checker must import with the standard library alone.
    import lazy_loader

    return lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    find, _, names = _listed()
    if name == "__all__":
        return names
    if name not in names:
        raise AttributeError(f"gnb_core has no {name!r}. It has: {', '.join(names)}.")
    return find(name)


def __dir__() -> list[str]:
    return list(_listed()[2])
