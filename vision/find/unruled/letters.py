"""Reads boards that hold one glyph in every cell, whatever the glyphs' size and the cells' shape."""

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs
from vision.network.model import Glyphs, read_glyphs

_FLAT_PIXELS = 48
# The share of a cell's height that glyphs are scaled to: the middle of what the model was trained on.
GLYPH_HEIGHT = 0.56
_SAMPLED_SIDE = 6


def glyph_extent(pyramid: Pyramid, mesh: Mesh) -> tuple[float, float]:
    """A tall glyph's share of its cell's height, and a usual one's of its width."""
    return _extent(_cells(pyramid, mesh))


def share_of_glyphs(pyramid: Pyramid, mesh: Mesh) -> float:
    """How much of the board's middle is text, standing any way up."""
    rows, columns = (
        slice(max(side - _SAMPLED_SIDE, 0) // 2, min((side + _SAMPLED_SIDE) // 2, side))
        for side in (mesh.height, mesh.width)
    )
    glyphs = read_rescaled(pyramid, mesh.part(rows, columns), carefully=False)
    return float(glyphs.chance(outputs.TEXT).mean())


def _cells(pyramid: Pyramid, mesh: Mesh) -> Floats:
    """Each cell's darkness against its own paper; shape (height, width, pixels, pixels)."""
    ink = darkness(cv2.GaussianBlur(pyramid.flatten(mesh, _FLAT_PIXELS), (0, 0), 0.6), _FLAT_PIXELS / 3, 1.5)
    cells = ink.reshape(mesh.height, _FLAT_PIXELS, mesh.width, _FLAT_PIXELS).swapaxes(1, 2)
    return np.asarray(cells - np.quantile(cells[..., ::2, ::2], 0.35, axis=(2, 3), keepdims=True))


def _extent(cells: Floats) -> tuple[float, float]:
    boxes = []
    for cell in cells.reshape(-1, _FLAT_PIXELS, _FLAT_PIXELS)[:: max(1, cells[..., 0, 0].size // 60)]:
        smooth = cv2.GaussianBlur(cell, (0, 0), 1)
        inked = smooth > 0.5 * smooth[8:-8, 8:-8].max()
        stats = cv2.connectedComponentsWithStats(inked.astype(np.uint8))[2][1:]
        starts, ends = stats[:, :2], stats[:, :2] + stats[:, 2:4]
        # Rules and neighbours lie along the cell's edges.
        own = (np.abs((starts + ends) / 2 / _FLAT_PIXELS - 0.5) < 0.33).all(axis=1)
        own &= (stats[:, 2:4].min(axis=1) < _FLAT_PIXELS) & (stats[:, 4] > 8)
        if own.any():
            boxes.append(ends[own].max(axis=0) - starts[own].min(axis=0))
    width, height = (
        np.quantile(boxes, (0.5, 0.85), axis=0).diagonal() / _FLAT_PIXELS
        if boxes
        else (GLYPH_HEIGHT, GLYPH_HEIGHT)
    )
    return float(height), float(width)


def read_rescaled(pyramid: Pyramid, mesh: Mesh, carefully: bool = True) -> Glyphs:
    """As `read_glyphs`, for a board with one character in every cell."""
    sheet = _respaced(_cells(pyramid, mesh), mesh)
    corners = np.stack(np.meshgrid(np.arange(mesh.width + 1), np.arange(mesh.height + 1)), axis=-1)
    square = Mesh(corners * outputs.CELL_PIXELS - 0.5)
    return read_glyphs(Pyramid(sheet), square, np.ones((mesh.height, mesh.width), bool), carefully)


def _respaced(cells: Floats, mesh: Mesh) -> Picture:
    """The glyphs set afresh on white paper, in square cells, at their true shape and the model's size."""
    steps = np.array([np.median(np.linalg.norm(np.diff(mesh.corners, axis=a), axis=-1)) for a in (0, 1)])
    extent = np.array(_extent(cells))
    side = outputs.CELL_PIXELS
    down, across = steps / _FLAT_PIXELS * GLYPH_HEIGHT * side / (extent * steps).max()
    # Fade out whatever lies beyond the widest letter, or on the cell's edge.
    reach = np.minimum(0.5, 0.95 * (extent * steps).max() / steps) * _FLAT_PIXELS
    fade = np.clip(
        (reach[:, None] - np.abs(np.arange(_FLAT_PIXELS) - (_FLAT_PIXELS - 1) / 2) - 0.5) / 2, 0, 1
    )
    cells = (cells * np.outer(*fade)).astype(np.float32)
    middle, new_middle = (_FLAT_PIXELS - 1) / 2, (side - 1) / 2
    move = np.array([[across, 0, new_middle - across * middle], [0, down, new_middle - down * middle]])
    sheet = np.vstack(
        [np.hstack([cv2.warpAffine(cell, move, (side, side)) for cell in row]) for row in cells]
    )
    return np.asarray(np.clip(230 * (1 - sheet), 0, 255).astype(np.uint8))
