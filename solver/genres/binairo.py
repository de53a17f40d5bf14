"""Binairo, or Takuzu: as many of 0 as of 1 in each line, and never three alike in a row.

Unruly is the same, but its lines may be alike.
"""

from dataclasses import replace
from itertools import combinations

from solver.checks.cells import filled_in, still_empty
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers, Symbols
from solver.clues.layout import Layout
from solver.engine.model import FALSE, TRUE, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import CIRCLE, SPOT
from solver.rules.latin import lines_of

RULES = {
    "cell": "Write 0 or 1 in each empty cell. A white circle stands for 0, and a black one for 1.",
    "given": "The printed digits and circles stay as they are.",
    "three": "Three cells in a row, across or down, are never all alike.",
    "half": "Each row and each column has as many of 0 as of 1.",
    "differ": "No two rows are the same, and no two columns.",
}
WORDING = Wording({"three": "Three in a row are never alike, and {given}, so {found}"})
ASSUMPTIONS = ("A line of odd length has one more of either digit.",)
DIGITS = ("0", "1")
_AS_DIGIT = {CIRCLE: "0", SPOT: "1"}


def givens_of(puzzle: Puzzle) -> dict[Cell, str]:
    return {cell: _AS_DIGIT.get(token, token) for cell, token in puzzle.clues.items()}


def pairs_to_differ(puzzle: Puzzle) -> list[tuple[list[Cell], list[Cell]]]:
    ways = () if puzzle.genre == UNRULY.id else (puzzle.board.rows, puzzle.board.columns)
    return [pair for lines in ways for pair in combinations(lines, 2)]


def build(puzzle: Puzzle, model: Model) -> None:
    givens = givens_of(puzzle)
    known = {} if model.explaining else {cell: TRUE if d == "1" else FALSE for cell, d in givens.items()}
    is_one = {cell: known[cell] if cell in known else model.new() for cell in sorted(puzzle.board.cells)}
    for cell, one in is_one.items():
        for digit, literal in zip(DIGITS, (~one, one), strict=True):
            if cell not in givens:
                model.mark(Atom("written", (cell,), digit), literal)
                continue
            if model.explaining:
                model.shown[Atom("written", (cell,), digit)] = literal
            if givens[cell] == digit:
                model.clue("given", cell).all_of([literal])
    for _, line in lines_of(puzzle.board):
        model.rule("half", at=line).between(
            [is_one[cell] for cell in line], len(line) // 2, (len(line) + 1) // 2
        )
        for three in zip(line, line[1:], line[2:], strict=False):
            model.rule("three", at=three).between([is_one[cell] for cell in three], 1, 2)
    for first, second in pairs_to_differ(puzzle):
        unlike = [model.new() for _ in first]
        for a, b, differs in zip(first, second, unlike, strict=True):
            model.define.same(is_one[a], ~is_one[b], differs)
            model.define.same(is_one[a], is_one[b], ~differs)
        model.rule("differ", at=[*first, *second]).any_of(unlike)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle.with_tokens(givens_of(puzzle)), marks, DIGITS, "cell")
    for name, line in lines_of(puzzle.board):
        text = "".join(values.get(cell, " ") for cell in line)
        for digit in DIGITS:
            if (start := text.find(digit * 3)) >= 0:
                broken.append(Broken("three", tuple(line[start : start + 3]), "These three are alike."))
            if text.count(digit) > (most := (len(line) + 1) // 2):
                cells = tuple(cell for cell in line if values.get(cell) == digit)
                broken.append(Broken("half", cells, f"This {name} has {digit} in more than {most} cells."))
    for first, second in pairs_to_differ(puzzle):
        if all(a in values and values[a] == values.get(b) for a, b in zip(first, second, strict=True)):
            broken.append(Broken("differ", (*first, *second), "These two lines are the same."))
    return broken + still_empty(puzzle, values, "cell")


def _in_digits(puzzle: Puzzle, marks: Marks) -> Marks:
    """An answer may be drawn as circles, and may copy a printed circle as a digit."""
    givens = givens_of(puzzle)
    written = ((row, column, _AS_DIGIT.get(text, text)) for row, column, text in marks.written)
    return replace(marks, written=tuple(mark for mark in written if givens.get(mark[:2]) != mark[2]))


BINAIRO = Genre(
    id="binairo",
    name="Binairo",
    section="Popular",
    printed_as=("binairo", "takuzu", "binary puzzle", "binero"),
    known_by_solving=True,
    layout=Layout(Squares(max_size=20), Numbers(range(2)), Symbols((CIRCLE, SPOT)), marks=("written",)),
    build=build,
    check=check,
    rule_texts=RULES,
    wording=WORDING,
    assumptions=ASSUMPTIONS,
    writable=lambda puzzle: DIGITS,
    tidy=_in_digits,
)
UNRULY = replace(
    BINAIRO,
    id="unruly",
    name="Unruly",
    # Many publishers leave the last rule out, and keep the name.
    printed_as=("unruly", *BINAIRO.printed_as),
    rule_texts={name: text for name, text in RULES.items() if name != "differ"},
    loosens=BINAIRO.id,
)
GENRES = (BINAIRO, UNRULY)
