"""Build a crisscross from a list of words: for the best score, or as Scrabble, with every word."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby

from solver.checks.cells import filled_in
from solver.checks.words import Line, require_words
from solver.clues.banks import Words
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre, Scoring
from solver.genres.crisscross_construction.weave import weave
from solver.puzzle.board import Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle

RULES = {
    "cell": "Write at most one letter in each cell.",
    "given": "The printed letters stay as they are.",
    "run": "Two or more letters side by side, across or down, make a listed word.",
    "word": "Use as many of the words as you like, but at least one, and each only once. The score is twice "
    "the number of cells where two words cross, less the number of words.",
    "connected": "All the letters hang together, side to side.",
}
_MAX_SIZE = 20
_MOST_WORDS = 60
_FOR_A_CROSSING, _FOR_A_WORD = 2, -1


def build_scored(puzzle: Puzzle, model: Model) -> None:
    used, crossings = weave(puzzle, model, every_word=False)
    model.merit += [(_FOR_A_CROSSING, literal) for literal in crossings]
    model.merit += [(_FOR_A_WORD, literal) for literal in used]


def build_scrabble(puzzle: Puzzle, model: Model) -> None:
    weave(puzzle, model, every_word=True)


def too_long(puzzle: Puzzle) -> Broken | None:
    word = max(puzzle.banks["words"], key=len)
    if len(word) > max(puzzle.board.height, puzzle.board.width):
        return Broken("word", (), f"{word} is too long for the grid.")
    return None


def _runs(puzzle: Puzzle, values: Mapping[Cell, str]) -> dict[Line, str]:
    lines = (*puzzle.board.rows, *puzzle.board.columns)
    runs = (tuple(run) for line in lines for filled, run in groupby(line, values.__contains__) if filled)
    return {run: "".join(values[cell] for cell in run) for run in runs if len(run) > 1}


def check(puzzle: Puzzle, marks: Marks, *, every_word: bool) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    listed, runs = Counter(puzzle.banks["words"]), _runs(puzzle, values)
    has_room, used = len(values) < len(puzzle.board.cells), Counter(runs.values())
    for run, text in runs.items():
        may_grow = has_room and any(text in word != text for word in listed)
        if text not in listed:
            broken.append(Broken("run", run, f"{text} is not a listed word.", unfinished=may_grow))
        elif used[text] > listed[text]:
            broken.append(Broken("word", run, f"{text} is used too often.", unfinished=may_grow))
    if every_word and (left := listed - used):
        broken.append(Broken("word", (), f"Not used: {', '.join(left.elements())}.", unfinished=has_room))
    elif not runs:
        broken.append(Broken("word", (), "No word has been written.", unfinished=has_room))
    if len(groups := puzzle.board.groups(values)) > 1:
        smallest = min(groups, key=len)
        cells = tuple(sorted(smallest))
        broken.append(Broken("connected", cells, "These letters are cut off from the rest.", unfinished=True))
    return broken


def score(puzzle: Puzzle, marks: Marks) -> int:
    values, _ = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    runs = _runs(puzzle, values)
    crossings = sum(map(len, runs)) - len({cell for run in runs for cell in run})
    return _FOR_A_CROSSING * crossings + _FOR_A_WORD * len(runs)


def findings(puzzle: Puzzle, marks: Marks) -> Mapping[str, tuple[str, ...]]:
    values, _ = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    return {
        "unused": tuple((Counter(puzzle.banks["words"]) - Counter(_runs(puzzle, values).values())).elements())
    }


_SCRABBLE = Genre(
    id="scrabble",
    name="Scrabble",
    section="Words",
    printed_as=("scrabble",),
    layout=Layout(Squares(max_size=_MAX_SIZE), Letters(), Words("words"), marks=("written",)),
    build=build_scrabble,
    check=partial(check, every_word=True),
    rule_texts=RULES | {"word": "Use each listed word exactly once."},
    validate=lambda puzzle: require_words(puzzle, _MOST_WORDS, 2 * _MAX_SIZE),
    impossible=too_long,
)
GENRES = (
    replace(
        _SCRABBLE,
        id="crisscross-construction",
        name="Crisscross Construction",
        printed_as=("crisscross construction", "criss cross construction"),
        build=build_scored,
        check=partial(check, every_word=False),
        rule_texts=RULES,
        assumptions=("The words must stay within the grid.",),
        scoring=Scoring(score),
        impossible=lambda puzzle: None,
        findings=findings,
    ),
    _SCRABBLE,
)
