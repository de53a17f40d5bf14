"""A hint as the lines that the terminal and the page show."""

from collections.abc import Iterable, Sequence

from puzzlelens.results.places import cell_name, short_name, side_name
from puzzlelens.results.records import Hint
from puzzlelens.results.wording import word_along
from solver.catalogue import layout_of
from solver.clues.appearance import emblem_of, marks_sides
from solver.clues.frames import Frames
from solver.clues.graphs import Patches
from solver.explain.phrases import cell_list
from solver.puzzle.board import Cell
from solver.puzzle.graphs import FINISH, START
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.tokens import COLOURS
from solver.silhouettes.arcs import circle_of, is_round
from solver.silhouettes.figure import Ring


def hint_lines(hint: Hint, *, every_step: bool = False) -> list[str]:
    """The mark and why it is forced, or what the mistake is."""
    if not hint.mark:
        return list(hint.reasons)
    if hint.puzzle.silhouette:
        return [hint.explanation, _piece_place(hint.mark.polygons[0])]
    steps = hint.working if every_step else hint.outline or hint.working
    working = [f"({number}) {text}" for number, text in enumerate(steps, start=1)]
    rules = [f"Rule: {reason}" for reason in hint.reasons if reason.rstrip(".") not in hint.explanation]
    # The explanation of a piece says where it lies, which its walls would say again one by one.
    marks = Marks() if layout_of(hint.puzzle).has(Frames) else hint.mark
    return [*_instructions(hint.puzzle, marks), *working, hint.explanation, *rules]


def _piece_place(ring: Ring) -> str:
    if is_round(ring):
        y, x, radius = circle_of(ring)
        return f"Its centre, down and across, is at [{y:.2f}, {x:.2f}], and its radius is {radius:.2f}."
    corners = ", ".join(f"[{y:.2f}, {x:.2f}]" for y, x in ring)
    return f"Its corners, down and across, are at {corners}."


def _instructions(puzzle: Puzzle, marks: Marks) -> list[str]:
    def route(cells: Iterable[Cell]) -> str:
        return " to ".join(map(short_name, cells))

    def line(path: tuple[Cell, ...]) -> str:
        word = word_along(puzzle, path)
        return f"{f'Mark {word}' if word else 'Draw a line'} from {route(path)}."

    def wall(first: Cell, second: Cell) -> str:
        if not marks_sides(layout_of(puzzle)):
            return f"Draw a wall between {short_name(first)} and {short_name(second)}."
        return f"Draw a line along {side_name((first, second), puzzle)}."

    def shading(cells: Sequence[Cell]) -> str:
        names = cell_list(cells, most=len(cells)) if cells[1:] else cell_name(cells[0])
        emblem = emblem_of(layout_of(puzzle))
        return f"Put a {emblem} at {names}." if emblem else f"Shade {names}."

    def writing(cell: Cell, text: str) -> str:
        return (
            f"Paint {cell_name(cell)} {text}." if text in COLOURS else f"Write {text} at {cell_name(cell)}."
        )

    def bridge(first: Cell, second: Cell, count: int) -> str:
        if layout_of(puzzle).has(Patches):
            ends = {START: "the left side", FINISH: "the right side"}
            names = (ends.get(puzzle.tokens[c], f"the patch at {short_name(c)}") for c in (first, second))
            return f"Join {' and '.join(names)}."
        bridges = "two bridges" if count > 1 else "a bridge"
        return f"Join {short_name(first)} and {short_name(second)} with {bridges}."

    return [
        *(f"Draw the polygon {route((*polygon, polygon[0]))}." for polygon in marks.polygons),
        *map(line, marks.paths),
        *([shading(marks.shaded)] if marks.shaded else []),
        *(writing((row, column), text) for row, column, text in marks.written),
        *(wall(*cells) for cells in marks.walls),
        *(bridge(*each) for each in marks.bridges),
    ]
