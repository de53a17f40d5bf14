"""How each kind of clue is drawn on the lines between the cells of a terminal's board."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from puzzlelens.cli.terminal.characters import HEAVY_JOINTS, JOINTS, Sheet
from solver.catalogue import layout_of
from solver.clues import extras
from solver.clues.appearance import marks_sides
from solver.clues.at_ends import AtEnds
from solver.clues.banks import Bank
from solver.clues.borders import Areas, Regions, Walls
from solver.clues.cages import Cages
from solver.clues.graphs import Links
from solver.clues.grids import Surface
from solver.clues.in_cells import InCells
from solver.clues.kind import Kind
from solver.clues.on_lines import OnCorners, OnEdges, OnLines
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.boxes import regions_of
from solver.puzzle.fences import corners_of
from solver.puzzle.places import Edge, MarkingName, Place
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import CIRCLE, GREATER, IN, LESS, OUT, SPOT

DOTS = {CIRCLE: "○", SPOT: "●"}
BRACKETS: dict[MarkingName, str] = {"extra region": "░░", "thermometer": "~~", "odd": "()", "even": "[]"}
UPRIGHT_SIGNS = {LESS: "\N{LOGICAL AND}", GREATER: "\N{LOGICAL OR}"}


def _sides(puzzle: Puzzle) -> list[tuple[Cell, Cell]]:
    """Each cell with each place next to it, on the board or not."""
    return [
        ((r, c), (r + down, c + right)) for r, c in sorted(puzzle.board.cells) for down, right in SIDE_STEPS
    ]


def _frame(kind: Surface, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    layout = layout_of(puzzle)
    if marks_sides(layout):
        # A frame would pass for lines of the answer.
        for row, column in corners_of(puzzle.board).cells:
            sheet.put(row - 0.5, column - 0.5, "·", "dim")
    elif layout.has(AtEnds, Areas, Cages, OnLines) or "walls" in layout.marks:
        for cell, near in _sides(puzzle):
            if near not in puzzle.board.cells and puzzle.outside.get(near) not in (IN, OUT):
                sheet.wall(cell, near, "dim", HEAVY_JOINTS if layout.has(Walls) else JOINTS)


def _borders(puzzle: Puzzle, owners: Mapping[Cell, object]) -> list[tuple[Cell, Cell]]:
    return [
        (first, second) for first, second in puzzle.board.sides if owners.get(first) != owners.get(second)
    ]


def _regions(kind: Regions, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    if regions := regions_of(puzzle):
        for side in _borders(puzzle, {(r, c): regions[r][c] for r, c in puzzle.board.cells}):
            sheet.wall(*side, "dim")


def _walls(kind: Walls, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    # Heavy, so that a route can be told from them without colour.
    for wall in puzzle.walls:
        sheet.wall(*wall, "dim", HEAVY_JOINTS)


def _cages(kind: Cages, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    """A label stands in the wall above its cell."""
    for first, second in _borders(puzzle, {cell: cage for cage in puzzle.cages for cell in cage.cells}):
        sheet.wall(first, second, "dim")
        if kind.outline == "dashed":
            dashes = "╎" if first[0] == second[0] else "╌" * (sheet.across - 1)
            sheet.put(*Edge(first, second).point, dashes, "dim")
    for cage, label in puzzle.cages.items():
        if label != EMPTY:
            sheet.put(cage.cells[0][0] - 0.5, cage.cells[0][1], label, _style(cage, stressed))


def _edges(kind: OnEdges, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    for edge, token in puzzle.edges.items():
        looks = DOTS | (UPRIGHT_SIGNS if edge.first[1] == edge.second[1] else {})
        sheet.put(*edge.point, looks.get(token, token), _style(edge, stressed))


def _corners(kind: OnCorners, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    for corner, token in puzzle.corners.items():
        sheet.put(*corner.point, DOTS.get(token, token), _style(corner, stressed))


def _extras(kind: extras.ExtraRules, sheet: Sheet, puzzle: Puzzle, stressed: Collection[Place]) -> None:
    """A marking stands on both sides of each of its cells."""
    for row, column in (cell for cells in extras.diagonals_of(puzzle) for cell in cells):
        sheet.put(row, column - 1 / sheet.across, "\\" if row == column else "/", "dim")
    for name, sides in BRACKETS.items():
        for marking in extras.markings_of(puzzle, name):
            for row, column in marking.cells:
                for aside, bracket in zip((-1, 1), sides, strict=True):
                    sheet.put(row, column + aside / sheet.across, bracket, _style(marking, stressed))
    _edges(extras.DOTS, sheet, puzzle, stressed)


def _style(place: Place, stressed: Collection[Place]) -> str:
    return "bold reverse" if place in stressed else "bold"


ON_LINES: dict[type[Kind], Callable[[Any, Sheet, Puzzle, Collection[Place]], None] | None] = {
    # These are tokens in cells, on the board or round it, and lists below it.
    InCells: None,
    AtEnds: None,
    Bank: None,
    # A graph has a drawing of its own.
    Links: None,
    Surface: _frame,
    Regions: _regions,
    Walls: _walls,
    Cages: _cages,
    OnEdges: _edges,
    OnCorners: _corners,
    extras.ExtraRules: _extras,
}
"""Later entries are drawn over earlier ones."""
