"""Adds a board's heavy lines to its reading: as equal regions, as areas of any size, or as walls."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from solver.clues.borders import Areas, Boxes, Walls
from solver.puzzle.board import Board
from solver.puzzle.doubt import Doubt
from vision.arrays import Floats
from vision.find.grid import NEARLY_ALL
from vision.read.borders.regions import TINT_FLOOR, read_regions, tint_changes
from vision.read.borders.walls import Wall, wall_chances
from vision.read.candidate import Candidate
from vision.read.cells.highlight import framed_cell, past_frame
from vision.read.doubts import DOUBT_BELOW
from vision.read.seen import SeenGrid

# Correlations. Plain boxes are believed from the first, which is chance; any other regions need the second.
CHANCE_AGREEMENT, CLEAR_AGREEMENT = 0.25, 0.7
# Coloured areas meet along at least this share of the sides.
_TINTED_SHARE = 0.1
_STRAY_DOUBTS = 2


def read_boxes(kind: Boxes, read: Candidate, seen: SeenGrid) -> Candidate:
    regions = read_regions(seen.page.picture, seen.pyramid, read.mesh)
    # A square cut from a larger board has some heavy lines where boxes would.
    square, ragged = seen.grid.square.cells, seen.grid.ragged.cells
    is_alone = (square & ragged).sum() > NEARLY_ALL * (square | ragged).sum()
    if regions is None or regions.agreement < (
        CHANCE_AGREEMENT if regions.regular and is_alone else CLEAR_AGREEMENT
    ):
        return replace(read, misfit="its regions cannot be made out from its heavy lines or tints")
    is_plain = regions.regular and regions.agreement > CLEAR_AGREEMENT
    if not is_plain and _has_small_areas(read, seen):
        return replace(read, misfit="its areas are not all of one size")
    # Regions that close cleanly prove the board whole, however near the edge of the picture it is.
    is_cut = read.is_cut and regions.agreement < CLEAR_AGREEMENT
    return replace(read, regions=regions.labels, is_telling=True, is_cut=is_cut)


def _has_small_areas(read: Candidate, seen: SeenGrid) -> bool:
    """Equal regions can be pieced together from those of Suguru, and then agree with most heavy lines."""
    areas = read_areas(Areas(), replace(read, unsure=()), seen)
    return len(set(np.ravel(areas.regions or ()))) > read.mesh.height and len(areas.unsure) <= _STRAY_DOUBTS


def read_walls(kind: Walls, read: Candidate, seen: SeenGrid) -> Candidate:
    in_rooms = {side for room in read.corners for side in combinations(room.cells, 2)}
    chances = wall_chances(seen.pyramid, read.mesh, in_rooms)
    return replace(_with_doubts(read, chances), walls=tuple(wall for wall in chances if chances[wall] > 0.5))


def read_areas(kind: Areas, read: Candidate, seen: SeenGrid) -> Candidate:
    chances, (height, width) = wall_chances(seen.pyramid, read.mesh), read.clues.shape
    if cell := framed_cell(seen.page.picture, read.mesh):
        chances |= past_frame(cell, seen.page.picture, seen.pyramid, read.mesh)
        # The frame may hide a wall altogether.
        doubt = Doubt(cell, read.grid[cell[0]][cell[1]], 0.9, of_walls=True)
        read = replace(read, unsure=(*read.unsure, doubt))
    chances = chances and _with_tints(chances, tint_changes(seen.page, read.mesh, list(chances)))
    if not (walls := [wall for wall in chances if chances[wall] > 0.5]):
        return replace(read, misfit="no heavy lines mark off its areas")
    board = Board(height, width, frozenset((r, c) for r in range(height) for c in range(width)))
    labels = {cell: str(n) for n, area in enumerate(board.groups(board.cells, walls), 1) for cell in area}
    # A wall with one area on both sides is no wall, or else the rest of it was missed.
    chances |= {(a, b): 0.5 for a, b in walls if labels[a] == labels[b]}
    regions = tuple(tuple(labels[r, c] for c in range(width)) for r in range(height))
    return replace(_with_doubts(read, chances), regions=regions)


def _with_tints(chances: dict[Wall, float], changes: Floats) -> dict[Wall, float]:
    """Where areas are coloured, the colours part them, and so do any heavy lines that agree with those."""
    # A shadow changes the lightness alone.
    if (np.linalg.norm(changes[:, 1:], axis=1) > 2 * TINT_FLOOR).mean() < _TINTED_SHARE:
        return chances
    tints = np.interp(np.linalg.norm(changes, axis=1) / TINT_FLOOR, (0.7, 1.3), (0, 1))
    lines = np.array(list(chances.values()))
    agrees = (lines[tints > 0.5] > 0.5).mean() > NEARLY_ALL
    return dict(zip(chances, np.maximum(tints, lines * agrees).tolist(), strict=True))


def _with_doubts(read: Candidate, chances: Mapping[Wall, float]) -> Candidate:
    """One to a cell, for the less sure of the walls below it and to its right."""
    sureness = sorted(((max(chance, 1 - chance), wall[0]) for wall, chance in chances.items()), reverse=True)
    unsure = sorted({cell: sure for sure, cell in sureness if sure < DOUBT_BELOW}.items())
    doubts = (Doubt(cell, str(np.array(read.grid)[cell]), sure, of_walls=True) for cell, sure in unsure)
    doubts = (doubt for doubt in doubts if all(doubt.cell != other.cell for other in read.unsure))
    return replace(read, unsure=(*read.unsure, *doubts))
