"""Changing Block Maze: slide a block that swaps between lying and standing in each room."""

from functools import cache

from solver.checks.mazes import require_doors
from solver.checks.numbering import writing_only
from solver.clues.at_ends import Arrows
from solver.clues.borders import Walls
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.clues.rooms import Rooms, check_rooms
from solver.engine.model import Lit, Model
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre, Scoring
from solver.genres.changing_block_maze.check import check, numbers_of, rooms_passed
from solver.genres.changing_block_maze.passages import Passages
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import ARROWS, IN
from solver.rules.walks import visits, walk

RULES = {
    "slide": "Slide a block of 1x2 cells from the entrance to the exit, along or sideways, without turning "
    "it or passing a wall.",
    "change": "In each numbered room it changes from lying to standing, or from standing to lying.",
    "side": "It leaves a room by another side than it came in by.",
    "again": "It may come back to a room, but only after passing another.",
    "arrows": "It never moves against an arrow.",
    "order": "Write 1 in a cell of the first room that it passes, 2 in a cell of the next, and so on. "
    "The fewer rooms, the better.",
}
ASSUMPTIONS = (
    "Walls lie on the grid lines. The doors are one cell wide, so the block goes in and out lengthwise.",
    "The block is in a room when both of its cells are, and it changes as it leaves.",
    "An arrow in a cell bars every move against it that covers that cell.",
)
# The model grows with the square of their number.
MOST_ROOMS = 40


def validate(puzzle: Puzzle) -> None:
    require_doors(puzzle)
    check_rooms(puzzle)
    if len(puzzle.corners) > MOST_ROOMS:
        raise InputError(f"the maze has {len(puzzle.corners)} rooms; the limit is {MOST_ROOMS}")


def build(puzzle: Puzzle, model: Model) -> None:
    """A state is an arrival in a room, or None for the entrance."""
    after, longest = cache(Passages(puzzle).after), len(numbers_of(puzzle)) + 1
    turns = walk(model.rule("slide"), [None], lambda at: after(at)[0], lambda at: after(at)[1], longest)
    numbers: dict[Cell, list[Lit]] = {cell: [] for room in puzzle.corners for cell in room.cells}
    for (turn, room), there in visits(model.define, turns, lambda turn, at: at and (turn, at.room)).items():
        for cell in room.cells:
            numbers[cell].append(literal := model.new())
            model.mark(Atom("written", (cell,), str(turn)), literal)
        model.rule("order", at=room.cells).exactly(1, [~there, *(numbers[cell][-1] for cell in room.cells)])
    for cell, literals in numbers.items():
        model.rule("order", at=[cell]).at_most_one(literals)
    model.merit += [(-1, literal) for literal in visits(model.define, turns, lambda turn, _: turn).values()]


def _order(puzzle: Puzzle, marks: Marks) -> tuple[str, ...]:
    return tuple(puzzle.corners[room] for room in rooms_passed(puzzle, marks)[0])


def _why(puzzle: Puzzle, answer: Marks, number: int) -> str:
    order = _order(puzzle, answer)
    (row, _) = next(cell for cell, way in puzzle.outside.items() if way == IN)
    shape = "lying" if (0 <= row < puzzle.board.height) == (number % 2 == 1) else "standing"
    start = f"leaves room {order[number - 2]}" if number > 1 else "comes in"
    return (
        f"The block {start} {shape}, and can slide to room {order[number - 1]}. "
        f"That is on the shortest way that was found, which passes {len(order)} rooms."
    )


GENRES = (
    Genre(
        id="changing-block-maze",
        name="Changing Block Maze",
        section="Paths and loops",
        printed_as=("changing block maze",),
        layout=Layout(
            Squares(max_size=30), Symbols(tuple(ARROWS)), Rooms(), Walls(), Arrows(), marks=("written",)
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(next_stop=_why),
        assumptions=ASSUMPTIONS,
        scoring=Scoring(lambda puzzle, marks: len(_order(puzzle, marks)), "room", fewest=True),
        writable=numbers_of,
        validate=validate,
        tidy=writing_only,
        findings=lambda puzzle, marks: {"rooms": _order(puzzle, marks)},
    ),
)
