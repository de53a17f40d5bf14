"""Reads the shapes that are drawn with strokes beside a board, at any scale and in any order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, product

import cv2
import numpy as np
import scipy

from solver.puzzle.doubt import Doubt
from solver.puzzle.puzzle import EMPTY, Entry
from solver.puzzle.stroke_shapes import SEVEN_SEGMENTS, Shape, extent_of, parts_of, shape_entry, shape_of
from solver.puzzle.strokes import Step
from vision.arrays import Floats, Mask, Picture
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round, reading_order

# In cells. Counts and captions are smaller than a shape.
REACH, FURTHEST, SMALLEST, LARGEST = 13, 5.0, 0.66, 4.5
CELL_PIXELS = 36
# Each is a share of the darkest ink within so many cells, and a gap to close. The second drops a grid that
# is ruled behind the shapes, and the third joins the separate segments of a display's digits.
LOOKS = ((0.45, 0.6, 0.0), (0.68, 2.0, 0.0), (0.45, 0.6, 0.25))
# In heights: between neighbours in a bank and in one row of it, and between the sizes of two shapes.
SHAPE_GAP, ROW_GAP, SAME_SIZE = 1.6, 1.1, 1.6
# Factors by which a plain shape may differ from most, in height, thickness and darkness.
USUAL = (1.25, 1.5, 1.4)
# How many strokes high most shapes of a bank are. Nearly any letter would pass for a shape of one.
ROWS, WIDEST = (2, 3, 4), 8
# In strokes: how far ink may stray from a shape that is sure, and from one that is read at all.
SURE, FITS = 0.13, 0.2
THICKEST, MOST_OBLONG = 0.42, 1.7
# Far from the board, curled paper leaves the view askew.
SHEARS = np.array([[[1, a], [b, 1]] for a, b in ((0, 0), (0, -0.12), (0, 0.12), (-0.2, 0), (0.2, 0))])
_ALONG = np.linspace(0, 1, 9)
_MOST_POINTS, _ROUNDS = 400, 3
UNSURE = 0.6
NONE_FOUND = "No digits were found beside the board, so the ten seven-segment ones were taken."


@dataclass(frozen=True, eq=False)
class _Mark:
    """Joined ink, in pixels."""

    box: Floats
    points: Floats
    """Down and across."""
    thickness: float
    darkness: float

    @property
    def height(self) -> float:
        return float(self.box[3] - self.box[1] - self.thickness)


@dataclass(frozen=True, eq=False)
class _Bank:
    shapes: list[tuple[Shape, float]]
    """In reading order, each with how far the ink strays from it."""
    box: Floats
    unit: float
    missed: int

    @property
    def sure(self) -> int:
        return sum(error < SURE for _, error in self.shapes)

    @property
    def merit(self) -> float:
        """The length of line that it surely accounts for."""
        return self.unit * sum(len(shape) for shape, error in self.shapes if error < SURE)


def read_stroke_shapes(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    view = look_round(pyramid, mesh, others, REACH, CELL_PIXELS)
    banks: list[_Bank] = []
    for share, within, gap in LOOKS:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(gap * view.cell) | 1,) * 2)
        printed = cv2.morphologyEx(view.printed(share, within), cv2.MORPH_CLOSE, disc)
        for bank in _banks(view, printed):
            rivals = [kept for kept in banks if not np.any(gaps(bank.box[None], kept.box[None]))]
            # An earlier look stands, unless this one reads more or joins what that left in parts.
            if bank.merit > (0.95 if rivals[1:] else 1.05) * sum(rival.merit for rival in rivals):
                banks = [*(kept for kept in banks if kept not in rivals), bank]
    chosen = view.own([bank.box for bank in banks], FURTHEST)
    return BankReading(advice=(NONE_FOUND,)) if chosen is None else _reading(view, banks[chosen], key)


def _reading(view: Surroundings, bank: _Bank, key: str) -> BankReading:
    entries = [shape_entry(shape) for shape, _ in bank.shapes]
    advice = ["Some marks among the digits could not be read. Check the digits."] * bool(bank.missed)
    if view.is_cut(bank.box, 0.3):
        advice.append("The digits run to the edge of the picture, so some may be missing.")
    doubts = []
    for number, (entry, (shape, error)) in enumerate(zip(entries, bank.shapes, strict=True)):
        absent = [digit for digit in SEVEN_SEGMENTS if digit not in entries]
        rivals = [*(digit for digit in absent if len(shape_of(digit) ^ shape) == 1), EMPTY] * (error > SURE)
        rivals += [f"{entry} {digit}" for digit in absent if advice and number == len(entries) - 1]
        if rivals:
            alternatives = tuple((rival, (1 - UNSURE) / len(rivals)) for rival in rivals)
            doubts.append(Doubt(Entry(key, number), entry, UNSURE, alternatives))
    return BankReading({key: tuple(entries)}, tuple(doubts), tuple(advice))


def _banks(view: Surroundings, printed: Picture) -> Iterator[_Bank]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(printed)
    is_long = stats[:, 2:4].max(axis=1) > LARGEST * view.cell
    # A frame or the edge of the sheet ends a bank.
    barriers = is_long[labels] & (labels > 0)
    chosen = np.flatnonzero(~is_long & (stats[:, 3] > SMALLEST * view.cell)).tolist()
    marks = [_mark(view.ink, labels, label, stats[label]) for label in chosen if label]
    if not marks:
        return
    boxes = np.array([mark.box for mark in marks])
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    linked = (np.hypot(*gaps(boxes, boxes)) < SHAPE_GAP * sizes) & (sizes[:, None] < SAME_SIZE * sizes)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    for first, second in np.argwhere(np.triu(linked, 1)):
        columns, rows = np.linspace(middles[first], middles[second], 4 * view.cell).astype(int).T
        linked[first, second] = not barriers[rows, columns].any()
    for members in groups(linked & linked.T):
        ordered = [marks[members[at]] for row in reading_order(boxes[members]) for at in row]
        if ordered[1:] and (bank := _bank(ordered, view.cell)):
            yield bank


def _mark(ink: Floats, labels: Floats, label: int, stats: Floats) -> _Mark:
    left, top, width, height, area = stats.tolist()
    own = np.pad(labels[top : top + height, left : left + width] == label, 1).astype(np.uint8)
    outlines, _ = cv2.findContours(own, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    thickness = 2 * area / sum(cv2.arcLength(each, True) + 4 for each in outlines)
    points = np.random.default_rng(0).permutation(np.argwhere(own))[:_MOST_POINTS]
    darkness = float(np.median(ink[points[:, 0] + top - 1, points[:, 1] + left - 1]))
    box = np.array([left, top, left + width, top + height], float)
    return _Mark(box, points.astype(float), thickness, darkness)


def _bank(marks: Sequence[_Mark], cell: int) -> _Bank | None:
    """A stroke is as long as will fit the marks, or one cell if they are drawn at the board's own scale."""
    height = float(np.median([mark.height for mark in marks]))
    boxes = np.array([mark.box for mark in marks])
    sizes = np.log([(mark.height, mark.thickness, mark.darkness + 1e-3) for mark in marks])
    is_usual = (np.abs(sizes - np.median(sizes, axis=0)) < np.log(USUAL)).all(axis=1)
    banks: list[_Bank] = []
    for rows in sorted(ROWS, key=lambda rows: abs(height / rows / cell - 1) > 0.1):
        # Perspective that the board did not show changes the scale from one end of a bank to the other.
        counts = [max(round(rows * mark.height / height), 1) for mark in marks]
        fits = [_fit(mark, count) for mark, count in zip(marks, counts, strict=True)]
        is_plain = is_usual & np.array([error < SURE and all(extent_of(shape)) for shape, error in fits])
        own = np.flatnonzero(is_plain | _in_line(boxes, boxes[is_plain], height)).tolist()
        read = [at for at in own if fits[at][1] < FITS]
        if is_plain.any() and sum(fits[at][1] < SURE for at in own) > max(len(own) / 2, 1):
            banks.append(
                _Bank([fits[at] for at in read], box_round(boxes[read]), height / rows, len(own) - len(read))
            )
            if banks[-1].sure == len(marks):
                break
    return max(banks, key=lambda bank: bank.sure + len(bank.shapes), default=None)


def _in_line(boxes: Floats, plain: Floats, height: float) -> Mask:
    """Any scratch passes for a 1 or a spoilt digit, so those count only in a row with a plain shape."""
    is_level = ((boxes[:, None, 1::2] - plain[:, 1::2]) * (-1, 1) < 0.3 * height).all(axis=-1)
    return np.asarray((is_level & (gaps(boxes, plain)[0] < ROW_GAP * height)).any(axis=1))


def _fit(mark: _Mark, rows: int) -> tuple[Shape, float]:
    """The shape of this height that is nearest to the mark, and how far they are apart, in strokes."""
    best: tuple[Shape, float] = frozenset(), np.inf
    unit = mark.height / rows
    if mark.thickness > THICKEST * unit:
        return best
    width = (mark.box[2] - mark.box[0] - mark.thickness) / unit
    # Curl may widen a shape to nearly twice, and few are really so wide.
    columns = 1 if 1 < width < 1.8 else round(width)
    if columns > WIDEST or columns > MOST_OBLONG * max(width, 0):
        return best
    for shear in SHEARS:
        points = mark.points @ shear.T
        low, high = points.min(axis=0), points.max(axis=0)
        span = np.maximum(high - low + 1 - mark.thickness, 1)
        units = np.array([span[0] / rows, span[1] / columns if columns else unit])
        places = (points - (low + high) / 2) / units + (rows / 2, columns / 2)
        if abs(np.log(units[0] / units[1])) > np.log(MOST_OBLONG):
            continue
        best = min(
            best, _traced(places, rows, columns, mark.thickness / units.mean()), key=lambda fit: fit[1]
        )
        if best[1] < SURE:
            break
    return best


def _traced(places: Floats, rows: int, columns: int, thickness: float) -> tuple[Shape, float]:
    """`places` are points of ink on a lattice of this size, which is moved to fit them better."""
    strokes, samples = _lattice(rows, columns)
    for _ in range(_ROUNDS):
        apart = scipy.spatial.distance.cdist(samples.reshape(-1, 2), places).reshape(*samples.shape[:2], -1)
        bare = apart.min(axis=-1)
        # Only its middle tells a stroke from those that meet it.
        lack = bare[:, 2:-2].max(axis=1)
        # Of the two diagonals of a cell, one at most is drawn, though the other meets ink all along a Z.
        crossing = (samples[:, None, 4] == samples[:, 4]).all(axis=-1)
        inked = (lack < FITS) & ~(crossing & (lack < lack[:, None])).any(axis=1)
        shape = frozenset(compress(strokes, inked))
        if len(parts_of(shape)) != 1 or crossing[inked][:, inked].sum() > len(shape):
            return shape, np.inf
        own = apart[inked].reshape(-1, len(places))
        nearest = samples[inked].reshape(-1, 2)[own.argmin(axis=0)]
        terms = np.c_[nearest - nearest.mean(axis=0), np.ones(len(places))]
        places = places - terms @ np.linalg.lstsq(terms, places - nearest)[0]
    stray = np.quantile(own.min(axis=0), 0.99) - thickness / 2
    return shape, float(max(stray, bare[inked][:, 1:-1].max()))


@cache
def _lattice(rows: int, columns: int) -> tuple[list[Step], Floats]:
    """Every stroke that a shape of this size may have, and points along each."""
    corners = list(product(range(rows + 1), range(columns + 1)))
    strokes = [(a, b) for a in corners for b in corners if a < b and max(b[0] - a[0], abs(b[1] - a[1])) == 1]
    ends = np.array(strokes, np.float32)
    return strokes, ends[:, :1] + _ALONG[:, None].astype(np.float32) * (ends[:, 1:] - ends[:, :1])
