"""What was read from a photo of a person's work, for `browser/sheet.js` to show and correct."""

from dataclasses import replace

from puzzlelens.page.board.editors import Subject
from puzzlelens.page.board.figures import Json
from puzzlelens.page.editing.keys import key_of, word_of
from puzzlelens.page.editing.read_work import doubt_key, inked_cells, readings_of
from puzzlelens.page.state.drafts import Changes
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results.places import cell_name
from puzzlelens.results.records import Found, Solved
from solver.catalogue import genres_named, layout_of
from solver.clues.appearance import emblem_of
from solver.puzzle.puzzle import Puzzle

_NAMES = {"shade": "Shaded", "cross": "Cross", "line": "Line", "wall": "Line", "word": "Line"}


def sheet_json(board: Workspace, shown: Found | Solved) -> Json:
    as_read, puzzle, (down, right) = board.version.found, shown.puzzle, board.edits.shift
    subject, movable = Subject(puzzle, doubts=shown.doubts), _movable(puzzle)
    prints = {
        f"{row},{column}": subject.place(
            key_of("cell", (row - down, column - right)),
            cell_name((row, column)),
            puzzle.tokens[row, column],
            [(row, column)],
            (row, column),
        )
        for row, column in (sorted(puzzle.board.cells) if movable else ())
    }
    # One that solving has confirmed is not worth a question.
    unsure = replace(shown, found=as_read).work_doubts if isinstance(shown, Solved) else as_read.work_doubts
    doubts = [
        {
            "key": doubt_key(doubt),
            "readings": [
                {"label": _label(puzzle, changes), "changes": changes}
                for changes in readings_of(as_read, doubt)
            ],
        }
        for doubt in sorted(unsure, key=lambda doubt: doubt.cells)
    ]
    return {
        "clues": board.clues.id,
        "prints": prints,
        "movable": movable,
        "inked": [f"{row},{column}" for row, column in sorted(inked_cells(as_read))],
        "hasWriting": bool(as_read.puzzle.answer and as_read.puzzle.answer.written),
        "doubts": doubts,
    }


def _movable(puzzle: Puzzle) -> list[str]:
    """The tokens that may be either printed or written in a cell."""
    layout = layout_of(puzzle)
    if "written" not in layout.marks or layout.surface.written_over:
        return []
    printable = set(layout.alphabet(puzzle.board.height, puzzle.board.width))
    return [token for token in genres_named(puzzle.genre)[0].writes(puzzle) if token in printable]


def _label(puzzle: Puzzle, changes: Changes) -> str:
    for key, value in changes.items():
        if value is None:
            continue
        if word_of(key) == "bridge":
            return "One bridge" if value == "1" else "Two bridges"
        if word_of(key) == "shade" and (emblem := emblem_of(layout_of(puzzle))):
            return emblem.capitalize()
        return _NAMES.get(word_of(key), value)
    return "Nothing"
