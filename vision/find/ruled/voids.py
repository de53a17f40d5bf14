"""Tells black voids from shading, shadows and the table."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.find.ruled.lattice import Lattice, neighbours
from vision.find.ruled.lines import Rules, around_cells

# A void is about as dark as the darkest print near it; shading and tints are not.
VOID_DARKNESS = 0.75
MIN_DARKNESS = 0.2
# The chance of a void, by a cell's darkness as a share of what a void needs.
_SHARES, _CHANCES = (0.75, 1.0, 1.2), (0.0, 0.5, 1.0)
# Print shows in a cell when it is darker than the cell by this share of the brightest paper nearby.
_SHOWS = 0.08
_NEARBY = np.ones((5, 5), np.uint8)
_BESIDE = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def find_voids(lattice: Lattice) -> tuple[Mask, Floats]:
    """The voids, and each cell's chance of being one."""
    rules = lattice.rules
    # The nearest paper is under the same light; only the middle of a large void must look further.
    paper = cv2.dilate(rules.brightness, np.ones((3, 3), np.uint8))
    paper = np.where(paper < 0.6 * cv2.dilate(paper, _NEARBY), cv2.dilate(paper, _NEARBY), paper)
    darkness = 1 - rules.brightness / paper
    printed = np.where(lattice.grown, 1 - rules.darkest / paper, 0).astype(np.float32)
    needed = np.maximum(VOID_DARKNESS * cv2.dilate(printed, np.ones((3, 3), np.uint8)), MIN_DARKNESS)
    chance = np.interp(darkness / needed, _SHARES, _CHANCES) * ~_is_shadowed(rules, paper)
    dark = chance > 0.5
    # Darkness that runs on to the edge of the lattice, or has no straight sides, is the table or a shadow.
    _, labels = cv2.connectedComponents(dark.astype(np.uint8), connectivity=4)
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    ruled = around_cells(rules.level.strength, rules.upright.strength) > lattice.threshold
    shapeless = labels[dark & (~ruled & ~neighbours(dark)).any(axis=0)]
    voids = dark & ~np.isin(labels, np.concatenate([rim, shapeless]))
    return voids, np.where(dark & ~voids, 0.3, chance)


def _is_shadowed(rules: Rules, paper: Floats) -> Mask:
    """A shadow comes in from beyond the board without crossing lighter paper, and print shows in it."""
    brightness = rules.brightness.astype(np.float32)
    # Of all the ways in from the rim, the one whose lightest cell is darkest.
    way_in = brightness.copy()
    way_in[1:-1, 1:-1] = brightness.max()
    while ((lower := np.maximum(cv2.erode(way_in, _BESIDE), brightness)) < way_in).any():
        way_in = lower
    is_open = brightness > (1 - MIN_DARKNESS / 2) * way_in
    return np.asarray(is_open & (brightness - rules.darkest > _SHOWS * paper))
