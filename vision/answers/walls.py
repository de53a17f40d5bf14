"""Reads the lines that a person drew along the sides of cells: between dots, or over the grid lines."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from solver.clues.grids import Dots
from solver.puzzle.atoms import Atom
from solver.puzzle.fences import all_sides, ends_of
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step
from vision.answers.strips import clearest_line, mostly, ridges_along
from vision.answers.work import Work, drawn_chances, work_among
from vision.arrays import Floats
from vision.read.candidate import Candidate
from vision.read.seen import SeenGrid

# In cells: clear of the dots, and of the lines that meet at a corner.
_FROM_CORNERS = 0.18
# In pixels: how far a hand strays from the side.
_REACH = 5
# A pen adds at least this share to a grid line, and this much to bare paper: as darkness, and as its sum.
_OVER_PRINT, _FAINTEST, _LIGHTEST = 0.5, 0.05, 0.15
_FEWEST = 3


def read_walls(puzzle: Puzzle, read: Candidate, seen: SeenGrid) -> Work:
    is_dotted = read.layout.has(Dots)
    sides = [
        s for s in (all_sides(puzzle.board) if is_dotted else puzzle.board.sides) if s not in puzzle.walls
    ]
    if len(sides) < _FEWEST:
        return Work()
    first, second = np.array(list(map(ends_of, sides))).swapaxes(0, 1) - 0.5
    inset = _FROM_CORNERS * (second - first)
    ridges = ridges_along(seen.pyramid, read.mesh, first + inset, second - inset, _REACH)
    # A stroke beside a grid line is no darker than the line, but the two together weigh more.
    ink = clearest_line(ridges) if is_dotted else mostly(ridges.sum(axis=-1))
    printed = _printed(ink, first, second)
    least = np.maximum(_OVER_PRINT * printed, _FAINTEST if is_dotted else _LIGHTEST)
    chances = drawn_chances(ink - printed, least)
    if not _is_drawing([side for side, chance in zip(sides, chances, strict=True) if chance > 0.95]):
        return Work()
    return work_among({Atom("wall", side): chance} for side, chance in zip(sides, chances, strict=True))


def _printed(ink: Floats, first: Floats, second: Floats) -> Floats:
    """What each side would show with nothing drawn on it. Blur and tilt differ with the direction."""
    printed, is_level = np.zeros_like(ink), first[:, 0] == second[:, 0]
    for own in (is_level, ~is_level):
        if own.any():
            printed[own] = np.quantile(ink[own], 0.25)
    return printed


def _is_drawing(sides: Sequence[Step]) -> bool:
    """A crease or a heavy grid line runs straight on, but a drawing has corners."""
    ends = Counter((corner, side[0][0] == side[1][0]) for side in sides for corner in ends_of(side))
    has_corner = any(
        (ends[corner, not way] and count + ends[corner, not way] < 4) for (corner, way), count in ends.items()
    )
    return len(sides) >= _FEWEST and has_corner
