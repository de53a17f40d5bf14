"""Grows a mesh outward from one cell for as long as the printed rules bear it out."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.find.ruled.curl import fit_mesh
from vision.find.ruled.lines import Rules, around_cells, measure_rules
from vision.find.ruled.seeds import Seed
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

MARGIN = 2
"""Rings of cells kept round the board: how far one round may grow, and room to see where it ends."""
MAX_ROUNDS = 50
SNAP_ROUNDS = 3
MAX_SIDE = 80
"""Growth stops beyond this many cells, counting any ruled boxes for clues."""
# With fewer cells than this, growth may have reached the limit by straying from a board along a border.
MIN_OVERSIZED_CELLS = 1500
MIN_CELL_PIXELS = 12
# Divides evenly into two to five cells.
_BLOCK_PIXELS = 60
SEARCH_REACH, FINAL_REACH = 0.26, 0.13
# A rule counts when it has this share of a thin rule's strength above the clutter inside cells.
PRESENT_SHARE = 0.25
# Text and textures have lines everywhere; a board's rules stand out from the insides of its cells.
MIN_STANDOUT = 1.6
MIN_STRENGTH = 0.012
# A cell this much darker than the paper round it is filled in, and its sides need not show.
DARK_SHARE = 0.62
# In cells: how far a slip takes a cell off the plane of the others. Fewer cells than this fix no plane.
_SLIP, _FEWEST_TO_SLIP = 0.25, 25

Trespass = Callable[[Floats], bool]
"""Whether cells with these (x, y) centres have run onto a board that is already found."""


@dataclass(frozen=True, eq=False)
class Lattice:
    mesh: Mesh
    """Covers the board and a margin round it."""
    rules: Rules
    grown: Mask
    """The cells that growth reached. `extent` makes the careful choice."""
    threshold: float
    """The strength above which a side has a rule."""
    is_whole: bool = False
    """The grown cells are the board, though its rules do not show it."""

    @property
    def is_oversized(self) -> bool:
        """Graph paper or the like. Growth was stopped, so this is only a part of it."""
        return _is_at_limit(self.grown) and bool(self.grown.sum() > MIN_OVERSIZED_CELLS)

    @property
    def is_large_rectangle(self) -> bool:
        """Nothing hides its lines."""
        return bool(self.grown.sum() > 32 and self.grown[bounds(self.grown)].mean() > 0.95)


def _is_at_limit(grown: Mask) -> bool:
    return bool(max(grown.shape) - 2 * MARGIN > MAX_SIDE)


def grow(pyramid: Pyramid, seed: Seed, trespasses: Trespass) -> Lattice | None:
    lattice = grow_from(pyramid, *first_cell(seed), trespasses)
    lattice = lattice and (_without_slips(pyramid, lattice) or lattice)
    return lattice and (_subdivided(pyramid, lattice, trespasses) or lattice)


def _without_slips(pyramid: Pyramid, lattice: Lattice) -> Lattice | None:
    """The lattice on a flat mesh, if some of its cells took strokes for rules and slid aside.

    Curl leads away from the flat mesh too, but then the rules are not found where that has them.
    """
    mesh, grown = lattice.mesh, lattice.grown
    if grown.sum() < _FEWEST_TO_SLIP or lattice.is_oversized:
        return None
    cells = np.argwhere(grown).astype(float)
    centres = mesh.to_pixels(cells)
    if (plane := cv2.findHomography(cells[:, ::-1], centres, cv2.LMEDS)[0]) is None:
        return None
    slipped = grown.copy()
    slipped[grown] = np.linalg.norm(project(plane, cells[:, ::-1]) - centres, axis=1) > _SLIP * mesh.cell_size
    if not 0 < slipped.sum() < grown.sum() / 2:
        return None
    flat = Mesh(project(plane, corner_lattice(mesh.height, mesh.width)))
    rules = measure_rules(pyramid, flat, FINAL_REACH)
    as_grown, as_flat = (
        np.minimum(around_cells(each.level.strength, each.upright.strength), 3 * lattice.threshold)
        for each in (lattice.rules, rules)
    )
    if as_flat[:, slipped].sum() <= as_grown[:, slipped].sum():
        return None
    # The mesh is held still while the cells are found again, or the same strokes would pull it aside.
    grown = grown & ~slipped
    for _ in range(max(grown.shape) // MARGIN):
        grown = _spread(pyramid, flat, rules, grown, lattice.threshold)
    refitted = refit(flat, rules, grown, lattice.threshold)
    return refitted and settle(pyramid, *refitted)


def first_cell(seed: Seed) -> tuple[Mesh, Mask]:
    """A mesh of three cells by three, and the seed's cell in the middle of it."""
    steps = np.array([seed.right, seed.down])
    return Mesh(seed.centre + (corner_lattice(3, 3) - 1) @ steps), np.pad([[True]], 1)


def grow_from(
    pyramid: Pyramid, mesh: Mesh, grown: Mask, trespasses: Trespass | None = None
) -> Lattice | None:
    counts: list[int] = []
    for _ in range(MAX_ROUNDS):
        rules = measure_rules(pyramid, mesh, SEARCH_REACH)
        threshold = threshold_of(rules, grown)
        if threshold is None:
            return None
        grown = _spread(pyramid, mesh, rules, grown, threshold)
        refitted = refit(mesh, rules, grown, threshold)
        if refitted is None:
            return None
        mesh, grown = refitted
        if trespasses and trespasses(mesh.to_pixels(np.argwhere(grown))):
            return None
        # Growth that only trades a few cells back and forth is wandering in clutter.
        if (len(counts) > 1 and grown.sum() <= max(counts)) or _is_at_limit(grown):
            break
        counts.append(int(grown.sum()))
    return settle(pyramid, mesh, grown)


def snap(pyramid: Pyramid, mesh: Mesh) -> Lattice | None:
    """Move a mesh that a person placed onto the printed rules, keeping its rows and columns."""
    box = np.pad(np.ones((mesh.height, mesh.width), bool), MARGIN)
    mesh = Mesh(mesh.to_pixels(corner_lattice(*box.shape)[..., ::-1] - MARGIN))
    for _ in range(SNAP_ROUNDS):
        rules = measure_rules(pyramid, mesh, SEARCH_REACH)
        strength = around_cells(rules.level.strength, rules.upright.strength).min(axis=0)
        clearest = box & (strength >= np.quantile(strength[box], 0.7))
        threshold = threshold_of(rules, clearest)
        if threshold is None:
            return None
        closed = box & ruled_sides(rules, threshold).all(axis=0)
        mesh = fit_mesh(*_measured_corners(mesh, rules, closed, threshold)) or mesh
    return settle(pyramid, mesh, closed)


def _subdivided(pyramid: Pyramid, lattice: Lattice, trespasses: Trespass) -> Lattice | None:
    """The finer lattice, when only the heavy lines round blocks of cells were strong enough to seed."""
    # The middle of a large lattice tells as much as all of it, and the finer one grows on from there.
    window = tuple(slice(max(s.start, (s.start + s.stop) // 2 - 4), s.stop) for s in bounds(lattice.grown))
    rows, columns = (slice(s.start, min(s.stop, s.start + 8)) for s in window)
    blocks, grown = lattice.mesh.part(rows, columns), lattice.grown[rows, columns]
    if grown.sum() < 4 or lattice.is_oversized:
        return None
    flat = pyramid.flatten(blocks, _BLOCK_PIXELS).reshape(blocks.height, _BLOCK_PIXELS, blocks.width, -1)
    tiles = flat.swapaxes(1, 2)[grown].astype(np.float32)
    down, across = (_even_parts(np.median(tiles, axis=axis)) for axis in (2, 1))
    is_ruled = max(down, across) > 1
    if not is_ruled and grown.sum() == lattice.grown.sum():
        down, across = (_spaced_parts(tiles.mean(axis=(0, axis))) for axis in (2, 1))
    if (max if is_ruled else min)(down, across) == 1 or blocks.cell_size < MIN_CELL_PIXELS * max(
        down, across
    ):
        return None
    mesh, cells = _split(blocks, down, across), np.kron(grown, np.ones((down, across), bool))
    if not is_ruled:
        mesh = mesh.padded(MARGIN)
        rules = measure_rules(pyramid, mesh, FINAL_REACH)
        return Lattice(mesh, rules, np.pad(cells, MARGIN), lattice.threshold, is_whole=True)
    finer = grow_from(pyramid, mesh, cells, trespasses)
    return finer if finer and finer.grown.sum() > max(0.7 * cells.sum(), lattice.grown.sum()) else None


def _even_parts(profiles: Floats) -> int:
    """Into how many equal parts lines cut most blocks, given each block's grey from one side to the other."""
    lines = 1 - profiles / (np.minimum(np.roll(profiles, 3, 1), np.roll(profiles, -3, 1)) + 1)
    typical = np.quantile(cv2.dilate(lines, np.ones((1, 4), np.uint8)), 0.4, axis=0)
    cuts = {parts: typical[:: _BLOCK_PIXELS // parts][1:] for parts in range(2, 6)}
    return max((parts for parts, found in cuts.items() if found.min() > MIN_STRENGTH * 1.5), default=1)


def _spaced_parts(profile: Floats) -> int:
    """The same where a fax has lost the thin lines: clues stand amid each part, and none between."""
    darkness = 1 - profile / profile.max()
    for parts in (3, 4):
        step = _BLOCK_PIXELS // parts
        if darkness[step // 2 :: step].min() > max(4 * darkness[step::step].max(), 2 * MIN_STRENGTH):
            return parts
    return 1


def _split(mesh: Mesh, down: int, across: int) -> Mesh:
    lattice = (corner_lattice(mesh.height * down, mesh.width * across) + 0.5) / (across, down) - 0.5
    return Mesh(mesh.to_pixels(lattice[..., ::-1]))


def bounds(cells: Mask) -> tuple[slice, slice]:
    rows, columns = (np.flatnonzero(cells.any(axis=axis)) for axis in (1, 0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def settle(pyramid: Pyramid, mesh: Mesh, grown: Mask) -> Lattice | None:
    """Take the last, narrow look at the rules of a mesh that no longer grows."""
    rules = measure_rules(pyramid, mesh, FINAL_REACH)
    threshold = threshold_of(rules, grown)
    if threshold is None:
        return None
    return Lattice(
        fit_mesh(*_measured_corners(mesh, rules, grown, threshold)) or mesh, rules, grown, threshold
    )


def dark_cells(rules: Rules) -> Mask:
    paper = cv2.dilate(rules.brightness, np.ones((5, 5), np.uint8))
    return np.asarray(rules.brightness < DARK_SHARE * paper)


def neighbours(cells: Mask) -> Mask:
    """Each cell's neighbours above, to the right, below and to the left."""
    padded = np.pad(cells, 1)
    return np.stack([padded[:-2, 1:-1], padded[1:-1, 2:], padded[2:, 1:-1], padded[1:-1, :-2]])


def ruled_sides(rules: Rules, threshold: float) -> Mask:
    """For each cell's four sides, whether a rule is there or could be there unseen."""
    strength = around_cells(rules.level.strength, rules.upright.strength)
    return np.asarray((strength > threshold) | ~around_cells(rules.level.seen, rules.upright.seen))


def cells_in_frame(pyramid: Pyramid, mesh: Mesh) -> Mask:
    """Cells of which the frame shows all but the rim, where no clue is printed."""
    centres = corner_lattice(mesh.height - 1, mesh.width - 1)[..., ::-1] + 0.5
    reach = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])[:, None, None] * 0.22
    return np.asarray(pyramid.holds(mesh.to_pixels(centres + reach)).all(axis=0))


def joined_to(cells: Mask, start: Mask, connectivity: int = 4) -> Mask:
    """The connected group of `cells` that shares most with `start`."""
    _, labels = cv2.connectedComponents(cells.astype(np.uint8), connectivity=connectivity)
    shared = np.bincount(labels[start & cells], minlength=1)
    return np.asarray(cells & (labels == shared.argmax()))


def threshold_of(rules: Rules, grown: Mask) -> float | None:
    seen = around_cells(rules.level.seen, rules.upright.seen) & grown & ~dark_cells(rules)
    if not seen.any():
        return None
    thin = float(np.quantile(around_cells(rules.level.strength, rules.upright.strength)[seen], 0.3))
    # A low quantile, because on a small board half the cells may hold a shape.
    clutter = max(float(np.quantile([rules.level.clutter[grown], rules.upright.clutter.T[grown]], 0.3)), 0)
    if thin < max(MIN_STANDOUT * clutter, MIN_STRENGTH):
        return None
    return clutter + PRESENT_SHARE * (thin - clutter)


def _spread(pyramid: Pyramid, mesh: Mesh, rules: Rules, grown: Mask, threshold: float) -> Mask:
    near = cv2.dilate(grown.astype(np.uint8), np.ones((2 * MARGIN + 1,) * 2, np.uint8)).astype(bool)
    near &= cells_in_frame(pyramid, mesh)
    sides = ruled_sides(rules, threshold).sum(axis=0)
    dark = dark_cells(rules)
    closed = near & (sides == 4)
    # One faded rule or one void must not stop growth, but only closed cells may lead further.
    beside = cv2.dilate((closed & grown).astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    bridges = near & beside.astype(bool) & ((sides == 3) | dark)
    return np.asarray(joined_to(closed | bridges, grown, connectivity=8) & closed)


def _measured_corners(mesh: Mesh, rules: Rules, grown: Mask, threshold: float) -> tuple[Floats, Floats]:
    """Where the rules of the grown cells put each corner, and how far to trust that."""
    shifts, trusts = [], []
    # Light print in a dark cell passes for rules.
    grown = grown & ~dark_cells(rules)
    for sides, cells in ((rules.level, grown), (rules.upright, grown.T)):
        padded = np.pad(cells, ((1, 1), (0, 0)))
        trust = (padded[:-1] | padded[1:]) * sides.seen * np.clip(sides.strength / threshold - 1, 0, 2)
        total, moved = (np.pad(part, ((0, 0), (1, 1))) for part in (trust, trust * sides.offset))
        trusts.append(total[:, :-1] + total[:, 1:])
        shifts.append((moved[:, :-1] + moved[:, 1:]) / (trusts[-1] + 1e-9))
    lattice = corner_lattice(mesh.height, mesh.width)
    measured = mesh.to_pixels(lattice[..., ::-1] + np.stack([shifts[0], shifts[1].T], axis=-1))
    return measured, np.minimum(trusts[0], trusts[1].T)


def refit(mesh: Mesh, rules: Rules, grown: Mask, threshold: float) -> tuple[Mesh, Mask] | None:
    """Move the mesh onto the rules of the grown cells, and reframe it with a margin round them."""
    if not grown.any():
        return None
    measured, trust = _measured_corners(mesh, rules, grown, threshold)
    rows, columns = bounds(grown)
    corners = np.s_[rows.start : rows.stop + 1, columns.start : columns.stop + 1]
    pad = ((MARGIN, MARGIN),) * 2
    fitted = fit_mesh(np.pad(measured[corners], (*pad, (0, 0))), np.pad(trust[corners], pad))
    return None if fitted is None else (fitted, np.pad(grown[rows, columns], pad))
