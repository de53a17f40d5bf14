"""Tells grey cells from white ones. A tint changes just at the rules, and a shadow changes anywhere."""

from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.levels import two_levels

_CELL = 20
# Print that is narrower than this many pixels is wiped out, which leaves the ground.
_WIPE = np.ones((5, 5), np.uint8)
# The ground is sampled this far from a cell's middle, both ways: clear of a clue and of the rules.
_REACH, _PATCHES = 0.3, (slice(3, 5), slice(15, 17))
_DOWN, _RIGHT = np.array([-1, -1, 1, 1]), np.array([-1, 1, -1, 1])
# Depths and errors are in log brightness. The error of a sample grows with the change of light in its cell.
_NOISE, _SLOPE_ERROR, _TWIST_ERROR = 0.012, 0.2, 0.7
# Glare lightens black far more than paper, so a dark cell says little about the light.
_GLARE_FROM, _GLARE_ERROR = 0.35, 0.3
_ROUNDS, _WHITE_SHARE = 5, 0.1
# A cell that is nearly white is held to be so, as loosely as this.
_WHITE_SPREAD = 0.04
# Print on the back of the sheet is paler than the first, and no grey is paler than the second.
_SHOW_THROUGH, _PALEST_GREY = 0.08, 0.13
# Glare takes from the depth of a grey, so the line is drawn below halfway. Both are shares of it.
_GREY_FROM, _GREY_SPREAD = 0.48, 0.035
# A shadow is as deep as it is on this many cells of the paper round the board. It may yet hide a tint.
_SAME_DEPTH, _SHADOW_CELLS, _TINT_IN_SHADOW = 0.04, 3, 0.1
# Makes a logistic curve about as wide as a normal error.
_ERROR_SHARE = 0.35
_PALEST_BLACK, _DARKEST_GREY, _BLACK_TO_GREY, _BLACK_SPREAD = 0.55, 0.75, 1.9, 0.07


@dataclass(frozen=True, eq=False)
class Tints:
    tinted: Floats
    """Each cell's chance of being darker than paper."""
    black: Floats
    """And of being a void."""


def read_tints(pyramid: Pyramid, mesh: Mesh) -> Tints:
    """The paper round the board is taken to be white."""
    light, error = _light_at_corners(pyramid, mesh.padded(1))
    inner = light[1:-1, 1:-1]
    steps = inner[:, :-1, 1::2] - inner[:, 1:, ::2], inner[:-1, :, 2:] - inner[1:, :, :2]
    if all(np.abs(step).min(axis=-1).max(initial=0) < _SHOW_THROUGH for step in steps):
        return Tints(*np.zeros((2, mesh.height, mesh.width)))
    depth, error = _depths(light, error)
    depth, error, shadow = (values[1:-1, 1:-1] for values in (depth, error, _runs_off_the_board(depth)))
    # Some cells of every board are white, though a shadow may end just at its outline.
    depth = depth - np.clip(np.quantile(depth, _WHITE_SHARE), 0, _PALEST_BLACK / 2)
    tinted = depth[(depth > _SHOW_THROUGH) & ~shadow]
    black_from = _black_from(tinted)
    greys = tinted[tinted < black_from]
    grey = max(float(np.median(greys)) if len(greys) else 0.0, _PALEST_GREY)
    is_tinted = scipy.special.expit(
        (depth - _GREY_FROM * grey) / np.hypot(_GREY_SPREAD * grey, _ERROR_SHARE * error)
    )
    is_black = scipy.special.expit(np.log(np.maximum(depth, _NOISE) / black_from) / _BLACK_SPREAD)
    return Tints(*(np.where(shadow, _TINT_IN_SHADOW, 1) * chance for chance in (is_tinted, is_black)))


def _runs_off_the_board(depth: Floats) -> Mask:
    """A sharp shadow that lies along a rule passes for a tint, but it goes on over the paper beyond."""
    rim = _rim(depth)
    beyond = depth[rim & (depth > _PALEST_GREY)]
    if not len(beyond):
        return np.zeros_like(rim)
    alike = np.abs(depth - np.median(beyond)) < _SAME_DEPTH
    _, labels = cv2.connectedComponents(alike.astype(np.uint8), connectivity=4)
    on_rim = np.bincount(labels[rim & alike], minlength=labels.max() + 1)
    return np.asarray(on_rim[labels] >= _SHADOW_CELLS)


def _rim(cells: Floats) -> Mask:
    return np.pad(np.zeros(np.array(cells.shape) - 2, bool), 1, constant_values=True)


def _black_from(tinted: Floats) -> float:
    """The depth that parts grey from black: halfway between them, where the board shows both."""
    levels = two_levels(np.log(tinted), np.log(_BLACK_TO_GREY))
    if levels is None or np.exp(levels[1]) < _PALEST_BLACK:
        return _DARKEST_GREY
    return float(np.exp(np.mean(levels)))


def _light_at_corners(pyramid: Pyramid, mesh: Mesh) -> tuple[Floats, Floats]:
    """What each cell's ground would show at its very corners, shape (height, width, 4), and the error."""
    flat = cv2.GaussianBlur(pyramid.flatten(mesh, _CELL).astype(np.float32), (0, 0), 0.6)
    ground = np.log(cv2.morphologyEx(flat, cv2.MORPH_CLOSE, _WIPE) + 1)
    cells = ground.reshape(mesh.height, _CELL, mesh.width, _CELL)
    samples = np.stack([cells[:, y, :, x].mean(axis=(1, 3)) for y in _PATCHES for x in _PATCHES], axis=-1)
    twist = np.abs(samples @ (_DOWN * _RIGHT))
    error = _NOISE + _SLOPE_ERROR * np.ptp(samples, axis=-1) + _TWIST_ERROR * twist
    down, right = (_at_corners(samples @ way / (4 * _REACH)) * way for way in (_DOWN, _RIGHT))
    return samples + (down + right) * (0.5 - _REACH), error


def _at_corners(slopes: Floats) -> Floats:
    """For each corner of each cell, the middling slope of the four cells that meet there."""
    meeting = np.median(_corners_of(np.pad(slopes, 1, mode="edge")), axis=-1)
    return _corners_of(meeting)


def _corners_of(points: Floats) -> Floats:
    return np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, :-1], points[1:, 1:]], axis=-1)


def _depths(light: Floats, error: Floats) -> tuple[Floats, Floats]:
    """How much darker than paper each cell is, and the error. Four cells that meet share one light."""
    height, width = error.shape
    points = np.arange((height + 1) * (width + 1)).reshape(height + 1, width + 1)
    point = _corners_of(points).ravel()
    cell = np.repeat(np.arange(error.size), 4)
    seen, spread = light.ravel(), error.ravel()[cell]
    is_rim = _rim(error).ravel()
    by_cell, by_point = (
        scipy.sparse.csr_array((np.ones(len(seen)), (range(len(seen)), at))) for at in (cell, point)
    )
    design = scipy.sparse.hstack([-by_cell, by_point]).tocsr()
    weight, whiteness = 1 / spread**2, np.where(is_rim, 1.0, 0.01)
    for _ in range(_ROUNDS):
        prior = np.pad(whiteness / _WHITE_SPREAD**2, (0, points.size))
        normal = design.T @ scipy.sparse.diags_array(weight) @ design + scipy.sparse.diags_array(prior)
        solution = scipy.sparse.linalg.spsolve(normal.tocsc(), design.T @ (weight * seen))
        depth = solution[: error.size]
        spread = (error.ravel() + _GLARE_ERROR * np.maximum(depth - _GLARE_FROM, 0))[cell]
        weight = 1 / (spread**2 + (design @ solution - seen) ** 2)
        whiteness = 1 / (1 + (np.maximum(depth, 0) / _WHITE_SPREAD) ** 2) ** 2

    # Last, each cell is judged by its neighbours alone, so that having been held white counts for nothing.
    lit = weight * (seen + depth[cell])
    others = np.maximum(np.bincount(point, weight)[point] - weight, 1e-6)
    estimates = ((np.bincount(point, lit)[point] - lit) / others - seen).reshape(height, width, 4)
    trust = (1 / (spread**2 + 1 / others)).reshape(height, width, 4)
    mean = np.average(estimates, axis=-1, weights=trust)
    scatter = np.average((estimates - mean[..., None]) ** 2, axis=-1, weights=trust)
    return mean, np.sqrt(1 / trust.sum(axis=-1) + scatter / 4)
