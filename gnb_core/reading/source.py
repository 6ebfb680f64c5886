"""From a path or an upload to bytes, and from bytes to text."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from .base import LIMITS, Reading, TableError, check_size

Source = str | os.PathLike[str] | bytes | memoryview | BinaryIO | Mapping[str, Any]
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
SAVE_AS = "Save the table as CSV UTF-8 or as an Excel workbook."


def load(source: Source) -> tuple[str, bytes]:
    """Return the file's name, if it has one, and its content."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                check_size(os.fstat(file.fileno()).st_size)
                return load(file)
        except (OSError, RuntimeError) as error:  # the second is an unknown ~user
            cause = getattr(error, "strerror", error)
            raise TableError(f"Cannot open {os.fspath(source)!r}: {cause}.") from None
    content: object = source
    name = getattr(source, "name", "")
    if isinstance(source, Mapping):
        if len(source) == 1 and "content" not in source:  # ipywidgets 7 lists uploads by name
            [source] = source.values()
        name, content = source.get("metadata", source).get("name", ""), source.get("content")
    elif hasattr(source, "read"):
        if getattr(source, "seekable", bool)():
            source.seek(0)  # type: ignore[union-attr]  # a cell may be run twice
        content = source.read(LIMITS.megabytes * 10**6 + 1)
    if not isinstance(content, bytes | bytearray | memoryview):
        raise TypeError(
            "read_table takes a path, bytes, a file opened with 'rb', or one upload such as "
            f"button.value[0], but got {type(source).__name__}."
        )
    check_size(len(content))
    return Path(str(name)).name, bytes(content)


def decode(data: bytes, reading: Reading) -> str:
    """Return the text, unless it is plainly not a table."""
    allowed = [reading.encoding] if reading.encoding else list(ENCODINGS)
    # Tables are dense with symbols, which the library's usual threshold and ranking hold against
    # them. Bytes that are valid UTF-8 are never meant as anything else.
    matches = from_bytes(data, cp_isolation=allowed, threshold=100 if reading.encoding else 1)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None:
        raise TableError(
            f"The file is not text in {' or '.join(ENCODINGS.get(e, e) for e in allowed)}. "
            f"{SAVE_AS} If you know its encoding, pass it, as in encoding='cp1251'."
        )
    if match.encoding != "utf_8":
        reading.notes.append(f"Read the text as {ENCODINGS.get(match.encoding, match.encoding)}.")
    text, reading.encoding = str(match), match.encoding
    if "\0" in text[:4] or text.startswith(("%PDF", "<?xml", "<html", "<!DOC", "<table")):
        raise TableError(f"The file is not a table in plain text. {SAVE_AS}")
    if "".join(text[:100].split()).startswith(('{"', '[{"', "[[")):
        raise TableError(f"The file looks like JSON, not a table. {SAVE_AS}")
    return text
