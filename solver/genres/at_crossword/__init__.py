"""@ Crossword: fill a whole grid with words that are listed in crossing pairs."""

from collections import Counter, defaultdict

from solver.clues.banks import CrossingWords
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.genres.at_crossword.check import (
    ALL_PRINTED,
    LEAST_CROSSINGS,
    check,
    pairs_of,
    used_up_by,
    without_idle_bars,
)
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step
from solver.rules.slots import DIRECTIONS, windows
from solver.rules.words import Placement, placements, spell

RULES = {
    "cell": "Write one letter in every cell. Each is part of a word across, a word down, or both.",
    "given": "The printed letters stay as they are.",
    "all-printed": "A letter that is printed anywhere is printed wherever it occurs, unless the option "
    "all_printed is off.",
    "pair": "In each listed pair the first word reads across, the second reads down, and the two cross. "
    "Words that run the same way never share a cell.",
    "crossings": "Every word crosses at least two others.",
    "bars": "A bar stands before and after each word, except at the edge of the grid, and nowhere else.",
}
_MOST_PAIRS = 60


def validate(puzzle: Puzzle) -> None:
    if not (pairs := pairs_of(puzzle)):
        raise InputError(
            'there are no words; list them with the across word first, as in pairs = ["oak@ash"]'
        )
    if len(pairs) > _MOST_PAIRS:
        raise InputError(f"pairs has {len(pairs)} entries; the limit for this genre is {_MOST_PAIRS}")


def impossible(puzzle: Puzzle) -> Broken | None:
    across, down = (Counter("".join(words)) for words in zip(*pairs_of(puzzle), strict=True))
    size, printed = len(puzzle.board.cells), Counter(puzzle.clues.values())
    if (across | down).total() > size:
        return Broken("pair", (), "The words have too many letters for the grid.")
    if (across + down).total() - LEAST_CROSSINGS * len(pairs_of(puzzle)) < size:
        return Broken("cell", (), "The words have too few letters to fill the grid.")
    for letter in sorted(used_up_by(puzzle)):
        if printed[letter] < (across | down)[letter]:
            message = (
                f"The words need more of {letter} than is printed. If that is meant, turn all_printed off."
            )
            return Broken("all-printed", (), message)
    return None


def _crossing(model: Model, own: list[Placement], others: list[Placement]) -> None:
    through = defaultdict(list)
    for word, cells, chosen in others:
        for cell, letter in zip(cells, word, strict=True):
            through[cell, letter].append(chosen)
    rule = model.rule("pair")
    rule.exactly(1, [placement.chosen for placement in own])
    for word, cells, chosen in own:
        rule.any_of([other for spot in zip(cells, word, strict=True) for other in through[spot]], chosen)


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    layers: tuple[list[Placement], list[Placement]] = ([], [])
    for pair in pairs_of(puzzle):
        across, down = (
            placements(puzzle, model, word, windows(board, len(word), direction))
            for word, direction in zip(pair, DIRECTIONS, strict=True)
        )
        for layer, own, others in zip(layers, (across, down), (down, across), strict=True):
            _crossing(model, own, others)
            layer.extend(own)
    used_up = used_up_by(puzzle)
    for cell, letters in spell(puzzle, model, [*layers[0], *layers[1]], "pair").items():
        model.rule("cell", at=[cell]).exactly(1, letters.values())
        if cell not in puzzle.clues:
            model.rule("all-printed", at=[cell]).none_of(
                held for at, held in letters.items() if at in used_up
            )
    covers: list[dict[Cell, Lit]] = []
    ending: dict[Step, list[Lit]] = defaultdict(list)
    for layer, (y, x) in zip(layers, ((0, 1), (1, 0)), strict=True):
        over: dict[Cell, list[Lit]] = {cell: [] for cell in sorted(board.cells)}
        for _, cells, chosen in layer:
            for cell in cells:
                over[cell].append(chosen)
            ending[(cells[0][0] - y, cells[0][1] - x), cells[0]].append(chosen)
            ending[cells[-1], (cells[-1][0] + y, cells[-1][1] + x)].append(chosen)
        covers.append({cell: model.rule("pair", at=[cell]).one_of(over[cell]) for cell in over})
    for layer, crossed in zip(layers, reversed(covers), strict=True):
        for _, cells, chosen in layer:
            rule = model.rule("crossings", at=cells)
            rule.between(map(crossed.__getitem__, cells), LEAST_CROSSINGS, len(cells), chosen)
    for cover, words in zip(covers, zip(*pairs_of(puzzle), strict=True), strict=True):
        model.rule("pair").exactly(sum(map(len, words)), cover.values())
    for side in board.sides:
        model.mark(Atom("wall", side), bar := model.new())
        rule = model.rule("bars", at=side)
        rule.any_of(ending[side], bar)
        rule.none_of(ending[side], ~bar)


GENRES = (
    Genre(
        id="at-crossword",
        name="@ Crossword",
        section="Words",
        printed_as=("at crossword",),
        layout=Layout(Squares(max_size=15), Letters(), CrossingWords("pairs"), marks=("written", "walls")),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=("A word that is listed twice goes in twice.",),
        options=(ALL_PRINTED,),
        validate=validate,
        impossible=impossible,
        tidy=without_idle_bars,
    ),
)
