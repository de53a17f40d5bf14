"""Scored Battleships: place ships that do not touch, for the highest total value."""

from collections import Counter
from dataclasses import replace

from solver.checks.cells import shaded_among, shading_only, touching
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.clues.shape_banks import ValuedShips
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre, Scoring
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symbols import WATER
from solver.rules.shapes import Laid, cell_placements

RULES = {
    "fleet": "Place ships of the listed lengths along rows and columns. Each scores its value, and the "
    "highest total wins.",
    "touch": "Ships do not touch, even at a corner.",
    "water": "No ship lies on water or on a black cell.",
}
SHIPS = ValuedShips("ships")
MOST = Option("most", "number", "Most ships of each length, or 0 for no limit", "0", range(100))


def _supply(puzzle: Puzzle) -> int:
    return int(puzzle.option(MOST)) or len(puzzle.board.cells)


def validate(puzzle: Puzzle) -> None:
    if not SHIPS.values(puzzle):
        raise InputError("the list of ships is missing; type each length with its value, such as 3=7 2=4")


def build(puzzle: Puzzle, model: Model) -> None:
    sea, values = (
        replace(puzzle.board, cells=puzzle.board.cells.difference(puzzle.clues)),
        SHIPS.values(puzzle),
    )
    laid = Laid(model, (cell_placements(sea, [(0, at) for at in range(length)]) for length in values))
    laid.use("fleet", [f"a ship of length {length}" for length in values], 0, _supply(puzzle))
    laid.keep_apart("touch")
    model.bound_by_lp = True
    for value, ships in zip(values.values(), laid.shapes, strict=True):
        model.merit += [(value, literal) for literal in ships.values()]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, values = puzzle.board, SHIPS.values(puzzle)
    shaded, broken = shaded_among(
        marks, board.cells.difference(puzzle.clues), "water", "No ship may lie here."
    )
    broken += touching(board, shaded, ((1, -1), (1, 1)), "touch", "These cells touch at a corner.")
    ships, longest = board.groups(shaded), max(values, default=0)
    for length, count in sorted(Counter(map(len, ships)).items()):
        if count > (allowed := _supply(puzzle) * (length in values)):
            cells = tuple(sorted(cell for ship in ships if len(ship) == length for cell in ship))
            message = f"Ships of length {length}: {count} drawn, {allowed} allowed."
            broken.append(Broken("fleet", cells, message, unfinished=length < longest))
    return broken


def score(puzzle: Puzzle, marks: Marks) -> int:
    values = SHIPS.values(puzzle)
    return sum(values.get(len(ship), 0) for ship in puzzle.board.groups(marks.shaded))


GENRES = (
    Genre(
        id="scored-battleships",
        name="Scored Battleships",
        section="Shapes",
        printed_as=("scored battleships", "battle ships"),
        layout=Layout(Squares(max_size=20, ragged=True), Symbols((WATER,)), SHIPS, marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "Ships are straight, and their values are printed.",
            "Each may be used any number of times.",
        ),
        options=(MOST,),
        scoring=Scoring(score),
        validate=validate,
        tidy=shading_only,
    ),
)
