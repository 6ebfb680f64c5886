"""The types that the arithmetic shares."""

from collections.abc import Hashable, Sequence
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Names = Sequence[Hashable]
