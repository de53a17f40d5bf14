"""Big Figures: draw every digit, turned as you like, to match counts of holes and of strokes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from solver.checks.cells import miscounted
from solver.checks.fences import walls_only
from solver.checks.stroke_shapes import (
    apart_faults,
    miscounted_strokes,
    not_all_drawn,
    strokes_in,
    ways_to_read,
)
from solver.clues.at_ends import StrokeCounts
from solver.clues.grids import Squares
from solver.clues.layout import Layout
from solver.clues.shape_banks import StrokeShapes
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.shapes import by_the_shapes
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.atoms import atoms_of
from solver.puzzle.board import Cell
from solver.puzzle.margins import line_from
from solver.puzzle.marks import Marks
from solver.puzzle.options import YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import holes_of, parts_of
from solver.rules.shapes import Laid, stroke_placements
from solver.rules.stroke_counts import meet_margins

RULES = {
    "digits": "Draw each of the digits once. They may be turned, but not mirrored.",
    "touch": "Digits share no stroke or hole. If touching is switched off, they share no point either.",
    "holes": "A number above the grid or on its left counts the holes in its line: the cells that a digit "
    "encloses. Shading them is optional.",
    "count": "A number below the grid or on its right counts the strokes that are met along its line.",
}
DIGITS = StrokeShapes("digits", turning=True)
TOUCHING = Option("touching", "flag", "Digits may meet at points", YES)


def build(puzzle: Puzzle, model: Model) -> None:
    laid = Laid(model, (stroke_placements(puzzle.board, own, holes=True) for own in DIGITS.forms(puzzle)))
    names = [
        f"the {e}" if e.isdecimal() else f"digit {n} of the list"
        for n, e in enumerate(DIGITS.entries(puzzle), 1)
    ]
    laid.use("digits", names, 1, 1)
    if puzzle.option(TOUCHING) != YES:
        laid.keep_apart("touch")
    meet_margins(laid, puzzle, of_holes=("top", "left"))
    model.answer = {atom: literal for atom, literal in model.marks.items() if atom.kind == "wall"}


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, bank = puzzle.board, DIGITS.forms(puzzle)
    strokes, broken = strokes_in(board, marks)
    broken += miscounted_strokes(puzzle, strokes, [end for end in puzzle.outside if min(end) >= 0])
    if puzzle.option(TOUCHING) == YES:
        ways = [way for way in ways_to_read(strokes, bank) if len(way) == len(bank)]
        broken += [] if ways else [not_all_drawn(board, strokes, bank, len(bank))]
    else:
        faults = apart_faults(board, strokes, bank, len(bank))
        ways, broken = [] if faults else [parts_of(strokes)], broken + faults
    if not ways:
        return broken + _miscounted_holes(puzzle, set(marks.shaded))
    # Digits that touch may be told apart in several ways, and one that fits is enough.
    holes = ([cell for shape in way for cell in holes_of(shape)] for way in ways)
    return broken + min((_hole_faults(puzzle, marks, own) for own in holes), key=len)


def _miscounted_holes(puzzle: Puzzle, holes: Collection[Cell]) -> list[Broken]:
    lines = ((line_from(end, puzzle.board), int(n)) for end, n in puzzle.outside.items() if min(end) < 0)
    return [fault for line, n in lines for fault in miscounted(holes, line, n, "holes", "Holes in this line")]


def _hole_faults(puzzle: Puzzle, marks: Marks, holes: Sequence[Cell]) -> list[Broken]:
    """Of a drawing that has all its digits."""
    stray = tuple(sorted(set(marks.shaded).difference(holes)))
    broken = [Broken("holes", stray, "No digit encloses this cell.")] if stray else []
    if shared := tuple(sorted({cell for cell in holes if holes.count(cell) > 1})):
        broken.append(Broken("touch", shared, "Two digits enclose this cell."))
    return broken + [replace(fault, unfinished=False) for fault in _miscounted_holes(puzzle, holes)]


GENRES = (
    Genre(
        id="big-figures",
        name="Big Figures",
        section="Shapes",
        printed_as=("big figures",),
        layout=Layout(Squares(max_size=20), StrokeCounts(), DIGITS, marks=("walls", "shaded")),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(
            dict.fromkeys(RULES, by_the_shapes("digit", {"count": "stroke", "holes": "hole"})),
            noun="hole",
            unshaded="not enclosed",
        ),
        assumptions=(
            "Digits lie on the grid lines, with the outline. A stroke is one cell long. A row counts the "
            "upright strokes, and a column the level ones.",
            "If no digits are shown, they are the ten seven-segment ones, 1 cell by 2.",
            "Digits may meet or cross at points. A cell that several of them enclose together is no hole.",
            "A turned 6 is a 9, so two answers with the same strokes are the same.",
        ),
        options=(TOUCHING,),
        essence=lambda marks: atoms_of(Marks(walls=marks.walls)),
        optional_marks=("shaded",),
        tidy=lambda puzzle, marks: replace(walls_only(puzzle, marks), shaded=marks.shaded),
    ),
)
