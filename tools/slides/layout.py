"""Deal blocks onto slides, and into the steps that each take one press.

Heights are only estimated here. In the browser, deck.js makes the type of a full slide smaller.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tools.slides.blocks import Block

ROOM = 16  # lines of text below a heading
SQUEEZED = 18.5  # smaller type is better than parting an answer or a last remark from the rest
REMARK = 3.5  # too little for a slide of its own
BESIDE_PICTURE = 4.9  # for one paragraph
STEP_BESIDE_PICTURE = 3.9  # for several that come at once


@dataclass
class Slide:
    """A heading and its steps. Steps add up, but beside a picture each replaces the last."""

    heading: str  # as Markdown
    steps: list[list[Block]] = field(default_factory=lambda: [[]])
    picture: str = ""
    notes: list[str] = field(default_factory=list)
    is_title: bool = False
    seconds: int = 0

    @property
    def blocks(self) -> list[Block]:
        return [block for step in self.steps for block in step]


def height(blocks: Iterable[Block]) -> float:
    return sum(block.lines for block in blocks)


def deal(blocks: Iterable[Block]) -> list[Slide]:
    """Put blocks on slides, in their order."""
    slides = [Slide("")]
    question: Block | None = None  # that still waits for its answer
    starts, notes = False, list[str]()
    for block in blocks:
        starts |= block.starts
        if block.kind == "note":
            (notes if starts else slides[-1].notes).append(block.html)
            continue
        answered = question if block.answer else None
        block = replace(block, starts=starts or block.heading != slides[-1].heading)
        if block.kind == "picture":
            _add_picture(slides, block)
        elif not _add_beside_picture(slides[-1], block, bool(answered)):
            _add_text(slides, block, answered)
        slides[-1].notes += notes
        starts, notes = False, []
        if answered or block.kind == "question":
            question = None if answered else block
    return [slide for slide in slides if slide.blocks or slide.picture]


def _add_picture(slides: list[Slide], picture: Block) -> None:
    """Start a slide, and move to it the sentences that introduce the picture."""
    last, lead = slides[-1], list[Block]()
    if not picture.starts and not last.picture and len(last.steps) == 1:
        (before,) = last.steps
        while before and before[-1].kind == "text" and height([*lead, before[-1]]) < BESIDE_PICTURE:
            lead.insert(0, before.pop())
    notes = [] if last.blocks or last.picture else last.notes
    slides.append(Slide(picture.heading, [lead], picture.html, notes))


def _add_beside_picture(slide: Slide, block: Block, is_answer: bool) -> bool:
    """Keep the picture in view for what is said about it. Say whether the block belongs there."""
    is_about_it = block.kind == "notice" or (not block.starts and block.lines < BESIDE_PICTURE)
    if not slide.picture or not is_about_it:
        return False
    step = slide.steps[-1]
    first_notice = block.kind == "notice" and not any(b.kind == "notice" for b in step)
    if is_answer or first_notice or (step and height([*step, block]) > STEP_BESIDE_PICTURE):
        slide.steps.append([])
    slide.steps[-1].append(block)
    return True


def _add_text(slides: list[Slide], block: Block, answered: Block | None) -> None:
    slide = slides[-1]
    used, is_question = height(slide.blocks), block.kind == "question"
    follows_question = any(last.kind == "question" for last in slide.blocks[-1:])
    room = SQUEEZED if block.answer or follows_question or min(used, block.lines) < REMARK else ROOM
    fits = used + block.lines <= room and block.heading == slide.heading and not slide.picture
    if answered and fits and answered in slide.blocks:
        slide.steps.append([block])
    elif answered:  # on a new slide, below its question
        slides.append(Slide(block.heading, [[answered, block]]))
    elif not fits or (is_question and len(slide.steps) > 1) or _breaks(block, used):
        slides.append(Slide(block.heading, [[block]]))
    else:
        slide.steps[-1].append(block)


def _breaks(block: Block, used: float) -> bool:
    """Whether to start a slide where the lesson does. A question stays with a short lead-in."""
    return block.starts and used > (2 * REMARK if block.kind == "question" else REMARK)
