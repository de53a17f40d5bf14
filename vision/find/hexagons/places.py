"""Cuts out what is printed in each hexagon, and in each place round the board, less the rules."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture
from vision.find.hexagons.extent import Extent
from vision.find.hexagons.plane import CORNERS, NORMALS, as_pairs
from vision.input.pyramid import Pyramid

PIXELS = 56
"""Across a cell, and across a cutting."""
POINTS = (np.arange(PIXELS) + 1j * np.arange(PIXELS)[:, None] - (PIXELS - 1) / 2 * (1 + 1j)) / PIXELS
"""Where each pixel of a cutting lies from the centre of its place."""

# Lengths are in cells. No stroke is as wide as this.
_PAPER_WINDOW = 0.34
# From the centre of a place: where a blurred rule may begin, and beyond which all is rule.
_RULE_FROM, _CLEAR_TO = 0.34, 0.45
# Letters nearer than this make a word, words nearer than this a line, and a longer word is no clue.
_LETTER_GAP, _WORD_GAP, _LONGEST_CLUE = 0.2, 0.35, 1.1
_OUTLINE_WIDTH = 0.24
# Letters are darker than this, and than this share of the outline and of the darkest print near them.
_FAINTEST_PROSE, _PROSE_SHARE = 0.08, 0.35


@dataclass(frozen=True, eq=False)
class FlatView:
    grey: Picture
    ink: Floats
    origin: complex
    """The point of the plane at the first pixel."""

    def pixels(self, points: Floats) -> Floats:
        return as_pairs((points - self.origin) * PIXELS)

    def cut(self, layer: Floats, centres: Floats) -> Floats:
        """One cutting for each centre, from a layer of this view."""
        cuttings = [cv2.getRectSubPix(layer, (PIXELS, PIXELS), at) for at in self.pixels(centres).tolist()]
        return np.array(cuttings, np.float32).reshape(-1, PIXELS, PIXELS)


def flat_view(pyramid: Pyramid, extent: Extent, wanted: Mask) -> FlatView:
    corners = as_pairs(extent.centres[wanted])
    first = corners.min(axis=0) - 1
    width, height = np.ceil(corners.max(axis=0) - first + 2).astype(int)
    grey = pyramid.flatten(extent.sheet.mesh_at(complex(*first), 1, height, width), PIXELS)
    window = (round(_PAPER_WINDOW * PIXELS) | 1,) * 2
    closed = cv2.morphologyEx(cv2.GaussianBlur(grey, (0, 0), 1.2), cv2.MORPH_CLOSE, np.ones(window, np.uint8))
    ink = 1 - grey / np.maximum(closed, 1).astype(np.float32)
    return FlatView(grey, ink, complex(*first) + POINTS[0, 0])


def inks_at(view: FlatView, centres: Floats) -> Floats:
    return _without_rules(view.cut(view.ink, centres))


def light_inks_at(view: FlatView, centres: Floats) -> Floats:
    """White print on black cells, as if it were black on white."""
    greys = view.cut(view.grey, centres)
    ground = np.median(greys[:, np.abs(POINTS) < _CLEAR_TO], axis=1)[:, None, None]
    return np.asarray((greys - ground) / max(float(np.quantile(view.grey, 0.7)), 1) * (_depths()[1] < 0.38))


def prose_at(view: FlatView, extent: Extent, centres: Floats) -> Floats:
    """Cuttings that are 1 where print beside the board runs on too far to be a clue, as a caption does."""
    least = _PROSE_SHARE * float(np.median(extent.ink[extent.cells]))
    smooth = cv2.GaussianBlur(view.ink, (0, 0), 1)
    # Print on the back must not join a clue to a caption.
    darkest = cv2.dilate(smooth, np.ones((PIXELS // 2,) * 2, np.uint8))
    marked = (smooth > np.maximum(_PROSE_SHARE * darkest, max(least, _FAINTEST_PROSE))).astype(np.uint8)
    outlines = list(np.round(view.pixels(extent.centres[extent.cells][:, None] + CORNERS)).astype(np.int32))
    cv2.fillPoly(marked, outlines, (0,))
    cv2.polylines(marked, outlines, True, (0,), round(_OUTLINE_WIDTH * PIXELS))
    gap = round(_LETTER_GAP * PIXELS) | 1
    joined = cv2.dilate(marked, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (gap, gap)))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    is_long = stats[:, 2:4].max(axis=1) - gap > _LONGEST_CLUE * PIXELS
    is_long[0] = False
    # A short word is a part of the line that it stands next to.
    gap = round(2 * (_WORD_GAP - _LETTER_GAP) * PIXELS) | 1
    beside_long = cv2.dilate(is_long.astype(np.uint8)[labels], np.ones((gap, gap), np.uint8))
    is_long[labels[(beside_long > 0) & (joined > 0)]] = True
    return view.cut(is_long.astype(np.uint8)[labels], centres)


def _without_rules(inks: Floats) -> Floats:
    """Less what runs along most of a side. A number or an arrow may touch the rules."""
    sides, depths = _depths()
    inks -= np.quantile(inks[:, depths < _RULE_FROM], 0.3, axis=1)[:, None, None]
    bands = np.where((depths > _RULE_FROM) & (depths < _CLEAR_TO), np.round(depths * PIXELS) * 6 + sides, 0)
    for band in np.unique(bands)[1:]:
        inks[:, bands == band] -= np.maximum(np.quantile(inks[:, bands == band], 0.3, axis=1), 0)[:, None]
    return np.asarray(inks * ((depths < _CLEAR_TO) & (np.abs(POINTS) < _CLEAR_TO + 0.02)))


@cache
def _depths() -> tuple[Floats, Floats]:
    """For each pixel of a cutting, the nearest side, and how far the pixel lies towards it."""
    towards = (POINTS[..., None] / NORMALS).real
    return towards.argmax(axis=-1), towards.max(axis=-1)
