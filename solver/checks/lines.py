"""Follows a drawn loop or path, for the genres' checkers."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from solver.engine.results import Broken
from solver.puzzle.board import Board, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, steps_of


def lines_only(_: Puzzle, marks: Marks) -> Marks:
    """Dots, shading and writing are a person's notes."""
    polygons, paths = (
        tuple(stroke for stroke in strokes if len(set(stroke)) > 1)
        for strokes in (marks.polygons, marks.paths)
    )
    return Marks(polygons, paths)


def drawn_steps(board: Board, marks: Marks, rule: str) -> tuple[list[Step], list[Broken]]:
    """The steps between neighbouring cells, and the lines that have no place."""
    if stray := {point for stroke in (*marks.polygons, *marks.paths) for point in stroke} - board.cells:
        return [], [Broken(rule, tuple(sorted(stray)), "The line cannot go here.")]
    steps, broken = [], []
    for step in steps_of(marks):
        if not board.cells.issuperset(step):
            broken.append(Broken(rule, step, "The line cannot go here."))
        elif step[1] not in board.neighbours(step[0]):
            broken.append(Broken(rule, step, "The line must go between cells that share a side."))
        else:
            steps.append(step)
    return steps, broken


@dataclass(frozen=True)
class Tracing:
    board: Board
    joined: dict[Cell, set[Cell]]
    """Each cell that a line visits, with those that it is joined to."""
    ends: Collection[Cell]
    """Where the path must end. A loop has none."""

    def room(self, cell: Cell) -> int:
        """For how many more steps."""
        return (1 if cell in self.ends else 2) - len(self.joined.get(cell, ()))

    @cached_property
    def pieces(self) -> list[list[Cell]]:
        """The cells of each stroke in order, with the first again if it closes. None if any line forks."""
        if any(self.room(cell) < 0 for cell in self.joined):
            return []
        left = {cell: set(others) for cell, others in self.joined.items()}
        pieces = []
        for start in sorted(left, key=lambda cell: (len(left[cell]), cell)):
            piece = [start]
            while left[piece[-1]]:
                near = min(left[piece[-1]])
                left[piece[-1]].remove(near)
                left[near].remove(piece[-1])
                piece.append(near)
            if len(piece) > 1:
                pieces.append(piece)
        return pieces

    @cached_property
    def is_finished(self) -> bool:
        """Some stroke is a whole loop or path, so nothing may be added."""
        return any(not self.room(piece[0]) and not self.room(piece[-1]) for piece in self.pieces)

    def missed(self, cells: Iterable[Cell], rule: str, message: str) -> list[Broken]:
        left = tuple(sorted(cell for cell in cells if cell not in self.joined))
        return [Broken(rule, left, message, unfinished=not self.is_finished)] if left else []

    def touching_sides(self, rule: str) -> list[Broken]:
        """Neighbours on the line that are not joined, and no longer can be."""
        return [
            Broken(rule, (first, second), "The line touches itself here.")
            for first, second in self.board.sides
            if first in self.joined and second in self.joined and not self._can_join(first, second)
        ]

    def touching_all_round(self, rule: str) -> list[Broken]:
        """On squares: also cells that meet at a corner, and cannot be the two on either side of a turn."""
        broken = self.touching_sides(rule)
        for cell in sorted(self.joined):
            for near in self.board.neighbours(cell, ((1, -1), (1, 1))):
                turns = {(cell[0], near[1]), (near[0], cell[1])} & self.board.cells
                if near in self.joined and not any(self._can_join(cell, turn, near) for turn in turns):
                    broken.append(Broken(rule, (cell, near), "The line touches itself at a corner here."))
        return broken

    def _can_join(self, *cells: Cell) -> bool:
        lacking = [cell for a, b in pairwise(cells) if b not in self.joined.get(a, ()) for cell in (a, b)]
        return all(lacking.count(cell) <= self.room(cell) for cell in lacking)


def trace(board: Board, marks: Marks, rule: str, ends: Collection[Cell] = ()) -> tuple[Tracing, list[Broken]]:
    """What is drawn, and why it is not one path between `ends`, or with no ends one loop."""
    steps, broken = drawn_steps(board, marks, rule)
    joined = defaultdict(set)
    for first, second in steps:
        joined[first].add(second)
        joined[second].add(first)
    line = Tracing(board, dict(joined), ends)
    for cell in sorted(joined):
        if line.room(cell) < 0:
            message = "The path must end here." if cell in ends else "The line forks or crosses itself here."
            broken.append(Broken(rule, (cell,), message))
    name = "path" if ends else "loop"
    if ends and (rings := [piece for piece in line.pieces if piece[0] == piece[-1]]):
        broken.append(Broken(rule, tuple(rings[0][1:]), "The path may not close up."))
    elif not line.is_finished:
        loose = tuple(sorted(cell for cell in {*joined, *ends} if line.room(cell) > 0))
        broken.append(Broken(rule, loose, f"The {name} is not finished.", unfinished=True))
    elif len(line.pieces) > 1:
        shortest = min(line.pieces, key=len)
        broken.append(
            Broken(rule, tuple(sorted(set(shortest))), f"There must be one {name}, and no other line.")
        )
    return line, broken


def no_full_loop(puzzle: Puzzle, rule: str) -> Broken | None:
    """On squares a loop steps between the two colours of a chessboard, so its length is even."""
    if (size := len(puzzle.board.cells)) % 2:
        return Broken(rule, (), f"No loop visits an odd number of cells, and the board has {size}.")
    return None
