"""Word search. There is nothing to deduce, so the model only lists what was found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from solver.atoms import Atom, whole_lines
from solver.board import COMPASS_STEPS, Cell
from solver.errors import InputError
from solver.genre import Genre
from solver.layout import Bank, Layout
from solver.marks import Marks
from solver.model import Model
from solver.puzzle import Grid, Puzzle
from solver.results import Broken

RULES = {
    "line": "A word runs in a straight line, in any of eight directions. Words may cross and overlap.",
    "words": "Mark each listed word that is in the grid; some may not be. Where a word is there more than "
    "once, any one place will do.",
}

Ends = tuple[Cell, Cell]


@lru_cache(maxsize=4)
def _sight_lines(grid: Grid) -> tuple[str, list[Cell]]:
    """The grid read along every line in every direction, as one text, and the cell of each letter."""
    inside = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    cells = []
    for down, right in COMPASS_STEPS:
        for row, column in inside:
            if (row - down, column - right) not in inside:
                while (row, column) in inside:
                    cells.append((row, column))
                    row, column = row + down, column + right
                cells.append((-1, -1))
    return "".join(inside.get(cell, " ")[0] for cell in cells), cells


def places_of(puzzle: Puzzle) -> dict[str, list[Ends]]:
    """Each word's first and last cells. One inside a longer listed word counts only if it has no other."""
    text, cells = _sight_lines(puzzle.grid)
    spans: dict[str, dict[frozenset[Cell], Ends]] = {}
    for word in puzzle.banks.get("words", ()):
        spans[word], start = {}, -1
        while (start := text.find(word, start + 1)) >= 0:
            span = cells[start : start + len(word)]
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
    text, _ = _sight_lines(puzzle.grid)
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
    if len(set(path)) < 2 or not puzzle.board.cells.issuperset(path):
        return set()
    (row, column), down, right = path[0], path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    steps = max(abs(down), abs(right))
    if not steps or down % steps or right % steps:
        return set()
    cells = [(row + down // steps * i, column + right // steps * i) for i in range(steps + 1)]
    text = "".join(puzzle.tokens[cell] for cell in cells)
    return {text, text[::-1]}.intersection(puzzle.banks["words"]) if set(path) <= set(cells) else set()


def _occurs(puzzle: Puzzle, word: str) -> bool:
    letters = puzzle.tokens
    return any(
        all(letters.get((row + down * i, column + right * i)) == letter for i, letter in enumerate(word))
        for (row, column), first in letters.items()
        if first == word[0]
        for down, right in COMPASS_STEPS
    )


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    broken, found = [], set()
    for path in (*marks.paths, *(polygon + polygon[:1] for polygon in marks.polygons)):
        if not (words := _spelt(puzzle, path)):
            broken.append(Broken("line", tuple(path), "This line does not spell a listed word."))
        found |= words
    if left := [w for w in dict.fromkeys(puzzle.banks["words"]) if w not in found and _occurs(puzzle, w)]:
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
