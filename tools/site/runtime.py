"""Put together the Python that runs in the page: Pyodide, NumPy and the course's checker."""

import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from tools.site import node
from tools.site.lesson import ROOT

PYODIDE = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
# These must suit the version of Pyodide in package.json.
NUMPY, PYTHON, PLATFORM = "2.6.0", "3.14", "pyemscripten_2026_0_wasm32"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"


def write(folder: Path, cache: Path, settings: dict[str, Any]) -> dict[str, int]:
    """Fill a new folder, and return the size of each file."""
    folder.mkdir()
    for name in PYODIDE:
        shutil.copy(node.packages() / "pyodide" / name, folder)
    shutil.copy(_numpy(cache), folder / "numpy.zip")
    package = [ROOT / "gnb_core/__init__.py", *sorted((ROOT / "gnb_core/exercises").rglob("*.py"))]
    with zipfile.ZipFile(folder / "checker.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in package:
            archive.write(path, path.relative_to(ROOT))
        archive.write(node.HERE / "runner.py", "runner.py")
    (folder / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    return {path.name: path.stat().st_size for path in folder.iterdir()}


def _numpy(cache: Path) -> Path:
    """NumPy's own wheel for Pyodide, less its tests and the files that only compilers read."""
    lean = cache / f"numpy-{NUMPY}-{PLATFORM}.zip"
    if lean.exists():
        return lean
    download = [sys.executable, "-m", "pip", "download", "--quiet", f"numpy=={NUMPY}", "--no-deps"]
    options = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    if subprocess.call([*download, *options, "--dest", cache]):
        sys.exit("pip could not fetch NumPy for the browser. The lines above give the reason.")
    wheel = next(cache.glob(f"numpy-{NUMPY}-*-{PLATFORM}.whl"))
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        sys.exit(f"{wheel} is not the file that NumPy published. Delete it, and try again.")
    draft = lean.with_suffix(".part")
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(draft, "w") as archive:
        for entry in whole.infolist():
            name = entry.filename
            if "licenses/" in name or (name.endswith((".py", ".so")) and "/tests/" not in name):
                archive.writestr(entry, whole.read(name), compresslevel=9)
    return draft.replace(lean)
