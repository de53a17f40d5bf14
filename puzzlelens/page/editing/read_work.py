"""Work that was read from a photo, as a visitor has corrected it."""

from dataclasses import replace

from puzzlelens.page.editing.keys import key_of
from puzzlelens.page.editing.work_entries import ON, entries_of, marks_in
from puzzlelens.page.state.drafts import Changes, Entries
from puzzlelens.results.records import Found
from solver.puzzle.atoms import atoms_of, marks_of
from solver.puzzle.board import Cell
from solver.puzzle.doubt import MarkDoubt
from solver.puzzle.marks import Marks


def doubt_key(doubt: MarkDoubt) -> str:
    """Its entry is there until the visitor settles it."""
    return key_of("unsure", *doubt.cells)


def doubt_entries(found: Found) -> dict[str, str]:
    return dict.fromkeys(map(doubt_key, found.work_doubts), ON)


def readings_of(found: Found, doubt: MarkDoubt) -> list[Changes]:
    """The entries of its place under each reading, that which was taken first."""
    rest = {atom for atom in atoms_of(found.puzzle.answer or Marks()) if atom.cells == doubt.cells}
    rest.discard(doubt.read)
    readings = [
        entries_of(found.puzzle, marks_of([*rest, atom] if atom else rest))
        for atom in dict.fromkeys((doubt.read, *doubt.alternatives))
    ]
    return [{key: reading.get(key) for other in readings for key in other} for reading in readings]


def open_doubts(found: Found, entries: Entries) -> tuple[MarkDoubt, ...]:
    """A mark that was confirmed or changed is no longer in doubt."""
    return tuple(
        doubt
        for doubt in found.work_doubts
        if doubt_key(doubt) in entries
        and all(entries.get(key) == value for key, value in readings_of(found, doubt)[0].items())
    )


def inked_cells(as_read: Found) -> frozenset[Cell]:
    """Those that have print or writing in the photo, which nothing should be drawn over."""
    written = (as_read.puzzle.answer or Marks()).written
    doubted = (doubt.cells[0] for doubt in as_read.work_doubts if len(doubt.cells) == 1)
    return frozenset((*as_read.puzzle.clues, *doubted, *((row, column) for row, column, _ in written)))


def with_work(found: Found, as_read: Found, entries: Entries) -> Found:
    """The puzzle gets all of the work, and the reading keeps the writing that is in the photo."""
    work, inked = marks_in(found.puzzle, entries), inked_cells(as_read)
    in_photo = replace(work, written=tuple(mark for mark in work.written if mark[:2] in inked))
    reading = found.reading and replace(
        found.reading,
        puzzle=replace(found.puzzle, answer=in_photo or None),
        work_doubts=open_doubts(as_read, entries),
    )
    return replace(found, puzzle=replace(found.puzzle, answer=work or None), reading=reading)
