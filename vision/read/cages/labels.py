"""Reads the label in the corner of a cage."""

from collections.abc import Sequence
from itertools import product
from math import prod

import cv2
import numpy as np

from vision.arrays import Floats
from vision.network import outputs as out
from vision.network.patches import Box, patch, read_patches
from vision.read.cages.corners import CELL

# The odds on a label that no digits in its cage can make, and on one with no sign among labels with signs.
_IMPOSSIBLE, _UNSIGNED = 1e-4, 0.02
_TRIED = 4
"""Of each digit's likeliest readings."""


def read_labels(tiles: Floats, sizes: Sequence[int], side: int, *, signed: bool) -> list[dict[str, float]]:
    """The chances of each label's texts. `sizes` are the cages', on a board with this many rows."""
    tiles = tiles[:, : CELL // 2, : -CELL // 16]
    top, bottom = np.median([_first_character(tile)[1::2] for tile in tiles], axis=0)
    glyphs = read_patches([_cut_out(tile, top, bottom, signed) for tile in tiles])
    places = [head[0] for head in (glyphs.thousands, glyphs.hundreds, glyphs.tens)]
    signs, sizes = glyphs.operation[0], np.array(sizes)
    if not signed:
        signs = np.broadcast_to(np.equal(out.OPERATIONS, ""), signs.shape)
    elif (sizes > 1).any() and signs[sizes > 1, 0].mean() < 0.5:
        signs = signs * np.where(np.outer(sizes > 1, np.equal(out.OPERATIONS, "")), _UNSIGNED, 1)
    labels = []
    for index, size in enumerate(sizes):
        heads = [*((out.LEADING_DIGITS, each[index]) for each in places), ("0123456789", glyphs.units[0, index, :10])]
        tried = [sorted(zip(chances.tolist(), texts, strict=True))[-_TRIED:] for texts, chances in heads]
        texts = {}
        for *digits, (chance, sign) in product(*tried, zip(signs[index].tolist(), out.OPERATIONS, strict=True)):
            number = "".join(text for _, text in digits)
            # Only the leading places may be empty.
            if all(text for _, text in digits[-len(number) :]) and number[0] != "0":
                odds = 1 if _can_be(int(number), sign if signed else "+", size, side) else _IMPOSSIBLE
                texts[number + sign] = chance * odds * prod(each for each, _ in digits)
        total = sum(texts.values()) + 1e-9
        labels.append({text: chance / total for text, chance in texts.items()})
    return labels


def _can_be(number: int, sign: str, size: int, side: int) -> bool:
    """Whether that many digits up to `side` can give the number by the operation."""
    if size == 1:
        return number <= side
    is_product = number <= side**size and prod(range(1, side + 1)) ** size % number == 0
    ways = {"+": size < number < size * side, "-": number < side, "/": number <= side, "x": is_product}
    return ways.get(sign, any(ways.values()))


def _marks(tile: Floats) -> Floats:
    """The left, top, right and bottom of each piece of ink, from left to right."""
    smooth = cv2.GaussianBlur(tile, (0, 0), 0.6)
    stats = cv2.connectedComponentsWithStats((smooth > 0.4 * smooth[:, : CELL // 3].max()).astype(np.uint8))[2][1:]
    return np.asarray(np.c_[stats[:, :2], stats[:, :2] + stats[:, 2:4]][np.argsort(stats[:, 0])])


def _first_character(tile: Floats) -> Box:
    """The bulkiest mark near the corner."""
    marks = [mark for mark in _marks(tile).tolist() if max(mark[:2]) < CELL // 4]
    left, top, right, bottom = max(marks, key=lambda m: min(m[2] - m[0], 6) * (m[3] - m[1]), default=(4, 4, 16, 20))
    return left, top, right, bottom


def _cut_out(tile: Floats, top: float, bottom: float, signed: bool) -> Floats:
    """Every label stands at about one height, so the many settle what a stray mark would spoil for one."""
    left, own_top, right, own_bottom = _first_character(tile)
    height = bottom - top
    shift = float(np.clip((own_top + own_bottom - top - bottom) / 2, -height / 3, height / 3))
    top, bottom = top + shift, bottom + shift
    marks = _marks(tile)
    middles = (marks[:, 1] + marks[:, 3]) / 2
    is_in_line = np.abs(middles - (top + bottom) / 2) < (0.5 if signed else 0.25) * height
    # What is left of an upright line, or a dash of one, is thinner than any 1.
    is_digit = (marks[:, 3] - marks[:, 1] > 0.6 * height) & (marks[:, 2] - marks[:, 0] > 0.15 * height)
    left = min([left, *marks[is_in_line & is_digit & (marks[:, 2] > left - 0.5 * height), 0]])
    for mark in marks[is_in_line & (is_digit | signed)]:
        right = max(right, mark[2]) if mark[0] < right + 0.7 * height else right
    alone = np.zeros_like(tile)
    window = np.s_[max(round(top) - 2, 0) : round(bottom) + 2, max(int(left) - 1, 0) : int(right) + 2]
    alone[window] = tile[window]
    return patch(alone, (left, top, right, bottom))
