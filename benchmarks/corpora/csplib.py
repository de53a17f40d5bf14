"""Counts the solutions of CSPLib's Battleships boards: python -m benchmarks.corpora.csplib"""

import re
from collections import Counter
from collections.abc import Iterator

from benchmarks.corpora.notations import CORPORA, battleships, typed
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.engine.solving import solve
from solver.puzzle.puzzle import Puzzle

MOST_COUNTED = 50
CSPLIB_PARTS = {
    "Water": "x",
    "Circle": "o",
    "Middle": "m",
    "Top": "n",
    "Right": "e",
    "Bottom": "s",
    "Left": "w",
}


def csplib_boards() -> Iterator[tuple[Puzzle, int]]:
    """Each with its published number of solutions."""
    for board in (CORPORA / "csplib-battleships.txt").read_text().split("Board ID:")[1:]:
        grid = [["-"] * 10 for _ in range(10)]
        for row, column, part in re.findall(r"Hint: (\d) (\d) (\w+)", board):
            grid[int(row)][int(column)] = CSPLIB_PARTS[part]
        left, top = (line.split() for line in re.findall(r"tallies:(.*)", board))
        solutions = int(re.findall(r"Solutions: (\d+)", board)[0])
        yield typed("battleships", battleships(["10", "10", *"4321"], [top, left, *grid])), solutions


def csplib() -> bool:
    """The published counts are for the tallies alone. Each board's hints leave one solution."""
    boards = list(csplib_boards())
    bare = [(puzzle.with_tokens(dict.fromkeys(puzzle.clues, ".")), count) for puzzle, count in boards]
    statuses = Counter((solve(puzzle).status, count == 1) for puzzle, count in bare)
    unique, multiple = statuses["unique", True], statuses["multiple", False]
    hinted = sum(solve(puzzle).status == "unique" for puzzle, _ in boards)
    counted = [
        len(find_answers(puzzle, Budget.of(60), limit=count + 1).found) == count
        for puzzle, count in bare
        if count <= MOST_COUNTED
    ]
    print(f"CSPLib, {len(boards)} boards: {unique} rightly called unique, {multiple} rightly called multiple")
    print(f"  with their hints, unique: {hinted}")
    print(f"  of the {len(counted)} with up to {MOST_COUNTED} solutions, counted exactly: {sum(counted)}")
    return unique + multiple == hinted == len(boards) and all(counted)


if __name__ == "__main__":
    raise SystemExit(not csplib())
