"""Finds boards that have no rules, from the regular spacing of their glyphs."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask, Picture
from vision.find.centres import mesh_round, trimmed
from vision.find.unruled.letters import glyph_extent, share_of_glyphs
from vision.find.unruled.spots import MAX_SPOTS, chains, find_spots
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

MIN_SIDE = 4
# The longer side, in pixels, of the pictures that are searched.
_FINEST, _COARSEST = 1700, 200
MIN_FILLED = 0.75
# A board ends cleanly. More of the lattice than this outside its rectangle is ragged text.
_MAX_LEFT_OVER = 0.25
# Typewritten lines are a lattice too, but with letters nearly touching in cells far taller than wide.
_TYPED_WIDTH, _TYPED_ASPECT = 0.7, 1.5
MIN_GLYPH_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class Spaced:
    mesh: Mesh
    cells: Mask


def find_unruled(pyramid: Pyramid) -> tuple[list[tuple[Mesh, Mask]], bool]:
    """Each grid of characters and the places that it fills, any side up; and whether one was too large."""
    candidates: list[Spaced] = []
    oversized = False
    for grey, scale in searched(pyramid):
        spots = find_spots(grey)
        for places, centres in chains(spots):
            if len(places) >= MAX_SPOTS:
                # Dotted paper or the like. Spots of another size are still sought on the other levels.
                oversized = True
                break
            if (found := rectangle_of(places, (centres + 0.5) / scale - 0.5)) is not None:
                candidates.append(found)
    boards: list[Spaced] = []
    refused: list[Spaced] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.cells.sum()):
        mesh = candidate.mesh
        judged = [other for other in refused if other.mesh.corners.shape == mesh.corners.shape]
        if not any(overlap(mesh, other.mesh) for other in (*boards, *judged)):
            (boards if _holds_glyphs(pyramid, mesh) else refused).append(candidate)
    return [(board.mesh, board.cells) for board in boards], oversized


def searched(pyramid: Pyramid) -> Iterator[tuple[Picture, float]]:
    for level, grey in enumerate(pyramid.levels):
        side = max(grey.shape)
        if _FINEST < side < 1.5 * _FINEST:
            shrink = _FINEST / side
            yield cv2.resize(grey, None, fx=shrink, fy=shrink), shrink * 0.5**level
        elif side <= _FINEST and (side >= _COARSEST or level == 0):
            yield grey, 0.5**level


def overlap(one: Mesh, other: Mesh) -> bool:
    hulls = [cv2.convexHull(mesh.outline.astype(np.float32)) for mesh in (one, other)]
    return bool(cv2.intersectConvexConvex(hulls[0], hulls[1])[0] > 0.2 * min(map(cv2.contourArea, hulls)))


def rectangle_of(places: Floats, centres: Floats) -> Spaced | None:
    if len(places) < MIN_FILLED * MIN_SIDE**2:
        return None
    # Under a steep tilt a diagonal may be shorter than a side, and the lattice is then numbered askew.
    shears = [[[1, 0], [0, 1]], *([[1, s], [0, 1]] for s in (1, -1)), *([[1, 0], [s, 1]] for s in (1, -1))]
    places = min((places @ shear for shear in shears), key=lambda p: float(p.std(axis=0).prod()))
    places = places - places.min(axis=0)
    filled = np.zeros(places.max(axis=0) + 1, bool)
    measured = np.zeros((*filled.shape, 2))
    filled[*places.T], measured[*places.T] = True, centres
    box = trimmed(filled)
    # A shaped grid is as alike on its left and right as on its top and bottom, which ragged text is not.
    is_shaped = filled.mean() < MIN_FILLED + 0.15 and any(
        (filled == np.flip(filled, a)).mean() > 0.97 for a in (0, 1)
    )
    box = np.s_[:, :] if is_shaped else box
    inside = filled[box]
    count = int(inside.sum())
    if min(inside.shape) < MIN_SIDE or inside.mean() < (0.5 if is_shaped else MIN_FILLED):
        return None
    if len(places) - count > _MAX_LEFT_OVER * count:
        return None
    mesh = mesh_round(measured[box], inside)
    cells = scipy.ndimage.binary_fill_holes(inside) if is_shaped else np.ones_like(inside)
    return None if mesh is None else Spaced(mesh, cells)


def _holds_glyphs(pyramid: Pyramid, mesh: Mesh) -> bool:
    steps = [np.median(np.linalg.norm(np.diff(mesh.corners, axis=axis), axis=-1)) for axis in (0, 1)]
    tight = glyph_extent(pyramid, mesh)[int(np.argmin(steps))] > _TYPED_WIDTH
    if tight and max(steps) > _TYPED_ASPECT * min(steps):
        return False
    return share_of_glyphs(pyramid, mesh) >= MIN_GLYPH_SHARE
