"""Finds boards that are printed as a dot at each corner of each cell, with or without faint lines."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Picture
from vision.find.unruled.finder import overlap, rectangle_of, searched
from vision.find.unruled.hidden_dots import with_hidden_dots
from vision.find.unruled.spots import MAX_SPOTS, Spots, chains
from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

# In pixels of the picture that is searched: a dot is darker than all of a ring of this radius round it.
_REACH = 4
_FAINTEST = 0.05
# Lines may meet at a dot, if they are paler than it by this share.
_ABOVE_LINES = 0.35
# Dashes and the ends of strokes have less than this share of the strength of the dots near them.
_OF_NEARBY, _NEARBY = 0.55, 10
_MIN_SHARE, _FEWEST_SEEN = 0.85, 12
_CELL_PIXELS = 40
# Of the darkness at a corner, the lines that meet there must leave this share unexplained.
_BEYOND_LINES = 0.3


def find_dotted(pyramid: Pyramid) -> Iterator[Mesh]:
    """Each lattice of dots, as a mesh with a corner on every dot; the largest first. They may overlap."""
    lattices: list[tuple[Floats, Floats]] = []
    for grey, scale in _at_half_steps(pyramid):
        for places, centres in chains(_dots(grey)):
            if len(places) >= MAX_SPOTS:
                break
            lattices.append((places, (centres + 0.5) / scale - 0.5))
    found: list[tuple[int, Mesh]] = []
    for places, centres in (*lattices, *_completed(pyramid, lattices)):
        board = rectangle_of(places, centres)
        if board and board.cells.all() and len(places) > _MIN_SHARE * board.cells.size:
            corners = board.mesh.to_pixels(np.moveaxis(np.indices(board.cells.shape), 0, -1))
            found.append((len(places), Mesh(corners)))
    given: list[Mesh] = []
    for _, mesh in sorted(found, key=lambda each: -each[0]):
        if not any(mesh.corners.size == other.corners.size and overlap(mesh, other) for other in given):
            given.append(mesh)
            if _has_dots(pyramid, mesh):
                yield mesh


def _completed(
    pyramid: Pyramid, lattices: Sequence[tuple[Floats, Floats]]
) -> Iterator[tuple[Floats, Floats]]:
    """The largest lattice in each place, where lines are drawn through more of its dots."""
    hulls: list[Floats] = []
    for places, centres in sorted(lattices, key=lambda each: -len(each[0])):
        middle = centres.mean(axis=0).tolist()
        if len(places) >= _FEWEST_SEEN and all(
            cv2.pointPolygonTest(hull, middle, False) < 0 for hull in hulls
        ):
            whole = with_hidden_dots(pyramid, places, centres)
            hulls.append(cv2.convexHull(whole[1].astype(np.float32)))
            if len(whole[0]) > len(places):
                yield whole


def _has_dots(pyramid: Pyramid, mesh: Mesh) -> bool:
    """Plain lines are darkest where they cross too, but no darker there than the two together."""
    side, middle, reach = _CELL_PIXELS, _CELL_PIXELS // 2, _CELL_PIXELS // 8
    ink = darkness(pyramid.flatten(mesh, side), side / 2, 1)[middle:-middle, middle:-middle]
    corners = ink.reshape(mesh.height - 1, side, mesh.width - 1, side).swapaxes(1, 2).reshape(-1, side, side)
    corners = corners - np.median(corners)
    near, far = np.s_[middle - reach : middle + reach], np.r_[: middle // 2, -middle // 2 : 0]
    across = corners[:, near][:, :, far].mean(axis=2)[:, :, None]
    down = corners[:, :, near][:, far].mean(axis=1)[:, None]
    beyond_lines = np.median(corners[:, near, near] - across - down, axis=0)
    return bool(beyond_lines.max() > _BEYOND_LINES * np.median(corners[:, near, near], axis=0).max())


def _at_half_steps(pyramid: Pyramid) -> Iterator[tuple[Picture, float]]:
    """The ring must be wider than a dot and yet miss the numbers, which leaves less than an octave."""
    for grey, scale in searched(pyramid):
        if scale == 1 and max(grey.shape) < 600:
            yield cv2.resize(grey, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC), 1.5
        yield grey, scale
        yield cv2.resize(grey, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA), 0.7 * scale


def _dots(grey: Picture) -> Spots:
    ink = darkness(cv2.GaussianBlur(grey, (0, 0), 1), 3 * _REACH)
    ring = cv2.circle(np.zeros((2 * _REACH + 1,) * 2, np.uint8), (_REACH, _REACH), _REACH, 1)
    # In a picture smaller than the ring, dilating gives minus infinity.
    strength = ink - np.maximum(cv2.dilate(ink, ring), -1)
    peaks = (strength > np.maximum(_FAINTEST, _ABOVE_LINES * ink)) & (ink == cv2.dilate(ink, np.ones((5, 5))))
    centres = cv2.connectedComponentsWithStats(peaks.view(np.uint8))[3][1:]
    strengths = strength[*centres.round().astype(int).T[::-1]]
    if len(centres) > _NEARBY:
        nearby = scipy.spatial.KDTree(centres).query(centres, _NEARBY)[1]
        kept = strengths > _OF_NEARBY * strengths[nearby].max(axis=1)
        centres, strengths = centres[kept], strengths[kept]
    # Blur makes all small dots equally wide, so their strength stands for their size.
    return Spots(centres, 2 * _REACH * np.abs(strengths), longest_step=np.inf)
