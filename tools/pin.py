"""Write the requirements files from pyproject.toml.

Pinned versions stay as they are unless you pass --upgrade. Other options go to uv as well.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Written by `python -m tools.pin`. Edit pyproject.toml, not this file.\n"


def resolve(name: str, *options: str) -> list[str]:
    """Return pins for every platform and supported Python, keeping those in the named file."""
    command = "uv pip compile pyproject.toml --universal --python-version 3.11 --quiet"
    output = ["--no-annotate", "--no-header", "--output-file", name]
    subprocess.run([*command.split(), *output, *options, *sys.argv[1:]], cwd=ROOT, check=True)
    return (ROOT / name).read_text().splitlines()


def write(name: str, lines: list[str]) -> None:
    (ROOT / name).write_text(HEADER + "\n".join(lines) + "\n", newline="\n")


def main() -> None:
    learner = resolve("requirements.txt")
    everything = resolve("requirements-dev.txt", "--all-extras", "--constraint", "requirements.txt")
    write("requirements.txt", ["-e .", *learner])
    extra = [pin for pin in everything if pin not in learner]
    write("requirements-dev.txt", ["-r requirements.txt", *extra])
    oldest = resolve(".ci/oldest.txt", "--extra", "test", "--group", "oldest")
    write(".ci/oldest.txt", ["-e .", *oldest])


if __name__ == "__main__":
    main()
