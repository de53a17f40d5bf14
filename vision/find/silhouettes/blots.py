"""Sorts the ink on a ground into figures and everything else."""

from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from vision.arrays import Floats, Mask, Picture
from vision.find.silhouettes.grounds import Ground, coverage, filled

# Shares of the picture's longer side. Letters of a heading stay under the second.
_LEAST_PART, _LEAST_FIGURE = 0.02, 0.075
_MOST_BLOTS = 80
# Parts of one figure lie within this share of its size of each other...
_WIDEST_GAP = 0.045
# ...and none has less than this share of its area. The smallest piece of a set may have 1/16.
_LEAST_SHARE = 0.025
# Area over the square of the size: less is a rule or a stroke.
_LEAST_BULK = 0.045
# A line's width over the size of what it draws.
_THICKEST_LINE = 0.05
# More enclosed spaces than this make a board or lettering. A drawn dissection has one to a piece.
_MOST_SPACES = 10
_LEAST_CELLS = 4
# The share of its smallest bounding rectangle that a box fills.
_BOXY = 0.9
_SPECK_PIXELS = 12
_PAD = 8


@dataclass(frozen=True, eq=False)
class Blot:
    """One connected patch of ink."""

    corner: tuple[int, int]
    """The (x, y) of its crop."""
    cover: Floats
    """Over the crop, one half on its edge. An outline is filled in."""
    shape: shapely.Polygon
    line_width: float
    """0 unless it is drawn in outline."""


def size_of(shape: shapely.Geometry) -> float:
    return float(2 * shapely.minimum_bounding_radius(shape))


def figures_on(picture: Picture, ground: Ground) -> list[list[Blot]]:
    things = (ground.extent & ~ground.bare).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(things)
    side = max(things.shape)
    blots = []
    for label in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:_MOST_BLOTS]:
        x, y, width, height, _ = stats[label].tolist()
        if max(width, height) >= _LEAST_PART * side:
            left, top = max(x - _PAD, 0), max(y - _PAD, 0)
            crop = np.s_[top : y + height + _PAD, left : x + width + _PAD]
            cover = coverage(picture[crop], ground.bare[crop]) * (labels[crop] == label)
            blots += _blots_in(cover, (left, top), _LEAST_PART * side)
    return [
        group
        for group in _grouped(blots)
        if size_of(shapely.GeometryCollection([blot.shape for blot in group])) >= _LEAST_FIGURE * side
        and not _is_word(group)
    ]


def _blots_in(cover: Floats, corner: tuple[int, int], least: float) -> list[Blot]:
    blots = []
    ink = cover > 0.5
    for contour in cv2.findContours(ink.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        size = 2 * cv2.minEnclosingCircle(contour)[1]
        if size < least or cv2.contourArea(contour) < _LEAST_BULK * size**2:
            continue
        whole = cv2.drawContours(np.zeros(ink.shape, np.uint8), [contour], -1, 1, cv2.FILLED)
        own = cover * cv2.dilate(whole, np.ones((3, 3), np.uint8))
        if read := _solid_or_outlined(own, whole > 0, contour, size):
            blots.append(Blot(corner, read[0], shapely.Polygon(contour[:, 0] + corner).buffer(0.5), read[1]))
    return blots


def _solid_or_outlined(
    cover: Floats, whole: Mask, contour: Floats, size: float
) -> tuple[Floats, float] | None:
    """The figure's cover and its line's width, or None for a board, a box or lettering."""
    ink = (cover > 0.5) & whole
    spaces = _patches(whole & ~ink)
    if len(spaces) > _MOST_SPACES:
        return None
    boxy = _is_boxy(contour)
    depth = cv2.distanceTransform(ink.view(np.uint8), cv2.DIST_L2, 3)
    _, labels = cv2.connectedComponents(ink.view(np.uint8))
    rim = labels == labels[contour[0, 0, 1], contour[0, 0, 0]]
    if not spaces or depth[rim].max() > _THICKEST_LINE * size or rim.sum() > 0.5 * whole.sum():
        small = sum(cv2.contourArea(space) < 0.01 * whole.sum() for space in spaces if not _is_seam(space))
        return None if small >= (2 if boxy else 4) else (cover, 0.0)
    contents = _patches(ink & ~rim)
    if (boxy and contents) or (len(spaces) >= _LEAST_CELLS and all(map(_is_boxy, spaces))):
        return None
    edges = cv2.findContours(rim.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_KCOS)[0]
    line_width = 2 * float(rim.sum()) / sum(cv2.arcLength(edge, True) for edge in edges)
    solid = np.maximum(cover, cv2.erode(whole.view(np.uint8), np.ones((3, 3), np.uint8)))
    for inner in contents:
        if cv2.contourArea(inner) > _LEAST_SHARE * whole.sum():
            ring = cv2.drawContours(np.zeros(ink.shape, np.uint8), [inner], -1, 1, cv2.FILLED) > 0
            solid[ring & ~ink] = 0
    return solid, line_width


def _patches(mask: Mask) -> list[Floats]:
    contours, _ = cv2.findContours(filled(mask).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [contour for contour in contours if cv2.contourArea(contour) >= _SPECK_PIXELS]


def _is_boxy(contour: Floats) -> bool:
    corners = cv2.approxPolyDP(contour, 0.02 * cv2.arcLength(contour, True), True)
    width, height = cv2.minAreaRect(contour)[1]
    return len(corners) == 4 and cv2.contourArea(contour) > (_BOXY - 0.1) * width * height


def _is_seam(contour: Floats) -> bool:
    return cv2.contourArea(contour) < 0.01 * cv2.arcLength(contour, True) ** 2


def _grouped(blots: list[Blot]) -> list[list[Blot]]:
    groups = []
    left = sorted(blots, key=lambda blot: -blot.shape.area)
    while left:
        group = [left.pop(0)]
        while True:
            whole = shapely.GeometryCollection([blot.shape for blot in group])
            gap, least = _WIDEST_GAP * size_of(whole), _LEAST_SHARE * whole.area
            near = [
                blot
                for blot in left
                if blot.shape.area >= least
                and bool(blot.line_width) == bool(group[0].line_width)
                and shapely.dwithin(whole, blot.shape, gap)
            ]
            if not near:
                break
            group += near
            left = [blot for blot in left if blot not in near]
        groups.append(group)
    return groups


def _is_word(group: list[Blot]) -> bool:
    """Letters stand in a row, and their strokes leave much of each one's hull empty."""
    if len(group) < 2:
        return False
    shapes = [blot.shape for blot in group]
    width, height = sorted(
        np.linalg.norm(
            np.diff(
                shapely.get_coordinates(shapely.oriented_envelope(shapely.union_all(shapes)))[:3], axis=0
            ),
            axis=1,
        ),
        reverse=True,
    )
    spindly = [float(blot.cover.sum()) < 0.75 * blot.shape.convex_hull.area for blot in group]
    tall = [size_of(shape) > 0.7 * height for shape in shapes]
    return len(group) > _MOST_SPACES + 6 or (
        len(group) > 2 and width > 1.8 * height and all(tall) and np.mean(spindly) >= 0.5
    )
