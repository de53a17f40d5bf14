"""Word Find: a word search in which FI takes one cell, and has been rubbed out."""

from collections import defaultdict
from dataclasses import replace

from solver.checks.cells import filled_in
from solver.checks.words import cells_under, readings, require_words
from solver.clues.banks import Words
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.atoms import Atom, whole_lines
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.rules.sight_lines import sight_lines, spans_of

RULES = {
    "flag": "Write FI in some of the blank cells. Each FI is part of a listed word.",
    "words": "Every listed word can then be read in the grid.",
    "line": "A word runs in a straight line, in any of eight directions. Words may cross and overlap. "
    "Drawing a word's line puts its FI in too.",
}
FLAG = "FI"
_MAX_SIZE = 30
_MOST_WORDS = 200
# Stands for a flag that has been put back, so that every cell is one character.
_RESTORED = "*"


def _words(puzzle: Puzzle, flag: str) -> dict[str, str]:
    """Each as it is listed, and with one character for a cell."""
    return {word: word.replace(FLAG, flag) for word in puzzle.banks["words"]}


def validate(puzzle: Puzzle) -> None:
    require_words(puzzle, _MOST_WORDS, 2 * _MAX_SIZE)
    if FLAG in puzzle.banks["words"]:
        raise InputError("words: FI fills just one cell, so it is not a word to find")
    if not any(FLAG in word for word in puzzle.banks["words"]):
        raise InputError("none of the words has FI in it; for a plain word search, the genre is word-search")


def impossible(puzzle: Puzzle) -> Broken | None:
    text, _ = sight_lines(puzzle.grid)
    if missing := [word for word, spelling in _words(puzzle, EMPTY).items() if spelling not in text]:
        return Broken("words", (), f"The grid has no place for {', '.join(missing)}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    flags = {cell: model.new() for cell in sorted(puzzle.board.cells - puzzle.clues.keys())}
    lines: dict[tuple[Cell, Cell], Lit] = {}
    through: dict[Cell, list[Lit]] = defaultdict(list)
    for spelling in _words(puzzle, EMPTY).values():
        places = []
        for span in spans_of(spelling, *sight_lines(puzzle.grid)):
            ends = (min(span), max(span))
            if ends not in lines:
                line = lines[ends] = model.new()
                model.mark(Atom("line", ends), line)
                needed = {cell: flags[cell] for cell in span if cell in flags}
                rule = model.rule("line", at=span)
                rule.all_of(list(needed.values()), line)
                rule.all_of([line], *needed.values())
                for cell in needed:
                    through[cell].append(line)
            places.append(lines[ends])
        model.rule("words").any_of(list(dict.fromkeys(places)))
    for cell, flag in flags.items():
        model.mark(Atom("written", (cell,), FLAG), flag)
        model.rule("flag", at=[cell]).any_of(through[cell], flag)


def _spells_a_word(puzzle: Puzzle, cells: list[Cell]) -> bool:
    text = "".join(puzzle.clues.get(cell, _RESTORED) for cell in cells)
    return not {text, text[::-1]}.isdisjoint(_words(puzzle, _RESTORED).values())


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, faults = filled_in(puzzle, marks, (FLAG,), "flag")
    broken = [replace(fault, rule="flag") for fault in faults]
    for path in (*marks.paths, *(polygon + polygon[:1] for polygon in marks.polygons)):
        if not _spells_a_word(puzzle, cells_under(puzzle, path)):
            broken.append(Broken("line", tuple(path), "This line does not spell a listed word."))
    letters = {cell: _RESTORED if text == FLAG else text for cell, text in values.items()}
    found = {word: list(readings(letters, spelling)) for word, spelling in _words(puzzle, _RESTORED).items()}
    has_room = len(values) < len(puzzle.board.cells)
    used = {cell for lines in found.values() for line in lines for cell in line}
    if idle := tuple(sorted(values.keys() - puzzle.clues.keys() - used)):
        broken.append(Broken("flag", idle, "This FI is not part of a listed word.", unfinished=has_room))
    if left := [word for word, lines in found.items() if not lines]:
        broken.append(Broken("words", (), f"Still to find: {', '.join(left)}.", unfinished=has_room))
    return broken


def _with_flags_written(puzzle: Puzzle, marks: Marks) -> Marks:
    """A flag may be written, shaded in, or just crossed by its word's line."""
    paths, flagged = [], list(marks.shaded)
    for path in marks.paths:
        cells = cells_under(puzzle, path)
        if _spells_a_word(puzzle, cells):
            flagged += [cell for cell in cells if cell not in puzzle.clues]
            path = (min(cells), max(cells))
        paths.append(path)
    written = {(r, c, text.upper()) for r, c, text in marks.written} | {(r, c, FLAG) for r, c in flagged}
    return replace(marks, paths=tuple(dict.fromkeys(paths)), shaded=(), written=tuple(sorted(written)))


GENRES = (
    Genre(
        id="word-find",
        name="Word Find",
        section="Words",
        printed_as=("word find", "word fi nd"),
        layout=Layout(
            Squares(max_size=_MAX_SIZE), Letters(blank=FLAG), Words("words"), marks=("paths", "written")
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "A removed FI leaves a blank cell, and a blank cell that no word needs stays blank.",
            "FI always takes one cell, whichever way its word runs.",
        ),
        writable=lambda puzzle: (FLAG,),
        atoms=whole_lines,
        essence=whole_lines,
        optional_marks=("line",),
        validate=validate,
        impossible=impossible,
        tidy=_with_flags_written,
    ),
)
