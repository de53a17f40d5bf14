"""Hex Dissection: cut a figure into identical parts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solver.checks.rooms import finished_rooms, without_border
from solver.clues.grids import Hexagons
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model, Rule
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.board import Board, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.connected import connected
from solver.rules.tiles import mark_walls

RULES = {
    "parts": "Divide the figure along its lines into three parts of one size, or as many as are set. Draw "
    "the walls, or write each part's number in its cells.",
    "identical": "The parts all have the same shape, but may be turned and mirrored.",
}
PARTS = Option("parts", "number", "Number of parts", "3", range(2, 9))
# The model grows with the square of the number of cells.
MOST_CELLS = 130

Part = dict[Cell, Lit]
Motion = dict[Cell, Cell]
"""Where each cell goes, of those that the moved part could hold."""


def _size(puzzle: Puzzle) -> int:
    return len(puzzle.board.cells) // int(puzzle.option(PARTS))


def validate(puzzle: Puzzle) -> None:
    if (cells := len(puzzle.board.cells)) > MOST_CELLS:
        raise InputError(f"the figure has {cells} cells; the limit for Hex Dissection is {MOST_CELLS}")


def impossible(puzzle: Puzzle) -> Broken | None:
    cells, parts = len(puzzle.board.cells), int(puzzle.option(PARTS))
    return Broken("parts", (), f"{cells} cells cannot make {parts} equal parts.") if cells % parts else None


def build(puzzle: Puzzle, model: Model) -> None:
    board, cells, size = puzzle.board, sorted(puzzle.board.cells), _size(puzzle)
    parts = [{cell: model.new() for cell in cells} for _ in range(int(puzzle.option(PARTS)))]
    dividing = model.rule("parts")
    for index, cell in enumerate(cells):
        dividing.exactly(1, [part[cell] for part in parts])
        # Parts are numbered in the order of their first cells, or each answer would be met many times.
        for earlier, later in pairwise(parts):
            model.define.any_of([earlier[before] for before in cells[:index]], later[cell])
    for part in parts:
        dividing.exactly(size, part.values())
    connected(dividing, board, parts[0], cells[0], size - 1)
    motions = list(_motions(model, board, size))
    for part in parts[1:]:
        _copy(model.rule("identical"), motions, parts[0], part)
    walls = {side: model.new() for side in board.sides}
    for (first, second), wall in walls.items():
        for part in parts:
            model.define.same(part[first], part[second], ~wall)
            model.define.at_most_one([part[first], part[second]], wall)
    mark_walls(model, walls)


def _motions(model: Model, board: Board, size: int) -> Iterator[Motion]:
    """Each way to turn, mirror and move the part that holds the first cell, if it leaves that part room."""
    first, *others = cells = sorted(board.cells)
    upright = [(row - first[0], column - first[1]) for row, column in cells]
    for offsets in (upright, [(right, down) for down, right in upright]):
        for _ in board.tiling.steps:
            offsets = list(map(board.tiling.turned, offsets))
            for row, column in others:
                model.budget.check()
                moved = {
                    cell: to
                    for cell, (down, right) in zip(cells, offsets, strict=True)
                    if (to := (row + down, column + right)) in board.cells and to not in (cell, first)
                }
                if len(room := board.groups(moved)[0]) >= size:
                    yield {cell: moved[cell] for cell in sorted(room)}


def _copy(rule: Rule, motions: Sequence[Motion], original: Part, copy: Part) -> None:
    choices = {rule.model.new(): motion for motion in motions}
    rule.exactly(1, choices)
    for chosen, motion in choices.items():
        for part, within in ((original, set(motion)), (copy, set(motion.values()))):
            rule.none_of((literal for cell, literal in part.items() if cell not in within), chosen)
        for cell, to in motion.items():
            rule.same(original[cell], copy[to], chosen)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    if fault := impossible(puzzle):
        return [replace(fault, unfinished=True)]
    rooms, broken = finished_rooms(puzzle, marks, _size(puzzle), "parts")
    if marks.written:
        cells = tuple(sorted({(row, column) for row, column, _ in marks.written}))
        broken.append(
            Broken("parts", cells, f"These numbers do not mark out parts of {_size(puzzle)} cells.")
        )
    shapes = [puzzle.board.tiling.images(room) for room in rooms]
    for room, shape in zip(rooms, shapes, strict=True):
        if shape != shapes[0]:
            broken.append(Broken("identical", (*sorted(rooms[0]), *sorted(room)), "These parts differ."))
    return broken


def _as_walls(puzzle: Puzzle, marks: Marks) -> Marks:
    """Parts' numbers become the walls that they imply. Any that cannot be right are left for `check`."""
    board, size = puzzle.board, _size(puzzle)
    written = sorted(set(marks.written))
    counts, crowding = Counter(text for *_, text in written), Counter(entry[:2] for entry in written)
    labels = {
        (row, column): text
        for row, column, text in written
        if (row, column) in board.cells and counts[text] <= size and crowding[row, column] == 1
    }
    # A part that is numbered in full is walled off from blank cells too.
    whole = {cell for cell, text in labels.items() if counts[text] == size}
    implied = [
        (first, second)
        for first, second in board.sides
        if labels.get(first) != labels.get(second)
        and ((first in labels and second in labels) or first in whole or second in whole)
    ]
    return replace(
        marks,
        walls=(*without_border(puzzle, marks).walls, *implied),
        written=tuple(entry for entry in written if entry[:2] not in labels),
    )


GENRES = (
    Genre(
        id="hex-dissection",
        name="Hex Dissection",
        section="Hex",
        printed_as=("hex dissection",),
        layout=Layout(Hexagons(max_size=25), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=("Each part is all in one piece.",),
        options=(PARTS,),
        validate=validate,
        impossible=impossible,
        tidy=_as_walls,
    ),
)
