"""The work of `gnb report` and `gnb predict`. Their flags are declared in `own_data.py`."""

import argparse
import itertools
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from gnb_core._support.files import write_new
from gnb_core._support.phrases import counted
from gnb_core.cli.flags import as_flags, overrides
from gnb_core.reading import TableError, read_table
from gnb_core.reporting.choosing import NoClassColumn, Plan, make_plan
from gnb_core.reporting.predicting import FOR_EXCEL, as_csv, classify, read_new
from gnb_core.reporting.result import Report


def report(options: argparse.Namespace) -> None:
    """Print the verdict, and save the page."""
    names = (f"{options.file.stem}-report{f'-{n}' * (n > 1)}.html" for n in itertools.count(1))
    output = options.output or next(name for name in names if not os.path.lexists(name))
    result = Report(_plan(options))
    print(f"{result}\n\nThe full report is in {result.save(output)}. Open it in a browser.")


def predict(options: argparse.Namespace) -> None:
    """Print the predictions as CSV, or save them."""
    plan = _plan(options)
    _tell(plan.summary)
    new = _read(partial(read_new, plan=plan), options.new, options, "new_")
    predictions = classify(plan, new)
    _tell(predictions.attrs["notes"])
    if options.output:
        saved = write_new(options.output, as_csv(predictions).encode(FOR_EXCEL))
        print(f"The predictions are in {saved}.")
    else:
        print(as_csv(predictions), end="")


def _plan(options: argparse.Namespace) -> Plan:
    if options.output and os.path.lexists(options.output):  # say so before the work, not after
        raise FileExistsError(f"{options.output} already exists. Give -o a new name, or move it.")
    table, target = _training_table(options)
    try:
        return make_plan(table, target, dict(options.kind))
    except NoClassColumn as error:
        raise ValueError(f"{error} Use --target COLUMN or --labels FILE.") from None


def _read(read: Any, source: Path, options: argparse.Namespace, prefix: str = "") -> pd.DataFrame:
    """Read one file with the flags that start with its prefix. An error names flags to try."""
    given = overrides(options, prefix)
    if prefix == "new_":  # -999 must not mean "missing" in training and a measurement here
        given["missing"] = [*(options.missing or []), *given.get("missing", [])]
    try:
        table = read(source, **given)
    except TableError as error:
        problem = error.problem.replace(
            "encoding='cp1251'", as_flags(f"{prefix}encoding", "cp1251")
        )
        ways = " or ".join(as_flags(prefix + name, value) for name, value in error.fixes.items())
        advice = f" Correct the file, or add {ways}" if ways else ""
        raise ValueError(f"{source.name}: {problem}{advice}") from None
    _tell(table.attrs["notes"])
    return table


def _training_table(options: argparse.Namespace) -> tuple[pd.DataFrame, Any]:
    """The table to learn from, with its classes, and the name of their column if it is known."""
    read = partial(read_table, quiet=True)
    table = _read(read, options.file, options)
    if options.labels is None:
        place = options.target or ""
        if place.isdecimal() and place not in table and 1 <= int(place) <= table.shape[1]:
            return table, table.columns[int(place) - 1]
        return table, options.target
    labels = _read(read, options.labels, options, "labels_")
    if labels.shape != (len(table), 1):
        raise ValueError(
            f"--labels needs one column, with a class for each of the {len(table):,} rows in the "
            f"same order. {options.labels.name} has {counted(labels.shape[1], 'column')} and "
            f"{counted(len(labels), 'row')}."
        )
    name = options.target or (labels.columns[0] if labels.attrs["header"] else "class")
    if name in table:
        raise ValueError(f"Both files have a column {name!r}. Give another name with --target.")
    table[name] = labels.iloc[:, 0]
    return table, name


def _tell(lines: list[str]) -> None:
    """Print notes on standard error, which leaves standard output to the result."""
    for line in lines:
        print(line, file=sys.stderr)
