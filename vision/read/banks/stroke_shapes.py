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
from vision.arrays import Floats, Picture
from vision.flat import box_round, gaps, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.banks.characters import cut
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import Surroundings, look_round, reading_order

# In cells. Counts and captions are smaller than a shape.
REACH, FURTHEST, SMALLEST, LARGEST = 13, 5.0, 0.66, 4.5
CELL_PIXELS = 36
# Each is a share of the darkest ink near by, and a gap in cells to close. A higher share drops a grid that
# is ruled behind the shapes, and closing joins the separate segments of a display's digits.
LOOKS = ((0.45, 0.0), (0.68, 0.0), (0.45, 0.25))
# In heights: between neighbours in a bank, and between the sizes of two shapes.
SHAPE_GAP, SAME_SIZE = 1.6, 1.6
# The table beyond the sheet is darker than the paper by more than this factor.
SAME_PAPER = 1.35
MOST_ROWS = 4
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
        """The length of line that it accounts for."""
        return self.unit * sum(len(shape) for shape, _ in self.shapes)


def read_stroke_shapes(pyramid: Pyramid, mesh: Mesh, others: Sequence[Mesh], key: str) -> BankReading:
    view = look_round(pyramid, mesh, others, REACH, CELL_PIXELS)
    banks: list[_Bank] = []
    for share, gap in LOOKS:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(gap * view.cell) | 1,) * 2)
        printed = cv2.morphologyEx(view.printed(share, within=0.6), cv2.MORPH_CLOSE, disc)
        for bank in _banks(view, printed):
            rivals = [kept for kept in banks if not np.any(gaps(bank.box[None], kept.box[None]))]
            if bank.merit > 1.05 * sum(rival.merit for rival in rivals):
                banks = [*(kept for kept in banks if kept not in rivals), bank]
        if banks and not any(bank.missed for bank in banks):
            break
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
    marks = [mark for mark in _marks(printed, view.cell) if view.is_on_paper(mark.box)]
    if not marks:
        return
    boxes = np.array([mark.box for mark in marks])
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    linked = (np.hypot(*gaps(boxes, boxes)) < SHAPE_GAP * sizes) & (sizes[:, None] < SAME_SIZE * sizes)
    light = np.array([cut(view.light, box).mean() for box in boxes])
    linked &= light[:, None] < SAME_PAPER * light
    for members in groups(linked & linked.T):
        ordered = [marks[members[at]] for row in reading_order(boxes[members]) for at in row]
        bank = _bank(ordered, view.cell) if ordered[1:] else None
        # Any scratch passes for a straight line.
        if bank and 2 * sum(all(extent_of(shape)) for shape, _ in bank.shapes) >= len(bank.shapes):
            yield bank


def _marks(printed: Picture, cell: int) -> Iterator[_Mark]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(printed)
    for label, (left, top, width, height, area) in enumerate(stats.tolist()):
        if label and height > SMALLEST * cell and max(width, height) < LARGEST * cell:
            own = np.pad(labels[top : top + height, left : left + width] == label, 1).astype(np.uint8)
            outlines, _ = cv2.findContours(own, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
            thickness = 2 * area / sum(cv2.arcLength(each, True) + 4 for each in outlines)
            points = np.argwhere(own).astype(np.float32)
            chosen = np.random.default_rng(0).permutation(area)[:_MOST_POINTS]
            yield _Mark(np.array([left, top, left + width, top + height], float), points[chosen], thickness)


def _bank(marks: Sequence[_Mark], cell: int) -> _Bank | None:
    """A stroke is as long as will fit the marks, or one cell if they are drawn at the board's own scale."""
    height = float(np.median([mark.height for mark in marks]))
    banks: list[_Bank] = []
    for rows in sorted(range(1, MOST_ROWS + 1), key=lambda rows: abs(height / rows / cell - 1) > 0.1):
        # Perspective that the board did not show changes the scale from one end of a bank to the other.
        counts = [max(round(rows * mark.height / height), 1) for mark in marks]
        fits = [_fit(mark, count) for mark, count in zip(marks, counts, strict=True)]
        read = [mark.box for mark, (_, error) in zip(marks, fits, strict=True) if error < FITS]
        if len(read) > max(len(marks) / 2, 1):
            shapes = [fit for fit in fits if fit[1] < FITS]
            banks.append(_Bank(shapes, box_round(read), height / rows, len(marks) - len(read)))
            if banks[-1].sure == len(marks):
                break
    return max(banks, key=lambda bank: bank.sure + len(bank.shapes), default=None)


def _fit(mark: _Mark, rows: int) -> tuple[Shape, float]:
    """The shape of this height that is nearest to the mark, and how far they are apart, in strokes."""
    best: tuple[Shape, float] = frozenset(), np.inf
    unit = mark.height / rows
    if mark.thickness > THICKEST * unit:
        return best
    width = (mark.box[2] - mark.box[0] - mark.thickness) / unit
    columns = round(width)
    if columns > 2 * MOST_ROWS or columns > MOST_OBLONG * max(width, 0):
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
        inked = bare[:, 2:-2].max(axis=1) < FITS
        shape = frozenset(compress(strokes, inked))
        middles = {(a[0] + b[0], a[1] + b[1]) for a, b in shape}
        if len(middles) < len(shape) or len(parts_of(shape)) != 1:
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
