"""The recorder: which positions it keeps, what it stores, and when it draws again."""

import functools
import itertools
import json
import math
from pathlib import Path

import ipywidgets as ipw
import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

import gnb_core as gnb
from gnb_core.plots.picture import Picture
from gnb_core.plots.style import new_figure
from gnb_core.widgets.live import Live, picker, slider
from tools import plans
from tools.recorder import named, record, worker
from tools.recorder.frames import Scene
from tools.recorder.positions import MOST, Positions

ROOT = Path(__file__).parent.parent
LESSONS = {path.name[:2]: path for path in sorted((ROOT / "notebooks").glob("??_*.ipynb"))}

# Words of a lesson or a teaching plan, and where they send the controls.
ASKED = [
    ("00", "P(rain) is 0.02", {"prior": 0.02}),
    ("00", "make the two cloud sliders equal", {"prior": 0.02, "if_rain": 0.25}),
    ("00", "both cloud sliders equal", {"prior": 0.02, "if_dry": 0.9}),
    ("00", "Standard deviation to 0.2", {"sd": 0.2}),
    ("02", "Set the weight to 0.01", {"weight": 0.01, "seed": 0}),
    ("02", "try several seeds at 0.5 and at 0.97", {"weight": 0.97, "seed": 13}),
    ("04", "near 5.9 and 0.5 cm", {"mean": 5.9, "sd": 0.5, "reveal": True}),
    ("04", "At a weight of 0.3", {"weight": 0.3}),
    ("05", "Petal width down to 1.6", {"petal_width": 1.6}),
    ("05", "the longest petal, with the smallest width", {"petal_length": 6.3, "petal_width": 0.1}),
    ("05", "features known, 1 to 4", {"known": 4}),
    ("05", "try the same with setosa", {"setosa": 100, "versicolor": 1, "virginica": 1}),
    ("06", "Weight to 0.95, then 0.2", {"weight": 0.95}),
    ("07", "choose 15 rows, and try all five samples", {"rows": 15, "sample": 5}),
    ("07", "a penguin's `body_mass_g`", {"data": "penguins", "feature": "body_mass_g"}),
    ("07", "wine's `malic_acid`", {"data": "wine", "feature": "malic_acid"}),
    ("07", "cancer's `area_error`", {"data": "cancer", "feature": "area_error"}),
    ("07", "`pixel_3_3` of several digits", {"data": "digits", "feature": "pixel_3_3", "name": 7}),
    ("08", "to 0.5, then to 0.95", {"r": 0.95}),
    ("08", "the same with sepal width", {"feature": "sepal_width", "copies": 20}),
    ("09", "raise alpha to 1", {"outlook": "overcast", "wind": "weak", "alpha": 1}),
    ("09", "Alpha to 0, 1 and 30", {"outlook": "overcast", "alpha": 30}),
    ("09", "set yellow to unknown", {"yellow": "(unknown)"}),
    ("10", 'Then type "free money"', {"line": "free money"}),
    ("10", '"Not free" is still', {"line": "Not free"}),
    ("10", 'Add "re linux patch" to "free money"', {"line": "free money re linux patch"}),
    ("10", 'Write "fr33 m0ney"', {"line": "fr33 m0ney"}),
    ("10", "threshold to 0.99", {"threshold": 0.99}),
]


def subject_with(number, names):
    subjects = worker.subjects(LESSONS[number], False).values()
    return next(one for one in subjects if set(names) <= set(one.controls.live.controls))


def recorded(number, **asked):
    """The picture that has these controls, at these values, which must be among those recorded."""
    subject = subject_with(number, asked)
    live = subject.controls.live
    subject.controls.at_start()
    for name, value in asked.items():
        live.controls[name].value = value
        if live.settle:
            live.settle()
    values = [control.value for control in live.controls.values()]
    values = [round(value, 10) if isinstance(value, float) else value for value in values]
    found = [own for own in subject.positions if [setting.value for setting in own] == values]
    assert len(found) == 1, f"{values} is not recorded"
    return subject.draw(found[0])


def test_what_the_course_asks_for_is_recorded():
    for number, words, asked in ASKED:
        cells = nbformat.read(LESSONS[number], as_version=4).cells
        assert words in plans.PAGE.read_text("utf-8") + "".join(cell.source for cell in cells)
        recorded(number, **asked)

    # What the prose only implies is recorded on both sides of the change.
    assert "virginica" in recorded("05", petal_width=1.8).caption
    assert "versicolor" in recorded("05", petal_width=1.6).caption
    recorded("05", petal_width=1.7)
    shares = [recorded("05", versicolor=n).caption.split("versicolor ")[-1] for n in (54, 55)]
    assert float(shares[0].partition("%")[0]) <= 50 < float(shares[1].partition("%")[0])
    for number, name in named.IMPLIED:
        subject_with(number, [name])
    with pytest.raises(AssertionError, match="not recorded"):
        recorded("00", prior=0.03)


def test_numbers_and_phrases_are_taken_from_the_prose_and_the_plans(tmp_path, monkeypatch):
    monkeypatch.setattr(plans, "PAGE", tmp_path / "plans.md")
    plans.PAGE.write_text(
        f"## A plan\n\n{plans.HEADER}\n|---|---|---|---|---|\n"
        "| 9 | 42 | quiz 7 | | To 0.37 |\n| 9 | 43 | quiz 7 | | To 0.38 |\n"
        "\n| Hear | Lesson |\n|---|---|\n| 0.39 | 42 |\n"
    )
    before = ["Not 1.\n## Step 2\nTry −0.25,", 'then 1,000 or "a line".']
    after = "At 0.03. Not `pixel_3_3`.\n### Next\nNot 4."
    cells = [*map(new_markdown_cell, before), new_code_cell("5"), new_markdown_cell(after)]
    assert named.named("42_new", cells, 2, ["x"]) == {"x": [-0.25, 1000, 0.03, 0.37, "a line"]}


@functools.cache
def blank():
    return Picture(new_figure(size=(1, 1))[0], "Nothing.", lambda **_: "")


@st.composite
def sliders(draw):
    """A slider, and some of its values that the course names."""
    step = draw(st.sampled_from([1, 5, 0.1, 0.05, 0.01]))
    first, count = draw(st.integers(-50, 50)), draw(st.integers(2, 150))
    steps = [round((first + i) * step, 10) for i in range(count)]
    start, *kept = draw(st.lists(st.sampled_from(steps), min_size=1, max_size=3))
    return (start, steps[0], steps[-1], step), steps, kept


@given(st.lists(sliders(), min_size=1, max_size=3))
def test_coarser_steps_keep_the_ends_the_start_and_what_is_named(made):
    controls = {str(i): slider("x", *settings) for i, (settings, _, _) in enumerate(made)}
    names = {str(i): kept for i, (_, _, kept) in enumerate(made)}
    chosen = Positions(Live(blank, controls), names)
    positions = [tuple(setting.value for setting in own) for own in chosen.all()]
    axes = [sorted(set(values)) for values in zip(*positions, strict=True)]
    assert positions == list(itertools.product(*axes)), "each is reached, in any order of moves"
    every = math.prod(len(steps) for _, steps, _ in made)
    assert len(positions) <= MOST and (len(positions) < every) == (every > MOST) == chosen.fewer
    for axis, shown, (settings, steps, kept) in zip(axes, chosen.at_start(), made, strict=True):
        assert {*settings[:3], *kept} <= set(axis) <= set(steps)
        assert [*map(float, shown.labels)] == axis and float(shown.start) == settings[0]


def test_a_start_between_two_steps_is_shown_as_it_is():
    (shown,) = Positions(Live(blank, {"x": slider("x", 0.15, 0, 0.2, 0.1)}), {}).at_start()
    assert (shown.labels, shown.start) == (["0.0", "0.1", "0.15", "0.2"], "0.15")


def test_what_cannot_be_recorded_is_refused():
    with pytest.raises(ValueError, match="A ColorPicker cannot be recorded"):
        Positions(Live(blank, {"x": ipw.ColorPicker()}), {})
    with pytest.raises(ValueError, match="more than 12,000 positions"):
        Positions(Live(blank, {name: picker(name, range(100)) for name in "abcd"}), {}).all()
    first, second = picker("first", "ab"), picker("second", "ab")
    live = Live(
        blank, {"x": first, "y": second}, settle=lambda: setattr(first, "value", second.value)
    )
    with pytest.raises(ValueError, match="only on the controls before it"):
        Positions(live, {}).go(["b", "a"])


def composed(folder, pieces):
    whole = Image.open(folder / pieces[0][0]).convert("RGBA")
    for file, x, y in pieces[1:]:
        whole.alpha_composite(Image.open(folder / file).convert("RGBA"), (x, y))
    return np.asarray(whole.convert("RGB"))


def test_a_strip_that_follows_one_slider_is_stored_once_for_each_step(tmp_path):
    def build():
        figure, panels = new_figure(1, 2, size=(4, 1.5))
        bars = [axes.axhline(0, animated=True) for axes in panels]

        def update(**heights):
            for bar, height in zip(bars, heights.values(), strict=True):
                bar.set_ydata([height / 200] * 2)
            return ""

        return Picture(figure, "Two lines.", update)

    live = Live(build, {name: slider(name, 0, 0, 5, 1) for name in "ab"})
    subject = worker.Subject(Positions(live, {}), [])
    scene = Scene(subject.draw, subject.positions, tmp_path)
    for position in subject.positions:
        stored = composed(tmp_path, scene.frame(position).pieces)
        assert np.array_equal(stored, subject.draw(position).pixels().convert("RGB"))
    assert 6 + 6 - 2 <= len(list(tmp_path.iterdir())) <= 1 + 6 + 6


def test_a_folder_is_named_after_what_decides_its_frames(monkeypatch):
    iris = gnb.load("iris")

    def names(table=iris, code=(), kept=()):
        lives = [
            gnb.widgets.scatter(table, "species"),
            gnb.widgets.normality({"iris": table}),
            Live(blank.__wrapped__, {"line": ipw.Text("start")}),
        ]
        return [worker.Subject(Positions(live, {"line": kept}), [*code]).name for live in lives]

    def changed(after):
        return [old != new for old, new in zip(before, after, strict=True)]

    def edited(file):
        with monkeypatch.context() as patch:
            read = Path.read_bytes
            patch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * path.match(file))
            return changed(names())

    before, other = names(), iris.copy()
    other.loc[149, "sepal_width"] = 3.1
    assert changed(names()) == [False, False, False]
    assert changed(names(other)) == [True, True, False]
    assert changed(names(kept=["a new line"])) == [False, False, True]
    # The third is built outside the package, by a function that could use anything.
    assert changed(names(code=["x = 1"])) == [False, False, True]
    assert edited("plots/spam.py") == [False, False, True]
    assert edited("plots/points.py") == [True, False, True]
    assert edited("assumptions/normality.py") == [False, True, True]
    assert edited("plots/style.py") == edited("recorder/frames.py") == [True, True, True]


def write_lesson(path, *sources):
    """A lesson in which each cell after the first is saved as showing a live picture."""
    saved = [new_output("display_data", {"text/plain": "Live picture: a test"})]
    cells = [
        new_code_cell(source, id=f"c{i}", outputs=saved * bool(i))
        for i, source in enumerate(sources)
    ]
    nbformat.write(new_notebook(cells=cells), path)
    return path


START = """
import gnb_core as gnb
iris = gnb.load("iris")
model = gnb.NaiveBayes().fit(iris.iloc[:, :4], iris.species)
"""
STEPS = "gnb.widgets.evidence_steps(model, iris.iloc[ROW, :4])"


def test_a_second_build_draws_only_what_changed_or_was_cut_short(tmp_path):
    def build(*rows):
        lines, cells = [], [STEPS.replace("ROW", str(row)) for row in rows]
        lesson = write_lesson(tmp_path / "42_new.ipynb", START, *cells)
        return [one.folder for one in record([lesson], tmp_path, report=lines.append)], lines

    (kept, cut, old), lines = build(50, 60, 70)
    assert lines[1] == "3 to draw, 0 unchanged" and lines[-1] == "15 of 15 frames (42_new)"
    times = {file: file.stat().st_mtime_ns for file in kept.iterdir()}
    (cut / "recording.js").unlink()
    for file in cut.iterdir():
        file.write_bytes(b"half")

    (*same, new), lines = build(50, 60, 80)
    assert lines[1] == "2 to draw, 1 unchanged" and same == [kept, cut] and not old.exists()
    assert times == {file: file.stat().st_mtime_ns for file in kept.iterdir()}
    iris = gnb.load("iris")
    model = gnb.NaiveBayes().fit(iris.iloc[:, :4], iris.species)
    for folder, row in (cut, 60), (new, 80):
        index = json.loads((folder / "recording.js").read_text().partition("=")[2].rstrip(";\n"))
        assert [label for label, _ in index["tree"]] == list("01234")
        for label, frame in index["tree"]:
            caption, alt, *pieces = (index["parts"][place] for place in frame)
            picture = gnb.plots.evidence_steps(model, iris.iloc[row, :4]).at(known=int(label))
            assert (caption, alt) == (picture.caption, picture.alt)
            assert np.array_equal(composed(folder, pieces), picture.pixels().convert("RGB"))


def test_a_picture_that_would_be_lost_or_mixed_up_stops_the_build(tmp_path):
    steps = STEPS.replace("ROW", "0")
    hidden = write_lesson(tmp_path / "hidden.ipynb", START, f"print({steps})")
    with pytest.raises(ValueError, match=r"(?s)last line of its cell.*hidden.ipynb, cell c1"):
        worker.survey(hidden, tmp_path, False)
    lesson = write_lesson(tmp_path / "edited.ipynb", START, steps)
    with pytest.raises(RuntimeError, match="not the same in two runs"):
        worker.draw(lesson, "c1", tmp_path / "name-from-before-the-edit", False, slice(1))
