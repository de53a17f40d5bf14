"""Finds every lattice in a picture."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.boards.lattice import Lattice, grow
from vision.boards.seeds import find_seeds
from vision.pyramid import Pyramid

MIN_CELLS = 6
# Seeds come best first, so after this many that lead nowhere the rest are letters and specks.
MAX_FAILURES = 40
# Which cells are taken is kept at about this size, whatever the picture's.
_MAP_SIDE = 1000


def find_lattices(pyramid: Pyramid) -> list[Lattice]:
    scale = min(1.0, _MAP_SIDE / max(pyramid.height, pyramid.width))
    shape = (int(pyramid.height * scale) + 1, int(pyramid.width * scale) + 1)
    found: list[tuple[Lattice, Picture]] = []
    failed = np.empty((0, 3))
    for seed in find_seeds(pyramid):
        x, y = np.clip(seed.centre * scale, 0, np.array(shape[::-1]) - 1).astype(int)
        size = np.sqrt(abs(np.linalg.det([seed.right, seed.down])))
        # A well supported seed inside a coarser lattice shows that its cells are really blocks of cells.
        if any(
            area[y, x] and (seed.support < 3 or size > 0.6 * lattice.mesh.cell_size)
            for lattice, area in found
        ):
            continue
        if (np.abs(failed - (*seed.centre, size)).max(axis=1) < 0.1 * size).any():
            continue
        lattice = grow(pyramid, seed)
        if lattice is not None and _is_board(lattice):
            area = _covered(lattice, scale, shape)
            rivals = [(other, taken) for other, taken in found if _overlap(area, taken) > 0.5]
            if all(_merit(lattice) > _merit(other) for other, _ in rivals):
                found = [pair for pair in found if all(pair[0] is not other for other, _ in rivals)]
                found.append((lattice, area))
                continue
        failed = np.vstack([failed, (*seed.centre, size)])
        if len(failed) >= MAX_FAILURES:
            break
    return [lattice for lattice, _ in found]


def _is_board(lattice: Lattice) -> bool:
    cells = lattice.grown
    has_block = (cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).any()
    return bool(cells.sum() >= MIN_CELLS and has_block)


def _merit(lattice: Lattice) -> float:
    """Many cells, closely packed: pen strokes through cell centres make a finer lattice that is full of gaps."""
    cells = lattice.grown
    filled = cv2.contourArea(cv2.convexHull(np.argwhere(cells).astype(np.int32)))
    return float(cells.sum() * min(1.0, cells.sum() / (filled + 1)) ** 2)


def _covered(lattice: Lattice, scale: float, shape: tuple[int, int]) -> Picture:
    corners = np.round(lattice.mesh.corners * scale).astype(np.int32)
    area = np.zeros(shape, np.uint8)
    for row, column in np.argwhere(lattice.grown):
        cv2.fillConvexPoly(
            area, corners[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]], (1,)
        )
    return area


def _overlap(first: Picture, second: Picture) -> float:
    return np.count_nonzero(first & second) / max(1, min(np.count_nonzero(first), np.count_nonzero(second)))
