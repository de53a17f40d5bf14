"""Shikaku: cut the board into rectangles, each with one number, which is its area."""

from itertools import chain

from solver.checks.rooms import without_border
from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import TRUE, Lit, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.rectangles import rectangles
from solver.rules.tiles import cover, mark_walls, walls_between

RULES = {
    "rectangle": "Draw walls that divide the board into rectangles, with one number in each.",
    "area": "A number is the count of its rectangle's cells.",
}
WORDING = Wording(
    {
        "area": "Whichever rectangle of that area holds {clues}, {since}{found}",
        "rectangle": "Every cell lies in a rectangle with just one number: {since}{found}",
    }
)


def impossible(puzzle: Puzzle) -> Broken | None:
    if (total := sum(map(int, puzzle.clues.values()))) != (size := len(puzzle.board.cells)):
        return Broken("area", (), f"The numbers add up to {total}, but the board has {size} cells.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board, areas = puzzle.board, {clue: int(number) for clue, number in puzzle.clues.items()}
    pieces = cover(model, board, chain.from_iterable(rectangles(model, board, areas).values()), "rectangle")
    walls = walls_between(model, board, pieces)
    if model.explaining:
        for side in [side for side, wall in walls.items() if wall == TRUE]:
            # No rectangle can lie across this side, and a hint needs a rule to cite for that.
            walls[side] = model.new()
            model.rule("rectangle", at=side).all_of([walls[side]])
    mark_walls(model, walls)
    fitting: dict[Cell, list[Lit]] = {clue: [] for clue in areas}
    for piece, literal in pieces.items():
        if areas[clue := next(filter(areas.__contains__, piece))] == len(piece):
            fitting[clue].append(literal)
    for clue, literals in fitting.items():
        (rule := model.clue("area", clue)).any_of(literals)
        if model.explaining:
            rule.none_of(lit for piece, lit in pieces.items() if clue in piece and len(piece) != areas[clue])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board, walls = puzzle.board, {(min(wall), max(wall)) for wall in marks.walls}
    stray = walls.difference(board.sides)
    broken = [Broken("rectangle", wall, "A wall must part two neighbouring cells.") for wall in sorted(stray)]
    rooms = board.groups(board.cells, walls)
    room_of = {cell: room for room in rooms for cell in room}
    loose = sorted((a, b) for a, b in walls - stray if room_of[a] is room_of[b])
    for room in rooms:
        cells = tuple(sorted(room))
        numbers = [int(puzzle.clues[cell]) for cell in cells if cell in puzzle.clues]
        rows, columns = map(set, zip(*cells, strict=True))
        # Numbers that do not add up to the board are the puzzle's fault, and no mistake of the person's.
        may_divide = sum(numbers) == len(room) or room == board.cells
        if len(numbers) != 1:
            broken.append(Broken("rectangle", cells, f"This area has {len(numbers)} numbers.", may_divide))
        elif len(room) != numbers[0]:
            broken.append(Broken("area", cells, f"Cells in this area: {len(room)}, not {numbers[0]}."))
        elif len(room) != len(rows) * len(columns):
            broken.append(Broken("rectangle", cells, "This area is not a rectangle."))
        else:
            inside = filter(room.issuperset, loose)
            broken += [Broken("rectangle", wall, "This wall stands inside a rectangle.") for wall in inside]
    return broken


GENRES = (
    Genre(
        id="shikaku",
        name="Shikaku",
        section="Popular",
        printed_as=("shikaku", "sikaku", "divide by box"),
        known_by_solving=True,
        layout=Layout(Squares(max_size=40), Numbers("area"), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=WORDING,
        impossible=impossible,
        tidy=without_border,
    ),
)
