"""Finds every lattice in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Picture
from vision.boards.lattice import Lattice, grow
from vision.boards.seeds import Seed, find_seeds
from vision.pyramid import Pyramid

MIN_CELLS = 6
# Seeds come best first, so after this many that lead nowhere the rest are letters and specks.
MAX_FAILURES = 50
MAX_ENLARGED = 10
# Pen strokes through cell centres make a lattice of half the pitch, which is less tightly packed than this.
LOOSE_PACKING = 0.85
# Which cells are taken is kept at about this size, whatever the picture's.
_MAP_SIDE = 1000


@dataclass(frozen=True, eq=False)
class _Claim:
    lattice: Lattice
    area: Picture
    packing: float

    @property
    def merit(self) -> float:
        return float(self.lattice.grown.sum() * self.packing**3)

    def settles(self, seed: Seed) -> bool:
        """Whether a seed in this area has nothing to add: it is no sign of a finer or a coarser lattice."""
        ratio = seed.size / self.lattice.mesh.cell_size
        return not (
            (ratio < 0.6 and seed.support >= 3) or (1.6 < ratio < 2.4 and self.packing < LOOSE_PACKING)
        )


def find_lattices(pyramid: Pyramid) -> list[Lattice]:
    scale = min(1.0, _MAP_SIDE / max(pyramid.height, pyramid.width))
    shape = (int(pyramid.height * scale) + 1, int(pyramid.width * scale) + 1)
    claims: list[_Claim] = []
    tried = np.empty((0, 3))
    failures = enlarged = 0
    for seed in find_seeds(pyramid):
        x, y = np.clip(seed.centre * scale, 0, np.array(shape[::-1]) - 1).astype(int)
        under = [claim for claim in claims if claim.area[y, x]]
        if any(claim.settles(seed) for claim in under):
            continue
        if (np.abs(tried - (*seed.centre, seed.size)).max(axis=1) < 0.15 * seed.size).any():
            continue
        tried = np.vstack([tried, (*seed.centre, seed.size)])
        claim = _claim(pyramid, seed, scale, shape)
        if (claim is None or claim.packing < LOOSE_PACKING) and not under and enlarged < MAX_ENLARGED:
            enlarged += 1
            wholes = [claim, *(_claim(pyramid, whole, scale, shape) for whole in seed.wholes())]
            claim = max(filter(None, wholes), key=lambda claim: claim.merit, default=None)
        rivals = [other for other in claims if claim and _overlap(claim.area, other.area) > 0.5]
        if claim and all(claim.merit > other.merit for other in rivals):
            claims = [*(other for other in claims if other not in rivals), claim]
        elif (failures := failures + 1) >= MAX_FAILURES:
            break
    return [claim.lattice for claim in claims]


def _claim(pyramid: Pyramid, seed: Seed, scale: float, shape: tuple[int, int]) -> _Claim | None:
    lattice = grow(pyramid, seed)
    if lattice is None or not _is_board(lattice):
        return None
    cells = np.argwhere(lattice.grown)
    corners = np.concatenate([cells + corner for corner in np.ndindex(2, 2)]).astype(np.int32)
    return _Claim(
        lattice, _covered(lattice, scale, shape), len(cells) / cv2.contourArea(cv2.convexHull(corners))
    )


def _is_board(lattice: Lattice) -> bool:
    cells = lattice.grown
    has_block = (cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).any()
    return bool(cells.sum() >= MIN_CELLS and has_block)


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
