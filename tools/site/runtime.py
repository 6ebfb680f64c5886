"""Put together the Python that runs in the page: Pyodide, NumPy and the course's checker."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from tools.site import node
from tools.site.lesson import ROOT

PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
# These must suit the version of Pyodide in package.json.
NUMPY, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"


def write(folder: Path, cache: Path, settings: dict[str, Any]) -> dict[str, int]:
    """Fill a new folder, and return the size of each file."""
    folder.mkdir()
    for library in _libraries(cache).iterdir():
        shutil.copy(library, folder)
    for name in PYODIDE:
        shutil.copy(node.packages() / "pyodide" / name, folder)
    package = [ROOT / "gnb_core/__init__.py", *sorted((ROOT / "gnb_core/exercises").rglob("*.py"))]
    with zipfile.ZipFile(folder / "checker.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in package:
            archive.write(path, path.relative_to(ROOT))
        archive.write(node.HERE / "runner.py", "runner.py")
    (folder / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    return {path.name: path.stat().st_size for path in folder.iterdir()}


def _libraries(cache: Path) -> Path:
    """A folder with the standard library and NumPy, made once for each set of versions."""
    recipe = b"".join((node.HERE / f).read_bytes() for f in ("precompile.js", "package-lock.json"))
    folder = cache / f"python-{NUMPY}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not folder.exists():
        node.packages()
        draft = Path(tempfile.mkdtemp(dir=cache))
        node.run("node", "precompile.js", _numpy_wheel(cache), draft)
        draft.rename(folder)
    return folder


def _numpy_wheel(cache: Path) -> Path:
    wheels = f"numpy-{NUMPY}-*-{PLATFORM}.whl"
    download = [sys.executable, "-m", "pip", "download", "--quiet", f"numpy=={NUMPY}", "--no-deps"]
    options = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    if not any(cache.glob(wheels)) and subprocess.call([*download, *options, "--dest", cache]):
        sys.exit("pip could not fetch NumPy for the browser. The lines above give the reason.")
    wheel = next(cache.glob(wheels))
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        sys.exit(f"{wheel} is not the file that NumPy published. Delete it, and try again.")
    return wheel
