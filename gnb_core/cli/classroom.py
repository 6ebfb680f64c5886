"""What a teacher hands out: `gnb worksheet`, `gnb questions` and `gnb homework`."""

import argparse
import secrets
from pathlib import Path


def _add_seed(parser: argparse.ArgumentParser) -> None:
    words = "makes the same numbers again (default: a private seed, printed for you alone)"
    parser.add_argument("--seed", type=int, metavar="N", help=words)


def _seed(options: argparse.Namespace) -> int:
    """The given seed, or one that nobody can guess. Its ending numbers worksheets from 1."""
    return (
        (10**9 + secrets.randbelow(9 * 10**9)) * 10**9 + 1 if options.seed is None else options.seed
    )


def _tell_seed(options: argparse.Namespace, seed: int) -> None:
    if options.seed is None:
        print(f"To make the same again, add --seed {seed}. Keep that number from your students.")


def add_worksheet(parser: argparse.ArgumentParser) -> None:
    """Write printable worksheets, and their answer keys in a second file."""
    _add_seed(parser)
    parser.add_argument("--copies", type=int, default=1, metavar="N", help="sheets, all different")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT.html", help="default: named after the sheets"
    )
    parser.set_defaults(run=run_worksheet)


def run_worksheet(options: argparse.Namespace) -> None:
    from gnb_core.classroom.worksheet import write_worksheets

    sheets, keys = write_worksheets(seed := _seed(options), options.copies, options.output)
    print(f"Sheets:      {sheets}\nAnswer keys: {keys}")
    print("Open them in a browser to print. A sheet fills both sides of the paper.")
    _tell_seed(options, seed)


def _add_folder(parser: argparse.ArgumentParser, name: str) -> None:
    words = f"a new folder (default: {name})"
    parser.add_argument("-o", "--output", type=Path, default=name, metavar="FOLDER", help=words)


def add_questions(parser: argparse.ArgumentParser) -> None:
    """Write a question bank for Moodle and for Canvas: the quizzes, and calculations."""
    _add_seed(parser)
    words = "of each calculation (default: 30)"
    parser.add_argument("--variants", type=int, default=30, metavar="N", help=words)
    _add_folder(parser, "questions")
    parser.set_defaults(run=run_questions)


def run_questions(options: argparse.Namespace) -> None:
    from gnb_core.classroom.bank import write_banks

    write_banks(seed := _seed(options), options.variants, options.output)
    print(f"Moodle: import {options.output / 'moodle.xml'} to a question bank, as Moodle XML.")
    print(f"Canvas: import {options.output / 'canvas.zip'} to a course, as a QTI .zip file.")
    _tell_seed(options, seed)


def add_homework(parser: argparse.ArgumentParser) -> None:
    """Write coding assignments with hidden tests, as a course folder for nbgrader."""
    _add_seed(parser)
    _add_folder(parser, "homework")
    parser.set_defaults(run=run_homework)


def run_homework(options: argparse.Namespace) -> None:
    from gnb_core.classroom.homework import write_homework

    write_homework(seed := _seed(options), options.output)
    print(f"The course is in {options.output}. It holds the solutions, so do not hand it out.")
    print("In that folder, `nbgrader generate_assignment hw04` makes lesson 04's students' copy.")
    _tell_seed(options, seed)
