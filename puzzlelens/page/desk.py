"""One visitor's files and work. It lives in their session alone, and nothing in it is shared or saved."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from uuid import uuid4

import streamlit as st

from puzzlelens.actions.scanning import PageScan, Wanted, scan_page
from puzzlelens.actions.solving import solve_found
from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.files.sources import Source, naming, open_bytes
from puzzlelens.page.backdrop import Backdrop
from puzzlelens.page.tasks import Task, Tasks
from puzzlelens.page.workspace import CORRECT, Workspace
from puzzlelens.results.records import Found, Solved
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from vision.input.page import Page


@dataclass
class Sheet:
    """One page of a file."""

    boards: list[Workspace] = field(default_factory=list)
    advice: tuple[str, ...] = ()
    is_scanned: bool = False
    picked: Workspace | None = None
    corners: list[tuple[float, float]] | None = None
    """The taps so far, while a board is being marked by hand."""
    backdrop: Backdrop | None = None
    genre: str | None = None
    """What the visitor says that the page holds."""

    def look_for(self, genre: str) -> None:
        self.genre, self.is_scanned, self.boards, self.advice, self.picked = genre, False, [], (), None


@dataclass(eq=False)
class OpenFile:
    source: Source
    id: str = field(default_factory=lambda: uuid4().hex)
    wanted: Wanted = field(default_factory=Wanted)
    page: int = 1
    sheets: dict[int, Sheet] = field(default_factory=dict)
    booklet: list[int] | None = None
    """The pages being solved for one PDF."""
    solved_pdf: tuple[object, bytes] | None = None
    """What the last such PDF was made from, and its bytes."""

    def sheet(self, number: int) -> Sheet:
        return self.sheets.setdefault(number, Sheet())


def _decode(source: Source, number: int) -> Page | None:
    with naming(source.name):
        return source.document.page(number) if source.document else None


@dataclass(eq=False)
class Desk:
    files: list[OpenFile] = field(default_factory=list)
    current: OpenFile | None = None
    errors: list[str] = field(default_factory=list)
    no_spoilers: bool = False
    opacity: int = 100
    clean: bool = False
    uploads: int = 0
    """Counts up to give the uploader a new key, which is the only way to empty it."""
    tasks: Tasks = field(default_factory=Tasks)
    pixels: Callable[[Source, int], Page | None] = field(
        default_factory=lambda: lru_cache(maxsize=1)(_decode)
    )

    def open(self, named_files: list[tuple[str, bytes]], wanted: Wanted | None = None) -> None:
        self.errors, opened = [], []
        for name, data in named_files:
            try:
                opened.append(self.add(open_bytes(data, name), wanted))
            except InputError as error:
                self.errors.append(str(error))
        self.current = opened[0] if opened else None

    def start(self, blank: Puzzle) -> None:
        """It goes straight to the editor, since many genres would refuse it as a file."""
        self.current, self.errors = self.add(Source("New puzzle", (blank,))), []
        board = Workspace.of(Found(blank, self.current.source), CORRECT)
        self.current.sheets[1] = Sheet([board], is_scanned=True, picked=board)

    def add(self, source: Source, wanted: Wanted | None = None) -> OpenFile:
        """A file that is open already keeps its readings and edits."""
        for file in self.files:
            known, new = file.source.document, source.document
            if known and new and file.source.name == source.name and known.data == new.data:
                return file
        self.files.append(OpenFile(source, wanted=wanted or Wanted()))
        return self.files[-1]

    def page_of(self, found: Found) -> Page | None:
        return self.pixels(found.origin, found.page) if found.origin else None

    def scan(self, file: OpenFile, number: int, patience: float = 0.5) -> Task[PageScan]:
        """Also fills in the sheet, once the scan is done."""
        source, sheet = file.source, file.sheet(number)
        wanted = replace(file.wanted, genre=sheet.genre)

        def work(task: Task[PageScan]) -> PageScan:
            return replace(scan_page(source, number, wanted), page=None)

        key = ("scan", file.id, number, sheet.genre)
        task = self.tasks.get(key, work, interruptible=False, patience=patience)
        if task.result and not task.stopped and not sheet.is_scanned:
            left_out = (f"one more grid was left out: {found.problem}" for found in task.result.left_out)
            sheet.is_scanned, sheet.advice = True, (*task.result.advice, *left_out)
            sheet.boards[:0] = map(Workspace.of, task.result.found)
            if len(sheet.boards) == 1 and (file.source.page_count == 1 or file.source.puzzles):
                sheet.picked = sheet.boards[0]
        return task

    def solve(self, board: Workspace, patience: float = 0.5) -> Task[Solved]:
        found, seconds = board.found, TIME_LIMIT * board.time_factor

        def work(task: Task[Solved]) -> Solved:
            return solve_found(found, seconds, task.note_first, task.cancel)

        key = ("solve", found.puzzle, found.candidates, found.doubts, found.problem, found.suspected, seconds)
        return self.tasks.get(key, work, patience=patience)

    def solved(self, board: Workspace, patience: float = 0.5) -> Solved | None:
        """Equal puzzles share one solving, so the result is tied back to this board."""
        result = None if board.awaits_clues else self.solve(board, patience).result
        found = board.found
        if result and found.reading and found.reading.views:
            # Solving may have chosen another way to square the silhouette up.
            found = replace(found, puzzle=result.found.puzzle, reading=result.found.reading)
        return result and replace(result, found=found)


def visitors_desk() -> Desk:
    if "desk" not in st.session_state:
        desk = st.session_state["desk"] = Desk()
        weakref.finalize(desk, desk.tasks.cancel_all)
    found: Desk = st.session_state["desk"]
    return found
