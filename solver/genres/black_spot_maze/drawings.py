"""Finds the walk that a drawing in a Black Spot Maze stands for. No model is built from any of it.

Lines on paper show neither their order nor how often they were walked, so the best reading is searched for.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from solver.puzzle.board import Cell
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, step_between
from solver.puzzle.tokens import IN, OUT

Stop = tuple[Cell, bool]
"""Where a walker must turn, and whether they came along a column."""

# Only so many readings of equally much of a drawing are followed that a search visits about this many states.
# It takes a scribble over much of a maze to have more, and that still gets a legal walk, if not its best.
_MOST_STATES = 1_000_000
_FEWEST_READINGS = 8


class Run(NamedTuple):
    """Straight on, as far as the rules allow."""

    end: Stop
    steps: int
    """A set of steps, one bit each."""


class Walks:
    """Those that keep to the given steps."""

    def __init__(self, puzzle: Puzzle, steps: Collection[Step]) -> None:
        self._puzzle, self._walls = puzzle, {step_between(*wall) for wall in puzzle.walls}
        self._bits = {step: 1 << index for index, step in enumerate(steps)}
        self._all = sum(self._bits.values())
        arrows = {arrow: cell for cell, arrow in puzzle.outside.items()}
        self._entrance, self._exit = arrows[IN], arrows[OUT]
        # As if the walker had come along the outside of the maze, and now turns into it.
        self._start: Stop = (self._entrance, 0 <= self._entrance[0] < puzzle.board.height)
        self._runs: dict[Stop, list[Run]] = {}
        waiting = [self._start]
        for stop in waiting:
            if stop not in self._runs:
                ways = ((0, -1), (0, 1)) if stop[1] else ((-1, 0), (1, 0))
                self._runs[stop] = [run for way in ways if (run := self._run(stop[0], *way))]
                waiting += [run.end for run in self._runs[stop]]

    def _run(self, start: Cell, down: int, right: int) -> Run | None:
        cell, steps = start, 0
        while cell == start or cell not in self._puzzle.clues:
            ahead = (cell[0] + down, cell[1] + right)
            step = step_between(cell, ahead)
            if ahead == self._exit:
                return Run((ahead, bool(down)), steps)
            if ahead == self._entrance:
                return None
            if ahead not in self._puzzle.board.cells or step in self._walls:
                break
            if step not in self._bits and cell != self._entrance:
                return None
            cell, steps = ahead, steps | self._bits.get(step, 0)
        return None if cell == start else Run((cell, bool(down)), steps)

    def unreached(self) -> list[Step]:
        """The steps that no walker comes to."""
        walked = self._steps_among(self._runs.keys())
        return [step for step, bit in self._bits.items() if not bit & walked]

    def _steps_among(self, stops: Collection[Stop]) -> int:
        return _union(run.steps for stop in stops for run in self._runs[stop] if run.end in stops)

    @cached_property
    def _beyond(self) -> dict[Stop, set[Stop]]:
        """Where a walker can get to from each stop."""
        beyond = {}
        for start in self._runs:
            seen, waiting = {start}, [start]
            for stop in waiting:
                ends = {run.end for run in self._runs[stop]} - seen
                seen |= ends
                waiting += ends
            beyond[start] = seen
        return beyond

    @cached_property
    def _prospects(self) -> dict[Stop, tuple[int, int, list[Run]]]:
        """For each stop: the steps on round trips from it, all steps beyond it, and the runs of no return."""
        prospects: dict[Stop, tuple[int, int, list[Run]]] = {}
        for start, beyond in self._beyond.items():
            if start not in prospects:
                ring = {stop for stop in beyond if start in self._beyond[stop]}
                away = [run for stop in ring for run in self._runs[stop] if run.end not in ring]
                prospects |= dict.fromkeys(ring, (self._steps_among(ring), self._steps_among(beyond), away))
        return prospects

    def can_finish(self, start: Stop | None = None, walked: int = 0) -> bool:
        """Whether a walk goes on to the exit by way of every step that is not yet walked."""
        waiting, seen = [(start or self._start, walked)], set()
        while waiting:
            stop, walked = state = waiting.pop()
            near, far, away = self._prospects[stop]
            if state not in seen and walked | far == self._all:
                if stop[0] == self._exit:
                    return True
                seen.add(state)
                waiting += [(run.end, walked | near | run.steps) for run in away]
        return False

    def spots_met(self) -> tuple[Cell, ...]:
        """In order, by the walk that takes every step and meets the fewest. Empty if there is none."""
        spots = self._puzzle.clues
        at_spots = sum(bit for step, bit in self._bits.items() if not spots.keys().isdisjoint(step))
        queue: list[tuple[int, int, int, Stop, tuple[Cell, ...]]] = [(0, 0, 0, self._start, ())]
        readings: dict[int, dict[int, set[Stop]]] = defaultdict(dict)
        most = max(_MOST_STATES // (len(self._runs) * len(self._bits) + 1), _FEWEST_READINGS)
        while queue:
            count, _, walked, stop, met = heappop(queue)
            if stop[0] == self._exit and walked == self._all:
                return met
            if walked not in readings[count] and len(readings[count]) == most:
                continue
            if stop in (seen := readings[count].setdefault(walked, set())):
                continue
            seen.add(stop)
            for end, steps in self._runs[stop]:
                steps |= walked
                if stop in self._beyond[end] or self.can_finish(end, steps):
                    now_met = (*met, end[0]) if end[0] in spots else met
                    # A visit takes two of the steps at a spot, so this ranks readings by their likely total.
                    outlook = 2 * len(now_met) + (at_spots & ~steps).bit_count()
                    heappush(queue, (steps.bit_count(), outlook, steps, end, now_met))
        return ()


def _union(sets: Iterable[int]) -> int:
    union = 0
    for bits in sets:
        union |= bits
    return union
