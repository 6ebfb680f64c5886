"""Build the web edition of the course: plain files that ask no other host for anything.

docs/site.md describes it. The first build needs Node.js and a network.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gnb_core._support.files import lesson_files
from tools.site import (
    book,
    exercises,
    kernel,
    maths,
    node,
    pages,
    pictures,
    practice,
    questions,
    search,
)
from tools.site.lesson import ROOT, Lesson, Site
from tools.slides import decks

BUILD = ROOT / "build"
LOCAL_ADDRESS = "http://localhost:8000/"
STEPS: dict[str, Callable[[Site], object]] = {
    "Installing the JavaScript packages": lambda _: node.packages(),
    "Recording the pictures": pictures.add,
    "Adding the exercises": exercises.add,
    "Packing the notebooks and the wheel": kernel.add,
    "Tidying the lessons": book.add,
    "Adding the questions": questions.add,
    "Drawing problems for practice": practice.add,
    "Writing the pages": pages.write,
    "Typesetting the formulas": maths.typeset,
    "Indexing for the search": search.add,
    "Writing the slides": decks.add,
}


def build(folder: Path, address: str = LOCAL_ADDRESS, sample: bool = False) -> None:
    """Build the site. It replaces the folder only when it is complete."""
    lessons = [Lesson(path) for path in lesson_files()]
    with tempfile.TemporaryDirectory() as scratch:
        address = address.rstrip("/") + "/"
        site = Site(Path(scratch) / "site", address, sample, BUILD / "cache", lessons)
        site.static.mkdir(parents=True)
        site.cache.mkdir(parents=True, exist_ok=True)
        for number, (title, step) in enumerate(STEPS.items(), 1):
            print(f"[{number}/{len(STEPS)}] {title}", flush=True)
            step(site)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(site.folder, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the web edition in build/site.")
    parser.add_argument(
        "--address",
        default=os.environ.get("SITE_ADDRESS") or LOCAL_ADDRESS,
        help="where the site will be published (default: SITE_ADDRESS, or else this computer)",
    )
    parser.add_argument("--sample", action="store_true", help="record only a few frames")
    options = parser.parse_args()
    folder, start = BUILD / "site", time.monotonic()
    build(folder, options.address, options.sample)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"Built {size / 1e6:.0f} MB in {time.monotonic() - start:.0f} s. To try it, run")
    print(f'\n    "{sys.executable}" -m http.server --bind 127.0.0.1 --directory "{folder}"\n')
    print(f"and open {LOCAL_ADDRESS}")


if __name__ == "__main__":
    main()
