"""The tools for a person's own work, by the kinds of mark that the genre's answers have."""

from puzzlelens.page.board.editors import Subject, wall_places
from puzzlelens.page.board.figures import Json
from puzzlelens.page.board.keypads import in_cell, keypad, word_keypad
from puzzlelens.page.editing.keys import key_of
from puzzlelens.results.places import short_name, side_name
from solver.catalogue import genres_named, layout_of
from solver.clues.appearance import marks_words
from solver.clues.at_ends import ColouredRuns
from solver.clues.banks import Pairs
from solver.clues.graphs import NameBoxes, Patches
from solver.clues.grids import Dots
from solver.clues.shape_banks import StrokeShapes
from solver.puzzle.fences import all_sides
from solver.puzzle.graphs import links_of, shapes_of
from solver.puzzle.patches import crossing
from solver.puzzle.places import Edge
from solver.puzzle.puzzle import EMPTY, Puzzle
from solver.puzzle.tokens import COLOURS

PENS = {
    "Line": ("line", "line", "Drag, or tap corner to corner, to draw. Go over a line to rub it out."),
    "Word": ("word", "word", "Drag along a word, or tap its two ends. Do it again to take the mark away."),
    "Shade": ("fill", "shade", "Tap or drag to shade cells, or to clear them."),
    "Paint": ("fill", "write", "Pick a colour, then tap or drag to paint cells, or to clear them."),
    "Write": ("type", "write", "Pick a cell, then what goes in it."),
    "Notes": ("note", "note", "Pick a cell, then what might go in it."),
    "Pair": ("pair", "wall", "Drag over two neighbours to wall them in together. Do it again to part them."),
    "Wall": ("fill", "wall", "Tap or drag along the side between two cells for a wall, or to take it away."),
    "Cross": ("fill", "cross", "Tap or drag to cross out cells that stay empty."),
    "Loop": ("fill", "wall", "Tap or drag between two dots to join them, or to take the line away."),
    "Stroke": ("fill", "wall", "Tap or drag along the side of a cell for a stroke, or to take it away."),
    "Slant": ("type", "write", "Pick a cell, then the slanted stroke that crosses it."),
    "Bridge": ("bridge", "bridge", "Drag between two islands, or tap each: one bridge, then two, then none."),
    "Step": ("fill", "bridge", "Tap or drag over the edge between two patches to step across it, or back."),
    "No line": ("fill", "cross", "Tap between two dots to note that no line joins them."),
}
"""For each, its gesture, the word in its entries' keys, and how it is used."""
_FOR_MARKS = {"polygons": "Line", "paths": "Line", "shaded": "Shade", "written": "Write", "walls": "Wall"}


def pens_for(puzzle: Puzzle) -> list[Json]:
    layout = layout_of(puzzle)
    if layout.has(Dots):
        return [_between_dots(name, puzzle) for name in ("Loop", "No line")]
    if layout.has(StrokeShapes):
        others = (name for kind, name in (("written", "Slant"), ("shaded", "Shade")) if kind in layout.marks)
        return [_between_dots("Stroke", puzzle), *(_pen(name, puzzle) for name in others)]
    if layout.has(Patches):
        return [_pen("Step", puzzle) | {"places": _seams(puzzle)}]
    if layout.has(NameBoxes):
        return [
            _pen("Write", puzzle) | {"keypads": [word_keypad(genres_named(puzzle.genre)[0].writes(puzzle))]}
        ]
    if "bridges" in layout.marks:
        water = sorted(puzzle.board.cells - puzzle.clues.keys())
        return [_pen("Bridge", puzzle) | {"barred": water}]
    for_marks = _FOR_MARKS | ({"paths": "Word"} if marks_words(layout) else {})
    for_marks |= {"written": "Paint"} if layout.has(ColouredRuns) else {}
    names = ["Pair"] * ("walls" in layout.marks and layout.has(Pairs))
    names += dict.fromkeys(for_marks[kind] for kind in layout.marks)
    has_crosses = not layout.surface.full or bool(genres_named(puzzle.genre)[0].cross_signs(puzzle))
    names += ["Notes"] * ("Write" in names) + ["Cross"] * has_crosses
    return [_pen(name, puzzle) for name in names]


def _pen(name: str, puzzle: Puzzle) -> Json:
    gesture, word, how = PENS[name]
    pen: Json = {"name": name, "gesture": gesture, "word": word, "how": how, "keypads": []}
    if word in ("write", "note"):
        tokens = genres_named(puzzle.genre)[0].writes(puzzle) or (COLOURS if name == "Paint" else ())
        pen["keypads"] = [keypad(tokens, in_cell(puzzle.board.tiling))]
        pen["barred"] = [] if layout_of(puzzle).surface.written_over else sorted(puzzle.clues)
    return pen | ({"places": wall_places(Subject(puzzle)), "small": True} if name == "Wall" else {})


def _seams(puzzle: Puzzle) -> list[Json]:
    subject, shapes = Subject(puzzle), shapes_of(puzzle)
    return [
        subject.place(
            key_of("bridge", *pair),
            f"between {' and '.join(map(short_name, pair))}",
            EMPTY,
            [crossing(shapes, *pair)],
        )
        for pair in links_of(puzzle)
    ]


def _between_dots(name: str, puzzle: Puzzle) -> Json:
    pen, subject = _pen(name, puzzle), Subject(puzzle)
    places = [
        subject.place(key_of(pen["word"], *side), side_name(side, puzzle), EMPTY, [Edge(*side).point])
        for side in all_sides(puzzle.board)
    ]
    return pen | {"places": places, "small": True}
