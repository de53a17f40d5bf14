"""Banks of shapes that an answer draws on the board."""

from dataclasses import dataclass

from solver.clues.banks import Bank
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import (
    SEVEN_SEGMENTS,
    Shape,
    atom_of,
    is_slanted,
    parts_of,
    shape_of,
    turns_of,
)

MOST_SHAPES = 20


@dataclass(frozen=True)
class StrokeShapes(Bank):
    """Spelt as in `solver.puzzle.stroke_shapes`. With none listed, the ten seven-segment digits."""

    slanted: bool = False
    """A stroke may be the diagonal of a cell."""
    turning: bool = False

    def entries(self, puzzle: Puzzle) -> tuple[str, ...]:
        return puzzle.banks.get(self.key) or tuple(SEVEN_SEGMENTS)

    def forms(self, puzzle: Puzzle) -> list[frozenset[Shape]]:
        """For each entry, the ways in which it may lie."""
        shapes = map(shape_of, self.entries(puzzle))
        return [turns_of(shape) if self.turning else frozenset({shape}) for shape in shapes]

    def fault(self, entry: str) -> str | None:
        if not (shape := shape_of(entry)):
            return 'is not a digit, or straight lines through corners such as "00-01-21"'
        crossed = [atom_of(stroke).cells for stroke in shape if is_slanted(stroke)]
        if crossed and not self.slanted:
            return "has a slanted stroke, which this genre does not allow"
        if len(set(crossed)) < len(crossed):
            return "has two strokes that cross inside a cell"
        return None if len(parts_of(shape)) == 1 else "is not one shape, with its strokes joined"

    def validate(self, puzzle: Puzzle) -> None:
        if (count := len(self.entries(puzzle))) > MOST_SHAPES:
            raise InputError(f"{self.key} has {count} entries; the limit is {MOST_SHAPES}")
        super().validate(puzzle)


@dataclass(frozen=True)
class ValuedShips(Bank):
    """A length and a value such as `4=10`, drawn as a ship with a number."""

    pattern = "[1-9][0-9]?=[1-9][0-9]{0,2}"
    wanted = 'a length and a value up to 999, such as "4=10"'

    def values(self, puzzle: Puzzle) -> dict[int, int]:
        """By length."""
        pairs = (entry.split("=") for entry in puzzle.banks.get(self.key, ()))
        return {int(length): int(value) for length, value in pairs}

    def validate(self, puzzle: Puzzle) -> None:
        super().validate(puzzle)
        if len(self.values(puzzle)) < len(puzzle.banks.get(self.key, ())):
            raise InputError(f"{self.key}: a length is listed twice")
