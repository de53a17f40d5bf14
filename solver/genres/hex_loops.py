"""Hex Loops: a loop on hexagons, which passes each number as often as that says."""

from itertools import combinations

from solver.checks.lines import lines_only, trace
from solver.clues.grids import Hexagons
from solver.clues.in_cells import Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.genre import Genre
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.paths import apart_at_sides, loop

RULES = {
    "loop": "Draw one loop that moves between neighbouring hexagons.",
    "touch": "It never touches itself: neighbours that are both on the loop follow one another on it.",
    "sharp": "It makes no sharp turn, to a neighbour of the hexagon that it came from.",
    "clear": "It keeps out of the numbered hexagons.",
    "count": "A number tells how many of its neighbours are on the loop.",
}


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    line = loop(model, "loop", board, everywhere=False)
    apart_at_sides(model, "touch", board, line)
    for first, second in board.sides:
        for third in line.steps[first]:
            if third > second and third in line.steps[second]:
                corner = (first, second, third)
                model.rule("sharp", at=corner).between([line.visits[cell] for cell in corner], 0, 2)
    for cell, number in puzzle.clues.items():
        model.clue("clear", cell).none_of([line.visits[cell]])
        model.clue("count", cell).exactly(int(number), [line.visits[near] for near in line.steps[cell]])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    board = puzzle.board
    line, broken = trace(board, marks, "loop")
    for cell, others in sorted(line.joined.items()):
        if any(second in board.neighbours(first) for first, second in combinations(others, 2)):
            broken.append(Broken("sharp", (cell,), "This turn is too sharp."))
    for cell, number in puzzle.clues.items():
        if cell in line.joined:
            broken.append(Broken("clear", (cell,), "The loop goes through this number."))
        count = sum(near in line.joined for near in board.neighbours(cell))
        if count != int(number):
            message = f"The loop visits {count} of the hexagons round this {number}."
            broken.append(Broken("count", (cell,), message, count < int(number) and not line.is_finished))
    return broken + line.touching_sides("touch")


GENRES = (
    Genre(
        id="hex-loops",
        name="Hex Loops",
        section="Hex",
        printed_as=("hex loops", "hex loop"),
        layout=Layout(Hexagons(max_size=30), Numbers(range(7)), marks=("polygons",)),
        build=build,
        check=check,
        rule_texts=RULES,
        tidy=lines_only,
    ),
)
