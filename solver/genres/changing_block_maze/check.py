"""Slides the block, one cell at a time, through the rooms that an answer lists."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from solver.checks.numbering import numbered_stops
from solver.engine.results import Broken
from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.margins import line_from
from solver.puzzle.marks import Marks
from solver.puzzle.places import Corner
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import ARROWS, IN, OUT

Block = frozenset[Cell]

_CAUSES = {
    "side": "without leaving a room by the side that it came in by",
    "arrows": "without moving against an arrow",
    "change": "in the shape that it has by then",
    "slide": "without passing a wall or another room",
}
"""A move is blamed on the first rule without which it could be made."""


def numbers_of(puzzle: Puzzle) -> list[str]:
    """No room is needed more than twice in each shape, so its four cells are enough."""
    return [str(number) for number in range(1, 4 * len(puzzle.corners) + 1)]


def rooms_passed(puzzle: Puzzle, marks: Marks) -> tuple[list[Corner], list[Broken]]:
    rooms = {cell: corner for corner in puzzle.corners for cell in corner.cells}
    stops, broken = numbered_stops(marks, rooms, numbers_of(puzzle), "order")
    return [rooms[cell] for cell in stops], broken


def _lane(puzzle: Puzzle, way: str) -> list[Cell]:
    """The cell inside a door, and two beyond it."""
    (end,) = (cell for cell, arrow in puzzle.outside.items() if arrow == way)
    inner = line_from(end, puzzle.board)[0]
    return [inner, end, (2 * end[0] - inner[0], 2 * end[1] - inner[1])]


def _progress(puzzle: Puzzle, rooms: Sequence[Corner], ignored: str = "") -> int:
    """How many of the rooms the block can pass in turn. The exit counts as one more."""
    entrance, way_out = _lane(puzzle, IN), _lane(puzzle, OUT)
    joined = set(map(frozenset, puzzle.board.sides)) - set(map(frozenset, puzzle.walls))
    joined |= {frozenset(lane[n : n + 2]) for lane in (entrance, way_out) for n in (0, 1)}
    inside = {frozenset(two): room for room in puzzle.corners for two in combinations(room.cells, 2)}
    arrows = {} if ignored == "arrows" else puzzle.clues

    def slides(block: Block) -> Iterator[tuple[Block, Cell]]:
        for down, right in SIDE_STEPS:
            ends = {(row, column): (row + down, column + right) for row, column in block}
            moved = frozenset(ends.values())
            against = any(ARROWS[arrows[cell]] == (-down, -right) for cell in block | moved if cell in arrows)
            if moved in joined and joined.issuperset(map(frozenset, ends.items())) and not against:
                yield moved, (down, right)

    def exits(block: Block, came: Cell) -> Iterator[tuple[Block, Cell]]:
        is_lying = len({row for row, _ in block}) == 1
        for shape in (each for each, room in inside.items() if room == inside[block] and each in joined):
            if ignored == "change" or (len({row for row, _ in shape}) == 1) != is_lying:
                for moved, (down, right) in slides(shape):
                    if inside.get(moved) != inside[block] and (ignored == "side" or (-down, -right) != came):
                        yield moved, (down, right)

    def spread(first: Iterable[tuple[Block, Cell]]) -> set[tuple[Block, Cell]]:
        """Every move that can follow, as far as the next room."""
        moves = new = set(first)
        while new := {move for block, _ in new if block not in inside for move in slides(block)} - moves:
            moves |= new
        return moves

    moves = spread(slides(frozenset(entrance[1:])))
    for count, room in enumerate(rooms):
        if not (arrivals := [(block, step) for block, step in moves if inside.get(block) == room]):
            return count
        moves = spread(move for arrival in arrivals for move in exits(*arrival))
    return len(rooms) + any(block == frozenset(way_out[1:]) for block, _ in moves)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    rooms, broken = rooms_passed(puzzle, marks)
    for room, following in pairwise(rooms):
        if room == following:
            broken.append(Broken("again", room.cells, f"Room {puzzle.corners[room]} comes twice in a row."))
    if (passed := _progress(puzzle, rooms)) < len(rooms):
        rule = next((rule for rule in _CAUSES if _progress(puzzle, rooms, rule) > passed), "slide")
        start = f"room {puzzle.corners[rooms[passed - 1]]}" if passed else "the entrance"
        message = f"The block cannot go from {start} to room {puzzle.corners[rooms[passed]]} {_CAUSES[rule]}."
        broken.append(Broken(rule, rooms[passed].cells, message))
    elif passed == len(rooms):
        broken.append(Broken("slide", (), "The block has not reached the exit.", unfinished=True))
    return broken
