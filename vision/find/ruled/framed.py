"""Finds a board by its frame, for when the lines inside are too faint or too few to grow along."""

from collections.abc import Iterator, Sequence
from functools import cache

import cv2
import numpy as np
import scipy

from vision.arrays import Floats, Picture
from vision.flat import darkness
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project

_SEARCH_PIXELS, _FLAT_PIXELS = 700_000, 420
_SIDES = range(3, 21)
# In log cells to a side: how far from square the cells may be.
_OBLONG = 0.4
_MOST_SQUEEZED = 2.2
# Rows of digits reach this merit as lines that run a part of the way.
_CHANCE = 0.05
# The merit of clues that stand in the very middles of cells.
_OF_CLUES, _INKED_ROWS = 0.25, 0.75
# A frame has this share of the picture, and fills this share of the four-sided figure round it.
_LEAST_AREA, _LEAST_FILL = 0.04, 0.9
# In cells: how far a line may lie from its place on curled paper.
_SLACK, _REACHES = 0.16, (0.3, 0.25, 0.15)
_KINK = 0.04
_CELL, _FRAME = 32, 12
# In grey levels. With less inside, a patch is a solid figure, whose black would pass for lines.
_LEAST_CONTRAST = 4
# Takes up a slant, and the gaps in a dashed line.
_BRIDGE = np.ones((3, 5), np.uint8)


def framed_boards(pyramid: Pyramid, known: Sequence[Mesh] = ()) -> Iterator[Mesh]:
    """Not those of the `known` boards."""
    level = next((n for n, grey in enumerate(pyramid.levels) if grey.size <= _SEARCH_PIXELS), -1)
    grey, taken = pyramid.levels[level], list[Mesh]()
    scale = pyramid.width / grey.shape[1]
    outlines = ((outline + 0.5) * scale - 0.5 for outline in _outlines(grey))
    new = (outline for outline in outlines if not any(_frames(outline, mesh) for mesh in known))
    found = [each for outline in new if (each := _divided(pyramid, outline))]
    found = [(merit, mesh) for merit, mesh in found if not any(_is_box_of(mesh, *other) for other in found)]
    for _, mesh in sorted(found, key=lambda each: -each[0]):
        if not any(other.holds(mesh.corners.mean(axis=(0, 1))) for other in taken):
            taken.append(mesh)
            yield mesh


def _is_box_of(mesh: Mesh, merit: float, board: Mesh) -> bool:
    """The heavy lines round each box of a Sudoku make a frame too, and a plainer one than the board's."""
    places = board.from_pixels(mesh.outline) + 0.5
    is_in_step = np.abs(places - places.round()).max() < _SLACK and board.holds(mesh.corners[1, 1])
    is_part = 4 * mesh.height * mesh.width <= board.height * board.width
    return bool(is_in_step and is_part and merit > 2 * _CHANCE)


def _frames(outline: Floats, mesh: Mesh) -> bool:
    """Whether the outline runs within half a cell of the mesh's own."""
    half = np.array([mesh.width, mesh.height]) / 2
    away = np.abs(project(np.linalg.inv(mesh.homography), outline) + 0.5 - half) - half
    return bool(np.abs(away.max(axis=1)).max() < 0.5)


def snapped(pyramid: Pyramid, mesh: Mesh) -> Mesh:
    """Onto whatever lines there are. Only strokes nearly as long as a cell count, so labels do not pull."""
    for reach in _REACHES:
        flat = cv2.GaussianBlur(pyramid.flatten(mesh, _CELL, _CELL // 2), (0, 0), 0.6)
        ink = darkness(flat, _CELL / 3)
        down, right = _moves(ink, reach), _moves(ink.T.copy(), reach).T
        places = corner_lattice(mesh.height, mesh.width)[..., ::-1] + np.stack([down, right], axis=-1)
        mesh = Mesh(mesh.to_pixels(places))
    return mesh


def _moves(ink: Floats, reach: float) -> Floats:
    """How far each corner lies above the level lines near it."""
    lines = cv2.dilate(ink, np.ones((3, 1), np.uint8))
    lines = cv2.morphologyEx(lines, cv2.MORPH_OPEN, np.ones((1, _CELL - 1), np.uint8))
    lines = cv2.resize(
        np.minimum(lines, ink)[:, _CELL // 2 : -_CELL // 2],
        None,
        fx=2 / _CELL,
        fy=1,
        interpolation=cv2.INTER_AREA,
    )
    halves, away = lines.reshape(-1, _CELL, lines.shape[1]), (np.arange(_CELL) + 0.5) / _CELL - 0.5
    halves = (
        np.maximum(halves - np.median(halves, axis=1, keepdims=True), 0) ** 2
        * (np.abs(away) < reach)[:, None]
    )
    strength = halves.sum(axis=1) + 1e-9
    trust = np.minimum(strength / (0.1 * np.quantile(strength, 0.9)), 1)
    sums = []
    for values in (trust * np.einsum("lps,p->ls", halves, away) / strength, trust):
        at_corners = np.pad(values, ((0, 0), (1, 1))).reshape(len(values), -1, 2).sum(axis=-1)
        sums.append(
            at_corners + 0.2 * cv2.GaussianBlur(at_corners, (0, 0), 1, borderType=cv2.BORDER_CONSTANT)
        )
    moves = sums[0] / (sums[1] + 0.03)
    # Paper bends smoothly. A corner that leaves its neighbours was drawn aside by a large clue.
    usual = scipy.ndimage.median_filter(moves, (3, 5), mode="mirror")
    moves = moves.clip(usual - _KINK, usual + _KINK)
    # The outline is the outer edge of the frame, and what is dark beyond it is no part of that.
    return np.vstack([moves[:1].clip(0), moves[1:-1], moves[-1:].clip(max=0)])


def _outlines(grey: Picture) -> Iterator[Floats]:
    """Of networks of ink, and of light panels on a darker screen."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 1)
    ink = darkness(smooth, max(grey.shape) / 30)
    inked = ink > np.maximum(0.3 * cv2.dilate(ink, np.ones((15, 15), np.uint8)), 0.08)
    light = cv2.threshold(cv2.dilate(smooth, np.ones((3, 3), np.uint8)), 0, 1, cv2.THRESH_OTSU)[1]
    for mask in (inked.astype(np.uint8), cv2.morphologyEx(light, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) > 200 and -cv2.contourArea(contour, oriented=True) > _LEAST_AREA * grey.size:
                yield contour.reshape(-1, 2).astype(np.float32)


def _divided(pyramid: Pyramid, outline: Floats) -> tuple[float, Mesh] | None:
    """Into as many rows and columns as the lines inside show, with how plainly they do."""
    hull = cv2.convexHull(outline).reshape(-1, 2)
    rough = cv2.approxPolyN(hull[None], 4).reshape(-1, 2) if len(hull) >= 4 else hull
    if len(rough) != 4 or cv2.contourArea(outline) < _LEAST_FILL * cv2.contourArea(rough):
        return None
    # A figure round curved sides overshoots the corners.
    quad = hull[np.linalg.norm(hull[None] - rough[:, None], axis=-1).argmin(axis=1)]
    quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
    sides = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
    if sides.max() > _MOST_SQUEEZED * sides.min():
        return None
    flat = pyramid.flatten(_along(outline, quad, 12, 12), _FLAT_PIXELS // 12)
    if np.ptp(flat[3 * _FRAME : -3 * _FRAME, 3 * _FRAME : -3 * _FRAME]) < _LEAST_CONTRAST:
        return None
    ink = darkness(cv2.GaussianBlur(flat, (0, 0), 0.8), _FLAT_PIXELS / 20)
    stretch = np.ones((1, _FLAT_PIXELS // 15), np.uint8)
    lines = np.array(
        [cv2.morphologyEx(cv2.dilate(each, _BRIDGE), cv2.MORPH_OPEN, stretch) for each in (ink, ink.T.copy())]
    )[..., _FRAME:-_FRAME].clip(0)
    # Round cages, lines may run only a part of the way.
    profiles = np.sqrt(lines.mean(axis=2))
    merit, height, width = max((_merit(profiles, side), side, side) for side in _SIDES)
    if merit < _CHANCE:
        rows, columns = map(_faint_division, (ink, ink.T.copy()))
        merit, height, width = min(rows[0], columns[0]), rows[1], columns[1]
        if abs(np.log(height / width * sides[1::2].sum() / sides[::2].sum())) > _OBLONG:
            return None
    if merit <= 0 or not all(map(_reach_the_frame, (ink, ink.T), (width, height))):
        return None
    return merit, _along(outline, quad, height, width)


def _faint_division(ink: Floats) -> tuple[float, int]:
    """The merit and the number of the rows. Where the rules have all but faded, clues show their middles."""
    rules = _long_rules(ink)
    inside = ink[_FRAME:-_FRAME, _FRAME:-_FRAME]
    clues = (inside > 0.5 * inside.max()).sum(axis=1)
    shares = (np.arange(_FRAME, _FLAT_PIXELS - _FRAME) + 0.5) / _FLAT_PIXELS
    centred = {side: -np.cos(2 * np.pi * side * shares) @ clues / max(clues.sum(), 1) for side in _SIDES}
    for side in _SIDES:
        # One blot, or one line of text, stands in the middle of some row however many there are.
        centred[side] *= len(set((side * shares[clues > 0]).astype(int))) > _INKED_ROWS * side
    return max((_merit(rules, side) + _OF_CLUES * max(centred[side] - 0.15, 0), side) for side in _SIDES)


def _long_rules(ink: Floats) -> Floats:
    """For each half of each row of pixels. A faint or dashed rule outdoes large clues only by its length."""
    smooth = cv2.dilate(cv2.blur(ink, (_FLAT_PIXELS // 30, 1)), _BRIDGE)[:, _FRAME:-_FRAME]
    halves = np.quantile(smooth.reshape(len(ink), 2, -1), 0.3, axis=2).T
    return np.asarray(np.sqrt(np.maximum(halves - np.quantile(halves, 0.4, axis=1, keepdims=True), 0)))


def _reach_the_frame(ink: Floats, count: int) -> bool:
    """A board with a margin of one cell passes for a larger one, but its lines stop short."""
    along, cell = ink[_FRAME:-_FRAME].max(axis=0), _FLAT_PIXELS / count
    outer = np.arange(round(0.35 * cell), round(0.75 * cell))
    # Between the clues, only the lines are left.
    lines = np.quantile(along[round(1.2 * cell) : -round(1.2 * cell)], 0.1)
    return bool(min(along[outer].max(), along[-outer].max()) > 0.2 * lines)


def _merit(profiles: Floats, side: int) -> float:
    """How much the places for lines outdo the darkest of what lies between them."""
    greatest = np.maximum.reduceat(profiles, _bands(side), axis=1)
    on, off = np.sort(greatest[:, 2::4], axis=None), greatest[:, ::4]
    return float((on.mean() + on[round(0.15 * (len(on) - 1))]) / 2 - 1.3 * off.mean())


@cache
def _bands(side: int) -> list[int]:
    """Where the middle of each cell starts and ends, and then the place for the line after it."""
    within = np.array([0.05 + _SLACK, 0.95 - _SLACK, 1 - _SLACK, 1 + _SLACK])
    edges = np.add.outer(np.arange(side), within).ravel()[:-2] * _FLAT_PIXELS / side
    return list(np.round(edges).astype(int))


def _along(outline: Floats, quad: Floats, height: int, width: int) -> Mesh:
    """A mesh whose sides bend as the outline does."""
    square = Mesh.from_quad(quad, 1, 1).homography
    seen = project(np.linalg.inv(square), outline)
    places = (corner_lattice(height, width) + 0.5) / (width, height) - 0.5
    bent = places.copy()
    for axis, way in ((0, -1), (0, 1), (1, -1), (1, 1)):
        own = seen[(np.abs(seen[:, axis] - way / 2) < 0.08) & (np.abs(seen[:, 1 - axis]) < 0.47)]
        if len(own) > 10:
            bend = np.polynomial.Polynomial.fit(own[:, 1 - axis], own[:, axis] - way / 2, 3)
            bent[..., axis] += bend(places[..., 1 - axis]) * (0.5 + way * places[..., axis])
    return Mesh(project(square, bent))
