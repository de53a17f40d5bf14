"""Finds the plain areas that figures stand on, and how much ink lies on them.

Edges decide this, not brightness: a figure can be paler than a shadow, and too large for any local threshold.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Picture

MARGIN = 12
"""Pixels of paper put round a print, whose figure may touch its border."""
# Changes of log brightness per pixel. A shadow's edge stays under the first; pale grey ink passes the second.
_FAINT_EDGE, _PLAIN_EDGE = 0.013, 0.026
# Added before the logarithm, so that noise in the dark makes no edges.
_DARK_LEVEL = 60.0
# A ground with all that stands on it takes this share of the picture.
_LEAST_GROUND = 0.08
_MOST_GROUNDS = 8
_WHITE = 235
_RIPPLES = np.ones((25, 25), np.uint8)
_LEAST_CONTRAST = 0.09


@dataclass(frozen=True, eq=False)
class Ground:
    bare: Mask
    """Where the paper shows."""
    extent: Mask
    """That, and all that it surrounds."""


def with_margin(picture: Picture) -> Picture:
    border = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    colours, counts = np.unique(border, axis=0, return_counts=True)
    # A tightly cropped figure can take most of the border, so white is given the benefit of the doubt.
    paper = colours[np.argmax(counts * np.where(colours.min(axis=1) > _WHITE, 5, 1))].tolist()
    return cv2.copyMakeBorder(picture, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=paper)


def grounds(picture: Picture) -> Iterator[Ground]:
    """The widest first."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((~_edges(picture)).view(np.uint8), connectivity=4)
    spans = stats[:, cv2.CC_STAT_WIDTH] * stats[:, cv2.CC_STAT_HEIGHT]
    spans[0] = 0
    for label in np.argsort(-spans)[:_MOST_GROUNDS]:
        if spans[label] >= _LEAST_GROUND * labels.size:
            bare = labels == label
            # The ripples that JPEG puts round a figure may join it to a line nearby.
            extent = filled(cv2.morphologyEx(bare.view(np.uint8), cv2.MORPH_CLOSE, _RIPPLES) > 0)
            if extent.mean() >= _LEAST_GROUND:
                yield Ground(bare, extent)


def filled(mask: Mask) -> Mask:
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(np.zeros(mask.shape, np.uint8), contours, -1, 1, cv2.FILLED) > 0)


def coverage(picture: Picture, bare: Mask) -> Floats:
    """From 0 on paper to 1 on ink of any colour, passing one half on the ink's edge."""
    paper = _paper(picture, bare)
    pixels = picture.astype(np.float32)
    contrast = _strongest(np.abs(pixels - paper) / (np.maximum(paper, pixels) + _DARK_LEVEL / 3))
    # Measured as a plain difference, so that half way is the middle of a blurred edge.
    difference = cv2.GaussianBlur(_strongest(np.abs(pixels - paper)), (0, 0), 0.6)
    near = np.ones((7, 7), np.uint8)
    inked = cv2.dilate(cv2.blur(contrast, (3, 3)), near) > _LEAST_CONTRAST
    cover = difference / np.maximum(cv2.dilate(difference, near), 1) * inked
    # Pale ink beside dark ink is still ink.
    pale = cv2.erode((contrast > 1.5 * _LEAST_CONTRAST).view(np.uint8), near)
    return np.asarray(np.maximum(cover * ~bare, pale * ~bare), np.float32)


def _strongest(channels: Floats) -> Floats:
    return np.asarray(np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2]))


def _edges(picture: Picture) -> Mask:
    levels = np.log(np.arange(256, dtype=np.float32) + np.float32(_DARK_LEVEL))
    smooth = cv2.GaussianBlur(cv2.LUT(picture, levels), (0, 0), 1.2)
    across, down = (cv2.Sobel(smooth, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    slope = np.sqrt(_strongest(across * across + down * down))
    noise = float(np.median(slope[::4, ::4]))
    faint: Picture = (slope > max(_FAINT_EDGE, 2.8 * noise)).view(np.uint8)
    # The crest of a thin line has no slope.
    faint = cv2.morphologyEx(faint, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    count, numbered = cv2.connectedComponents(faint)
    labels = np.asarray(numbered, np.int32)
    plain = np.zeros(count, bool)
    plain[labels[slope > max(_PLAIN_EDGE, 4.5 * noise)]] = True
    plain[0] = False
    return np.asarray(plain[labels])


def _paper(picture: Picture, bare: Mask) -> Floats:
    """The paper's colour everywhere, carried under the ink from the nearest bare paper."""
    weight = bare.astype(np.float32)
    levels: list[Floats] = [np.dstack([picture * weight[..., None], weight]).astype(np.float32)]
    while max(levels[-1].shape[:2]) > 2:
        levels.append(cv2.pyrDown(levels[-1]))
    finest = min(2, len(levels) - 1)
    colour = levels[-1][..., :3] / np.maximum(levels[-1][..., 3:], 1e-9)
    for level in reversed(levels[finest:-1]):
        colour = (level[..., :3] + 0.02 * cv2.resize(colour, level.shape[1::-1])) / (level[..., 3:] + 0.02)
    return np.asarray(cv2.resize(colour, picture.shape[1::-1]))
