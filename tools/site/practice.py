"""Put problems to work by hand in the place of each `gnb.practice`.

Python draws the problems here, with the reply to every range of typed numbers. static/practice.js
only reads a number and looks it up, so it needs no Python and works from a folder too.
"""

import html
import itertools
import json
import re
from typing import Any

from gnb_core.exercises.calculations import of_lesson, replies
from gnb_core.exercises.calculations.problem import Calculation, Problem
from gnb_core.exercises.markup import table, working
from gnb_core.widgets.practising import FIRST_SEED, HOW_TO_ANSWER, first
from tools.site import maths
from tools.site.lesson import Site
from tools.site.markdown import inline

PRACTICE = re.compile(r'gnb\.practice\("(\w+)"\)')
VARIANTS = 100  # of each calculation
FORM = """<form class="practice" data-problems="../_static/practice/{lesson}.js">
<label>Problem <select autocomplete="off">{options}</select></label>
<div class="asked" aria-live="polite">{asked}</div>
<p><i>{how}</i></p>
<div class="answering"><label>Your answer <input type="text" autocomplete="off"></label>
<button>Check</button>
<button type="button" name="explain">Show the working</button>
<button type="button" name="renew">New numbers</button></div>
<p class="reply" role="status"></p><div class="working" role="status"></div></form>"""


def add(site: Site) -> None:
    (site.static / "practice").mkdir()
    for lesson in site.lessons:
        for cell in lesson.cells:
            if call := PRACTICE.fullmatch(cell.source):
                lesson.replace(cell, form(call[1]))
                (site.static / f"practice/{call[1]}.js").write_text(script(call[1]), "utf-8")
    site.assets += ["practice.js", "practice.css"]


def form(lesson: str) -> str:
    """The controls, with the lesson's first problem."""
    calculations = of_lesson(lesson)
    options = "".join(f"<option>{html.escape(c.title)}</option>" for c in calculations)
    asked = _asked(first(calculations[0]))
    return FORM.format(lesson=lesson, options=options, asked=asked, how=HOW_TO_ANSWER)


def script(lesson: str) -> str:
    """A lesson's problems, as a script: a page in a folder may load nothing else."""
    kinds = [
        [_described(c, problem) for problem in itertools.islice(c.variants(FIRST_SEED), VARIANTS)]
        for c in of_lesson(lesson)
    ]
    problems = [problem for kind in kinds for problem in kind]
    # These formulas are in no page, so the step that typesets the pages would not find them.
    typeset, _ = maths.with_mathml([problem["asked"] for problem in problems])
    for problem, asked in zip(problems, typeset, strict=True):
        problem["asked"] = asked
    rules = {
        "typed": replies.TYPED,
        "longest": replies.LONGEST,
        "empty": replies.EMPTY,
        "unreadable": replies.UNREADABLE,
        "unknown": replies.UNKNOWN,
    }
    return f"document.currentScript.problems = {json.dumps(rules | {'kinds': kinds})};"


def _asked(problem: Problem) -> str:
    rows = table(problem.table, inline)
    return f"<p>{inline(problem.text)}</p>" + (rows and f'<div class="scroll">{rows}</div>')


def _described(calculation: Calculation, problem: Problem) -> dict[str, Any]:
    return {
        "asked": _asked(problem),
        "working": working(calculation.method, problem.working, inline),
        "ranges": replies.ranges(problem),
    }
