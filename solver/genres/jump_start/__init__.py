"""Jump Start: fill a small grid so that as many words as possible can be spelt by moving round it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from solver.checks.cells import filled_in
from solver.checks.words import require_words
from solver.clues.banks import Words
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.genre import Genre, Scoring
from solver.genres.jump_start.annealing import good_grid
from solver.puzzle.board import COMPASS_STEPS, Board, Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.words import CellLetters, begin_with, show

RULES = {
    "cell": "Write at most one letter in each cell.",
    "given": "The printed letters stay as they are.",
    "spell": "Spell as many of the listed words as you can, and at least one. Each letter is a step in any "
    "of eight directions from the last. A word may come back to a cell, but may not stay in it.",
}
# A word is worth more than the empty cell, so that none is ever given up for it.
_FOR_A_WORD, _FOR_AN_EMPTY_CELL = 2, 1
_MOST_WORDS = 40
_LONGEST_WORD = 30


def _words(puzzle: Puzzle) -> list[str]:
    return list(dict.fromkeys(puzzle.banks["words"]))


def _walk(model: Model, board: Board, letters: CellLetters, word: str) -> Lit:
    """The literal that says the word is spelt."""
    model.budget.check()
    spelt, rule = model.new(), model.rule("spell")
    stops = [{cell: model.new() for cell in letters} for _ in word]
    for letter, stop in zip(word, stops, strict=True):
        rule.exactly(1, [~spelt, *stop.values()])
        for cell, here in stop.items():
            rule.all_of([letters[cell][letter]], here)
    for stop, other in (*pairwise(stops), *pairwise(stops[::-1])):
        for cell, here in stop.items():
            rule.any_of([other[near] for near in board.neighbours(cell, COMPASS_STEPS)], here)
    return spelt


def _count_cells(model: Model, letters: CellLetters, spelt: Mapping[str, Lit], spare: Lit) -> None:
    """Each letter takes a cell, and a doubled one two. Search alone would never see that these run out."""
    needing: dict[tuple[str, int], list[Lit]] = defaultdict(list)
    for word, literal in spelt.items():
        for letter in sorted(set(word)):
            for copy in range(1 + (letter * 2 in word)):
                needing[letter, copy].append(literal)
    rule = model.rule("spell")
    needed = [model.new() for _ in needing]
    for literal, words in zip(needed, needing.values(), strict=True):
        rule.any_of(words, literal)
        rule.none_of(words, ~literal)
    rule.between([spare, *needed], 0, len(letters))


def build(puzzle: Puzzle, model: Model) -> None:
    board, departs, alphabet = puzzle.board, model.new(), letters_of(puzzle)
    letters = {cell: {letter: model.new() for letter in alphabet} for cell in sorted(board.cells)}
    filled = [model.rule("cell", at=[cell]).one_of(options.values()) for cell, options in letters.items()]
    for cell, options in letters.items():
        show(puzzle, model, cell, options)
    spare = model.new()
    model.define.any_of([~literal for literal in filled], spare)
    spelt = {word: _walk(model, board, letters, word) for word in _words(puzzle)}
    model.rule("spell").any_of(list(spelt.values()))
    _count_cells(model, letters, spelt, spare)
    begin_with(model, departs, letters, partial(good_grid, puzzle))
    model.merit += [(_FOR_AN_EMPTY_CELL, spare), *((_FOR_A_WORD, literal) for literal in spelt.values())]


def _can_spell(board: Board, values: Mapping[Cell, str], word: str) -> bool:
    ends = {cell for cell, letter in values.items() if letter == word[0]}
    for letter in word[1:]:
        ends = {
            near
            for end in ends
            for near in board.neighbours(end, COMPASS_STEPS)
            if values.get(near) == letter
        }
    return bool(ends)


def _read(puzzle: Puzzle, marks: Marks) -> tuple[list[str], bool, list[Broken]]:
    """The words that can be spelt, whether a cell is empty, and the writing that has no place."""
    values, broken = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    spelt = [word for word in _words(puzzle) if _can_spell(puzzle.board, values, word)]
    return spelt, len(values) < len(puzzle.board.cells), broken


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    spelt, has_room, broken = _read(puzzle, marks)
    if not spelt:
        broken.append(Broken("spell", (), "None of the words can be spelt.", unfinished=has_room))
    return broken


def score(puzzle: Puzzle, marks: Marks) -> int:
    spelt, has_room, _ = _read(puzzle, marks)
    return _FOR_A_WORD * len(spelt) + _FOR_AN_EMPTY_CELL * has_room


def findings(puzzle: Puzzle, marks: Marks) -> Mapping[str, tuple[str, ...]]:
    spelt, _, _ = _read(puzzle, marks)
    return {"unused": tuple(word for word in _words(puzzle) if word not in spelt)}


GENRES = (
    Genre(
        id="jump-start",
        name="Jump Start",
        section="Words",
        printed_as=("jump start",),
        layout=Layout(Squares(max_size=8), Letters(), Words("words"), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "The most words win, and then an empty cell: each word is worth 2 points, and leaving any cell "
            "empty is worth 1 more.",
        ),
        scoring=Scoring(score),
        validate=lambda puzzle: require_words(puzzle, _MOST_WORDS, _LONGEST_WORD),
        findings=findings,
    ),
)
