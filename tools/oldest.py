"""Test on Colab's libraries and the oldest JupyterLab: `python -m tools.oldest [PYTEST ARGUMENTS]`.

pyproject.toml lists the versions. They are installed in build/oldest, and need Python 3.11 to 3.13.
"""

import sys

import start
from tools.environments import side_environment

# The authors' tools, the slides and start.py run on the pinned versions alone.
NOT_HERE = ["site", "site_exercises", "site_pictures", "site_runner", "recorder", "slides", "start"]
NOT_HERE += ["site_practice", "classroom_banks", "classroom_homework"]
EVERYTHING = start.TESTS.split()[1:]
EVERYTHING += [f"--ignore=tests/test_{name}.py" for name in NOT_HERE]
EVERYTHING += ["--deselect=tests/test_browser.py::test_the_readmes_first_command"]


def main(*arguments: str) -> bool:
    """Install the versions, run the tests, and say whether all went well."""
    start.set_up("requirements-dev.txt")
    python = side_environment("oldest", "cpython>=3.11,<3.14", "-r", ".ci/oldest.txt")
    return start.succeeds(python, "-m", "pytest", "-m", "", *(arguments or EVERYTHING))


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
