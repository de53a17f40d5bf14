"""What each kind of result looks like, on the user's own page or on a clean board."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from PIL import Image

from puzzlelens.results.records import Checked, Hint, Record, Solved, found_of
from puzzlelens.results.wording import status_line
from solver.errors import InputError
from solver.puzzle.crosses import filled_cells
from solver.puzzle.marks import Marks
from solver.puzzle.places import Entry
from solver.puzzle.puzzle import Puzzle
from vision.draw import notes
from vision.draw.figures import Box, Figure, Line
from vision.draw.marks import HINTED, PEN, mark_figures
from vision.draw.overlay import Layer, overlay_pdf, overlay_picture
from vision.draw.panels import close_call_figures, match_figures
from vision.draw.printing import Panel, Print, caption_of, extent, print_pdf, print_picture
from vision.input.files import Document

OWN_INK = "#56616e"
PRINT_CELL_PIXELS = 96
LONGEST_PRINT = 3600
"""Pixels. The cells of a long board are smaller."""


def figures_of(
    record: Record, *, second: bool = False, entries: Mapping[Entry, Box] | None = None
) -> list[Figure]:
    """`second` draws the other solution of an ambiguous puzzle. `entries` says where the lists stand."""
    figures: list[Figure] = []
    tiling = record.puzzle.board.tiling
    if found_of(record).turned_down:
        return figures
    if panels := record.puzzle.panels:
        solution = record.solution if isinstance(record, Solved) else None
        return match_figures(solution or Marks()) + close_call_figures(panels, record.doubts)
    if isinstance(record, Solved):
        figures += notes.highlight_figures(record.differing, tiling)
        if marks := (second and record.second) or record.solution:
            figures += _solution_figures(record, marks)
        figures += notes.fault_figures(record.conflict, tiling, entries)
    if isinstance(record, Checked):
        figures += mark_figures(record.puzzle, record.answer, PEN)
        figures += mistake_figures(record)
        figures += notes.doubtful_stroke_figures(record.doubtful_strokes)
    if isinstance(record, Hint):
        figures += mark_figures(record.puzzle, record.progress, PEN)
        figures += hint_figures(record, revealed=True, entries=entries)
    return (
        figures
        + notes.doubt_figures(record.doubts, tiling)
        + notes.mark_doubt_figures(record.work_doubts, tiling)
        + notes.list_doubt_figures(record.doubts, entries or {})
    )


def mistake_figures(checked: Checked) -> list[Figure]:
    """Lines and pieces are drawn again in red, as rings round their cells would not say which are meant."""
    wrong = checked.wrong_marks
    strokes = replace(wrong, shaded=(), written=(), crossed=())
    cells = filled_cells(wrong).union(wrong.crossed) if strokes else checked.at_fault
    rings = notes.fault_figures(cells, checked.puzzle.board.tiling)
    return [*(mark_figures(checked.puzzle, strokes, notes.RED) if strokes else ()), *rings]


def _solution_figures(solved: Solved, marks: Marks) -> list[Figure]:
    """On a person's own sheet, nothing is written over their digits. A wrong one gets a correction."""
    tiling = solved.puzzle.board.tiling
    own = {(row, column): text for row, column, text in _in_ink(solved)}
    free = tuple(each for each in marks.written if each[:2] not in own)
    corrections = {(r, c): text for r, c, text in marks.written if own.get((r, c), text) != text}
    return [
        *mark_figures(solved.puzzle, replace(marks, written=free)),
        *notes.fault_figures(solved.mistakes if solved.found.reading else (), tiling),
        *notes.correction_figures(corrections, tiling),
    ]


def ink_figures(record: Record) -> list[Figure]:
    """The writing that a solution leaves to the photo, for a board that is drawn without it."""
    written = _in_ink(record) if isinstance(record, Solved) and record.solution else ()
    return mark_figures(record.puzzle, Marks(written=written), OWN_INK) if written else []


def _in_ink(solved: Solved) -> tuple[tuple[int, int, str], ...]:
    """Not what was added on the page."""
    read = solved.found.reading and solved.found.reading.puzzle.answer
    cells = {mark[:2] for mark in read.written} if read else set()
    return tuple(mark for mark in solved.answer.written if mark[:2] in cells)


def outline_figures(puzzle: Puzzle) -> list[Figure]:
    """A silhouette as it was traced."""
    rings = (*puzzle.figure.outlines, *puzzle.figure.holes)
    return [Line(puzzle.figure.in_cells(ring), notes.AMBER, 0.06, closed=True) for ring in rings]


def hint_figures(hint: Hint, *, revealed: bool, entries: Mapping[Entry, Box] | None = None) -> list[Figure]:
    tiling = hint.puzzle.board.tiling
    if hint.kind == "mistake":
        return notes.fault_figures(hint.where, tiling)
    if not revealed or not hint.mark:
        return notes.highlight_figures(hint.where, tiling)
    mark = mark_figures(hint.puzzle, hint.mark, HINTED)
    return [
        *notes.tint_figures(set(hint.tint) - set(hint.where), tiling),
        *notes.highlight_figures(hint.where, tiling),
        *notes.ring_figures(hint.rings, tiling, entries),
        *notes.ruled_out_figures(hint.ruled_out, tiling),
        *mark,
    ]


def overlay(records: Sequence[Record], *, second: bool = False, opacity: float = 1.0) -> Image.Image:
    """Results from one page on that page at full size, or one typed puzzle on a clean board."""
    first = found_of(records[0])
    if any((found.origin, found.page) != (first.origin, first.page) for found in map(found_of, records)):
        raise InputError("an overlay shows one page, and these results come from several")
    if first.reading and first.origin and first.origin.document:
        layers = [
            Layer(figures_of(record, second=second), reading.mesh)
            for record in records
            if (reading := found_of(record).reading)
        ]
        return overlay_picture(first.origin.document.page(first.page).picture, layers, opacity)
    if len(records) > 1:
        raise InputError("typed puzzles share no page; draw them one at a time")
    return on_clean_board(records[0], second=second, opacity=opacity)


def clean_print(puzzle: Puzzle) -> Print:
    box = extent(puzzle)
    cell_size = min(PRINT_CELL_PIXELS, LONGEST_PRINT / max(box.height, box.width))
    return print_picture(puzzle, cell_size=max(int(cell_size), 1))


def on_clean_board(record: Record, *, second: bool = False, opacity: float = 1.0) -> Image.Image:
    printed = clean_print(record.puzzle)
    figures = ink_figures(record) + figures_of(record, second=second, entries=printed.entries)
    return overlay_picture(printed.picture, [Layer(figures, printed.mesh)], opacity)


def solved_pdf(
    document: Document, numbers: Iterable[int], records: Iterable[Record], *, second: bool = False
) -> bytes:
    """These pages of a PDF with the results drawn on them as vectors."""
    layers: dict[int, list[Layer]] = {number: [] for number in numbers}
    for record in records:
        found = found_of(record)
        if found.reading:
            mesh = found.reading.mesh.scaled(found.units_per_pixel)
            layers[found.page].append(Layer(figures_of(record, second=second), mesh))
    return overlay_pdf(document.data, layers)


def clean_pdf(records: Sequence[Record], key: Sequence[Solved] = ()) -> bytes:
    """Blank boards, then their solutions from a new page."""
    puzzles = [Panel(record.puzzle, caption_of(record.puzzle)) for record in records]
    return print_pdf(puzzles, [panel for solved in key for panel in _key_panels(solved)])


def _key_panels(solved: Solved) -> list[Panel]:
    caption, ink = caption_of(solved.puzzle), ink_figures(solved)
    if solved.second is not None:
        return [
            Panel(solved.puzzle, f"One solution: {caption}", ink + figures_of(solved)),
            Panel(solved.puzzle, f"Another: {caption}", ink + figures_of(solved, second=True)),
        ]
    heading = "Solution" if solved.solution else status_line(solved)
    return [Panel(solved.puzzle, f"{heading}: {caption}", ink + figures_of(solved))]
