"""Turns and mirrors. A mirror swaps left and right and comes first; quarters turn as in np.rot90."""

from dataclasses import replace
from functools import cache

from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import OUTSIDE, Grid, Puzzle
from solver.puzzle.strokes import step_between
from solver.puzzle.symbols import SHAPES, SHIP_PARTS
from solver.puzzle.tiling import HEX_DIRECTIONS
from solver.puzzle.tokens import pointer

SYMMETRIES = tuple((quarters, mirrored) for mirrored in (False, True) for quarters in range(4))


def transformed(puzzle: Puzzle, quarters: int, mirrored: bool = False) -> Puzzle:
    """Of a board of squares, with the clues round it."""
    grid = _grid(puzzle.grid, quarters, mirrored)
    size = (puzzle.board.height, puzzle.board.width)

    def move(cell: Cell) -> Cell:
        return transformed_cell(cell, size, quarters, mirrored)

    bare = replace(
        puzzle,
        grid=tuple(tuple(transformed_token(token, quarters, mirrored) for token in row) for row in grid),
        regions=puzzle.regions and _grid(puzzle.regions, quarters, mirrored),
        answer=puzzle.answer and transformed_marks(puzzle.answer, size, quarters, mirrored),
        walls=tuple(sorted(step_between(move(first), move(second)) for first, second in puzzle.walls)),
        top=None,
        bottom=None,
        left=None,
        right=None,
    )
    return bare.with_tokens({move(cell): token for cell, token in puzzle.outside.items()})


def turned_hexagons(puzzle: Puzzle, twelfths: int) -> Puzzle:
    """Anticlockwise, and without any answer. An odd number swaps pointed tops for flat ones."""
    sixths, is_flat = divmod((puzzle.tiling == "flat-hexagons") - twelfths, 2)
    tiling, ways = puzzle.board.tiling, {step: way for way, step in HEX_DIRECTIONS.items()}

    def move(cell: Cell) -> Cell:
        for _ in range(sixths % 6):
            cell = tiling.turned(cell)
        return cell

    def aim(token: str) -> str:
        return f"{clue[0]}{ways[move(clue[1])]}" if (clue := pointer(token)) else token

    tokens = {move(cell): aim(token) for cell, token in puzzle.tokens.items() if token != OUTSIDE}
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*tokens or [(0, 0)], strict=True))
    grid = tuple(tuple(tokens.get((r, c), OUTSIDE) for c in columns) for r in rows)
    return replace(puzzle, grid=grid, tiling="flat-hexagons" if is_flat else "hexagons", answer=None)


def transformed_marks(marks: Marks, size: tuple[int, int], quarters: int, mirrored: bool = False) -> Marks:
    """`size` is the board's height and width before the turn."""

    def move(cell: Cell) -> Cell:
        return transformed_cell(cell, size, quarters, mirrored)

    return Marks(
        polygons=tuple(tuple(map(move, polygon)) for polygon in marks.polygons),
        paths=tuple(tuple(map(move, path)) for path in marks.paths),
        shaded=tuple(map(move, marks.shaded)),
        written=tuple((*move((row, column)), text) for row, column, text in marks.written),
        walls=tuple((move(first), move(second)) for first, second in marks.walls),
    )


def transformed_cell(cell: Cell, size: tuple[int, int], quarters: int, mirrored: bool = False) -> Cell:
    (row, column), (height, width) = cell, size
    if mirrored:
        column = width - 1 - column
    for _ in range(quarters % 4):
        row, column, height, width = width - 1 - column, row, width, height
    return row, column


@cache
def transformed_token(token: str, quarters: int, mirrored: bool = False) -> str:
    """A shape becomes the one whose picture is nearest to its own picture, turned."""
    if token in SHIP_PARTS:
        rounded = {transformed_cell(corner, (1, 1), quarters, mirrored) for corner in SHIP_PARTS[token]}
        return next(part for part, own in SHIP_PARTS.items() if own == rounded)
    if token not in SHAPES:
        return token
    corners = [
        complex(-right if mirrored else right, -down) * 1j ** (quarters % 4) for down, right in SHAPES[token]
    ]

    def distance(name: str) -> float:
        others = [complex(right, -down) for down, right in SHAPES[name]]
        return sum(min(abs(corner - other) for other in others) for corner in corners)

    return min(SHAPES, key=distance)


def _grid(grid: Grid, quarters: int, mirrored: bool) -> Grid:
    if mirrored:
        grid = tuple(row[::-1] for row in grid)
    for _ in range(quarters % 4):
        grid = tuple(zip(*grid, strict=True))[::-1]
    return grid
