"""A good crisscross, found by pulling words out and putting others in, for the search to improve on."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from solver.engine.budget import Budget
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle

_STEPS = ((0, 1), (1, 0))
_MOST_ROUNDS = 1500
_CELLS_OF_WORDS_FOR_A_ROUND = 3
"""The rounds go up with the cells times the words, so that a small puzzle is not kept waiting."""
_MOST_PULLED_OUT = 4
# A loss is put up with now and then, to get out of a rut.
_CHANCE_OF_SETBACK = 0.1
# No layout is of any use until it takes in every printed letter.
_FOR_A_PRINTED_LETTER = 4


class _Laid(NamedTuple):
    word: str
    row: int
    column: int
    step: Cell


class _Layout:
    def __init__(self, puzzle: Puzzle) -> None:
        self._height, self._width = puzzle.board.height, puzzle.board.width
        self.letters = dict(puzzle.clues)
        self.ways: dict[Cell, list[Cell]] = {}
        """The steps of the words through each cell."""
        self.laid: list[_Laid] = []
        self.worth = 0

    def gain(self, laid: _Laid) -> int | None:
        """Or None if the word cannot go there."""
        word, row, column, (y, x) = laid
        letters, after = self.letters, (row + y * len(word), column + x * len(word))
        if min(row, column) < 0 or after[0] - y >= self._height or after[1] - x >= self._width:
            return None
        if after in letters or (row - y, column - x) in letters:
            return None
        crossings = printed = 0
        for letter in word:
            if (row, column) in letters:
                ways = self.ways.get((row, column), ())
                if letters[row, column] != letter or (y, x) in ways:
                    return None
                crossings, printed = crossings + bool(ways), printed + (not ways)
            elif (row + x, column + y) in letters or (row - x, column - y) in letters:
                return None
            row, column = row + y, column + x
        return 2 * crossings - 1 + _FOR_A_PRINTED_LETTER * printed if crossings or not self.laid else None

    def add(self, laid: _Laid) -> bool:
        if (gain := self.gain(laid)) is None:
            return False
        for index, letter in enumerate(laid.word):
            cell = (laid.row + laid.step[0] * index, laid.column + laid.step[1] * index)
            self.letters[cell] = letter
            self.ways.setdefault(cell, []).append(laid.step)
        self.laid.append(laid)
        self.worth += gain
        return True

    def openings(self, words: list[str]) -> Iterator[_Laid]:
        """Places that cross the words laid so far. The first word may go anywhere."""
        if not self.laid:
            cells = [(r, c) for r in range(self._height) for c in range(self._width)]
            yield from (_Laid(word, *cell, step) for word in words for cell in cells for step in _STEPS)
        free = defaultdict(list)
        for (row, column), ((x, y), *crossed) in self.ways.items():
            if not crossed:
                free[self.letters[row, column]].append((row, column, y, x))
        for word in words:
            for index, letter in enumerate(word):
                yield from (_Laid(word, r - y * index, c - x * index, (y, x)) for r, c, y, x in free[letter])


def _refilled(puzzle: Puzzle, old: list[_Laid], rng: Random) -> _Layout:
    """Some of the old words, perhaps moved over by a cell, and then as many others as will go in."""
    layout = _Layout(puzzle)
    down, right = (0, 0) if puzzle.clues or rng.random() < 0.8 else (rng.randint(-1, 1), rng.randint(-1, 1))
    kept = rng.sample(old, max(len(old) - rng.randint(1, _MOST_PULLED_OUT), 0))
    waiting = [_Laid(word, row + down, column + right, step) for word, row, column, step in kept]
    while len(waiting) > len(waiting := [laid for laid in waiting if not layout.add(laid)]):
        pass
    while unused := Counter(puzzle.banks["words"]) - Counter(laid.word for laid in layout.laid):
        gains = ((layout.gain(laid), laid) for laid in layout.openings(list(unused)))
        if not (options := [(gain + rng.random(), laid) for gain, laid in gains if gain is not None]):
            break
        layout.add(max(options)[1])
    return layout


def good_layout(puzzle: Puzzle, budget: Budget) -> dict[Cell, str]:
    rng = Random(0)
    rounds = len(puzzle.board.cells) * len(puzzle.banks["words"]) // _CELLS_OF_WORDS_FOR_A_ROUND
    best = current = _refilled(puzzle, [], rng)
    for _ in range(min(rounds, _MOST_ROUNDS)):
        if not budget.seconds_left:
            break
        trial = _refilled(puzzle, current.laid, rng)
        if rng.random() < _CHANCE_OF_SETBACK ** (current.worth - trial.worth):
            current = trial
        best = max(best, current, key=lambda layout: layout.worth)
    return best.letters
