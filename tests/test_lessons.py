"""What nbval cannot see: each lesson's shape, its solutions, and every control of every widget."""

import itertools
import re

import nbformat
import pytest
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch
from matplotlib.text import Text

from gnb_core.exercises import lessons as exercises
from gnb_core.lab.saving import WIDGET_VIEW
from gnb_core.plots import Picture
from gnb_core.plots.quick_text import QuickText
from gnb_core.plots.style import styled
from gnb_core.widgets import Live
from tests.kernels import run
from tools.lessons import positions, shown_by
from tools.refresh import LESSONS, blanks

pytestmark = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def texts(notebook):
    return [output.get("data", {}).get("text/plain", "") for output in outputs(notebook)]


def test_a_lesson_has_the_common_shape(path):
    cells = read(path).cells
    assert "you will" in cells[0].source and "minutes" in cells[0].source
    slide_types = {"slide", "subslide", "fragment", "notes", "skip"}
    assert {cell.metadata.slideshow.slide_type for cell in cells} <= slide_types
    (closing,) = [cell.source for cell in cells if "## Recap" in cell.source]
    course = sorted(LESSONS, key=lambda lesson: lesson.name[:2].isdigit())  # the primer leads
    following = course[course.index(path) + 1 :][:1]
    assert all(f"({after.name})" in closing for after in following)
    for link in re.findall(r"\]\((\w+\.ipynb)", "".join(cell.source for cell in cells)):
        assert path.with_name(link).exists()


def test_a_lesson_sets_its_own_tasks_and_questions(path):
    notebook, module = read(path), exercises.LESSONS[path.name[:2]]
    tasks = [t for t in exercises.TASKS.values() if t.solution.__module__ == module.__name__]
    assert sorted(cell.source for cell, _ in blanks(notebook)) == sorted(t.blank for t in tasks)
    assert sum(text.startswith("Not tried yet") for text in texts(notebook)) == len(tasks) >= 2
    asked = [text for text in texts(notebook) if text.startswith("Quiz: ")]
    assert sorted(asked) == sorted(f"Quiz: {question.text}" for question in module.QUIZ)


def test_a_lesson_reads_without_a_kernel(path):
    notebook = read(path)
    assert "widgets" not in notebook.metadata
    for output, text in zip(outputs(notebook), texts(notebook), strict=True):
        assert WIDGET_VIEW not in output.get("data", {})
        if text.startswith(("Picture", "Live picture")):
            assert output.data["image/png"] and output.metadata["image/png"]["alt"]


def test_a_lesson_runs_with_its_solutions_filled_in(path):
    notebook = read(path)
    tasks = blanks(notebook)
    for cell, task in tasks:
        cell.source = task.source
    run(notebook)
    for _, task in tasks:
        assert f"Using your {task.name}." in texts(notebook)
    assert sum(text.startswith("Right.") for text in texts(notebook)) == len(tasks)


def results(notebook):
    """What each cell prints or returns. Notes on whose function is in use are left out."""
    return {
        cell.id: [o.get("text") or o.data["text/plain"] for o in shown]
        for cell in notebook.cells
        if (shown := [o for o in cell.get("outputs", []) if o.output_type != "display_data"])
    }


def test_nothing_depends_on_an_optional_cell(path):
    notebook = read(path)
    notebook.cells = [c for c in notebook.cells if "optional" not in c.metadata.get("tags", [])]
    stored = results(notebook)
    run(notebook)
    assert results(notebook) == stored != {}


@styled
def labels(picture):
    """Each label that a full redraw would show, with its box. They are measured, not painted."""
    figure, boxes = picture.figure, []

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            boxes.append((text.get_text(), text.get_window_extent(renderer).padded(-3)))

    scratch = RendererAgg(*picture.pixels().size, figure.dpi)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        patch.setattr(QuickText, "draw", record)
        figure.draw(scratch)
        for axes in figure.axes:
            for artist in filter(Artist.get_animated, axes.get_children()):
                artist.draw(scratch)
    return boxes


def faults(picture):
    """Labels that overlap or leave the figure, and bars or curves that the top cuts off."""
    figure, boxes = picture.figure, labels(picture)
    for words, box in boxes:
        if box.x0 < 0 or box.y0 < 0 or box.x1 > figure.bbox.x1 or box.y1 > figure.bbox.y1:
            yield f"{words!r} leaves the figure"
    for (one, box), (other, other_box) in itertools.combinations(boxes, 2):
        if box.overlaps(other_box):
            yield f"{one!r} overlaps {other!r}"
    for axes in figure.axes:
        for artist in axes.get_children():
            if isinstance(artist, Line2D | StepPatch) and artist.get_animated():
                heights = artist.get_transform().transform(artist.get_path().vertices)[:, 1]
                if artist.get_visible() and (heights > axes.bbox.y1 + 1).any():
                    yield f"{artist} is cut off"


def test_every_picture_holds_up_wherever_its_controls_stand(path):
    drawn = [cell.id for cell in read(path).cells if "image/png" in str(cell.get("outputs"))]
    shown = shown_by(path, until=drawn[-1] if drawn else None)
    assert [fault for p in shown if isinstance(p, Picture) for fault in faults(p)] == []
    for live in [value for value in shown if isinstance(value, Live)]:
        for name, control in live.controls.items():
            start, frames = control.value, {(bytes(live.image.value), live.caption.value)}
            for value in positions(control):
                control.value = value
                frames.add((bytes(live.image.value), live.caption.value))
                assert list(faults(live.picture)) == [], f"{live} with {name}={control.value}"
            assert len(frames) > 1, f"{name} does nothing to {live}"
            control.value = start
