"""A board covered with pieces, and the walls between them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from solver.engine.model import FALSE, TRUE, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Board, Cell

Piece = tuple[Cell, ...]
Pieces = dict[Piece, Lit]
"""Each place where a piece may lie, with the literal that says one does."""
Walls = dict[tuple[Cell, Cell], Lit]
"""By `Board.sides`."""


def every_piece(
    model: Model, board: Board, size: int, may_join: Callable[[Piece, Cell], bool] = lambda piece, cell: True
) -> Iterator[Piece]:
    """Each joined set of `size` cells, once. A cell that may not join a piece may join no larger one."""
    around = {cell: list(board.neighbours(cell)) for cell in board.cells}

    def grown(piece: Piece, untried: list[Cell], met: set[Cell]) -> Iterator[Piece]:
        if len(piece) == size:
            yield piece
            return
        # A piece grows from its first cell, and never takes a cell that it has once passed over.
        fresh = [near for near in around[piece[-1]] if near > piece[0] and near not in met]
        untried, met = untried + fresh, met.union(fresh)
        while untried:
            if may_join(piece, cell := untried.pop()):
                yield from grown((*piece, cell), untried, met)

    for first in sorted(board.cells):
        model.budget.check()
        yield from grown((first,), [], set())


def placements(board: Board, shape: Iterable[Cell]) -> Iterator[Piece]:
    """Of one shape, turned and mirrored in every way."""
    for image in sorted(map(sorted, board.tiling.images(frozenset(shape)))):
        for row, column in sorted(board.cells):
            piece = tuple((row + down, column + right) for down, right in image)
            if board.cells.issuperset(piece):
                yield piece


def cover(model: Model, board: Board, options: Iterable[Piece], rule_name: str) -> Pieces:
    """Every cell lies in just one piece."""
    listed: list[Piece] = []
    covering: dict[Cell, list[int]] = {cell: [] for cell in sorted(board.cells)}
    options = iter(options)
    for index, piece in enumerate(islice(options, model.breadth)):
        model.budget.check()
        listed.append(piece)
        for cell in piece:
            covering[cell].append(index)
    model.narrowed |= next(options, None) is not None
    # A hint must be able to say why a piece is certain.
    certain = set() if model.explaining else {own[0] for own in covering.values() if len(own) == 1}
    literals = [TRUE if index in certain else model.new() for index in range(len(listed))]
    for cell, own in covering.items():
        if len(own) != 1 or model.explaining:
            model.rule(rule_name, at=[cell]).exactly(1, [literals[index] for index in own])
    return dict(zip(listed, literals, strict=True))


def walls_between(model: Model, board: Board, pieces: Pieces) -> Walls:
    """A wall stands on each side that no piece lies across."""
    across: dict[tuple[Cell, Cell], list[Lit]] = {side: [] for side in board.sides}
    onward: dict[Cell, list[tuple[Cell, list[Lit]]]] = {cell: [] for cell in board.cells}
    for (cell, near), literals in across.items():
        onward[cell].append((near, literals))
    for piece, literal in pieces.items():
        model.budget.check()
        cells = set(piece)
        for cell in piece:
            for near, literals in onward[cell]:
                if near in cells:
                    literals.append(literal)
    return {side: ~model.define.one_of(literals) for side, literals in across.items()}


def mark_walls(model: Model, walls: Mapping[tuple[Cell, Cell], Lit]) -> None:
    for side, literal in walls.items():
        if literal != FALSE:
            model.mark(Atom("wall", side), literal)
