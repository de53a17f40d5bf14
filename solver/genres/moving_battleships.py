"""Moving Battleships: find one fleet twice, before and after its ships move."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.checks.cells import shaded_off_board
from solver.checks.ships import fleet_faults
from solver.clues.at_ends import Counts
from solver.clues.grids import TWIN_GAP, TwinSquares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.tellers.ships import SHIPS
from solver.genre import Genre
from solver.puzzle.board import SIDE_STEPS, Board, Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import OUTSIDE, Puzzle
from solver.rules import ships_clues
from solver.rules.ships import place_fleet
from solver.rules.ships_clues import FLEET, SYMBOLS, LineCount, counts_of, fleet_of, printed_parts

RULES = ships_clues.RULES | {
    "move": "The left grid shows the fleet before it moves, and the right grid after. Each ship goes three "
    "cells forward or back, or as many as the option says. A ship of one cell may also go sideways.",
}
ASSUMPTIONS = (
    "Every ship moves the whole distance, and stays on the board.",
    "Ships may pass through each other, and over water, on the way.",
)
DISTANCE = Option("distance", "number", "Cells that each ship moves", "3", range(1, 20))


class Sea(NamedTuple):
    board: Board
    counts: list[LineCount]


def shift_of(puzzle: Puzzle) -> int:
    """Columns from a cell of the left grid to the same cell of the right one."""
    return (puzzle.board.width + TWIN_GAP) // 2


def seas_of(puzzle: Puzzle) -> list[Sea]:
    seas, shift = [], shift_of(puzzle)
    for is_left in (True, False):
        cells = frozenset(cell for cell in puzzle.board.cells if (cell[1] < shift) == is_left)
        board = replace(puzzle.board, cells=cells)
        ends = [end for end in puzzle.outside if (end[1] < shift) == is_left]
        seas.append(Sea(board, counts_of(puzzle, board, ends)))
    return seas


def validate(puzzle: Puzzle) -> None:
    board, shift = puzzle.board, shift_of(puzzle)
    gap = range(shift - TWIN_GAP, shift)
    if board.width % 2 or any((token == OUTSIDE) != (c in gap) for (_, c), token in puzzle.tokens.items()):
        raise InputError(
            "the grid must be two boards of one size, side by side, with two columns of - between"
        )
    for end in puzzle.outside:
        if end[1] in gap:
            raise InputError(
                f"{named(end, board)}: this column is between the boards, so its count must be ."
            )


def impossible(puzzle: Puzzle) -> Broken | None:
    size, shift = sum(fleet_of(puzzle).elements()), shift_of(puzzle)
    for side, margin in puzzle.margins.items():
        parts = {str(side): margin}
        if side in ("top", "bottom"):
            parts = {
                f"left grid's {side}": margin[: shift - TWIN_GAP],
                f"right grid's {side}": margin[shift:],
            }
        for name, part in parts.items():
            total = sum(int(token) for tokens in part for token in tokens if token.isdecimal())
            if total > size or (total < size and all(part)):
                return Broken(
                    "count", (), f"The {name} counts add up to {total}; the fleet has {size} cells."
                )
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    before, after = (place_fleet(model, puzzle, *sea) for sea in seas_of(puzzle))
    shift, distance, rule = shift_of(puzzle), int(puzzle.option(DISTANCE)), model.rule("move")
    arrivals: dict[tuple[Cell, ...], list[Lit]] = {tuple(ship.cells): [] for ship in after}
    for cells, _, literal in before:
        (top, left), (bottom, right) = cells[0], cells[-1]
        moves = []
        for down, across in SIDE_STEPS:
            goal = tuple((r + down * distance, c + across * distance + shift) for r, c in cells)
            if goal in arrivals and (left == right if down else top == bottom):
                moves.append(move := model.new())
                arrivals[goal].append(move)
        rule.exactly(1, [~literal, *moves])
    for ship in after:
        rule.exactly(1, [~ship.literal, *arrivals[tuple(ship.cells)]])


def _may_become(ship: Sequence[Cell], later: Sequence[Cell], shift: int, distance: int) -> bool:
    """Both are straight, and in reading order."""
    if len(ship) != len(later):
        return False
    moves = {(abs(y - r), abs(x - shift - c)) for (r, c), (y, x) in zip(ship, later, strict=True)}
    rows, columns = ({cell[axis] for cell in (*ship, *((y, x - shift) for y, x in later))} for axis in (0, 1))
    return (len(rows) == 1 and moves == {(0, distance)}) or (len(columns) == 1 and moves == {(distance, 0)})


def _stranded(puzzle: Puzzle, shaded: set[Cell]) -> list[Cell]:
    """The cells of the ships that are left over when as many as possible are paired with their moves."""
    before, after = ([sorted(ship) for ship in sea.groups(sea.cells & shaded)] for sea, _ in seas_of(puzzle))
    shift, distance = shift_of(puzzle), int(puzzle.option(DISTANCE))
    goals = [[n for n, later in enumerate(after) if _may_become(s, later, shift, distance)] for s in before]
    came_from: dict[int, int] = {}

    def pair(ship: int, tried: set[int]) -> bool:
        for goal in goals[ship]:
            if goal not in tried:
                tried.add(goal)
                if goal not in came_from or pair(came_from[goal], tried):
                    came_from[goal] = ship
                    return True
        return False

    return [cell for number, ship in enumerate(before) if not pair(number, set()) for cell in ship]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken, shaded = shaded_off_board(puzzle, marks, "fleet"), printed_parts(puzzle).union(marks.shaded)
    for sea, counts in seas_of(puzzle):
        broken += fleet_faults(puzzle, sea, shaded, counts)
    if not broken and (stranded := _stranded(puzzle, shaded)):
        broken.append(
            Broken("move", tuple(stranded), "The right grid has no ship left for this one to become.")
        )
    return broken


GENRES = (
    Genre(
        id="moving-battleships",
        name="Moving Battleships",
        section="Shading",
        printed_as=("moving battleships",),
        layout=Layout(TwinSquares(max_size=42), Symbols(SYMBOLS), Counts(), FLEET, marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=SHIPS,
        assumptions=ASSUMPTIONS,
        options=(DISTANCE,),
        validate=validate,
        impossible=impossible,
        tidy=ships_clues.without_printed_parts,
    ),
)
