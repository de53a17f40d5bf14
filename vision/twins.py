"""Joins two boards that make one puzzle. They stand side by side in its grid, however they are printed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from solver.clues.grids import TWIN_GAP, TwinSquares
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import OUTSIDE
from vision.arrays import Floats
from vision.mesh import Mesh
from vision.read.candidate import Candidate
from vision.read.readers import read_grid
from vision.read.seen import SeenGrid
from vision.shortlist import Choice

ALONE = "it is made of two boards of one size, and the other was not found"


def paired(choices: Sequence[Choice | None]) -> list[Choice | None]:
    """With each second board joined to its first, and None in its own place. One name may stand for both."""
    result = list(choices)
    for index, choice in enumerate(result):
        if choice is None or not choice.read.layout.has(TwinSquares):
            continue
        grids = {n: each.board for n, each in enumerate(result) if each and n > index}
        others = {
            n: read_grid(choice.read.layout, seen) for n, seen in grids.items() if isinstance(seen, SeenGrid)
        }
        alike = [n for n, other in others.items() if other.clues.shape == choice.read.clues.shape]
        if not alike:
            result[index] = replace(choice, read=replace(choice.read, misfit=ALONE))
            continue
        nearest = min(alike, key=lambda n: float(np.linalg.norm(_offset(choice.read, others[n]))))
        rest = [frame for frame in choice.neighbours if frame is not grids[nearest].frame]
        result[index] = replace(choice, read=joined(choice.read, others[nearest]), neighbours=rest)
        result[nearest] = None
    return result


def halves_of(mesh: Mesh) -> tuple[Mesh, Mesh]:
    rows, width = slice(0, mesh.height), max((mesh.width - TWIN_GAP) // 2, 1)
    return mesh.part(rows, slice(0, width)), mesh.part(rows, slice(mesh.width - width, mesh.width))


def _offset(read: Candidate, other: Candidate) -> Floats:
    """In rows and columns."""
    return np.asarray(read.mesh.from_pixels(other.mesh.corners[0, 0]) + 0.5)


def joined(one: Candidate, other: Candidate) -> Candidate:
    """The first is the one on the left, or above. Its row clues go to the left, and the second's right."""
    offset = _offset(one, other)
    first, second = (one, other) if offset[np.abs(offset).argmax()] > 0 else (other, one)
    is_abreast = abs(offset[0]) < 1
    height, shift = first.mesh.height, first.mesh.width + TWIN_GAP

    def side_by_side(part: Callable[[Candidate], Floats], between: Floats | float = 0) -> Floats:
        gap = np.full((height, TWIN_GAP, *part(first).shape[2:]), between, part(first).dtype)
        return np.concatenate([part(first), gap, part(second)], axis=1)

    def moved(read: Candidate, columns: int, row_end: int) -> dict[Cell, Floats]:
        surest_last = sorted(read.margins.chances.items(), key=lambda item: item[0] in read.outside)
        return {(r, row_end if 0 <= r < height else c + columns): chances for (r, c), chances in surest_last}

    middle = (first.mesh.corners[:, -1:] + second.mesh.corners[:, :1]) / 2
    ends = moved(first, 0, -1) | moved(second, shift, 2 * shift - TWIN_GAP)
    return replace(
        first,
        mesh=Mesh(np.concatenate([first.mesh.corners, middle, second.mesh.corners], axis=1)),
        chances=side_by_side(lambda read: read.chances, np.equal(first.alphabet, OUTSIDE)),
        foreign=side_by_side(lambda read: read.foreign),
        margins=replace(first.margins, chances=ends, plain=first.margins.plain + second.margins.plain),
        is_cut=first.is_cut or second.is_cut,
        misfit=first.misfit or second.misfit,
        apart=None if is_abreast else second.mesh,
    )
