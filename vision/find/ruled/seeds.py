"""Finds patches of paper that look like one cell, as places to grow a lattice from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from vision.arrays import Floats, Picture
from vision.input.pyramid import Pyramid

# Each level searches a little more than an octave of cell sizes, so every size is seen at two levels.
SMALLEST_CELL, LARGEST_CELL = 9, 70
# Ink is this much darker than the mean round it, which finds faint rules, or than the paper round it,
# which finds a thin rule even where it meets a heavy one.
BELOW_MEAN, BELOW_PAPER = 0.985, 0.945
# A circle fills 79% of its square.
MIN_FILL = 0.86
MAX_ASPECT = 2.4
MAX_SHEAR_COSINE = 0.55
# A patch of paper stops short of the middle of its rules by about this many pixels in all.
RULE_PIXELS = 2.5


@dataclass(frozen=True, eq=False)
class Seed:
    centre: Floats
    right: Floats
    down: Floats
    """The steps to the next cell, in pixels. `right` to `down` turns clockwise, so nothing is mirrored."""
    support: float
    """How many like patches surround it."""

    @property
    def size(self) -> float:
        return float(np.sqrt(abs(np.linalg.det([self.right, self.down]))))

    def wholes(self) -> list["Seed"]:
        """The cells of which this patch would be a half or a quarter, if pen strokes had cut it off."""
        aspect = np.linalg.norm(self.right) / np.linalg.norm(self.down)
        across, along = ((0,) if long else (-1, 1) for long in (aspect > 1.45, aspect < 1 / 1.45))
        return [
            Seed(
                self.centre + (x * self.right + y * self.down) / 2,
                self.right * (1 + abs(x)),
                self.down * (1 + abs(y)),
                0,
            )
            for x in across
            for y in along
        ]


def find_seeds(pyramid: Pyramid, levels: Iterable[int]) -> list[Seed]:
    """Seeds from these levels, the best supported first."""
    seeds = [seed for patches in find_patches(pyramid, levels) for seed in _with_support(patches)]
    return sorted(seeds, key=lambda seed: -seed.support)


def find_patches(pyramid: Pyramid, levels: Iterable[int]) -> Iterator[Floats]:
    """(centre, right, down) of each patch, for each level and each way of telling paper from ink."""
    for level in levels:
        smooth = cv2.GaussianBlur(pyramid.levels[level], (3, 3), 0.8)
        mean, lightest = (
            cv2.blur(smooth, (11, 11)),
            cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)),
        )
        for surroundings, ratio in ((mean, BELOW_MEAN), (lightest, BELOW_PAPER)):
            paper = cv2.compare(smooth, cv2.convertScaleAbs(surroundings, alpha=ratio, beta=-0.6), cv2.CMP_GE)
            patches = _parallelograms(paper) * 2**level
            patches[:, 0] += (2**level - 1) / 2
            yield patches


def _parallelograms(paper: Picture) -> Floats:
    """(centre, right, down) of each patch of paper that is nearly a parallelogram."""
    # Contours join pixels that touch at a corner, which would leak through a thin slanting rule.
    paper = cv2.erode(paper, np.ones((2, 2), np.uint8))
    contours, _ = cv2.findContours(paper, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    quads = []
    for contour in contours:
        if not 2.5 * SMALLEST_CELL < len(contour) < 6 * LARGEST_CELL:
            continue
        # Outlines of ink run the other way round from outlines of paper.
        area = -cv2.contourArea(contour, oriented=True)
        if not (SMALLEST_CELL - 2) ** 2 < area < LARGEST_CELL**2:
            continue
        hull = cv2.convexHull(contour)
        if len(hull) < 4 or area < MIN_FILL * cv2.contourArea(hull):
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and area >= MIN_FILL * 0.95 * cv2.contourArea(quad):
            quads.append(quad)
    corners = np.array(quads, float).reshape(-1, 4, 2) - 0.5
    first, second, third, fourth = corners.transpose(1, 0, 2)
    right, down = (second - first + third - fourth) / 2, (fourth - first + third - second) / 2
    down *= np.sign(right[:, 0] * down[:, 1] - right[:, 1] * down[:, 0])[:, None]
    width, height = np.linalg.norm(right, axis=1), np.linalg.norm(down, axis=1)
    regular = (
        (np.linalg.norm(first + third - second - fourth, axis=1) < 0.25 * np.minimum(width, height))
        & (np.maximum(width, height) < MAX_ASPECT * np.minimum(width, height))
        & (np.abs((right * down).sum(axis=1)) < MAX_SHEAR_COSINE * width * height)
    )
    right, down = (
        side[regular] * (1 + (RULE_PIXELS + 1) / length[regular, None])
        for side, length in ((right, width), (down, height))
    )
    return np.stack([corners.mean(axis=1)[regular], right, down], axis=1)


def _with_support(patches: Floats) -> list[Seed]:
    """Count each patch's like neighbours, and take its steps from them, as they are surer than its sides."""
    centres, steps = patches[:, 0], patches[:, 1:]
    areas = np.abs(np.linalg.det(steps))
    # SciPy's tree would take longer to import than a photo takes to read.
    reach = 4.5 * np.abs(steps).sum(axis=1).max(axis=1, keepdims=True)
    own, other = shapely.STRtree(shapely.points(centres)).query(
        shapely.box(*(centres - reach).T, *(centres + reach).T)
    )
    alike = np.abs(np.log(areas[other] / areas[own])) < -np.log(0.6)
    own, apart = own[alike], (centres[other] - centres[own])[alike]
    cells = np.einsum("pi,pij->pj", apart, np.linalg.inv(steps)[own])
    whole = np.round(cells)
    near = (np.abs(cells - whole).max(axis=1) < 0.25) & (np.abs(whole).max(axis=1) == 1)
    # The patch's own sides count as a weak measurement, which also settles a row with no depth.
    weak = 0.3**2
    normal, measured = np.tile(weak * np.eye(2), (len(patches), 1, 1)), weak * steps
    np.add.at(normal, own[near], whole[near, :, None] * whole[near, None])
    np.add.at(measured, own[near], whole[near, :, None] * apart[near, None])
    beside, around = (
        np.bincount(own, kept, len(patches)) for kept in (near, np.abs(cells).max(axis=1) < 4.5)
    )
    lengths = np.linalg.norm(steps, axis=2)
    support = beside + around * (beside > 1) / 20 + lengths.min(axis=1) / lengths.max(axis=1)
    fitted = np.linalg.solve(normal, measured)
    return list(map(Seed, centres, fitted[:, 0], fitted[:, 1], support.tolist()))
