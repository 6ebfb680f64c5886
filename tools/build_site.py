"""Build the lessons and docs as a static site that asks no other host for anything.

Needs npm and a network once, to fetch MathJax. The site lands in build/site.
"""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from gnb_core._support.files import write_new

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
MATHJAX_VERSION = "3.2.2"


def mathjax() -> Path:
    """Return MathJax as one script with its fonts inside, fetching it on first use."""
    script = BUILD / f"mathjax-{MATHJAX_VERSION}.js"
    if script.exists():
        return script
    npm = shutil.which("npm")
    if not npm:
        sys.exit("The site needs npm, to fetch MathJax. Install Node.js, then try again.")
    with tempfile.TemporaryDirectory() as scratch:
        run(npm, "pack", "--loglevel=error", f"mathjax@{MATHJAX_VERSION}", folder=Path(scratch))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            member = archive.extractfile("package/es5/tex-svg-full.js")
            assert member is not None
            BUILD.mkdir(exist_ok=True)
            return write_new(script, member.read())


def run(*command: str | Path, folder: Path = ROOT) -> None:
    if subprocess.call(command, cwd=folder):
        sys.exit("The site was not built. The lines above give the reason.")


def build(site: Path) -> None:
    """Build the site in a folder. Any warning, such as a broken link, is an error."""
    script = mathjax()
    with tempfile.TemporaryDirectory() as scratch:
        # myst-nb leaves working files beside the folder that it builds in.
        pages = Path(scratch) / "pages"
        options = ["--quiet", "--fail-on-warning", "--conf-dir", "tools/site", "--doctree-dir"]
        run(sys.executable, "-m", "sphinx", *options, scratch, ROOT, pages)
        shutil.copy(script, pages / "_static" / "tex-svg-full.js")
        shutil.copy(pages / "README.html", pages / "index.html")
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(pages, site)


if __name__ == "__main__":
    build(BUILD / "site")
    print(f"Open {BUILD / 'site' / 'index.html'}")
