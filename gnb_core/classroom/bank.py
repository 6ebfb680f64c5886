"""`gnb questions`: the quizzes and the calculations, as question banks for Moodle and Canvas."""

import io
import re
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

from gnb_core._support.files import write_folder
from gnb_core.classroom.common import TEMPLATES, lesson_titles
from gnb_core.exercises.calculations import CALCULATIONS
from gnb_core.exercises.calculations.problem import Problem
from gnb_core.exercises.lessons import LESSONS
from gnb_core.exercises.markup import inline, table

MOST_VARIANTS = 200
# Moodle and Canvas keep inline styles, and drop style sheets.
CELL = "border: 1px solid #888; padding: 2px 10px; text-align: center"
NOTES = (
    "Give a whole number.",
    "Type a decimal number, not a fraction or a percentage. Keep at least 3 significant figures "
    "in every step, and in your answer.",
)


def as_html(text: str) -> str:
    r"""Text as HTML, with code in <code> and maths in the brackets that both systems typeset.

    >>> as_html("Is `a < b` when $x > 1$?")
    'Is <code>a &lt; b</code> when \\(x &gt; 1\\)?'
    """
    code_or_maths = r"(<code>.*?</code>)|\$(.+?)\$"
    return re.sub(code_or_maths, lambda found: found[1] or rf"\({found[2]}\)", inline(text))


def problem_html(problem: Problem) -> str:
    """The question, its table, and how to give the answer."""
    rows = table(problem.table, as_html, CELL)
    return f"<p>{as_html(problem.text)}</p>{rows}<p><em>{NOTES[problem.roundings > 0]}</em></p>"


def decimal(number: float) -> str:
    """A number as both systems read it: with no exponent, and at most four decimals."""
    return f"{number:z.4f}".rstrip("0").rstrip(".")


def lessons(seed: int, variants: int) -> list[dict[str, Any]]:
    """Each lesson's number, title, quiz, and calculations with their variants."""
    return [
        {
            "number": number,
            "title": f"{number} {title}",
            "quiz": LESSONS[number].QUIZ,
            "calculations": [
                (calculation, list(islice(calculation.variants(seed), variants)))
                for calculation in CALCULATIONS
                if calculation.lesson == number
            ],
        }
        for number, title in lesson_titles().items()
    ]


def write_banks(seed: int, variants: int, folder: Path) -> None:
    """Write moodle.xml and canvas.zip in a new folder."""
    if not 1 <= variants <= MOST_VARIANTS:
        raise ValueError(f"--variants must be from 1 to {MOST_VARIANTS}, not {variants}.")
    content = lessons(seed, variants)
    # Canvas knows a question by its identifier, so another seed's must not share them.
    bank = f"gnb{zlib.crc32(repr([c[1] for c in content[0]['calculations']]).encode()):08x}"

    def render(name: str, **values: Any) -> str:
        helpers = {"as_html": as_html, "problem_html": problem_html, "decimal": decimal}
        return TEMPLATES.get_template(name).render(bank=bank, **helpers, **values)

    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", render("canvas_manifest.xml", lessons=content))
        for lesson in content:
            name = f"{bank}_{lesson['number']}"
            archive.writestr(f"{name}/{name}.xml", render("canvas_quiz.xml", lesson=lesson))
    moodle = render("moodle.xml", lessons=content)
    write_folder(folder, {"moodle.xml": moodle, "canvas.zip": package.getvalue()})
