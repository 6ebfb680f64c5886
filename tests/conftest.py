import gc
import importlib.util
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from start import ONE_THREAD
from tools.environments import side_environment

os.environ.update(ONE_THREAD)


def pytest_collection_finish():
    """Keep the garbage collector from searching the libraries again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def require():
    """Skip for a user who lacks a program, but fail in CI, where every test must run."""

    def require(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return require


@pytest.fixture(scope="session")
def chromium(require):
    """Ask for this in any test that opens a browser."""
    from tools.browser import find_chromium

    require(find_chromium(), "Chromium")


@pytest.fixture(scope="module")
def shared_browser(chromium):
    """One Chromium for a file's tests, for `offline_page`. Meanwhile no other can be started."""
    from tools.browser import running_chromium

    with running_chromium() as browser:
        yield browser


@pytest.fixture
def start(tmp_path):
    """start.py, imported from a folder of its own that has no .venv yet."""
    root, course = Path(__file__).parents[1], tmp_path.resolve() / "the course"
    course.mkdir()
    for name in ("start.py", "README.md", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(root / name, course)
    spec = importlib.util.spec_from_file_location("start", course / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    return start


# The same examples on every run, however slow the machine.
settings.register_profile(
    "course", derandomize=True, deadline=None, max_examples=60, suppress_health_check=HealthCheck
)
settings.load_profile("course")


@pytest.fixture(scope="session")
def site(chromium, require, tmp_path_factory):
    """The folder of a sample build of the web edition, or else the one that BUILT_SITE names."""
    if "BUILT_SITE" in os.environ:
        return Path(os.environ["BUILT_SITE"]).resolve()
    from tools.build_site import build

    require(shutil.which("npm"), "npm")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    # The first worker to take this database's lock builds the site, and the others wait for it.
    with closing(sqlite3.connect(shared / "site.lock", timeout=1800)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (shared / "site").exists():
            build(shared / "site", sample=True)
    return shared / "site"


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address on a loopback server, below a sub-path and with a final slash."""
    from tools.site.serving import served

    with served(site) as address:
        yield address


@pytest.fixture(scope="session")
def teachers_python():
    """A Python with the course, nbgrader and a reader of QTI. nbgrader would change our Jupyter."""
    tools = ["-r", "requirements.txt", "nbgrader==0.9.6", "qti2latex==0.1.6"]
    return side_environment("marking", sys.executable, *tools)
