"""Lays blank puzzles on a sheet to find the one that it shows, though ink hides clues or misled the reader.

The reading says only roughly where the board is. Each blank's outline is fitted to the print afresh.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np
from numpy.polynomial.legendre import legvander2d
from scipy.spatial import KDTree

from solver.catalogue import genre_of
from solver.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from solver.symmetry import transformed
from vision.arrays import Floats, Mask
from vision.boards.lattice import cells_in_frame
from vision.boards.rules import measure_rules
from vision.glyphs.model import Glyphs, read_glyphs
from vision.lighting import greys
from vision.mesh import Mesh, corner_lattice, project
from vision.page import Page
from vision.pyramid import Pyramid
from vision.readers.tokens import token_chances
from vision.reading import Reading

# Ink may add rows and columns to the board as it was read, or take them away: this many on each side.
SLACK = 3
MIN_OVERLAP = 0.75
# Of the blank's clues, this share must be seen on the sheet, and no more than this share contradicted.
MIN_SEEN_SHARE = 0.4
MAX_CONTRADICTED_SHARE = 0.25
# A token is contradicted when the cell plainly shows another, and it is less likely than this itself.
PLAIN, UNLIKELY = 0.95, 0.01
# Scores count clues. The best blank must lead every other by this much.
MIN_LEAD = 0.75
# The share of a blank's cell sides on which a printed rule must lie.
MIN_RULED_SHARE = 0.75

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


@dataclass(frozen=True, eq=False)
class _Placing:
    mesh: Mesh
    ruled_share: float


@dataclass(frozen=True, eq=False)
class _Match:
    blank: Puzzle
    mesh: Mesh
    quarters: int
    score: float

    def agrees_with(self, other: "_Match") -> bool:
        """Whether the two say the same, as copies of a blank and turns of a symmetrical one do."""
        turned = transformed(self.blank, self.quarters - other.quarters)
        return _print_of(turned) == _print_of(other.blank)


def match_sheet(page: Page, reading: Reading, blanks: Sequence[Puzzle]) -> Reading | None:
    """The reading with the blank's puzzle and a mesh upright for it. None if no blank clearly matches."""
    pyramid = Pyramid(next(greys(page.picture)))
    borders = list(_borders(pyramid, reading))
    # The size is mostly read right, so blanks of other sizes are tried only when none nearer matches.
    tiers = (_matches(pyramid, reading, borders, blanks, misread) for misread in range(SLACK + 1))
    matches = next(filter(None, tiers), None)
    if not matches:
        return None
    best = max(matches, key=lambda match: match.score)
    if any(match.score > best.score - MIN_LEAD and not match.agrees_with(best) for match in matches):
        return None
    blank = best.blank
    return replace(
        reading,
        puzzle=replace(blank, title=blank.title or reading.puzzle.title, answer=None),
        mesh=best.mesh,
        candidates=(blank.genre,),
        genre_source="option",
        confidence=tuple((1.0,) * len(row) for row in blank.grid),
        doubts=(),
        problem=None,
        advice=(),
    )


def steadied(pyramid: Pyramid, reading: Reading) -> Mesh:
    """The reading's mesh, put back on the rules where drawn lines have pulled it off them."""
    placing = _on_rules(pyramid, reading.mesh, _outline(reading.puzzle.grid))
    return placing.mesh if placing else reading.mesh


def _matches(
    pyramid: Pyramid, reading: Reading, borders: Sequence[Floats], blanks: Sequence[Puzzle], misread: int
) -> list[_Match]:
    """Each way that a blank fits, if the reading is `misread` rows or columns out."""
    by_outline: dict[tuple[tuple[bool, ...], ...], list[Puzzle]] = defaultdict(list)
    for blank in blanks:
        by_outline[tuple(map(tuple, _outline(blank.grid).tolist()))].append(blank)
    matches = []
    for (outline, alike), quarters in product(by_outline.items(), range(4)):
        cells = np.array(outline)
        turned = np.rot90(cells, quarters)
        if np.abs(np.subtract(turned.shape, (reading.mesh.height, reading.mesh.width))).max() != misread:
            continue
        if placing := _placed(pyramid, reading, borders, turned):
            mesh = placing.mesh.turned(-quarters)
            glyphs = read_glyphs(pyramid, mesh, cells, carefully=False)
            scores = ((blank, _score(blank, glyphs)) for blank in alike)
            matches += [_Match(blank, mesh, quarters, score) for blank, score in scores if score is not None]
    return matches


def _print_of(puzzle: Puzzle) -> tuple[str, Grid, Grid | None]:
    return puzzle.genre, puzzle.grid, puzzle.regions


def _outline(grid: Grid) -> Mask:
    return np.asarray(np.array(grid) != OUTSIDE)


def _score(blank: Puzzle, glyphs: Glyphs) -> float | None:
    """The blank's clues that are seen, less the cells that plainly show something else."""
    alphabet = genre_of(blank.genre).layout.alphabet(blank.board.height, blank.board.width)
    alphabet = tuple(dict.fromkeys((*alphabet, *blank.tokens.values())))
    chances = token_chances(glyphs, alphabet).chances
    expected = np.array([[alphabet.index(token) for token in row] for row in blank.grid])
    agreement = np.take_along_axis(chances, expected[..., None], axis=-1)[..., 0]
    cells = ~np.isin(blank.grid, (OUTSIDE, VOID))
    clues = cells & (np.array(blank.grid) != EMPTY)
    seen = float(agreement[clues].sum())
    contradicted = int((cells & (agreement < UNLIKELY) & (chances.max(axis=-1) > PLAIN)).sum())
    if seen < MIN_SEEN_SHARE * clues.sum() or contradicted > MAX_CONTRADICTED_SHARE * clues.sum():
        return None
    return seen - contradicted


def _placed(pyramid: Pyramid, reading: Reading, borders: Sequence[Floats], cells: Mask) -> _Placing | None:
    """Where a board of this outline lies best on the printed rules, if it does anywhere."""
    starts = [_on_border(reading.mesh, border, cells) for border in borders] + [_on_reading(reading, cells)]
    distinct: list[Mesh] = []
    for mesh in filter(None, starts):
        apart = (np.abs(mesh.corners - other.corners).max() / mesh.cell_size for other in distinct)
        if all(distance > SAME_PLACE for distance in apart):
            distinct.append(mesh)
    placings = (placing for mesh in distinct if (placing := _on_rules(pyramid, mesh, cells)))
    # Lines that the frame cuts off would be taken for lines left out.
    whole = (placing for placing in placings if cells_in_frame(pyramid, placing.mesh)[cells].all())
    return max(whole, key=lambda placing: placing.ruled_share, default=None)


def _on_reading(reading: Reading, cells: Mask) -> Mesh | None:
    """The part of the reading's own mesh that agrees best with the outline."""
    read = np.pad(_outline(reading.puzzle.grid), SLACK)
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


def _borders(pyramid: Pyramid, reading: Reading) -> Iterator[Floats]:
    """Tracings of the print's outer edge, as (column, row) under the reading's flat fit."""
    lattice = corner_lattice(reading.mesh.height + 2 * SLACK, reading.mesh.width + 2 * SLACK) - SLACK
    flat = pyramid.flatten(Mesh(project(reading.mesh.homography, lattice)), _CELL_PIXELS)
    kernel = np.ones((_CELL_PIXELS // 2 + 1,) * 2, np.uint8)
    # Wider than a void, so that one on the board's edge counts as print.
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((_CELL_PIXELS * 3 // 2 + 1,) * 2, np.uint8))
    darkness = 1 - flat / np.maximum(paper, 1)
    read = np.kron(np.pad(_outline(reading.puzzle.grid), SLACK), np.ones((_CELL_PIXELS,) * 2, bool))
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
        trimmed = cv2.morphologyEx(solid, cv2.MORPH_OPEN, kernel)
        if contours := cv2.findContours(trimmed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            yield (max(contours, key=cv2.contourArea)[::_BORDER_STRIDE, 0] + 0.5) / _CELL_PIXELS - 0.5 - SLACK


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
    tree = KDTree(border)
    for _ in range(_BORDER_ROUNDS):
        (out, nearest), (back, partners) = tree.query(fitted), KDTree(fitted).query(border)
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


def _on_rules(pyramid: Pyramid, mesh: Mesh, cells: Mask) -> _Placing | None:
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
    return _Placing(mesh, ruled_share) if ruled_share >= MIN_RULED_SHARE else None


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
