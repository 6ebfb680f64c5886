"""Share the recording among the cores, keep its cache, and report its progress."""

import functools
import multiprocessing
import shutil
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path

import joblib  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits

from tools.recorder.recording import INDEX, Frame, Recording, write_index
from tools.recorder.worker import draw, survey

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
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _one_thread)
    try:
        report("Running the lessons")
        found = pool.map(functools.partial(survey, cache=cache, sample=sample), lessons)
        recordings = [recording for own in found for recording in own]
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


def _one_thread() -> None:
    """Every core has a process already."""
    threadpool_limits(1)


def _draw_all(pool: Executor, recordings: list[Recording], sample: bool, report: Report) -> None:
    batches = [
        [
            pool.submit(draw, one.lesson, one.cell, one.folder, sample, slice(start, start + BATCH))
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
