"""Saves a picture of each stage of reading a page."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from solver.puzzle.puzzle import EMPTY
from vision.arrays import Picture
from vision.doubts import DOUBT_BELOW
from vision.find.ruled.lattice import Lattice, ruled_sides
from vision.find.ruled.seeds import Seed
from vision.fit import Fit
from vision.input.pyramid import Pyramid

_BLUE, _ORANGE = (0, 114, 178), (213, 94, 0)
_CELL_PIXELS = 80


def save_stages(
    folder: Path, pyramid: Pyramid, seeds: Sequence[Seed], lattices: Sequence[Lattice], fits: Sequence[Fit]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    stages = {
        "1-grey": pyramid.levels[0],
        "2-seeds": _seeds(pyramid, seeds),
        "3-lattices": _lattices(pyramid, lattices),
    }
    for number, fit in enumerate(fits, 1):
        stages[f"4-board-{number}-flat"] = pyramid.flatten(fit.mesh, _CELL_PIXELS, _CELL_PIXELS // 2)
        stages[f"5-board-{number}-cells"] = _cells(fit)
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


def _cells(fit: Fit) -> Picture:
    """What the glyph model saw, with each token, and the confidence of each doubtful one."""
    sheet = np.clip(240 - 200 * np.block([list(row) for row in fit.crops]), 0, 255).astype(np.uint8)
    size = (fit.mesh.width * _CELL_PIXELS, fit.mesh.height * _CELL_PIXELS)
    canvas = cv2.cvtColor(cv2.resize(sheet, size), cv2.COLOR_GRAY2RGB)
    for (row, column), token in np.ndenumerate(np.array(fit.grid)):
        confidence = fit.chances[row, column].max()
        x, y = column * _CELL_PIXELS + 8, row * _CELL_PIXELS
        if token != EMPTY:
            cv2.putText(canvas, str(token), (x, y + 20), cv2.FONT_HERSHEY_SIMPLEX, 0.5, _BLUE)
        if confidence < DOUBT_BELOW:
            cv2.putText(canvas, f"{confidence:.2f}", (x, y + 72), cv2.FONT_HERSHEY_SIMPLEX, 0.5, _ORANGE)
    return np.asarray(canvas)
