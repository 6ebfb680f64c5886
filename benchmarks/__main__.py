"""Run the chosen sections, and print each as a Markdown table."""

import argparse
import os
import platform
from importlib import import_module

SECTIONS = [
    "model",
    "splits",
    "shapes",
    "memory",
    "controls",
    "browser",
    "sliders",
    "openings",
    "repairs",
    "files",
    "lessons",
    "install",
    "site_pictures",
    "site_exercises",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"No section {unknown.pop()!r}. Choose from {', '.join(SECTIONS)}.")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as start.py does
print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
for section in chosen:
    print(f"\n## {section}\n")
    for number, row in enumerate(import_module(f"benchmarks.{section}").rows()):
        print("|", " | ".join(row), "|", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")
