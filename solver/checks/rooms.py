"""A person's walls, read as the rooms that they make."""

from dataclasses import replace

from solver.engine.results import Broken
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

Room = frozenset[Cell]


def without_border(puzzle: Puzzle, marks: Marks) -> Marks:
    """Whoever outlines a piece at the edge draws over the border too."""
    cells = puzzle.board.cells
    return replace(marks, walls=tuple((a, b) for a, b in marks.walls if (a in cells) == (b in cells)))


def finished_rooms(puzzle: Puzzle, marks: Marks, size: int, rule: str) -> tuple[list[Room], list[Broken]]:
    """The rooms of `size` cells, and what keeps the walls from making such rooms and nothing else."""
    board = puzzle.board
    walls = {(min(wall), max(wall)) for wall in marks.walls}
    stray = walls.difference(board.sides)
    broken = [Broken(rule, wall, "A wall must part two neighbouring cells.") for wall in sorted(stray)]
    rooms = board.groups(board.cells, walls)
    for room in rooms:
        cells = tuple(sorted(room))
        if len(room) == size:
            inside = sorted(filter(room.issuperset, walls - stray))
            broken += [Broken(rule, wall, "This wall stands inside a piece.") for wall in inside]
        else:
            # A board that cannot be shared out is the puzzle's fault, and no mistake of the person's.
            may_divide = len(room) % size == 0 or room == board.cells
            message = f"This area has {len(room)} cell{'s' * (len(room) != 1)}; a piece has {size}."
            broken.append(Broken(rule, cells, message, unfinished=may_divide))
    return [room for room in rooms if len(room) == size], broken
