"""What every maze needs."""

from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import IN, OUT


def require_doors(puzzle: Puzzle) -> None:
    arrows = list(puzzle.outside.values())
    if sorted(arrows) != [IN, OUT]:
        raise InputError(
            f'the maze needs one arrow in and one out, as in left = ". in ."; it has {arrows.count(IN)} in '
            f"and {arrows.count(OUT)} out"
        )
