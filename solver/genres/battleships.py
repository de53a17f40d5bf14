"""Battleships: find the fleet."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.atoms import Atom
from solver.board import Cell
from solver.checks import shaded_off_board
from solver.genre import Genre
from solver.layout import Bank, Layout
from solver.margins import line_from
from solver.marks import Marks
from solver.model import Lit, Model
from solver.puzzle import Puzzle
from solver.results import Broken
from solver.symbols import SHIP_PARTS, WATER

RULES = {
    "fleet": "Place the listed ships along rows and columns. If none are listed, the fleet is taken to be "
    "one ship of four cells, two of three, three of two and four of one.",
    "touch": "Ships do not touch, even at a corner.",
    "count": "A number outside the grid counts the ship cells in its row or column. A line with no number "
    "may have any.",
    "given": "A printed part belongs to a ship just as it is drawn, and no ship lies on water.",
}
STANDARD_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


def fleet_of(puzzle: Puzzle) -> Counter[int]:
    listed = puzzle.banks.get("fleet")
    return Counter(map(int, filter(str.isdecimal, listed)) if listed else STANDARD_FLEET)


def impossible(puzzle: Puzzle) -> Broken | None:
    size = sum(fleet_of(puzzle).elements())
    for side, margin in puzzle.margins.items():
        total = sum(int(token) for tokens in margin for token in tokens if token.isdecimal())
        if total > size or (total < size and all(margin)):
            return Broken("count", (), f"The {side} counts add up to {total}; the fleet has {size} cells.")
    return None


def _placements(puzzle: Puzzle, length: int) -> Iterator[tuple[list[Cell], list[str]]]:
    """The cells of each, and the part that each cell holds."""
    board = puzzle.board
    ways = ((board.rows, "ship-w", "ship-e"), (board.columns, "ship-n", "ship-s"))
    for lines, first, last in ways[: 1 + (length > 1)]:
        parts = [first, *["ship-middle"] * (length - 2), last] if length > 1 else ["ship-single"]
        for line in lines:
            for start in range(len(line) - length + 1):
                yield line[start : start + length], parts


def _room(puzzle: Puzzle, counts: Sequence[tuple[Cell, list[Cell], int]]) -> dict[tuple[Cell, bool], int]:
    """The longest ship that may pass through a cell, across (True) or down, by the clues near it."""
    longest = max(puzzle.board.height, puzzle.board.width)
    room = {(cell, across): longest for cell in puzzle.board.cells for across in (True, False)}
    water = [cell for cell, token in puzzle.clues.items() if token == WATER]
    for end, line, count in counts:
        across = end[0] == line[0][0]
        for cell in line:
            room[cell, across] = min(count, room[cell, across])
        if not count:
            water += line
    room.update(((cell, across), 0) for cell in water for across in (True, False))
    return room


def build(puzzle: Puzzle, model: Model) -> None:
    board, clues = puzzle.board, puzzle.clues
    counts = [(end, line_from(end, board), int(token)) for end, token in puzzle.outside.items()]
    room = _room(puzzle, counts)
    covering: dict[Cell, list[Lit]] = {cell: [] for cell in sorted(board.cells)}
    at_corner: dict[Cell, list[Lit]] = defaultdict(list)
    matching: dict[Cell, list[Lit]] = defaultdict(list)
    for length, number in fleet_of(puzzle).items():
        ships = []
        for cells, parts in _placements(puzzle, length):
            (top, left), (bottom, right) = cells[0], cells[-1]
            if not model.explaining and any(
                room[cell, top == bottom] < length or clues.get(cell, part) != part
                for cell, part in zip(cells, parts, strict=True)
            ):
                continue
            ships.append(ship := model.new())
            for cell, part in zip(cells, parts, strict=True):
                covering[cell].append(ship)
                if clues.get(cell) == part:
                    matching[cell].append(ship)
            for row in range(top, bottom + 2):
                for column in range(left, right + 2):
                    at_corner[row, column].append(ship)
        model.rule("fleet").exactly(number, ships)
        model.budget.check()
    shaded = {cell: model.define.one_of(ships) for cell, ships in covering.items()}
    for cell, literal in shaded.items():
        model.mark(Atom("shaded", (cell,)), literal)
    # Ships touch exactly when they share a corner of the grid.
    for (row, column), ships in at_corner.items():
        if 0 < row < max(board.height, 2) and 0 < column < max(board.width, 2):
            rule = model.rule("touch")
            rule.at_most_one(ships)
            if (row, column) in shaded:
                rule.at_most_one([shaded[row, column], shaded[row - 1, column - 1]])
                rule.at_most_one([shaded[row - 1, column], shaded[row, column - 1]])
    for end, line, count in counts:
        model.clue("count", end).exactly(count, [shaded[cell] for cell in line])
    for cell, token in clues.items():
        rule = model.clue("given", cell)
        rule.all_of([~shaded[cell] if token == WATER else shaded[cell]])
        if token != WATER:
            rule.any_of(matching[cell])
            rule.none_of(ship for ship in covering[cell] if ship not in matching[cell])


_GOES_ON: dict[str, tuple[set[Cell], ...]] = {
    "ship-single": (set(),),
    "ship-middle": ({(-1, 0), (1, 0)}, {(0, -1), (0, 1)}),
    "ship-n": ({(1, 0)},),
    "ship-e": ({(0, -1)},),
    "ship-s": ({(-1, 0)},),
    "ship-w": ({(0, 1)},),
}
"""The steps from a printed part to the neighbouring cells of its ship."""


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    broken = shaded_off_board(puzzle, marks, "fleet")
    printed = {cell for cell, token in puzzle.clues.items() if token != WATER}
    shaded = board.cells.intersection(marks.shaded) | printed
    for row, column in sorted(shaded):
        for near in shaded & {(row + 1, column - 1), (row + 1, column + 1)}:
            broken.append(Broken("touch", ((row, column), near), "These cells touch at a corner."))
    for cell, token in puzzle.clues.items():
        if token == WATER:
            if cell in shaded:
                broken.append(Broken("given", (cell,), "This cell is water."))
            continue
        steps = {(row - cell[0], column - cell[1]) for row, column in shaded & set(board.neighbours(cell))}
        if steps not in _GOES_ON[token]:
            may_grow = any(steps < wanted for wanted in _GOES_ON[token])
            broken.append(Broken("given", (cell,), "The ship does not match this printed part.", may_grow))
    for end, token in puzzle.outside.items():
        line = line_from(end, board)
        if (count := len(shaded.intersection(line))) != int(token):
            message = f"The ship cells in this line number {count}, not {token}."
            broken.append(Broken("count", (*line, end), message, unfinished=count < int(token)))
    ships, fleet = board.groups(shaded), fleet_of(puzzle)
    lengths = Counter(map(len, ships))
    for length in sorted(lengths.keys() | fleet.keys(), reverse=True):
        if lengths[length] != fleet[length]:
            cells = tuple(sorted(cell for ship in ships if len(ship) == length for cell in ship))
            message = f"Ships of length {length}: {lengths[length]} drawn, {fleet[length]} in the fleet."
            may_grow = length <= max(fleet) and (len(shaded) < sum(fleet.elements()) or not cells)
            broken.append(Broken("fleet", cells, message, may_grow or lengths[length] < fleet[length]))
    return broken


def _without_printed_parts(puzzle: Puzzle, marks: Marks) -> Marks:
    return replace(marks, shaded=tuple(c for c in marks.shaded if puzzle.clues.get(c, WATER) == WATER))


GENRES = (
    Genre(
        id="battleships",
        name="Battleships",
        section="Classics",
        printed_as=("battleships", "battleship", "bimaru", "yubotu", "batoru"),
        known_by_layout=True,
        layout=Layout(
            marks=("shaded",),
            max_size=30,
            symbols=(WATER, *SHIP_PARTS),
            margins="counts",
            banks=(Bank("fleet", "lengths"),),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        impossible=impossible,
        tidy=_without_printed_parts,
    ),
)
