"""Write the slides in build/slides. docs/teaching.md describes them."""

import argparse
import functools
import shutil
import sys
import tempfile
from pathlib import Path

from tools.browser import find_chromium
from tools.plans import PlanError
from tools.recorder import figure, record
from tools.site.lesson import ROOT
from tools.slides import decks, pdf

BUILD = ROOT / "build"
say = functools.partial(print, flush=True)


def build(folder: Path, sample: bool = False, with_pdfs: bool = True) -> None:
    """Build the slides. They replace the folder only when they are complete."""
    decks.compose({})  # a slip in a plan should not wait for the recording
    with tempfile.TemporaryDirectory() as scratch:
        draft, players = Path(scratch) / "slides", {}
        say("Recording the pictures. The first time, this takes several minutes.")
        lessons = [lesson.path for lesson in decks.lessons()]
        for recording in record(lessons, BUILD / "cache/pictures", sample, say):
            place = f"pictures/{recording.folder.name}"
            shutil.copytree(recording.folder, draft / place, dirs_exist_ok=True)
            players[recording.lesson.stem, recording.cell] = figure(recording, place)
        composed = decks.compose(players)
        decks.write(composed, draft)
        if with_pdfs:
            say("Printing the PDFs")
            pdf.write(draft / f"{deck.name}.html" for deck in composed)
            decks.write_index(composed, draft)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(draft, folder)


def main() -> None:
    parser = argparse.ArgumentParser("start.py slides", description="Write build/slides.")
    parser.add_argument("--sample", action="store_true", help="record only a few frames")
    folder, has_browser = BUILD / "slides", bool(find_chromium())
    try:
        build(folder, parser.parse_args().sample, with_pdfs=has_browser)
    except PlanError as error:
        sys.exit(f"A plan in docs/teaching.md has a mistake. {error}")
    if not has_browser:
        say("Chrome was not found, so there are no PDFs. Each deck has a view to print instead.")
    say(f"Open {folder / 'index.html'}\nTo teach on another computer, copy that whole folder.")


if __name__ == "__main__":
    main()
