"""Word search. There is nothing to deduce, so the model only lists what was found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from solver.atoms import Atom, whole_lines
from solver.board import Cell
from solver.checks.words import cells_under, readings
from solver.errors import InputError
from solver.genre import Genre
from solver.layout import Bank, Layout
from solver.marks import Marks
from solver.model import Model
from solver.puzzle import Puzzle
from solver.results import Broken
from solver.rules.sight_lines import sight_lines, spans_of

RULES = {
    "line": "A word runs in a straight line, in any of eight directions. Words may cross and overlap.",
    "words": "Mark each listed word that is in the grid; some may not be. Where a word is there more than "
    "once, any one place will do.",
}

Ends = tuple[Cell, Cell]


def places_of(puzzle: Puzzle) -> dict[str, list[Ends]]:
    """Each word's first and last cells. One inside a longer listed word counts only if it has no other."""
    text, cells = sight_lines(puzzle.grid)
    spans: dict[str, dict[frozenset[Cell], Ends]] = {}
    for word in puzzle.banks.get("words", ()):
        spans[word] = {}
        for span in spans_of(word, text, cells):
            spans[word].setdefault(frozenset(span), (span[0], span[-1]))
    through = defaultdict(list)
    for covered in (covered for found in spans.values() for covered in found):
        for cell in covered:
            through[cell].append(covered)
    return {
        word: [ends for covered, ends in found.items() if not any(covered < c for c in through[ends[0]])]
        or list(found.values())
        for word, found in spans.items()
    }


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
        marked = model.new()
        model.mark(Atom("line", ends), marked)
        model.rule("words", at=ends).all_of([marked])


def _spelt(puzzle: Puzzle, path: Sequence[Cell]) -> set[str]:
    """The listed words that a path reads as, from either end."""
    text = "".join(puzzle.tokens[cell] for cell in cells_under(puzzle, path))
    return {text, text[::-1]}.intersection(puzzle.banks["words"])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken, found = [], set()
    for path in (*marks.paths, *(polygon + polygon[:1] for polygon in marks.polygons)):
        if not (words := _spelt(puzzle, path)):
            broken.append(Broken("line", tuple(path), "This line does not spell a listed word."))
        found |= words
    unmarked = (word for word in dict.fromkeys(puzzle.banks["words"]) if word not in found)
    if left := [word for word in unmarked if any(readings(puzzle.tokens, word))]:
        broken.append(Broken("words", (), f"Still to find: {', '.join(left)}.", unfinished=True))
    return broken


def _as_the_solution_has_them(puzzle: Puzzle, marks: Marks) -> Marks:
    """A word counts as found however it was drawn: backwards, cell by cell, or in one of several places."""
    places = places_of(puzzle)
    paths: list[tuple[Cell, ...]] = []
    for path in marks.paths:
        paths += [ends for word in sorted(_spelt(puzzle, path)) for ends in places[word]] or [path]
    return replace(marks, paths=tuple(dict.fromkeys(paths)))


GENRES = (
    Genre(
        id="word-search",
        name="Word Search",
        section="Classics",
        printed_as=("word search", "wordsearch", "word searches", "word seek", "word hunt", "animal search"),
        known_by_layout=True,
        layout=Layout(
            marks=("paths",),
            max_size=50,
            letters=True,
            full=True,
            unruled=True,
            banks=(Bank("words", "words"),),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        atoms=whole_lines,
        essence=whole_lines,
        validate=validate,
        impossible=impossible,
        tidy=_as_the_solution_has_them,
        findings=findings,
        unaccounted=missing_words,
    ),
)
