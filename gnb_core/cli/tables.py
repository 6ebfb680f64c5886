"""The work of `gnb report` and `gnb predict`. Their arguments are declared in `own_data.py`."""

import argparse
import itertools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from gnb_core._support.files import write_new
from gnb_core.cli.flags import as_flags, overrides
from gnb_core.reading import TableError, read_table
from gnb_core.reporting.choosing import MissingCodes, Plan, make_plan
from gnb_core.reporting.label_file import with_labels
from gnb_core.reporting.predicting import answer_file
from gnb_core.reporting.result import Report
from gnb_core.reporting.spreadsheet import FOR_EXCEL, csv_with_notes
from gnb_core.reporting.target import NoClassColumn

# Arguments that the report's sentences name, and the flags that stand for them.
FLAGS = {
    "group_by=False": "--no-grouping",
    "missing_codes=False": "--no-missing-codes",
    "textbook=True": "--textbook",
}


def report(options: argparse.Namespace) -> None:
    """Print the verdict, and save the page."""
    names = (f"{options.file.stem}-report{f'-{n}' * (n > 1)}.html" for n in itertools.count(1))
    output = options.output or next(name for name in names if not os.path.lexists(name))
    result = Report(_plan(options))
    print(_with_flags(str(result)))
    print(f"\nThe full report is in {result.save(output)}. Open it in a browser.")


def predict(options: argparse.Namespace) -> None:
    """Print the predictions as CSV, or save them."""
    plan = _plan(options)
    _tell(plan.summary)
    with _flags_for(options.new, options, "new_") as given:
        typed, answers = answer_file(plan, options.new, **given)
    text, notes = csv_with_notes(answers, before=typed)
    _tell(answers.attrs["notes"] + notes)
    if options.output:
        print(f"The predictions are in {write_new(options.output, text.encode(FOR_EXCEL))}.")
    else:
        print(text, end="")


def _plan(options: argparse.Namespace) -> Plan:
    if options.output and os.path.lexists(options.output):  # say so before the work, not after
        raise FileExistsError(f"{options.output} already exists. Give -o a new name, or move it.")
    table, target = _training_table(options)
    try:
        return make_plan(
            table, target, dict(options.kind), options.group_by, _codes(options), options.textbook
        )
    except NoClassColumn as error:
        raise ValueError(f"{error} Use --target COLUMN or --labels FILE.") from None


def _training_table(options: argparse.Namespace) -> tuple[pd.DataFrame, Any]:
    """The table to learn from, with its classes, and the name of their column if it is known."""
    table = _read(options.file, options)
    if options.labels:
        table = with_labels(table, _read(options.labels, options, "labels_"), options.target)
        return table, table.columns[-1]
    place = options.target or ""
    if place.isdecimal() and place not in table and 1 <= int(place) <= table.shape[1]:
        return table, table.columns[int(place) - 1]
    return table, options.target


def _codes(options: argparse.Namespace) -> MissingCodes:
    if options.no_missing_codes:
        return False
    codes: dict[str, list[str]] = {}
    for column, value in options.missing_code:
        codes.setdefault(column, []).extend([] if value == "none" else [value])
    return codes or None


def _read(source: Path, options: argparse.Namespace, prefix: str = "") -> pd.DataFrame:
    with _flags_for(source, options, prefix) as given:
        table = read_table(source, quiet=True, **given)
    _tell(table.attrs["notes"])
    return table


@contextmanager
def _flags_for(source: Path, options: argparse.Namespace, prefix: str) -> Iterator[dict[str, Any]]:
    """The overrides for the file with this prefix. A stop in reading it names flags to try."""
    given = overrides(options, prefix)
    try:
        yield given
    except TableError as error:
        ways = " or ".join(as_flags(prefix + name, value) for name, value in error.choices)
        # A choice includes the earlier values that still hold, and a repeated flag would add up.
        verb = "replace the flag of the same name by" if given.keys() & error.fixes else "add"
        advice = f" Correct the file, or {verb} {ways}" if ways else ""
        raise ValueError(f"{source.name}: {error.problem}{advice}") from None


def _tell(lines: list[str]) -> None:
    """Print notes on standard error, which leaves standard output to the result."""
    for line in lines:
        print(_with_flags(line), file=sys.stderr)


def _with_flags(text: str) -> str:
    for argument, flag in FLAGS.items():
        text = text.replace(argument, flag)
    return text
