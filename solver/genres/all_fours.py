"""All Fours: divide the grid into blocks of four, knowing how they cut up each line."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from solver.checks.rooms import finished_rooms, without_border
from solver.clues.at_ends import Runs
from solver.clues.grids import Squares
from solver.clues.layout import Layout
from solver.engine.model import Lit, Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules import runs
from solver.rules.tiles import cover, every_piece, mark_walls, walls_between

RULES = {
    "block": "Draw walls that divide the grid into blocks of four cells.",
    "row": "The numbers beside a row say how many of its cells lie in each block that it passes through.",
    "column": "The numbers above a column say the same of it.",
}
SIZE = 4


def _clued_lines(puzzle: Puzzle) -> list[runs.Line]:
    return [line for line in runs.lines_of(puzzle) if line.clues]


def impossible(puzzle: Puzzle) -> Broken | None:
    if (size := len(puzzle.board.cells)) % SIZE:
        return Broken("block", (), f"{size} cells cannot make blocks of four.")
    for name, cells, lengths, clues in _clued_lines(puzzle):
        if sum(lengths) != len(cells):
            return Broken(
                name, clues, f"A {name} of {len(cells)} cells has clues that add up to {sum(lengths)}."
            )
        if max(lengths) > SIZE:
            return Broken(name, clues, f"No block of four has {max(lengths)} cells in one {name}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    pieces = cover(model, board, every_piece(model, board, SIZE), "block")
    mark_walls(model, walls_between(model, board, pieces))
    for line in _clued_lines(puzzle):
        rule, cells = line.rule(model), frozenset(line.cells)
        leaving: dict[frozenset[Cell], list[Lit]] = defaultdict(list)
        for piece, literal in pieces.items():
            if part := cells.intersection(piece):
                leaving[part].append(literal)
        parts = {part: model.define.one_of(literals) for part, literals in leaving.items()}
        for cell in line.cells:
            model.rule("block", at=[cell]).exactly(1, [lit for part, lit in parts.items() if cell in part])
        for length in sorted({*range(1, SIZE + 1), *line.runs}):
            rule.exactly(line.runs.count(length), [lit for part, lit in parts.items() if len(part) == length])


@lru_cache(maxsize=4096)
def _can_be_cut(stretches: tuple[int, ...], lengths: tuple[int, ...]) -> bool:
    """Whether more walls could cut the stretches into parts of these lengths. Both are sorted."""
    if not lengths:
        return not any(stretches)
    return any(
        _can_be_cut(tuple(sorted((*stretches[:at], left, *stretches[at + 1 :]))), lengths[:-1])
        for at, stretch in enumerate(stretches)
        if (left := stretch - lengths[-1]) >= 0
    )


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    _, broken = finished_rooms(puzzle, marks, SIZE, "block")
    walls = set(map(frozenset, marks.walls))
    for name, cells, lengths, clues in _clued_lines(puzzle):
        cuts = [at for at, side in enumerate(pairwise(cells), start=1) if frozenset(side) in walls]
        drawn = [end - start for start, end in pairwise((0, *cuts, len(cells)))]
        if sorted(drawn) != sorted(lengths):
            may_mend = not cuts or _can_be_cut(tuple(sorted(drawn)), tuple(sorted(lengths)))
            has, needs = (" ".join(map(str, numbers)) for numbers in (drawn, lengths))
            message = f"The walls cut this {name} into: {has}. Its clue asks for: {needs}."
            broken.append(Broken(name, (*cells, *clues), message, unfinished=may_mend))
    return broken


GENRES = (
    Genre(
        id="all-fours",
        name="All Fours",
        section="Dissections",
        printed_as=("all fours",),
        layout=Layout(Squares(max_size=20), Runs(), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "A clue lists, in any order, the lengths of all the parts of blocks in its line.",
            "A line with no clue may be cut in any way.",
        ),
        validate=runs.validate,
        impossible=impossible,
        tidy=without_border,
    ),
)
