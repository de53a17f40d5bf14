"""Sees a crossword whose every white cell has a small number in one corner, and cuts the numbers out."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.model import Glyphs
from vision.network.patches import Box, ink_box, patch, read_patches, without_rules

_CELL, _RIM = 72, 3
# Of the brightest ground nearby. A cell below the first is black, and a bare one below the second is grey.
_BLACK, _GREY = 0.5, 0.85
# Crosswords have a sixth to a half of their cells blocked.
_FEWEST_BLOCKS, _FEWEST_CELLS = 0.08, 20
# A cell with less than this share of the usual print is bare. So is one with less ink than the second.
_BARE_SHARE, _FAINTEST = 0.35, 0.1
# In cells: how far from the middle the numbers stand, at least.
_OFF_CENTRE = 0.13
# An ordinary crossword numbers about a third of its white cells. A row of other print may have joined ours.
_NUMBERED_SHARE = 0.7
# In pixels: the ink of the thinnest 1, and the widest gap between the digits of a number.
_LEAST_INK, _GAP = 16, 10
# Enough to tell the way up.
_VOTERS = 40


@dataclass(frozen=True, eq=False)
class CodedPrint:
    pyramid: Pyramid
    mesh: Mesh

    @cached_property
    def shade(self) -> Floats:
        """Each cell's ground, as a share of the brightest beside it."""
        flat = self.pyramid.flatten(self.mesh, 12).reshape(self.mesh.height, 12, self.mesh.width, 12)
        ground = np.quantile(flat[:, 2:-2, :, 2:-2], 0.7, axis=(1, 3)).astype(np.float32) + 1
        near, wide = (cv2.dilate(ground, np.ones((side, side), np.uint8)) for side in (3, 7))
        # Inside a large block there is no paper near.
        return np.asarray(ground / np.where(near < _BLACK * wide, wide, near))

    @cached_property
    def _inks(self) -> Floats:
        """Shape (height, width, side, side), with none in black cells."""
        flat = self.pyramid.flatten(self.mesh, _CELL).astype(np.float32) + 1
        cells = flat.reshape(self.mesh.height, _CELL, self.mesh.width, _CELL).swapaxes(1, 2)
        white = self.shade > _BLACK
        inks = np.zeros_like(cells)
        inks[white] = without_rules(np.array([1 - cell / _paper(cell) for cell in cells[white]]))
        return inks[..., _RIM:-_RIM, _RIM:-_RIM]

    @cached_property
    def _usual(self) -> Box | None:
        """Where most white cells have print, if that is off their middle."""
        if (self.shade > _GREY).sum() < _FEWEST_CELLS:
            return None
        inks = self._inks[self.shade > _GREY]
        (left, right), (top, bottom) = (
            _span(np.quantile(inks.max(axis=axis), 0.4, axis=0)) for axis in (1, 2)
        )
        off_centre = max(abs(top + bottom - inks.shape[1]), abs(left + right - inks.shape[2])) / 2 / _CELL
        is_print = np.median(inks[:, top:bottom, left:right].max(axis=(1, 2))) > _FAINTEST
        return (left, top, right, bottom) if is_print and off_centre > _OFF_CENTRE else None

    @cached_property
    def numbered(self) -> Mask:
        if self._usual is None:
            return np.zeros(self.shade.shape, bool)
        left, top, right, bottom = map(int, self._usual)
        window = self._inks[..., top:bottom, left:right].reshape(*self.shade.shape, -1)
        strength = np.sort(window)[..., -_LEAST_INK:].mean(axis=-1)
        return np.asarray(strength > _BARE_SHARE * np.median(strength[self.shade > _GREY]))

    @cached_property
    def blocks(self) -> Mask:
        return np.asarray((self.shade <= _BLACK) | ((self.shade < _GREY) & ~self.numbered))

    @cached_property
    def is_coded(self) -> bool:
        """Whichever way up it is. Most boards have no blocks, which is quickly seen."""
        if (self.shade < _GREY).mean() < _FEWEST_BLOCKS or not self.numbered.any():
            return False
        return bool(
            self.blocks.mean() > _FEWEST_BLOCKS and self.numbered[~self.blocks].mean() > _NUMBERED_SHARE
        )

    @cached_property
    def _cuttings(self) -> list[tuple[Floats, Floats | None]]:
        _, top, _, bottom = self._usual or (0, 0, 0, 0)
        return [_cut(ink, top, bottom) for ink in self._inks[self.numbered]]

    @cached_property
    def numbers(self) -> Glyphs:
        """Of the numbered cells of an upright board, in one row."""
        return read_patches([number for number, _ in self._cuttings])

    @cached_property
    def lettered(self) -> Mask:
        """The cells that have larger print beside their number."""
        lettered = self.numbered.copy()
        lettered[self.numbered] = [letter is not None for _, letter in self._cuttings]
        return lettered

    @cached_property
    def letters(self) -> Glyphs:
        return read_patches([letter for _, letter in self._cuttings if letter is not None])

    @cached_property
    def rough_numbers(self) -> Glyphs:
        """Some of them, cut out in a way that needs no way up."""
        left, top, right, bottom = self._usual or (0, 0, 0, 0)
        reach = max(right - left, bottom - top) / 3
        rows, columns = (
            slice(max(int(start - reach), 0), int(stop + reach))
            for start, stop in ((top, bottom), (left, right))
        )
        inks = self._inks[self.numbered][:_VOTERS, rows, columns]
        return read_patches([patch(ink, ink_box(ink)) for ink in inks])


def _paper(cell: Floats) -> Floats:
    """With the print wiped out. The edge of a shadow may cross a cell."""
    wiped = cv2.morphologyEx(
        cv2.blur(cell, (3, 3)), cv2.MORPH_CLOSE, np.ones((_CELL // 4 + 1,) * 2, np.uint8)
    )
    return np.asarray(cv2.blur(wiped, (5, 5)))


def _span(profile: Floats) -> tuple[int, int]:
    """The stretch with the most ink."""
    inked = np.flatnonzero(profile >= (profile.min() + profile.max()) / 2)
    spans = np.split(inked, np.flatnonzero(np.diff(inked) > _GAP) + 1)
    fullest = max(spans, key=lambda span: profile[span].sum())
    return int(fullest[0]), int(fullest[-1]) + 1


def _marks(ink: Floats, darkest: float) -> tuple[Floats, Floats]:
    """The number of each pixel's mark, from 1, and the left, top, right and bottom of each mark."""
    smooth = cv2.GaussianBlur(ink, (0, 0), 0.7)
    marked = smooth >= 0.42 * darkest
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked.astype(np.uint8))
    return np.asarray(labels), np.c_[stats[1:, :2], stats[1:, :2] + stats[1:, 2:4]]


def _around(marks: Floats) -> Box:
    return (marks[:, 0].min(), marks[:, 1].min(), marks[:, 2].max(), marks[:, 3].max())


def _cut(ink: Floats, top: float, bottom: float) -> tuple[Floats, Floats | None]:
    """A cell's number, which stands about between these rows, and any letter."""
    height = bottom - top
    labels, marks = _marks(ink, 0.9 * float(ink[int(top) : int(bottom), _RIM:-_RIM].max()))
    heights, off_line = marks[:, 3] - marks[:, 1], np.abs(marks[:, 1] + marks[:, 3] - top - bottom) / 2
    # What is left of a grid line is thin, and lies along the side.
    is_line = (marks[:, 2] <= _RIM) | (marks[:, 0] >= ink.shape[1] - _RIM)
    is_number = ~is_line & (off_line < 0.45 * height) & (heights > 0.3 * height)
    is_letter = ~is_line & ~is_number & (heights > 0.9 * height)

    def alone(chosen: Mask, box: Box) -> Floats:
        others = np.isin(labels, np.flatnonzero(~chosen) + 1).astype(np.uint8)
        return patch(ink * (1 - cv2.dilate(others, np.ones((3, 3), np.uint8))), box)

    number = alone(is_number, _around(marks[is_number]) if is_number.any() else (0, top, len(ink), bottom))
    return number, alone(is_letter, _around(marks[is_letter])) if is_letter.any() else None
