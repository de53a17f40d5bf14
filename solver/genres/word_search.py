"""Word search. There is nothing to deduce, so the model only lists what was found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise

from solver.checks.words import cells_under, straight_lines
from solver.clues.banks import Words
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import Atom, whole_lines
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Grid, Puzzle
from solver.rules.sight_lines import sight_lines, starts_of

RULES = {
    "line": "A word runs in a straight line, in any of eight directions. Words may cross and overlap.",
    "words": "Mark each listed word that is in the grid; some may not be. Where a word is there more than "
    "once, any one place will do.",
}
WORDING = Wording({"words": "A listed word lies here, letter by letter in a straight line: {found}"})

Ends = tuple[Cell, Cell]


def places_of(puzzle: Puzzle) -> dict[str, list[Ends]]:
    """Each word's first and last cells. One inside a longer listed word counts only if it has no other."""
    return _places(puzzle.grid, puzzle.banks.get("words", ()))


@lru_cache(maxsize=4)
def _places(grid: Grid, words: tuple[str, ...]) -> dict[str, list[Ends]]:
    """In time that grows only with the number of places, as no time limit can stop it."""
    text, cells = sight_lines(grid)
    starts = {word: list(starts_of(word, text)) for word in words}
    # By where it starts in the text: the end of the longest word there, and of any word up to there.
    ends = [0] * len(text)
    for word in sorted(starts, key=len):
        for start in starts[word]:
            ends[start] = start + len(word)
    reach = [0, *accumulate(ends, max)]
    start_of_step = {step: start for start, step in enumerate(pairwise(cells))}

    def is_inside(start: int, length: int) -> bool:
        return reach[start] >= start + length or ends[start] > start + length

    def is_alone(start: int, length: int) -> bool:
        last = start + length - 1
        return not (
            is_inside(start, length) or is_inside(start_of_step[cells[last], cells[last - 1]], length)
        )

    places = {}
    for word, found in starts.items():
        once: dict[Ends, None] = {}
        for start in [start for start in found if is_alone(start, len(word))] or found:
            first, last = cells[start], cells[start + len(word) - 1]
            # A palindrome is found from both of its ends.
            if (last, first) not in once:
                once[first, last] = None
        places[word] = list(once)
    return places


def missing_words(puzzle: Puzzle) -> frozenset[str]:
    text, _ = sight_lines(puzzle.grid)
    return frozenset(word for word in puzzle.banks.get("words", ()) if word not in text)


def findings(puzzle: Puzzle, _: Marks) -> Mapping[str, tuple[str, ...]]:
    places = places_of(puzzle)
    repeated = tuple(word for word, found in places.items() if len(found) > 1)
    missing = tuple(word for word, found in places.items() if not found)
    return {"missing": missing} | ({"repeated": repeated} if repeated else {})


def validate(puzzle: Puzzle) -> None:
    if not puzzle.banks.get("words"):
        raise InputError('there are no words to find; list them, as in words = ["oak", "elm"]')


def impossible(puzzle: Puzzle) -> Broken | None:
    if missing_words(puzzle).issuperset(puzzle.banks.get("words", ())):
        return Broken("words", (), "None of the words is in the grid.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    for ends in dict.fromkeys(ends for found in places_of(puzzle).values() for ends in found):
        model.budget.check()
        marked = model.new()
        model.mark(Atom("line", ends), marked)
        model.rule("words", at=ends).all_of([marked])


def _spelt(puzzle: Puzzle, path: Sequence[Cell], words: set[str]) -> set[str]:
    """The listed words that a path reads as, from either end."""
    text = "".join(puzzle.tokens[cell] for cell in cells_under(puzzle, path))
    return {text, text[::-1]} & words


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken, found, listed = [], set(), set(puzzle.banks["words"])
    for path in (*marks.paths, *(polygon + polygon[:1] for polygon in marks.polygons)):
        if not (words := _spelt(puzzle, path, listed)):
            broken.append(Broken("line", tuple(path), "This line does not spell a listed word."))
        found |= words
    unmarked = (word for word in dict.fromkeys(puzzle.banks["words"]) if word not in found)
    lines = straight_lines(puzzle.tokens)
    if left := [word for word in unmarked if word in lines or word[::-1] in lines]:
        broken.append(Broken("words", (), f"Still to find: {', '.join(left)}.", unfinished=True))
    return broken


def _as_the_solution_has_them(puzzle: Puzzle, marks: Marks) -> Marks:
    """A word counts as found however it was drawn: backwards, cell by cell, or in one of several places."""
    if not marks.paths:
        return marks
    places, listed = dict(places_of(puzzle)), set(puzzle.banks["words"])
    paths: list[tuple[Cell, ...]] = []
    for path in marks.paths:
        words = sorted(_spelt(puzzle, path, listed))
        paths += [ends for word in words for ends in places.pop(word, ())] if words else [path]
    return replace(marks, paths=tuple(dict.fromkeys(paths)))


GENRES = (
    Genre(
        id="word-search",
        name="Word Search",
        section="Classics",
        printed_as=("word search", "wordsearch", "word searches", "word seek", "word hunt", "animal search"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=50, ragged=True, full=True, unruled=True),
            Letters(),
            Words("words"),
            marks=("paths",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        atoms=whole_lines,
        essence=whole_lines,
        validate=validate,
        impossible=impossible,
        tidy=_as_the_solution_has_them,
        findings=findings,
        unaccounted=missing_words,
    ),
)
