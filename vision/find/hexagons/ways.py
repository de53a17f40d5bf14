"""Decides which of the twelve ways is up, from the numbers, the caption and the picture as displayed."""

import re
from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.find.hexagons.extent import Extent
from vision.find.hexagons.plane import CORNERS
from vision.find.hexagons.prints import Mark, patches_of
from vision.glyphs import outputs
from vision.glyphs.model import read_crops
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.text.captions import CAPTION_CELL_PIXELS, read_captions
from vision.text.lines import cut_lines

RIGHTWARDS = np.exp(-1j * np.pi / 6 * np.arange(12))
"""The ways in which text may run on the plane. With the even ones hexagons have pointed tops."""

# All are log odds. A picture is seldom taken askew, and is more often upright than turned.
AS_DISPLAYED, SQUARE_ON = 1.0, 1.5
SURE_ODDS = 5.0
# For a line of print above the board that is this many cells long. Alone it is never enough to be sure.
LINE_ODDS, LONG_LINE = 3.5, 2.5
# Shorter or stouter lines are bits of the edge of the paper.
SHORTEST_LINE, MIN_LINE_ASPECT = 1.2, 3
# For each letter of the words that can be read in it, up to a limit.
LETTER_ODDS, MAX_LETTERS = 1.5, 8
MAX_FROM_OTHERS = 8.0
MAX_VOTERS = 12
# No single glyph may outvote the rest: a 6 is a 9 upside down.
_VOTE_FLOOR = 0.02


def ways_up(pyramid: Pyramid, boards: Sequence[tuple[Extent, list[Mark]]]) -> list[Floats]:
    """For each board, the log odds of each of `RIGHTWARDS`."""
    votes = [_own_votes(pyramid, extent, marks) for extent, marks in boards]
    shown = [_as_shown(extent) for extent, _ in boards]
    ways = []
    for own, angles in zip(votes, shown, strict=True):
        others = np.zeros(len(RIGHTWARDS))
        for theirs, their_angles in zip(votes, shown, strict=True):
            if theirs is not own:
                others += theirs[np.cos(angles[:, None] - their_angles).argmax(axis=1)]
        prior = AS_DISPLAYED * (np.cos(angles) > np.sqrt(0.5)) + SQUARE_ON * np.cos(4 * angles) / 2
        ways.append(own + np.maximum(others - others.max(), -MAX_FROM_OTHERS) + prior)
    return ways


def lead(odds: Floats) -> float:
    second, best = np.sort(odds)[-2:]
    return float(best - second)


def mesh_round(extent: Extent, marks: Sequence[Mark], rightward: complex) -> Mesh:
    """Upright round the board and the clues beside it, with its top at the top of them."""
    printed = extent.cells.copy()
    for mark in marks:
        printed[mark.place] |= mark.has_arrow
    corners = (extent.centres[printed][:, None] + CORNERS) / rightward
    width, height = (int(np.ceil(np.ptp(values) - 0.2)) for values in (corners.real, corners.imag))
    left = (corners.real.min() + corners.real.max() - width) / 2
    origin = complex(left + 0.5, corners.imag.min() + 0.5)
    return extent.sheet.mesh_at(origin * rightward, rightward, height, width)


def _as_shown(extent: Extent) -> Floats:
    """The angle in the picture of each way."""
    middle = extent.centres[extent.cells].mean()
    steps = extent.sheet.to_pixels(middle + RIGHTWARDS) - extent.sheet.to_pixels(middle - RIGHTWARDS)
    return np.asarray(np.arctan2(steps[:, 1], steps[:, 0]))


def _own_votes(pyramid: Pyramid, extent: Extent, marks: list[Mark]) -> Floats:
    votes = _number_votes([mark for mark in marks if mark.chance > 0.5][:MAX_VOTERS])
    if lead(votes) < 2 * SURE_ODDS:
        asked = np.flatnonzero(votes > votes.max() - 2 * SURE_ODDS)
        votes += _caption_votes(pyramid, extent, marks, asked)
    return votes


def _number_votes(marks: list[Mark]) -> Floats:
    if not marks:
        return np.zeros(len(RIGHTWARDS))
    crops = np.array([patches_of(marks, rightward) for rightward in RIGHTWARDS], np.float32)
    glyphs = read_crops(crops, np.ones(crops.shape[:2], bool), carefully=False)
    turn = glyphs.turn / outputs.TURN_SHARES
    spelling = glyphs.units[..., :10].max(axis=-1) * glyphs.tens.max(axis=-1)
    reads = glyphs.kind[..., outputs.KINDS.index(outputs.TEXT)] * spelling * turn[..., 0] / turn.sum(axis=-1)
    return np.asarray(np.log(reads + _VOTE_FLOOR).sum(axis=1))


def _caption_votes(pyramid: Pyramid, extent: Extent, marks: list[Mark], asked: Floats) -> Floats:
    """A line of print beside the board is most likely above it, and its words, either way up, settle that."""
    votes = np.zeros(len(RIGHTWARDS))
    ways, meshes = [], []
    for way in asked.tolist():
        mesh = mesh_round(extent, marks, RIGHTWARDS[way])
        strip = mesh.padded(1, top=1).part(slice(0, 2), slice(0, mesh.width + 2))
        if length := _longest_line(pyramid, strip):
            votes[way] = LINE_ODDS * min(length / LONG_LINE, 1)
            ways += [way, (way + len(RIGHTWARDS) // 2) % len(RIGHTWARDS)]
            meshes += [mesh, strip.turned(2).padded(1).part(slice(3, 4), slice(2, mesh.width + 2))]
    for way, lines in zip(ways, read_captions(pyramid, meshes, min_confidence=0.7), strict=True):
        letters = sum(len(word) for line in lines for word in re.findall("[A-Za-z]{3,}", line.text))
        votes[way] += LETTER_ODDS * min(letters, MAX_LETTERS)
    return votes


def _longest_line(pyramid: Pyramid, strip: Mesh) -> float:
    """The length in cells of what looks like text in the strip, whether or not it can be read."""
    cuttings = cut_lines(pyramid.flatten(strip, CAPTION_CELL_PIXELS), CAPTION_CELL_PIXELS)
    lengths = [
        (right - left) / CAPTION_CELL_PIXELS
        for left, top, right, bottom in (cutting.box for cutting in cuttings)
        if top > 0
        and right - left > max(MIN_LINE_ASPECT * (bottom - top), SHORTEST_LINE * CAPTION_CELL_PIXELS)
    ]
    return max(lengths, default=0)
