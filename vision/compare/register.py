"""Lays one picture on another by a smooth warp. It follows curled paper, but cannot bend a change away."""

from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Floats

COARSEST = 20
"""Pixels along the shorter side. A picture may start about a tenth of this side out of place."""
BENDY = 7
"""The degree of a warp that follows a wave or a crease in the paper."""
MOST_NUDGE = 4
# OpenCV's optical flow fails on a narrower strip.
_SMALLEST_FLOW = 64
_STIFFNESS = 3e-6
# The usual grey all but hides dark blue on black, and yellow on white.
_MEAN = np.full((1, 3), 1 / 3)


def blurred(picture: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma))


def unshaded(picture: Floats) -> Floats:
    """Only what is small. A warp would lay the edge of a shadow on the edge of another."""
    window = np.ones((min(picture.shape[:2]) // 8 | 1,) * 2, np.uint8)
    smooth = blurred(picture, 1.0)
    ground = cv2.morphologyEx(cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, window), cv2.MORPH_OPEN, window)
    return np.asarray(picture / (ground + 0.15))


def textures(picture: Floats) -> list[Floats]:
    """The edges of an RGB picture, whatever the light, from coarse to fine."""
    grey, levels = cv2.transform(picture, _MEAN), []
    while True:
        edges = blurred(grey, 1.0) - blurred(grey, 3.0)
        power = edges * edges
        levels.append(edges / np.sqrt(blurred(power, 4.0) + 0.3 * float(power.mean()) + 1e-7))
        if min(grey.shape) < 2 * COARSEST:
            return levels[::-1]
        grey = cv2.resize(grey, (grey.shape[1] // 2, grey.shape[0] // 2), interpolation=cv2.INTER_AREA)


def register(moving: list[Floats], fixed: list[Floats], degree: int = 1, steps: int = 3) -> Floats:
    """The (x, y) in `moving` of each pixel of `fixed`, by Gauss-Newton steps on their `textures`."""
    blocks = 4 * degree + 4
    basis, roughness = _basis(blocks, degree)
    weights = np.zeros(2 * basis.shape[1])
    for depth, (own, other) in enumerate(zip(moving, fixed, strict=True)):
        # Slopes are by the picture's side, so that the weights carry over from level to level.
        height, width = other.shape
        across = cv2.Sobel(other, -1, 1, 0, scale=width / 8)
        down = cv2.Sobel(other, -1, 0, 1, scale=height / 8)
        for _ in range(steps if depth == len(fixed) - 1 else 2 * steps):
            error = other - warped(own, _sources(weights, degree, height, width))
            trust = 1 / (1 + 2 * cv2.blur(error * error, (5, 5)))
            x, y = across * trust, down * trust
            xx, xy, yy, ex, ey = (
                cv2.resize(each, (blocks, blocks), interpolation=cv2.INTER_AREA).reshape(-1, 1) * basis
                for each in (x * across, x * down, y * down, x * error, y * error)
            )
            normal = np.vstack([basis.T @ np.hstack([xx, xy]), basis.T @ np.hstack([xy, yy])])
            prior = roughness * (normal[0, 0] + 1e-6)
            pull = np.concatenate([ex.sum(axis=0), ey.sum(axis=0)]) - prior * weights
            weights += np.linalg.solve(normal + np.diag(prior), pull)
    return _sources(weights, degree, *fixed[-1].shape)


def nudged(moving: Floats, fixed: Floats, sources: Floats) -> Floats:
    """The `sources`, moved by the few pixels that a polynomial misses at a crease. Both are `textures`."""
    if min(fixed.shape) < _SMALLEST_FLOW:
        return sources
    own, other = (
        np.clip(128 + 50 * each, 0, 255).astype(np.uint8) for each in (warped(moving, sources), fixed)
    )
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM).calc(other, own, np.empty(0))
    steps = np.dstack(np.meshgrid(*map(np.arange, fixed.shape[::-1]))).astype(np.float32)
    return warped(sources, steps + blurred(flow.clip(-MOST_NUDGE, MOST_NUDGE), 2 * MOST_NUDGE))


def warped(picture: Floats, sources: Floats) -> Floats:
    return np.asarray(cv2.remap(picture, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))


@lru_cache(maxsize=64)
def _polynomials(length: int, degree: int) -> Floats:
    return np.polynomial.legendre.legvander((np.arange(length) + 0.5) * 2 / length - 1, degree)


@lru_cache(maxsize=4)
def _basis(blocks: int, degree: int) -> tuple[Floats, Floats]:
    """Each term of the warp at the middle of each block, and what it costs to use."""
    orders = np.add.outer(np.arange(degree + 1), np.arange(degree + 1)).ravel()
    along = _polynomials(blocks, degree)
    return np.kron(along, along), np.tile(1e-3 + _STIFFNESS * orders**4.0, 2)


def _sources(weights: Floats, degree: int, height: int, width: int) -> Floats:
    down, across = _polynomials(height, degree), _polynomials(width, degree)
    x, y = weights.reshape(2, degree + 1, degree + 1)
    sources = np.empty((height, width, 2), np.float32)
    sources[..., 0] = down @ (x * width) @ across.T + np.arange(width)
    sources[..., 1] = down @ (y * height) @ across.T + np.arange(height)[:, None]
    return sources
