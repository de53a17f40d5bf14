"""Reads rows of digits beside a board, whether they stand bare or in boxes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from solver.puzzle.places import Entry
from vision.arrays import Floats
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.outputs import LAST_CHARACTERS
from vision.read.banks.characters import MAX_HEIGHT, MIN_HEIGHT, cut, read_characters
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round, reading_order
from vision.read.doubts import doubt_among
from vision.read.tokens import FOREIGN_PRIOR

# In cells. No stroke of a digit is as long as the shortest side of a box.
_CELL_PIXELS, _FURTHEST, _SHORTEST_LINE = 56, 4, 0.66
# In heights: the pitch of digits that are set close, and the widest that one is.
_DIGIT_PITCH, _WIDEST_DIGIT = 0.78, 1.15
_DIGIT_SHARE = 0.75
# Of the usual digit's darkness. Show-through is paler.
_FAINT = 0.4
_TWINS = {0: "O", 1: "I"}


def read_strings(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    view = look_round(pyramid, mesh, others, 3 * max(mesh.height, mesh.width) + 2, _CELL_PIXELS)
    ink, boxes = _characters(view)
    # Each string holds three lines of the board.
    shortest = 3 * min(mesh.height, mesh.width) - 1
    # Widened, so that a digit that was missed does not part its row.
    wider = boxes + np.outer(boxes[:, 3] - boxes[:, 1], (-0.6, 0, 0.6, 0))
    rows = [_alike(boxes[row]) for row in reading_order(wider)] if len(boxes) else []
    rows = [_completed(ink, row) for row in rows if len(row) > shortest / 2 + 1]
    read = [(row, _digits(read_characters(ink, row))) for row in rows if len(row) >= shortest]
    read = [(row, own) for row, own in read if (own.max(axis=1) > 0.9).mean() > _DIGIT_SHARE]
    if not read:
        return BankReading()
    spans, height = (
        np.array([box_round(row) for row, _ in read]),
        np.median(read[0][0][:, 3] - read[0][0][:, 1]),
    )
    lists = groups(np.hypot(*gaps(spans, spans)) < 4 * height)
    if (chosen := view.own([box_round(spans[each]) for each in lists], _FURTHEST)) is None:
        return BankReading()
    readings = [_spellings(read[index][1]) for index in lists[chosen]]
    doubts = (doubt_among(Entry(key, number), each) for number, each in enumerate(readings))
    return BankReading({key: tuple(next(iter(each)) for each in readings)}, tuple(filter(None, doubts)))


def _characters(view: Surroundings) -> tuple[Floats, Floats]:
    """The ink without the lines of any boxes, and the marks in it that are as high as text."""
    length = round(_SHORTEST_LINE * view.cell) | 1
    # Lines bend with the paper, so each may stray by a pixel.
    lines = [
        cv2.morphologyEx(
            cv2.dilate(view.ink, np.ones(play, np.uint8)), cv2.MORPH_OPEN, np.ones(along, np.uint8)
        )
        for play, along in (((3, 1), (1, length)), ((1, 3), (length, 1)))
    ]
    ink = np.maximum(view.ink - np.maximum(*lines), 0)
    printed = replace(view, ink=ink).printed(0.42, within=0.35)
    # Hairlines fade, and leave a digit in pieces one above another.
    printed = cv2.morphologyEx(printed, cv2.MORPH_CLOSE, np.ones((view.cell // 14 | 1, 1), np.uint8))
    boxes = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(printed)[2][1:].tolist():
        if MIN_HEIGHT <= height / view.cell <= MAX_HEIGHT:
            count = max(round(width / height / _DIGIT_PITCH), 2) if width > _WIDEST_DIGIT * height else 1
            cuts = np.linspace(left, left + width, count + 1)
            boxes += [(start, top, end, top + height) for start, end in pairwise(cuts)]
    return ink, np.array(boxes, float).reshape(-1, 4)


def _alike(row: Floats) -> Floats:
    """Without what is left of the lines."""
    heights = row[:, 3] - row[:, 1]
    return np.asarray(row[np.abs(np.log(heights / np.median(heights))) < np.log(1.4)])


def _completed(ink: Floats, row: Floats) -> Floats:
    """Digits are evenly spaced, so ink in a gap between them, or just beyond either end, is one more."""
    middles, half = (row[:, :2] + row[:, 2:]) / 2, np.quantile(row[:, 2:] - row[:, :2], 0.7, axis=0) / 2
    steps = np.diff(middles, axis=0)
    pitch = np.median(steps, axis=0)
    places = [middles[0] - pitch, middles[-1] + pitch]
    for start, step in zip(middles, steps, strict=False):
        count = round(step[0] / max(pitch[0], 1))
        places += [start + step * n / count for n in range(1, count)]

    def amount(box: Floats) -> float:
        return float(np.quantile(own, 0.85)) if (own := cut(ink, box)).size else 0.0

    usual = np.median(list(map(amount, row)))
    more = [box for place in places if amount(box := np.r_[place - half, place + half]) > _FAINT * usual]
    boxes = np.array(sorted([*row, *more], key=lambda box: box[0]))
    # And a mark with empty places before it is other print.
    return max(np.split(boxes, np.flatnonzero(np.diff(boxes[:, 0]) > 2.5 * pitch[0]) + 1), key=len)


def _digits(characters: Floats) -> Floats:
    digits = characters[:, :10] + 1e-9
    for digit, twin in _TWINS.items():
        digits[:, digit] += characters[:, LAST_CHARACTERS.index(twin)]
    total = digits.sum(axis=1, keepdims=True)
    return np.asarray(digits / (total + FOREIGN_PRIOR * np.maximum(1 - total, 0)))


def _spellings(chances: Floats) -> dict[str, float]:
    """The likeliest string first, and then those that differ from it in one digit."""
    best, sure = "".join(map(str, chances.argmax(axis=1))), chances.max(axis=1)
    spellings = {best: float(sure.min())}
    for place, digit in np.ndindex(chances.shape):
        spellings.setdefault(
            f"{best[:place]}{digit}{best[place + 1 :]}", min(float(chances[place, digit]), float(sure.min()))
        )
    return spellings
