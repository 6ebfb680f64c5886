"""Quizzes that answer on a click, and a cover over the answer to each "Predict".

Both are plain HTML. Whatever has `data-keep` is stored by the exercises' script.
"""

import copy
import itertools
import re
import zlib
from collections.abc import Iterator

from gnb_core.widgets.quizzes import quiz
from tools.answers import is_answer
from tools.site.lesson import Cell, Lesson, Site, html_cell
from tools.site.markdown import inline

QUIZ = re.compile(r'gnb\.quiz\("(\w+)", (\d+)\)')
PREDICT = "**Predict.**"


def add(site: Site) -> None:
    for lesson in site.lessons:
        for cell in lesson.cells:
            if call := QUIZ.fullmatch(cell.source):
                lesson.replace(cell, _quiz(call[1], int(call[2])))
        lesson.notebook.cells = list(_with_covers(lesson))


def _quiz(lesson: str, number: int) -> str:
    asked, options, replies = quiz(lesson, number), [], []
    for letter, option in asked.options.items():
        text, why = option
        right = option is asked.question.right
        # A stored choice follows its words, wherever the option may later stand.
        value = f"{zlib.crc32(text.encode()):08x}"
        options.append(
            f'<label><input type="radio" name="quiz-{number}" value="{value}"'
            f"{' data-right' * right}><span>{letter}. {inline(text)}</span></label>"
        )
        replies.append(
            f'<p data-reply="{value}" hidden><b>{"Right" if right else "No"}.</b> {inline(why)}</p>'
        )
    return (
        f'<fieldset class="quiz" data-keep="quiz/{lesson}/{number}">'
        f"<legend>{inline(asked.question.text)}</legend>\n{chr(10).join(options)}\n"
        f'<div role="status">{"".join(replies)}</div></fieldset>'
    )


def _with_covers(lesson: Lesson) -> Iterator[Cell]:
    """The lesson's cells, with a box for each guess and each run of `answer` cells covered."""
    for covered, run in itertools.groupby(lesson.cells, is_answer):
        cells = list(run)
        if covered:
            yield from _covered(cells, f"predict/{lesson.number}/{cells[0].id}")
            continue
        for cell in cells:
            yield cell
            if cell.cell_type == "markdown" and PREDICT in cell.source:
                yield html_cell(
                    '<label class="guess"><span>Your prediction</span><input type="text" '
                    f'autocomplete="off" data-keep="guess/{lesson.number}/{cell.id}"></label>'
                )


def _covered(cells: list[Cell], key: str) -> Iterator[Cell]:
    if cells[0].cell_type == "code":
        # The code is part of the question. Only its result is the answer.
        code = copy.deepcopy(cells[0])
        code.id, code.outputs = f"{code.id}-code", []
        cells[0].metadata.tags = [*(set(code.metadata.tags) - {"hide-input"}), "remove-input"]
        yield code
    yield html_cell(f'<details class="answer" data-keep="{key}"><summary>Show the answer</summary>')
    yield from cells
    yield html_cell("</details>")
