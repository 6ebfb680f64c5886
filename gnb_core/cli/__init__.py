"""The `gnb` command. Each subcommand imports what it needs when it runs, so `gnb` starts fast."""

import argparse
import io
import sys

from gnb_core.cli import classroom, course, own_data

# Each function adds its command's arguments. Its docstring is the command's help.
COMMANDS = {
    "lab": course.add_lab,
    "report": own_data.add_report,
    "predict": own_data.add_predict,
    "worksheet": classroom.add_worksheet,
    "questions": classroom.add_questions,
    "homework": classroom.add_homework,
}


def main(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit status. A failure is one line on standard error."""
    for stream in sys.stdout, sys.stderr:
        # On Windows, a pipe or a file gets an encoding that lacks most of the world's letters.
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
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
