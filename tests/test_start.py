"""start.py's decisions, with venv and pip replaced by a recorder."""

import ast
import importlib.util
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture
def start(tmp_path, monkeypatch):
    """A copy of start.py. `ran` lists its commands; one holding the word `failing` fails."""
    for name in ("start.py", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.ran, start.failing = [], None

    def succeeds(*command):
        start.ran.append(command[2:])
        if "--clear" in command:
            shutil.rmtree(start.VENV, ignore_errors=True)
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        return start.failing not in [Path(command[0]).name, *command]

    start.succeeds = succeeds
    monkeypatch.setenv("PATH", "")
    return start


def set_up(start):
    start.ran.clear()
    start.set_up("requirements.txt")
    return start.ran


def test_it_installs_once_and_again_when_the_pins_change(start):
    assert [command[0] for command in set_up(start)] == ["venv", "pip"]
    assert set_up(start) == []
    (start.ROOT / "requirements.txt").write_text("numpy==3")
    assert [command[0] for command in set_up(start)] == ["ensurepip", "pip"]


def test_a_half_made_environment_is_made_again(start):
    start.succeeds("python", "-m", "venv")
    start.failing = "ensurepip"
    assert [command[0] for command in set_up(start)] == ["ensurepip", "venv", "pip"]


def test_a_moved_folder_installs_again(start, tmp_path_factory):
    set_up(start)
    start.ROOT = shutil.copytree(start.ROOT, tmp_path_factory.mktemp("moved") / "course")
    assert len(set_up(start)) == 2


def test_a_failed_install_says_what_to_do_and_starts_afresh(start):
    start.failing = "pip"
    with pytest.raises(SystemExit, match="internet connection"):
        set_up(start)
    start.failing = None
    assert "--clear" in set_up(start)[0]
    assert set_up(start) == []


def test_a_missing_venv_module_names_its_package(start):
    start.failing = "venv"
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        set_up(start)


def test_a_wheels_folder_turns_the_index_off(start):
    start.WHEELS.mkdir()
    assert "--no-index" in set_up(start)[1]


def test_one_failed_check_fails_the_run_but_stops_no_other(start):
    start.failing = "mypy"
    with pytest.raises(SystemExit, match=r"^Failed: mypy$"):
        start.main("test")
    assert "notebooks" in start.ran[-1]


def test_an_old_python_gets_a_message(start, monkeypatch):
    ast.parse((ROOT / "start.py").read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        start.main()
    assert start.ran == []


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [name for names in project["optional-dependencies"].values() for name in names]
    for file, names in [("requirements.txt", project["dependencies"]), ("requirements*", extras)]:
        lines = [line for path in ROOT.glob(file) for line in path.read_text().splitlines()]
        for wanted in map(Requirement, names):
            pins = [line.split()[0] for line in lines if line.startswith(f"{wanted.name}==")]
            assert pins, f"{wanted.name} is not pinned: run python -m tools.pin"
            assert all(pin.split("==")[1] in wanted.specifier for pin in pins)
