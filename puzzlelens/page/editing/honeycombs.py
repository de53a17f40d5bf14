"""A board of hexagons has no rows to count, so it is shaped by tapping the places round it."""

from dataclasses import replace
from math import ceil

from puzzlelens.results.records import Found
from solver.puzzle.board import Cell
from solver.puzzle.places import NotCell
from solver.puzzle.puzzle import OUTSIDE, Puzzle
from vision.mesh import Mesh, corner_lattice
from vision.reading import Reading


def places_round(puzzle: Puzzle) -> list[Cell]:
    """The free places beside its cells. Some lie beyond the grid."""
    board = puzzle.board
    near = {(r + down, c + right) for r, c in board.cells for down, right in board.tiling.steps}
    return sorted(cell for cell in near or puzzle.tokens if puzzle.tokens.get(cell, OUTSIDE) == OUTSIDE)


def grown_to(found: Found, cell: Cell) -> tuple[Found, Cell]:
    """With a grid that takes in the cell, and what the cell is then called."""
    puzzle = found.puzzle
    if cell in puzzle.tokens:
        return found, cell
    rows = range(min(cell[0], 0), max(cell[0] + 1, puzzle.board.height))
    columns = range(min(cell[1], 0), max(cell[1] + 1, puzzle.board.width))
    grid = tuple(tuple(puzzle.tokens.get((r, c), OUTSIDE) for c in columns) for r in rows)
    grown = replace(puzzle, grid=grid, answer=None)
    reading = found.reading and _renumbered(found.reading, grown, rows, columns)
    return replace(found, puzzle=grown, reading=reading), (cell[0] - rows.start, cell[1] - columns.start)


def _renumbered(reading: Reading, puzzle: Puzzle, rows: range, columns: range) -> Reading:
    """Every cell stays over the same part of the photo."""
    down, across = puzzle.board.tiling.centre((-rows.start, -columns.start))
    lattice = corner_lattice(reading.mesh.height + ceil(down), reading.mesh.width + ceil(across))
    sure = {(r, c): chance for r, row in enumerate(reading.confidence) for c, chance in enumerate(row)}
    return replace(
        reading,
        puzzle=puzzle,
        mesh=Mesh(reading.mesh.to_pixels(lattice[..., ::-1] - (down, across))),
        confidence=tuple(tuple(sure.get((r, c), 1.0) for c in columns) for r in rows),
        doubts=tuple(
            doubt
            if isinstance(doubt.cell, NotCell)
            else replace(doubt, cell=(doubt.cell[0] - rows.start, doubt.cell[1] - columns.start))
            for doubt in reading.doubts
        ),
    )
