"""Hexum: each clue is the sum of the different digits round it."""

from itertools import combinations
from string import digits

from solver.checks.cells import filled_in, repeats, still_empty
from solver.clues.grids import Hexagons
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import VOID, Puzzle
from solver.rules.writing import candidates_of, write

RULES = {
    "digit": "Write a digit from 0 to 9 in every empty cell.",
    "sum": "A printed number is the sum of the digits written in the cells next to it.",
    "different": "The digits round one printed number all differ.",
}
DIGITS = tuple(digits)
LARGEST_SUM = sum(range(4, 10))


def _blanks(puzzle: Puzzle) -> Puzzle:
    """The cells to be filled, so that a small clue is not taken for a digit."""
    return puzzle.with_tokens(dict.fromkeys(puzzle.clues, VOID))


def build(puzzle: Puzzle, model: Model) -> None:
    blanks = _blanks(puzzle)
    written = write(model, blanks, DIGITS, candidates_of(model, blanks, DIGITS), "digit")
    for clue, token in puzzle.clues.items():
        around = list(blanks.board.neighbours(clue))
        ways = {way: model.new() for way in combinations(range(10), len(around)) if sum(way) == int(token)}
        adding, differing = model.clue("sum", clue), model.clue("different", clue)
        adding.exactly(1, ways.values())
        for digit in range(10):
            present = differing.one_of(written[cell][digit] for cell in around)
            adding.exactly(1, [~present, *(chosen for way, chosen in ways.items() if digit in way)])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    blanks = _blanks(puzzle)
    values, broken = filled_in(blanks, marks, DIGITS, "digit")
    for clue, token in puzzle.clues.items():
        around = sorted(blanks.board.neighbours(clue))
        broken += repeats(values, around, "different", "ring of cells")
        held = [int(values[cell]) for cell in around if cell in values]
        unused, empty = [digit for digit in range(10) if digit not in held], len(around) - len(held)
        least, most = sum(held + unused[:empty]), sum(held + unused[::-1][:empty])
        if not least <= int(token) <= most:
            outcome = f"cannot add up to {token}" if empty else f"add up to {least}, not {token}"
            broken.append(Broken("sum", (clue, *around), f"The digits round this clue {outcome}."))
    return broken + still_empty(blanks, values, "digit")


GENRES = (
    Genre(
        id="hexum",
        name="Hexum",
        section="Hex",
        printed_as=("hexum",),
        layout=Layout(Hexagons(max_size=25), Numbers(range(LARGEST_SUM + 1)), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=("Every printed number is a clue, and counts for nothing in a neighbouring clue's sum.",),
        writable=lambda puzzle: DIGITS,
    ),
)
