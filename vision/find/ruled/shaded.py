"""Grows a lattice through the cells that a person has shaded, where the grid lines no longer show."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.find.ruled.crowded import only_lines
from vision.find.ruled.lattice import (
    FINAL_REACH,
    MARGIN,
    MAX_ROUNDS,
    MAX_SIDE,
    SEARCH_REACH,
    Lattice,
    bounds,
    cells_in_frame,
    joined_to,
    neighbours,
    refit,
    ruled_sides,
    threshold_of,
)
from vision.find.ruled.lines import Rules, Sides, measure_rules
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.crops import cell_crops
from vision.network.model import read_crops
from vision.network.outputs import SHADED

# Only a cell with less than this share of the light nearby is shown to the network.
_DIM = 0.92
# Of at most this many dim cells at which growth stopped, so many must be shaded.
_SAMPLED, _FEWEST = 16, 3
# Shading outside a board is rare, so a shaded cell's sides count as lines of this many times the least.
_AS_RULED = 3


def through_shading(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """The lattice itself, unless shading is what stopped it."""
    stops = _dim(lattice.rules.brightness) & neighbours(lattice.grown).any(axis=0) & ~lattice.grown
    if stops.sum() < _FEWEST or lattice.is_whole or lattice.is_oversized:
        return lattice
    stops[*np.argwhere(stops)[np.arange(stops.sum()) % (1 + stops.sum() // _SAMPLED) > 0].T] = False
    if _shaded(pyramid, lattice.mesh, stops).sum() < _FEWEST:
        return lattice
    best = lattice
    for start in _starts(lattice):
        if (whole := _grown(pyramid, *start)) and whole.grown.sum() > best.grown.sum():
            best = whole
            if best.grown[bounds(best.grown)].all():
                break
    return best


def _dim(brightness: Floats) -> Mask:
    return np.asarray(brightness < _DIM * cv2.dilate(brightness, np.ones((5, 5), np.uint8)))


def _shaded(pyramid: Pyramid, mesh: Mesh, among: Mask) -> Mask:
    if not among.any():
        return among
    crops = cell_crops(pyramid, mesh, np.ones_like(among))
    return np.asarray(read_crops(crops, among, carefully=False).extra(SHADED) > 0.5)


def _starts(lattice: Lattice) -> Iterator[tuple[Mesh, Mask]]:
    """All the bare cells, which hold the mesh from every side, and then those furthest from the shading."""
    bare = lattice.grown & ~_dim(lattice.rules.brightness)
    yield lattice.mesh, bare
    # The edges of shading may have pulled the mesh askew.
    clear = cv2.blur(bare.astype(np.float32), (3, 3)) * bare
    row, column = map(int, np.unravel_index(clear.argmax(), clear.shape))
    window = tuple(slice(max(at - MARGIN, 0), at + MARGIN + 1) for at in (row, column))
    yield lattice.mesh.part(*window), bare[window]


def _grown(pyramid: Pyramid, mesh: Mesh, grown: Mask) -> Lattice | None:
    lines, shaded, counts = only_lines(pyramid, mesh.cell_size), np.zeros_like(grown), [0]
    for _ in range(MAX_ROUNDS):
        rules = measure_rules(lines, mesh, SEARCH_REACH)
        if (threshold := threshold_of(rules, grown & ~shaded)) is None:
            return None
        near = cv2.dilate(grown.astype(np.uint8), np.ones((2 * MARGIN + 1,) * 2, np.uint8)).astype(bool)
        near &= cells_in_frame(pyramid, mesh)
        light = cv2.resize(pyramid.flatten(mesh, 8), grown.shape[::-1], interpolation=cv2.INTER_AREA)
        # One ring at a time, as little shows there to keep the mesh on course.
        shaded |= _shaded(
            pyramid, mesh, (grown | near & neighbours(grown).any(axis=0)) & ~shaded & _dim(light)
        )
        closed = near & (shaded | (ruled_sides(rules, threshold) | neighbours(shaded)).all(axis=0))
        grown = joined_to(closed, grown, connectivity=8)
        if not (refitted := refit(mesh, _without_hidden_lines(rules, shaded), grown, threshold)):
            return None
        shaded = np.pad((shaded & grown)[bounds(grown)], MARGIN)
        mesh, grown = refitted
        if (len(counts) > 2 and grown.sum() <= max(counts)) or max(grown.shape) > MAX_SIDE:
            break
        counts.append(int(grown.sum()))
    rules = measure_rules(pyramid, mesh, FINAL_REACH)
    if (threshold := threshold_of(rules, grown & ~shaded & ~neighbours(shaded).all(axis=0))) is None:
        return None
    return Lattice(mesh, _as_if_bare(rules, shaded, _AS_RULED * threshold), grown, threshold)


def _without_hidden_lines(rules: Rules, shaded: Mask) -> Rules:
    """Between two shaded cells, strokes pass for the grid line."""

    def shown(sides: Sides, cells: Mask) -> Sides:
        return replace(sides, strength=sides.strength * ~np.pad(cells[1:] & cells[:-1], ((1, 1), (0, 0))))

    return replace(rules, level=shown(rules.level, shaded), upright=shown(rules.upright, shaded.T))


def _as_if_bare(rules: Rules, shaded: Mask, strength: float) -> Rules:
    def ruled(sides: Sides, cells: Mask) -> Sides:
        beside = np.pad(cells, ((1, 0), (0, 0))) | np.pad(cells, ((0, 1), (0, 0)))
        return replace(sides, strength=np.maximum(sides.strength, strength * beside))

    paper = cv2.dilate(rules.brightness, np.ones((5, 5), np.uint8))
    return replace(
        rules,
        level=ruled(rules.level, shaded),
        upright=ruled(rules.upright, shaded.T),
        brightness=np.where(shaded, paper, rules.brightness),
    )
