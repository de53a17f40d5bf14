"""Sees which cells have a label in a corner."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.levels import two_levels

CELL = 80
FEWEST_LABELS = 3
# In pixels from a cell's corner: where the first character of a label has some of its ink.
_START = slice(7, 25)
# The corner with the labels has this many times the print of the one across from it.
_LEAD = 1.5
_FAINTEST = 0.04
# The share of the cells that have a label, where many cages go without.
_LEAST_LABELLED = 0.12
# And the share of those that nobody has written in.
_BARE_SHARE = 0.3
# In pixels: the shortest rule, the shortest side of a dashed outline, and the widest gap between dashes.
_RULE, _OUTLINE, _DASH_GAP = 72, 51, 11


@dataclass(frozen=True, eq=False)
class CornerPrint:
    tiles: Floats
    """Each cell's ink less the lines round it; shape (height, width, CELL, CELL)."""

    @classmethod
    def of(cls, pyramid: Pyramid, mesh: Mesh) -> "CornerPrint":
        ink = darkness(cv2.GaussianBlur(pyramid.flatten(mesh, CELL), (0, 0), 0.7), CELL / 3, paper_blur=1)
        return cls(_without_lines(ink, _RULE, gap=1))

    @cached_property
    def undashed(self) -> "CornerPrint":
        """Less the dashed outlines too, and so less a strip of any label that stands on one."""
        return CornerPrint(_without_lines(np.block(list(map(list, self.tiles))), _OUTLINE, _DASH_GAP))

    @cached_property
    def _strengths(self) -> Floats:
        """In each corner of each cell, by the quarter turns that would bring it to the top left."""
        corners = np.array([np.rot90(self.tiles, way, (2, 3))[..., _START, _START] for way in range(4)])
        return _strongest(corners)

    @cached_property
    def way(self) -> int | None:
        """The quarter turns that stand the labels upright, if there are labels."""
        fullest = np.quantile(self._strengths, 1 - _LEAST_LABELLED, axis=(1, 2))
        way = int(fullest.argmax())
        return way if fullest[way] > max(_LEAD * fullest[way - 2], _FAINTEST) else None

    @property
    def stands_apart(self) -> bool:
        """Whether there are labels, and not just large clues that lean toward one corner of their cells."""
        if self.way is None:
            return False
        strengths = self._strengths[self.way]
        below = _strongest(np.rot90(self.tiles, self.way, (2, 3))[..., CELL // 2 : -12, 12:-12])
        is_labelled = strengths > np.quantile(strengths, 1 - _LEAST_LABELLED) / 2
        # A nonogram's boxed clues keep to two sides. On a small board, labels may too.
        spread = (np.rot90(is_labelled, turns)[1:, 1:].any() or len(is_labelled) < 5 for turns in range(4))
        is_bare = (below < 0.7 * strengths)[is_labelled].mean() > _BARE_SHARE
        return bool(is_labelled.sum() >= FEWEST_LABELS and is_bare and all(spread))

    @cached_property
    def labelled(self) -> Mask:
        """Of an upright board."""
        strengths = self._strengths[0]
        usual = cv2.blur(cv2.dilate(strengths, np.ones((3, 3), np.uint8)), (3, 3))
        shares = strengths / np.maximum(usual, 0.6 * np.quantile(strengths, 1 - _LEAST_LABELLED))
        low, high = two_levels(shares.ravel(), 0.3) or (0, 1)
        return np.asarray(shares > 0.6 * low + 0.4 * high)


def _without_lines(ink: Floats, length: int, gap: int) -> Floats:
    """The board's ink as tiles."""

    def level_lines(ink: Floats) -> Floats:
        joined = cv2.morphologyEx(cv2.dilate(ink, np.ones((2, 1))), cv2.MORPH_CLOSE, np.ones((1, gap)))
        return np.asarray(cv2.morphologyEx(joined, cv2.MORPH_OPEN, np.ones((1, length)), borderValue=(0,)))

    bare = np.maximum(ink - np.maximum(level_lines(ink), level_lines(ink.T).T), 0)
    return np.asarray(bare.reshape(len(ink) // CELL, CELL, -1, CELL).swapaxes(1, 2))


def _strongest(patches: Floats) -> Floats:
    """Dashes are too thin to fill a quarter of a corner."""
    return np.asarray(np.sort(patches.reshape(*patches.shape[:-2], -1))[..., -80:].mean(axis=-1))
