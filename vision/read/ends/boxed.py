"""Reads stacks of clues that are printed in ruled cells, as part of the board's own lattice."""

from collections.abc import Sequence

import numpy as np

from solver.puzzle.puzzle import EMPTY
from vision.arrays import Floats, Mask
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.network.patches import ink_box, patch, read_patches, without_dashes, without_rules
from vision.read.ends.free import MarginReading
from vision.read.tokens import token_chances

# Nearly every line has a clue next to the board, and the board itself holds hardly any.
MIN_CLUED_SHARE = 0.6
MAX_INNER_SHARE = 0.3
_CELL = 48
# Shares of the darkness of a cell's rules: under the first its middle is empty, over the second not.
_PRINTED = (0.25, 0.45)


def board_corner(text: Mask) -> tuple[int, int] | None:
    """The first row and column of the board, given which cells of the whole lattice hold text."""
    height, width = text.shape
    if min(height, width) < 4:
        return None
    rightward = text[:, ::-1].cumsum(axis=1)[:, ::-1]
    downward = text[::-1].cumsum(axis=0)[::-1]
    inner = rightward[::-1].cumsum(axis=0)[::-1][1:, 1:]
    above, beside = rightward[:-1, 1:], downward[1:, :-1]
    row, column = np.unravel_index((above + beside - inner).argmax(), inner.shape)
    rows, columns = height - 1 - int(row), width - 1 - int(column)
    is_clued = min(above[row, column] / columns, beside[row, column] / rows) > MIN_CLUED_SHARE
    if min(rows, columns) < 3 or not is_clued or inner[row, column] > MAX_INNER_SHARE * (rows + columns):
        return None
    return int(row) + 1, int(column) + 1


def read_boxed_stacks(
    pyramid: Pyramid, mesh: Mesh, corner: tuple[int, int], alphabet: Sequence[str]
) -> MarginReading:
    """`mesh` takes in the stacks, and the board begins at its cell `corner`."""
    row, column = corner
    above = _chances(pyramid, mesh.part(slice(0, row), slice(column, mesh.width)), alphabet)
    beside = _chances(pyramid, mesh.part(slice(row, mesh.height), slice(0, column)), alphabet)
    stacks = [[((-n, line), above[-n, line]) for n in range(1, row + 1)] for line in range(above.shape[1])]
    stacks += [[((line, -n), beside[line, -n]) for n in range(1, column + 1)] for line in range(len(beside))]
    empty = list(alphabet).index(EMPTY)
    chances = {}
    for stack in stacks:
        for cell, token in stack:
            chances[cell] = token
            if token.argmax() == empty:
                break
    plain = sum(token.argmax() != empty and token.max() > 0.8 for token in chances.values())
    return MarginReading(tuple(alphabet), chances, int(plain))


def _chances(pyramid: Pyramid, band: Mesh, alphabet: Sequence[str]) -> Floats:
    """Numbers often fill these small cells from rule to rule, so they are cut out before they are read."""
    flat = pyramid.flatten(band, _CELL).astype(np.float32)
    tiles = flat.reshape(band.height, _CELL, band.width, _CELL).swapaxes(1, 2).reshape(-1, _CELL, _CELL)
    inks = 1 - tiles / np.maximum(np.quantile(tiles, 0.85, axis=(1, 2), keepdims=True), 1)
    darkest = np.quantile(inks, 0.995, axis=(1, 2))
    inks = without_dashes(without_rules(inks)).astype(np.float32)
    middle = slice(_CELL // 4, -_CELL // 4)
    printed = np.interp(np.quantile(inks[:, middle, middle], 0.97, axis=(1, 2)) / darkest, _PRINTED, (0, 1))
    read = [patch(ink, ink_box(ink)) for ink in inks[printed > 0]]
    chances = np.outer(1 - printed, np.equal(alphabet, EMPTY))
    # Print in one of these cells can only be a number, however smudged.
    numbers = token_chances(read_patches(read).as_text(), alphabet).chances[0]
    chances[printed > 0] += numbers * printed[printed > 0, None]
    return np.asarray(chances.reshape(band.height, band.width, -1))
