"""Pentamining: divide a grid of numbers into blocks that hold each number once."""

from collections import Counter, defaultdict

from solver.checks.cells import repeats
from solver.checks.rooms import finished_rooms, without_border
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.tiles import Piece, cover, every_piece, mark_walls, walls_between

RULES = {
    "block": "Draw walls that divide the grid into blocks, each with as many cells as the highest number.",
    "numbers": "Every block holds each of the numbers once.",
}


def _highest(puzzle: Puzzle) -> int:
    return max(map(int, puzzle.clues.values()), default=1)


def impossible(puzzle: Puzzle) -> Broken | None:
    counts = Counter(puzzle.clues.values())
    numbers = sorted(map(str, range(1, _highest(puzzle) + 1)), key=counts.__getitem__)
    rare, common = numbers[0], numbers[-1]
    if counts[rare] == counts[common]:
        return None
    cells = tuple(cell for cell, token in puzzle.clues.items() if token == common)
    return Broken(
        "numbers", cells, f"The grid has {counts[common]} of {common}, but {counts[rare]} of {rare}."
    )


def build(puzzle: Puzzle, model: Model) -> None:
    board, numbers = puzzle.board, puzzle.clues

    def may_join(piece: Piece, cell: Cell) -> bool:
        return model.explaining or all(numbers[other] != numbers[cell] for other in piece)

    pieces = cover(model, board, every_piece(model, board, _highest(puzzle), may_join), "block")
    mark_walls(model, walls_between(model, board, pieces))
    if model.explaining:
        repeating: dict[Cell, list[Lit]] = defaultdict(list)
        for piece, literal in pieces.items():
            model.budget.check()
            held = [numbers[cell] for cell in piece]
            for cell in piece:
                if held.count(numbers[cell]) > 1:
                    repeating[cell].append(literal)
        for cell, literals in repeating.items():
            model.clue("numbers", cell).none_of(literals)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    rooms, broken = finished_rooms(puzzle, marks, _highest(puzzle), "block")
    return broken + [
        fault for room in rooms for fault in repeats(puzzle.clues, sorted(room), "numbers", "block")
    ]


GENRES = (
    Genre(
        id="pentamining",
        name="Pentamining",
        section="Dissections",
        printed_as=("pentamining",),
        layout=Layout(Squares(max_size=20, full=True), Numbers(), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "The numbers in a block run from 1 to the highest that is printed, which is usually 5.",
        ),
        impossible=impossible,
        tidy=without_border,
    ),
)
