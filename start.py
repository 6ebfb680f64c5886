"""Set up the course on first use, then start it. Needs only Python.

python3 start.py              open the lessons; options such as --port 8890 go to JupyterLab
python3 start.py COMMAND ...  run a gnb command: lab, worksheet, report or predict
python3 start.py download     save the libraries in wheels/, to install with no network later
python3 start.py site         build the course as a static site, in build/site
python3 start.py test         run the linter, the type checker, the tests and every lesson
"""

# This file keeps to the syntax of Python 3.6, so that an old Python gets as far as our message.
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "install-unfinished"
WHEELS = ROOT / "wheels"
CHECKS = [
    "ruff check",
    "ruff format --check",
    "mypy",
    "lint-imports",
    "pytest",
    "pytest --nbval --nbval-current-env notebooks",
]

NO_VENV = """\
Python could not make the environment {venv}.
On Debian or Ubuntu, its venv module is a separate package:

    sudo apt install python{major}.{minor}-venv

Otherwise, check that you may write to this folder. Then run this command again."""

NO_INSTALL = """\
The libraries could not be installed; the lines above give the reason.
{advice}
Then run this command again. Your lessons are untouched. docs/setup.md has more help."""


def succeeds(*command: object) -> bool:  # The course needs Python 3.11 or newer: try python3
    """Run a command in the course's folder, and say whether it worked."""
    return subprocess.call([str(word) for word in command], cwd=ROOT) == 0


def fingerprint(requirements: str) -> str:
    """Return what an install depends on: the pins, where the course lies, and its Python."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", requirements))
    return hashlib.sha256(pins + bytes(ROOT) + bytes(PYTHON.resolve())).hexdigest()


def is_intact() -> bool:
    """Say whether .venv has its Python, and no install into it was cut short."""
    return PYTHON.exists() and not UNFINISHED.exists()


def make_environment() -> None:
    """Keep a working .venv, with whatever the user added to it. Otherwise make it afresh."""
    if is_intact() and succeeds(PYTHON, "-m", "ensurepip"):
        return
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        major, minor = sys.version_info[:2]
        sys.exit(NO_VENV.format(venv=VENV, major=major, minor=minor))


def set_up(requirements: str) -> None:
    """Install a requirements file into .venv, unless that is done already."""
    stamp = VENV / f"installed-{requirements}"
    if is_intact() and stamp.exists() and stamp.read_text() == fingerprint(requirements):
        return
    print(f"Installing the course's libraries in {VENV}. This takes a few minutes.", flush=True)
    make_environment()
    UNFINISHED.touch()
    offline = WHEELS.is_dir() and requirements == "requirements.txt"
    source = ["--no-index", "--find-links", WHEELS.name] if offline else []
    if not succeeds(PYTHON, "-m", "pip", "install", *source, "-r", requirements):
        advice = (
            "The folder wheels/ may be for another system, Python or version of the course.\n"
            "Delete it to install from the internet."
            if offline
            else "Check your internet connection, and that the disk has 1 GB free."
        )
        sys.exit(NO_INSTALL.format(advice=advice))
    stamp.write_text(fingerprint(requirements))
    UNFINISHED.unlink()


def download() -> None:
    """Save all that `set_up` needs, with the tools that build the course's own package."""
    set_up("requirements.txt")
    # wheels/ appears only when complete, since its presence turns the index off.
    draft = ROOT / "wheels-unfinished"
    needs = ["-r", "requirements.txt", "hatchling", "editables"]
    # Not `pip download`: it zips the course's folder into that same folder, without end.
    if not succeeds(PYTHON, "-m", "pip", "wheel", "--wheel-dir", draft, *needs):
        sys.exit("The download failed. Check your internet connection, then try again.")
    WHEELS.mkdir(exist_ok=True)
    for file in draft.iterdir():
        file.replace(WHEELS / file.name)
    draft.rmdir()
    print(f"Saved in {WHEELS}. Copy the course, without .venv, to each computer.")


def test() -> None:
    """Run every check, also after one has failed."""
    set_up("requirements-dev.txt")
    failed = []
    for check in CHECKS:
        print(f"\n$ {check}", flush=True)
        if not succeeds(PYTHON.with_name(check.split()[0]), *check.split()[1:]):
            failed.append(check)
    if failed:
        sys.exit("Failed: " + "; ".join(failed))


def gnb(*arguments: str) -> None:
    """Hand over to the `gnb` command."""
    set_up("requirements.txt")
    # -P keeps a learner's own random.py or pandas.py from being imported in the real one's place.
    command = [str(PYTHON), "-P", "-m", "gnb_core.cli", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches both, and is JupyterLab's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(*arguments: str) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
            "Install one from https://www.python.org/downloads/ and run this file with it."
        )
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if arguments in [("-h",), ("--help",)]:
        print(__doc__)
    elif arguments == ("test",):
        test()
    elif arguments == ("site",):
        set_up("requirements-dev.txt")
        sys.exit(0 if succeeds(PYTHON, "-m", "tools.build_site") else 1)
    elif arguments == ("download",):
        download()
    elif not arguments or arguments[0].startswith("-"):
        os.chdir(ROOT)
        gnb("lab", *arguments)
    else:
        gnb(*arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to start again.")
    except OSError as error:
        sys.exit(f"{error}\nKeep the whole course in a folder that you may write to.")
