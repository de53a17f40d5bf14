"""Adds to a lattice of dots those that a person's lines run through, which no longer look like dots."""

import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.centres import mesh_round
from vision.find.ruled.lattice import bounds
from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

# In pixels of the flat view, where each dot is the middle of a cell: how far ink may lie from its place.
_CELL, _REACH = 24, 4
# Shares of the darkness of a dot: that of ink at a corner, and of a drawn line.
_INKED, _DRAWN = 0.45, 0.25
# With more of its sides inked than this, a lattice is a ruled grid. No loop has more than half.
_RULED_SHARE = 0.7
_MOST_ROUNDS = 50


def with_hidden_dots(pyramid: Pyramid, places: Floats, centres: Floats) -> tuple[Floats, Floats]:
    """The (row, column) places and (x, y) centres, with each inked corner that lines lead to."""
    places = places - places.min(axis=0)
    filled = np.zeros(places.max(axis=0) + 1, bool)
    measured = np.zeros((*filled.shape, 2))
    filled[*places.T], measured[*places.T] = True, centres
    # The full stops of a caption may have begun a row. A true row is regained along the lines to it.
    rows, columns = (filled.mean(axis=axis) > filled.mean(axis=axis).max() / 2 for axis in (1, 0))
    core = bounds(np.outer(rows, columns))
    filled, measured = filled[core], measured[core]
    for _ in range(_MOST_ROUNDS):
        if min(filled.shape) < 3 or (mesh := mesh_round(measured, filled)) is None:
            break
        within = np.pad(np.ones_like(filled), 1)
        filled, measured = np.pad(filled, 1), np.pad(measured, ((1,), (1,), (0,)))
        found, points = _next_dots(pyramid, mesh.padded(1), filled, within)
        filled, measured = filled | found, np.where(found[..., None], points, measured)
        box = scipy.ndimage.find_objects(filled.astype(int))[0]
        filled, measured = filled[box], measured[box]
        if not found.any():
            break
    return np.argwhere(filled), measured[filled]


def _next_dots(pyramid: Pyramid, mesh: Mesh, filled: Mask, within: Mask) -> tuple[Mask, Floats]:
    """Beside the known ones. Beyond their box a line must lead there, or a caption would pass for dots."""
    ink = darkness(pyramid.flatten(mesh, _CELL), _CELL / 2, paper_blur=1)
    cells = ink.reshape(mesh.height, _CELL, mesh.width, _CELL).swapaxes(1, 2)
    middle = slice(_CELL // 2 - _REACH, _CELL // 2 + _REACH)
    spots = cells[..., middle, middle]
    peaks = spots.max(axis=(2, 3))
    dot = float(np.median(peaks[filled]))
    down, across = (
        _line_darkness(each, middle) > _DRAWN * dot for each in (cells, cells.transpose(1, 0, 3, 2))
    )
    led_to, shares = np.zeros_like(filled), []
    for lines, known, reached in ((down, filled, led_to), (across, filled.T, led_to.T)):
        reached[1:] |= lines & known[:-1]
        reached[:-1] |= lines & known[1:]
        shares += lines[known[1:] & known[:-1]].tolist()
    is_beside = scipy.ndimage.binary_dilation(filled) & within
    found = (
        (led_to | is_beside) & ~filled & (peaks > _INKED * dot) & (sum(shares) < _RULED_SHARE * len(shares))
    )
    weights = np.maximum(spots - 0.6 * peaks[..., None, None], 0) + 1e-9
    offsets = (np.indices(spots.shape[2:]) - _REACH + 0.5) / _CELL
    shifts = np.einsum("rcij,kij->rck", weights, offsets) / weights.sum(axis=(2, 3))[..., None]
    return found, mesh.to_pixels(np.moveaxis(np.indices(filled.shape), 0, -1) + shifts)


def _line_darkness(cells: Floats, middle: slice) -> Floats:
    """Along most of the way from each dot to the one below it."""
    along = cells[..., middle].max(axis=-1)
    way = np.concatenate([along[:-1, :, middle.stop :], along[1:, :, : middle.start]], axis=-1)
    return np.asarray(np.quantile(way, 0.25, axis=-1))
