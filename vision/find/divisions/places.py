"""Everything on a sheet that stands for a digit: its boxes, and the digits that are printed bare."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats
from vision.find.divisions.sheet import Sheet
from vision.flat import darkness, groups
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network import outputs as out
from vision.network.patches import patch, read_patches

BOX_PIXELS = 32
# In boxes. A divisor that is printed whole lies this far beyond them.
_MARGIN = 6
_LEVEL, _NEXT, _PAST_BRACKET = 0.45, 1.9, 3.6
# In columns.
_ASTRAY = 0.25
# The edge of the sheet passes for a 1, but has this much less light on one side.
_OFF_PAPER = 0.7
_DIGIT_HEIGHTS, _WIDEST_DIGIT = (0.4, 0.95), 0.85
# Of the darkness of the usual box. Show-through is paler, and glare does not make a box as pale.
_FAINTEST = 0.3
# In pixels: how far a line may lie from where it should.
_PLAY = 2


class FlatSheet:
    """The flat view round a sheet."""

    def __init__(self, pyramid: Pyramid, sheet: Sheet) -> None:
        self._corner = np.floor(sheet.places.min(axis=0)) - _MARGIN
        width, height = (np.ceil(sheet.places.max(axis=0)) + _MARGIN - self._corner).astype(int)
        lattice = np.stack(np.meshgrid(np.arange(width + 1), np.arange(height + 1)), axis=-1)
        flat = pyramid.flatten(Mesh(sheet.to_pixels(lattice + self._corner)), BOX_PIXELS)
        self._ink = np.maximum(darkness(cv2.GaussianBlur(flat, (0, 0), 0.7), BOX_PIXELS / 2, 1.5), 0)
        self._paper = cv2.dilate(cv2.blur(flat, (3, 3)), np.ones((5, 5), np.uint8))
        self._frames = _frames(self._ink)
        self._known = sheet.places
        x, y = ((sheet.places - self._corner) * BOX_PIXELS).astype(int).T
        self._strengths = self._frames[y, x]
        self._faintest = _FAINTEST * float(np.quantile(self._strengths, 0.7))

    def places(self) -> tuple[Floats, Floats]:
        """Of the boxes, and of the bare digits that go with them."""
        boxes = self._known[self._strengths > self._faintest / 2]
        if not len(boxes):
            return boxes, boxes
        bare = self._bare_digits(boxes)
        # Two bare digits between two lines frame the paper between them, so those are taken first.
        further = np.reshape(list(self._further_boxes(np.vstack([boxes, bare]))), (-1, 2))
        every = np.vstack([boxes, further, bare])
        own = _in_step(every, len(boxes))
        is_box = own < len(boxes) + len(further)
        return every[own[is_box]], every[own[~is_box]]

    def _further_boxes(self, taken: Floats) -> Iterator[Floats]:
        """Those whose paper was not found, as a digit or a gap in the line spoilt its outline."""
        framed = np.argwhere(self._frames > self._faintest)
        left = framed[np.argsort(-self._frames[*framed.T]), ::-1] / BOX_PIXELS + self._corner
        for place in taken:
            left = left[np.abs(left - place).max(axis=1) > 0.8]
        while len(left):
            apart = np.abs(left - left[0]).max(axis=1)
            yield np.median(left[apart < 0.3], axis=0)
            left = left[apart > 0.8]

    def _bare_digits(self, boxes: Floats) -> Floats:
        """Marks of a digit's size, but for brackets and for the letters of a word."""
        darkest = cv2.dilate(self._ink, np.ones((BOX_PIXELS // 4 | 1,) * 2, np.uint8))
        floor = 0.3 * float(np.quantile(self._ink[self._ink > self._faintest], 0.98))
        marked = (self._ink > 0.45 * darkest) & (darkest > floor)
        stats = cv2.connectedComponentsWithStats(marked.view(np.uint8))[2][1:, :4].astype(float)
        places, (width, height) = (stats[:, :2] + stats[:, 2:] / 2) / BOX_PIXELS + self._corner, stats.T[2:]
        is_kept = (_DIGIT_HEIGHTS[0] * BOX_PIXELS < height) & (height < _DIGIT_HEIGHTS[1] * BOX_PIXELS)
        is_kept &= width < _WIDEST_DIGIT * BOX_PIXELS
        is_kept &= np.abs(places[:, None] - boxes).max(axis=-1).min(axis=1) > 0.7
        x, y = (stats[:, :2] + stats[:, 2:] / 2).astype(int).T
        sides = [
            self._paper[y, np.clip(x + way * BOX_PIXELS // 3, 0, marked.shape[1] - 1)] for way in (-1, 1)
        ]
        is_kept &= np.minimum(*sides) > _OFF_PAPER * np.maximum(*sides)
        places, stats = places[is_kept], stats[is_kept]
        if not len(places):
            return np.asarray(places)
        glyphs = read_patches([patch(self._ink, (x, y, x + w, y + h)) for x, y, w, h in stats.tolist()])
        is_alone = (np.abs(places[:, None] - places).max(axis=-1) < 0.7).sum(axis=1) == 1
        return np.asarray(places[is_alone & (glyphs.chance(out.TEXT, out.CIRCLE)[0] > 0.2)])


def _in_step(places: Floats, boxes: int) -> Floats:
    """The indices of those that make one figure with most of the first, which are surely boxes."""
    across, down = np.abs(places[:, None] - places).T
    is_level = down < _LEVEL
    beside = across[:boxes, :boxes][(is_level & (across > 0.5) & (across < _NEXT))[:boxes, :boxes]]
    pitch = np.median(beside) if beside.size else 1
    is_next = (down < _NEXT) & (np.minimum(across, np.abs(across - pitch)) < _ASTRAY * pitch)
    figures = groups(is_next)
    main = max(figures, key=lambda own: sum(index < boxes for index in own))
    # The divisor need not keep to the columns. It stands before the second row.
    top = places[main, 1].min()
    for own in (own for own in figures if own is not main and is_level[own[0], own].all()):
        last = max(own, key=lambda index: places[index, 0])
        row = [index for index in main if is_level[last, index]]
        gap = places[row, 0].min(initial=np.inf) - places[last, 0]
        if 0 < gap < _PAST_BRACKET and _LEVEL < places[last, 1] - top < 2 * _NEXT:
            return np.array([*main, *own])
    return np.array(main)


def _frames(ink: Floats) -> Floats:
    """For a box centred at each pixel, the darkness of the palest half of a side."""
    half, quarter = BOX_PIXELS // 2 - 1, BOX_PIXELS // 5
    palest = []
    for turned, axes in ((ink, (0, 1)), (np.ascontiguousarray(ink.T), (1, 0))):
        # Only what runs on for half a side is a line.
        lines = cv2.morphologyEx(turned, cv2.MORPH_OPEN, np.ones((1, 2 * quarter + 1), np.uint8))
        lines = cv2.dilate(lines - np.median(ink), np.ones((2 * _PLAY + 1, 1), np.uint8))
        sides = [
            np.roll(lines, (down, right), (0, 1)) for down in (-half, half) for right in (-quarter, quarter)
        ]
        palest.append(np.min(sides, axis=0).transpose(axes))
    return np.asarray(np.minimum(*palest))
