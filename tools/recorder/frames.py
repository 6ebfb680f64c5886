"""Store a picture's frames in little room, without changing a pixel.

A frame is a backdrop, and over it the pixels that differ from that. Those are cut into upright
strips that follow different controls. A file is named after its contents, so a strip that follows
one slider of four is stored once for each step of that slider, and not once for each frame.
"""

import hashlib
import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gnb_core.plots.picture import Picture
from tools.recorder.recording import Frame, Piece, Position

Pixels = NDArray[np.uint32]  # a row for each line, and a number for each pixel's four bytes
PROBES = 5  # frames from which a scene's backdrop and strips are worked out
GAP = 24  # still columns, at the least, between two strips


class Scene:
    """The frames of one figure, which share a backdrop. `draw` gives the picture at a position."""

    def __init__(
        self, draw: Callable[[Position], Picture], positions: Sequence[Position], folder: Path
    ) -> None:
        self.draw, self.folder = draw, folder
        chance = random.Random(0)
        probes = chance.sample(positions, min(PROBES, len(positions)))
        seen = [pixels(draw(position)) for position in probes]
        self.backdrop: Pixels = np.sort(seen, axis=0)[len(seen) // 2]
        self.first = self._piece(self.backdrop, 0, 0)

        # For each column, a bit for each control that was seen to change it.
        follows = np.zeros(self.backdrop.shape[1], int)
        for probe, before in zip(probes, seen, strict=True):
            for control in range(len(probe)):
                if others := [other for other in positions if _moved(probe, other) == [control]]:
                    after = pixels(draw(chance.choice(others)))
                    follows |= (before != after).any(axis=0) << control
        self.cuts = [0, *_cuts(follows), len(follows)]

    def frame(self, position: Position) -> Frame:
        """Draw one frame, and store the pieces of it that are new."""
        picture = self.draw(position)
        whole, pieces = pixels(picture), [self.first]
        changed = whole != self.backdrop
        for left, right in pairwise(self.cuts):
            rows, columns = (np.flatnonzero(changed[:, left:right].any(axis)) for axis in (1, 0))
            if rows.size:
                x, y = left + int(columns[0]), int(rows[0])
                box = np.s_[y : rows[-1] + 1, x : left + columns[-1] + 1]
                pieces.append(self._piece(whole[box] * changed[box], x, y))  # 0 is transparent
        return Frame(picture.caption or "", picture.alt, tuple(pieces))

    def _piece(self, patch: Pixels, x: int, y: int) -> Piece:
        digest = hashlib.sha256(str(patch.shape).encode())
        digest.update(patch.data)
        path = self.folder / f"{digest.hexdigest()[:12]}.webp"
        if not path.exists():
            save(patch, path)
        return Piece(path.name, x, y)


def pixels(picture: Picture) -> Pixels:
    """A copy of the picture as it stands."""
    return np.asarray(picture.pixels()).view(np.uint32)[..., 0]


def save(patch: Pixels, path: Path) -> None:
    """Write a lossless WebP. Its "quality" is the effort to make it small."""
    image = Image.frombuffer("RGBA", (patch.shape[1], patch.shape[0]), patch, "raw", "RGBA", 0, 1)
    image.save(path, lossless=True, method=1, quality=75)


def _moved(one: Position, other: Position) -> list[int]:
    return [i for i, (a, b) in enumerate(zip(one, other, strict=True)) if a.label != b.label]


def _cuts(follows: NDArray[np.int_]) -> list[int]:
    """The middle of each still gap whose two sides follow different controls."""
    moving = np.flatnonzero(follows)
    runs = np.split(moving, np.flatnonzero(np.diff(moving) > GAP) + 1)
    return [
        int(left[-1] + right[0]) // 2
        for left, right in pairwise(runs)
        if np.bitwise_or.reduce(follows[left]) != np.bitwise_or.reduce(follows[right])
    ]
