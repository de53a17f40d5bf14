"""A crossword's code numbers, small in their corners, and its starter letters."""

from collections.abc import Iterator

from solver.clues.codes import starters_of
from solver.puzzle.puzzle import Puzzle
from vision.draw import fonts
from vision.draw.figures import Figure, Label
from vision.draw.style import INK, Style


def code_figures(puzzle: Puzzle, style: Style) -> Iterator[Figure]:
    """A starter that no cell is typed with is shown in the first cell that has its number."""
    starters = starters_of(puzzle)
    number_of = {letter: number for number, letter in starters.items()}
    unshown = {number: letter for number, letter in starters.items() if letter not in puzzle.clues.values()}
    for (row, column), token in sorted(puzzle.clues.items()):
        number, letter = (
            (token, unshown.pop(token, "")) if token.isdecimal() else (number_of.get(token), token)
        )
        if number:
            centre = (row - 0.29, column - 0.41 + 0.09 * len(number))
            yield Label(centre, number, INK, 0.22, 0.4, style.font)
        if letter:
            yield Label((row + 0.14, column + 0.1), letter, INK, 0.42, 0.6, fonts.BOLD)
