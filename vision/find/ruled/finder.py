"""Finds every lattice in a picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.find.ruled.crossings import go_board
from vision.find.ruled.crowded import crowded_board
from vision.find.ruled.lattice import Lattice, Trespass, first_cell, grow
from vision.find.ruled.seeds import Seed, find_seeds
from vision.find.ruled.shaded import through_shading
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

MIN_CELLS = 6
# Levels up to the first size are always searched. Those up to the second cost four times as much, so they are
# searched only when nothing was found, or cells so small that the coarser levels may have missed their like.
QUICK_PIXELS, THOROUGH_PIXELS = 1_300_000, 4_500_000
COMFORTABLE_CELL_PIXELS = 24
# Seeds come best first, so after this many that lead nowhere the rest are letters and specks.
# A large lattice that loses to a rival counts as several.
MAX_FAILURES = 24
MAX_ENLARGED = 10
# Of this many best seeds, those on no lattice of about their pitch may be on a board whose rules are hidden.
MAX_LAST_SEEDS, LIKE_PITCH = 8, 0.35
# Pen strokes through cell centres make a lattice of half the pitch, which is less tightly packed than this.
LOOSE_PACKING = 0.75
# A board of this many cells is no chance find, and growing it again from a stray seed would take seconds.
VAST_CELLS = 500
# An oversized grid would be grown again and again, so once one is found seeds must be this much coarser.
COARSER = 1.6
# A board of slots that cross has no four cells in a block, so it needs this many.
MIN_SLOT_CELLS = 16
# Cell sizes this close are one pitch, and a seed with this much support lies amid like cells.
SAME_PITCH, PLAIN_SUPPORT = 0.1, 8
# A seed with this much support is no patch of hatching.
FAIR_SUPPORT = 4
OF_STONES_AREA = 0.7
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

    def has_pitch(self, pixels: float) -> bool:
        return bool(abs(np.log(self.lattice.mesh.cell_size / pixels)) < SAME_PITCH)

    def beats(self, other: "_Claim", seed: Seed, is_new_ground: bool) -> bool:
        """Two boards on one lattice are loosely packed, so plain cells beyond a rival count in full."""
        if self.has_pitch(other.lattice.mesh.cell_size) and is_new_ground and seed.support >= PLAIN_SUPPORT:
            return bool(self.lattice.grown.sum() > other.lattice.grown.sum())
        return self.merit > other.merit

    def completes(self, other: "_Claim") -> bool:
        """Crowded stones make a finer lattice of their own, which takes in the rims of the outer ones."""
        if self.lattice.is_whole and self.area.sum() > OF_STONES_AREA * other.area.sum():
            return True
        return bool(self.lattice.grown.sum() >= other.lattice.grown.sum())


def find_lattices(pyramid: Pyramid) -> tuple[list[Lattice], list[Seed]]:
    """The lattices, and the seeds that were there to try."""
    levels = [level for level, grey in enumerate(pyramid.levels) if grey.size <= THOROUGH_PIXELS]
    quick = [level for level in levels if pyramid.levels[level].size <= QUICK_PIXELS]
    claims: list[_Claim] = []
    seeds: list[Seed] = []
    for searched in (quick, *([level] for level in reversed(levels) if level not in quick)):
        found = find_seeds(pyramid, searched)
        claims, seeds = _with_claims_from(pyramid, found, claims), seeds + found
        if any(claim.lattice.is_oversized for claim in claims):
            break
        if claims and min(c.lattice.mesh.cell_size for c in claims) > COMFORTABLE_CELL_PIXELS * 2 ** min(
            searched
        ):
            break
    if not claims and (plain := [seed for seed in seeds if seed.support >= PLAIN_SUPPORT]):
        # An app's bevelled line is dark between two light ones, and they cancel out in a smaller view.
        thickened = Pyramid(cv2.erode(pyramid.levels[0], np.ones((3, 3), np.uint8)))
        claims = [c for c in _with_claims_from(thickened, plain, []) if c.lattice.is_large_rectangle]
    return [claim.lattice for claim in _made_whole(pyramid, claims, seeds)], seeds


def lattices_from(pyramid: Pyramid, seeds: list[Seed]) -> list[Lattice]:
    return [claim.lattice for claim in _with_claims_from(pyramid, seeds, [])]


def _made_whole(pyramid: Pyramid, claims: list[_Claim], seeds: list[Seed]) -> list[_Claim]:
    """Stones and parts of ships hide rules, so that growth leaves only scraps of a board, or nothing."""
    scale, shape = _map_of(pyramid)

    def lies_on(claim: _Claim, mesh: Mesh, cells: Mask) -> bool:
        x, y = _on_map(mesh.to_pixels(np.argwhere(cells)), scale, shape)
        is_alike = abs(np.log(mesh.cell_size / claim.lattice.mesh.cell_size)) < LIKE_PITCH
        return bool(is_alike and claim.area[y, x].any())

    ranked = sorted(claims, key=lambda claim: -claim.merit)
    if any(claim.lattice.is_oversized or claim.lattice.is_large_rectangle for claim in claims):
        return claims
    scraps = [(claim.lattice.mesh, claim.lattice.grown) for claim in ranked]
    scraps += [
        cell for cell in map(first_cell, seeds[:MAX_LAST_SEEDS]) if not any(lies_on(c, *cell) for c in claims)
    ]
    wholes: list[_Claim] = []
    for mesh, cells in scraps:
        if any(lies_on(whole, mesh, cells) for whole in wholes):
            continue
        lattice = go_board(pyramid, mesh, cells) or crowded_board(pyramid, mesh, cells)
        if lattice is None or not _is_board(lattice):
            continue
        whole = _claim_of(lattice, scale, shape)
        rivals = [claim for claim in claims if _overlap(claim.area, whole.area) > 0.5]
        if all(whole.completes(rival) for rival in rivals):
            claims = [*(claim for claim in claims if claim not in rivals), whole]
            wholes.append(whole)
    return claims


def _map_of(pyramid: Pyramid) -> tuple[float, tuple[int, int]]:
    """The scale and the shape of the map of which cells are taken."""
    scale = min(1.0, _MAP_SIDE / max(pyramid.height, pyramid.width))
    return scale, (int(pyramid.height * scale) + 1, int(pyramid.width * scale) + 1)


def _on_map(points: Floats, scale: float, shape: tuple[int, int]) -> Picture:
    """The x and the y."""
    return np.asarray(np.clip(points * scale, 0, np.array(shape[::-1]) - 1).astype(int).T)


def _with_claims_from(pyramid: Pyramid, seeds: list[Seed], claims: list[_Claim]) -> list[_Claim]:
    scale, shape = _map_of(pyramid)
    tried = np.empty((0, 3))
    failures = enlarged = 0

    def trespasses(centres: Floats) -> bool:
        x, y = _on_map(centres, scale, shape)
        vast = [c for c in claims if c.lattice.grown.sum() > VAST_CELLS and c.packing > LOOSE_PACKING]
        return any(claim.area[y, x].sum() > MIN_CELLS for claim in vast)

    for seed in seeds:
        if any(c.lattice.is_oversized and seed.size < COARSER * c.lattice.mesh.cell_size for c in claims):
            continue
        x, y = _on_map(seed.centre, scale, shape)
        under = [claim for claim in claims if claim.area[y, x]]
        if any(claim.settles(seed) for claim in under):
            continue
        if (np.abs(tried - (*seed.centre, seed.size)).max(axis=1) < 0.15 * seed.size).any():
            continue
        tried = np.vstack([tried, (*seed.centre, seed.size)])
        claim = _claim(pyramid, seed, scale, shape, trespasses)
        if (claim is None or claim.packing < LOOSE_PACKING) and not under and enlarged < MAX_ENLARGED:
            enlarged += 1
            wholes = (_claim(pyramid, whole, scale, shape, trespasses) for whole in seed.wholes())
            claim = _best(seed, claim, wholes)
        rivals = [other for other in claims if claim and _overlap(claim.area, other.area) > 0.5]
        if claim and all(claim.beats(other, seed, is_new_ground=not under) for other in rivals):
            claims = [*(other for other in claims if other not in rivals), claim]
        elif (failures := failures + 1 + (claim.lattice.grown.sum() // 50 if claim else 0)) >= MAX_FAILURES:
            break
    return claims


def _best(seed: Seed, own: _Claim | None, coarser: Iterable[_Claim | None]) -> _Claim | None:
    """Once a coarser seed has led back to a large lattice of this one's pitch, the others would too."""
    claims = [own] if own else []
    for claim in filter(None, coarser):
        claims.append(claim)
        if claim.has_pitch(seed.size) and claim.lattice.grown.sum() > VAST_CELLS / 2:
            break
    return max(claims, key=lambda claim: claim.merit, default=None)


def _claim(
    pyramid: Pyramid, seed: Seed, scale: float, shape: tuple[int, int], trespasses: Trespass
) -> _Claim | None:
    lattice = grow(pyramid, seed, trespasses)
    if lattice and seed.support >= FAIR_SUPPORT:
        lattice = through_shading(pyramid, lattice)
    return _claim_of(lattice, scale, shape) if lattice and _is_board(lattice) else None


def _claim_of(lattice: Lattice, scale: float, shape: tuple[int, int]) -> _Claim:
    cells = np.argwhere(lattice.grown)
    corners = np.concatenate([cells + corner for corner in np.ndindex(2, 2)]).astype(np.int32)
    return _Claim(
        lattice, _covered(lattice, scale, shape), len(cells) / cv2.contourArea(cv2.convexHull(corners))
    )


def _is_board(lattice: Lattice) -> bool:
    cells = lattice.grown
    has_block = (cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).any()
    has_crossing = (cells[1:-1, 1:-1] & (cells[:-2, 1:-1] | cells[2:, 1:-1]) & cells[1:-1, 2:]).any()
    return bool(cells.sum() >= MIN_CELLS if has_block else cells.sum() >= MIN_SLOT_CELLS and has_crossing)


def _covered(lattice: Lattice, scale: float, shape: tuple[int, int]) -> Picture:
    corners = np.round(lattice.mesh.corners * scale).astype(np.int32)
    area = np.zeros(shape, np.uint8)
    for row, column in np.argwhere(lattice.grown):
        cv2.fillConvexPoly(
            area, corners[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]], (1,)
        )
    return area


def _overlap(first: Picture, second: Picture) -> float:
    return int((first & second).sum()) / max(1, min(int(first.sum()), int(second.sum())))
