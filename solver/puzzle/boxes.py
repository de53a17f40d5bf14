"""The regions that a puzzle leaves unsaid."""

from math import isqrt

from solver.catalogue import genres_named
from solver.clues.borders import Boxes
from solver.puzzle.puzzle import Grid, Puzzle


def boxes(side: int) -> Grid:
    """As square as the side allows, and no taller than wide. Numbered from 1 in reading order."""
    tall = max(factor for factor in range(1, isqrt(side) + 1) if side % factor == 0)
    wide = side // tall
    return tuple(tuple(str(r // tall * tall + c // wide + 1) for c in range(side)) for r in range(side))


def regions_of(puzzle: Puzzle) -> Grid | None:
    """The puzzle's own regions, or else boxes. None in a genre that has no regions."""
    if puzzle.regions or not genres_named(puzzle.genre)[0].layout.has(Boxes):
        return puzzle.regions
    return boxes(puzzle.board.height)


def drawn_regions(puzzle: Puzzle) -> Grid | None:
    """A reading may be of a shape that has no boxes, and it must still be shown."""
    return regions_of(puzzle) if puzzle.board.height == puzzle.board.width else puzzle.regions
