"""A good grid for Jump Start, found by annealing, for the search to improve on."""

from collections import defaultdict
from math import exp
from random import Random

from solver.engine.budget import Budget
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle

_MOST_MOVES = 60_000
_MOVES_FOR_A_CELL_AND_LETTER = 15
_HOTTEST, _COLDEST = 0.12, 0.04
_WORTH_BY_GAPS = (1.0, 0.5, 0.25, 0.12, 0.05)
"""A word that is nearly there counts for something, so that there is a slope to climb."""


class _Grid:
    """Sets of cells are bits, with a spare column so that no step wraps round."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._stride = puzzle.board.width + 1
        self.letters: dict[Cell, str] = dict.fromkeys(sorted(puzzle.board.cells), "")
        self._places: dict[str, int] = defaultdict(int)
        self.write(puzzle.clues)

    def write(self, changes: dict[Cell, str]) -> None:
        for (row, column), letter in changes.items():
            bit = 1 << row * self._stride + column
            self._places[self.letters[row, column]] &= ~bit
            self._places[letter] |= bit
            self.letters[row, column] = letter

    def worth(self, word: str) -> float:
        stride, places = self._stride, self._places
        ends = places[word[0]]
        gaps = int(not ends)
        for letter in word[1:]:
            beside = ends << 1 | ends >> 1
            near = beside | (beside | ends) << stride | (beside | ends) >> stride if ends else -1
            if not (ends := near & places[letter]):
                gaps, ends = gaps + 1, places[letter]
        return _WORTH_BY_GAPS[gaps] if gaps < len(_WORTH_BY_GAPS) else 0.0

    def rub_out_idle(self, cells: list[Cell], words: list[str]) -> None:
        spelt = [word for word in words if self.worth(word) == _WORTH_BY_GAPS[0]]
        for cell in cells:
            letter = self.letters[cell]
            self.write({cell: ""})
            if any(self.worth(word) < _WORTH_BY_GAPS[0] for word in spelt):
                self.write({cell: letter})


def good_grid(puzzle: Puzzle, budget: Budget) -> dict[Cell, str]:
    rng, grid = Random(0), _Grid(puzzle)
    worths = {word: grid.worth(word) for word in puzzle.banks["words"]}
    pool, free = "".join(worths), sorted(puzzle.board.cells - puzzle.clues.keys())
    having = {letter: [word for word in worths if letter in word] for letter in pool}
    best, most = dict(grid.letters), 0
    moves = min(_MOVES_FOR_A_CELL_AND_LETTER * len(free) * len(pool), _MOST_MOVES)
    for move in range(moves):
        if most == len(worths) or not budget.seconds_left:
            break
        first, second = rng.choice(free), rng.choice(free)
        old = {cell: grid.letters[cell] for cell in (first, second)}
        new = {first: old[second], second: old[first]} if move % 2 else {first: rng.choice(pool)}
        grid.write(new)
        touched = dict.fromkeys(w for letter in (old[first], new[first]) for w in having.get(letter, ()))
        changed = {word: grid.worth(word) for word in touched}
        loss = sum(worths[word] - worth for word, worth in changed.items())
        if loss > 0 and rng.random() > exp(-loss / (_HOTTEST * (_COLDEST / _HOTTEST) ** (move / moves))):
            grid.write(old)
            continue
        worths |= changed
        if (spelt := list(worths.values()).count(_WORTH_BY_GAPS[0])) > most:
            best, most = dict(grid.letters), spelt
    grid.write(best)
    grid.rub_out_idle(free, list(worths))
    return {cell: letter for cell, letter in grid.letters.items() if letter}
