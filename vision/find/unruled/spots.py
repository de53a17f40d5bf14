"""Finds separate spots of ink, and chains those that stand in a regular lattice."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask, Picture

# In pixels of the picture that is searched. Other sizes are found on other levels of the pyramid.
SMALLEST, LARGEST = 6, 44
_PAPER_WINDOW = 13
_FAINTEST = 0.07
_SHARE_OF_NEARBY = 0.45
# How far a spot may lie from its place, as a share of the shorter step.
SEED_TOLERANCE, TOLERANCE = 0.22, 0.28
# Spots nearer together than this many steps are letters of one word.
_CROWDED = 0.58
_SIZE_RATIO = 1.7
_MAX_STEP_RATIO = 2.6
_MAX_STEP_IN_GLYPHS = 6
_MAX_SEEDS = 40
MAX_SPOTS = 4000
_AROUND = np.array([(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c])


@dataclass(frozen=True, eq=False)
class Spots:
    centres: Floats
    """(x, y)."""
    sizes: Floats
    longest_step: float = _MAX_STEP_IN_GLYPHS
    """Between neighbours in a lattice, as a multiple of their size."""


def find_spots(grey: Picture) -> Spots:
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.7)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((_PAPER_WINDOW,) * 2, np.uint8))
    ink = cv2.divide(cv2.subtract(paper, smooth), paper, scale=255)
    # Grain lifts the estimate of the paper, and so darkens everything alike.
    grain = cv2.blur(cv2.erode(cv2.blur(ink, (3, 3)), np.ones((7, 7), np.uint8)), (15, 15))
    ink = cv2.subtract(ink, grain)
    nearby = cv2.dilate(ink, np.ones((_PAPER_WINDOW + 4,) * 2, np.uint8))
    limit = np.maximum(cv2.convertScaleAbs(nearby, alpha=_SHARE_OF_NEARBY), round(255 * _FAINTEST))
    stats = cv2.connectedComponentsWithStats((ink > limit).view(np.uint8))[2][1:]
    sizes = stats[:, 2:4].max(axis=1)
    kept = (sizes >= SMALLEST) & (sizes <= LARGEST) & (stats[:, 4] >= 1.2 * sizes)
    return Spots(stats[kept, :2] + (stats[kept, 2:4] - 1) / 2, sizes[kept].astype(float))


def chains(spots: Spots) -> Iterator[tuple[Floats, Floats]]:
    """Each lattice of spots, as their (row, column) places and their (x, y) centres. None is mirrored."""
    if len(spots.sizes) <= len(_AROUND):
        return
    tree = scipy.spatial.KDTree(spots.centres)
    used: Mask = np.zeros(len(spots.sizes), bool)
    tried = 0
    for seed, steps in _seeds(spots, tree):
        if not used[seed]:
            placed = _grow(spots, tree, seed, steps)
            members = list(placed.values())
            used[members] = True
            yield np.array(list(placed)), spots.centres[members]
            if (tried := tried + 1) == _MAX_SEEDS:
                return


def _seeds(spots: Spots, tree: "scipy.spatial.KDTree") -> list[tuple[int, Floats]]:
    """Spots with eight evenly placed neighbours, the most regular first, and the steps down and across."""
    points, everyone = spots.centres, np.arange(len(spots.sizes))
    offsets = points[tree.query(points, len(_AROUND) + 1)[1][:, 1:]] - points[:, None]
    lengths = np.maximum(np.linalg.norm(offsets, axis=-1), 1e-6)
    across = offsets[:, 0]
    sines = (across[:, None, 0] * offsets[..., 1] - across[:, None, 1] * offsets[..., 0]) / lengths
    sines /= lengths[:, :1]
    second = (np.abs(sines) > 0.7).argmax(axis=1)
    steps = np.stack([offsets[everyone, second] * np.sign(sines[everyone, second])[:, None], across], axis=1)
    likely = np.flatnonzero(
        (second > 0)
        & (lengths[everyone, second] < _MAX_STEP_RATIO * lengths[:, 0])
        & (lengths[:, 0] > spots.sizes)
        & (lengths[:, 0] < spots.longest_step * spots.sizes)
    )
    # One neighbour gives only a rough step, since a J or an L is not centred on its ink.
    rough, around = tree.query(points[likely, None] + _AROUND @ steps[likely])
    found = points[around] - points[likely, None]
    steps = np.linalg.pinv(_AROUND) @ found
    strays = found - found.mean(axis=1, keepdims=True) - _AROUND @ steps
    error = np.linalg.norm(strays, axis=-1).max(axis=1) / lengths[likely, 0]
    alike = np.abs(np.log(spots.sizes[around] / spots.sizes[likely, None])).max(axis=1) < np.log(_SIZE_RATIO)
    good = np.flatnonzero(alike & (error < SEED_TOLERANCE) & (rough.max(axis=1) < 0.45 * lengths[likely, 0]))
    return [(int(likely[n]), steps[n]) for n in good[np.argsort(error[good])]]


def _grow(spots: Spots, tree: "scipy.spatial.KDTree", seed: int, steps: Floats) -> dict[tuple[int, int], int]:
    """Spreads from the seed, with the steps measured afresh as perspective and curl change them."""
    placed, members = {(0, 0): seed}, {seed}
    queue = deque([((0, 0), spots.centres[seed], steps, spots.sizes[seed])])
    while queue and len(placed) < MAX_SPOTS:
        (row, column), centre, steps, size = queue.popleft()
        places = [(row + r, column + c) for r, c in _AROUND.tolist()]
        if all(place in placed for place in places):
            continue
        centre, steps = _refitted(spots, placed, (row, column), centre, steps)
        step = np.linalg.norm(steps, axis=1).min()
        expected = centre + _AROUND @ steps
        distances, nearest = tree.query(expected, 2)
        for place, at, (near, next_near), (spot, other) in zip(
            places, expected, distances, nearest.tolist(), strict=True
        ):
            if place in placed or spot in members or near > TOLERANCE * step:
                continue
            crowded = next_near < _CROWDED * step and spots.sizes[other] > 0.7 * spots.sizes[spot]
            if not crowded and 1 / _SIZE_RATIO < spots.sizes[spot] / size < _SIZE_RATIO:
                placed[place] = spot
                members.add(spot)
                queue.append((place, at, steps, 0.8 * size + 0.2 * spots.sizes[spot]))
    return placed


def _refitted(
    spots: Spots, placed: dict[tuple[int, int], int], at: tuple[int, int], centre: Floats, steps: Floats
) -> tuple[Floats, Floats]:
    """The centre and steps that suit the spots already placed nearby, drawn toward the earlier guess."""
    near = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if (at[0] + r, at[1] + c) in placed]
    terms = np.array([(1, r, c) for r, c in near], float)
    points = spots.centres[[placed[at[0] + r, at[1] + c] for r, c in near]]
    prior = np.diag([0.5, 3, 3])
    fit = np.linalg.solve(terms.T @ terms + prior, terms.T @ points + prior @ np.vstack([centre, steps]))
    return fit[0], fit[1:]
