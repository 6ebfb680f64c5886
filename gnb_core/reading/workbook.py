"""From an xlsx, xls or ods workbook to the rows of one sheet."""

import io
import re
import zipfile
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .base import Reading, TableError, check_size, some
from .numbers import AMBIGUOUS
from .records import Records
from .source import Source, load

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def sheet_rows(data: bytes, reading: Reading) -> Records:
    """Return the rows of the sheet asked for, or else of the visible one with the most values."""
    try:
        if data.startswith(b"PK"):
            _check_unpacked(data)
        return _read(data, reading)
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # calamine's Rust panics are not Exceptions
        raise TableError(
            "The file is not a workbook that can be opened. It may be damaged, protected by a "
            "password, or a zip archive. Unpack it, or save it again as xlsx or CSV."
        ) from error


def sheet_names(source: Source) -> list[str]:
    """Return the names of a workbook's sheets, or none for any other file."""
    reading, (_, data) = Reading(sheet=0), load(source)
    with suppress(TableError):  # there is no sheet 0, so none is loaded
        sheet_rows(data, reading)
    return reading.sheets


def _check_unpacked(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()))
        for name in archive.namelist():
            if re.search(r"worksheets/[^/]+\.xml$", name):
                # calamine fills the whole rectangle, so one far-off value could use up memory.
                cells = re.finditer(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)>', archive.read(name))
                last_rows = {cell[1]: cell[2] for cell in cells}
                columns = (
                    sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
                    for letters in last_rows
                )
                rows = max(map(int, last_rows.values()), default=0)
                check_size(rows=rows, columns=max(columns, default=0))


def _read(data: bytes, reading: Reading) -> Records:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = reading.sheets = [s.name for s in sheets]
    if reading.sheet is None:
        choices = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
    else:
        choices = [n for n in names if n == str(reading.sheet)]
        choices = choices or [n for i, n in enumerate(names, 1) if i == reading.sheet]
    if not choices:
        problem = f"There is no sheet {reading.sheet!r}. The sheets are {some(names)}."
        raise TableError(problem, *(("sheet", name) for name in names[:5]))
    merges = b"META-INF/manifest.xml" not in data  # calamine knows no merged cells in ods
    loaded = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in choices)
    sheet, grid = max(
        ((s, s.to_python(skip_empty_area=False)) for s in loaded),
        key=lambda pair: sum(len(row) - row.count("") for row in pair[1]),
    )
    reading.sheet = sheet.name
    if others := [name for name in names if name != sheet.name]:
        reading.note(f"Read the sheet {sheet.name!r}, and not", *others)
    if merges:
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            # A label merged down a column belongs to each of its rows.
            for row in grid[top + 1 : bottom + 1]:
                if left == right < len(row):
                    row[left] = grid[top][left]
    rows = ([_as_text(cell) for cell in row] for row in grid)
    return Records(b"", ",", dict(enumerate(rows, 1)))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "e0" if AMBIGUOUS.fullmatch(text) else text  # a stored 1.234 is never 1234
    return str(cell).replace("\0", "")


def as_shown(cell: str) -> str:
    """Undo what `_as_text` adds to a stored number."""
    return cell[:-2] if cell.endswith("e0") and AMBIGUOUS.fullmatch(cell[:-2]) else cell
