"""Where the block can slide from each room, for the model."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.puzzle.board import SIDE_STEPS, Cell
from solver.puzzle.margins import line_from
from solver.puzzle.places import Corner
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import heading, step_between
from solver.puzzle.tokens import ARROWS, IN, OUT

Block = tuple[Cell, Cell]


class Arrival(NamedTuple):
    room: Corner
    is_lying: bool
    heading: Cell


def _moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


class Passages:
    def __init__(self, puzzle: Puzzle) -> None:
        self._arrows = {cell: ARROWS[token] for cell, token in puzzle.clues.items()}
        self._rooms = {cell: corner for corner in puzzle.corners for cell in corner.cells}
        self._open = set(puzzle.board.sides) - {step_between(*wall) for wall in puzzle.walls}
        self._doors: dict[str, Block] = {}
        for end, way in puzzle.outside.items():
            inner = line_from(end, puzzle.board)[0]
            self._doors[way] = step_between(end, _moved(end, heading(inner, end)))
            self._open |= {step_between(end, inner), self._doors[way]}

    def after(self, arrival: Arrival | None) -> tuple[list[Arrival], bool]:
        """From a room or from the entrance: the rooms that can be next, and whether the exit can."""
        moves = list(self._leaving(arrival) if arrival else self._slides(self._doors[IN]))
        seen, arrivals = set[Block](), []
        for step, block in moves:
            if room := self._room_round(block):
                arrivals.append(Arrival(room, block[0][0] == block[1][0], step))
            elif block not in seen:
                seen.add(block)
                moves += self._slides(block)
        others = [each for each in arrivals if not arrival or each.room != arrival.room]
        return others, self._doors[OUT] in seen

    def _leaving(self, arrival: Arrival) -> Iterator[tuple[Cell, Block]]:
        a, b, c, d = arrival.room.cells
        for block in ((a, c), (b, d)) if arrival.is_lying else ((a, b), (c, d)):
            for step, moved in self._slides(block):
                if self._room_round(moved) != arrival.room and _moved(step, arrival.heading) != (0, 0):
                    yield step, moved

    def _room_round(self, block: Block) -> Corner | None:
        first, second = map(self._rooms.get, block)
        return first if first == second else None

    def _slides(self, block: Block) -> Iterator[tuple[Cell, Block]]:
        for step in SIDE_STEPS:
            moved = (_moved(block[0], step), _moved(block[1], step))
            is_clear = self._open.issuperset((moved, *map(step_between, block, moved)))
            if is_clear and _moved((0, 0), step, -1) not in map(self._arrows.get, (*block, *moved)):
                yield step, moved
