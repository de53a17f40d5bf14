"""Finds the circles and boxes of a drawn graph, in a view of the page from straight above."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats
from vision.find.unruled.rings import Rings, face_on, find_rings
from vision.flat import box_round, darkness, flat_view, visible
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

DIAMETER = 32
"""Of a circle, in the view's pixels."""
FEWEST_CIRCLES, MOST_NODES = 4, 130
# In diameters: how far beyond the circles a box or a caption may stand, and the longest side of a view.
_REACH, _LONGEST = 8, 90
# Perspective makes like circles differ by up to this factor, and less is left of that in the view.
_ALIKE, _ALIKE_IN_VIEW = 1.45, 1.3
# Of a circle's darkness: that of a line which leaves it. And of the darkest circles: that of show-through.
_LINE_SHARE, _FROM_THE_BACK = 0.3, 0.35
# A box fills this much of the rectangle round it, even with rounded ends. An ellipse fills 0.79.
_BOX_FILL = 0.87
_BOX_HEIGHTS, _BOX_SHAPES = (0.6, 3.5), (1.25, 9.0)
_DARKEST_PAPER = 0.35
_MOST_TEXT_PIXELS = 30_000
_TURN = np.exp(2j * np.pi * np.arange(96) / 96)


@dataclass(frozen=True, eq=False)
class Sketch:
    """Points are (x, y) in the view. The circles are numbered first, and then the boxes."""

    ink: Floats
    to_picture: Floats
    circles: Floats
    boxes: Floats
    """Four corners each."""

    @property
    def has_boxes(self) -> bool:
        """More than the few that crossing lines may happen to enclose."""
        return 4 * len(self.boxes) > len(self.circles)

    @cached_property
    def centres(self) -> Floats:
        return np.concatenate([self.circles, self.boxes.mean(axis=1)])

    @cached_property
    def profiles(self) -> Floats:
        """For each circle, the usual darkness at each whole radius."""
        spokes = np.arange(DIAMETER)[:, None] * _TURN
        return np.asarray(
            np.median(sampled(self.ink, (self.circles @ (1, 1j))[:, None, None] + spokes), axis=-1)
        )

    @cached_property
    def radii(self) -> Floats:
        """To the middle of each circle's line."""
        least = round(0.36 * DIAMETER)
        return np.asarray(least + self.profiles[:, least : 2 * least].argmax(axis=1))

    def strength(self, points: Floats) -> Floats:
        """The darkness of the print near these points, which glare and blur change across the page."""
        weights = 1 / (np.linalg.norm(points[:, None] - self.circles, axis=-1) + DIAMETER) ** 4
        own = self.profiles[np.arange(len(self.radii)), self.radii]
        return np.asarray(np.maximum(weights @ own / weights.sum(axis=1), 1e-3))

    def owners(self, beyond: float) -> Floats:
        """For each pixel, the node that it lies in or within `beyond` pixels of, or else -1."""
        owners = np.full(self.ink.shape, -1, np.int16)
        for number, corners in enumerate(self.boxes, len(self.circles)):
            middle, sides, angle = cv2.minAreaRect(corners.astype(np.float32))
            grown = cv2.boxPoints((middle, tuple(np.add(sides, 2 * beyond + 3).tolist()), angle))
            cv2.fillConvexPoly(owners, grown.round().astype(np.int32), (number,))
        for number, (centre, radius) in enumerate(zip(self.circles, self.radii, strict=True)):
            cv2.circle(owners, centre.round().astype(int).tolist(), round(radius + beyond), (number,), -1)
        return owners


def sampled(picture: Floats, points: Floats) -> Floats:
    """At points x + iy of any shape."""
    rows = points.reshape(len(points), -1)
    x, y = rows.real.astype(np.float32), rows.imag.astype(np.float32)
    values = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(values.reshape(points.shape))


def find_sketch(pyramid: Pyramid) -> Sketch | None:
    rings = find_rings(pyramid, may_be_empty=True)
    if not FEWEST_CIRCLES <= len(rings.sizes) < 30_000:
        return None
    dark, has_line = _darkness_and_lines(pyramid, rings)
    alike = np.abs(np.log(rings.sizes[has_line, None] / rings.sizes[has_line])) < np.log(_ALIKE)
    if not len(alike):
        return None
    linked = np.flatnonzero(has_line)[alike[(alike @ rings.sizes[has_line] ** 3).argmax()]]
    is_print = dark > _FROM_THE_BACK * np.quantile(dark[linked], 0.75)
    linked = linked[is_print[linked]]
    if not FEWEST_CIRCLES <= len(linked) <= MOST_NODES:
        return None
    to_flat = cv2.findHomography(rings.centres[linked], face_on(rings[linked]).centres)[0]
    if to_flat is None:
        return None
    left, top, right, bottom = box_round(project(to_flat, rings.centres[linked]))
    if not 2 < min(right - left, bottom - top) <= max(right - left, bottom - top) < _LONGEST:
        return None
    lattice = corner_lattice(int(bottom - top) + 2, int(right - left) + 2) + np.array([left, top])
    mesh = Mesh(project(np.linalg.inv(to_flat), lattice))
    flat, to_view = flat_view(pyramid, mesh, visible(pyramid, mesh, _REACH), np.full(2, DIAMETER))
    ink = darkness(cv2.GaussianBlur(flat.astype(np.float32), (0, 0), 0.9), 0.7 * DIAMETER, paper_blur=1.5)
    ink -= np.median(ink[::4, ::4])
    centres = project(to_view, rings.centres)
    # The grain of a dark table is as dark as print.
    paper = cv2.blur(flat, (DIAMETER, DIAMETER))
    ink[paper < _DARKEST_PAPER * np.median(sampled(paper, centres[linked] @ (1, 1j)))] = 0
    spans = [project(to_view, rings.centres + rings.shapes[:, axis]) - centres for axis in (0, 1)]
    sizes = np.sqrt(np.abs(np.linalg.det(np.stack(spans, axis=1))))
    # A peg may have no line, but a letter O stands outside the graph.
    span = box_round(centres[linked])
    is_among = ((centres > span[:2]) & (centres < span[2:])).all(axis=1) | np.isin(range(len(sizes)), linked)
    is_like = np.abs(np.log(np.maximum(sizes, 1) / np.median(sizes[linked]))) < np.log(_ALIKE_IN_VIEW)
    circles = centres[is_like & is_print & is_among]
    if not FEWEST_CIRCLES <= len(circles) <= MOST_NODES:
        return None
    bare = Sketch(ink, np.linalg.inv(to_view), circles, np.zeros((0, 4, 2)))
    return Sketch(ink, bare.to_picture, circles, _boxes(bare)[: MOST_NODES - len(circles)])


def _darkness_and_lines(pyramid: Pyramid, rings: Rings) -> tuple[Floats, Floats]:
    """How dark each ring is, and whether a straight line leaves it."""
    radii = np.linspace(0.45, 1.15, 15)
    spokes = radii[:, None] * _TURN
    offsets = np.einsum("nij,raj->nrai", rings.shapes, np.stack([spokes.real, spokes.imag], axis=-1))
    points = (rings.centres[:, None, None] + offsets) @ (1, 1j)
    grey = sampled(cv2.GaussianBlur(pyramid.levels[0], (0, 0), 0.7), points).astype(np.float32)
    ink = 1 - grey / np.maximum(np.quantile(grey[:, radii > 0.7], 0.7, axis=(1, 2)), 1)[:, None, None]
    dark = np.median(ink[:, radii < 0.65].max(axis=1), axis=1)
    # A line need not point just at the centre.
    widened = np.maximum(ink, np.maximum(np.roll(ink, 1, axis=2), np.roll(ink, -1, axis=2)))
    return dark, widened[:, radii > 0.65].min(axis=1).max(axis=1) > _LINE_SHARE * dark


def inked(sketch: Sketch, share: float) -> Floats:
    """1 where the ink has this share of the darkness of the print nearby."""
    height, width = sketch.ink.shape
    coarse = np.stack(np.meshgrid(np.linspace(0, width, 24), np.linspace(0, height, 24)), axis=-1)
    strength = sketch.strength(coarse.reshape(-1, 2)).reshape(24, 24).astype(np.float32)
    return np.asarray(sketch.ink > share * cv2.resize(strength, (width, height)), np.uint8)


def _boxes(sketch: Sketch) -> Floats:
    outlines, links = cv2.findContours(inked(sketch, 0.4), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    found = []
    for outline, (*_, parent) in zip(outlines, links[0] if outlines else (), strict=True):
        if parent < 0 or cv2.contourArea(outline) < DIAMETER**2 / 2:
            continue
        rectangle = cv2.minAreaRect(outline)
        short, long = sorted(rectangle[1])
        corners = cv2.boxPoints(rectangle)
        is_box = (
            cv2.contourArea(outline) > _BOX_FILL * short * long
            and _BOX_HEIGHTS[0] < short / DIAMETER < _BOX_HEIGHTS[1]
            and _BOX_SHAPES[0] < long / short < _BOX_SHAPES[1]
        )
        # The lines of a graph enclose rectangles too, but those have circles on their sides.
        nearest = (
            -max(cv2.pointPolygonTest(corners, at, True) for at in sketch.circles.tolist()) if is_box else 0
        )
        if 0.4 < nearest / DIAMETER < _REACH:
            found.append(corners)
    return np.reshape(found, (-1, 4, 2))


def level_angle(sketch: Sketch) -> float:
    """Of the page's rows in the view, up to a quarter turn: that of the boxes, or else of the text."""
    if sketch.has_boxes:
        sides = (sketch.boxes[:, 1] - sketch.boxes[:, 0]) @ (1, 1j)
        return float(np.angle(np.exp(4j * np.angle(sides)).sum()) / 4)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(inked(sketch, 0.5))
    is_letter = (stats[:, 2:4].max(axis=1) < 4 * DIAMETER) & (stats[:, 4] > DIAMETER)
    y, x = np.nonzero(is_letter[labels] & (sketch.owners(0) < 0))
    if len(x) < DIAMETER**2 / 2:
        return 0.0
    angles = np.radians(np.arange(-45, 135))
    step = max(3, len(x) // _MOST_TEXT_PIXELS)
    rows = (np.cos(angle) * y[::step] - np.sin(angle) * x[::step] for angle in angles)
    sharpness = [(np.bincount(((row - row.min()) / 3).astype(int)) ** 2).sum() for row in rows]
    return float((angles[np.argmax(sharpness)] + np.pi / 4) % (np.pi / 2) - np.pi / 4)
