"""Reads the arrows that point into a board or out of it, at the ends of its lines."""

from collections import Counter
from functools import cache
from itertools import product

import cv2
import numpy as np
from scipy.special import expit

from solver.puzzle.board import Board
from solver.puzzle.margins import SIDES, Side, line_count, place
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import IN, OUT
from vision.arrays import Floats
from vision.glyphs.patches import ink_box
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.margin_ink import Blob, find_blobs
from vision.read.margins import FIRST_GAP, MAX_ASTRAY, MarginReading

ALPHABET = (EMPTY, IN, OUT)
# Marks are compared with drawn arrows, once both are stretched to fill a square of this many pixels.
_SIDE = 24
# The head's share of an arrow's length, the shaft's share of its width, and blurs in pixels.
_HEADS, _SHAFTS, _BLURS = (0.25, 0.35, 0.45, 0.55, 0.7, 1.0), (0.12, 0.25, 0.45), (1.0, 2.0)
# Correlations with the best drawn arrow: under the first a mark is something else, over the second an arrow.
_LIKENESS = (0.7, 0.86)
# Shares of the outline's darkness: under the first an arrow shows through from the back of the page.
_DARKNESS = (0.3, 0.45)
# Log-odds for the way that it points, for each unit by which that way correlates better.
_ODDS_PER_LEAD = 40.0
# Paper that bends beyond the board slants an arrow.
_SLANTS = (0, -0.12, 0.12, -0.24, 0.24)
# Length over width, and then sizes in cells.
_STUBBIEST, _SMALLEST, _WIDEST = 0.45, 0.17, 0.85
_QUARTERS_TO_TOP: dict[Side, int] = {"top": 0, "left": -1, "bottom": 2, "right": 1}


def read_arrows(pyramid: Pyramid, mesh: Mesh) -> MarginReading:
    board = Board(mesh.height, mesh.width, frozenset())
    chances: dict[tuple[int, int], Floats] = {}
    for side in SIDES:
        blobs = find_blobs(pyramid, mesh, side, 2)
        # The letters of a caption stand in a row, and an arrow stands alone.
        company = Counter(blob.phrase for blob in blobs)
        for blob in blobs:
            is_placed = blob.near < FIRST_GAP and abs(blob.astray) < MAX_ASTRAY
            if is_placed and company[blob.phrase] == 1 and 0 <= blob.line < line_count(side, board):
                end, seen = place(side, blob.line, board), _chances(blob, side)
                if seen[0] < (chances[end][0] if end in chances else 1):
                    chances[end] = seen
    return MarginReading(ALPHABET, chances, sum(bool(seen[1:].max() > 0.8) for seen in chances.values()))


def _chances(blob: Blob, side: Side) -> Floats:
    length, width = (blob.height, blob.width) if side in ("top", "bottom") else (blob.width, blob.height)
    crop = np.ascontiguousarray(np.rot90(blob.crop, _QUARTERS_TO_TOP[side]))
    shapes = np.array([_shape(crop, slant) for slant in _SLANTS])
    inward, outward = (
        float(np.tensordot(way, _downward_arrows(), ((1, 2), (1, 2))).max())
        for way in (shapes, shapes[:, ::-1])
    )
    is_arrow = np.interp(max(inward, outward), _LIKENESS, (0, 1)) * (
        width < min(length / _STUBBIEST, _WIDEST)
    )
    is_arrow *= np.interp(blob.darkness, _DARKNESS, (0, 1))
    # Where a wall meets a blurred outline, it leaves a small point.
    is_arrow *= min(length, width) > _SMALLEST
    points_in = expit(_ODDS_PER_LEAD * (inward - outward))
    return np.array([1 - is_arrow, is_arrow * points_in, is_arrow * (1 - points_in)])


def _shape(crop: Floats, slant: float) -> Floats:
    shear = np.array([[1, slant, -slant * len(crop) / 2], [0, 1, 0]])
    upright = cv2.warpAffine(crop, shear, crop.shape[::-1])
    left, top, right, bottom = map(int, ink_box(upright))
    return _standardised(cv2.resize(upright[top:bottom, left:right], (_SIDE, _SIDE)))


@cache
def _downward_arrows() -> Floats:
    """With solid heads and with heads of two strokes. One that is all head is a triangle or a chevron."""
    down, aside = np.meshgrid(np.linspace(0, 1, _SIDE), np.abs(np.linspace(-1, 1, _SIDE)), indexing="ij")
    arrows = []
    for head, shaft, blur in product(_HEADS, _SHAFTS, _BLURS):
        # Blur rounds the tip and the barbs off, so the mark's box cuts them short.
        inside = 1.1 * (1 - down) / head + 0.1 - aside
        solid = (down >= 1 - head) & (inside > 0)
        stem = (aside < shaft) & (inside > 0) & (head < 1)
        for drawn in (solid | stem, (solid & (inside < 2.5 * shaft)) | stem):
            arrows.append(_standardised(cv2.GaussianBlur(drawn.astype(np.float32), (0, 0), blur)))
    return np.array(arrows)


def _standardised(picture: Floats) -> Floats:
    centred = picture - picture.mean()
    return np.asarray(centred / max(float(np.linalg.norm(centred)), 1e-6))
