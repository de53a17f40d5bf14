"""Tells open cells from blocks, whether these are black, tinted or only crossed by a diagonal."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.linalg import lsqr

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh

CELL = 56
"""Pixels to a cell. The numbers in a split cell are small."""
# A diagonal counts when it is this much lighter or darker than the cell, as a share of the paper's light.
MIN_DIAGONAL = 0.035
# A tint takes at least this much of the paper's light.
MIN_TINT = 0.13
# Some runs may have no clue, so `headed_share` need not be 1 on a board of split cells.
HEADED_SHARE = 0.7
_BLACK_LEVEL = 8.0
# Bands along a side, clear of its rule, in pixels from that side.
_BAND = slice(7, 12)


@dataclass(frozen=True, eq=False)
class Blocks:
    tiles: Floats
    """Each cell's grey; shape (height, width, CELL, CELL)."""
    lightness: Floats
    """Each cell's own, as a share of the paper's, with light and shadow taken out."""
    ruled: Mask
    """The cells that have rules round them and are not black."""

    def turned(self, quarters: int) -> "Blocks":
        tiles = np.rot90(np.rot90(self.tiles, quarters), quarters, axes=(2, 3))
        return Blocks(tiles, np.rot90(self.lightness, quarters), np.rot90(self.ruled, quarters))

    @cached_property
    def diagonal(self) -> Floats:
        """How plainly a line runs from each cell's top left to its bottom right."""
        grey = np.median(self.tiles[..., 8:-8:4, 8:-8:4], axis=(2, 3)).astype(np.float32)
        return np.asarray(_diagonals(self.tiles) / cv2.dilate(grey, np.ones((3, 3), np.uint8)))

    @property
    def has_diagonals(self) -> bool:
        """Whether a few cells are crossed one way or the other."""
        return bool(max(self.split.sum(), self.turned(1).split.sum()) > 3)

    @property
    def open_cells(self) -> Mask:
        return np.asarray(self.ruled & ~self.split & ~self.tinted)

    @property
    def headed_share(self) -> float:
        """How far runs of open cells begin at split cells, and split cells begin runs, from 0 to 1."""
        cells = np.pad(self.open_cells, ((0, 1), (0, 1)))
        heading = (cells[1:, :-1] | cells[:-1, 1:])[self.split]
        heads = [
            split[:, :-2][~cells[:, :-2] & cells[:, 1:-1] & cells[:, 2:]]
            for cells, split in ((self.open_cells, self.split), (self.open_cells.T, self.split.T))
        ]
        if min(map(len, heads)) < 2 or len(heading) < 3:
            return 0.0
        return float(np.concatenate(heads).mean() + heading.mean()) / 2

    @cached_property
    def split(self) -> Mask:
        plain = self.diagonal[self.diagonal > MIN_DIAGONAL]
        usual = float(np.quantile(plain, 0.6)) if len(plain) else 0.0
        return np.asarray(self.diagonal > max(MIN_DIAGONAL, 0.35 * usual))

    @cached_property
    def tinted(self) -> Mask:
        usual = float(np.median(self.lightness[self.split])) if self.split.any() else 0.0
        # Where the split cells are white, they do not say how dark the blocks are.
        limit = 1 - 1.2 * MIN_TINT if usual > 1 - MIN_TINT else np.sqrt(max(usual, 0.3))
        return np.asarray(self.lightness < limit)


def read_blocks(pyramid: Pyramid, mesh: Mesh, ruled: Mask) -> Blocks:
    flat = pyramid.flatten(mesh, CELL).astype(np.float32) + _BLACK_LEVEL
    tiles = flat.reshape(mesh.height, CELL, mesh.width, CELL).swapaxes(1, 2)
    shade = _shade(tiles)
    lightness = np.exp(shade - np.quantile(shade[ruled], 0.8))
    return Blocks(tiles, lightness, ruled)


def _shade(tiles: Floats) -> Floats:
    """Log lightness, summed from the steps across sides. A shadow's edge seldom follows a side."""
    along = slice(10, -10, 2)
    before = slice(-_BAND.stop, -_BAND.start)
    index = np.arange(tiles.shape[0] * tiles.shape[1]).reshape(tiles.shape[:2])
    firsts, seconds, steps = [], [], []
    for cells, numbers in ((tiles, index), (tiles.transpose(1, 0, 3, 2), index.T)):
        ratio = cells[1:, :, _BAND, along].mean(axis=2) / cells[:-1, :, before, along].mean(axis=2)
        steps.append(np.log(np.median(ratio, axis=-1)).ravel())
        firsts.append(numbers[:-1].ravel())
        seconds.append(numbers[1:].ravel())
    step = np.concatenate(steps)
    step[np.abs(step) < MIN_TINT / 2] = 0
    sides = np.arange(len(step))
    weights, shade = np.ones(len(step)), np.zeros(index.size)
    places = (np.tile(sides, 2), np.concatenate([*seconds, *firsts]))
    differences = coo_array((np.repeat([1.0, -1.0], len(step)), places)).tocsr()
    for _ in range(3):
        shade = lsqr(differences * weights[:, None], step * weights, x0=shade)[0]
        # A side that disagrees with the others was measured across a digit or a shadow.
        weights = 1 / np.sqrt(1 + ((differences @ shade - step) / MIN_TINT * 2) ** 2)
    return np.asarray(shade.reshape(index.shape))


def _diagonals(tiles: Floats) -> Floats:
    """The contrast that a light or dark line, or a change of tint, keeps up along most of the diagonal."""
    # Further than the strokes of a digit in the middle reach.
    along = np.arange(10, CELL - 9, 2)
    across = np.arange(-10, 11)
    lines = tiles[..., along - across[:, None] // 2, along + (across[:, None] + 1) // 2]
    middle, before, after = lines[..., 6:-6, :], lines[..., :-12, :], lines[..., 12:, :]
    contrasts = (middle - np.maximum(before, after), np.minimum(before, after) - middle)
    line = np.max([np.quantile(contrast, 0.3, axis=-1).max(axis=-1) for contrast in contrasts], axis=0)
    low, high = np.quantile(lines[..., 4, :] - lines[..., -5, :], (0.25, 0.75), axis=-1)
    step = np.maximum(low, -high)
    return np.asarray(np.maximum(line, step - 0.25 * tiles.max(axis=(2, 3))))
