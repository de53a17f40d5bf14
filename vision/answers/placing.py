"""Fits a known outline to the print, so that ink over the board cannot mislead it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
import scipy
from numpy.polynomial.legendre import legvander2d

from solver.puzzle.puzzle import OUTSIDE, Grid
from vision import flat
from vision.arrays import Floats, Mask
from vision.find.ruled.lattice import cells_in_frame
from vision.find.ruled.lines import measure_rules
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice, project
from vision.reading import Reading

# Ink may add rows and columns to the board as it was read, or take them away: this many on each side.
SLACK = 3
MIN_OVERLAP = 0.75
# The share of a blank's cell sides on which a printed rule must lie. Shading hides up to a third of them.
MIN_RULED_SHARE = 0.6

# Lengths are in cells.
MAX_BORDER_ERROR = 0.3
ON_RULE = 0.06
SAME_PLACE = 0.15
# Drawn lines run half a cell from the rules, so the search for a rule stops well short of that.
RULE_REACHES = (0.26, 0.26, 0.2, 0.13)
_MIN_RULE_STRENGTH = 0.015
_CURL_DEGREE = 5
_CURL_STIFFNESS = 0.002
_BORDER_ROUNDS = 10
_BORDER_STRIDE = 6
_CELL_PIXELS = 24
# Shares of the darkest print. The first keeps a faint border whole; the second parts it from a caption.
_BORDER_DARKNESSES = (0.25, 0.5)
_FAINTEST_BORDER = 0.25
_PAGE_PIXELS = 4_000_000
# The least and the most of a picture that a board takes.
_BOARD_SHARES = (0.008, 0.98)
# A border is traced by this many points, and its direction is taken across this many.
_BORDER_POINTS, _RUN_POINTS = 240, 3
_MAX_FORESHORTENING = 1.45


@dataclass(frozen=True, eq=False)
class Placing:
    mesh: Mesh
    ruled_share: float


def steadied(pyramid: Pyramid, reading: Reading) -> Mesh:
    """The reading's mesh, put back on the rules where drawn lines have pulled it off them."""
    placing = _on_rules(pyramid, reading.mesh, outline_of(reading.puzzle.grid))
    return placing.mesh if placing else reading.mesh


def outline_of(grid: Grid) -> Mask:
    return np.asarray(np.array(grid) != OUTSIDE)


def placed_near(pyramid: Pyramid, reading: Reading, borders: Sequence[Floats], cells: Mask) -> Placing | None:
    """Where a board of this outline lies best on the printed rules, if it does anywhere."""
    starts = [_on_border(reading.mesh, border, cells) for border in borders] + [_on_reading(reading, cells)]
    distinct: list[Mesh] = []
    for mesh in filter(None, starts):
        apart = (np.abs(mesh.corners - other.corners).max() / mesh.cell_size for other in distinct)
        if all(distance > SAME_PLACE for distance in apart):
            distinct.append(mesh)
    return _best_on_rules(pyramid, distinct, cells)


def printed_borders(pyramid: Pyramid) -> Iterator[Floats]:
    """The outer edge of each large piece of print on the page, as (x, y) pixels."""
    level = next(
        n
        for n, grey in enumerate(pyramid.levels)
        if grey.size <= _PAGE_PIXELS or n == len(pyramid.levels) - 1
    )
    grey = cv2.GaussianBlur(pyramid.levels[level], (0, 0), 0.8)
    side = max(grey.shape)
    darkness = flat.darkness(grey, side // 20)
    nearby = np.maximum(cv2.dilate(darkness, np.ones((side // 20 | 1,) * 2, np.uint8)), _FAINTEST_BORDER)
    for share in _BORDER_DARKNESSES:
        inked = (darkness > share * nearby).astype(np.uint8)
        contours, family = cv2.findContours(inked, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        outer = [contour for n, contour in enumerate(contours) if family[0, n, 3] < 0]
        for contour in outer:
            area = cv2.contourArea(contour)
            if _BOARD_SHARES[0] < area / grey.size < _BOARD_SHARES[1]:
                solid = cv2.drawContours(np.zeros_like(inked), [contour], -1, (1,), cv2.FILLED)
                if (edge := _trimmed_edge(solid, int(area**0.5 / 30) | 1)) is not None:
                    yield (edge[:: max(len(edge) // _BORDER_POINTS, 1)] + 0.5) * 2**level - 0.5


def placed_within(pyramid: Pyramid, border: Floats, cells: Mask) -> Placing | None:
    """Where a board of this outline lies on the printed rules, if it fills a traced border."""
    quad = _bounding_parallelogram(border)
    across, down = np.linalg.norm(quad[[1, 3]] - quad[0], axis=1) / cells.shape[::-1]
    if max(across, down) > _MAX_FORESHORTENING * min(across, down):
        return None
    rough = Mesh.from_quad(quad, *cells.shape)
    mesh = _on_border(rough, rough.from_pixels(border)[:, ::-1], cells)
    return _best_on_rules(pyramid, [mesh], cells) if mesh else None


def _bounding_parallelogram(border: Floats) -> Floats:
    """Clockwise, with sides that run as the border's own do."""
    runs = (np.roll(border, -_RUN_POINTS, axis=0) - border) @ (1, 1j)
    # Doubling an angle joins opposite sides, and doubling again joins the two directions.
    first = np.exp(1j * np.angle((runs**4).sum()) / 4)
    is_first = np.abs((runs / first).real) > np.abs((runs / first).imag)
    ways = [np.exp(1j * np.angle((runs[own] ** 2).sum()) / 2) for own in (is_first, ~is_first)]
    ways[1] *= np.sign((ways[1] / ways[0]).imag)
    axes = np.array([(way.real, way.imag) for way in ways])
    places = border @ np.linalg.pinv(axes)
    (left, top), (right, bottom) = places.min(axis=0), places.max(axis=0)
    return np.asarray(np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) @ axes)


def _trimmed_edge(solid: Floats, thinnest: int) -> Floats | None:
    """Without the captions and overshooting strokes that hang on the shape."""
    trimmed = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((thinnest,) * 2, np.uint8))
    contours = cv2.findContours(trimmed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return max(contours, key=cv2.contourArea)[:, 0] if contours else None


def _best_on_rules(pyramid: Pyramid, starts: Sequence[Mesh], cells: Mask) -> Placing | None:
    placings = (placing for mesh in starts if (placing := _on_rules(pyramid, mesh, cells)))
    # Lines that the frame cuts off would be taken for lines left out.
    whole = (placing for placing in placings if cells_in_frame(pyramid, placing.mesh)[cells].all())
    return max(whole, key=lambda placing: placing.ruled_share, default=None)


def _on_reading(reading: Reading, cells: Mask) -> Mesh | None:
    """The part of the reading's own mesh that agrees best with the outline."""
    read = np.pad(outline_of(reading.puzzle.grid), SLACK)
    height, width = cells.shape
    shared = {
        (top, left): int((read[top : top + height, left : left + width] & cells).sum())
        for top, left in product(range(len(read) - height + 1), range(read.shape[1] - width + 1))
    }
    most = max(shared.values(), default=0)
    if most < MIN_OVERLAP * (read.sum() + cells.sum() - most):
        return None
    corner = max(shared, key=shared.__getitem__)
    return Mesh(reading.mesh.to_pixels(corner_lattice(height, width)[..., ::-1] + corner - SLACK))


def borders_round(pyramid: Pyramid, reading: Reading) -> Iterator[Floats]:
    """Tracings of the print's outer edge, as (column, row) under the reading's flat fit."""
    lattice = corner_lattice(reading.mesh.height + 2 * SLACK, reading.mesh.width + 2 * SLACK) - SLACK
    grey = pyramid.flatten(Mesh(project(reading.mesh.homography, lattice)), _CELL_PIXELS)
    # Wider than a void, so that one on the board's edge counts as print.
    darkness = flat.darkness(grey, 1.5 * _CELL_PIXELS)
    read = np.kron(np.pad(outline_of(reading.puzzle.grid), SLACK), np.ones((_CELL_PIXELS,) * 2, bool))
    darkest = np.quantile(darkness[read], 0.98)
    for share in _BORDER_DARKNESSES:
        solid = (darkness > share * darkest).astype(np.uint8)
        # Of the pieces of print that touch the board, the border spreads furthest, though a void is darker.
        _, pieces, boxes, _ = cv2.connectedComponentsWithStats(solid)
        touching = np.unique(pieces[read & (solid > 0)]).astype(int)
        if not touching.size:
            continue
        spread = boxes[touching, cv2.CC_STAT_WIDTH] * boxes[touching, cv2.CC_STAT_HEIGHT]
        solid = (pieces == touching[spread.argmax()]).astype(np.uint8)
        cv2.drawContours(
            solid, cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], -1, (1,), -1
        )
        if (edge := _trimmed_edge(solid, _CELL_PIXELS // 2 + 1)) is not None:
            yield (edge[::_BORDER_STRIDE] + 0.5) / _CELL_PIXELS - 0.5 - SLACK


def _on_border(rough: Mesh, border: Floats, cells: Mask) -> Mesh | None:
    """The flat fit of the outline to a traced border, by iterated closest points."""
    fine = _CELL_PIXELS // 2
    solid = np.kron(cells, np.ones((fine, fine))).astype(np.uint8)
    contours = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    edge = (max(contours, key=cv2.contourArea)[:: _BORDER_STRIDE // 2, 0] + 0.5) / fine - 0.5
    scale = np.ptp(border, axis=0) / np.ptp(edge, axis=0)
    fitted = (edge - edge.min(axis=0)) * scale + border.min(axis=0)
    areas = [cv2.contourArea(shape.astype(np.float32)) for shape in (fitted, border)]
    if min(areas) <= MIN_OVERLAP * max(areas):
        return None
    tree = scipy.spatial.KDTree(border)
    for _ in range(_BORDER_ROUNDS):
        (out, nearest), (back, partners) = tree.query(fitted), scipy.spatial.KDTree(fitted).query(border)
        distances = np.concatenate([out, back]) / scale.mean()
        near = distances <= max(np.quantile(distances, 0.9), MAX_BORDER_ERROR)
        pairs = np.concatenate([edge, edge[partners]]), np.concatenate([border[nearest], border])
        matrix = cv2.findHomography(pairs[0][near], pairs[1][near])[0]
        if matrix is None:
            return None
        fitted = project(matrix, edge)
    if np.quantile(distances, 0.9) > MAX_BORDER_ERROR:
        return None
    return Mesh(project(rough.homography @ matrix, corner_lattice(*cells.shape)))


def _on_rules(pyramid: Pyramid, mesh: Mesh, cells: Mask) -> Placing | None:
    """Bends the mesh onto the rules, only as paper bends, so that no pen stroke can pull a corner away."""
    lattice = corner_lattice(*cells.shape)
    flat = mesh.homography
    places = project(np.linalg.pinv(flat), mesh.corners)
    for reach in RULE_REACHES:
        rules = measure_rules(pyramid, mesh, reach)
        on_rule = []
        for axis, sides, mask in ((1, rules.level, cells), (0, rules.upright, cells.T)):
            now, ideal = (points[..., axis] if axis else points[..., axis].T for points in (places, lattice))
            padded = np.pad(mask, ((1, 1), (0, 0)))
            expected = (padded[:-1] | padded[1:]) & sides.seen
            shown = expected & (sides.strength > _MIN_RULE_STRENGTH)
            strays = now - ideal
            bend = _curl((strays[:, :-1] + strays[:, 1:]) / 2 + sides.offset, shown)
            places[..., axis] = (ideal + bend) if axis else (ideal + bend).T
            on_rule.append((shown & (np.abs(sides.offset) < ON_RULE))[expected])
        mesh = Mesh(project(flat, places))
    ruled_share = min(float(sides.sum() / max(sides.size, 1)) for sides in on_rule)
    return Placing(mesh, ruled_share) if ruled_share >= MIN_RULED_SHARE else None


def _curl(strays: Floats, shown: Mask) -> Floats:
    """A smooth surface through what is measured at the middle of each side, sampled at the corners."""
    lines, length = strays.shape
    down, ends = np.linspace(-1, 1, lines), np.linspace(-1, 1, length + 1)
    degrees = (_CURL_DEGREE, _CURL_DEGREE)
    at_sides, at_corners = (
        legvander2d(*np.meshgrid(down, across, indexing="ij"), degrees)
        for across in ((ends[:-1] + ends[1:]) / 2, ends)
    )
    # A wave costs by how sharply it bends, in cells, so a small board stays nearly flat.
    waves = np.add.outer(*((np.arange(_CURL_DEGREE + 1) * 10 / side) ** 2 for side in (lines, length)))
    stiffness = np.diag(_CURL_STIFFNESS * waves.ravel() ** 2 + 1e-3)
    terms, values = at_sides[shown], strays[shown]
    weights = np.ones(len(values))
    for _ in range(5):
        weighted = terms.T * weights
        shape = np.linalg.solve(weighted @ terms + stiffness, weighted @ values)
        weights = 1 / (1 + ((values - terms @ shape) / ON_RULE) ** 2) ** 2
    return np.asarray(at_corners @ shape)
