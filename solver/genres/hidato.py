"""Hidato and Numbrix: number the cells so that each number is next to the one before."""

from functools import partial
from itertools import pairwise

from solver.checks.latin import filled_without_repeats
from solver.clues.grids import Hexagons, Squares, Surface
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.tellers.chains import by_counting_steps
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import COMPASS_STEPS, SIDE_STEPS, Cell
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tiling import HEX_DIRECTIONS
from solver.rules.chain import numbered_chain
from solver.rules.latin import numbers_to

RULES = {
    "cell": "Write a number in each empty cell, from 1 to the number of cells.",
    "given": "The printed numbers stay as they are.",
    "board": "The board has every number once.",
}
ASSUMPTIONS = ("The first and the last number need not be printed. Black cells are not counted.",)
SQUARES = Squares(max_size=20, ragged=True)
Steps = tuple[Cell, ...]


def numbers_of(puzzle: Puzzle) -> tuple[str, ...]:
    return numbers_to(len(puzzle.board.cells))


def validate(puzzle: Puzzle) -> None:
    for cell, token in puzzle.clues.items():
        if int(token) > (count := len(puzzle.board.cells)):
            raise InputError(
                f"{named(cell, puzzle.board)}: {token} is too large for a board of {count} cells"
            )


def impossible(steps: Steps, puzzle: Puzzle) -> Broken | None:
    givens = sorted((int(token), cell) for cell, token in puzzle.clues.items())
    for (low, start), (high, end) in pairwise(givens):
        if low == high:
            return Broken("board", (start, end), f"This board has {low} more than once.")
        spare = high - low - _distance(steps, end[0] - start[0], end[1] - start[1])
        # Side steps change the colour of a chessboard, so a detour takes an even number of them.
        if spare < 0 or (steps == SIDE_STEPS and spare % 2):
            return Broken(
                "next", (start, end), f"No path leads from {low} to {high} in the right number of steps."
            )
    return None


def _distance(steps: Steps, down: int, across: int) -> int:
    """A diagonal step, where there is one that leads the right way, saves one."""
    diagonal = (1, 1) if down * across > 0 else (1, -1)
    return max(abs(down), abs(across)) if diagonal in steps else abs(down) + abs(across)


def build(steps: Steps, puzzle: Puzzle, model: Model) -> None:
    numbered_chain(model, puzzle, steps, once="board", adjacent="next")


def check(steps: Steps, puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    values, broken = filled_without_repeats(
        puzzle, marks, set(numbers_of(puzzle)), [("board", sorted(board.cells))]
    )
    places = {int(text): cell for cell, text in values.items()}
    for number, cell in sorted(places.items()):
        if (following := places.get(number + 1)) and following not in board.neighbours(cell, steps):
            broken.append(Broken("next", (cell, following), f"{number} is not next to {number + 1}."))
    return broken


def _genre(name: str, other_names: tuple[str, ...], surface: Surface, steps: Steps, touching: str) -> Genre:
    return Genre(
        id=name.lower().replace(" ", "-"),
        name=name,
        section="Popular",
        printed_as=(name.lower(), *other_names),
        known_by_solving=True,
        layout=Layout(surface, Numbers("area"), marks=("written",)),
        build=partial(build, steps),
        check=partial(check, steps),
        rule_texts=RULES | {"next": f"Each number touches the next one {touching}."},
        wording=Wording(
            {"next": "Numbers in sequence touch: {since}{found}"}, reasoning=partial(by_counting_steps, steps)
        ),
        assumptions=ASSUMPTIONS,
        writable=numbers_of,
        validate=validate,
        impossible=partial(impossible, steps),
    )


GENRES = (
    _genre("Hidato", ("hidoku",), SQUARES, COMPASS_STEPS, "at a side or at a corner"),
    _genre("Numbrix", (), SQUARES, SIDE_STEPS, "at a side, never just at a corner"),
    _genre("Hex Hidato", ("hidato",), Hexagons(max_size=20), tuple(HEX_DIRECTIONS.values()), "at a side"),
)
