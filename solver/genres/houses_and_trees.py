"""Houses and Trees: each number counts its neighbours of the other kind."""

from collections import defaultdict

from solver.clues.grids import Squares
from solver.clues.in_cells import GreyNumbers, Numbers, Symbols
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import is_grey, number_in

RULES = {
    "cell": "Each cell with a number or a letter holds a house or a tree, and the others hold nothing. "
    "Shade the trees.",
    "given": "A circled number is a house, and a number on grey is a tree.",
    "count": "A house's number counts the trees in the eight cells round it, and a tree's counts the houses.",
    "letter": "A letter stands for a number, the same wherever it is printed.",
}
ASSUMPTIONS = (
    "Different letters stand for different numbers.",
    "Unless a house or a tree is printed, swapping all the houses and trees gives the same answer.",
)
COUNTS = range(len(COMPASS_STEPS) + 1)
HOUSE, TREE = "O", "X"
"""As a person may write them."""


def printed_kinds(puzzle: Puzzle) -> dict[Cell, bool]:
    """True for a tree."""
    return {cell: is_grey(token) for cell, token in puzzle.clues.items() if not token.isalnum()}


def validate(puzzle: Puzzle) -> None:
    if not puzzle.clues:
        raise InputError("the grid has no numbers or letters, so there is no place for a house or a tree")


def build(puzzle: Puzzle, model: Model) -> None:
    tree = {cell: model.new() for cell in puzzle.clues}
    letters = sorted(set(filter(str.isalpha, puzzle.clues.values())))
    stands_for = {letter: [model.new() for _ in COUNTS] for letter in letters}
    for counts in stands_for.values():
        model.rule("letter").exactly(1, counts)
    for rivals in zip(*stands_for.values(), strict=True):
        model.rule("letter").at_most_one(rivals)
    unlike: dict[Cell, list[Lit]] = {cell: [] for cell in tree}
    for cell in tree:
        for near in puzzle.board.neighbours(cell, COMPASS_STEPS):
            if near in tree and cell < near:
                unlike[cell].append(differ := _differ(model, tree[cell], tree[near]))
                unlike[near].append(differ)
    for cell, token in puzzle.clues.items():
        model.mark(Atom("shaded", (cell,)), tree[cell])
        rule = model.clue("count", cell)
        if (number := number_in(token)) is not None:
            rule.exactly(number, unlike[cell])
        for count, meant in enumerate(stands_for.get(token, ())):
            rule.exactly(count, unlike[cell], meant)
    printed = printed_kinds(puzzle)
    for cell, is_tree in printed.items():
        model.clue("given", cell).all_of([tree[cell] if is_tree else ~tree[cell]])
    if not printed:
        # Either way round stays open to a person's work. Answers are compared with the first cell a house.
        first = tree[min(tree)]
        model.answer = {atom: _differ(model, literal, first) for atom, literal in model.marks.items()}


def _differ(model: Model, first: Lit, second: Lit) -> Lit:
    differ = model.new()
    model.define.same(first, ~second, differ)
    model.define.same(first, second, ~differ)
    return differ


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    clues, printed, shaded = puzzle.clues, printed_kinds(puzzle), set(marks.shaded)
    broken = [Broken("cell", (cell,), "No tree can stand here.") for cell in sorted(shaded - clues.keys())]
    for row, column, text in marks.written:
        broken.append(Broken("cell", ((row, column),), f"{text!r} cannot be written here."))
    for cell in sorted(shaded & printed.keys()):
        if not printed[cell]:
            broken.append(Broken("given", (cell,), "This cell is a house."))
    trees = shaded.union(cell for cell, is_tree in printed.items() if is_tree)
    by_letter: dict[str, dict[Cell, int]] = defaultdict(dict)
    for cell, token in clues.items():
        around = [near in trees for near in puzzle.board.neighbours(cell, COMPASS_STEPS) if near in clues]
        count = around.count(cell not in trees)
        if (number := number_in(token)) is None:
            by_letter[token][cell] = count
        elif count != number:
            # More shading turns houses into trees, and this cell may be one of them.
            as_tree = number <= around.count(False) and printed.get(cell, True)
            as_house = cell not in trees and count < number <= len(around)
            others = "Houses round this tree" if cell in trees else "Trees round this house"
            broken.append(Broken("count", (cell,), f"{others}: {count}, not {number}.", as_tree or as_house))
    taken: dict[int, str] = {}
    for letter, counts in sorted(by_letter.items()):
        least, most = min(counts.values()), max(counts.values())
        if least != most:
            broken.append(Broken("letter", tuple(counts), f"{letter} counts both {least} and {most}.", True))
        elif (other := taken.setdefault(least, letter)) != letter:
            cells = (*by_letter[other], *counts)
            broken.append(Broken("letter", cells, f"{other} and {letter} both count {least}.", True))
    return broken


def _as_shading(puzzle: Puzzle, marks: Marks) -> Marks:
    """Trees may be crossed, and houses ringed. Rings alone make an answer if all the rest are trees."""
    clues, printed = puzzle.clues, printed_kinds(puzzle)
    trees = {*marks.shaded, *((r, c) for r, c, text in marks.written if text == TREE)}
    houses = {(r, c) for r, c, text in marks.written if text == HOUSE and (r, c) in clues}
    houses -= trees.union(cell for cell, is_tree in printed.items() if is_tree)
    stray = tuple((r, c, text) for r, c, text in marks.written if text != TREE and (r, c) not in houses)

    def shading(cells: set[Cell]) -> Marks:
        return Marks(shaded=tuple(sorted(cell for cell in cells if not printed.get(cell))), written=stray)

    if houses and not trees and not check(puzzle, shading(rest := clues.keys() - houses - printed.keys())):
        trees = rest
    return shading(trees)


GENRES = (
    Genre(
        id="houses-and-trees",
        name="Houses and Trees",
        section="Shading",
        printed_as=("houses and trees",),
        layout=Layout(
            Squares(max_size=30),
            Symbols(tuple("ABCD")),
            Numbers(COUNTS, circled=True),
            GreyNumbers(COUNTS),
            marks=("shaded",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        validate=validate,
        tidy=_as_shading,
        crosses=lambda puzzle: (),  # A cross is a tree.
    ),
)
