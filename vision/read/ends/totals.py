"""Reads a sum and a count at the ends of lines, on any sides of a board, free or in ruled boxes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from solver.puzzle.board import Board, Cell
from solver.puzzle.margins import SIDES, line_count, locate, place
from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.ends.blobs import Blob
from vision.read.ends.free import FIRST_GAP, MAX_ASTRAY, MarginPrint, MarginReading, read_margins
from vision.read.tokens import token_chances

DEPTH = 2
_SMALLEST_BOARD = 2
# The chance that an illegible mark is a total, when it stands where other lines have theirs.
_SMUDGED = 0.4


def read_totals(pyramid: Pyramid, mesh: Mesh, alphabet: Sequence[str]) -> MarginReading:
    seen = MarginPrint.round(pyramid, mesh, dict.fromkeys(SIDES, DEPTH + 1))
    reading = read_margins(seen, mesh, alphabet, stacked=True)
    board = Board(mesh.height, mesh.width, frozenset())
    tokens = token_chances(seen.glyphs, alphabet)
    empty = np.equal(alphabet, EMPTY)
    is_number = tokens.fit[0] * (1 - tokens.chances[0] @ empty) > 0.5
    chances: dict[Cell, Floats] = {}
    for side in SIDES:
        on_side = [(blob, n) for n, (at, blob) in enumerate(seen.blobs) if at == side]
        found = {
            where[1:]: cell
            for cell in reading.chances
            if (where := locate(cell, board)) and where[0] == side and where[2] <= DEPTH
        }
        # A caption over a side with no totals stands where they would.
        close = [
            is_number[n] and abs(blob.astray) < MAX_ASTRAY for blob, n in on_side if blob.near < FIRST_GAP
        ]
        if 2 * sum(close) <= len(close):
            continue
        chances |= {cell: reading.chances[cell] for cell in found.values()}
        for (_, depth), cell in found.items():
            for blob, n in on_side:
                is_in_line = 0 <= blob.line < line_count(side, board) and abs(blob.astray) < MAX_ASTRAY
                if is_in_line and _are_level(blob, reading.blobs[cell]):
                    smudged = _SMUDGED * tokens.chances[0, n] + (1 - _SMUDGED) * empty
                    chances.setdefault(place(side, blob.line, board, depth), smudged)
    return _settled(replace(reading, chances=chances), board)


def _are_level(blob: Blob, other: Blob) -> bool:
    return abs(blob.near + blob.far - other.near - other.far) / 2 < MAX_ASTRAY


def inside_boxed_totals(printed: Mask, foreign: Mask) -> tuple[slice, slice]:
    """The board, without any ruled boxes of totals that its lattice has taken in.

    Those lines are mostly `printed`, and some of their numbers are `foreign` to the board.
    """

    def merit(window: tuple[slice, slice]) -> float:
        rows, columns = (np.arange(size) for size in printed.shape)
        is_beyond = ~np.isin(rows, rows[window[0]]), ~np.isin(columns, columns[window[1]])
        boxes = np.logical_xor.outer(*is_beyond)
        return float(np.where(printed, 1, -1)[boxes].sum()) if foreign[boxes].any() else -float(boxes.sum())

    trims = list(product(range(DEPTH + 1), repeat=2))
    spans = [
        [
            slice(first, size - last)
            for first, last in trims
            if size - first - last >= min(size, _SMALLEST_BOARD)
        ]
        for size in printed.shape
    ]
    return max(product(spans[0], spans[1]), key=merit)


def _settled(reading: MarginReading, board: Board) -> MarginReading:
    """A line meets no more blocks than it has cells."""
    values = np.array([0 if token == EMPTY else int(token) for token in reading.alphabet])
    chances = {}
    for cell, token in reading.chances.items():
        is_count = (where := locate(cell, board)) is not None and where[2] == DEPTH
        chances[cell] = np.where(is_count & (values > max(board.height, board.width)), 0, token + 1e-9)
    plain = sum(bool(token[values > 0].max() > 0.8) for token in chances.values())
    return replace(reading, chances=chances, plain=plain)
