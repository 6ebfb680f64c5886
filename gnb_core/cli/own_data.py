"""`gnb report` and `gnb predict`: their arguments. The work is in `tables.py`."""

import argparse
from pathlib import Path

from gnb_core.cli.flags import add_reading_flags


def add_report(parser: argparse.ArgumentParser) -> None:
    """Say whether Naive Bayes can predict a column of your table, and save a full report."""
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, text, Excel, ods or ARFF")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT.html", help="default: FILE-report.html"
    )
    add_table_options(parser, "labels")
    parser.set_defaults(run=run_report)


def add_predict(parser: argparse.ArgumentParser) -> None:
    """Learn from one table, and give classes and posteriors for the rows of another."""
    parser.add_argument("file", type=Path, metavar="TRAIN", help="rows with their classes")
    parser.add_argument("new", type=Path, metavar="NEW", help="rows to classify")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="default: print them")
    add_table_options(parser, "new", "labels")
    parser.set_defaults(run=run_predict)


def run_report(options: argparse.Namespace) -> None:
    from gnb_core.cli import tables

    tables.report(options)


def run_predict(options: argparse.Namespace) -> None:
    from gnb_core.cli import tables

    tables.predict(options)


def add_table_options(parser: argparse.ArgumentParser, *other_files: str) -> None:
    parser.add_argument("--target", metavar="COLUMN", help="the class column, by name or number")
    parser.add_argument("--labels", type=Path, metavar="FILE", help="a file of the classes alone")
    parser.add_argument(
        "--kind",
        type=column_and_value,
        action="append",
        default=[],
        metavar="COLUMN=KIND",
        help="gaussian, binned, kernel, categorical, bernoulli, multinomial, text or ignore; "
        "may be repeated",
    )
    parser.add_argument(
        "--textbook", action="store_true", help="keep the normal curves and their probabilities"
    )
    grouping, codes = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    grouping.add_argument(
        "--group-by", metavar="COLUMN", help="test on other people or times, as this column tells"
    )
    grouping.add_argument(
        "--no-grouping",
        action="store_const",
        const=False,
        dest="group_by",
        help="take the rows as separate cases",
    )
    codes.add_argument(
        "--missing-code",
        type=column_and_value,
        action="append",
        default=[],
        metavar="COLUMN=NUMBER",
        help='a number that means "missing" in this column, or none; may be repeated',
    )
    codes.add_argument(
        "--no-missing-codes", action="store_true", help='take no number as a code for "missing"'
    )
    add_reading_flags(parser, *other_files)


def column_and_value(text: str) -> tuple[str, str]:
    column, value = text.rsplit("=", 1)
    return column, value
