"""Changes that a person makes to a reading. Each gives a new `Found` and leaves the old one for undo."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from puzzlelens.records import Found
from solver.board import Cell
from solver.catalogue import genres_named
from solver.errors import InputError
from solver.puzzle import EMPTY, Grid, Puzzle
from solver.symmetry import transformed
from vision.mesh import Mesh
from vision.page import Page
from vision.scanner import read_board

SMALLEST_CELL = 4
"""Pixels. Corners closer than this allows are a slip of the finger."""


def blank(genre: str, rows: int, columns: int) -> Puzzle:
    return Puzzle(genre, ((EMPTY,) * columns,) * rows)


def with_token(found: Found, cell: Cell, token: str) -> Found:
    """The cell is no longer in doubt, even if the token stays the same."""
    found = _with_puzzle(found, found.puzzle.with_tokens({cell: token}))
    if found.reading:
        doubts = tuple(doubt for doubt in found.doubts if doubt.cell != cell)
        return replace(found, reading=replace(found.reading, doubts=doubts))
    return found


def with_region_of(found: Found, regions: Grid, cell: Cell, other: Cell) -> Found:
    rows = [list(row) for row in regions]
    rows[cell[0]][cell[1]] = regions[other[0]][other[1]]
    return _with_puzzle(found, replace(found.puzzle, regions=tuple(map(tuple, rows))))


def vouched_for(found: Found) -> Found:
    return replace(found, reading=replace(found.reading, problem=None)) if found.reading else found


def with_genre(found: Found, genre: str, page: Page | None) -> Found:
    """Within a family the clues stay. Another family prints other things, so the photo is read again."""
    genres = genres_named(genre)
    if genres[0].family == genres_named(found.puzzle.genre)[0].family:
        found = _with_puzzle(found, replace(found.puzzle, genre=genre))
        if found.reading:
            return replace(found, reading=replace(found.reading, candidates=tuple(g.id for g in genres)))
        return found
    if found.reading and page:
        return read_again(found, page, found.reading.mesh, [g.id for g in genres])
    board = found.puzzle.board
    alphabet = genres[0].layout.alphabet(board.height, board.width)
    foreign = {cell: EMPTY for cell, token in found.puzzle.tokens.items() if token not in alphabet}
    return _with_puzzle(
        found, replace(found.puzzle.with_tokens(foreign), genre=genre, regions=None, answer=None)
    )


def turned(found: Found, quarters: int, page: Page | None) -> Found:
    """Anticlockwise. A photo is read again, since its clues were read the wrong way up."""
    if found.reading and page:
        return read_again(found, page, found.reading.mesh.turned(quarters), found.candidates)
    return _with_puzzle(found, transformed(replace(found.puzzle, answer=None), quarters))


def resized(found: Found, rows: int, columns: int, page: Page | None) -> Found:
    """A photo keeps its outer corners and is read again. A typed board changes at the bottom right."""
    if found.reading and page:
        outer = found.reading.mesh.corners[[0, 0, -1, -1], [0, -1, -1, 0]]
        return read_again(found, page, Mesh.from_quad(outer, rows, columns), found.candidates)
    grid = blank(found.puzzle.genre, rows, columns).with_tokens(found.puzzle.tokens).grid
    return _with_puzzle(found, replace(found.puzzle, grid=grid, regions=None, answer=None))


def read_again(found: Found, page: Page, mesh: Mesh, genre_ids: Sequence[str]) -> Found:
    reading = read_board(page, mesh, [genre for name in genre_ids for genre in genres_named(name)])
    return _with_puzzle(replace(found, reading=reading), replace(reading.puzzle, title=found.puzzle.title))


def mesh_from_taps(taps: Sequence[tuple[float, float]], rows: int, columns: int) -> Mesh:
    """The first tap is the board's top left. The others may come in any order."""
    points = np.array(taps, float)
    offsets = points - points.mean(axis=0)
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    quad = points[np.argsort((angles - angles[0]) % (2 * np.pi))]
    sides = np.roll(quad, -1, axis=0) - quad
    following = np.roll(sides, -1, axis=0)
    turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    if turns.min() < rows * columns * SMALLEST_CELL**2:
        raise InputError("Those four points do not frame a board. Tap its outer corners again.")
    return Mesh.from_quad(quad, rows, columns)


def _with_puzzle(found: Found, puzzle: Puzzle) -> Found:
    return replace(found, puzzle=puzzle, reading=found.reading and replace(found.reading, puzzle=puzzle))
