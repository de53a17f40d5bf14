"""Finds the whole of a Go board, whose stones hide the lines that a lattice would grow along."""

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.find.ruled.curl import fit_mesh
from vision.find.ruled.lattice import (
    FINAL_REACH,
    MARGIN,
    MIN_STRENGTH,
    PRESENT_SHARE,
    Lattice,
    bounds,
    joined_to,
)
from vision.find.ruled.lines import around_cells, measure_rules
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.network.model import read_glyphs
from vision.network.outputs import CIRCLE, CROSSING, SPOT

MAX_SIDE = 30
MIN_SIDE = 4
MIN_STONES, PLAIN_STONE = 3, 0.95
SHOWN = 0.6
# Anything black may pass for a black stone, so no more than this share of the crossings may hold one.
MAX_BLACK = 0.4
# In cells. On curled paper the next crossing is not quite where the last ones point.
_NUDGES = ((0.0, 0.0), (0.14, 0.0), (-0.14, 0.0), (0.0, 0.14), (0.0, -0.14))
# A line of crossings belongs to the board if this share of them shows, and the board if that share does.
LINE_SHARE, BOARD_SHARE = 0.4, 0.85
_PIXELS = 20
# In pixels. A stone is looked for this far from where it should be.
_REACH = 4
_WIDER_THAN_LINES = np.ones((5, 5), np.uint8)


def round_crossings(mesh: Mesh) -> Mesh:
    """A cell round each corner."""
    return Mesh(mesh.to_pixels(corner_lattice(mesh.height + 1, mesh.width + 1)[..., ::-1] - 0.5))


def go_board(pyramid: Pyramid, mesh: Mesh, cells: Mask) -> Lattice | None:
    """The board with stones that these cells are a part of, if there is one. Its cells lie between lines."""
    if max(cells.shape) > MAX_SIDE:
        return None
    reached = _beside(np.pad(cells, ((0, 1), (0, 1))), 2)
    stones = 0
    for _ in range(MAX_SIDE):
        centred = round_crossings(mesh)
        wanted = _beside(reached, 3)
        # Most boards have no stones, and are let off with one look.
        looks = [
            read_glyphs(pyramid, _nudged(centred, way), wanted, carefully=False)
            for way in _NUDGES[: None if stones else 1]
        ]
        stone = np.max([seen.chance(CIRCLE, SPOT) for seen in looks], axis=0)
        shown = np.any([seen.chance(CIRCLE, SPOT, CROSSING) > SHOWN for seen in looks], axis=0)
        found = joined_to(shown & pyramid.holds(mesh.corners), reached)
        stones = int((found & (stone > PLAIN_STONE)).sum())
        is_black = looks[0].chance(SPOT)[found] > SHOWN
        if found.sum() < 4 or (found.sum() >= MIN_SIDE**2 and (not stones or is_black.mean() > MAX_BLACK)):
            return None
        mesh = fit_mesh(_middles(pyramid, centred, stone > SHOWN), found.astype(float)) or mesh
        is_done = not (found & ~reached).any()
        mesh, reached = _reframed(mesh, found)
        if is_done or max(reached.shape) > MAX_SIDE:
            break
    return _as_lattice(pyramid, mesh, reached) if stones >= MIN_STONES else None


def _beside(points: Mask, side: int) -> Mask:
    return np.asarray(cv2.dilate(points.astype(np.uint8), np.ones((side, side), np.uint8)), bool)


def _nudged(mesh: Mesh, way: tuple[float, float]) -> Mesh:
    return Mesh(mesh.to_pixels(corner_lattice(mesh.height, mesh.width)[..., ::-1] + way))


def _middles(pyramid: Pyramid, mesh: Mesh, stones: Mask) -> Floats:
    """The (x, y) of the stone in each cell, or of the place where its lines meet."""
    flat = pyramid.flatten(mesh, _PIXELS).astype(np.float32)
    cells, lines = (
        view.reshape(mesh.height, _PIXELS, mesh.width, _PIXELS).swapaxes(1, 2)
        for view in (flat, cv2.morphologyEx(flat, cv2.MORPH_BLACKHAT, _WIDER_THAN_LINES))
    )
    ink = np.maximum(np.quantile(cells, 0.7, axis=(2, 3), keepdims=True) - cells, 0)
    offsets = np.where(stones[..., None], _centres_of_symmetry(ink), _darkest_lines(lines)) / _PIXELS
    return mesh.to_pixels(np.moveaxis(np.indices(stones.shape), 0, -1) + offsets)


def _centres_of_symmetry(ink: Floats) -> Floats:
    """A picture convolved with itself peaks at twice the place of its centre."""
    folded = np.fft.irfft2(np.fft.rfft2(ink, (2 * _PIXELS,) * 2) ** 2)
    near = slice(_PIXELS - 1 - 2 * _REACH, _PIXELS + 2 * _REACH)
    peaks = folded[..., near, near].reshape(*ink.shape[:2], -1).argmax(axis=-1)
    return np.asarray(np.stack(np.divmod(peaks, 4 * _REACH + 1), axis=-1) / 2 - _REACH)


def _darkest_lines(ink: Floats) -> Floats:
    profiles = np.stack([ink.mean(axis=3), ink.mean(axis=2)], axis=2)
    profiles = profiles[..., _PIXELS // 2 - _REACH - 1 : _PIXELS // 2 + _REACH + 1]
    peaks = np.maximum(profiles - profiles.mean(axis=-1, keepdims=True), 1e-3) ** 3
    return np.asarray(peaks @ (np.arange(2 * _REACH + 2) - _REACH - 0.5) / peaks.sum(axis=-1))


def _reframed(mesh: Mesh, corners: Mask) -> tuple[Mesh, Mask]:
    """With a margin round these corners."""
    rows, columns = bounds(corners)
    kept = np.pad(corners[rows, columns], MARGIN)
    places = np.moveaxis(np.indices(kept.shape), 0, -1) + np.array([rows.start, columns.start]) - MARGIN - 0.5
    return Mesh(mesh.to_pixels(places)), kept


def _as_lattice(pyramid: Pyramid, mesh: Mesh, corners: Mask) -> Lattice | None:
    rows, columns = (counts > LINE_SHARE * counts.max() for counts in (corners.sum(1), corners.sum(0)))
    box = bounds(np.outer(rows, columns))
    if min(corners[box].shape) < MIN_SIDE or corners[box].mean() < BOARD_SHARE:
        return None
    cells = np.zeros((mesh.height, mesh.width), bool)
    cells[box[0].start : box[0].stop - 1, box[1].start : box[1].stop - 1] = True
    rules = measure_rules(pyramid, mesh, FINAL_REACH)
    strength = np.quantile(around_cells(rules.level.strength, rules.upright.strength)[:, cells], 0.8)
    return Lattice(mesh, rules, cells, max(PRESENT_SHARE * float(strength), MIN_STRENGTH), is_whole=True)
