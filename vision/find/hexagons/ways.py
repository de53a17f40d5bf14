"""Decides which of the twelve ways is up, from the numbers, the caption and the picture as displayed."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.find.hexagons.extent import Extent
from vision.find.hexagons.plane import CORNERS
from vision.find.hexagons.prints import Mark, patches_of
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs
from vision.network.model import read_crops
from vision.orient import MOST_FROM_OTHERS, SURE_ODDS, VOTE_FLOOR, lead, text_odds
from vision.text.page_text import read_captions

RIGHTWARDS = np.exp(-1j * np.pi / 6 * np.arange(12))
"""The ways in which text may run on the plane. With the even ones hexagons have pointed tops."""

# All are log odds. A picture is seldom taken askew, and is more often upright than turned.
AS_DISPLAYED, SQUARE_ON = 1.0, 1.5
MAX_VOTERS = 12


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
        ways.append(own + np.maximum(others - others.max(), -MOST_FROM_OTHERS) + prior)
    return ways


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
    return np.asarray(np.log(reads + VOTE_FLOOR).sum(axis=1))


def _caption_votes(pyramid: Pyramid, extent: Extent, marks: list[Mark], asked: Floats) -> Floats:
    """The way in which words can be read just above the board."""
    meshes = {way: mesh_round(extent, marks, RIGHTWARDS[way]) for way in asked.tolist()}
    votes = np.zeros(len(RIGHTWARDS))
    for way, lines in zip(meshes, read_captions(pyramid, list(meshes.values())), strict=True):
        votes[way] = text_odds(lines)
    return votes
