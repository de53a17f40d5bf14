"""Sorts boxes and digits into rows and columns, and keeps those that are laid out as a long division."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from solver.clues.arithmetic import LongDivision
from solver.errors import InputError
from solver.puzzle.long_division import division_of
from vision.arrays import Floats
from vision.find.divisions.places import FlatSheet
from vision.find.divisions.sheet import FEWEST_BOXES, Sheet, boxes_in, sheets_of
from vision.find.grid import Grid
from vision.find.ruled.extent import full_extent
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice

# In boxes. The first reaches across the bracket, but two divisions on a page may stand as near as that.
_REACHES = (3.3, 1.9)
# In columns: how far a box may stand from its own, and the least step across the bracket.
_ASTRAY, _BRACKET = 0.33, 1.2
_LARGEST = 40


def find_divisions(pyramid: Pyramid, boards: Sequence[Mesh]) -> list[Grid]:
    """The cells of `boards` are no boxes."""
    boxes, grids = boxes_in(pyramid), list[Grid]()
    for board in boards:
        boxes = boxes[~board.holds(boxes[:, 0])]
    tried = set()
    for sheet in (sheet for reach in _REACHES for sheet in sheets_of(boxes, reach)):
        is_new = sheet.centres.tobytes() not in tried and np.ptp(sheet.places, axis=0).max() < _LARGEST
        tried.add(sheet.centres.tobytes())
        if is_new and not any(grid.mesh.holds(sheet.centres).any() for grid in grids):
            grids += filter(None, [next(_readings(pyramid, sheet), None)])
    return grids


def _readings(pyramid: Pyramid, sheet: Sheet) -> Iterator[Grid]:
    for _ in range(4):
        sheet = sheet.turned()
        boxes, bare = FlatSheet(pyramid, sheet).places()
        if len(boxes) < FEWEST_BOXES:
            continue
        # Only a quotient, or a last product and its remainder, stand above or below all the boxes.
        top, bottom = boxes[:, 1].min(), boxes[:, 1].max()
        for above, below in ((1.9, 3.4), (1.9, 1.9), (0.5, 3.4), (0.5, 1.9), (1.9, 0.5), (0.5, 0.5)):
            near = bare[(top - above < bare[:, 1]) & (bare[:, 1] < bottom + below)]
            if grid := _division(sheet, _rows(np.vstack([boxes, near]))):
                yield replace(grid, ragged=replace(grid.ragged, is_cut=_is_cut(pyramid, grid)))


def _rows(places: Floats) -> list[Floats]:
    """From the top, each from the left."""
    places = places[places[:, 1].argsort()]
    return [
        row[row[:, 0].argsort()] for row in np.split(places, np.flatnonzero(np.diff(places[:, 1]) > 0.45) + 1)
    ]


def _division(sheet: Sheet, rows: list[Floats]) -> Grid | None:
    if len(rows) < 3 or len(rows[1]) < 3:
        return None
    pitch, steps = np.median(np.concatenate([np.diff(row[:, 0]) for row in rows])), np.diff(rows[1][:, 0])
    if pitch < 0.8 or steps.max() < _BRACKET * pitch:
        return None
    divisor, dividend = np.split(rows[1], [int(steps.argmax()) + 1])
    first, places = len(divisor) + 1, {(1, column): place for column, place in enumerate(divisor)}
    lefts = np.array([dividend[0, 0] - 9 * pitch, *dividend[:, 0], dividend[-1, 0] + 9 * pitch])
    for row, own in enumerate([rows[0], dividend, *rows[2:]]):
        columns = first + np.interp(own[:, 0], lefts, [-9, *range(len(dividend)), len(dividend) + 8])
        if np.abs(columns - columns.round()).max() > _ASTRAY or columns.min() < -0.5:
            return None
        places |= {(row, round(column)): place for column, place in zip(columns.tolist(), own, strict=True)}
    is_even = all(np.diff(number[:, 0]).max(initial=0) < 1.5 * pitch for number in (divisor, dividend))
    if not is_even or len(places) < sum(map(len, rows)) or max(c for _, c in places) >= first + len(dividend):
        return None
    try:
        division_of(places)
    except InputError:
        return None
    across = np.array([*divisor[:, 0], (divisor[-1, 0] + dividend[0, 0]) / 2, *dividend[:, 0]])
    down = np.array([np.median(row[:, 1]) for row in rows])
    middles, cells = np.stack(np.meshgrid(across, down), axis=-1), np.zeros((len(down), len(across)), bool)
    for cell, place in places.items():
        middles[cell], cells[cell] = place, True
    mesh = Mesh(sheet.to_pixels(np.stack(np.meshgrid(_between(across), _between(down)), axis=-1)))
    boxes = sheet.to_pixels(middles[:, :, None, None] + corner_lattice(1, 1))
    return replace(Grid.whole(mesh), ragged=full_extent(cells), surface=LongDivision, boxes=boxes)


def _between(middles: Floats) -> Floats:
    padded = np.pad(middles, 1, "reflect", reflect_type="odd")
    return np.asarray((padded[:-1] + padded[1:]) / 2)


def _is_cut(pyramid: Pyramid, grid: Grid) -> bool:
    """A row or a digit more would leave a division that is laid out as well, and has another answer."""
    rows, columns = np.nonzero(grid.ragged.cells)
    beyond = [(rows[-1] + 0.6, columns[-1]), (1, -0.6), (1, grid.mesh.width - 0.4)]
    return not pyramid.holds(grid.mesh.to_pixels(beyond)).all()
