"""Pieceful: cut several figures into the same pieces."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from solver.checks.rooms import without_border
from solver.clues.frames import ManyFrames
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.genres.pieceful.search import Search
from solver.puzzle.marks import Marks
from solver.puzzle.options import Option
from solver.puzzle.puzzle import Puzzle
from solver.rules.tiles import cover, mark_walls, placements, walls_between

RULES = {
    "parts": "Draw walls that cut each figure into five pieces, unless the puzzle gives another number.",
    "same": "Every figure is cut into the same pieces, which may be turned and mirrored.",
}
PARTS = Option("parts", "number", "Pieces in each figure", "5", range(2, 10))
MOST_CELLS = 60
_PLACES_TO_A_SET = 500


def validate(puzzle: Puzzle) -> None:
    if (
        len(figures := puzzle.board.groups(puzzle.board.cells)) > 1
        and (cells := max(map(len, figures))) > MOST_CELLS
    ):
        raise InputError(f"a figure has {cells} cells; the limit for Pieceful is {MOST_CELLS}")


def impossible(puzzle: Puzzle) -> Broken | None:
    figures = puzzle.board.groups(puzzle.board.cells)
    if len(figures) < 2:
        return Broken("same", (), "There must be two figures or more, with - between them.")
    if len(sizes := set(map(len, figures))) > 1:
        return Broken("same", (), f"The figures differ in size, from {min(sizes)} cells to {max(sizes)}.")
    return None


def build(puzzle: Puzzle, model: Model) -> None:
    board = puzzle.board
    figures = board.groups(board.cells)
    search = Search(model, figures, int(puzzle.option(PARTS)))
    found = search.sets()
    sets = [(Counter(shapes), model.new()) for shapes in islice(found, model.breadth // _PLACES_TO_A_SET)]
    model.narrowed |= next(found, None) is not None
    shapes = dict.fromkeys(shape for own, _ in sets for shape in own)
    places = {shape: list(placements(board, shape)) for shape in shapes}
    pieces = cover(model, board, (piece for own in places.values() for piece in own), "parts")
    mark_walls(model, walls_between(model, board, pieces))
    model.rule("same").exactly(1, [literal for _, literal in sets])
    for shape, own in places.items():
        for figure in figures:
            rule = model.rule("same", at=sorted(figure))
            within = [pieces[piece] for piece in own if piece[0] in figure and piece in pieces]
            for counts, literal in sets:
                rule.exactly(counts[shape], within, literal)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    if fault := impossible(puzzle):
        return [replace(fault, unfinished=True)]
    board, parts = puzzle.board, int(puzzle.option(PARTS))
    walls = {(min(wall), max(wall)) for wall in marks.walls}
    stray = sorted(walls.difference(board.sides))
    broken = [Broken("parts", wall, "A wall must part two neighbouring cells.") for wall in stray]
    first = None
    for figure in board.groups(board.cells):
        rooms, cells = board.groups(figure, walls), tuple(sorted(figure))
        if len(rooms) != parts:
            message = f"Pieces in this figure: {len(rooms)}, not {parts}."
            broken.append(Broken("parts", cells, message, unfinished=len(rooms) < parts))
            continue
        inside = sorted(wall for wall in walls if any(room.issuperset(wall) for room in rooms))
        broken += [Broken("parts", wall, "This wall stands inside a piece.") for wall in inside]
        shapes = Counter(frozenset(board.tiling.images(room)) for room in rooms)
        if (first := first or (cells, shapes))[1] != shapes:
            broken.append(Broken("same", first[0] + cells, "These two figures have different pieces."))
    return broken


GENRES = (
    Genre(
        id="pieceful",
        name="Pieceful",
        section="Dissections",
        printed_as=("pieceful",),
        layout=Layout(ManyFrames(max_size=60), marks=("walls",)),
        build=build,
        check=check,
        rule_texts=RULES,
        assumptions=(
            "The pieces are not given. Each is connected, and they may be of any sizes, alike or not.",
            "Another way to lay the same pieces in one figure is another answer.",
        ),
        options=(PARTS,),
        validate=validate,
        impossible=impossible,
        tidy=without_border,
    ),
)
