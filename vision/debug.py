"""Saves a picture of each stage of reading a page."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from solver.puzzle.puzzle import EMPTY
from vision.arrays import Picture
from vision.find.ruled.lattice import Lattice, ruled_sides
from vision.find.ruled.seeds import Seed
from vision.find.search import Finds
from vision.input.page import TextLine
from vision.input.pyramid import Pyramid
from vision.read.candidate import Candidate
from vision.read.doubts import doubts_of

_BLUE, _ORANGE = (0, 114, 178), (213, 94, 0)
_CELL_PIXELS, _FONT = 64, cv2.FONT_HERSHEY_SIMPLEX


def save_stages(folder: Path, finds: Finds, text: Sequence[TextLine], boards: Sequence[Candidate]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pyramid = finds.pyramid
    stages = {
        "1-grey": pyramid.levels[0],
        "2-seeds": _seeds(pyramid, finds.seeds),
        "3-lattices": _lattices(pyramid, finds.lattices),
        "4-text": _text(pyramid, text),
        **{f"5-board-{number}": _cells(pyramid, read) for number, read in enumerate(boards, 1)},
    }
    for name, picture in stages.items():
        Image.fromarray(picture).save(folder / f"{name}.png", compress_level=1)


def _backdrop(pyramid: Pyramid) -> tuple[Picture, int]:
    return cv2.cvtColor(pyramid.levels[0], cv2.COLOR_GRAY2RGB), 1 + pyramid.width // 1200


def _seeds(pyramid: Pyramid, seeds: Sequence[Seed]) -> Picture:
    canvas, thickness = _backdrop(pyramid)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.4
    quads = [(seed.centre + square @ [seed.right, seed.down]).astype(np.int32) for seed in seeds]
    return cv2.polylines(canvas, quads, True, _BLUE, thickness, cv2.LINE_AA)


def _lattices(pyramid: Pyramid, lattices: Sequence[Lattice]) -> Picture:
    """The sides where a rule was found in blue, and the cells that growth reached in orange."""
    canvas, thickness = _backdrop(pyramid)
    ends = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]) * 0.5
    for lattice in lattices:
        for side, *cell in np.argwhere(ruled_sides(lattice.rules, lattice.threshold)):
            line = lattice.mesh.to_pixels(ends[side : side + 2] + cell).astype(np.int32)
            cv2.polylines(canvas, [line], False, _BLUE, thickness, cv2.LINE_AA)
        for centre in lattice.mesh.to_pixels(np.argwhere(lattice.grown) - 0.3).astype(int):
            cv2.circle(canvas, centre.tolist(), 3 * thickness, _ORANGE, -1, cv2.LINE_AA)
    return np.asarray(canvas)


def _text(pyramid: Pyramid, text: Sequence[TextLine]) -> Picture:
    canvas, thickness = _backdrop(pyramid)
    for line in text:
        start, end = np.reshape(line.box, (2, 2)).astype(int).tolist()
        cv2.line(canvas, start, end, _BLUE, thickness)
        cv2.putText(
            canvas, f"{line.text} {line.confidence:.2f}", start, _FONT, 0.6 * thickness, _ORANGE, thickness
        )
    return canvas


def _cells(pyramid: Pyramid, read: Candidate) -> Picture:
    """The board seen square on, with each token, and the confidence of each doubtful one."""
    rings = 1 + max((-min(cell) for cell in read.outside), default=0)
    canvas = cv2.cvtColor(pyramid.flatten(read.mesh.padded(rings), _CELL_PIXELS), cv2.COLOR_GRAY2RGB)
    puzzle, doubts = read.puzzle(""), {doubt.cell: doubt.confidence for doubt in doubts_of(read)}
    for cell, token in (puzzle.tokens | read.outside).items():
        y, x = ((np.array(puzzle.board.tiling.centre(cell)) + rings) * _CELL_PIXELS).astype(int).tolist()
        cv2.putText(canvas, token.strip(EMPTY), (x + 4, y + 16), _FONT, 0.5, _BLUE)
        if cell in doubts:
            cv2.putText(canvas, f"{doubts[cell]:.2f}", (x + 4, y + _CELL_PIXELS - 6), _FONT, 0.5, _ORANGE)
    return np.asarray(canvas)
