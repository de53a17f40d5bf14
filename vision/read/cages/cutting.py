"""Cuts labels out of the corners of their cells, clear of dashes and of what is left of the lines."""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.network.patches import Box
from vision.read.cages.corners import CELL, CornerPrint

_CLEAR = 3
"""In pixels, from the middle of a line."""
# Ink has this share of the darkness where labels start, which is clear of what is left of a crossing.
_FAINT, _START = 0.3, slice(6, 28)


def stand_clear(print_: CornerPrint) -> bool:
    """Whether the labels stand inside the dashed outlines, and not on them."""
    labelled = print_.undashed.labelled
    whole, undashed = print_.tiles[labelled], print_.undashed.tiles[labelled]
    left, top, _, _ = np.median([box for _, box in cut_out(undashed, signed=False)], axis=0)
    # Every labelled cell has an outline above it and on its left.
    dashes, half = (whole - undashed).mean(axis=0), CELL // 2
    row, column = dashes[:half, half:].sum(axis=1).argmax(), dashes[half:, :half].sum(axis=0).argmax()
    return bool(min(top - row, left - column) >= _CLEAR)


def cut_out(tiles: Floats, signed: bool) -> list[tuple[Floats, Box]]:
    """Every label starts at about one place, so the many settle what a stray mark would spoil for one."""
    tiles = tiles[:, : CELL // 2, : -CELL // 16]
    start, top, _, bottom = np.median([_first_character(tile) for tile in tiles], axis=0)
    return [_label_in(tile, start, top, bottom, signed) for tile in tiles]


def _marks(tile: Floats) -> Floats:
    """The left, top, right and bottom of each piece of ink, from left to right."""
    smooth = cv2.GaussianBlur(tile, (0, 0), 0.6)
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(
        (smooth > _FAINT * smooth[_START, _START].max()).astype(np.uint8)
    )
    # The corner of a dashed outline is as large as a digit, but has no ink in the lower right of its box.
    is_corner = [
        not (pieces[y + height * 2 // 5 : y + height, x + width * 2 // 5 : x + width] == n).any()
        for n, (x, y, width, height, _) in enumerate(stats.tolist())
    ]
    stats = stats[1:][np.logical_not(is_corner[1:])]
    return np.asarray(np.c_[stats[:, :2], stats[:, :2] + stats[:, 2:4]][np.argsort(stats[:, 0])])


def _first_character(tile: Floats) -> Box:
    """The bulkiest mark near the corner."""
    marks = [mark for mark in _marks(tile).tolist() if max(mark[:2]) < CELL // 4]
    left, top, right, bottom = max(
        marks, key=lambda m: min(m[2] - m[0], 6) * (m[3] - m[1]), default=(4, 4, 16, 20)
    )
    return left, top, right, bottom


def _label_in(tile: Floats, start: float, top: float, bottom: float, signed: bool) -> tuple[Floats, Box]:
    left, own_top, right, own_bottom = _first_character(tile)
    height = bottom - top
    shift = float(np.clip((own_top + own_bottom - top - bottom) / 2, -height / 6, height / 6))
    top, bottom = top + shift, bottom + shift
    marks = _marks(tile)
    middles = (marks[:, 1] + marks[:, 3]) / 2
    is_in_line = np.abs(middles - (top + bottom) / 2) < (0.5 if signed else 0.25) * height
    # What is left of an upright line, or a dash of one, is thinner than any 1.
    is_digit = (marks[:, 3] - marks[:, 1] > 0.6 * height) & (marks[:, 2] - marks[:, 0] > 0.15 * height)
    left = min([left, *marks[is_in_line & is_digit & (marks[:, 2] > left - 0.5 * height), 0]])
    for mark in marks[is_in_line & (is_digit | signed)]:
        right = max(right, mark[2]) if mark[0] < right + 0.7 * height else right
    # A heavy line that is taken out takes some of the digit beside it, and a thin sign is faint anyway.
    band = tile[max(round(top + height / 5), 0) : round(bottom - height / 5)].max(axis=0, initial=0)
    is_inked = band > _FAINT * band.max()
    if left - start > 0.4 * height and is_inked[round(start) : int(left)].mean() > 0.5:
        left = start
    while signed and right < len(band) and is_inked[int(right)]:
        right += 1
    alone = np.zeros_like(tile)
    window = np.s_[max(round(top) - 2, 0) : round(bottom) + 2, max(int(left) - 1, 0) : int(right) + 2]
    alone[window] = tile[window]
    return alone, (left, top - 1, right, bottom + 1)
