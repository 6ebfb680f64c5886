"""What is known of one live picture, and the file that lists its frames for the player."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gnb_core._support.files import write_new

INDEX = "recording.js"  # written last, so a folder that has it is whole
STILL = "still.webp"


class Setting(NamedTuple):
    """A value of one control, and the words that show it."""

    label: str
    value: Any


Position = tuple[Setting, ...]  # a setting for each control


class Control(NamedTuple):
    """A control as it stands when the page opens."""

    title: str
    kind: Literal["slider", "tick box", "list"]
    labels: list[str]
    start: str


class Piece(NamedTuple):
    """An image file, and where its top left corner goes."""

    file: str
    x: int
    y: int


class Frame(NamedTuple):
    """The picture at one position. Its pieces are painted in order, and the first covers it all."""

    caption: str
    alt: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Recording:
    """One live picture: where it stands in the course, and what is recorded of it."""

    lesson: Path
    cell: str  # the cell's id
    folder: Path
    controls: list[Control]
    positions: list[Position]
    fewer: bool  # than the notebook offers
    caption: str  # this and the rest describe the still
    alt: str
    size: tuple[int, int]  # on the page, in CSS pixels


def write_index(recording: Recording, frames: Iterable[Frame]) -> None:
    """List the frames, in a script, since a page opened from a folder may not fetch JSON.

    `tree` has a level of [label, branch] pairs for each control. It ends in frames, as
    [caption, alt, piece, piece, ...], where each is a place in `parts`.
    """
    parts: dict[str | Piece, int] = {}
    tree: dict[str, Any] = {}
    for position, frame in zip(recording.positions, frames, strict=True):
        branch, key = tree, ""
        for setting in position:
            branch, key = branch.setdefault(key, {}), setting.label
        own: tuple[str | Piece, ...] = (frame.caption, frame.alt, *frame.pieces)
        branch[key] = [parts.setdefault(part, len(parts)) for part in own]
    index = json.dumps({"parts": list(parts), "tree": _pairs(tree[""])}, separators=(",", ":"))
    write_new(recording.folder / INDEX, f"document.currentScript.recording = {index};\n")


def _pairs(branch: Any) -> list[Any]:
    # JavaScript would reorder an object's keys where they look like whole numbers.
    if isinstance(branch, dict):
        return [[label, _pairs(rest)] for label, rest in branch.items()]
    return branch
