"""Tells a board's genre by solving it. Under the wrong rules, clues hardly ever leave just one solution."""

from collections.abc import Sequence

from solver.clues.validate import is_valid
from solver.engine.budget import Budget
from solver.engine.solving import settle
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

# Seconds for each, in turn. Wrong rules can take long to refute, and must not hold up the right ones.
_ROUNDS = (1.0, 6.0)


def with_one_solution(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Of several that have the same solution, only the first."""
    waiting = list(filter(is_valid, puzzles))
    unique: dict[Marks | None, Puzzle] = {}
    for seconds in _ROUNDS:
        results = [(puzzle, settle(puzzle, Budget.of(seconds))) for puzzle in waiting]
        for puzzle, result in results:
            if result.status == "unique":
                unique.setdefault(result.solution, puzzle)
        # Once one is proved, only a rival that has a solution is worth the wait.
        open_ = ("solved",) if unique else ("solved", "timeout")
        waiting = [puzzle for puzzle, result in results if result.status in open_]
    return list(unique.values())
