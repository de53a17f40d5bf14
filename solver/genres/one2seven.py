"""One2seven: a loop through every cell that meets the numbers in order, over and over."""

from collections import Counter
from itertools import pairwise

from solver.checks.lines import lines_only, no_full_loop, trace
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.paths import loop

RULES = {
    "loop": "Draw one loop that visits every cell once, moving between cells that share a side.",
    "order": "It meets the numbers in order: 1, 2, 3 and so on, with 1 again after the highest.",
}
ASSUMPTIONS = (
    "Any number of blank cells may lie between one number and the next.",
    "The count runs to the highest number that is printed, which need not be 7.",
)


def _highest(puzzle: Puzzle) -> int:
    return max(map(int, puzzle.clues.values()), default=1)


def impossible(puzzle: Puzzle) -> Broken | None:
    counts = Counter(map(int, puzzle.clues.values()))
    rarest, *_, commonest = sorted([1, *range(1, _highest(puzzle) + 1)], key=counts.__getitem__)
    if counts[rarest] != counts[commonest]:
        message = (
            f"Every number must be printed equally often, but the board has {counts[commonest]} of "
            f"{commonest} and {counts[rarest]} of {rarest}."
        )
        return Broken("order", (), message)
    return no_full_loop(puzzle, "loop")


def build(puzzle: Puzzle, model: Model) -> None:
    line = loop(model, "loop", puzzle.board, everywhere=True)
    # For each cell, which number the loop has met last on leaving it. The list starts with 1.
    last = {cell: [model.new() for _ in range(_highest(puzzle))] for cell in line.steps}
    for cell, neighbours in line.steps.items():
        model.define.exactly(1, last[cell])
        if cell in puzzle.clues:
            rule, index = model.clue("order", cell), int(puzzle.clues[cell]) - 1
            rule.all_of([last[cell][index]])
            for near in neighbours:
                rule.all_of([last[near][index - 1]], line.moves[near, cell])
        else:
            rule = model.rule("order", at=[cell])
            for near in neighbours:
                for before, after in zip(last[near], last[cell], strict=True):
                    rule.same(before, after, line.moves[near, cell])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    line, broken = trace(puzzle.board, marks, "loop")
    numbers, highest = {cell: int(token) for cell, token in puzzle.clues.items()}, _highest(puzzle)
    for piece in line.pieces:
        met = [cell for cell in dict.fromkeys(piece) if cell in numbers]
        pairs = list(pairwise(met + met[:1] if piece[0] == piece[-1] else met))
        # A drawing shows no direction, so it is read the way that has fewer faults.
        faults = ([(a, b) for a, b in pairs if (numbers[b] - numbers[a] - way) % highest] for way in (1, -1))
        for a, b in min(faults, key=len):
            broken.append(Broken("order", (a, b), f"This {numbers[a]} and {numbers[b]} are out of order."))
    return broken + line.missed(puzzle.board.cells, "loop", "The loop does not visit these cells.")


GENRES = (
    Genre(
        id="one2seven",
        name="One2seven",
        section="Paths and loops",
        # Titles are matched by their letters alone, so the digit parts the name.
        printed_as=("one seven", "oneseven", "one to seven"),
        layout=Layout(Squares(max_size=20), Numbers(), marks=("polygons",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=ASSUMPTIONS,
        impossible=impossible,
        tidy=lines_only,
    ),
)
