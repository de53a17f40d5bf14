"""Retrograde Battleships: pick the fleet out of a grid of ship parts."""

from solver.checks.ships import fleet_faults
from solver.clues.grids import Squares
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.explain.tellers.ships import SHIPS
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules import ships_clues
from solver.rules.ships import place_fleet
from solver.rules.ships_clues import FLEET, SYMBOLS, fleet_of, printed_parts

RULES = {
    "fleet": ships_clues.RULES["fleet"],
    "touch": ships_clues.RULES["touch"],
    "given": "Shade only printed parts, each in a ship just as it is drawn. Some parts are left over.",
}
ASSUMPTIONS = (
    "The ships are chosen among the printed ones, so no ship lies on a blank cell or on water.",
    "A square middle part may serve a ship that lies either way.",
)


def impossible(puzzle: Puzzle) -> Broken | None:
    size, printed = sum(fleet_of(puzzle).elements()), len(printed_parts(puzzle))
    if printed < size:
        return Broken("fleet", (), f"The fleet has {size} cells, but the printed parts number {printed}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    ships = place_fleet(model, puzzle, puzzle.board, all_given=False)
    model.rule("given").none_of(ship.literal for ship in ships if not puzzle.clues.keys() >= set(ship.cells))


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    shaded = set(marks.shaded)
    bare = tuple(sorted(shaded - puzzle.clues.keys()))
    broken = [Broken("given", bare, "No ship part is printed here.")] if bare else []
    return broken + fleet_faults(puzzle, puzzle.board, shaded)


GENRES = (
    Genre(
        id="retrograde-battleships",
        name="Retrograde Battleships",
        section="Shading",
        printed_as=("retrograde battleships", "retrigrade battleships"),
        layout=Layout(Squares(max_size=30), Symbols(SYMBOLS), FLEET, marks=("shaded",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=SHIPS,
        assumptions=ASSUMPTIONS,
        impossible=impossible,
    ),
)
