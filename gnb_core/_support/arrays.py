"""The types that the arithmetic shares."""

import sys
from collections.abc import Hashable, Sequence
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Names = Sequence[Hashable]


def is_sparse(x: Any) -> bool:
    """Whether x is a SciPy sparse matrix. Asking does not load SciPy, which is slow to import."""
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(x)
