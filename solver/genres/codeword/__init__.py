"""Codeword: a crossword with no clues, in which each letter has been replaced by a number."""

from collections.abc import Mapping
from contextlib import suppress
from string import ascii_uppercase
from weakref import WeakKeyDictionary

from solver.checks.cells import still_empty
from solver.checks.cipher import decoded, numbered, require_code, with_key_applied
from solver.clues.codes import STARTERS, CodeNumbers, starters_of
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.budget import Budget, OutOfTime
from solver.engine.model import TRUE, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.genres.codeword.search import Keys, KeySearch
from solver.genres.codeword.word_list import DICTIONARY, WORDS, word_list_of
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.cipher import Entry, each_among, new_key
from solver.rules.slots import stretches
from solver.rules.words import CellLetters, show

RULES = {
    "code": "Write a letter in each numbered cell. The same number always stands for the same letter.",
    "distinct": "Different numbers stand for different letters.",
    "given": "The starter letters stay as they are.",
    "words": "Every run of two or more cells, across or down, is a word.",
}
WORDING = Wording(
    {"given": "A number always stands for the same letter, and {subject} is a starter, so {found}"}
)
ASSUMPTIONS = (
    "The words are those of an English list, or of yours. A solution is unique only within that list.",
    "If no key makes every run a listed word, the fewest are left unlisted: at most one in eight, and five.",
    "A letter that is typed in a cell may also be what one of the numbers stands for.",
)
# With more runs excused than this, nonsense would pass for a solution.
_RUNS_FOR_EACH_UNLISTED, _MOST_UNLISTED = 8, 5
# A checker has no budget of its own, nor has the weighing of a doubtful cell.
_SECONDS_FOR_A_CHECK, _SECONDS_FOR_A_DOUBT = 10.0, 1.0
_searched: WeakKeyDictionary[Puzzle, Keys] = WeakKeyDictionary()


def _runs(puzzle: Puzzle) -> dict[Entry, list[str]]:
    runs = (tuple(cells) for _, cells in stretches(puzzle.board) if len(cells) > 1)
    return {run: [puzzle.tokens[cell] for cell in run] for run in runs}


def _most_unlisted(puzzle: Puzzle) -> int:
    return min(len(_runs(puzzle)) // _RUNS_FOR_EACH_UNLISTED, _MOST_UNLISTED)


def _best_keys(puzzle: Puzzle, budget: Budget) -> Keys:
    if puzzle not in _searched:
        search = KeySearch(list(_runs(puzzle).values()), word_list_of(puzzle), budget)
        _searched[puzzle] = search.best(starters_of(puzzle), _most_unlisted(puzzle))
    return _searched[puzzle]


def validate(puzzle: Puzzle) -> None:
    require_code(puzzle)
    if stray := [number for number in starters_of(puzzle) if not 1 <= int(number) <= len(ascii_uppercase)]:
        raise InputError(f"starters: {stray[0]} is not a number from 1 to {len(ascii_uppercase)}")
    if puzzle.option(DICTIONARY) or puzzle.option(WORDS):
        word_list_of(puzzle)


def build(puzzle: Puzzle, model: Model) -> None:
    numbers, starters, words = numbered(puzzle), starters_of(puzzle), word_list_of(puzzle)
    key = new_key(model, {*numbers.values(), *starters})
    for number, letter in starters.items():
        # A hint cites the cell in which the starter is printed, or else the first that has its number.
        cells = [cell for token in (letter, number) for cell in puzzle.clues if puzzle.clues[cell] == token]
        (model.clue("given", cells[0]) if cells else model.rule("given")).all_of([key[number][letter]])
    letters: CellLetters = {}
    for cell, token in puzzle.clues.items():
        letters[cell] = key.get(token, {token: TRUE})
        if model.explaining and cell not in numbers:
            letters[cell] = {letter: model.new() for letter in ascii_uppercase}
            model.define.exactly(1, letters[cell].values())
        show(puzzle, model, cell, letters[cell])

    best, runs = _best_keys(puzzle, model.budget), _runs(puzzle)
    fits = {}
    for run, tokens in runs.items():
        if best.are_all and not model.explaining:
            spelt = {"".join(found.get(token, token) for token in tokens) for found in best.found}
            fits[run] = sorted(spelt & words.words)
        else:
            shown = [EMPTY if model.explaining and token.isalpha() else token for token in tokens]
            fits[run] = words.spelt(len(run), words.fitting(shown))
    excused = {run: model.new() for run in runs if best.unlisted}
    model.rule("words").between(excused.values(), 0, best.unlisted)
    each_among(model, "words", letters, fits, excused)


def _unlisted(puzzle: Puzzle, values: Mapping[Cell, str]) -> dict[Entry, str]:
    spelt = {run: "".join(map(values.__getitem__, run)) for run in _runs(puzzle) if values.keys() >= set(run)}
    return {run: word for run, word in spelt.items() if word not in word_list_of(puzzle).words}


def _unlisted_allowed(puzzle: Puzzle) -> int:
    """That no key does better is the one thing that the check takes from the search."""
    with suppress(OutOfTime):
        return _best_keys(puzzle, Budget.of(_SECONDS_FOR_A_CHECK)).unlisted
    return _most_unlisted(puzzle)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = decoded(puzzle, marks)
    written = {cell: (number, values[cell]) for cell, number in numbered(puzzle).items() if cell in values}
    for number, letter in starters_of(puzzle).items():
        if cells := tuple(at for at, pair in written.items() if (pair[0] == number) != (pair[1] == letter)):
            broken.append(Broken("given", cells, f"{letter} is given for {number}."))
    unlisted = _unlisted(puzzle, values)
    if unlisted and len(unlisted) > _unlisted_allowed(puzzle):
        broken += [Broken("words", run, f"{word} is not in the word list.") for run, word in unlisted.items()]
    return broken + still_empty(puzzle, values, "code")


def findings(puzzle: Puzzle, marks: Marks) -> Mapping[str, tuple[str, ...]]:
    source = "your" if puzzle.option(DICTIONARY) else "the English"
    return {
        "unlisted": tuple(_unlisted(puzzle, decoded(puzzle, marks)[0]).values()),
        "caveat": (f"other solutions were sought only within {source} word list",),
    }


def unaccounted(puzzle: Puzzle) -> frozenset[str]:
    """The runs that are no listed word. A misread number makes one or two of them."""
    runs = _runs(puzzle)
    with suppress(OutOfTime):
        for key in _best_keys(puzzle, Budget.of(_SECONDS_FOR_A_DOUBT)).found[:1]:
            values = {cell: key.get(token, token) for cell, token in puzzle.clues.items()}
            return frozenset(map(str, _unlisted(puzzle, values)))
    return frozenset(map(str, runs))


GENRES = (
    Genre(
        id="codeword",
        name="Codeword",
        section="Popular",
        printed_as=(
            "codeword",
            "codewords",
            "code word",
            "codebreaker",
            "code breaker",
            "codecracker",
            "code cracker",
            "cipher crossword",
        ),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=25, ragged=True, written_over=True),
            CodeNumbers(range(1, 27)),
            Letters(),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        assumptions=ASSUMPTIONS,
        options=(STARTERS, WORDS, DICTIONARY),
        writable=lambda puzzle: tuple(ascii_uppercase),
        validate=validate,
        tidy=with_key_applied,
        findings=findings,
        unaccounted=unaccounted,
    ),
)
