"""Groups of cells with an outline and a label."""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.clues.kind import Kind
from solver.errors import InputError
from solver.puzzle.board import Cell
from solver.puzzle.margins import named
from solver.puzzle.puzzle import EMPTY, Puzzle


@dataclass(frozen=True)
class Number:
    """A label such as `7`."""

    pattern: ClassVar[str] = "0|[1-9][0-9]{0,8}"
    wanted: ClassVar[str] = "a number"


@dataclass(frozen=True)
class Arithmetic(Number):
    """A number, with or without one of `+ - x /` after it."""

    pattern = f"({Number.pattern})[-+x/]?"
    wanted = "a number with or without one of + - x /, such as 12+"


@dataclass(frozen=True)
class Cages(Kind):
    """They need not cover the board. One with no label has `.` for it."""

    outline: Literal["heavy", "dashed"] = "heavy"
    label: Number = Number()

    def validate(self, puzzle: Puzzle) -> None:
        board = puzzle.board
        caged: set[Cell] = set()
        for cage, label in puzzle.cages.items():
            if not cage.cells:
                raise InputError("cages: a cage has no cells")
            where = f"the cage at {named(cage.cells[0], board)}"
            if not board.cells.issuperset(cage.cells):
                raise InputError(f"{where} is not all on the board")
            if shared := caged.intersection(cage.cells):
                raise InputError(f"{named(min(shared), board)} is in two cages")
            if len(board.groups(cage.cells)) > 1:
                raise InputError(f"{where} is in several parts; give each cage a name of its own")
            if label != EMPTY and not re.fullmatch(self.label.pattern, label):
                raise InputError(f"{where}: {label!r} is not {self.label.wanted}")
            caged.update(cage.cells)
