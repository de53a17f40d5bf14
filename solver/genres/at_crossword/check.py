"""Judges an @ Crossword, by reading its pairs of words back from the letters."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from solver.checks.cells import filled_in, still_empty
from solver.checks.words import ACROSS, DOWN, Line, each_way, readings
from solver.engine.results import Broken
from solver.puzzle.board import Cell
from solver.puzzle.letters import letters_of
from solver.puzzle.marks import Marks
from solver.puzzle.options import YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, step_between

ALL_PRINTED = Option("all_printed", "flag", "A printed letter is printed wherever it occurs", YES)
LEAST_CROSSINGS = 2


def pairs_of(puzzle: Puzzle) -> list[list[str]]:
    return [pair.split("@") for pair in puzzle.banks.get("pairs", ())]


def used_up_by(puzzle: Puzzle) -> set[str]:
    """The letters that may not be written."""
    return set(puzzle.clues.values()) if puzzle.option(ALL_PRINTED) == YES else set()


def _layouts(puzzle: Puzzle, letters: dict[Cell, str]) -> list[list[Line]]:
    """The ways to read every pair in a full grid."""
    options = [
        [
            (first, second)
            for first in readings(letters, across, [ACROSS])
            for second in readings(letters, down, [DOWN])
            if not set(first).isdisjoint(second)
        ]
        for across, down in pairs_of(puzzle)
    ]

    def apart(pairs: list[tuple[Line, Line]]) -> bool:
        return all(set(pairs[-1][way]).isdisjoint(pair[way]) for pair in pairs[:-1] for way in (0, 1))

    return [[line for pair in pairs for line in pair] for pairs in each_way(sorted(options, key=len), apart)]


def _faults(puzzle: Puzzle, lines: list[Line], drawn: set[Step]) -> list[Broken]:
    uses = Counter(cell for line in lines for cell in line)
    broken = [
        Broken("crossings", line, "This word crosses only one other.")
        for line in lines
        if sum(uses[cell] > 1 for cell in line) < LEAST_CROSSINGS
    ]
    if idle := tuple(sorted(puzzle.board.cells - uses.keys())):
        broken.append(Broken("cell", idle, "These letters are in no word."))
    bars = _bars(puzzle, lines)
    broken += [Broken("bars", side, "No word starts or ends at this bar.") for side in sorted(drawn - bars)]
    if left := tuple(sorted({cell for side in bars - drawn for cell in side})):
        broken.append(Broken("bars", left, "Some words still lack a bar.", unfinished=True))
    return broken


def _bars(puzzle: Puzzle, lines: list[Line]) -> set[Step]:
    ends = (end for line in lines for end in ((line[0], line[1]), (line[-1], line[-2])))
    beyond = (step_between((r, c), (2 * r - y, 2 * c - x)) for (r, c), (y, x) in ends)
    return set(beyond).intersection(puzzle.board.sides)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    values, broken = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    used_up = used_up_by(puzzle)
    if extra := tuple(cell for cell in values if values[cell] in used_up and cell not in puzzle.clues):
        broken.append(Broken("all-printed", extra, "This letter is already printed wherever it occurs."))
    drawn, sides = {step_between(*wall) for wall in marks.walls}, set(puzzle.board.sides)
    broken += [Broken("bars", wall, "A bar must part two neighbouring cells.") for wall in drawn - sides]
    if blank := still_empty(puzzle, values, "cell"):
        return broken + blank
    unread = [Broken("pair", (), "The pairs cannot all be read, each crossing, with no overlap.")]
    each = (_faults(puzzle, lines, drawn & sides) for lines in _layouts(puzzle, values))
    return broken + min(
        each, key=lambda faults: (sum(not f.unfinished for f in faults), len(faults)), default=unread
    )


def without_idle_bars(puzzle: Puzzle, marks: Marks) -> Marks:
    """The border needs no bars. Nor does a side between letters of two words that run along it."""
    cells = puzzle.board.cells
    walls = {step_between(a, b) for a, b in marks.walls if (a in cells) == (b in cells)}
    values, _ = filled_in(puzzle, marks, letters_of(puzzle), "cell")
    for lines in _layouts(puzzle, values) if walls and len(values) == len(cells) else ():
        bars, within = _bars(puzzle, lines), {side for line in lines for side in pairwise(line)}
        if bars <= walls <= set(puzzle.board.sides) - within and not _faults(puzzle, lines, bars):
            return replace(marks, walls=tuple(sorted(bars)))
    return replace(marks, walls=tuple(sorted(walls)))
