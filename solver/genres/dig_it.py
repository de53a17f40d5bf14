"""Dig It? and Lopsided: draw all the digits but one, so that each line meets its number of strokes."""

from dataclasses import replace

from solver.checks.fences import walls_only
from solver.checks.stroke_shapes import apart_faults, miscounted_strokes, strokes_in
from solver.clues.at_ends import StrokeCounts
from solver.clues.grids import Squares
from solver.clues.layout import Layout
from solver.clues.shape_banks import StrokeShapes
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.shapes import by_the_shapes
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.stroke_shapes import SLANTS
from solver.rules.shapes import Laid, stroke_placements
from solver.rules.stroke_counts import meet_margins

RULES = {
    "digits": "Draw all of the digits but one, each once, neither turned nor mirrored.",
    "touch": "Digits do not touch, even at a point.",
    "count": "A number outside the grid counts the strokes that are met along its row or column.",
}
ASSUMPTIONS = (
    "Digits lie on the grid lines, with the outline. A stroke is one cell long. A row counts the upright "
    "strokes, and a column the level ones.",
    "If no digits are shown, they are the ten seven-segment ones, 1 cell by 2. No count tells their 2, 3 "
    "and 5 apart, so with two of those there are several solutions.",
)
DIGITS = StrokeShapes("digits")


def build(puzzle: Puzzle, model: Model) -> None:
    laid = Laid(model, (stroke_placements(puzzle.board, forms) for forms in DIGITS.forms(puzzle)))
    laid.use_all_but_one("digits")
    laid.keep_apart("touch")
    meet_margins(laid, puzzle)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    (strokes, broken), bank = strokes_in(puzzle.board, marks), DIGITS.forms(puzzle)
    broken += apart_faults(puzzle.board, strokes, bank, len(bank) - 1)
    return [*broken, *miscounted_strokes(puzzle, strokes, puzzle.outside)]


def _with_slants(puzzle: Puzzle, marks: Marks) -> Marks:
    """Other writing is a person's notes."""
    return replace(walls_only(puzzle, marks), written=tuple(at for at in marks.written if at[2] in SLANTS))


DIG_IT = Genre(
    id="dig-it",
    name="Dig It?",
    section="Shapes",
    printed_as=("dig it",),
    layout=Layout(Squares(max_size=20), StrokeCounts(), DIGITS, marks=("walls",)),
    build=build,
    check=check,
    rule_texts=RULES,
    wording=Wording(dict.fromkeys(RULES, by_the_shapes("digit", {"count": "stroke"}))),
    assumptions=ASSUMPTIONS,
    tidy=walls_only,
)
GENRES = (
    DIG_IT,
    replace(
        DIG_IT,
        id="lopsided",
        name="Lopsided",
        printed_as=("lopsided",),
        layout=Layout(
            Squares(max_size=20), StrokeCounts(), replace(DIGITS, slanted=True), marks=("walls", "written")
        ),
        assumptions=(
            *ASSUMPTIONS,
            "A slanted stroke crosses one cell, and counts in its row and its column.",
        ),
        writable=lambda puzzle: tuple(SLANTS),
        tidy=_with_slants,
    ),
)
