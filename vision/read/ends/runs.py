"""Reads the stacks of runs above an empty board and to its left."""

from collections.abc import Iterator
from dataclasses import replace
from string import digits

import numpy as np

from solver.clues.at_ends import ColouredRuns, Runs
from solver.puzzle.margins import Side
from solver.puzzle.puzzle import EMPTY
from solver.puzzle.tokens import number_in
from vision.find.ruled.lattice import bounds
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.network.model import SHOW_THROUGH
from vision.read.candidate import Candidate
from vision.read.ends.boxed import MIN_CLUED_SHARE, board_corner, read_boxed_stacks
from vision.read.ends.coloured import blank_corner, read_coloured_stacks
from vision.read.ends.free import MarginPrint, MarginReading, read_margins
from vision.read.seen import SeenGrid

MAX_STACK_DEPTH = 18
# Stacks down the side that add up to about those along the top are hardly chance, whatever is on the board.
_LIKE_TOTALS, _SAME_TOTALS = 0.8, 0.97


def has_stacks(seen: SeenGrid) -> bool:
    """A quick look at the nearest clues, as whole stacks take long to read."""
    near = {(side, blob.line) for side, blob in seen.ends.blobs if blob.near < 1 and side in ("top", "left")}
    return len(near) > MIN_CLUED_SHARE * (seen.rectangle.height + seen.rectangle.width)


def has_colours(seen: SeenGrid) -> bool:
    """In the grid or just above it and to its left. One tint for all the clues is decoration."""
    cells = corner_lattice(seen.grid.mesh.height + 1, seen.grid.mesh.width + 1)[:-1, :-1, ::-1] - 0.5
    points = seen.grid.mesh.to_pixels(cells.reshape(-1, 1, 2) + np.mgrid[-2:3, -2:3].reshape(2, -1).T / 7)
    x, y = np.clip(points, 0, np.array(seen.page.picture.shape[1::-1]) - 1).astype(int).T
    hues = (seen.page.picture[y, x] @ np.exp(2j * np.pi / 3 * np.arange(3))).mean(axis=0)
    strong = hues[np.abs(hues) > 50]
    return bool(len(strong) > np.sqrt(len(hues)) / 3 and abs((strong / np.abs(strong)).mean()) < 0.8)


def boxed_corner(seen: SeenGrid) -> tuple[Mesh, tuple[int, int]] | None:
    """The grid with any ruled boxes of clues that it has taken in, and its cell at which the board begins."""
    rows, columns = bounds(seen.grid.rectangle.cells)
    whole = np.s_[0 : rows.stop, 0 : columns.stop]
    printed = seen.text & (seen.glyphs.darkness > SHOW_THROUGH) & (seen.pen_marks.any < 0.5)
    corner = None if seen.grid.placed else board_corner(printed[whole])
    return (seen.grid.mesh.part(*whole), corner) if corner else None


def read_runs(kind: Runs, read: Candidate, seen: SeenGrid) -> Candidate:
    """In ruled boxes or free, whichever makes the two sides agree."""
    readings = []
    for mesh, margins in _readings(kind, read.mesh, seen):
        readings.append((_agreement(margins), mesh, margins))
        if readings[-1][0] > _SAME_TOTALS:
            break
    _, mesh, margins = max(readings, key=lambda reading: reading[0])
    return _as_blank_board(read, mesh, margins)


def _readings(kind: Runs, mesh: Mesh, seen: SeenGrid) -> Iterator[tuple[Mesh, MarginReading]]:
    if boxed := boxed_corner(seen):
        whole, (row, column) = boxed
        mesh = whole.part(slice(row, whole.height), slice(column, whole.width))
        alphabet = kind.alphabet(max(mesh.height, mesh.width))
        # Among dashed lines and large digits the mesh may slip, so the board's own is carried on too.
        carried = Mesh(mesh.to_pixels(corner_lattice(whole.height, whole.width)[..., ::-1] - (row, column)))
        for boxes in (whole, carried):
            yield mesh, read_boxed_stacks(seen.pyramid, boxes, (row, column), alphabet)
    printed = MarginPrint.round(seen.pyramid, mesh, _deepest(mesh))
    yield mesh, read_margins(printed, mesh, kind.alphabet(max(mesh.height, mesh.width)), stacked=True)


def read_coloured_runs(kind: ColouredRuns, read: Candidate, seen: SeenGrid) -> Candidate:
    colours = Pyramid(seen.page.picture)
    mesh = read.mesh if seen.grid.placed else blank_corner(colours, read.mesh)
    alphabet = kind.alphabet(max(mesh.height, mesh.width))
    margins = read_coloured_stacks(seen.page.picture, colours, mesh, alphabet, _deepest(mesh))
    read = _as_blank_board(read, mesh, margins)
    # Each colour is used on both sides, which those that an app gives to finished clues are not.
    above, beside = (
        {t.lstrip(digits) for at, t in margins.tokens.items() if at[axis] < 0} for axis in (0, 1)
    )
    return replace(read, is_telling=read.is_telling and above == beside and len(above) > 1)


def _deepest(mesh: Mesh) -> dict[Side, int]:
    """With a run in every cell of a line."""
    return {"top": min(mesh.height + 1, MAX_STACK_DEPTH), "left": min(mesh.width + 1, MAX_STACK_DEPTH)}


def _agreement(margins: MarginReading) -> float:
    """The smaller total of the two sides, as a share of the larger."""
    totals = [
        sum(number_in(token) or 0 for cell, token in margins.tokens.items() if cell[axis] < 0)
        for axis in (0, 1)
    ]
    return min(totals) / max(*totals, 1)


def _as_blank_board(read: Candidate, mesh: Mesh, margins: MarginReading) -> Candidate:
    """`mesh` is the board alone, and all its clues are in stacks."""
    if not margins.plain:
        return replace(read, misfit="no stacks of numbers stand above it and to its left")
    size, margins = (mesh.height, mesh.width), _without_stacked_zeros(margins)
    is_stacked = any(min(cell) < -1 for cell in margins.tokens)
    return replace(
        read,
        mesh=mesh,
        margins=margins,
        chances=np.ones((*size, 1)),
        foreign=np.zeros(size, bool),
        is_telling=is_stacked and _agreement(margins) > _LIKE_TOTALS,
        # A board that is cut off would have lost clues of one side, and its totals would differ.
        is_cut=read.is_cut and _agreement(margins) < _SAME_TOTALS,
    )


def _without_stacked_zeros(margins: MarginReading) -> MarginReading:
    """A 0 stands alone, so in a stack it is some other number."""
    chances = dict(margins.chances)
    for (row, column), token in margins.chances.items():
        beyond = margins.chances.get((row - 1, column) if row < 0 else (row, column - 1))
        if min(row, column) < -1 or (beyond is not None and margins.alphabet[beyond.argmax()] != EMPTY):
            chances[row, column] = np.where(np.equal(margins.alphabet, "0"), 0, token + 1e-9)
    return replace(margins, chances=chances)
