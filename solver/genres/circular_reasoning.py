"""Circular Reasoning: divide the board into equal L shapes with two circles in each."""

from collections import defaultdict
from dataclasses import replace

from solver.checks.rooms import Room, finished_rooms, without_border
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE
from solver.rules.tiles import cover, mark_walls, placements, walls_between

RULES = {
    "shape": "Draw walls that divide the board into L-shaped pieces of one size. Unless the puzzle says "
    "otherwise, they are all alike.",
    "circles": "Every piece holds exactly two circles.",
}
CONGRUENT = Option("congruent", "flag", "The pieces all have one shape", YES)
_SMALLEST_L = 3


def _size(puzzle: Puzzle) -> int:
    """Of a piece. There is one for every two circles."""
    return 2 * len(puzzle.board.cells) // max(len(puzzle.clues), 1)


def impossible(puzzle: Puzzle) -> Broken | None:
    cells, circles = len(puzzle.board.cells), len(puzzle.clues)
    if not circles or circles % 2:
        return Broken("circles", (), f"Each piece needs two circles, but the board has {circles}.")
    if cells % (circles // 2) or _size(puzzle) < _SMALLEST_L:
        message = (
            f"{circles} circles call for {circles // 2} equal L shapes, which {cells} cells cannot make."
        )
        return Broken("shape", (), message)
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, circles, size = puzzle.board, frozenset(puzzle.clues), _size(puzzle)
    foot_of = {}
    for foot in range(2, min((size + 1) // 2, board.height, board.width) + 1):
        model.budget.check()
        shape = [(0, right) for right in range(foot)] + [(down, 0) for down in range(1, size - foot + 1)]
        for piece in placements(board, shape):
            if model.explaining or len(circles.intersection(piece)) == 2:
                foot_of[piece] = foot if puzzle.option(CONGRUENT) == YES else 0
    pieces = cover(model, board, foot_of, "shape")
    mark_walls(model, walls_between(model, board, pieces))
    alike = model.rule("shape")
    chosen = {foot: model.new() for foot in sorted(set(foot_of.values()))}
    alike.exactly(1, chosen.values())
    for foot, literal in chosen.items():
        alike.none_of((lit for piece, lit in pieces.items() if foot_of[piece] == foot), ~literal)
    unfit: dict[Cell, list[Lit]] = defaultdict(list)
    for piece, literal in pieces.items():
        if len(held := circles.intersection(piece)) != 2:
            for circle in held:
                unfit[circle].append(literal)
    for circle, literals in sorted(unfit.items()):
        model.clue("circles", circle).none_of(literals)
    model.rule("circles").none_of(lit for piece, lit in pieces.items() if circles.isdisjoint(piece))


def _arms(room: Room) -> list[int] | None:
    """Their lengths, if the room is an L: two sides of the box round it, and nothing else."""
    rows, columns = (sorted(set(numbers)) for numbers in zip(*room, strict=True))
    is_bent = len(rows) > 1 and len(columns) > 1
    corners = [(row, column) for row in (rows[0], rows[-1]) for column in (columns[0], columns[-1])]
    if is_bent and any(all(r == row or c == column for r, c in room) for row, column in corners):
        return sorted((len(rows), len(columns)))
    return None


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    if fault := impossible(puzzle):
        return [replace(fault, unfinished=True)]
    rooms, broken = finished_rooms(puzzle, marks, _size(puzzle), "shape")
    first = next(filter(_arms, rooms), None) if puzzle.option(CONGRUENT) == YES else None
    for room in rooms:
        cells = tuple(sorted(room))
        if not _arms(room):
            broken.append(Broken("shape", cells, "This piece is not an L."))
        elif first and _arms(room) != _arms(first):
            broken.append(Broken("shape", (*sorted(first), *cells), "These two pieces differ in shape."))
        if (held := len(room.intersection(puzzle.clues))) != 2:
            broken.append(Broken("circles", cells, f"The circles in this piece number {held}, not 2."))
    return broken


GENRES = (
    Genre(
        id="circular-reasoning",
        name="Circular Reasoning",
        section="Dissections",
        printed_as=("circular reasoning",),
        layout=Layout(Squares(max_size=24, ragged=True), Symbols((CIRCLE,)), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "The pieces are congruent, but may be turned and mirrored. With the option congruent off, they "
            "need only be of one size.",
            "An L is one cell thick, with arms of any length. Its size follows from the number of circles.",
        ),
        options=(CONGRUENT,),
        impossible=impossible,
        tidy=without_border,
    ),
)
