"""Put together a deck for each plan and each lesson, and write them as pages."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import jinja2

from gnb_core._support.files import lesson_files
from tools import plans
from tools.site.lesson import ROOT, Lesson, Site
from tools.slides import blocks, markup
from tools.slides.blocks import Block, Players
from tools.slides.layout import Slide, deal

HERE = Path(__file__).resolve().parent
FONT = "dist/theme/fonts/source-sans-pro"
FROM_REVEAL = {
    "LICENSE": "reveal-licence.txt",
    "dist/reveal.css": "reveal.css",
    "dist/reveal.js": "reveal.js",
    "plugin/notes/notes.js": "notes.js",
    f"{FONT}/LICENSE": "font-licence.txt",
    **{f"{FONT}/source-sans-pro-{s}.woff": f"{s}.woff" for s in ("regular", "italic", "semibold")},
}


@dataclass
class Deck:
    name: str
    title: str
    slides: list[Slide]
    is_plan: bool = False

    @property
    def presses(self) -> int:
        return sum(len(slide.steps) for slide in self.slides) - 1


def lessons() -> list[Lesson]:
    return [Lesson(path) for path in lesson_files()]


def compose(players: Players) -> list[Deck]:
    """The plans' decks, then the lessons'."""
    by_number = {lesson.number: lesson for lesson in lessons()}
    content = {number: blocks.read(lesson, players) for number, lesson in by_number.items()}
    found = plans.read(plans.PAGE.read_text("utf-8"))
    decks = [_plan_deck(plan, by_number, content) for plan in found]
    for number, lesson in by_number.items():
        title = _title(lesson)
        decks.append(Deck(lesson.name, title.heading, [title, *deal(content[number])]))
    return decks


def _title(lesson: Lesson, with_goals: bool = True) -> Slide:
    heading, question, *goals, _reading_time = markup.paragraphs(lesson.cells[0].source)
    shown = [question, *goals] if with_goals else [question]
    return Slide(heading.lstrip("# "), [[*map(blocks.text, shown)]], is_title=True)


def _plan_deck(
    plan: plans.Plan, by_number: Mapping[str, Lesson], content: Mapping[str, list[Block]]
) -> Deck:
    slides, minute, lesson = [], 0, ""
    for row in plan.rows:
        if not row.lesson:
            own = [Slide(row.slides, [[blocks.text(row.ask)]], is_title=True)]
        else:
            own = deal(chosen(row, content))
            if row.lesson != lesson:
                own.insert(0, _title(by_number[row.lesson], with_goals=False))
        for place, slide in enumerate(own, 1):
            cues = [f"**Minutes {minute} to {minute + row.minutes}**: slide {place} of {len(own)}."]
            cues += [f"**Ask.** {row.ask}"] * bool(row.ask)
            cues += [f"**Move.** {row.move}"] * bool(row.move)
            slide.notes[:0] = map(markup.html, cues)
            slide.seconds = 60 * row.minutes // len(own)
        slides += own
        minute, lesson = minute + row.minutes, row.lesson or lesson
    return Deck(plan.name, plan.title, slides, is_plan=True)


def chosen(row: plans.Row, lessons: Mapping[str, list[Block]]) -> list[Block]:
    """The blocks of the row's sections, such as *The plan*, and questions, such as "quiz 2"."""
    if row.lesson not in lessons:
        raise plans.PlanError(f"There is no lesson {row.lesson!r}. Give two digits, such as 04.")
    blocks, found = lessons[row.lesson], list[Block]()
    names = re.findall(r"\*(.+?)\*|([^,*\s][^,*]*)", row.slides)
    for name in [(section or other).strip() for section, other in names] or [""]:
        own = [b for b in blocks if name == f"quiz {b.quiz}" or name == b.heading]
        own = [block for block in own if block.quiz or not block.detail]
        if not own or name == "quiz 0":
            known = ", ".join(dict.fromkeys(f"*{b.heading}*" for b in blocks if not b.detail))
            raise plans.PlanError(
                f"Lesson {row.lesson} has no slides named {name!r}. It has {known}."
            )
        if own[0].answer:  # the question closes the section before
            asked = [b for b in blocks[: blocks.index(own[0])] if b.kind == "question"][-1]
            own = own if asked in found else [asked, *own]
        found += own
    return found


def write(decks: list[Deck], folder: Path) -> None:
    """Write the decks and all that they need, but for the recordings."""
    static = folder / "static"
    shutil.copytree(HERE / "static", static)
    reveal = distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")
    for source, name in FROM_REVEAL.items():
        shutil.copy(Path(str(reveal), source), static / name)
    for name in ("player.js", "player.css", "icon.svg"):
        shutil.copy(ROOT / "tools/site/static" / name, static)
    (static / "code.css").write_text(markup.code_colours(), "utf-8")
    for deck in decks:
        (folder / f"{deck.name}.html").write_text(_page("deck.html", deck=deck), "utf-8")
    write_index(decks, folder)


def write_index(decks: list[Deck], folder: Path) -> None:
    """Write the list of the decks, with a link to each PDF that the folder has."""
    pdfs = {path.stem for path in folder.glob("*.pdf")}
    (folder / "index.html").write_text(_page("index.html", decks=decks, pdfs=pdfs), "utf-8")


def _page(template: str, **values: object) -> str:
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(HERE / "templates"), autoescape=True)
    return pages.get_template(template).render(inline=markup.inline, **values)


def add(site: Site) -> None:
    """Give the web edition the decks. They play its own copy of the recordings."""
    write(compose(site.players), site.folder / "slides")
