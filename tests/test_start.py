"""start.py's decisions, and its install from a mirror. test_browser.py runs its first command."""

import ast
import functools
import os
import shutil
import subprocess
import sys
import threading
import tomllib
import venv
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

ROOT = Path(__file__).resolve().parent.parent
FIRST = ["venv", "pip gets uv", "uv"]
AGAIN = ["pip gets uv", "uv"]


@pytest.fixture
def dry(start, monkeypatch):
    """start.py with its commands recorded, not run. The steps named in `failing` fail."""
    start.steps, start.commands, start.failing, start.found = [], [], set(), ""

    def succeeds(*command, **_):
        words = [str(word) for word in command]
        step = words[2] if words[1:2] == ["-m"] else Path(words[0]).stem
        step = "pip gets uv" if start.UV in words else step
        start.steps.append(step)
        start.commands.append(words)
        if "--clear" in words:
            shutil.rmtree(start.VENV, ignore_errors=True)
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        return step not in start.failing

    def answer(*command):
        if "ensurepip" in command:
            return "pip is there" if succeeds(*command) else ""
        return start.found if "find" in command else ""

    start.succeeds, start.answer, start.version = succeeds, answer, lambda _: (3, 11)
    start.warm_up = lambda: None
    monkeypatch.setenv("PATH", "")
    return start


def set_up(dry):
    dry.steps.clear()
    dry.set_up("requirements.txt")
    return dry.steps


def test_it_installs_once_and_again_when_the_pins_change(dry):
    assert set_up(dry) == FIRST
    assert dry.commands[-1][-3:] == ["-r", "requirements.txt", "pip"]
    assert set_up(dry) == []
    (dry.ROOT / "requirements.txt").write_text("numpy==3")
    assert set_up(dry) == AGAIN


@pytest.mark.parametrize("version", [(), (3, 9)], ids=["broken", "old"])
def test_an_environment_with_a_useless_python_is_made_again(dry, version):
    dry.succeeds("python", "-m", "venv")
    dry.version = lambda _: version
    assert set_up(dry) == FIRST


def test_a_moved_folder_installs_again(dry, tmp_path):
    set_up(dry)
    dry.ROOT = shutil.copytree(dry.ROOT, tmp_path / "moved")
    assert set_up(dry) == AGAIN


@pytest.mark.parametrize("step", ["pip gets uv", "uv"])
def test_pip_takes_over_where_uv_fails(dry, step):
    dry.failing = {step}
    assert set_up(dry)[-3:] == [step, "ensurepip", "pip"]
    assert set_up(dry) == []


def test_a_failed_install_says_what_to_do_and_starts_afresh(dry):
    dry.failing = {"uv", "pip"}
    with pytest.raises(SystemExit, match="internet connection"):
        set_up(dry)
    dry.failing = set()
    assert set_up(dry) == FIRST
    assert set_up(dry) == []


@pytest.mark.parametrize("steps", [{"venv"}, {"pip gets uv", "ensurepip"}])
def test_a_missing_venv_module_names_its_package(dry, steps):
    dry.failing = steps
    with pytest.raises(SystemExit, match=r"apt install python3\.11-venv"):
        set_up(dry)


def test_a_wheels_folder_turns_the_index_off(dry):
    dry.WHEELS.mkdir()
    dry.failing = {"uv"}
    assert set_up(dry) == [*FIRST, "ensurepip", "pip"]
    assert ["--no-index" in command for command in dry.commands if "install" in command] == [
        True
    ] * 3


@pytest.mark.parametrize("check", ["mypy", "lint-imports"])
def test_one_failed_check_fails_the_run_but_stops_no_other(dry, check):
    dry.failing = {check}
    with pytest.raises(SystemExit, match=f"^Failed: {check}$"):
        dry.main("test")
    assert "mypy" in dry.steps and any("notebooks" in command for command in dry.commands)


@pytest.mark.parametrize(("name", "module"), [("site", "build_site"), ("slides", "slides")])
def test_a_builder_gets_its_arguments(dry, name, module):
    with pytest.raises(SystemExit, match="0"):
        dry.main(name, "--sample")
    assert dry.commands[-1][-2:] == [f"tools.{module}", "--sample"]


def test_an_old_python_hands_over_to_a_newer_one_or_says_what_to_do(dry, monkeypatch):
    ast.parse((ROOT / "start.py").read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    monkeypatch.setattr(shutil, "which", lambda name: name)
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        set_up(dry)
    assert [command[:3] for command in dry.commands] == [["uv", "python", "install"]]
    shutil.rmtree(dry.VENV)
    dry.found = "newer"
    assert set_up(dry) == FIRST
    assert dry.commands[1][:3] == ["newer", "-m", "venv"]


def test_a_console_that_lacks_a_letter_still_gets_its_message(start, tmp_path):
    course = start.ROOT.rename(tmp_path / "Łukasz")
    (course / ".venv").touch()  # stops the install at its first step
    command, cp1252 = [sys.executable, course / "start.py"], {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, env=os.environ | cp1252, capture_output=True)
    assert b"Installing the course's libraries in" in result.stdout
    assert b"could not make the environment" in result.stderr


@pytest.fixture
def mirror(tmp_path):
    """The address of a package index on this computer. It holds one package, `campus`."""
    folder = tmp_path / "simple" / "campus"
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / "campus-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("campus.py", "")
        wheel.writestr(
            "campus-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: campus\nVersion: 1"
        )
        wheel.writestr("campus-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("campus-1.dist-info/RECORD", "")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_uv_installs_from_the_mirror_in_pips_settings(start, mirror, tmp_path, monkeypatch):
    venv.create(start.VENV, with_pip=not start.can_lend_pip(), symlinks=os.name != "nt")
    shutil.copy(find_uv_bin(), start.PYTHON.parent)
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    settings = f"[global]\nindex-url = {mirror}/overruled\n[install]\nindex-url = {mirror}/simple\n"
    (tmp_path / "pip.conf").write_text(settings + "extra-index-url =\nfind-links =\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert start.uv_install("--no-cache", "--python", start.PYTHON, "campus")
    assert start.succeeds(start.PYTHON, "-c", "import campus")
    monkeypatch.setenv("PIP_INDEX_URL", f"{mirror}/Łódź")
    assert start.pip_settings()["index-url"] == f"{mirror}/Łódź"


def test_the_authors_get_the_same_uv_as_learners(start):
    assert start.UV in (ROOT / "requirements-dev.txt").read_text().splitlines()


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [name for names in project["optional-dependencies"].values() for name in names]
    for file, names in [("requirements.txt", project["dependencies"]), ("requirements*", extras)]:
        lines = [line for path in ROOT.glob(file) for line in path.read_text().splitlines()]
        for wanted in map(Requirement, names):
            pins = [line.split()[0] for line in lines if line.startswith(f"{wanted.name}==")]
            assert pins, f"{wanted.name} is not pinned: run python -m tools.pin"
            assert all(pin.split("==")[1] in wanted.specifier for pin in pins)


def test_libraries_keep_their_bytecode_even_in_a_container_that_forbids_it(dry, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    set_up(dry)
    asked = [sys.executable, "-c", "import sys; print(sys.dont_write_bytecode)"]
    assert subprocess.check_output(asked, text=True).strip() == "False"
