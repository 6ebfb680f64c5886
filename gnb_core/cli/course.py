"""`gnb lab`."""

import argparse
import sys


def add_lab(parser: argparse.ArgumentParser) -> None:
    """Copy the lessons to your own folder and open the one that you last worked on."""
    parser.usage = "%(prog)s [FOLDER] [--copy-only] [JupyterLab options]"
    parser.epilog = (
        "FOLDER is my-course unless you name another. No file in it is ever overwritten. "
        "Other options, such as --port 8890 or --no-browser, go to JupyterLab."
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=run_lab)


def run_lab(options: argparse.Namespace) -> None:
    # jsonschema treats this package as optional. Importing it builds a grammar, which is a large
    # part of JupyterLab's start, for the format "iri" that no Jupyter schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from gnb_core.lab import copying, server

    folder, lab_options = server.split_arguments(options.others)
    print("\n".join(copying.copy_lessons(folder)), flush=True)
    if not options.copy_only:
        server.launch(folder, lab_options)
