"""Put a player in the place of each live picture."""

import shutil

from tools.recorder import figure, record
from tools.site.lesson import Site


def add(site: Site) -> None:
    """Record the pictures that have changed, and copy all of them to _static/pictures."""
    lessons = {lesson.path.resolve(): lesson for lesson in site.lessons}
    for recording in record(lessons, site.cache / "pictures", site.sample, _progress):
        lesson, place = lessons[recording.lesson], f"pictures/{recording.folder.name}"
        shutil.copytree(recording.folder, site.static / place, dirs_exist_ok=True)
        (cell,) = (cell for cell in lesson.cells if cell.id == recording.cell)
        site.players[lesson.name, cell.id] = figure(recording, f"../_static/{place}")
        lesson.replace_outputs(cell, site.players[lesson.name, cell.id])
    site.assets += ["player.js", "player.css"]


def _progress(line: str) -> None:
    print(f"    {line}", flush=True)
