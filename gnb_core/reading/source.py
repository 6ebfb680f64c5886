"""From a path or an upload to bytes, and from any encoding to UTF-8."""

import codecs
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from .base import LIMITS, Reading, TableError, check_size, some

Source = str | os.PathLike[str] | bytes | memoryview | BinaryIO | Mapping[str, Any]
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1257": "Baltic",
    "cp1252": "Western European",
    "mac-roman": "Mac",
    "cp932": "Japanese",
    "gbk": "Chinese",
    "cp949": "Korean",
    "latin-1": "Latin-1",
}
# What other alphabets turn into when they are read as Windows-1252.
GARBLED = re.compile(
    r"[\ufffdðþýÐÞÝšžŠŽŸƒ†‡]|[À-ÿ]{3}|[ÂÃ][^ -~]|õ(?!e)|[ìò][a-z]|[a-z][£¥¹³º¾¿±Œ][a-z]|[^ -~]{4}"
)
NOT_TABLES = {
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd": "compressed (gzip or the like)",
    rb"PAR1[\0-\x1f]": "a Parquet file",
    rb"<stata_dta>|[n-s][\x01\x02]\x01\x00": "a Stata file",
    rb"\$FL[23]@": "an SPSS file",
    rb"SQLite format": "an SQLite database",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"(?i)\s*<(\?xml|html|!doctype|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[': "JSON",
    rb".{0,3}\0": "binary data, not text",
}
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
        # ipywidgets 7 holds each upload under its name.
        by_name = len(source) == 1 and all(isinstance(v, dict) for v in source.values())
        upload = next(iter(source.values())) if by_name else source
        name, content = upload.get("metadata", upload).get("name", ""), upload.get("content")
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


def as_utf8(data: bytes, reading: Reading) -> bytes:
    """Return the text with one kind of line end, without the NUL and Ctrl-Z of old exports."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        reading.encoding = reading.encoding or "utf-16"
    if not re.search("16|32", reading.encoding or ""):  # in which every other byte may be NUL
        for start, kind in NOT_TABLES.items():
            if re.match(start, data[:200].removeprefix(codecs.BOM_UTF8)):
                advice = "Unpack it first." if "gzip" in kind else SAVE_AS
                raise TableError(f"The file is not a table in plain text: it is {kind}. {advice}")
    if reading.encoding or not data.isascii():
        data = _decode(data, reading).removeprefix("\ufeff").encode(errors="replace")
    reading.encoding = reading.encoding or "utf-8"
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    data = data.replace(b"\0", b"").rstrip(b"\x1a")
    return data if data.endswith(b"\n") else data + b"\n"


def _decode(data: bytes, reading: Reading) -> str:
    try:
        return data.decode(reading.encoding or "utf-8")
    except LookupError:
        raise TableError(f"There is no encoding {reading.encoding!r}.", encoding="utf-8") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
    lines = b" ".join(line for line in data.splitlines() if not line.isascii())
    words = [word for word in dict.fromkeys(re.split(rb"[\0-?]+", lines)) if not word.isascii()]
    suspect = [word for word in words if GARBLED.search(word.decode("cp1252", "replace"))]
    if not reading.encoding and not suspect:
        reading.encoding = "cp1252"
        reading.note(
            "Read the text as Windows-1252, which gives", *(w.decode("cp1252") for w in words)
        )
        reading.note("If those words are wrong, choose another encoding, such as cp1250.")
        return data.decode("cp1252")
    names: dict[str, str] = {}  # one encoding for each different reading
    for name in (name for name in ENCODINGS if name != "utf-16"):
        with suppress(UnicodeDecodeError):
            names.setdefault(b" ".join(dict.fromkeys(suspect + words)).decode(name), name)
    ways = (
        f" {ENCODINGS[name]} ({name}) gives {some(text.split(' ')[:5])}."
        for text, name in names.items()
    )
    raise TableError(
        f"Line {line} is not text in {reading.encoding or 'UTF-8'}. "
        f"Choose the encoding whose words are right.{''.join(ways)}",
        *(("encoding", name) for name in names.values()),
    )
