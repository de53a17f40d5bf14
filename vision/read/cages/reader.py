"""Adds a board's cages to its reading."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from solver.clues.cages import Arithmetic, Cages
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt
from solver.puzzle.places import Cage
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Mask
from vision.find.grid import NEARLY_ALL
from vision.network import outputs as out
from vision.read.borders.walls import Wall, wall_chances
from vision.read.cages.corners import FEWEST_LABELS, CornerPrint
from vision.read.cages.cutting import stand_clear
from vision.read.cages.labels import read_labels
from vision.read.cages.outlines import outline_chances
from vision.read.candidate import Candidate
from vision.read.doubts import DOUBT_BELOW, doubt_among
from vision.read.seen import SeenGrid

# Of the sides between cells, the share that must be as the labels imply.
_AGREEMENT = 0.88
_PLAIN_WALL, _NO_LABEL = 0.9, 0.3


def read_cages(kind: Cages, read: Candidate, seen: SeenGrid) -> Candidate:
    # The key of a codeword has a number in every corner too.
    if read.clues.size < NEARLY_ALL * seen.grid.cells.sum():
        return replace(read, misfit="it is not square")
    is_heavy = kind.outline == "heavy"
    whole = CornerPrint.of(seen.pyramid, read.mesh)
    print_ = whole if is_heavy else whole.undashed
    if print_.way != 0 or print_.labelled.sum() < FEWEST_LABELS:
        return replace(read, misfit="no labels of cages stand in the corners of its cells")
    labelled = print_.labelled
    if labelled.shape == seen.text.shape:
        # A written digit may reach into the corner of its cell.
        labelled = labelled & ~(seen.text & (seen.glyphs.extra(out.LABEL) < _NO_LABEL))
    walls = (
        wall_chances(seen.pyramid, read.mesh)
        if is_heavy
        else outline_chances(seen.page.picture, seen.pyramid, read.mesh, whole.tiles)
    )
    # Only where every line is beyond doubt is a cage with no label believed.
    is_clear = all(max(chance, 1 - chance) > DOUBT_BELOW for chance in walls.values())
    parts = _grown(labelled, walls, covers=is_heavy and not is_clear)
    heads = {cage: next((cell for cell in cage.cells if labelled[cell]), None) for cage in parts.values()}
    cages = [cage for cage, head in heads.items() if head]
    odd = [
        (first, second)
        for (first, second), chance in walls.items()
        if (chance > 0.5) != (parts[first] != parts[second]) and (heads[parts[first]] or heads[parts[second]])
    ]
    astray = [cage for cage in cages if not labelled[cage.cells[0]]]
    if len(odd) > (1 - _AGREEMENT) * len(walls) or len(astray) > (1 - _AGREEMENT) * len(cages):
        return replace(read, misfit="its cages cannot be made out from their outlines")
    legible = whole if is_heavy or not stand_clear(whole) else print_
    tiles = np.array([legible.tiles[heads[cage]] for cage in cages])
    sizes, signed = [len(cage.cells) for cage in cages], isinstance(kind.label, Arithmetic)
    labels = dict(zip(cages, read_labels(tiles, sizes, read.mesh.height, signed=signed), strict=True))
    # The side of a cage that is lost in glare is settled by the labels, but a person should look.
    doubted = sorted({*(wall[0] for wall in odd), *(cage.cells[0] for cage in astray)})
    doubts = [
        *filter(None, (doubt_among(cage, chances) for cage, chances in labels.items())),
        *(Doubt(cell, read.grid[cell[0]][cell[1]], 0.9, of_walls=True) for cell in doubted),
    ]
    texts = {cage: max(chances, key=chances.__getitem__) for cage, chances in labels.items()}
    texts |= {cage: EMPTY for cage, head in heads.items() if is_heavy and not head}
    return replace(read, cages=texts, unsure=(*read.unsure, *doubts), is_telling=True)


def _grown(labelled: Mask, walls: Mapping[Wall, float], *, covers: bool) -> dict[Cell, Cage]:
    """The cage of each cell. Cells join across the faintest sides first."""
    parts = {(row, column): [(row, column)] for row, column in np.ndindex(labelled.shape)}

    def head(cell: Cell) -> Cell | None:
        return next((each for each in parts[cell] if labelled[each]), None)

    for (first, second), chance in sorted(walls.items(), key=lambda pair: pair[1]):
        if (
            parts[first] is not parts[second]
            and not (head(first) and head(second))
            and (covers or chance < _PLAIN_WALL)
        ):
            joined = parts[first] + parts[second]
            parts |= dict.fromkeys(joined, joined)
    return {cell: Cage(part) for cell, part in parts.items()}
