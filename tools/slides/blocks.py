"""Turn a lesson's cells into blocks: the paragraphs, code, results and pictures that a class sees.

A cell's slide type says where it goes.

    slide     starts a slide
    subslide  starts a slide that is in the lesson's own deck, but in no plan's
    fragment  follows on the same slide, if there is room
    notes     goes to the speaker's notes
    skip      is left out

A slide has the last heading above it, or else the one in a cell's `slideshow.heading`. Longer code
whose result speaks for itself goes to the notes, unless its cell is tagged `show-code`.
"""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from html import escape
from typing import Literal

from gnb_core.exercises.lessons import TASKS
from gnb_core.widgets.quizzes import quiz
from tools.site.book import NOTEBOOK_ONLY, WHOSE_FUNCTION
from tools.site.lesson import Cell, Lesson
from tools.site.practice import PRACTICE
from tools.site.questions import PREDICT, QUIZ
from tools.slides import markup

Kind = Literal["text", "code", "question", "notice", "picture", "note"]
Players = Mapping[tuple[str, str], str]  # a live picture's HTML, by its lesson's name and cell's id

NOTICE = "**What to notice.**"
# On a slide the arrow keys go on, since some clickers send them.
ARROW_KEYS = re.compile(r"( Click a slider to move it)? with the arrow keys(?(1)\.)")
PLUMBING = re.compile(
    r"^(import .*|from \S+ import .*|\w+ = gnb\.use\(.*|(\w+ = )?gnb\.(widgets|plots)\..*|\w+$)\n?",
    re.MULTILINE,
)
DOCSTRING = re.compile(r'(?m)^ {4}""".*"""$')
LETTERS_IN_A_LINE = 88
LONG_PRINTED = 80  # letters
SHORT_CODE = 3  # lines
CODE_LINE = 0.72  # as a share of a line of text


@dataclass(frozen=True)
class Block:
    """Something that is never split between slides."""

    kind: Kind
    html: str
    lines: float = 0  # about how many lines of text it is as tall as
    heading: str = ""  # as Markdown
    starts: bool = False  # a slide
    answer: bool = False  # to the last question
    detail: bool = False  # which the plans leave out
    quiz: int = 0  # the number of the quiz question that it belongs to


def read(lesson: Lesson, players: Players) -> list[Block]:
    """The blocks of every cell after the lesson's opening one."""
    cells = [cell for cell in lesson.cells[1:] if slide_type(cell) != "skip"]
    blocks, heading, detail = [], "", False
    for cell, following in zip(cells, [*cells[1:], cells[-1]], strict=True):
        starts = slide_type(cell) in ("slide", "subslide")
        if starts and not cell.source.startswith(NOTICE):  # which goes with its picture
            detail = slide_type(cell) == "subslide"
        answer = "answer" in cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            own = list(_prose(cell.source))
        else:
            own = list(_code(cell, {*lesson.exercises}, players.get((lesson.name, cell.id))))
        heading = cell.metadata.get("slideshow", {}).get("heading", heading)
        for block in own:
            if block.heading:
                heading, starts, answer, detail = block.heading, True, False, False
                continue
            if slide_type(cell) == "notes":
                block = replace(block, kind="note")
            leads_on = following.cell_type == "code" and block is own[-1] and len(own) > 1
            if block.kind == "notice" and leads_on:  # it is about the code, and not the picture
                block, starts, detail = replace(block, kind="text"), True, True
            is_answer = block.answer or (answer and block.kind != "question")
            blocks.append(
                replace(block, heading=heading, starts=starts, answer=is_answer, detail=detail)
            )
            starts = False
    return blocks


def slide_type(cell: Cell) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type", "fragment")


def text(source: str, kind: Kind = "text") -> Block:
    """A paragraph, a list, a table or a formula."""
    if source.startswith("$$"):
        return Block(kind, markup.html(source), 2.4 if r"\frac" in source else 1.6)
    seen = re.sub(r"\\[a-z]+|[*`${}]|\(\w+\.ipynb\)", "", source).splitlines()
    return Block(kind, markup.html(source), _height(seen) + 0.4 * (not source.startswith("|")))


def _prose(source: str) -> Iterator[Block]:
    source = ARROW_KEYS.sub("", NOTEBOOK_ONLY.sub("", source))
    noticing = source.startswith(NOTICE)
    for paragraph in markup.paragraphs(source.replace(f"{NOTICE}\n\n- ", f"- {NOTICE} ")):
        if paragraph.startswith("#"):
            noticing = False
            yield Block("text", "", heading=paragraph.lstrip("# "))
        elif noticing:  # its points come one by one, below the picture
            yield from (text(p.strip(), "notice") for p in re.split("(?m)^- ", paragraph) if p)
        else:
            yield text(paragraph, "question" if PREDICT in paragraph else "text")


def _code(cell: Cell, exercises: set[str], player: str | None) -> Iterator[Block]:
    if call := QUIZ.fullmatch(cell.source):
        yield from _quiz(call[1], int(call[2]))
        return
    if PRACTICE.fullmatch(cell.source) or cell.source == "gnb.progress()":  # for one learner
        return
    functions, results = [], []
    for output in cell.outputs:
        data = output.get("data") or {"text/plain": output.text}
        if not data["text/plain"].startswith(WHOSE_FUNCTION):
            results += [Block("picture", player)] if player else _result(output, data)
        elif name := exercises.intersection(data["text/plain"].split("`")[1:2]):
            function = TASKS[name.pop()].source
            functions.append(_listing(DOCSTRING.sub(_wrapped, function.strip()), "function"))
    source = re.sub(r"\n{3,}", "\n\n", PLUMBING.sub("", cell.source)).strip()
    listings = [_listing(source)] if source and _is_worth_showing(cell, source, results) else []
    parts = [*functions, *listings, *(part for part in results if part.kind != "text")]
    if len(parts) > 1:  # code stays with its result
        yield Block("code", "".join(part.html for part in parts), sum(part.lines for part in parts))
    else:
        yield from parts
    yield from (part for part in results if part.kind == "text")
    if source and results and not listings:
        yield Block("note", markup.code(source))


def _is_worth_showing(cell: Cell, source: str, results: list[Block]) -> bool:
    """Printed lines and tables speak for themselves. A bare value needs the code that made it."""
    shows_an_error = "\nexcept " in source  # whose message means little without its cause
    if shows_an_error or "show-code" in cell.metadata.get("tags", []):
        return True
    if not results:
        return not re.search(r"\bimport |gnb\.load|Random", cell.source)
    if results[-1].kind == "picture":
        return False
    is_bare_value = set(cell.outputs[-1].get("data", {})) == {"text/plain"}
    is_plain = len(source.splitlines()) <= SHORT_CODE and 'f"' not in source
    return is_bare_value or is_plain


def _wrapped(docstring: re.Match[str]) -> str:
    """A long line would make the type of the whole function small."""
    whole_terms = docstring[0].replace(" - ", "\N{NO-BREAK SPACE}-\N{NO-BREAK SPACE}")
    return textwrap.fill(whole_terms, 72, subsequent_indent=" " * 4)


def _listing(source: str, role: str = "cell") -> Block:
    html = f'<div class="{role}" {_width(source)}>{markup.code(source)}</div>'
    return Block("code", html, len(source.splitlines()) * CODE_LINE + 0.7)


def _width(code: str) -> str:
    """An attribute from which deck.css finds the largest type that keeps each line whole."""
    return f'style="--letters: {max(map(len, code.splitlines()))}"'


def _result(output: Cell, data: dict[str, str]) -> list[Block]:
    if "image/png" in data:
        alt = escape(output.metadata["image/png"]["alt"])
        image = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">'
        return [Block("picture", f"<figure>{image}</figure>")]
    if data["text/plain"].startswith("Live panel"):
        return [text("The panel needs Python. Open this lesson in JupyterLab to use it.")]
    if "text/html" in data:
        table = re.sub(r"<style.*?</style>", "", data["text/html"], flags=re.DOTALL)
        return [Block("code", table, table.count("<tr") * 0.85 + 0.4)]
    printed = data["text/plain"].rstrip()
    if max(map(len, printed.splitlines())) > LONG_PRINTED and printed.endswith("."):
        return [*map(_sentences, printed.split("\n\n"))]
    html = f'<pre class="result" {_width(printed)}>{escape(printed)}</pre>'
    return [Block("code", html, _height(printed.splitlines()) * 0.8 + 0.6)]


def _sentences(paragraph: str) -> Block:
    """Printed sentences that are too long for large type, unless the slide wraps them itself."""
    joined = re.sub(r"(?<!\.)\n", " ", paragraph)
    html = f'<p class="sentences">{escape(joined)}</p>'
    return Block("text", html, _height(joined.splitlines()) + 0.5)


def _height(lines: list[str]) -> int:
    return sum(math.ceil(len(line) / LETTERS_IN_A_LINE) or 1 for line in lines)


def _quiz(lesson: str, number: int) -> Iterator[Block]:
    asked = quiz(lesson, number)
    options = "".join(f"<li>{markup.inline(option)}</li>" for option, _ in asked.options.values())
    question = markup.html(asked.question.text) + f'<ol type="A">{options}</ol>'
    yield Block("question", question, 3 + len(asked.options), quiz=number)
    for letter, option in asked.options.items():
        if option is asked.question.right:
            reply = markup.html(f"**{letter} is right.** {option[1]}")
            yield Block("text", reply, 2, answer=True, quiz=number)
        else:
            yield Block("note", markup.html(f"**Not {letter}.** {option[1]}"), quiz=number)
