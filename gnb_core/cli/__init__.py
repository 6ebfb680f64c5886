"""The `gnb` command. Each subcommand imports what it needs when it runs, so `gnb` starts fast."""

import argparse
import sys
from pathlib import Path
from typing import Any


def add_lab(parser: argparse.ArgumentParser) -> None:
    """Copy the lessons to your own folder and open them in JupyterLab."""
    parser.usage = "%(prog)s [FOLDER] [--copy-only] [JupyterLab options]"
    parser.epilog = (
        "FOLDER is my-course unless you name another. No file in it is ever overwritten. "
        "Other options, such as --port 8890 or --no-browser, go to JupyterLab."
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=run_lab)


def run_lab(options: argparse.Namespace) -> None:
    from gnb_core.lab import copying, server

    folder, lab_options = server.split_arguments(options.others)
    print("\n".join(copying.copy_lessons(folder)), flush=True)
    if not options.copy_only:
        server.launch(folder, lab_options)


def add_worksheet(parser: argparse.ArgumentParser) -> None:
    """Write printable worksheets, and their answer keys in a second file."""
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="first sheet (default 1)")
    parser.add_argument("--copies", type=int, default=1, metavar="N", help="sheets, all different")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT.html", help="default: named after the sheets"
    )
    parser.set_defaults(run=run_worksheet)


def run_worksheet(options: argparse.Namespace) -> None:
    from gnb_core.classroom.worksheet import write_worksheets

    sheets, keys = write_worksheets(options.seed, options.copies, options.output)
    print(f"Sheets:      {sheets}\nAnswer keys: {keys}\nOpen them in a browser to print.")


def line_numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def yes_or_no(text: str) -> bool:
    return bool(["no", "yes"].index(text))


def yes_no_or_line(text: str) -> bool | int:
    return int(text) if text.isdecimal() else yes_or_no(text)


def one_character(text: str) -> str:
    (character,) = list({"tab": "\t", r"\t": "\t", "space": " ", "none": "\n"}.get(text, text))
    return character


def column_and_kind(text: str) -> tuple[str, str]:
    column, kind = text.rsplit("=", 1)
    return column, kind


# The overrides of `read_table`: what each flag takes, its help, and its other settings.
READING: dict[str, tuple[str, str, dict[str, Any]]] = {
    "sheet": ("SHEET", "a name or number", {"type": lambda s: int(s) if s.isdecimal() else s}),
    "encoding": ("NAME", "such as cp1251", {}),
    "sep": ("CHARACTER", "the separator, or tab, space or none", {"type": one_character}),
    "header": ("yes|no|LINE", "whether or where there are names", {"type": yes_no_or_line}),
    "decimal": ("MARK", "a point or a comma", {"choices": [".", ","]}),
    "dayfirst": ("yes|no", "whether 01/02/2024 is in February", {"type": yes_or_no}),
    "missing": ("VALUE", "one more spelling of a missing value", {"action": "append"}),
    "text": ("COLUMN", "keep this column as it is written", {"action": "append"}),
    "skip_lines": ("N,N", "lines to leave out", {"type": line_numbers, "action": "extend"}),
    "keep_lines": ("N,N", "lines not to leave out", {"type": line_numbers, "action": "extend"}),
}


def add_table_options(parser: argparse.ArgumentParser, *other_files: str) -> None:
    parser.add_argument("--target", metavar="COLUMN", help="the class column, by name or number")
    parser.add_argument("--labels", type=Path, metavar="FILE", help="a file of the classes alone")
    parser.add_argument(
        "--kind",
        type=column_and_kind,
        action="append",
        default=[],
        metavar="COLUMN=KIND",
        help="gaussian, categorical, bernoulli, multinomial, text or ignore; may be repeated",
    )
    examples = " or ".join(f"--{file}-skip-lines" for file in other_files)
    group = parser.add_argument_group(
        "if a file is misread", f"These are for the first file. For another, write {examples}."
    )
    for name, (takes, words, settings) in READING.items():
        flag = name.replace("_", "-")
        group.add_argument(f"--{flag}", metavar=takes, help=words, **settings)
        for file in other_files:
            group.add_argument(f"--{file}-{flag}", help=argparse.SUPPRESS, **settings)
    parser.set_defaults(overrides=list(READING))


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


# Each function adds its command's arguments. Its docstring is the command's help.
COMMANDS = {
    "lab": add_lab,
    "report": add_report,
    "predict": add_predict,
    "worksheet": add_worksheet,
}


def main(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit status. A failure is one line on standard error."""
    parser = argparse.ArgumentParser(prog="gnb", description="A hands-on course in Naive Bayes.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, add in COMMANDS.items():
        add(commands.add_parser(name, help=add.__doc__, description=add.__doc__))
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "lab":
        commands.choices[options.command].error(f"unrecognised arguments: {' '.join(others)}")
    options.others = others
    try:
        options.run(options)
    except (OSError, TypeError, ValueError) as error:
        print(f"gnb {options.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
