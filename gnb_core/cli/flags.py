"""The flags that say how to read a file: from the command line, and back to it in advice."""

import argparse
import os
import re
import shlex
import subprocess
from typing import Any


def line_numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def yes_or_no(text: str) -> bool:
    return bool(["no", "yes"].index(text))


def yes_no_or_line(text: str) -> bool | int:
    return int(text) if text.isdecimal() else yes_or_no(text)


def one_character(text: str) -> str:
    (character,) = list({"tab": "\t", r"\t": "\t", "space": " ", "none": "\n"}.get(text, text))
    return character


def missing_value(text: str) -> str | dict[str, list[str]]:
    """A value for the whole table, or for one column.

    >>> missing_value("-999"), missing_value("<=5"), missing_value("sex (1=f)=9")
    ('-999', '<=5', {'sex (1=f)': ['9']})
    """
    found = re.fullmatch(r"(.*[^<>=])=(.+)", text)
    return {found[1]: [found[2]]} if found else text


# The overrides of `read_table`: what each flag takes, its help, and its other settings.
READING: dict[str, tuple[str, str, dict[str, Any]]] = {
    "sheet": ("SHEET", "a name or number", {"type": lambda s: int(s) if s.isdecimal() else s}),
    "encoding": ("NAME", "such as cp1251", {}),
    "sep": ("CHARACTER", "the separator, or tab, space or none", {"type": one_character}),
    "header": ("yes|no|LINE", "whether or where there are names", {"type": yes_no_or_line}),
    "decimal": ("MARK", "a point or a comma", {"choices": [".", ","]}),
    "dayfirst": ("yes|no", "whether 01/02/2024 is in February", {"type": yes_or_no}),
    "missing": (
        "[COLUMN=]VALUE",
        "one more spelling of a missing value",
        {"type": missing_value, "action": "append"},
    ),
    "text": ("COLUMN", "keep this column as it is written", {"action": "append"}),
    "skip_lines": ("N,N", "lines to leave out", {"type": line_numbers, "action": "extend"}),
    "keep_lines": ("N,N", "lines not to leave out", {"type": line_numbers, "action": "extend"}),
}


def add_reading_flags(parser: argparse.ArgumentParser, *other_files: str) -> None:
    """Add each flag for the first file, and again with the prefix of each other file."""
    examples = " or ".join(f"--{file}-skip-lines" for file in other_files)
    group = parser.add_argument_group(
        "if a file is misread", f"These are for the first file. For another, write {examples}."
    )
    for name, (takes, words, settings) in READING.items():
        flag = name.replace("_", "-")
        group.add_argument(f"--{flag}", metavar=takes, help=words, **settings)
        for file in other_files:
            group.add_argument(f"--{file}-{flag}", help=argparse.SUPPRESS, **settings)


def overrides(options: argparse.Namespace, prefix: str = "") -> dict[str, Any]:
    """The arguments of `read_table` that were given for the file with this prefix."""
    given = {name: getattr(options, prefix + name) for name in READING}
    return {name: value for name, value in given.items() if value is not None}


def as_flags(name: str, value: object) -> str:
    """An argument of `read_table`, as it is typed on the command line.

    >>> as_flags("new_missing", [-999, {"pay": ["not asked"]}])
    '--new-missing=-999 --new-missing "pay=not asked"'
    """
    flag = f"--{name.replace('_', '-')}"
    words = []
    for one in value if isinstance(value, list) else [value]:
        if isinstance(one, dict):
            words += [f"{column}={gap}" for column, gaps in one.items() for gap in gaps]
        else:
            words.append(("no", "yes")[one] if isinstance(one, bool) else str(one))
    words = [",".join(words)] if name.endswith("lines") else words
    return " ".join(f"{flag}{'=' if w[:1] == '-' else ' '}{quoted(w)}" for w in words)


def quoted(word: str) -> str:
    """The word as one argument. Double quotes serve cmd.exe, PowerShell and POSIX shells alike."""
    if re.fullmatch(r"[\w.=+-]+", word):
        return word
    if not re.search(r'["$`\\!]', word):
        return f'"{word}"'
    # No spelling of these characters serves every shell.
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
