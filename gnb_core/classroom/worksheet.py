"""`gnb worksheet`: printable sheets, each with its own numbers, and their answer keys."""

from pathlib import Path

from gnb_core._support.files import write_new
from gnb_core.classroom.common import TEMPLATES
from gnb_core.classroom.sheet_problems import flower_problem, tennis_problem
from gnb_core.datasets import load

MOST_COPIES = 500
SHOWN = 10**9  # a sheet shows the last nine digits of its number, and the others are private


def render(numbers: range) -> tuple[str, str]:
    """Return the sheets with these numbers as one HTML page, and their keys as another."""
    iris, tennis = load("iris"), load("tennis")
    sheets = [(n % SHOWN, flower_problem(iris, n), tennis_problem(tennis, n)) for n in numbers]
    page = TEMPLATES.get_template("sheet.html")
    return page.render(sheets=sheets, key=False), page.render(sheets=sheets, key=True)


def write_worksheets(seed: int, copies: int, output: Path | None = None) -> tuple[Path, Path]:
    """Write `copies` sheets, numbered from `seed`, and their keys. Return the two files.

    A sheet depends on its number alone, so any one can be printed again.
    """
    if not 1 <= copies <= MOST_COPIES:
        raise ValueError(f"--copies must be from 1 to {MOST_COPIES}, not {copies}.")
    if seed < 0:
        raise ValueError(f"--seed must be 0 or more, not {seed}.")
    numbers = range(seed, seed + copies)
    span = f"{seed % SHOWN}" + f"-{numbers[-1] % SHOWN}" * (copies > 1)
    sheets_path = output or Path(f"worksheet-{span}.html")
    if sheets_path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"End the name {sheets_path} with .html. For a PDF, print that page from a browser."
        )
    keys_path = sheets_path.with_stem(f"{sheets_path.stem}-key")
    sheets, keys = render(numbers)
    write_new(sheets_path, sheets)
    try:
        write_new(keys_path, keys)
    except BaseException:
        # New sheets beside an old key would be marked against the wrong answers.
        sheets_path.unlink()
        raise
    return sheets_path, keys_path
