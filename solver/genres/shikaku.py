"""Shikaku: cut the board into rectangles, each with one number, which is its area."""

from collections.abc import Iterator
from itertools import product

from solver.checks.rooms import without_border
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import TRUE, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.tiles import Piece, cover, mark_walls, walls_between

RULES = {
    "rectangle": "Draw walls that divide the board into rectangles, with one number in each.",
    "area": "A number is the count of its rectangle's cells.",
}


def impossible(puzzle: Puzzle) -> Broken | None:
    if (total := sum(map(int, puzzle.clues.values()))) != (size := len(puzzle.board.cells)):
        return Broken("area", (), f"The numbers add up to {total}, but the board has {size} cells.")
    return None


def _rectangles(puzzle: Puzzle, model: Model, clue: Cell) -> Iterator[Piece]:
    """Those that hold this number and no other."""
    board, (row, column) = puzzle.board, clue
    for height, width in product(range(1, board.height + 1), range(1, board.width + 1)):
        if model.explaining or height * width == int(puzzle.clues[clue]):
            model.budget.check()
            tops = range(max(row - height + 1, 0), min(row, board.height - height) + 1)
            lefts = range(max(column - width + 1, 0), min(column, board.width - width) + 1)
            for top, left in product(tops, lefts):
                spans = range(top, top + height), range(left, left + width)
                if all(cell == clue or cell not in puzzle.clues for cell in product(*spans)):
                    yield tuple(product(*spans))


def build(puzzle: Puzzle, model: Model) -> None:
    options = {clue: list(_rectangles(puzzle, model, clue)) for clue in puzzle.clues}
    pieces = cover(model, puzzle.board, (piece for own in options.values() for piece in own), "rectangle")
    walls = walls_between(model, puzzle.board, pieces)
    for side in [side for side, wall in walls.items() if wall == TRUE]:
        # No rectangle can lie across this side, and a hint needs a rule to cite for that.
        walls[side] = model.new()
        model.rule("rectangle", at=side).all_of([walls[side]])
    mark_walls(model, walls)
    for clue, own in options.items():
        fitting = [
            pieces[piece] for piece in own if piece in pieces and len(piece) == int(puzzle.clues[clue])
        ]
        model.clue("area", clue).any_of(fitting)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, walls = puzzle.board, {(min(wall), max(wall)) for wall in marks.walls}
    stray = walls.difference(board.sides)
    broken = [Broken("rectangle", wall, "A wall must part two neighbouring cells.") for wall in sorted(stray)]
    for room in board.groups(board.cells, walls):
        cells = tuple(sorted(room))
        numbers = [int(puzzle.clues[cell]) for cell in cells if cell in puzzle.clues]
        rows, columns = map(set, zip(*cells, strict=True))
        # Numbers that do not add up to the board are the puzzle's fault, and no mistake of the person's.
        may_divide = sum(numbers) == len(room) or room == board.cells
        if len(numbers) != 1:
            broken.append(Broken("rectangle", cells, f"This area has {len(numbers)} numbers.", may_divide))
        elif len(room) != numbers[0]:
            broken.append(Broken("area", cells, f"Cells in this area: {len(room)}, not {numbers[0]}."))
        elif len(room) != len(rows) * len(columns):
            broken.append(Broken("rectangle", cells, "This area is not a rectangle."))
        else:
            inside = sorted(filter(room.issuperset, walls - stray))
            broken += [Broken("rectangle", wall, "This wall stands inside a rectangle.") for wall in inside]
    return broken


GENRES = (
    Genre(
        id="shikaku",
        name="Shikaku",
        section="Popular",
        printed_as=("shikaku", "sikaku", "divide by box"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=40), Numbers("area"), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        impossible=impossible,
        tidy=without_border,
    ),
)
