"""A hint follows the way from its start, as a person does."""

from math import dist

from solver.explain.phrases import cell_list
from solver.explain.wording import Reasoning
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.places import short_name
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import heading
from solver.puzzle.tokens import SPOT


def next_stone(puzzle: Puzzle, work: Marks, answer: Marks) -> Reasoning:
    way = [(row, column) for row, column, _ in sorted(answer.written, key=lambda mark: int(mark[2]))]
    numbered = {(row, column) for row, column, _ in work.written}
    count = next(count for count, stone in enumerate(way) if stone not in numbered)
    stone, number, name = way[count], str(count + 1), short_name(way[count])
    kept = " with your later numbers kept" * (len(numbered) > count)
    if puzzle.clues[stone] == SPOT:
        return Reasoning(stone, number, f"The way starts with the black stone, at {name}.", ("start",))
    if not count:
        why = f"Trying each start{kept} shows that only from {name} can all the stones be picked up."
        return Reasoning(stone, number, why, ("stones",), is_by_trial=True)
    here, onward = way[count - 1], _within_reach(way[:count], way[count:])
    others = [other for other in onward if other != stone and other not in numbered]
    why = f"From {count} at {short_name(here)}, the way can go on {'only ' * (not others)}"
    why += f"to {cell_list([stone, *others], 'or')}"
    why += ", as the other stones within reach have later numbers" * (len(onward) > 1 + len(others))
    if others:
        why += f". Trying {cell_list(others, 'or')}{kept} leaves stones behind, however you go on"
    return Reasoning(stone, number, f"{why}.", ("line", "skip", "back"), (here,), is_by_trial=bool(others))


def _within_reach(taken: list[Cell], left: list[Cell]) -> list[Cell]:
    """The first stone along each line, but for the line back."""
    here, first = taken[-1], dict[Cell, Cell]()
    for stone in sorted(left, key=lambda stone: dist(stone, here)):
        if stone[0] == here[0] or stone[1] == here[1]:
            first.setdefault(heading(here, stone), stone)
    return [stone for way, stone in first.items() if not taken[1:] or way != heading(here, taken[-2])]
