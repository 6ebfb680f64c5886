"""A first start with empty caches, against `venv` and pip. Needs the network, and git.

Each side installs a new copy of the course, then imports JupyterLab and draws a live picture:
uv leaves the compiling of each module to its first import, so that wait is counted too.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Rows, seconds, shown
from start import PYTHON, ROOT

INSIDE = PYTHON.relative_to(ROOT)
FIRST_IMPORT = """
import jupyterlab.labapp, ipykernel.ipkernel, gnb_core as gnb
gnb.widgets.split_weight(gnb.load("iris"), "species")
"""
WAYS: dict[str, list[list[str | Path]]] = {
    "`python3 start.py`": [[sys.executable, "start.py", "lab", "--copy-only"]],
    "`venv` and pip": [
        [sys.executable, "-m", "venv", ".venv"],
        [INSIDE, "-m", "pip", "install", "-r", "requirements.txt"],
        [INSIDE, "-m", "gnb_core.cli", "lab", "--copy-only"],
    ],
}


def _waits(commands: list[list[str | Path]]) -> tuple[float, float]:
    """The seconds to install, and then to import."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        course = Path(scratch, "course")
        for name in subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines():
            (course / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, course / name)
        caches = ("PIP_CACHE_DIR", "UV_CACHE_DIR", "MPLCONFIGDIR")
        variables = os.environ | {name: str(Path(scratch, name)) for name in caches}

        def run(*commands: list[str | Path]) -> None:
            for program, *arguments in commands:
                command = [course / program, *arguments]
                subprocess.run(command, cwd=course, env=variables, capture_output=True, check=True)

        return seconds(lambda: run(*commands)), seconds(lambda: run([INSIDE, "-c", FIRST_IMPORT]))


def rows() -> Rows:
    yield "First start", "Install", "First import", "Both"
    ours, pip = (_waits(commands) for commands in WAYS.values())
    gains = f", **{sum(pip) / sum(ours):.1f}x**", ""
    for name, waits, gain in zip(WAYS, (ours, pip), gains, strict=True):
        yield name, *map(shown, waits), shown(sum(waits)) + gain
