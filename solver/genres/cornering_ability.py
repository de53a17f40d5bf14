"""Cornering Ability: a crisscross in which each word turns a corner at its first or last letter."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from solver.checks.cells import filled_in, still_empty
from solver.checks.words import ACROSS, DOWN, Line, each_way, readings, require_words
from solver.clues.banks import Words
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Board, Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.margins import named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, step_between
from solver.rules.slots import DIRECTIONS, windows
from solver.rules.words import placements, spell

RULES = {
    "cell": "Write one letter in each white cell.",
    "given": "The printed letters stay as they are.",
    "word": "Fit each listed word in once. It reads across or down, but for its first or its last letter, "
    "which goes round a corner.",
    "joined": "Any two letters that stand side by side follow each other in one of the words.",
}
_MAX_SIZE = 30
_MOST_WORDS = 100
_SHORTEST = 3


def validate(puzzle: Puzzle) -> None:
    require_words(puzzle, _MOST_WORDS, _MAX_SIZE + 1)
    if short := [word for word in puzzle.banks["words"] if len(word) < _SHORTEST]:
        raise InputError(f"words: {short[0]} is too short to turn a corner")
    for cell in sorted(puzzle.board.cells):
        if not any(puzzle.board.neighbours(cell)):
            raise InputError(f"{named(cell, puzzle.board)}: no word passes through this cell")


def _spare_steps(puzzle: Puzzle) -> int:
    """How many of the steps from one letter to the next must lie along another word's."""
    return sum(len(word) - 1 for word in puzzle.banks["words"]) - len(puzzle.board.sides)


def impossible(puzzle: Puzzle) -> Broken | None:
    if _spare_steps(puzzle) < 0:
        return Broken("joined", (), "The words have too few letters to fill the grid.")
    return None


def _hooks(board: Board, length: int) -> list[Line]:
    found: list[Line] = []
    for direction in DIRECTIONS:
        sideways = ((-1, 0), (1, 0)) if direction == "across" else ((0, -1), (0, 1))
        for cells in windows(board, length - 1, direction):
            found += [(first, *cells) for first in board.neighbours(cells[0], sideways)]
            found += [(*cells, last) for last in board.neighbours(cells[-1], sideways)]
    return list(dict.fromkeys(found))


def build(puzzle: Puzzle, model: Model) -> None:
    listed = Counter(puzzle.banks["words"])
    hooks = {length: _hooks(puzzle.board, length) for length in set(map(len, listed))}
    placed = []
    for word, times in listed.items():
        options = placements(puzzle, model, word, hooks[len(word)])
        model.rule("word").exactly(times, [option.chosen for option in options])
        placed += options
    for cell, letters in spell(puzzle, model, placed, "word").items():
        model.rule("cell", at=[cell]).exactly(1, letters.values())
    # Which hooks are taken is mostly a matter of lengths, and is settled much sooner without the letters.
    lying: dict[Line, list[Lit]] = {}
    for _, cells, chosen in placed:
        lying.setdefault(tuple(cells), []).append(chosen)
    taken = {cells: model.rule("cell", at=cells).one_of(literals) for cells, literals in lying.items()}
    for length, count in Counter(map(len, listed.elements())).items():
        model.rule("word").exactly(count, [taken[cells] for cells in hooks[length] if cells in taken])
    along: dict[Step, list[Lit]] = {side: [] for side in puzzle.board.sides}
    for cells, literal in taken.items():
        for first, second in pairwise(cells):
            along[step_between(first, second)].append(literal)
    most = 1 + _spare_steps(puzzle)
    for side, literals in along.items():
        model.rule("joined", at=side).between(literals, 1, most)


def _places(letters: Mapping[Cell, str], word: str) -> Iterator[Line]:
    for down, right in (ACROSS, DOWN):
        for turn in (-1, 1):
            for line in readings(letters, word[1:], [(down, right)]):
                if letters.get(first := (line[0][0] + turn * right, line[0][1] + turn * down)) == word[0]:
                    yield (first, *line)
            for line in readings(letters, word[:-1], [(down, right)]):
                if letters.get(last := (line[-1][0] + turn * right, line[-1][1] + turn * down)) == word[-1]:
                    yield (*line, last)


def _unjoined(board: Board, lines: list[Line]) -> set[Step]:
    return set(board.sides) - {step_between(*pair) for line in lines for pair in pairwise(line)}


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    if blank := still_empty(puzzle, values, "cell"):
        return broken + blank
    board, words = puzzle.board, puzzle.banks["words"]
    places = {word: sorted(set(_places(values, word))) for word in words}
    if lacking := [word for word, lines in places.items() if len(lines) < words.count(word)]:
        broken.append(Broken("word", (), f"Not fitted in round a corner: {', '.join(lacking)}."))
    if stray := _unjoined(board, [line for lines in places.values() for line in lines]):
        cells = tuple(sorted({cell for side in stray for cell in side}))
        broken.append(Broken("joined", cells, "These letters stand side by side, but not in a listed word."))
    options = sorted((places[word] for word in words), key=len)

    def may_go_on(lines: list[Line]) -> bool:
        steps_left = sum(len(rest[0]) - 1 for rest in options[len(lines) :])
        return lines[-1] not in lines[:-1] and len(_unjoined(board, lines)) <= steps_left

    if not broken and not any(each_way(options, may_go_on)):
        broken.append(Broken("word", (), "To fill the grid like this, a word has to be used again."))
    return broken


GENRES = (
    Genre(
        id="cornering-ability",
        name="Cornering Ability",
        section="Words",
        printed_as=("cornering ability",),
        layout=Layout(
            Squares(max_size=_MAX_SIZE, ragged=True), Letters(), Words("words"), marks=("written",)
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "A word has one right-angle bend, to either side, at its first or last letter.",
            "The letter that goes round the corner may be part of another word.",
        ),
        validate=validate,
        impossible=impossible,
    ),
)
