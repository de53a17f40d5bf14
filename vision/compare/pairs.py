"""Finds a picture that is printed twice, with no help from frames, by matching the page with itself."""

from collections.abc import Sequence
from itertools import chain

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.compare.outlines import area_of, shrunk
from vision.compare.pair_extent import shared_extent
from vision.compare.pair_frames import framed_pairs
from vision.compare.plane import corners_of
from vision.mesh import project

WORKING_SIDE, MOST_FEATURES = 1000, 3000
FEWEST_MATCHES, NEIGHBOURS = 25, 6
# Shares of the page's side: the least step from a picture to its copy, and how far curl moves a match.
MIN_STEP, CURL = 0.15, 0.012


def find_pair(picture: Picture, frames: Sequence[Floats]) -> list[Floats]:
    """The two outlines, or none. `frames` are exact, and so are taken if they hold what is repeated."""
    small, factor = shrunk(picture, WORKING_SIDE)
    first, second = _matches(cv2.createCLAHE(2, (4, 4)).apply(small.mean(axis=2).astype(np.uint8)))
    if len(first) < FEWEST_MATCHES:
        return []
    onward, inliers = cv2.findHomography(first, second, cv2.RANSAC, CURL * max(small.shape))
    if onward is None or inliers.sum() < FEWEST_MATCHES:
        return []
    # The flat fit misses the matches where the paper curls most.
    near = np.linalg.norm(project(onward, first) - second, axis=1) < 2 * CURL * max(small.shape)
    # The paper's edge and the table's grain match themselves too, but only here and there.
    spacing = np.sort(np.linalg.norm(first[near, None] - first[near], axis=2), axis=1)[:, NEIGHBOURS]
    near[near] = spacing < 3 * np.quantile(spacing, 0.75)
    onward = cv2.findHomography(first[near], second[near])[0]
    matched, whole = first[near], corners_of(np.array([0, 0, *small.shape[1::-1]])) - 0.5
    frames = [(frame + 0.5) / factor - 0.5 for frame in frames]
    pairs = chain(*(framed_pairs(small, matched, second[near], each) for each in (frames, [whole])))
    if not (pair := next(pairs, None)):
        outline = shared_extent(small, matched, onward)
        pair = [outline, project(onward, outline)]
    is_sound = all(cv2.isContourConvex(each.astype(np.float32)) and area_of(each) > 2500 for each in pair)
    return [(each + 0.5) * factor - 0.5 for each in pair] if is_sound else []


def _matches(grey: Picture) -> tuple[Floats, Floats]:
    """Like features that stand the same way up, and lie apart in the commonest direction."""
    features, looks = cv2.SIFT.create(MOST_FEATURES, contrastThreshold=0.02).detectAndCompute(grey, None)
    if len(features) < 2 * FEWEST_MATCHES:
        return np.empty((0, 2)), np.empty((0, 2))
    points = np.array([complex(*each.pt) for each in features], np.complex64)
    turns = np.radians([each.angle for each in features]).astype(np.float32)
    looks = np.sqrt(looks / np.maximum(looks.sum(axis=1, keepdims=True), 1))
    likeness = looks @ looks.T
    likeness[np.abs(points[:, None] - points) < MIN_STEP * max(grey.shape)] = 0
    likeness[np.cos(turns[:, None] - turns) < 0.85] = 0
    best = likeness.argmax(axis=1)
    own = np.flatnonzero((best[best] == np.arange(len(best))) & (likeness.max(axis=1) > 0.9))
    steps = points[best[own]] - points[own]
    agree = np.abs(steps[:, None] - steps) < 0.25 * np.abs(steps)
    own = own[agree[:, agree.sum(axis=0).argmax()]] if len(own) else own
    first, second = (np.c_[each.real, each.imag].astype(float) for each in (points[own], points[best[own]]))
    return first, second
