"""Dominoes: divide a grid of numbers into a set of dominoes."""

from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from math import isqrt

from solver.checks.rooms import without_border
from solver.clues.banks import Pairs
from solver.clues.grids import Squares
from solver.clues.in_cells import PIPS, Numbers
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.phrases import Phrases
from solver.explain.steps import Step
from solver.explain.telling import since
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

RULES = {
    "pair": "Draw walls that divide the grid into dominoes, each two cells side by side.",
    "set": "Each listed domino appears once, either way round. If none are listed, they are taken to be the "
    "full set that fits the grid, doubles included, from 0 (or from 1 if no 0 is printed).",
}

Domino = tuple[str, str]


def _domino(first: str, second: str) -> Domino:
    return (first, second) if (len(first), first) <= (len(second), second) else (second, first)


def set_of(puzzle: Puzzle) -> Counter[Domino]:
    if listed := puzzle.banks.get("dominoes"):
        return Counter(_domino(*entry.partition("-")[::2]) for entry in listed)
    # A full set over k numbers covers k(k + 1) cells.
    lowest = 0 if "0" in puzzle.clues.values() else 1
    numbers = range(lowest, lowest + isqrt(len(puzzle.board.cells)))
    return Counter(combinations_with_replacement(map(str, numbers), 2))


def validate(puzzle: Puzzle) -> None:
    size = len(puzzle.board.cells)
    if not puzzle.banks.get("dominoes") and size != isqrt(size) * (isqrt(size) + 1):
        raise InputError(f'no full set covers {size} cells; list the set, as in dominoes = ["0-0", "0-1"]')


def impossible(puzzle: Puzzle) -> Broken | None:
    dominoes, size = set_of(puzzle), len(puzzle.board.cells)
    if 2 * dominoes.total() != size:
        return Broken("set", (), f"The set covers {2 * dominoes.total()} cells, but the grid has {size}.")
    halves = Counter(half for domino in dominoes.elements() for half in domino)
    for number, count in Counter(puzzle.clues.values()).items():
        if count > halves[number]:
            cells = tuple(cell for cell, token in puzzle.clues.items() if token == number)
            return Broken("set", cells, f"The grid has {count} of {number}; the set has {halves[number]}.")
    clues = puzzle.clues
    pairs = {_domino(clues[a], clues[b]) for a in clues for b in puzzle.board.neighbours(a) if b in clues}
    if placeless := [domino for domino in dominoes if domino not in pairs]:
        return Broken("set", (), f"No two neighbouring cells make {'-'.join(placeless[0])}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    numbers, dominoes = puzzle.clues, set_of(puzzle)
    links_at: dict[Cell, list[Lit]] = {cell: [] for cell in numbers}
    places: dict[Domino, list[Lit]] = defaultdict(list)
    for cell, number in numbers.items():
        for near in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1])):
            if near in numbers:
                domino = _domino(number, numbers[near])
                link = model.new() if model.explaining or domino in dominoes else FALSE
                model.mark(Atom("wall", (cell, near)), ~link)
                links_at[cell].append(link)
                links_at[near].append(link)
                places[domino].append(link)
    for cell, links in links_at.items():
        model.clue("pair", cell).exactly(1, links)
    for domino in dict.fromkeys([*dominoes, *places]):
        model.rule("set").exactly(dominoes[domino], places[domino])


def tell_set(step: Step, words: Phrases) -> str:
    first, found = step.found[0], words.state(step.found)
    domino = "-".join(sorted(words.puzzle.clues[cell] for cell in first.atom.cells))
    if first.holds:
        return f"{since(step, words)}the set has no {domino} domino to spare, so {found}"
    return f"{since(step, words)}the {domino} domino has only one place left, so {found}"


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    numbers = puzzle.clues
    open_to = {cell: set(puzzle.board.neighbours(cell)) for cell in numbers}
    broken = []
    for first, second in dict.fromkeys((min(wall), max(wall)) for wall in marks.walls):
        if second in open_to.get(first, ()):
            open_to[first].remove(second)
            open_to[second].remove(first)
        else:
            broken.append(Broken("pair", (first, second), "A wall must part two neighbouring cells."))
    drawn: dict[Domino, list[Cell]] = defaultdict(list)
    loose = []
    for cell, others in open_to.items():
        if not others:
            broken.append(Broken("pair", (cell,), "This cell is walled in alone."))
        elif len(others) == 1 and len(open_to[partner := min(others)]) == 1:
            drawn[_domino(numbers[cell], numbers[partner])].append(cell)
        else:
            loose.append(cell)
    dominoes = set_of(puzzle)
    for domino, cells in drawn.items():
        if len(cells) > 2 * dominoes[domino]:
            message = f"{'-'.join(domino)}: {len(cells) // 2} drawn, {dominoes[domino]} in the set."
            broken.append(Broken("set", tuple(cells), message))
    if loose:
        broken.append(Broken("pair", tuple(loose), "Some cells are not yet paired off.", unfinished=True))
    elif lacking := [d for d in dominoes if len(drawn[d]) < 2 * dominoes[d]] if not broken else []:
        broken.append(Broken("set", (), f"{'-'.join(lacking[0])} is not used."))
    return broken


GENRES = (
    Genre(
        id="dominoes",
        name="Dominoes",
        section="Classics",
        printed_as=("dominoes", "dominos", "domino hunt", "dominosa", "different dominoes", "domino search"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=30, ragged=True, full=True, unruled=True),
            Numbers(PIPS),
            Pairs("dominoes"),
            marks=("walls",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"set": tell_set, "pair": "{subject} pairs with just one neighbour: {since}{found}"}),
        validate=validate,
        impossible=impossible,
        tidy=without_border,
    ),
)
