"""Turn each exercise's cells into a box that is checked in the page. scripts/ brings it to life."""

import html
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from sphinx.highlighting import PygmentsBridge

from gnb_core.exercises.functions import with_pieces
from gnb_core.exercises.lessons import LESSONS, TASKS
from gnb_core.exercises.task import Task
from tools.site import node, runtime
from tools.site.lesson import Lesson, Site
from tools.site.markdown import inline
from tools.site.setting import exercise_in, settings

FETCHED = re.compile(r'(?:\bgnb\.use\("|\bmy\.)(\w+)')
BOX = """<div class="exercise" role="group" aria-label="Exercise {name}" data-exercise="{name}">
<textarea aria-label="Your code for {name}" rows="{rows}" spellcheck="false" autocapitalize="off"
 autocomplete="off" autocorrect="off">{blank}</textarea>
<div class="exercise-buttons">
<button type="button" data-do="check">Run and check</button>
<button type="button" data-do="stop" hidden>Stop</button>
<span class="exercise-tools" hidden>
<button type="button" data-do="indent">Indent</button>
<button type="button" data-do="unindent">Unindent</button>
<button type="button" data-do="undo">Undo</button>
<button type="button" data-do="reset">Start again</button>
</span>
<span class="exercise-passed" hidden>Passed</span>
</div>
<p class="exercise-keys" id="keys-{name}">Shift+Enter runs your code. Tab indents. To leave the
editor, press Esc and then Tab.</p>
<noscript><p>Turn on JavaScript to have your code checked.</p></noscript>
<div class="exercise-printed" hidden></div>
<div class="exercise-verdict" role="status"></div>
{names}
<div class="exercise-help">{help}</div>
</div>"""
FINALE = """<p data-finale>The results that follow come from the course's functions. To run this
code on the functions that you have passed in this browser, press "Download with your code" at
<a href="#this-lesson-as-a-notebook">the end of the lesson</a>.</p>"""
PROGRESS = """<p>On this site, <a href="../index.html">the list of lessons</a> shows how many
exercises and questions you have done in each.</p>"""


def add(site: Site) -> None:
    """Rewrite the lessons' exercises, and add the scripts and the Python that they need."""
    found = {lesson.name: settings(lesson.path) for lesson in site.lessons}
    lessons = {lesson.name: _rewrite(lesson, found[lesson.name]) for lesson in site.lessons}
    folder = site.static / "exercises"
    folder.mkdir()
    every = {name: setting for part in found.values() for name, setting in part.items()}
    course = {
        "lessons": lessons,
        "sizes": runtime.write(folder / "python", site.cache, every),
        "needNumpy": [name for name, task in TASKS.items() if "import numpy" in task.source],
    }
    _bundle(folder, course)
    site.assets += ["exercises/work.css", "exercises/work.js"]


def _rewrite(lesson: Lesson, found: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Put the boxes in, and return what the scripts need to know of the lesson."""
    about: dict[str, Any] = {"cells": {}, "questions": len(LESSONS[lesson.number].QUIZ)}
    cells = lesson.cells
    fetched = FETCHED.findall("\n".join(c.source for c in cells if c.cell_type == "code"))
    about["earlier"] = [name for name in with_pieces(fetched) if name not in found]
    for cell in cells:
        if name := exercise_in(cell):
            about["cells"][name] = cell.id
            lesson.replace(cell, _box(TASKS[name], cell.source, found[name]))
        elif cell.source in [f'gnb.check("{name}")' for name in found]:
            lesson.remove(cell)
        elif cell.source == "gnb.progress()":
            lesson.replace(cell, PROGRESS)
        elif cell.source == "my = gnb.my_functions()":
            lesson.replace_outputs(cell, FINALE)
    return about


def _box(task: Task, blank: str, setting: dict[str, Any]) -> str:
    hints = [_fold(f"Hint {n}", f"<p>{inline(hint)}</p>") for n, hint in enumerate(task.hints, 1)]
    code = PygmentsBridge().highlight_block(task.source, "python")
    return BOX.format(
        name=task.name,
        rows=blank.count("\n") + 2,
        blank=html.escape(blank),
        names=_names(setting),
        help="".join([*hints, _fold("The course's solution", code)]),
    )


def _names(setting: dict[str, Any]) -> str:
    modules = [name for name, line in setting["imports"].items() if _runs_in_page(line)]
    # Most single values are left over from loops.
    tables = [name for name, text in setting["values"].items() if text[0] in "[{"]
    kinds = {
        "Earlier functions (yours, if you have passed them)": setting["functions"],
        "Already imported": modules,
        "Variables from the cells above, to try your function on": tables,
    }
    lines = "".join(
        f"<p>{kind}: {', '.join(f'<code>{name}</code>' for name in names)}.</p>"
        for kind, names in kinds.items()
        if names
    )
    return lines and _fold("Names that you can use here", lines)


def _runs_in_page(import_line: str) -> bool:
    return import_line.split()[1].partition(".")[0] in {*sys.stdlib_module_names, "numpy"}


def _fold(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>{content}</details>"


def _bundle(folder: Path, course: dict[str, Any]) -> None:
    """Bundle the scripts. They are not modules, since a page in a folder may not load those."""
    entries = [f"scripts/{name}" for name in ("work.js", "work.css", "editor.js", "worker.js")]
    with tempfile.TemporaryDirectory() as scratch:
        facts = Path(scratch) / "course.json"
        facts.write_text(json.dumps(course), encoding="utf-8")
        options = ["--bundle", "--minify", "--log-level=warning", f"--alias:course={facts}"]
        node.tool("esbuild", *entries, *options, f"--outdir={folder}")
