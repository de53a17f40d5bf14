"""What is printed on a board of hexagons and round it, before it is known which way is up."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask
from vision.find.hexagons.arrows import find_arrows, without_arrow
from vision.find.hexagons.extent import Extent
from vision.find.hexagons.places import PIXELS, POINTS, FlatView, flat_view, inks_at, light_inks_at, prose_at
from vision.find.hexagons.plane import STEPS, widened
from vision.input.pyramid import Pyramid
from vision.network.patches import ink_box, patch

CLUE_RINGS = 2
"""A clue stands no further than this many places from the board."""
# Print on the back has less than this share of the darkness of print on the front.
SHOW_THROUGH, _SHOW_THROUGH_SPREAD = 0.3, 0.08
FAINTEST_PRINT = 0.07
MIN_CHANCE = 0.01
# In cells: anything smaller is a dot or a speck, and anything further from the centre is left of a rule.
SMALLEST_NUMBER, FURTHEST_STROKE = 0.19, 0.37
# Round the board, a number has its middle within the first of these, and all of it within the second.
FURTHEST_MIDDLE, CLUE_RADIUS = 0.3, 0.42
# The likeness at which a head is as likely as none, and the log odds that a unit of likeness is worth.
EVEN_LIKENESS, ODDS_PER_LIKENESS = 0.74, 50.0
PLAIN_LIKENESS = 0.9
# The log odds against an arrow whose line meets the board only further on, and one whose line misses it.
DISTANT, ASTRAY = 2.0, 8.0
# A number with no arrow is always a doubt.
UNAIMED_CHANCE = 0.9


@dataclass(frozen=True, eq=False)
class Mark:
    """What may be a number."""

    place: tuple[int, int]
    """In the extent's arrays."""
    ink: Floats
    chance: float
    """That it is print at all."""
    aims: Floats | None = None
    """Off the board, the chance that it looks at each neighbour."""
    has_arrow: bool = False


def find_marks(pyramid: Pyramid, extent: Extent) -> list[Mark]:
    around = widened(extent.cells, CLUE_RINGS) & ~extent.cells
    around &= pyramid.holds(extent.sheet.to_pixels(extent.centres))
    view = flat_view(pyramid, extent, extent.cells | around)
    inks = np.zeros((*around.shape, PIXELS, PIXELS), np.float32)
    inks[extent.cells | around] = inks_at(view, extent.centres[extent.cells | around])
    if (black := extent.cells & (extent.black > 0.5)).any():
        light = light_inks_at(view, extent.centres[black])
        # A dark cell may have black print or white.
        inks[black] = light * np.sign(_darkest(light) - _darkest(-light))[:, None, None]
    least = _least_print(inks, extent)
    chances = _print_chances(inks, least)
    marks = [
        Mark((row, column), ink, float(chances[row, column]))
        for row, column in np.argwhere(extent.cells & (chances > MIN_CHANCE)).tolist()
        if (ink := _number_in(inks[row, column])) is not None
    ]
    return marks + _clues_round(view, extent, around & (chances > MIN_CHANCE), inks, least)


def patches_of(marks: Sequence[Mark], rightward: complex) -> list[Floats]:
    """For the network, if text runs along `rightward`."""
    inks = [_turned(mark.ink, rightward) for mark in marks]
    return [patch(ink, ink_box(ink)) for ink in inks]


def _turned(ink: Floats, rightward: complex) -> Floats:
    turn = cv2.getRotationMatrix2D(((PIXELS - 1) / 2,) * 2, float(np.angle(rightward, deg=True)), 1)
    return cv2.warpAffine(ink, turn, (PIXELS, PIXELS), flags=cv2.INTER_CUBIC)


def _darkest(inks: Floats) -> Floats:
    smooth = scipy.ndimage.uniform_filter(inks, 3, axes=(-2, -1))
    return np.asarray(smooth[..., np.abs(POINTS) < FURTHEST_STROKE].max(axis=-1))


def _least_print(inks: Floats, extent: Extent) -> Floats:
    """For each place, the darkness at which ink is as likely to be print as not."""
    # Where the rules are faint, only other numbers show how dark print is.
    numbers = np.sort(_darkest(inks[widened(extent.cells, 1)]))[-2]
    usual = np.maximum(extent.ink, 0.7 * numbers * extent.ink / np.median(extent.ink[extent.cells]))
    return np.asarray(np.maximum(SHOW_THROUGH * usual, FAINTEST_PRINT))


def _print_chances(inks: Floats, least: Floats) -> Floats:
    return np.asarray(
        scipy.special.expit(np.log(np.maximum(_darkest(inks), 1e-3) / least) / _SHOW_THROUGH_SPREAD)
    )


def _number_in(ink: Floats) -> Floats | None:
    """Without what is left of the rules. None if there is too little for a number."""
    smooth = cv2.GaussianBlur(ink, (0, 0), 0.8)
    central = np.abs(POINTS) < FURTHEST_STROKE
    _, labels = cv2.connectedComponents((smooth > 0.35 * smooth[central].max()).astype(np.uint8))
    strokes = (labels > 0) & np.isin(labels, labels[central])
    if not strokes.any() or max(cv2.boundingRect(strokes.astype(np.uint8))[2:]) < SMALLEST_NUMBER * PIXELS:
        return None
    scraps = cv2.dilate(((labels > 0) & ~strokes).astype(np.uint8), np.ones((5, 5), np.uint8))
    return np.asarray(ink * (strokes | (scraps == 0)))


def _is_lone_clue(inks: Floats) -> Mask:
    """A bold letter may look like an arrowhead too, but its word runs on out of the place."""
    arrows = find_arrows(inks)
    is_clue = arrows.likeness.max(axis=1) > PLAIN_LIKENESS
    for at in np.flatnonzero(is_clue):
        rest = without_arrow(inks[at], arrows.heads[at, arrows.likeness[at].argmax()])
        is_clue[at] = rest[np.abs(POINTS) > CLUE_RADIUS].max() < inks[at].max() / 2
    return np.asarray(is_clue)


def _is_central(number: Floats) -> bool:
    """A word that stands nearby reaches only into the edge of a place."""
    left, top, right, bottom = ink_box(number)
    return bool(abs(POINTS[int(top + bottom) // 2, int(left + right) // 2]) < FURTHEST_MIDDLE)


def _clues_round(view: FlatView, extent: Extent, printed: Mask, inks: Floats, least: Floats) -> list[Mark]:
    if not printed.any():
        return []
    prose, adjacent = prose_at(view, extent, extent.centres[printed]), widened(extent.cells, 1)
    # A clue may stand close to a caption or to the edge of the paper, and its arrow still shows what it is.
    prose[adjacent[printed] & _is_lone_clue(inks[printed])] = 0
    inks = inks[printed] * (1 - prose)
    arrows, chances = find_arrows(inks), _print_chances(inks, least[printed])
    marks = []
    for at, (row, column) in enumerate(np.argwhere(printed).tolist()):
        ink, costs = inks[at], _aim_costs(extent.cells, row, column)
        odds = scipy.special.softmax(
            np.r_[ODDS_PER_LIKENESS * (arrows.likeness[at] - EVEN_LIKENESS) - costs, 0]
        )
        has_arrow = bool(odds[-1] < 0.5)
        is_plain = has_arrow and arrows.likeness[at].max() > PLAIN_LIKENESS
        if chances[at] < MIN_CHANCE or not (adjacent[row, column] or is_plain):
            continue
        rest = without_arrow(ink, arrows.heads[at, odds.argmax()]) if has_arrow else ink
        number = _number_in(rest)
        if number is None or not _is_central(number):
            # However unclear its number is, a clue must not go unreported.
            if not (is_plain and adjacent[row, column]):
                continue
            number = rest
        aims = odds[:-1] + odds[-1] * UNAIMED_CHANCE * scipy.special.softmax(-costs)
        marks.append(Mark((row, column), number, float(chances[at]), aims, has_arrow))
    return marks


def _aim_costs(cells: Mask, row: int, column: int) -> Floats:
    """For each way that a clue in this place might look."""
    lines = (row, column) + STEPS[:, None] * np.arange(1, max(cells.shape))[:, None]
    # The rim of the array is never board.
    met = cells[tuple(np.moveaxis(np.clip(lines, 0, np.array(cells.shape) - 1), -1, 0))]
    return np.where(met[:, 0], 0, np.where(met.any(axis=1), DISTANT, ASTRAY))
