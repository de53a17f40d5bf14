"""What the checkers of word puzzles share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from solver.errors import InputError
from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.puzzle import Puzzle

ACROSS, DOWN = (0, 1), (1, 0)
# Real words are seldom in a grid twice, so sorting out their places takes about one try for each.
_MOST_TRIES = 20_000

Line = tuple[Cell, ...]
Choice = TypeVar("Choice")


def require_words(puzzle: Puzzle, most: int, longest: int) -> None:
    words = puzzle.banks.get("words", ())
    if not words:
        raise InputError('there are no words; list them, as in words = ["oak", "elm"]')
    if len(words) > most:
        raise InputError(f"words has {len(words)} entries; the limit for this genre is {most}")
    for number, word in enumerate(words, start=1):
        if len(word) > longest:
            raise InputError(f"words, entry {number}: it has {len(word)} letters; the limit is {longest}")


def cells_under(puzzle: Puzzle, path: Sequence[Cell]) -> list[Cell]:
    """Those that a straight line covers, however many of them it names. Any other stroke has none."""
    if len(set(path)) < 2 or not puzzle.board.cells.issuperset(path):
        return []
    (row, column), down, right = path[0], path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    steps = max(abs(down), abs(right))
    if not steps or down % steps or right % steps:
        return []
    cells = [(row + down // steps * i, column + right // steps * i) for i in range(steps + 1)]
    return cells if set(path) <= set(cells) else []


def readings(letters: Mapping[Cell, str], word: str, steps: Sequence[Cell] = COMPASS_STEPS) -> Iterator[Line]:
    """Each straight line of cells that spells the word."""
    return (
        tuple((row + down * i, column + right * i) for i in range(len(word)))
        for (row, column), first in letters.items()
        if first == word[0]
        for down, right in steps
        if all(letters.get((row + down * i, column + right * i)) == letter for i, letter in enumerate(word))
    )


def straight_lines(letters: Mapping[Cell, str]) -> str:
    """Each row, column and diagonal of a full grid, one way only, with spaces between them."""
    lines: dict[tuple[int, int], str] = defaultdict(str)
    for (row, column), letter in sorted(letters.items()):
        for line in enumerate((row, column, row - column, row + column)):
            lines[line] += letter
    return " ".join(lines.values())


def each_way(
    options: Sequence[Sequence[Choice]], may_go_on: Callable[[list[Choice]], bool]
) -> Iterator[list[Choice]]:
    """The ways to choose one from each list, in order, that `may_go_on` allows after every choice."""
    begun: list[list[Choice]] = [[]]
    tries = 0
    while begun:
        chosen = begun.pop()
        if len(chosen) == len(options):
            yield chosen
            continue
        if (tries := tries + len(options[len(chosen)])) > _MOST_TRIES:
            raise InputError("the words are too much alike: they can be read in too many places to check")
        begun += filter(may_go_on, ([*chosen, option] for option in options[len(chosen)]))
