"""Finds patches of paper that look like one hexagon among others, as places to grow a lattice from."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Picture
from vision.find.hexagons.plane import CORNERS, NORMALS, as_pairs
from vision.input.pyramid import Pyramid

# Pixels across a patch. Each level searches more than an octave, so every size is seen at two levels.
SMALLEST_CELL, LARGEST_CELL = 11, 80
# Finer levels take long, and show only cells that are too small a part of the picture to be read.
MAX_PIXELS = 3.2e6
# Ink is this much darker than the mean round it, which finds faint rules, or than the paper round it,
# which finds a thin rule even where it meets a heavy one.
BELOW_MEAN, BELOW_PAPER = 0.98, 0.965
# A number that touches the rules takes a bite out of its patch.
MIN_FILL = 0.7
# In cells: how far the corners may lie from those of a regular hexagon seen at a slant.
MAX_IRREGULARITY = 0.06
MAX_ASPECT = 2.2
# A patch of paper stops short of the middle of its rules by about this many pixels in all.
RULE_PIXELS = 3.5

_CORNERS = as_pairs(CORNERS)


@dataclass(frozen=True, eq=False)
class Seed:
    centre: Floats
    axes: Floats
    """The steps in pixels for one cell along the plane's x, and along its y."""
    support: int
    """How many like patches stand where its neighbours should."""

    @property
    def corners(self) -> Floats:
        return np.asarray(self.centre + _CORNERS @ self.axes)


def find_seeds(pyramid: Pyramid) -> list[Seed]:
    """The best supported first, and then the largest, as the counters of letters are small."""
    seeds: list[Seed] = []
    for level, picture in enumerate(pyramid.levels):
        for paper in _papers(picture) if picture.size <= MAX_PIXELS else ():
            for centre, axes, support in _supported(*_hexagons(paper)):
                seeds.append(Seed((centre + 0.5) * 2**level - 0.5, axes * 2**level, support))
    return sorted(seeds, key=lambda seed: (-seed.support, -np.linalg.det(seed.axes)))


def _papers(picture: Picture) -> Iterator[Picture]:
    smooth = cv2.GaussianBlur(picture, (5, 5), 0.9)
    lightest = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    paper: Picture = np.full_like(smooth, 255)
    # The second test adds to the first, as alone it would miss the edge of a black cell.
    for surroundings, ratio in ((cv2.blur(smooth, (11, 11)), BELOW_MEAN), (lightest, BELOW_PAPER)):
        paper &= cv2.compare(smooth, cv2.convertScaleAbs(surroundings, alpha=ratio, beta=-0.6), cv2.CMP_GE)
        # Contours join pixels that touch at a corner, which would leak through a thin slanting rule.
        yield cv2.erode(paper, np.ones((2, 2), np.uint8))


def _hexagons(paper: Picture) -> tuple[Floats, Floats]:
    """The centre and the axes of each patch that is nearly a regular hexagon, seen at any slant."""
    outlines = []
    for contour in cv2.findContours(paper, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if not 2 * SMALLEST_CELL < len(contour) < 6 * LARGEST_CELL:
            continue
        # Outlines of ink run the other way round from outlines of paper.
        area = -cv2.contourArea(contour, oriented=True)
        if not SMALLEST_CELL**2 / 2 < area < LARGEST_CELL**2:
            continue
        hull = cv2.convexHull(contour)
        if len(hull) >= len(CORNERS) and area > MIN_FILL * cv2.contourArea(hull):
            outline = cv2.approxPolyN(hull.astype(np.float32), len(CORNERS)).reshape(-1, 2)
            outlines += [outline] if len(outline) == len(CORNERS) else []
    corners = np.array(outlines, float).reshape(-1, len(CORNERS), 2) - 0.5
    middles = corners.mean(axis=1)
    axes = np.linalg.pinv(_CORNERS) @ (corners - middles[:, None])
    longest, shortest = np.linalg.svd(axes, compute_uv=False).T
    strays = np.linalg.norm(corners - middles[:, None] - _CORNERS @ axes, axis=-1).mean(axis=1)
    regular = (strays < MAX_IRREGULARITY * shortest) & (longest < MAX_ASPECT * shortest)
    axes = axes[regular] * (1 + RULE_PIXELS / np.sqrt(longest * shortest)[regular, None, None])
    # Nothing is mirrored.
    axes[:, 1] *= np.sign(np.linalg.det(axes))[:, None]
    return middles[regular], axes


def _supported(middles: Floats, axes: Floats) -> Iterator[tuple[Floats, Floats, int]]:
    """Counts each patch's like neighbours, and takes its axes from them, as they are surer than its sides."""
    if not len(middles):
        return
    sizes, normals = np.sqrt(np.linalg.det(axes)), as_pairs(NORMALS)
    misses, nearest = scipy.spatial.KDTree(middles).query(middles[:, None] + normals @ axes)
    alike = (misses < 0.22 * sizes[:, None]) & (np.abs(np.log(sizes[nearest] / sizes[:, None])) < 0.2)
    for at in range(len(middles)):
        steps = np.where(alike[at, :, None], middles[nearest[at]] - middles[at], normals @ axes[at])
        weights = np.where(alike[at], 1, 0.3)[:, None]
        yield middles[at], np.linalg.lstsq(normals * weights, steps * weights)[0], int(alike[at].sum())
