"""Six-packs: hide packs of cans that do not touch, so that each arrow meets its number of cans."""

import re

from solver.checks.cells import shaded_off_board, shading_only
from solver.clues.grids import Hexagons
from solver.clues.in_cells import Pointers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.tellers.shapes import by_the_shapes
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import Board, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.pointers import pointed_lines, refuse_stray_pointers
from solver.puzzle.puzzle import Puzzle
from solver.rules.shapes import Laid, LineCount, cell_placements, shading

RULES = {
    "pack": "Shade some cells as cans. They stand in packs, which all have one shape.",
    "touch": "Packs do not touch.",
    "count": "A number beside the board counts the cans along its arrow.",
}
SHAPE = Option(
    "shape", "lines", "A pack: a size such as 2x3, or its rows with o for a can and - for none", "2x3"
)
MOST_CANS = 20


def _pack(puzzle: Puzzle) -> frozenset[Cell]:
    """Each row starts half a cell to the right of the one above, as on the board."""
    text = re.sub(r"[^\S\n]", "", puzzle.option(SHAPE).lower()) or SHAPE.default
    if size := re.fullmatch("([1-9])(?:x|by|\N{MULTIPLICATION SIGN})([1-9])", text):
        return frozenset((row, column) for row in range(int(size[1])) for column in range(int(size[2])))
    if not re.fullmatch(r"[ox.\n-]{1,400}", text):
        raise InputError('shape must be a size such as "2x3", or rows such as "o o o; o o -; o - -"')
    rows = enumerate(text.splitlines())
    return frozenset((r, c) for r, row in rows for c, sign in enumerate(row) if sign.isalpha())


def validate(puzzle: Puzzle) -> None:
    refuse_stray_pointers(puzzle)
    pack = _pack(puzzle)
    if len(pack) > MOST_CANS or len(Board(0, 0, pack, tiling=puzzle.board.tiling).groups(pack)) != 1:
        raise InputError(f"shape must be one joined group of up to {MOST_CANS} cans")


def build(puzzle: Puzzle, model: Model) -> None:
    laid = Laid(model, [cell_placements(puzzle.board, _pack(puzzle))])
    laid.keep_apart("touch")
    laid.meet([LineCount("count", clue, shading(line), cans) for clue, cans, line in pointed_lines(puzzle)])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, pack = puzzle.board, _pack(puzzle)
    broken, cans = shaded_off_board(puzzle, marks, "pack"), board.cells.intersection(marks.shaded)
    images = board.tiling.images(pack)
    for group in board.groups(cans):
        (row, column), cells = min(group), tuple(sorted(group))
        may_grow = any(
            {(r - row + top, c - column + left) for r, c in group} <= image
            for image in images
            for top, left in image
        )
        if len(group) > len(pack):
            broken.append(
                Broken("touch", cells, f"Here {len(group)} cans touch, and a pack has {len(pack)}.")
            )
        elif len(group) < len(pack) or not may_grow:
            broken.append(Broken("pack", cells, "These cans do not make a pack.", unfinished=may_grow))
    for clue, wanted, line in pointed_lines(puzzle):
        if (count := len(cans.intersection(line))) != wanted:
            cells = (clue, *filter(board.cells.__contains__, line))
            broken.append(
                Broken("count", cells, f"Cans along this arrow: {count}, not {wanted}.", count < wanted)
            )
    return broken


GENRES = (
    Genre(
        id="six-packs",
        name="Six-packs",
        section="Shapes",
        printed_as=("six packs", "sixpacks"),
        layout=Layout(Hexagons(max_size=25), Pointers(), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(dict.fromkeys(RULES, by_the_shapes("pack", {"count": "can"})), noun="can"),
        assumptions=(
            "The cans stand on hexagons. A pack is two rows of three, turned or mirrored in any way.",
            "There may be any number of packs.",
        ),
        options=(SHAPE,),
        validate=validate,
        tidy=shading_only,
    ),
)
