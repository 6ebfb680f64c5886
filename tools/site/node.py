"""The site's JavaScript packages. `python -m tools.site.node` lints the site's scripts."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run(program: str, *arguments: str | Path, text: str | None = None) -> str:
    """Run npm or node in this folder, with `text` as its input, and return what it prints."""
    found = shutil.which(program)
    if not found:
        sys.exit(f"The site needs {program}. Install Node.js 20 or newer, then try again.")
    result = subprocess.run(
        [found, *arguments],
        cwd=HERE,
        input=text,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    if result.returncode:
        sys.exit(f"{result.stdout}{program} failed. The lines above give the reason.")
    return result.stdout


def packages() -> Path:
    """Return node_modules, after installing the locked versions unless they are there."""
    folder, lock = HERE / "node_modules", (HERE / "package-lock.json").read_bytes()
    stamp = folder / "installed-lock.json"
    if not stamp.exists() or stamp.read_bytes() != lock:
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.write_bytes(lock)
    return folder


def tool(name: str, *arguments: str | Path) -> str:
    """Run a package's command, such as esbuild, in this folder."""
    packages()
    return run("npm", "exec", "--no", "--", name, *arguments)


if __name__ == "__main__":
    tool("eslint", "--max-warnings=0", ".")
    for path in "../slides/static/deck.js", "../../gnb_core/widgets/page/controls.js":
        script = (HERE / path).read_text("utf-8")  # ESLint reads no file outside this folder
        run("npm", "exec", "--no", "--", "eslint", "--max-warnings=0", "--stdin", text=script)
    print("The scripts pass.")
