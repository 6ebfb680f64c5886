"""What each of the recorder's processes does: run a lesson, and draw its pictures' frames."""

import contextlib
import functools
import io
import shutil
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat

from gnb_core.plots.picture import Picture
from gnb_core.widgets.live import Live
from tools.lessons import shown_by
from tools.recorder.fingerprint import fingerprint
from tools.recorder.frames import Scene, pixels, save
from tools.recorder.named import named
from tools.recorder.positions import FEWER, MOST, Positions
from tools.recorder.recording import INDEX, STILL, Frame, Position, Recording


class Subject:
    """A live picture, with the positions to record and the name of their folder."""

    def __init__(self, controls: Positions, lesson_code: list[str]) -> None:
        self.controls, self.positions = controls, controls.all()
        self.described = controls.at_start()
        self.name = fingerprint(controls.live, self.positions, lesson_code)

    def draw(self, position: Position) -> Picture:
        self.controls.go([setting.value for setting in position])
        return self.controls.live.picture

    def scene_of(self, position: Position) -> tuple[str, ...]:
        """The settings that the figure is built from."""
        return tuple(setting.label for setting in position[: len(self.controls.live.scene)])


def survey(lesson: Path, cache: Path, sample: bool) -> list[Recording]:
    """Describe a lesson's recordings, and start a folder for each that is not in the cache."""
    recordings = []
    for cell, subject in subjects(lesson, sample).items():
        picture, folder = subject.controls.live.picture, cache / lesson.stem / subject.name
        still = pixels(picture)
        if not (folder / INDEX).exists():
            shutil.rmtree(folder, ignore_errors=True)  # an interrupted build may leave half a file
            folder.mkdir(parents=True)
            save(still, folder / STILL)
        recordings.append(
            Recording(
                lesson,
                cell,
                folder,
                controls=subject.described,
                positions=subject.positions,
                fewer=subject.controls.fewer,
                caption=picture.caption or "",
                alt=picture.alt,
                size=(picture.width, round(picture.width * still.shape[0] / still.shape[1])),
            )
        )
    return recordings


def draw(lesson: Path, cell: str, folder: Path, sample: bool, batch: slice) -> list[Frame]:
    """Draw some of a picture's positions into its folder."""
    subject = subjects(lesson, sample).get(cell)
    frames: list[Frame] = []
    with _blaming(lesson, cell):
        if not subject or subject.name != folder.name:
            raise RuntimeError(
                "The picture is not the same in two runs of its lesson. If you changed a file "
                "just now, build again. Otherwise, give the lesson's random numbers a seed."
            )
        for scene, positions in groupby(subject.positions[batch], subject.scene_of):
            frames += map(_scene(subject, scene, folder).frame, positions)
    return frames


@functools.lru_cache(maxsize=1)
def _scene(subject: Subject, scene: tuple[str, ...], folder: Path) -> Scene:
    positions = [own for own in subject.positions if subject.scene_of(own) == scene]
    return Scene(subject.draw, positions, folder)


@functools.cache
def subjects(lesson: Path, sample: bool) -> dict[str, Subject]:
    """Run a lesson as far as its last live picture, and return them all by their cells' ids."""
    cells = nbformat.read(lesson, as_version=4).cells
    if not (live := [*filter(shows_live, cells)]):
        return {}
    with contextlib.redirect_stdout(io.StringIO()):
        values = shown_by(lesson, until=live[-1].id)
    code = {place: cell for place, cell in enumerate(cells) if cell.cell_type == "code"}
    found, most = {}, FEWER.get(lesson.stem[:2], MOST)
    for (place, cell), value in zip(code.items(), values, strict=False):
        with _blaming(lesson, cell.id):
            if isinstance(value, Live):
                controls = Positions(
                    value, named(lesson.stem, cells, place, value.controls), sample, most
                )
                found[cell.id] = Subject(controls, [other.source for other in code.values()])
            elif shows_live(cell):
                raise ValueError("A live picture must be the last line of its cell.")
    return found


def shows_live(cell: Any) -> bool:
    """Whether a cell's saved outputs hold a live picture."""
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    return any(text.startswith("Live picture") for text in texts)


@contextlib.contextmanager
def _blaming(lesson: Path, cell: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"This stopped the recording of the picture in {lesson.name}, cell {cell}.")
        raise
