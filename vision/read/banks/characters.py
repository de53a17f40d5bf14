"""Finds single characters round a board, wherever they stand, and reads them with the network."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Floats, Mask
from vision.network import outputs
from vision.network.patches import ink_box, patch, read_patches
from vision.read.banks.surroundings import Surroundings
from vision.read.tokens import characters

# In cells.
MIN_HEIGHT, MAX_HEIGHT = 0.16, 1.0
LETTER_WIDTH = 0.95
"""In heights."""
# A dash keeps between these levels of the characters beside it.
DASH_TOP, DASH_BOTTOM = 0.27, 0.8


def find_characters(view: Surroundings, share: float = 0.44) -> Floats:
    """The boxes of marks as high as text. Characters that blur has joined to a dash are parted."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(view.printed(share, within=0.2))
    starts, ends = stats[1:, :2], stats[1:, :2] + stats[1:, 2:4]
    is_tall = stats[1:, 3] >= MIN_HEIGHT * view.cell
    boxes = []
    for label, (left, top, width, height, _) in enumerate(stats.tolist()):
        if label and MIN_HEIGHT <= height / view.cell <= MAX_HEIGHT and width < 7 * height:
            inside = ((starts > (left, top)) & (ends < (left + width, top + height))).all(axis=1)
            if (inside & is_tall).any():  # A frame round the text.
                continue
            mark = labels[top : top + height, left : left + width] == label
            boxes += [np.add(box, (left, top, left, top)) for box in _parted(mark)]
    return np.array(boxes, float).reshape(-1, 4)


def _parted(mark: Mask) -> list[tuple[int, int, int, int]]:
    height, width = mark.shape
    # The bar of an H is no dash.
    if width < 1.1 * height:
        return [(0, 0, width, height)]
    tall = mark[: round(DASH_TOP * height)].any(axis=0) | mark[round(DASH_BOTTOM * height) :].any(axis=0)
    columns = np.flatnonzero(tall)
    boxes = []
    for run in np.split(columns, np.flatnonzero(np.diff(columns) > 0.3 * height) + 1):
        left, right = max(int(run[0]) - 1, 0), min(int(run[-1]) + 2, width)
        rows = np.flatnonzero(mark[:, left:right].any(axis=1))
        top, bottom = int(rows[0]), int(rows[-1]) + 1
        cuts = _joints(mark[top:bottom, left:right])
        boxes += [(left + start, top, left + stop, bottom) for start, stop in pairwise(cuts)]
    return boxes


def _joints(word: Mask) -> list[int]:
    """The columns between which the letters of a word lie, taking them to be about equally wide."""
    height, width = word.shape
    count = round(width / height / LETTER_WIDTH) if width > 1.3 * height else 1
    columns, thickness = np.arange(width), word.sum(axis=0)
    inner = [int((thickness + np.abs(columns - width * n / count)).argmin()) for n in range(1, count)]
    return sorted({0, *inner, width})


def has_dash(ink: Floats, before: Floats, after: Floats) -> bool:
    """Whether a hyphen, a dash or a tilde stands between two characters."""
    top, bottom = round((before[1] + after[1]) / 2), round((before[3] + after[3]) / 2)
    left, right, height = int(before[2]), int(after[0]), bottom - top
    if right - left < 0.25 * height:
        return False
    inset = round(0.25 * (right - left))
    levels = ink[top:bottom, left + inset : right - inset].mean(axis=1)
    upper, lower = round(DASH_TOP * height), round(DASH_BOTTOM * height)
    beyond = max(levels[: max(upper - 1, 1)].mean(), levels[min(lower + 1, height - 1) :].mean())
    return bool(levels[upper:lower].max() - beyond > 0.2 * cut(ink, before).max())


def cut(ink: Floats, box: Floats, margin: int = 0) -> Floats:
    left, top, right, bottom = np.round(box).astype(int).tolist()
    return ink[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]


def read_characters(ink: Floats, boxes: Sequence[Floats] | Floats) -> Floats:
    """For each box, the chance of each of `outputs.LAST_CHARACTERS`. Its neighbours are wiped first."""
    inks = [cut(ink, box, max(1, round(0.08 * (box[3] - box[1])))) for box in boxes]
    inks = [np.maximum(own - np.quantile(own, 0.1), 0) for own in inks]
    return lone_characters([patch(own, ink_box(own)) for own in inks])


def lone_characters(patches: Sequence[Floats]) -> Floats:
    glyphs = read_patches(patches)
    return np.asarray(characters(glyphs)[0] * (glyphs.chance(outputs.TEXT) * glyphs.tens[..., 0]).T)
