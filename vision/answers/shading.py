"""Reads the cells that a person has shaded or ruled out, and the stars, lamps and tents drawn in them."""

import cv2
import numpy as np
import scipy

from solver.clues.appearance import emblem_of
from solver.puzzle.atoms import Atom
from solver.puzzle.puzzle import EMPTY, Puzzle
from vision.answers.work import Work, work_among
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import Glyphs, read_glyphs
from vision.read.candidate import Candidate
from vision.read.cells.pen_marks import (
    PenMarks,
    cross_chances,
    emblem_chances,
    is_solved_by_shading,
    may_be_filled,
)
from vision.read.seen import SeenGrid

_CELL, _MIDDLE = 12, slice(2, -2)
# In cells. What is dark over a wider area than this, with no paper showing, is shadow.
_WIDEST_BLOCK = 5
# A cell that is this dark is filled. Tints and highlights are paler.
_FILLED = 0.45
# With this share of the darkness of the sheet's shading, a cell may as well be bare. Odds are in log odds.
_EVEN_SHARE, _ODDS_PER_SHARE, _MOST_FROM_NETWORK = 0.4, 20.0, 6.0
_FAINTEST = 0.06
# Specks pass for a dot or a cross here and there, and dots in nearly every cell are print.
_FEWEST_RULED_OUT, _DOTTED_SHARE = 3, 0.9
_SURE = 0.9


def read_shading(puzzle: Puzzle, read: Candidate, seen: SeenGrid) -> Work:
    layout, window = read.layout, _window(read.mesh, seen.grid.mesh)
    if not is_solved_by_shading(layout) or window is None:
        return Work(is_read=False)
    # Where the board was found by its numbers, the network has seen those alone.
    glyphs = read_glyphs(seen.pyramid, read.mesh) if seen.grid.unruled else seen.glyphs[window]
    pen, free = PenMarks.of(glyphs), np.equal(read.grid, EMPTY) | layout.surface.full
    if emblem := emblem_of(layout):
        shaded = emblem_chances(glyphs, pen, emblem)
        unread = {"shaded cells": pen.shading * (shaded < 0.5)}
    else:
        shaded = _shading(pen, _darkness(seen.pyramid, read.mesh), free, may_be_filled(layout))
        unread = {
            "drawn shapes": pen.drawings * (shaded < 0.5),
            "written numbers": pen.writing * (shaded < 0.5),
        }
    shaded = shaded * free
    crossed = (1 - shaded) * _ruled_out(glyphs, free & (shaded < 0.5), layout.surface.full)
    if not (shaded > _SURE).any() and (crossed > _SURE).sum() < _FEWEST_RULED_OUT:
        shaded = crossed = np.zeros_like(shaded)
    places = (
        {Atom("shaded", (cell,)): shaded[cell], Atom("crossed", (cell,)): crossed[cell]}
        for cell in sorted(puzzle.board.cells)
    )
    left_out = tuple(kind for kind, chances in unread.items() if (chances > _SURE)[free].sum() > 1)
    return work_among(places) | Work(unread=left_out)


def _window(board: Mesh, grid: Mesh) -> tuple[slice, slice] | None:
    """Where the board lies on its grid, unless it is made of two."""
    apart = np.linalg.norm(grid.corners - board.corners[0, 0], axis=-1)
    top, left = map(int, np.unravel_index(apart.argmin(), apart.shape))
    bottom, right = top + board.height, left + board.width
    return (slice(top, bottom), slice(left, right)) if bottom <= grid.height and right <= grid.width else None


def _darkness(pyramid: Pyramid, mesh: Mesh) -> Floats:
    """Of most of each cell, so that a number or a cross adds little."""
    margin = _WIDEST_BLOCK // 2 * _CELL
    flat = pyramid.flatten(mesh, _CELL, margin)
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((_WIDEST_BLOCK * _CELL + 1,) * 2, np.uint8))
    ink = (1 - flat / np.maximum(paper, 1))[margin:-margin, margin:-margin]
    cells = ink.reshape(mesh.height, _CELL, mesh.width, _CELL)[:, _MIDDLE, :, _MIDDLE]
    return np.asarray(np.quantile(cells, 0.35, axis=(1, 3)))


def _shading(pen: PenMarks, darkness: Floats, free: Mask, may_be_solid: bool) -> Floats:
    """The network knows the look of shading, and the darkness says how a cell compares with the others."""
    is_filled = (darkness > _FILLED) & may_be_solid
    plain = free & (is_filled | ((pen.shading > _SURE) & (darkness > _FAINTEST)))
    if not plain.any():
        return np.zeros_like(darkness)
    bare = float(np.median(darkness[free & ~plain])) if (free & ~plain).any() else 0.0
    bare = min(bare, _FAINTEST)
    share = (darkness - bare) / max(float(np.median(darkness[plain])) - bare, _FAINTEST)
    seen = np.clip(scipy.special.logit(pen.shading.clip(0, 1)), -_MOST_FROM_NETWORK, _MOST_FROM_NETWORK)
    odds = _ODDS_PER_SHARE * (share - _EVEN_SHARE) + seen
    return np.asarray(scipy.special.expit(odds))


def _ruled_out(glyphs: Glyphs, bare: Mask, is_full: bool) -> Floats:
    """By a cross or a dot, or by a ring round a number."""
    marked = glyphs.chance(out.CIRCLED if is_full else out.DOT) * bare
    marked *= (marked > 0.5).sum() < _DOTTED_SHARE * bare.sum()
    return np.asarray(np.minimum(marked + cross_chances(glyphs) * bare * (not is_full), 1))
