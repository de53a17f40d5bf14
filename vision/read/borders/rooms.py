"""Reads the numbers that stand where four cells meet, in the middle of rooms."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from solver.clues.rooms import Rooms
from solver.puzzle.doubt import Doubt
from solver.puzzle.places import Corner
from solver.puzzle.puzzle import EMPTY
from vision.mesh import Mesh, corner_lattice
from vision.network import outputs as out
from vision.network.model import SHOW_THROUGH, read_glyphs
from vision.read.borders.walls import wall_chances
from vision.read.candidate import Candidate
from vision.read.cells.labels import as_digits
from vision.read.doubts import doubt_among
from vision.read.seen import SeenGrid
from vision.read.tokens import token_chances


def read_rooms(kind: Rooms, read: Candidate, seen: SeenGrid) -> Candidate:
    height, width = read.clues.shape
    if min(height, width) < 2:
        return read
    inner = Mesh(read.mesh.to_pixels(corner_lattice(height - 1, width - 1)[..., ::-1] + 0.5))
    glyphs, walls = read_glyphs(seen.pyramid, inner), wall_chances(seen.pyramid, read.mesh)
    is_number = glyphs.chance(out.TEXT, out.CIRCLED, out.CIRCLE) * (glyphs.darkness > SHOW_THROUGH / 2)
    numbers = token_chances(as_digits(glyphs), (EMPTY, *kind.names)).chances[..., 1:]
    corners, doubts, is_room = {}, list[Doubt](), np.zeros((height, width), bool)
    for row, column in np.argwhere(is_number > 0.1).tolist():
        corner = Corner(row + 1, column + 1)
        # Walls that meet may pass for a character, but a number covers no more than the ends of two sides.
        if sum(walls.get(side, 0) for side in combinations(corner.cells, 2)) > 0.5:
            continue
        own = numbers[row, column] / numbers[row, column].sum() * is_number[row, column]
        chances = dict(zip(kind.names, own.tolist(), strict=True)) | {EMPTY: 1 - float(own.sum())}
        doubts += filter(None, [doubt_among(corner, chances)])
        if (number := max(chances, key=chances.__getitem__)) != EMPTY:
            corners[corner], is_room[row : row + 2, column : column + 2] = number, True
    # What the cells of a room seem to hold is a part of its number.
    cells = np.where(is_room[..., None], np.equal(read.alphabet, EMPTY), read.chances)
    unsure = (*read.unsure, *doubts)
    return replace(read, corners=corners, chances=cells, foreign=read.foreign & ~is_room, unsure=unsure)
