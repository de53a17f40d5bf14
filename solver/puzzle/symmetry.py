"""Turns and mirrors. A mirror swaps left and right and comes first; quarters turn as in np.rot90."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple, cast

from solver.catalogue import layout_of
from solver.clues.at_ends import AtEnds
from solver.clues.banks import Bank, Pieces
from solver.clues.borders import Regions, Walls
from solver.clues.cages import Cages
from solver.clues.extras import ExtraRules
from solver.clues.graphs import Patches
from solver.clues.grids import Surface
from solver.clues.in_cells import InCells
from solver.clues.kind import Kind
from solver.clues.on_lines import OnCorners, OnEdges
from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.board import Cell
from solver.puzzle.loose_pieces import piece_cells, piece_entry
from solver.puzzle.marks import Marks
from solver.puzzle.places import Cage, Corner, Edge, Marking
from solver.puzzle.puzzle import OUTSIDE, Grid, Puzzle
from solver.puzzle.stroke_shapes import FALLING, RISING, shape_entry, shape_of
from solver.puzzle.strokes import step_between
from solver.puzzle.symbols import SHAPES, SHIP_PARTS
from solver.puzzle.tiling import HEX_DIRECTIONS
from solver.puzzle.tokens import ARROWS, GREATER, LESS, pointer
from solver.silhouettes.figure import Point

SYMMETRIES = tuple((quarters, mirrored) for mirrored in (False, True) for quarters in range(4))


class Turn(NamedTuple):
    size: tuple[int, int]
    """The board's height and width before it."""
    quarters: int
    mirrored: bool

    def cell(self, cell: Cell) -> Cell:
        return transformed_cell(cell, *self)

    def token(self, token: str) -> str:
        return transformed_token(token, self.quarters, self.mirrored)

    def grid(self, grid: Grid) -> Grid:
        if self.mirrored:
            grid = tuple(row[::-1] for row in grid)
        for _ in range(self.quarters % 4):
            grid = tuple(zip(*grid, strict=True))[::-1]
        return grid


def transformed(puzzle: Puzzle, quarters: int, mirrored: bool = False) -> Puzzle:
    """Of a board of squares, with all its clues."""
    turn = Turn((puzzle.board.height, puzzle.board.width), quarters, mirrored)
    turned = replace(puzzle, answer=puzzle.answer and transformed_marks(puzzle.answer, *turn))
    # Every entry and not only the layout's, since a board may be turned before its genre is known.
    for step in dict.fromkeys(TURNS.values()):
        turned = step(puzzle, turned, turn)
    return turned


def edge_clue(first: Cell, second: Cell, token: str) -> tuple[Edge, str]:
    """The clue that reads as `token` from `first` to `second`, whichever of them comes first on the board."""
    if first <= second:
        return Edge(first, second), token
    return Edge(second, first), {LESS: GREATER, GREATER: LESS}.get(token, token)


def _cells(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    return replace(turned, grid=tuple(tuple(map(turn.token, row)) for row in turn.grid(puzzle.grid)))


def _ends(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    bare = replace(turned, top=None, bottom=None, left=None, right=None)
    return bare.with_tokens({turn.cell(cell): token for cell, token in puzzle.outside.items()})


def _regions(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    return replace(turned, regions=puzzle.regions and turn.grid(puzzle.regions))


def _walls(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    return replace(turned, walls=tuple(sorted(step_between(*map(turn.cell, wall)) for wall in puzzle.walls)))


def _cages(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    cages = {Cage(map(turn.cell, cage.cells)): label for cage, label in puzzle.cages.items()}
    return replace(turned, cages=cages)


def _edges(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    clues = (edge_clue(turn.cell(e.first), turn.cell(e.second), token) for e, token in puzzle.edges.items())
    return replace(turned, edges=dict(clues))


def _corners(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    corners = {Corner(*max(map(turn.cell, corner.cells))): token for corner, token in puzzle.corners.items()}
    return replace(turned, corners=corners)


def _markings(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    markings = (Marking.of(marking.name, map(turn.cell, marking.cells)) for marking in puzzle.markings)
    return replace(turned, markings=frozenset(markings))


def _outlines(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    def point(corner: Point) -> Point:
        down, across = turn.cell(cast(Cell, corner))
        return round(down, 2), round(across, 2)

    outlines = {turn.cell(cell): tuple(map(point, ring)) for cell, ring in puzzle.outlines.items()}
    return replace(turned, outlines=outlines)


def _banks(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    """Only pieces have a way up. They turn with the board, as the rules may forbid turning them."""

    def piece(entry: str) -> str:
        return piece_entry({turn.cell(cell): turn.token(token) for cell, token in piece_cells(entry).items()})

    keys = {bank.key for bank in layout_of(puzzle).all(Pieces)} if puzzle.banks else set()
    banks = {key: tuple(map(piece, own)) if key in keys else own for key, own in puzzle.banks.items()}
    return replace(turned, banks=banks)


def _stroke_shapes(puzzle: Puzzle, turned: Puzzle, turn: Turn) -> Puzzle:
    def shape(entry: str) -> str:
        return shape_entry(step_between(*map(turn.cell, stroke)) for stroke in shape_of(entry))

    keys = {bank.key for bank in layout_of(puzzle).all(StrokeShapes)} if puzzle.banks else set()
    banks = {key: tuple(map(shape, own)) if key in keys else own for key, own in turned.banks.items()}
    return replace(turned, banks=banks)


TURNS: dict[type[Kind], Callable[[Puzzle, Puzzle, Turn], Puzzle]] = {
    Surface: _cells,
    InCells: _cells,
    AtEnds: _ends,
    Regions: _regions,
    Walls: _walls,
    Cages: _cages,
    OnEdges: _edges,
    OnCorners: _corners,
    ExtraRules: _markings,
    Patches: _outlines,
    Bank: _banks,
    StrokeShapes: _stroke_shapes,
}
"""Each takes the puzzle as it was and as it is turned so far. The grid comes first, as it gives the size."""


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

    slants = {RISING: FALLING, FALLING: RISING} if (quarters + mirrored) % 2 else {}
    return Marks(
        polygons=tuple(tuple(map(move, polygon)) for polygon in marks.polygons),
        paths=tuple(tuple(map(move, path)) for path in marks.paths),
        shaded=tuple(map(move, marks.shaded)),
        crossed=tuple(map(move, marks.crossed)),
        written=tuple((*move((row, column)), slants.get(text, text)) for row, column, text in marks.written),
        walls=tuple((move(first), move(second)) for first, second in marks.walls),
        bridges=tuple((move(first), move(second), count) for first, second, count in marks.bridges),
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
    if token in ARROWS:
        way = transformed_cell(ARROWS[token], (1, 1), quarters, mirrored)
        return next(arrow for arrow, own in ARROWS.items() if own == way)
    if token not in SHAPES:
        return token
    corners = [
        complex(-right if mirrored else right, -down) * 1j ** (quarters % 4) for down, right in SHAPES[token]
    ]

    def distance(name: str) -> float:
        others = [complex(right, -down) for down, right in SHAPES[name]]
        return sum(min(abs(corner - other) for other in others) for corner in corners)

    return min(SHAPES, key=distance)
