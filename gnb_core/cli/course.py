"""`gnb lab` and `gnb worksheet`."""

import argparse
from pathlib import Path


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
