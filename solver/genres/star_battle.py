"""Star Battle: as many stars in each row, column and region, and none touching."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from solver.checks.cells import miscounted, shaded_among, shading_only, touching
from solver.clues.borders import Areas
from solver.clues.grids import Squares
from solver.clues.layout import Layout
from solver.engine.budget import Budget
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.engine.trials import first_solvable
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import COMPASS_STEPS, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.shading import never_touching, shade

RULES = {
    "line": "Place the same number of stars in every row and every column. Shade a cell for a star.",
    "region": "Every region holds that many stars too.",
    "apart": "Stars never touch, not even at a corner.",
}
ASSUMPTIONS = ("Unless the option gives the number of stars, it is the highest that leaves a solution.",)
STARS = Option("stars", "number", "Stars in each row, or 0 to work it out", "0", range(7))
SIDE_PER_STAR = 4
"""Two neighbouring rows share their stars among blocks of 2x2, and each block holds one at most."""


def stars_of(puzzle: Puzzle, budget: Budget | None = None) -> int:
    counts = range(max(puzzle.board.height // SIDE_PER_STAR, 1), 0, -1)
    return int(puzzle.option(STARS)) or int(first_solvable(puzzle, STARS, tuple(map(str, counts)), budget))


def _regions(puzzle: Puzzle) -> list[list[Cell]]:
    regions = defaultdict(list)
    for r, row in enumerate(puzzle.regions or ()):
        for c, label in enumerate(row):
            regions[label].append((r, c))
    return list(regions.values())


def _units(puzzle: Puzzle) -> Iterator[tuple[str, str, list[Cell]]]:
    """Each with its rule and its name."""
    yield from (("line", "row", row) for row in puzzle.board.rows)
    yield from (("line", "column", column) for column in puzzle.board.columns)
    yield from (("region", "region", region) for region in _regions(puzzle))


def impossible(puzzle: Puzzle) -> Broken | None:
    if (regions := len(_regions(puzzle))) != (rows := puzzle.board.height):
        return Broken("region", (), f"The board has {rows} rows, so it needs {rows} regions, not {regions}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    wanted, stars = stars_of(puzzle, model.budget), shade(model, puzzle.board.cells)
    for rule, _, cells in _units(puzzle):
        model.rule(rule, at=cells).exactly(wanted, [stars[cell] for cell in cells])
    never_touching(model, "apart", puzzle.board, stars)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    stars, broken = shaded_among(marks, puzzle.board.cells, "line", "This star is off the board.")
    if not stars:
        return [*broken, Broken("line", (), "There are no stars yet.", unfinished=True)]
    wanted = stars_of(puzzle)
    for rule, name, cells in _units(puzzle):
        broken += miscounted(stars, cells, wanted, rule, f"Stars in this {name}")
    return broken + touching(puzzle.board, stars, COMPASS_STEPS, "apart", "These stars touch.")


def findings(puzzle: Puzzle, marks: Marks) -> Mapping[str, tuple[str, ...]]:
    count = len(marks.shaded) // puzzle.board.height
    return (
        {} if int(puzzle.option(STARS)) else {"assumed": (f"{count} star{'s' * (count != 1)} in each row",)}
    )


GENRES = (
    Genre(
        id="star-battle",
        name="Star Battle",
        section="Popular",
        printed_as=("star battle", "starbattle", "queens", "two not touch"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=25, square=True), Areas(), marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording({"apart": "Stars never touch, and {given}, so {found}"}),
        assumptions=ASSUMPTIONS,
        options=(STARS,),
        impossible=impossible,
        findings=findings,
        tidy=shading_only,
    ),
)
