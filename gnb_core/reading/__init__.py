"""Read a table from a file as people really save it."""

from .base import LIMITS, TableError
from .source import ENCODINGS
from .table import read_table
from .workbook import sheet_names

__all__ = ["ENCODINGS", "LIMITS", "TableError", "read_table", "sheet_names"]
