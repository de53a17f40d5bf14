"""Reads the small numbers in cells that a diagonal splits, light on dark or dark on light."""

from dataclasses import dataclass

import cv2
import numpy as np

from solver.clues.in_cells import LARGEST_SUM
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.patches import ink_box, patch, read_patches, without_rules
from vision.read.tokens import token_chances

CELL = 56
"""Pixels to a cell. The numbers in a split cell are small."""
SUMS = (EMPTY, *map(str, range(1, LARGEST_SUM + 1)))
# Shares of the usual darkness of a number: under the first there is none, and over the second there is one.
_ABSENT, _PRESENT = 0.25, 0.5
# In grey levels: any less is the paper's own grain.
_FAINTEST = 8.0
# The odds on a sum that its run's different digits cannot make, and on a plain one that has no run.
_IMPOSSIBLE_SUM, _NO_RUN = 0.002, 0.2
_PLAIN = 0.9
_ROWS, _COLUMNS = np.indices((CELL, CELL))
# The half for the clue that looks right, short of the rules and the diagonal. The other is its transpose.
_UPPER = (_COLUMNS - _ROWS > 7) & (_ROWS > 2) & (_COLUMNS < CELL - 3)


@dataclass(frozen=True, eq=False)
class Sums:
    down: Floats
    across: Floats
    """Chances over SUMS; shape (height, width, sum)."""
    legible_share: float
    """Of the runs of open cells, those that plainly have a sum."""


def read_sums(pyramid: Pyramid, mesh: Mesh, split: Mask, blocked: Mask, open_cells: Mask) -> Sums:
    tiles = pyramid.flatten(mesh, CELL).astype(np.float32).reshape(mesh.height, CELL, -1, CELL).swapaxes(1, 2)
    runs = run_lengths(open_cells.T).T, run_lengths(open_cells)
    starts = blocked & ((runs[0] > 0) | (runs[1] > 0) | split)
    inks = _inks(tiles[starts])
    halves = []
    for half, lengths in zip((_UPPER.T, _UPPER), runs, strict=True):
        chances = np.zeros((*blocked.shape, len(SUMS)))
        chances[..., 0] = 1
        if (lengths[starts] > 0).any():
            chances[starts] = _numbers(inks * half, lengths[starts])
        halves.append(chances)
    heads = [chances[~open_cells & (lengths > 1)] for chances, lengths in zip(halves, runs, strict=True)]
    plain = np.concatenate(heads)[:, 1:].max(axis=1) > _PLAIN
    return Sums(halves[0], halves[1], float(plain.sum() / max(len(plain), 2)))


def run_lengths(open_cells: Mask) -> Floats:
    """For each cell, how many open cells follow it on the right."""
    lengths = np.zeros(open_cells.shape, int)
    for column in reversed(range(open_cells.shape[1] - 1)):
        lengths[:, column] = (lengths[:, column + 1] + 1) * open_cells[:, column + 1]
    return lengths


def _inks(tiles: Floats) -> Floats:
    """Print is positive whatever its colour, with the glow of the sides and the diagonal taken out."""
    if not len(tiles):
        return tiles
    grounds = [np.median(tiles[:, half], axis=1)[:, None, None] for half in (_UPPER, _UPPER.T)]
    ink = tiles - np.where(_ROWS < _COLUMNS, *grounds)
    # Halves may be white and black, on one board and in one cell. Print is the rare extreme of its own half.
    inner = cv2.erode(_UPPER.astype(np.uint8), np.ones((7, 7), np.uint8)).astype(bool)
    upper, lower = (np.sign((ink[:, half] ** 3).sum(axis=1))[:, None, None] for half in (inner, inner.T))
    ink *= np.where(_ROWS < _COLUMNS, upper, lower)
    ink = without_rules(ink)
    for offset in range(-12, 13):
        line = np.eye(CELL, k=offset, dtype=bool)
        ink[:, line] -= np.quantile(ink[:, line][:, 5:-5], 0.3, axis=1)[:, None]
    return np.asarray(ink)


def _numbers(inks: Floats, lengths: Floats) -> Floats:
    darkness = np.array([cv2.GaussianBlur(ink, (0, 0), 1.2).max() for ink in inks])
    boxes = np.array([ink_box(ink) for ink in inks], float)
    # Every number stands at the same height, so the many settle what a stray mark would spoil for one.
    needed = lengths > 0
    top, bottom = np.median(boxes[needed][:, 1::2], axis=0)
    patches = []
    for ink, box in zip(inks, boxes, strict=True):
        shift = float(np.clip((box[1] + box[3] - top - bottom) / 2, -3, 3))
        rows = slice(max(round(top + shift), 0), round(bottom + shift))
        left, _, right, _ = ink_box(ink[rows])
        patches.append(patch(ink, (left, top + shift, right, bottom + shift)))
    glyphs = read_patches(patches)
    read = token_chances(glyphs.as_text(), SUMS).chances[0]

    sums = np.arange(len(SUMS))
    count = lengths[:, None]
    possible = (sums >= count * (count + 1) // 2) & (sums <= count * (19 - count) // 2)
    usual = max(float(np.median(darkness[needed])), _FAINTEST)
    present = np.interp(darkness / usual, (_ABSENT, _PRESENT), (0.001, 1))
    chances = np.maximum(read, 1e-6) * np.where(possible, 1, _IMPOSSIBLE_SUM)
    chances[:, 0] = 0
    # The edge of a block passes for a 1.
    legible = _NO_RUN * token_chances(glyphs, SUMS).chances[0, :, 2:].max(axis=1) ** 4
    chances *= ((present * np.where(needed, 1, legible)) / chances.sum(axis=1))[:, None]
    chances[:, 0] = 1 - chances.sum(axis=1)
    return np.asarray(chances)
