"""Gathers the letters in a view into phrases, and cuts each out for Tesseract."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Mask, Picture
from vision.flat import box_round
from vision.text.lists.view import View

# In cells.
_MIN_HEIGHT, _MAX_HEIGHT = 0.11, 1.3
_FAINTEST = 0.06
_SHARE_OF_NEARBY = 0.42
# Glare leaves print more than this share of its darkness, and show-through has less.
_FROM_THE_BACK = 0.42
# In letter heights. A typewriter's space is the widest gap within an entry.
_WIDEST_SPACE, _NARROWEST_GUTTER = 1.45, 0.75
_MAX_LETTERS = 6000
MAX_PHRASES = 400


@dataclass(frozen=True, eq=False)
class Phrase:
    letters: Floats
    """Left, top, right and bottom of each piece of ink, from left to right."""

    @cached_property
    def box(self) -> Floats:
        return box_round(self.letters)

    @cached_property
    def height(self) -> float:
        # A page of grain has thousands of phrases, and `np.quantile` takes ten times as long.
        heights = np.sort(self.letters[:, 3] - self.letters[:, 1])
        return float(np.interp(0.8 * (len(heights) - 1), np.arange(len(heights)), heights))

    @cached_property
    def gaps(self) -> Floats:
        """Before each piece but the first."""
        return np.asarray(self.letters[1:, 0] - np.maximum.accumulate(self.letters[:-1, 2]))


def find_phrases(view: View, boards: Sequence[Floats], narrowest: float = 1.1) -> list[Phrase]:
    """Runs of letters outside the boxes of `boards`, the nearest to the first board first.

    Each is more than `narrowest` times as wide as its letters are high.
    """
    letters = _letters(view, boards)
    if len(letters) < 2:
        return []
    phrases = _without_bullets(view, _parted_at_gutters(_joined(letters)))
    phrases = [phrase for phrase in phrases if phrase.box[2] - phrase.box[0] > narrowest * phrase.height]
    return sorted(phrases, key=lambda phrase: apart(phrase.box, boards[0]))[:MAX_PHRASES]


def apart(box: Floats, other: Floats) -> float:
    return float(np.linalg.norm(np.maximum(np.maximum(box[:2] - other[2:], other[:2] - box[2:]), 0)))


def shows_through(view: View, phrases: Sequence[Phrase]) -> Mask:
    """Which are so much fainter than the others that they are printed on the back of the page."""
    darkness = np.array(
        [np.quantile(view.ink[p.box[1] : p.box[3], p.box[0] : p.box[2]], 0.95) for p in phrases]
    )
    return np.asarray(darkness < _FROM_THE_BACK * np.quantile(darkness, 0.75) if phrases else [], bool)


def cutting(view: View, phrase: Phrase, pixels: int, sharpening: float) -> Picture:
    """The phrase alone, black on white, with letters `pixels` high."""
    above, aside = round(0.3 * phrase.height), max(2, round(0.15 * phrase.height))
    left, top, right, bottom = phrase.box
    line = view.ink[max(top - above, 0) : bottom + above, max(left - aside, 0) : right + aside]
    scale = pixels / phrase.height
    way = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    line = cv2.resize(line, None, fx=scale, fy=scale, interpolation=way)
    line = line + sharpening * (line - cv2.GaussianBlur(line, (0, 0), pixels / 12))
    paper, darkest = np.quantile(line, (0.4, 0.98))
    grey = 255 - 255 * np.clip((line - paper) / max(darkest - paper, 1e-3), 0, 1)
    return np.asarray(np.pad(grey.astype(np.uint8), ((6,), (14,)), constant_values=255))


def _letters(view: View, boards: Sequence[Floats]) -> Floats:
    nearby = cv2.dilate(view.ink, np.ones((int(view.cell / 3) | 1,) * 2, np.uint8))
    inked = view.ink > np.maximum(_SHARE_OF_NEARBY * nearby, max(_FAINTEST, 1.5 * view.grain))
    stats = cv2.connectedComponentsWithStats(inked.view(np.uint8))[2][1:]
    width, height = stats[:, 2], stats[:, 3]
    boxes = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
    kept = (height > _MIN_HEIGHT * view.cell) & (height < _MAX_HEIGHT * view.cell) & (width < 14 * height)
    kept &= stats[:, 4] > 0.13 * width * height
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    for board in boards:
        kept &= ~((middles > board[:2]) & (middles < board[2:])).all(axis=1)
    return np.asarray(boxes[kept][np.argsort(-stats[kept, 4])[:_MAX_LETTERS]])


def _joined(letters: Floats) -> list[Phrase]:
    left, top, right, bottom = letters.T
    height, middle = bottom - top, (top + bottom) / 2
    # Stretching the page downward makes a letter's nearest neighbours those on its own line.
    starts, ends = np.c_[left, 3 * middle], np.c_[right, 3 * middle]
    others = scipy.spatial.KDTree(starts).query(ends, min(6, len(letters)))[1]
    own = np.broadcast_to(np.arange(len(letters))[:, None], others.shape)
    taller, shorter = np.maximum(height[own], height[others]), np.minimum(height[own], height[others])
    shared = np.minimum(bottom[own], bottom[others]) - np.maximum(top[own], top[others])
    gap = np.maximum(left[others] - right[own], left[own] - right[others])
    linked = (shared > 0.55 * shorter) & (taller < 2.1 * shorter) & (gap < _WIDEST_SPACE * taller)
    graph = scipy.sparse.coo_matrix(
        (np.ones(linked.sum()), (own[linked], others[linked])), (len(letters),) * 2
    )
    labels = scipy.sparse.csgraph.connected_components(graph, directed=False)[1]
    order = np.lexsort((left, labels))
    return [Phrase(part) for part in np.split(letters[order], np.flatnonzero(np.diff(labels[order])) + 1)]


def _parted_at_gutters(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A long entry may come within a space of the next column, which the lines above and below show."""
    starts = np.array([phrase.letters[0] for phrase in phrases if len(phrase.letters) > 1]).reshape(-1, 4)
    parted = []
    for phrase in phrases:
        cuts = []
        for n in np.flatnonzero(phrase.gaps > _NARROWEST_GUTTER * phrase.height) + 1:
            across, down = np.abs(starts[:, :2] - phrase.letters[n, :2]).T / phrase.height
            if ((across < 0.35) & (down < 7)).sum() >= 2:
                cuts.append(n)
        parted += [Phrase(part) for part in np.split(phrase.letters, cuts)]
    return parted


def _without_bullets(view: View, phrases: Sequence[Phrase]) -> list[Phrase]:
    """Tesseract reads a ring or a box to tick as an O. A bullet starts every line of its column."""
    long = [phrase for phrase in phrases if len(phrase.letters) > 1]
    firsts = np.array([phrase.letters[0] for phrase in long]).reshape(-1, 4)
    round_or_square = np.array([_may_be_bullet(view, phrase) for phrase in long], bool)
    bare = []
    for phrase, first, may_be in zip(long, firsts, round_or_square, strict=True):
        across, down = np.abs(firsts[:, :2] - first[:2]).T / phrase.height
        column = round_or_square[(across < 0.7) & (down < 12)]
        bulleted = may_be and column.mean() > 0.7 and column.sum() >= 2 and round_or_square.sum() >= 4
        bare.append(Phrase(phrase.letters[1:]) if bulleted else phrase)
    return bare + [phrase for phrase in phrases if len(phrase.letters) == 1]


def _may_be_bullet(view: View, phrase: Phrase) -> bool:
    left, top, right, bottom = phrase.letters[0]
    if not 0.75 < (right - left) / (bottom - top) < 1.33 or phrase.gaps[0] < np.median(phrase.gaps):
        return False
    shape = cv2.resize(view.ink[top:bottom, left:right], (8, 8), interpolation=cv2.INTER_AREA)
    return bool(np.abs(shape - np.rot90(shape)).sum() < 0.35 * shape.sum())
