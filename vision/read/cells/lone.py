"""Reads digits that stand among other print, such as dots or rings, by cutting each out on its own."""

from collections.abc import Callable

import cv2
import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view

from solver.clues.grids import Dots, Islands, Surface
from vision.arrays import Floats, Mask
from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.model import Glyphs, read_crops
from vision.network.patches import ink_box, patch

CELL_PIXELS = 48
# Against the print nearby: paler ink than the first is show-through, and darker than the second is a clue.
_STRAY, _PRINTED = 0.25, 0.5
# In cells: how far dots and lines reach into a cell.
_DOT_REACH, _LINE_REACH = 0.24, 0.08
# Of a ring's outer radius: its number keeps within this, and its line beyond.
_WITHIN_RING = 0.8
_RAYS = 24
# In pixels: how far a ring may be out of round, and how far off its place.
_RING_PLAY, _SHIFT = 5, 9


def read_between_dots(pyramid: Pyramid, mesh: Mesh) -> Glyphs:
    flat = cv2.GaussianBlur(pyramid.flatten(mesh, CELL_PIXELS), (0, 0), 0.6)
    ink = darkness(flat, CELL_PIXELS / 2, 1.5)
    cells = ink.reshape(mesh.height, CELL_PIXELS, mesh.width, CELL_PIXELS).swapaxes(1, 2)
    cells = cells - np.quantile(cells[..., ::2, ::2], 0.35, axis=(2, 3), keepdims=True)
    inward = 0.5 - np.abs((np.arange(CELL_PIXELS) + 0.5) / CELL_PIXELS - 0.5)
    clear = np.minimum.outer(inward, inward) > _LINE_REACH
    clear &= np.hypot.outer(inward, inward) > _DOT_REACH
    peaks = _middles(cells).max(axis=(2, 3))
    # Where clues are sparse, the dots show how dark print is.
    strongest = cells.max(axis=(2, 3))
    nearby = scipy.ndimage.maximum_filter(peaks, 5)
    usual = np.maximum(nearby, 0.7 * np.maximum(np.median(strongest), np.quantile(peaks, 0.95)))
    chances = np.interp(peaks / np.maximum(usual, 0.05), (_STRAY, _PRINTED), (0, 1))
    return read_lone(cells * clear, chances)


def read_in_rings(pyramid: Pyramid, mesh: Mesh) -> Glyphs:
    """Only what has a ring round it, or stands light on a dark disc. Grid lines may cross anywhere else."""
    flat = cv2.GaussianBlur(pyramid.flatten(mesh, CELL_PIXELS, CELL_PIXELS // 2 + _SHIFT), (0, 0), 0.6)
    ink = darkness(flat, 1.5 * CELL_PIXELS, 1.5)
    windows = sliding_window_view(ink, (2 * CELL_PIXELS,) * 2)
    starts = _SHIFT + CELL_PIXELS * np.indices((mesh.height, mesh.width))
    cells = windows[*starts + _shifts(ink, starts + CELL_PIXELS, _ring_edges(windows[*starts])[0])]
    radius, edges = _ring_edges(cells)
    nearby = np.maximum(scipy.ndimage.maximum_filter(edges, 5), 0.6 * edges.max())
    chances = np.interp(edges / np.maximum(nearby, 0.02), (_STRAY, _PRINTED), (0, 1))
    reach = round(_WITHIN_RING * radius)
    inner = np.s_[CELL_PIXELS - reach : CELL_PIXELS + reach]
    within = np.hypot.outer(*[np.arange(-reach, reach) + 0.5] * 2) < reach
    inks = cells[..., inner, inner]
    ground = np.median(inks[..., within], axis=-1)
    # Print is the rare extreme, darker than a ring's paper or lighter than a disc.
    is_light = ((inks[..., within] - ground[..., None])[chances > 0.5] ** 3).sum() < 0
    inks = -inks if is_light else inks
    inks = inks - np.quantile(inks[..., within], 0.3, axis=-1)[..., None, None]
    return read_lone(inks * within, chances)


def _shifts(ink: Floats, middles: Floats, radius: float) -> Floats:
    """From each middle, down and across, to where a ring fits best. A mesh smooths over sharp folds."""
    reach = round(radius) + _RING_PLAY
    beyond = np.hypot.outer(*[np.arange(-reach, reach + 1)] * 2) - radius
    inner, outer = np.abs(beyond + 1) < 1.5, np.abs(beyond - 3) < 1.5
    fits = cv2.filter2D(ink, -1, inner / inner.sum() - outer / outer.sum())
    near = sliding_window_view(fits, (2 * _SHIFT + 1,) * 2)[*middles - _SHIFT]
    best = near.reshape(*near.shape[:2], -1).argmax(axis=-1)
    return np.asarray(np.stack(np.unravel_index(best, near.shape[2:])) - _SHIFT)


def _ring_edges(cells: Floats) -> tuple[float, Floats]:
    """The radius of the rings in pixels, and how much darker each cell is there than just beyond."""
    radii = np.arange(0.2 * CELL_PIXELS, 0.9 * CELL_PIXELS)
    rays = CELL_PIXELS * (1 + 1j) + radii[:, None] * np.exp(2j * np.pi * (np.arange(_RAYS) + 0.5) / _RAYS)
    polar = cells[..., rays.imag.astype(int), rays.real.astype(int)]
    darkest, lightest = (
        extreme(polar, _RING_PLAY, axis=2)
        for extreme in (scipy.ndimage.maximum_filter1d, scipy.ndimage.minimum_filter1d)
    )
    # Most of the way round, as lines and neighbours touch a ring here and there.
    edges = np.quantile(darkest[:, :, :-_RING_PLAY] - lightest[:, :, _RING_PLAY:], 0.3, axis=-1)
    best = int((np.maximum(edges, 0) ** 3).sum(axis=(0, 1)).argmax())
    # The play blurs the radius, so it is taken from where the darkness falls most steeply.
    clearest = np.abs(edges[..., best]) >= 0.5 * edges[..., best].max()
    profile = np.median(polar[clearest], axis=(0, 2))
    start = max(best - _RING_PLAY // 2, 0)
    fall = np.diff(profile[start : best + _RING_PLAY + 2]).argmin()
    return float(radii[start + fall]), edges[..., best]


def read_lone(inks: Floats, chances: Floats) -> Glyphs:
    """`inks` has a square picture for each cell, and `chances` says whether the cell holds anything."""
    wanted: Mask = chances > 0
    crops = np.zeros((*wanted.shape, out.CROP_PIXELS, out.CROP_PIXELS), np.float32)
    own = [_central(ink.astype(np.float32)) for ink in inks[wanted]]
    boxes = np.reshape([ink_box(ink) for ink in own], (-1, 4))
    if own:
        # One size for all, whichever way up they stand.
        half = float(np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1))) / 2
        padded = (np.pad(ink, len(ink)) for ink in own)
        middles = (boxes[:, :2] + boxes[:, 2:]) / 2 + inks.shape[-1]
        crops[wanted] = [
            patch(ink, (x - half, y - half, x + half, y + half))
            for ink, (x, y) in zip(padded, middles, strict=True)
        ]
    return read_crops(crops, wanted).mixed(out.BLANK, 1 - chances)


def _middles(inks: Floats) -> Floats:
    edge = round(0.3 * inks.shape[-1])
    return inks[..., edge:-edge, edge:-edge]


def _central(ink: Floats) -> Floats:
    """Without the marks that keep to the edge."""
    labels = cv2.connectedComponents((ink > 0.4 * _middles(ink).max()).view(np.uint8))[1]
    own = (labels > 0) & np.isin(labels, _middles(labels))
    others = scipy.ndimage.binary_dilation((labels > 0) & ~own, iterations=2)
    # Hairlines may be too pale to count as marks, but lie within the outline of those that do.
    hull = np.zeros(ink.shape, np.uint8)
    if own.any():
        cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(own.view(np.uint8))), 1)
    return np.asarray(ink * (own | ~others) * cv2.dilate(hull, np.ones((5, 5), np.uint8)))


LONE_READERS: dict[type[Surface], Callable[[Pyramid, Mesh], Glyphs]] = {
    Dots: read_between_dots,
    Islands: read_in_rings,
}
