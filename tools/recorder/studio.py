"""Run the lessons, and share the drawing of their frames among the cores."""

import contextlib
import functools
import io
import multiprocessing
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import Any

import joblib  # type: ignore[import-untyped]
import nbformat
from threadpoolctl import threadpool_limits

from gnb_core.plots.picture import Picture
from gnb_core.widgets.live import Live
from tools.lessons import shown_by
from tools.recorder.fingerprint import fingerprint
from tools.recorder.frames import Scene, pixels, save
from tools.recorder.named import named
from tools.recorder.positions import Positions
from tools.recorder.recording import INDEX, STILL, Frame, Position, Recording, write_index

BATCH = 100  # frames that a process draws at a time
WORKERS = 8  # at most: each runs the lessons for itself
REPORT_EVERY = 10  # seconds
Report = Callable[[str], object]


def record(
    lessons: Iterable[Path],
    cache: Path,
    sample: bool = False,
    report: Report = print,
) -> list[Recording]:
    """Record each live picture of these lessons in a folder under `cache`, unless it is there.

    A `sample` has only two settings of each control. `report` is given lines of progress.
    """
    cache = cache.resolve() / ("sample" if sample else "full")
    lessons = [lesson.resolve() for lesson in lessons]
    # In a sample, running the lessons is most of the work, and each process would repeat it.
    workers = 1 if sample else min(joblib.cpu_count(), WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        report("Running the lessons")
        surveys = pool.map(functools.partial(_survey, cache=cache, sample=sample), lessons)
        recordings = [recording for survey in surveys for recording in survey]
        # A lesson that shows one picture twice has one folder for both.
        folders = {recording.folder: recording for recording in recordings}
        wanted = [one for folder, one in folders.items() if not (folder / INDEX).exists()]
        report(f"{len(wanted)} to draw, {len(folders) - len(wanted)} unchanged")
        _draw_all(pool, wanted, sample, report)
    finally:
        pool.shutdown(cancel_futures=True)
    for lesson in lessons:
        for outdated in set((cache / lesson.stem).glob("*")) - set(folders):
            shutil.rmtree(outdated)
    return recordings


def _draw_all(pool: Executor, recordings: list[Recording], sample: bool, report: Report) -> None:
    batches = [
        [
            pool.submit(_draw, one.lesson, one.cell, one.folder, sample, start)
            for start in range(0, len(one.positions), BATCH)
        ]
        for one in recordings
    ]
    total, done, reported = sum(len(one.positions) for one in recordings), 0, time.monotonic()
    for recording, own in zip(recordings, batches, strict=True):
        frames: list[Frame] = []
        for batch in own:
            frames += batch.result()
            done += len(batch.result())
            if done == total or time.monotonic() > reported + REPORT_EVERY:
                report(f"{done:,} of {total:,} frames ({recording.lesson.stem})")
                reported = time.monotonic()
        write_index(recording, frames)


# What follows runs in the workers.


def _survey(lesson: Path, cache: Path, sample: bool) -> list[Recording]:
    """Describe a lesson's recordings, and start a folder for each that is not in the cache."""
    code = [cell.source for cell in _cells(lesson) if cell.cell_type == "code"]
    recordings = []
    for cell, controls in _pictures(lesson, sample).items():
        with _blaming(lesson, cell):
            positions, described = _positions(controls), controls.at_start()
            folder = cache / lesson.stem / fingerprint(controls.live, positions, code)
            picture = controls.live.picture
            still = pixels(picture)
        if not (folder / INDEX).exists():
            shutil.rmtree(folder, ignore_errors=True)  # an interrupted build may leave half a file
            folder.mkdir(parents=True)
            save(still, folder / STILL)
        size = picture.width, round(picture.width * still.shape[0] / still.shape[1])
        looks = picture.caption or "", picture.alt, size
        recordings.append(
            Recording(lesson, cell, folder, described, positions, controls.fewer, *looks)
        )
    return recordings


def _draw(lesson: Path, cell: str, folder: Path, sample: bool, start: int) -> list[Frame]:
    controls = _pictures(lesson, sample)[cell]
    batch = _positions(controls)[start : start + BATCH]
    frames: list[Frame] = []
    with _blaming(lesson, cell):
        for key, positions in groupby(batch, functools.partial(_scene_key, controls)):
            frames += map(_scene(controls, key, folder).frame, positions)
    return frames


def _scene_key(controls: Positions, position: Position) -> tuple[str, ...]:
    return tuple(setting.label for setting in position[: len(controls.live.scene)])


@functools.lru_cache(maxsize=1)
def _scene(controls: Positions, key: tuple[str, ...], folder: Path) -> Scene:
    def draw(position: Position) -> Picture:
        controls.go([setting.value for setting in position])
        return controls.live.picture

    return Scene(draw, [p for p in _positions(controls) if _scene_key(controls, p) == key], folder)


@functools.cache
def _positions(controls: Positions) -> list[Position]:
    return controls.all()


@functools.cache
def _pictures(lesson: Path, sample: bool) -> dict[str, Positions]:
    """Run a lesson, and take hold of its live pictures, by their cells' ids."""
    cells = _cells(lesson)
    if not any(map(shows_live, cells)):
        return {}
    threadpool_limits(1)
    with contextlib.redirect_stdout(io.StringIO()):
        values = shown_by(lesson)
    places = [place for place, cell in enumerate(cells) if cell.cell_type == "code"]
    pictures = {}
    for place, value in zip(places, values, strict=True):
        with _blaming(lesson, cells[place].id):
            if isinstance(value, Live):
                kept = named(lesson.stem, cells, place, value.controls)
                pictures[cells[place].id] = Positions(value, kept, sample)
            elif shows_live(cells[place]):
                raise ValueError("A live picture must be the last line of its cell.")
    return pictures


def shows_live(cell: Any) -> bool:
    """Whether a cell's saved outputs hold a live picture."""
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    return any(text.startswith("Live picture") for text in texts)


def _cells(lesson: Path) -> list[Any]:
    return nbformat.read(lesson, as_version=4).cells


@contextlib.contextmanager
def _blaming(lesson: Path, cell: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"This stopped the recording of the picture in {lesson.name}, cell {cell}.")
        raise
