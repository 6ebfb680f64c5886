"""Set up the course on first use, then start it. Needs only Python.

python3 start.py              open the lessons; options such as --port 8890 go to JupyterLab
python3 start.py COMMAND ...  run a gnb command: lab, worksheet, report or predict
python3 start.py download     save the libraries in wheels/, to install with no network later
python3 start.py site ...     build the course as a static site, in build/site
python3 start.py slides       build the slides, in build/slides
python3 start.py test         run the linter, the type checker, the tests and every lesson
"""

# This file keeps to the syntax of Python 3.6, so that an old Python can look for a newer one.
import ast
import hashlib
import importlib.util
import io
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "install-unfinished"
WHEELS = ROOT / "wheels"
OFFLINE = ["--no-index", "--find-links", WHEELS.name]
UV = "uv==0.14.0"  # installs the same files as pip, several times sooner
# uv reads none of pip's settings. These give it a campus's mirror, certificate and proxy.
UV_VARIABLES = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "find-links": ["UV_FIND_LINKS"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "constraint": ["UV_CONSTRAINT"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
}
WARM_UP = ["scipy.stats, sklearn.base", "matplotlib.figure, pandas"]  # each in a process of its own
BUILDERS = {"site": "tools.build_site", "slides": "tools.slides"}
LINT_SCRIPTS = "python -m tools.site.node"
# The tests have a process on each core, so NumPy's own threads would only wait for each other.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
TESTS = "pytest -n auto --maxprocesses 4 --dist worksteal"
CHECKS = ["ruff check", "ruff format --check", "lint-imports", LINT_SCRIPTS, TESTS]
# Each of these uses one core, so they run beside the others.
BESIDE = ["mypy", "pytest -q --nbval --nbval-current-env notebooks"]

NO_PYTHON = """\
The course needs Python 3.11 or newer, and this is {version}. No newer one was found.
Install one from https://www.python.org/downloads/ and run this file with it."""

NO_VENV = """\
Python could not make the environment {venv}.
On Debian or Ubuntu, its venv module is a separate package:

    sudo apt install python{version}-venv

Otherwise, check that you may write to this folder. Then run this command again."""

NO_INSTALL = """\
The libraries could not be installed; the lines above give the reason.
{advice}
Then run this command again. Your lessons are untouched. docs/setup.md has more help."""


def succeeds(*command: object, **variables: str) -> bool:  # Needs Python 3: try python3
    """Run a command in the course's folder, and say whether it worked."""
    words = [str(word) for word in command]
    return subprocess.call(words, cwd=ROOT, env={**os.environ, **variables}) == 0


def answer(*command: object) -> str:
    """Return what a command prints, which is nothing if it fails."""
    words, utf8 = [str(word) for word in command], {**os.environ, "PYTHONIOENCODING": "utf-8"}
    try:
        printed = subprocess.check_output(words, cwd=ROOT, env=utf8, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return printed.decode().strip()


def version(python: object) -> "tuple[int, ...]":
    """Return a Python's version, such as (3, 11), or () if it does not run."""
    return tuple(map(int, answer(python, "-c", "import sys; print(*sys.version_info[:2])").split()))


def can_lend_pip() -> bool:
    """Say whether this Python's pip can serve .venv, which saves seconds on giving it its own."""
    return sys.version_info >= OLDEST_PYTHON and importlib.util.find_spec("pip") is not None


def pip(python: Path = PYTHON) -> "list[object]":
    """Return the command that runs pip for an environment's Python."""
    if can_lend_pip():
        return [sys.executable, "-m", "pip", "--python", python]
    return [python, "-m", "pip"]


def pip_settings() -> "dict[str, str]":
    """Return what `pip install` takes from pip.conf and the PIP_ variables."""
    lines = [line.partition("=") for line in answer(*pip(), "config", "list").splitlines()]
    return {
        name.partition(".")[2]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # each overrules the one before
        for name, _, value in lines
        if name.startswith(section)
    }


def uv_install(*arguments: object) -> bool:
    """Run `uv pip install`, with the sources that pip would use."""
    settings = {} if "--no-index" in arguments else pip_settings()
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # look in every index, as pip does
    for name in filter(settings.get, UV_VARIABLES):
        value = settings[name].strip().replace("\n", " ")
        value = ",".join(value.split()) if name == "find-links" else value
        variables.update(dict.fromkeys(UV_VARIABLES[name], value))
    if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        arguments += ("--no-index",)
    if os.name == "nt":
        variables["UV_LINK_MODE"] = "copy"  # links to uv's cache fail in a OneDrive folder
    uv = PYTHON.with_name("uv")
    return succeeds(uv, "pip", "install", "--system-certs", *arguments, **variables)


def get_uv(python: Path, source: "list[str]") -> bool:
    """Install uv beside this Python. It is only ever taken ready-made."""
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", "uv"]
    return succeeds(*pip(python), "install", *options, *source, UV)


def newer_python(source: "list[str]") -> str:
    """Return a Python that is new enough, if uv can find or fetch one. Otherwise stop."""
    print("This Python is too old for the course. Looking for a newer one.", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        python = scratch / PYTHON.relative_to(VENV)
        if not shutil.which("uv") and succeeds(sys.executable, "-m", "venv", scratch):
            get_uv(python, source)
        uv = shutil.which("uv") or shutil.which("uv", path=str(python.parent))
        find = [uv, "python", "find", "--system", "--no-project", "cpython>=3.11"]
        if uv and not source and not answer(*find):
            succeeds(uv, "python", "install", "--system-certs", "--no-bin", "--no-registry", "3.13")
        found = uv and answer(*find)
    return found or sys.exit(NO_PYTHON.format(version=sys.version.split()[0]))


def fingerprint(requirements: str) -> str:
    """Return what an install depends on: the pins, where the course lies, and its Python."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", requirements))
    return hashlib.sha256(pins + bytes(ROOT) + bytes(PYTHON.resolve())).hexdigest()


def is_intact() -> bool:
    """Say whether .venv has its Python, and no install into it was cut short."""
    return PYTHON.exists() and not UNFINISHED.exists()


def make_environment(source: "list[str]") -> None:
    """Keep a working .venv, with whatever the user added to it. Otherwise make it afresh."""
    if is_intact() and version(PYTHON) >= OLDEST_PYTHON:
        return
    python = sys.executable if sys.version_info >= OLDEST_PYTHON else newer_python(source)
    options = ["--without-pip"] if can_lend_pip() else []
    if not succeeds(python, "-m", "venv", "--clear", *options, VENV):
        stop_without_venv(python)


def stop_without_venv(python: object) -> None:
    sys.exit(NO_VENV.format(venv=VENV, version=".".join(map(str, version(python)))))


def install(requirements: str, source: "list[str]") -> None:
    """Install with uv or else with pip. Either way .venv gets a pip, for the learner's `%pip`."""
    wanted = [*source, "-r", requirements]
    if get_uv(PYTHON, source) and uv_install("--python", PYTHON, *wanted, "pip"):
        return
    print("The quick way, with uv, did not work. Trying pip, which is slower.", flush=True)
    if not answer(PYTHON, "-m", "ensurepip", "--default-pip"):
        stop_without_venv(PYTHON)
    if not succeeds(PYTHON, "-m", "pip", "install", *wanted):
        advice = (
            "The folder wheels/ may be for another system, Python or version of the course.\n"
            "Delete it to install from the internet."
            if source
            else "Check your internet connection, and that the disk has 1 GB free."
        )
        sys.exit(NO_INSTALL.format(advice=advice))


def warm_up() -> None:
    """Have Python compile the lessons' libraries, which uv does not, while JupyterLab starts."""
    nowhere = subprocess.DEVNULL
    for modules in WARM_UP:
        command = [str(PYTHON), "-P", "-c", f"import {modules}"]
        subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def set_up(requirements: str) -> None:
    """Install a requirements file into .venv, unless that is done already."""
    # uv compiles nothing. With this variable, as in many containers, every kernel would do it anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    stamp = VENV / f"installed-{requirements}"
    if is_intact() and stamp.exists() and stamp.read_text() == fingerprint(requirements):
        return
    print(f"Installing the course's libraries in {VENV}. This is done once.", flush=True)
    source = OFFLINE if WHEELS.is_dir() and requirements == "requirements.txt" else []
    make_environment(source)
    UNFINISHED.touch()
    install(requirements, source)
    stamp.write_text(fingerprint(requirements))
    UNFINISHED.unlink()
    warm_up()


def download() -> None:
    """Save all that `set_up` needs, with the tools that build the course's own package."""
    set_up("requirements.txt")
    # wheels/ appears only when complete, since its presence turns the index off.
    draft = ROOT / "wheels-unfinished"
    needs = ["-r", "requirements.txt", "hatchling", "editables", "pip", UV]
    # Not `pip download`: it zips the course's folder into that same folder, without end.
    if not succeeds(PYTHON, "-m", "pip", "wheel", "--wheel-dir", draft, *needs):
        sys.exit("The download failed. Check your internet connection, then try again.")
    WHEELS.mkdir(exist_ok=True)
    for file in draft.iterdir():
        file.replace(WHEELS / file.name)
    draft.rmdir()
    print(f"Saved in {WHEELS}. Copy the course, without .venv, to each computer.")


def passes(check: str) -> bool:
    """Run one of the checks."""
    print(f"\n$ {check}", flush=True)
    if check == LINT_SCRIPTS and not shutil.which("npm") and not os.environ.get("CI"):
        print("Skipped: npm is not installed.")
        return True
    return succeeds(PYTHON.with_name(check.split()[0]), *check.split()[1:], **ONE_THREAD)


def test() -> None:
    """Run every check, also after one has failed."""
    set_up("requirements-dev.txt")
    with ThreadPoolExecutor(1) as thread:
        beside = {check: thread.submit(passes, check) for check in BESIDE}
        failed = [check for check in CHECKS if not passes(check)]
        failed += [check for check, passed in beside.items() if not passed.result()]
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
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if arguments in [("-h",), ("--help",)]:
        print(__doc__)
    elif arguments == ("test",):
        test()
    elif arguments and arguments[0] in BUILDERS:
        set_up("requirements-dev.txt")
        sys.exit(0 if succeeds(PYTHON, "-m", BUILDERS[arguments[0]], *arguments[1:]) else 1)
    elif arguments == ("download",):
        download()
    elif not arguments or arguments[0].startswith("-"):
        os.chdir(ROOT)
        gnb("lab", *arguments)
    else:
        gnb(*arguments)


if __name__ == "__main__":
    # A folder's name may have letters that the console lacks.
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, sys.stdout.encoding, "backslashreplace")
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to start again.")
    except OSError as error:
        sys.exit(f"{error}\nKeep the whole course in a folder that you may write to.")
