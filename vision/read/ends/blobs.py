"""Finds the marks printed beyond one side of a board, and joins digits into numbers."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver.puzzle.margins import Side
from vision.arrays import Floats
from vision.flat import darkness
from vision.input.pyramid import Pyramid, sampling_map
from vision.mesh import Mesh, corner_lattice
from vision.network.patches import Box, patch

CELL = 44
"""Pixels to a cell in the flat view of a margin."""
# Sizes of a character, in cells.
MIN_SIZE, MAX_SIZE = 0.2, 1.0
# Anything straight and longer than this is a rule or an outline.
_LONGEST_STROKE = 1.25
_TOUCHING, _STUB = 0.08, 0.22
_TALLEST_BROKEN, _NEAR_PIECES = 0.7, 80
# Shares of the darkest mark nearby, and of the board's own darkest print, which show-through falls short of.
_OF_NEARBY, _OF_BOARD = 0.45, 0.24
# In text heights. A 1 is narrow but takes as much room as any digit, so gaps are measured as if it filled it.
_DIGIT_WIDTH, _LIKE_HEIGHT, _WITHIN_NUMBER, _WITHIN_PROSE = 0.6, 0.8, 0.38, 0.62
# In cells: how near its line a blob must be to guide others, and how far aside and inward of them.
_GUIDE_ASTRAY, _GUIDE_LINES, _GUIDE_DEPTHS = 0.22, 2.5, (0.4, 1.4)
# In cells from the board: where clues usually start at the latest, and where a whole rank of them may.
_USUAL_GAP, _FURTHEST_RANK = 0.5, 1.1
_RANK_SHARE = 0.75


@dataclass(frozen=True, eq=False)
class Blob:
    centre: tuple[float, float]
    """Its row and column."""
    line: int
    """The column or row that it stands nearest to."""
    astray: float
    """How far it is from the middle of that line. All lengths are in cells."""
    near: float
    far: float
    """How far its two edges are from the board."""
    height: float
    width: float
    phrase: int
    """Blobs that follow each other as closely as words do share this number."""
    crop: Floats
    darkness: float
    """As a share of that of the board's outline."""


def find_blobs(pyramid: Pyramid, mesh: Mesh, side: Side, depth: int) -> list[Blob]:
    """Those within `depth` cells of the side, and up to a cell past its ends."""
    stacked = side in ("top", "bottom")
    size = (depth + 1, mesh.width + 2) if stacked else (mesh.height + 2, depth + 1)
    start = {"bottom": mesh.height - 1, "right": mesh.width - 1}.get(side, -depth)
    origin = (start, -1) if stacked else (-1, start)
    view = Mesh(mesh.to_pixels(corner_lattice(*size)[..., ::-1] + origin))
    ink, print_darkness = _ink(pyramid.flatten(view, CELL), side)
    # Beyond the picture, its last pixels are drawn out into streaks.
    ink *= pyramid.holds(np.stack(sampling_map(view, CELL, 0), axis=-1))
    nearby = cv2.dilate(ink, np.ones((CELL, CELL), np.uint8))
    marked = ink > np.maximum(_OF_NEARBY * nearby, _OF_BOARD * print_darkness)
    characters = [box for box in _characters(marked) if not _is_stub(box, side, marked.shape)]
    boxes = _joined(characters, _WITHIN_NUMBER, by_column=stacked)
    phrases = _phrases(boxes)
    blobs = []
    for box, phrase in zip(boxes, phrases, strict=True):
        left, top, right, bottom = np.divide(box, CELL) + origin[::-1] * 2 - 0.5
        along = (left + right if stacked else top + bottom) / 2
        beyond = np.array((top, bottom) if stacked else (left, right))
        near, far = sorted(-0.5 - beyond if side in ("top", "left") else beyond - start - 0.5)
        if max(bottom - top, right - left) > MIN_SIZE:
            centre, line = ((top + bottom) / 2, (left + right) / 2), round(along)
            sizes = (near, far, bottom - top, right - left)
            share = float(ink[int(box[1]) : int(box[3]), int(box[0]) : int(box[2])].max()) / print_darkness
            blobs.append(Blob(centre, line, along - line, *sizes, phrase, patch(ink, box), share))
    return _drawn_in(_following_the_curl(blobs), mesh.width if stacked else mesh.height)


def _drawn_in(blobs: list[Blob], line_count: int) -> list[Blob]:
    """A lone mark far from the board is no clue, but a rank with one for most lines is as good as near."""
    in_line = [b for b in blobs if abs(b.astray) < _GUIDE_ASTRAY and b.near < _FURTHEST_RANK]
    nearest = {blob.line: blob.near for blob in sorted(in_line, key=lambda blob: -blob.near)}
    crowd = sum(blob.near < _FURTHEST_RANK for blob in blobs)
    if len(nearest) < _RANK_SHARE * max(line_count, crowd):
        return blobs
    spare = max(float(np.median(list(nearest.values()))) - _USUAL_GAP, 0)
    return [replace(blob, near=blob.near - spare, far=blob.far - spare) for blob in blobs]


def _following_the_curl(blobs: list[Blob]) -> list[Blob]:
    """The mesh knows nothing of how paper bends beyond the board, so stacks lean as their inner clues do."""
    followed = list(blobs)
    guides: list[tuple[int, float, float]] = []
    for index, blob in sorted(enumerate(blobs), key=lambda pair: pair[1].near):
        along = blob.line + blob.astray
        drifts = [
            drift
            for line, near, drift in guides
            if abs(line - along) < _GUIDE_LINES and _GUIDE_DEPTHS[0] < blob.near - near < _GUIDE_DEPTHS[1]
        ]
        centred = along - (float(np.median(drifts)) if drifts else 0)
        line = round(centred)
        followed[index] = replace(blob, line=line, astray=centred - line)
        if abs(centred - line) < _GUIDE_ASTRAY and (drifts or blob.near < 1):
            guides.append((line, blob.near, along - line))
    return followed


def _ink(flat: Floats, side: Side) -> tuple[Floats, float]:
    """Darkness outside the board with the rules taken out, and that of the board's own print."""
    ink = darkness(cv2.GaussianBlur(flat, (0, 0), 0.7), CELL, paper_blur=1.3)
    # A view that has the board along its bottom.
    facing = np.rot90(ink, {"top": 0, "left": -1, "bottom": 2, "right": 1}[side])
    outline = float(np.median(facing[-CELL - 5 : -CELL + 5, CELL:-CELL].max(axis=0)))
    length = int(_LONGEST_STROKE * CELL) | 1
    # Both ways are found before either is taken out, or the first would cut the second into pieces.
    level, upright = (
        cv2.morphologyEx(cv2.dilate(ink, np.ones(across, np.uint8)), cv2.MORPH_OPEN, np.ones(along, np.uint8))
        for along, across in (((1, length), (3, 1)), ((length, 1), (1, 3)))
    )
    lines = np.maximum(level, upright)
    ink -= np.where(lines > 0.15 * outline, np.minimum(lines, ink), 0)
    facing[-CELL - 1 :] = 0
    return ink, max(outline, 0.2)


def _characters(marked: Floats) -> list[Box]:
    """Connected marks, with the pieces of a broken one put together."""
    mended = cv2.morphologyEx(marked.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))
    pieces: list[Box] = [
        (left, top, left + width, top + height)
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(mended)[2][1:].tolist()
        if max(width, height) > 0.6 * MIN_SIZE * CELL and 3 < height < 1.5 * MAX_SIZE * CELL
    ]
    whole: list[Box] = []
    for box in pieces:
        # They come from the top down, so the rest of a character is among the last few.
        above = next((other for other in reversed(whole[-_NEAR_PIECES:]) if _are_halves(other, box)), None)
        if above is not None:
            whole.remove(above)
            box = (min(above[0], box[0]), above[1], max(above[2], box[2]), max(above[3], box[3]))
        whole.append(box)
    return whole


def _are_halves(upper: Box, lower: Box) -> bool:
    """Blur breaks the hairline of a 2 or a 3, and leaves two pieces whose boxes touch."""
    shared = min(upper[2], lower[2]) - max(upper[0], lower[0])
    is_abreast = shared > 0.5 * min(upper[2] - upper[0], lower[2] - lower[0])
    return is_abreast and lower[1] <= upper[3] and max(upper[3], lower[3]) - upper[1] < _TALLEST_BROKEN * CELL


def _is_stub(box: Box, side: Side, shape: tuple[int, ...]) -> bool:
    """A sliver of the outline, or of a rule that runs on from it: thin, and touching the board."""
    left, top, right, bottom = np.divide(box, CELL)
    height, width = np.divide(shape, CELL)
    start, end = (left, right) if side in ("top", "bottom") else (top, bottom)
    gap = {"top": height - 1 - bottom, "bottom": top - 1, "left": width - 1 - right, "right": left - 1}[side]
    middle = (start + end) / 2
    is_rule = end - start < _STUB and abs(middle - round(middle)) < _STUB
    return bool(gap < _TOUCHING and (is_rule or min(right - left, bottom - top) < _TOUCHING))


def _gap(first: Box, second: Box, is_whole: bool = False) -> float:
    """In text heights, from a box to one on its right. Infinite unless they stand on one line."""
    heights = first[3] - first[1], second[3] - second[1]
    if min(first[3], second[3]) - max(first[1], second[1]) < 0.5 * min(heights):
        return np.inf
    # What is wider than it is high is an arrow, or a number that is whole already.
    if is_whole and any(box[2] - box[0] > 1.05 * (box[3] - box[1]) for box in (first, second)):
        return np.inf
    height = max(heights)
    # The digits of a number are of one height, unlike a letter and its arrow.
    if is_whole and min(heights) < _LIKE_HEIGHT * height < max(box[2] - box[0] for box in (first, second)):
        return np.inf
    # Nor is a small pointer a piece of the digit that it stands apart from.
    if is_whole and min(heights) < height / 2 and second[0] - first[2] > 0.1 * height:
        return np.inf
    narrowness = sum(max(_DIGIT_WIDTH * height - (box[2] - box[0]), 0) / 2 for box in (first, second))
    return (second[0] - first[2] - narrowness) / height


def _joined(boxes: list[Box], widest_gap: float, by_column: bool) -> list[Box]:
    joined: list[Box] = []
    for box in sorted(boxes):
        for index, last in enumerate(joined):
            together = (last[0] + last[2]) // (2 * CELL) == (box[0] + box[2]) // (2 * CELL) or not by_column
            if together and _gap(last, box, is_whole=True) < widest_gap:
                joined[index] = (last[0], min(last[1], box[1]), max(last[2], box[2]), max(last[3], box[3]))
                break
        else:
            joined.append(box)
    # A loose piece of a digit is left over when it comes before the rest, and is not level with it.
    starts, ends = np.reshape(joined, (-1, 2, 2)).swapaxes(0, 1)
    within = ((starts[:, None] >= starts) & (ends[:, None] <= ends)).all(axis=-1)
    is_number = (ends - starts).max(axis=1) < MAX_SIZE * CELL
    return [box for box, holders in zip(joined, (within & is_number).sum(axis=1), strict=True) if holders < 2]


def _phrases(boxes: list[Box]) -> list[int]:
    """`boxes` run from left to right."""
    phrases: list[int] = []
    for index, box in enumerate(boxes):
        before = (phrases[at] for at in reversed(range(index)) if _gap(boxes[at], box) < _WITHIN_PROSE)
        phrases.append(next(before, index))
    return phrases
