"""Numberlink: join equal clues by paths that do not meet."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from solver.checks.lines import Tracing, drawn_steps, lines_only
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters, Numbers
from solver.clues.layout import Layout
from solver.engine.budget import Budget
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.engine.trials import first_solvable
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.options import NO, YES, Option
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import cells_along
from solver.rules.links import links

RULES = {
    "pair": "Join each clue to its equal by a path, moving between cells that share a side.",
    "path": "Paths never fork, cross or meet, and there is no other line.",
    "fill": "Every cell is used if that can be done, unless the option says otherwise.",
}
FILL = Option("fill", "flag", "Use every cell, if that can be done", YES)
STRICTLY = "strictly"
"""The option's value during the trial of whether it can be done."""


def must_fill(puzzle: Puzzle, budget: Budget | None = None) -> bool:
    if puzzle.option(FILL) != YES:
        return puzzle.option(FILL) == STRICTLY
    # On a chessboard a path has as many dark cells as light ones, if each of its ends counts as half.
    balance = sum((-1) ** sum(cell) * (1 if cell in puzzle.clues else 2) for cell in puzzle.board.cells)
    return not balance and first_solvable(puzzle, FILL, (STRICTLY, NO), budget) == STRICTLY


def impossible(puzzle: Puzzle) -> Broken | None:
    for clue, count in Counter(puzzle.clues.values()).items():
        if count != 2:
            cells = tuple(cell for cell, token in puzzle.clues.items() if token == clue)
            return Broken(
                "pair", cells, f"Each clue must be printed twice, but the board has {count} of {clue}."
            )
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    links(model, puzzle.board, puzzle.clues, everywhere=must_fill(puzzle, model.budget))


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, clues = puzzle.board, puzzle.clues
    steps, broken = drawn_steps(board, marks, "path")
    joined = defaultdict(set)
    for first, second in steps:
        joined[first].add(second)
        joined[second].add(first)
    lines = Tracing(board, dict(joined), clues)
    for cell in sorted(cell for cell in joined if lines.room(cell) < 0):
        message = "A path must end here." if cell in clues else "Paths fork or meet here."
        broken.append(Broken("path", (cell,), message))
    for start, *between, end in lines.pieces:
        if start == end:
            broken.append(Broken("path", (start, *between), "A path may not close up."))
        elif start in clues and end in clues and clues[start] != clues[end]:
            broken.append(Broken("pair", (start, end), f"This path joins {clues[start]} to {clues[end]}."))
    if loose := tuple(sorted(cell for cell in {*joined, *clues} if lines.room(cell) > 0)):
        broken.append(Broken("pair", loose, "The paths are not finished.", unfinished=True))
    elif (unused := tuple(sorted(board.cells.difference(joined)))) and must_fill(puzzle):
        broken.append(Broken("fill", unused, "No path uses these cells."))
    return broken


def findings(puzzle: Puzzle, marks: Marks) -> Mapping[str, tuple[str, ...]]:
    is_full = sum(len(cells_along(path)) for path in marks.paths) == len(puzzle.board.cells)
    return {} if is_full or puzzle.option(FILL) == NO else {"assumed": ("cells may stay empty",)}


GENRES = (
    Genre(
        id="numberlink",
        name="Numberlink",
        section="Popular",
        printed_as=("numberlink", "number link", "arukone", "nanbarinku", "flow free"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=25), Numbers("area"), Letters(), marks=("paths",)),
        build=build,
        check=check,
        rule_texts=RULES,
        options=(FILL,),
        impossible=impossible,
        findings=findings,
        tidy=lines_only,
    ),
)
