"""Battleships: find the fleet."""

from solver.checks.cells import shaded_off_board
from solver.checks.ships import fleet_faults
from solver.clues.at_ends import Counts
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.ships import SHIPS
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.ships import place_fleet
from solver.rules.ships_clues import (
    FLEET,
    RULES,
    SYMBOLS,
    counts_of,
    fleet_of,
    printed_parts,
    without_printed_parts,
)


def impossible(puzzle: Puzzle) -> Broken | None:
    size = sum(fleet_of(puzzle).elements())
    for side, margin in puzzle.margins.items():
        total = sum(int(token) for tokens in margin for token in tokens if token.isdecimal())
        if total > size or (total < size and all(margin)):
            return Broken("count", (), f"The {side} counts add up to {total}; the fleet has {size} cells.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    place_fleet(model, puzzle, puzzle.board, counts_of(puzzle, puzzle.board, puzzle.outside))


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    shaded = printed_parts(puzzle).union(marks.shaded)
    counts = counts_of(puzzle, puzzle.board, puzzle.outside)
    return shaded_off_board(puzzle, marks, "fleet") + fleet_faults(puzzle, puzzle.board, shaded, counts)


GENRES = (
    Genre(
        id="battleships",
        name="Battleships",
        section="Classics",
        printed_as=("battleships", "battleship", "battle ships", "bimaru", "yubotu", "batoru"),
        known_by_layout=True,
        layout=Layout(Squares(max_size=30), Symbols(SYMBOLS), Counts(), FLEET, marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=SHIPS,
        impossible=impossible,
        tidy=without_printed_parts,
    ),
)
