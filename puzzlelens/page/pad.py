"""A person's own work on a board, drawn by tapping."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from solver.puzzle.board import Board, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.strokes import (
    Step,
    cells_along,
    heading,
    is_straight,
    marks_from_steps,
    step_between,
    steps_of,
)
from solver.puzzle.tiling import SQUARES


@dataclass(frozen=True)
class Work:
    """Lines are kept as single steps, so that any part of one can be rubbed out."""

    steps: frozenset[Step] = frozenset()
    shaded: frozenset[Cell] = frozenset()
    written: frozenset[tuple[int, int, str]] = frozenset()
    walls: frozenset[Step] = frozenset()
    doubtful: frozenset[Step] = frozenset()
    words: frozenset[tuple[Cell, ...]] = frozenset()
    """Paths that stay whole, since they may cross and overlap."""

    def plus(self, marks: Marks, *, as_words: bool = False) -> "Work":
        if as_words:
            return replace(self.plus(replace(marks, paths=())), words=self.words | set(marks.paths))
        rewritten = {(row, column) for row, column, _ in marks.written}
        return replace(
            self,
            steps=self.steps | set(steps_of(marks)),
            shaded=self.shaded | set(marks.shaded),
            written=frozenset(entry for entry in self.written if entry[:2] not in rewritten)
            | set(marks.written),
            walls=self.walls | {step_between(*wall) for wall in marks.walls},
        )

    @property
    def marks(self) -> Marks:
        lines = marks_from_steps(sorted(self.steps))
        return replace(
            lines,
            paths=(*lines.paths, *sorted(self.words)),
            shaded=tuple(sorted(self.shaded)),
            written=tuple(sorted(self.written)),
            walls=tuple(sorted(self.walls)),
        )


def _outline(pair: Step, board: Board) -> set[Step]:
    return {step_between(cell, near) for cell in pair for near in board.neighbours(cell) if near not in pair}


def _can_join(start: Cell, end: Cell, board: Board) -> bool:
    """Squares are joined in eight directions, and hexagons in six."""
    return is_straight(start, end) and (board.tiling == SQUARES or heading(start, end) in board.tiling.steps)


@dataclass
class Pad:
    history: list[Work] = field(default_factory=lambda: [Work()])
    pen: Cell | None = None
    """The cell last tapped, where a line or a pair goes on from or where writing goes."""
    paint: str | None = None
    """The colour that a tap gives a cell."""
    is_filled_in: bool = False
    """Whether the work on the sheet or in the file has been copied here yet."""

    @property
    def work(self) -> Work:
        return self.history[-1]

    def change(self, work: Work) -> None:
        if work != self.work:
            self.history.append(work)

    def undo(self) -> None:
        self.pen = None
        if len(self.history) > 1:
            self.history.pop()

    def clear(self) -> None:
        self.pen = None
        self.change(Work())

    def line_to(self, cell: Cell, board: Board) -> None:
        """Draws straight from the pen, or rubs out a line that is all there."""
        start, self.pen = self.pen, None if cell == self.pen else cell
        cells = cells_along([start, cell]) if start and _can_join(start, cell, board) else []
        if len(cells) < 2 or not board.cells.issuperset(cells):
            return
        steps = {step_between(*step) for step in pairwise(cells)}
        work = self.work
        rubbing_out = steps <= work.steps
        if not rubbing_out and any(cell in step for step in work.steps - steps):
            self.pen = None
        drawn = work.steps - steps if rubbing_out else work.steps | steps
        self.change(replace(work, steps=drawn, doubtful=work.doubtful - steps))

    def word_to(self, cell: Cell) -> None:
        """Marks from the pen to here, or unmarks what has these two ends."""
        start, self.pen = self.pen, None if cell == self.pen else cell
        if start and self.pen and is_straight(start, cell):
            self.pen, words = None, self.work.words
            same = {path for path in words if {*path[:1], *path[-1:]} == {start, cell}}
            self.change(replace(self.work, words=words - same if same else words | {(start, cell)}))

    def settle(self, step: Step, *, is_drawn: bool) -> None:
        work = self.work
        steps = work.steps | {step} if is_drawn else work.steps - {step}
        self.change(replace(work, steps=steps, doubtful=work.doubtful - {step}))

    def shade(self, cell: Cell) -> None:
        self.change(replace(self.work, shaded=self.work.shaded ^ {cell}))

    def wall(self, side: Step) -> None:
        self.change(replace(self.work, walls=self.work.walls ^ {side}))

    def colour(self, cell: Cell, paint: str) -> None:
        """A cell that has this colour already is cleared."""
        self.pen = cell
        self.write(None if (*cell, paint) in self.work.written else paint)
        self.pen = None

    def pair_to(self, cell: Cell, board: Board) -> None:
        """Walls two neighbours in together, in place of any pair that holds either. Again, it undoes that."""
        if not (pair := self._step_to(cell)):
            return
        walls = self.work.walls
        steps = {step_between(first, second) for first in board.cells for second in board.neighbours(first)}
        pairs = {step for step in steps - walls if _outline(step, board) <= walls}
        parted = {other for other in pairs if not set(other).isdisjoint(pair)}
        kept = (pairs - parted) | ({pair} - pairs)
        walls = walls.difference({pair}, *(_outline(other, board) for other in parted))
        self.change(replace(self.work, walls=walls.union(*(_outline(other, board) for other in kept))))

    def _step_to(self, cell: Cell) -> Step | None:
        """From the pen, if that is beside the cell. Otherwise the pen moves here."""
        start, self.pen = self.pen, cell
        if start and abs(start[0] - cell[0]) + abs(start[1] - cell[1]) == 1:
            self.pen = None
            return step_between(start, cell)
        return None

    def write(self, text: str | None) -> None:
        if self.pen:
            kept = frozenset(entry for entry in self.work.written if entry[:2] != self.pen)
            self.change(replace(self.work, written=kept | {(*self.pen, text)} if text else kept))
