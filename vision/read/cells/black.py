"""Reads boards whose numbers stand white on black cells."""

from dataclasses import replace

import cv2
import numpy as np
import scipy

from solver.clues.in_cells import BlackNumbers
from solver.puzzle.puzzle import EMPTY, VOID
from vision.arrays import Floats
from vision.find.ruled.lattice import bounds
from vision.network import outputs as out
from vision.network.patches import ink_box, patch, read_patches, without_rules
from vision.read.candidate import Candidate
from vision.read.cells.pen_marks import without_pen_marks
from vision.read.seen import SeenGrid
from vision.read.tokens import FOREIGN_BELOW, token_chances

_CELL, _CLEAR_OF_RULES = 36, slice(3, -3)
# Shares of the light of the paper nearby: a cell turns black between the first two. A number stands out
# from its cell by the second two, as shares of the step from there to white.
_BLACK, _NUMBERED = (0.5, 0.7), (0.2, 0.35)
# Light is compared this many pixels in from the rules. Its log changes by less than the second in a shadow.
_RIM, _LEAST_STEP = 3, 0.35


def read_black_numbers(kind: BlackNumbers, read: Candidate, seen: SeenGrid) -> Candidate:
    """Black cells hide the rules, so the outline is taken to be the rectangle round them."""
    window = bounds(seen.grid.cells)
    mesh = seen.grid.mesh.part(*window)
    flat = seen.pyramid.flatten(mesh, _CELL).astype(np.float32)
    cells = flat.reshape(mesh.height, _CELL, mesh.width, _CELL).swapaxes(1, 2)
    cells = cells[..., _CLEAR_OF_RULES, _CLEAR_OF_RULES]
    ground = np.quantile(cells, 0.4, axis=(2, 3)).astype(np.float32)
    paper = cv2.dilate(ground, np.ones((5, 5), np.uint8)) + 1
    black = np.interp(np.maximum(ground / paper, _unshadowed(cells, ground)), _BLACK, (1, 0))
    if not (is_black := black > 0.5).any():
        return replace(read, misfit="none of its cells is black")
    inks = (cells - ground[..., None, None])[is_black] / (paper - ground)[is_black, None, None]
    chances = np.zeros((*black.shape, len(read.alphabet)))
    printed = without_pen_marks(seen.glyphs, seen.pen_marks, read.layout)
    foreign = printed[window].chance(out.TEXT, out.CIRCLED) > 0.5
    chances[..., read.alphabet.index(VOID)] = 1
    chances[is_black], foreign[is_black] = _in_black_cells(inks, read.alphabet)
    chances *= black[..., None]
    chances[..., read.alphabet.index(EMPTY)] = 1 - black
    return replace(read, mesh=mesh, chances=chances, foreign=foreign)


def _unshadowed(cells: Floats, ground: Floats) -> Floats:
    """Each cell's light as a share of the paper's. Only print changes it at one step all along a side."""
    height, width = ground.shape
    light, overall = (np.log(np.maximum(each, ground.max() / 12)) for each in (cells, ground))
    down = np.median(light[1:, :, _RIM] - light[:-1, :, -1 - _RIM], axis=-1)
    across = np.median(light[:, 1:, :, _RIM] - light[:, :-1, :, -1 - _RIM], axis=-1)
    is_sharp = np.abs(np.concatenate([down.ravel(), across.ravel()])) > _LEAST_STEP
    steps = np.concatenate([np.diff(overall, axis=axis).ravel() for axis in (0, 1)])
    rows, columns = (scipy.sparse.diags([-1.0, 1.0], [0, 1], (side - 1, side)) for side in (height, width))
    kron, eye = scipy.sparse.kron, scipy.sparse.eye
    sides = scipy.sparse.vstack([kron(rows, eye(width)), kron(eye(height), columns)])
    levels = scipy.sparse.linalg.lsqr(sides, steps * is_sharp)[0]
    levels = levels.reshape(height, width).astype(np.float32)
    return np.asarray(np.exp(levels - cv2.dilate(levels, np.ones((5, 5), np.uint8))))


def _in_black_cells(inks: Floats, alphabet: tuple[str, ...]) -> tuple[Floats, Floats]:
    """The chances of each token, and whether the print is foreign."""
    numbered = np.interp(np.quantile(inks[:, 5:-5, 5:-5], 0.97, axis=(1, 2)), _NUMBERED, (0, 1))
    glyphs = read_patches([patch(ink, ink_box(ink)) for ink in without_rules(inks)])
    tokens = token_chances(glyphs.as_text(), alphabet)
    chances = tokens.chances[0] * numbered[:, None]
    chances[:, alphabet.index(VOID)] = 1 - numbered
    return chances, (numbered > 0.5) & (tokens.fit[0] < FOREIGN_BELOW)
