"""Numbers in sequence, each a step from the one before. People count the steps between the known ones."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from solver.explain.phrases import counted, listed, symbols
from solver.explain.wording import Reasoning
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle


def by_counting_steps(steps: Sequence[Cell], puzzle: Puzzle, work: Marks, answer: Marks) -> Reasoning | None:
    held = {cell: int(token) for cell, token in puzzle.clues.items()}
    held |= {(row, column): int(text) for row, column, text in work.written}
    near = {cell: list(puzzle.board.neighbours(cell, steps)) for cell in sorted(puzzle.board.cells)}
    chain = _Chain(held, near)
    return next(chain.with_one_place(), None) or next(chain.with_one_number(), None)


class _Chain:
    def __init__(self, held: Mapping[Cell, int], near: Mapping[Cell, Sequence[Cell]]) -> None:
        self._held, self._near = held, near
        self._at = {number: cell for cell, number in held.items()}
        self._free = [cell for cell in near if cell not in held]
        self._distances = cache(self._through_free_cells)
        missing = (number for number in range(1, len(near) + 1) if number not in self._at)
        self._ends = {number: self._nearest_known(number) for number in missing}

    def with_one_place(self) -> Iterator[Reasoning]:
        """Those with the fewest steps to count come first."""
        tries = [(n, used) for n, ends in self._ends.items() for used in (*([end] for end in ends), ends)]
        for number, ends in sorted(tries, key=lambda each: sum(abs(each[0] - end) for end in each[1])):
            if len(places := [cell for cell in self._free if self._fits(number, cell, ends)]) == 1:
                bounds = listed(self._bound(number, end) for end in ends)
                way = ", going through free cells" * any(abs(number - end) > 1 for end in ends)
                why = f"{number} must be {bounds}{way}. That leaves only {short_name(places[0])}."
                yield Reasoning(
                    places[0], str(number), why, ("next",), tuple(map(self._at.__getitem__, ends))
                )

    def with_one_number(self) -> Iterator[Reasoning]:
        """Those with the fewest free neighbours come first."""
        ways_on = {cell: sum(other not in self._held for other in self._near[cell]) for cell in self._free}
        for cell in sorted(self._free, key=ways_on.__getitem__):
            name, numbers = short_name(cell), list(self._ends)
            why = f"Some number must go at {name}. Of those that are missing, "
            if ways_on[cell] < 2:
                beside = {self._held.get(other) for other in self._near[cell]}
                ends = {1, len(self._near)}.intersection(numbers)
                numbers = [n for n in numbers if n in ends or not beside.isdisjoint((n - 1, n + 1))]
                why = (
                    f"{name} has {counted(ways_on[cell], 'free neighbour')}, so it must "
                    f"{'end the path or ' * bool(ends)}count on or back from a number beside it. "
                    f"That leaves {'only ' * (not numbers[1:])}{symbols(map(str, numbers), 'or')}"
                    f"{', and ' if numbers[1:] else '.'}"
                )
            if len(fitting := [n for n in numbers if self._fits(n, cell, self._ends[n])]) == 1:
                (number,) = fitting
                if numbers[1:] or ways_on[cell] > 1:
                    why += f"only {number} is few enough steps from the known numbers before and after it."
                rings = tuple(self._at[end] for end in self._ends[number])
                yield Reasoning(cell, str(number), why, ("board", "next"), rings)

    def _nearest_known(self, number: int) -> list[int]:
        below, above = [n for n in self._at if n < number], [n for n in self._at if n > number]
        return sorted(below)[-1:] + sorted(above)[:1]

    def _fits(self, number: int, cell: Cell, ends: Sequence[int]) -> bool:
        return all(self._distances(end).get(cell, len(self._near)) <= abs(number - end) for end in ends)

    def _through_free_cells(self, start: int) -> dict[Cell, int]:
        distances, waiting = {self._at[start]: 0}, [self._at[start]]
        for cell in waiting:
            for other in self._near[cell]:
                if other not in distances and other not in self._held:
                    distances[other] = distances[cell] + 1
                    waiting.append(other)
        return distances

    def _bound(self, number: int, end: int) -> str:
        gap = abs(number - end)
        how_near = "next to" if gap == 1 else f"within {counted(gap, 'step')} of"
        return f"{how_near} the {end} at {short_name(self._at[end])}"
