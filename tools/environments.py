"""Environments beside .venv, for libraries that would change the versions in it."""

from pathlib import Path

import start


def side_environment(name: str, python: object, *requirements: str) -> Path:
    """Make or update build/NAME, and return its Python. The other arguments go to uv."""
    folder = start.ROOT / "build" / name
    made = folder / start.PYTHON.relative_to(start.VENV)
    make = ["venv", "--quiet", "--allow-existing", "--python", python, folder]
    if not (
        start.succeeds(start.PYTHON.with_name("uv"), *make)
        and start.uv_install("--quiet", "--exact", "--python", made, *requirements)
    ):
        raise SystemExit(f"{folder} could not be set up. The lines above give the reason.")
    return made
