"""A person's own work, as the entries of a draft and as marks. Notes are no part of an answer."""

from collections.abc import Iterable
from dataclasses import replace

from puzzlelens.page.editing.keys import cells_in, key_of, word_of
from puzzlelens.page.state.drafts import Entries
from solver.catalogue import layout_of
from solver.clues.appearance import marks_words
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import Step, marks_from_steps, step_between, steps_of

ON = "1"


def entries_of(puzzle: Puzzle, marks: Marks, doubtful: Iterable[Step] = ()) -> dict[str, str]:
    """Lines become single steps, so that any part can be rubbed out. Words stay whole, as they may cross."""
    words = marks.paths if marks_words(layout_of(puzzle)) else ()
    keys = [
        *(key_of("line", *step) for step in steps_of(replace(marks, paths=() if words else marks.paths))),
        *(key_of("word", *path) for path in words),
        *(key_of("shade", cell) for cell in marks.shaded),
        *(key_of("cross", cell) for cell in marks.crossed),
        *(key_of("wall", *step_between(*wall)) for wall in marks.walls),
        *(key_of("doubt", *step) for step in doubtful),
    ]
    written = {key_of("write", (row, column)): text for row, column, text in marks.written}
    bridges = {key_of("bridge", *step_between(a, b)): str(count) for a, b, count in marks.bridges}
    return dict.fromkeys(keys, ON) | written | bridges


def marks_in(puzzle: Puzzle, entries: Entries) -> Marks:
    lines = marks_from_steps(steps_in(entries, "line"))
    written = [(cells_in(key)[0], text) for key, text in entries.items() if word_of(key) == "write"]
    is_free = layout_of(puzzle).surface.written_over
    return replace(
        lines,
        paths=(*lines.paths, *_places(entries, "word")),
        shaded=tuple(cell for (cell,) in _places(entries, "shade")),
        # A cross between two dots is a note.
        crossed=tuple(cells[0] for cells in _places(entries, "cross") if len(cells) == 1),
        # A cell may have been given a clue since it was written in.
        written=tuple(sorted((*at, text) for at, text in written if is_free or at not in puzzle.clues)),
        walls=tuple(steps_in(entries, "wall")),
        bridges=tuple(
            (*pair, 1 if entries.get(key_of("bridge", *pair)) == ON else 2)
            for pair in steps_in(entries, "bridge")
        ),
    )


def steps_in(entries: Entries, word: str) -> list[Step]:
    return [(first, second) for first, second in _places(entries, word)]


def _places(entries: Entries, word: str) -> list[tuple[Cell, ...]]:
    return sorted(cells_in(key) for key in entries if word_of(key) == word)
