"""Nurikabe: each number is an island of that size, in one sea with no pools."""

from solver.checks.cells import cut_off, shaded_among, shading_only
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Lit, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.connected import all_connected_of_size, connected, within_reach
from solver.rules.shading import shade

RULES = {
    "island": "Shade the sea, so that the cells that are left make islands with one number each.",
    "size": "A number is the count of its island's cells.",
    "sea": "The sea is all joined by the sides of its cells.",
    "pool": "No block of 2x2 cells is all sea.",
}
WORDING = Wording(
    {"size": "The island of {subject} has just that many cells, with sea all round it: {since}{found}"},
    shaded="sea",
    unshaded="land",
)
_SPARE_VARIABLES = 5000
"""For each island. This allows the quicker model for one of 40 cells on a board of 15x15."""


def impossible(puzzle: Puzzle) -> Broken | None:
    board, clues = puzzle.board, puzzle.clues
    for cell in clues:
        for near in filter(clues.__contains__, board.neighbours(cell)):
            return Broken("island", (cell, near), "These numbers share a side, and so an island.")
    land, size = sum(map(int, clues.values())), len(board.cells)
    if land + (len(clues) > 1) > size:
        return Broken("size", (), f"The islands need {land} of the {size} cells, which leaves no sea.")
    if land < (board.height // 2) * (board.width // 2):
        return Broken("pool", (), f"The islands have {land} cells, too few to reach every block of 2x2.")
    return None


def _shores(puzzle: Puzzle, model: Model, root: Cell) -> list[Cell]:
    """The cells that the island of this number might hold."""
    board, clues = puzzle.board, puzzle.clues

    def is_open(cell: Cell) -> bool:
        around = (cell,) if model.explaining else (cell, *board.neighbours(cell))
        return all(near == root or near not in clues for near in around)

    model.budget.check()
    return list(within_reach(board, root, int(clues[root]) - 1, is_open))


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    sea = dict.fromkeys(puzzle.clues, FALSE) | shade(model, board.cells.difference(puzzle.clues))
    owners: dict[Cell, list[Lit]] = {cell: [] for cell in sea}
    # An island whose number is switched off might reach any cell.
    unbounded = {root: model.new() for root in puzzle.clues if model.explaining}
    spare = 0 if model.explaining else _SPARE_VARIABLES
    for root, number in puzzle.clues.items():
        rule = model.clue("size", root)
        island = {cell: model.new() for cell in _shores(puzzle, model, root)}
        rule.all_of([island[root], ~unbounded.get(root, FALSE)])
        rule.exactly(int(number), island.values())
        connected(rule, board, island, root, int(number) - 1, spare=spare)
        for cell, held in island.items():
            owners[cell].append(held)
            for near in board.neighbours(cell):
                rule.any_of([island.get(near, FALSE), sea[near]], held)
    for cell, held_by in owners.items():
        model.rule("island", at=[cell]).at_most_one([sea[cell], *held_by])
        model.rule("island", at=[cell]).any_of([sea[cell], *held_by, *unbounded.values()])
    for window in board.windows:
        model.rule("pool", at=window).any_of([~sea[cell] for cell in window])
    all_connected_of_size(model.rule("sea"), board, sea, len(sea) - sum(map(int, puzzle.clues.values())))


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, clues = puzzle.board, puzzle.clues
    sea, broken = shaded_among(marks, board.cells.difference(clues), "island", "The sea cannot be here.")
    for island in board.groups(board.cells - sea):
        cells, numbers = tuple(sorted(island)), [int(clues[cell]) for cell in island if cell in clues]
        if len(numbers) != 1:
            broken.append(
                Broken("island", cells, f"This island has {len(numbers)} numbers.", unfinished=True)
            )
        elif len(cells) != numbers[0]:
            message = f"Cells in this island: {len(cells)}, not {numbers[0]}."
            broken.append(Broken("size", cells, message, unfinished=len(cells) > numbers[0]))
    if apart := cut_off(board, sea):
        may_grow = any(fault.unfinished for fault in broken)
        broken.append(Broken("sea", apart, "This part of the sea is cut off from the rest.", may_grow))
    pools = filter(sea.issuperset, board.windows)
    return broken + [Broken("pool", pool, "This block of 2x2 is all sea.") for pool in pools]


GENRES = (
    Genre(
        id="nurikabe",
        name="Nurikabe",
        section="Popular",
        printed_as=("nurikabe", "islands in the stream"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=36), Numbers("area"), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        impossible=impossible,
        tidy=shading_only,
    ),
)
