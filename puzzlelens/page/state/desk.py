"""One visitor's files, settings and work."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from puzzlelens.actions.generating import random_seed
from puzzlelens.actions.scanning import PageScan, Wanted, scan_page
from puzzlelens.actions.solving import solve_found
from puzzlelens.defaults import TIME_LIMIT
from puzzlelens.files.sources import Source, naming, open_bytes
from puzzlelens.page.state.drafts import Draft
from puzzlelens.page.state.files import OpenFile
from puzzlelens.page.state.links import Links
from puzzlelens.page.state.tasks import Task, Tasks
from puzzlelens.page.state.workspace import Workspace
from puzzlelens.results.records import Found, Solved
from solver.errors import InputError
from solver.puzzle.puzzle import Puzzle
from vision.input.page import Page

MOST_FILES, MOST_BYTES = 50, 300_000_000
SETTINGS = "settings"
LONGER = 5
"""Each try for longer has this many times as long."""


class Batch(NamedTuple):
    """How the last files to be given fared."""

    opened: list[OpenFile]
    errors: list[str]


@lru_cache(maxsize=2)
def pixels(source: Source, number: int) -> Page | None:
    """Few are kept, and for all visitors together, as one may take 150 MB."""
    with naming(source.name):
        return source.document.page(number) if source.document else None


def page_of(found: Found) -> Page | None:
    return pixels(found.origin, found.page) if found.origin else None


@dataclass(eq=False)
class Desk:
    room: Callable[[], int] = lambda: MOST_BYTES
    """How many more bytes the server can hold."""
    files: dict[str, OpenFile] = field(default_factory=dict)
    batch: Batch | None = None
    drafts: dict[str, Draft] = field(default_factory=lambda: {SETTINGS: Draft(SETTINGS)})
    """Those that a browser has been shown."""
    links: Links = field(default_factory=Links)
    tasks: Tasks = field(default_factory=Tasks)
    first_deal: int = field(default_factory=random_seed)

    @property
    def size(self) -> int:
        return sum(file.size for file in list(self.files.values()))

    @property
    def aim(self) -> str:
        """`solve`, `hint` or `check`."""
        return self.drafts[SETTINGS].entries.get("aim", "solve")

    @property
    def no_spoilers(self) -> bool:
        return "no-spoilers" in self.drafts[SETTINGS].entries

    def holds_back(self, board: Workspace) -> bool:
        return self.no_spoilers and "revealed" not in board.choices.entries

    def share(self, draft: Draft) -> dict[str, Any]:
        """The draft as the browser gets it. From now on its reports are taken."""
        self.drafts[draft.id] = draft
        return dict(vars(draft))

    def open(self, named_files: list[tuple[str, bytes]], wanted: Wanted | None = None) -> Batch:
        self.batch = batch = Batch([], [])
        for name, data in named_files:
            # A file that is open already keeps its readings and edits.
            digest = sha256(name.encode(errors="replace") + data).digest()
            try:
                file = next((file for file in self.files.values() if file.digest == digest), None)
                batch.opened.append(
                    file or self._add(open_bytes(data, name, unfinished=True), len(data), digest, wanted)
                )
            except InputError as error:
                batch.errors.append(str(error))
        return batch

    def start(self, blank: Puzzle) -> OpenFile:
        self.batch = None
        return self._add(Source("New puzzle", (blank,)), 0, b"", None)

    def _add(self, source: Source, size: int, digest: bytes, wanted: Wanted | None) -> OpenFile:
        with naming(source.name):
            if len(self.files) >= MOST_FILES or self.size + size > MOST_BYTES:
                limits = f"{MOST_FILES} files or {MOST_BYTES // 10**6} MB"
                raise InputError(f"no more than {limits} can be kept; forget some of yours first")
            if size > self.room():
                raise InputError("the server has no room for it; forget some files, or try again later")
        file = OpenFile(source, size, digest, wanted or Wanted())
        self.files[file.id] = file
        return file

    def forget(self, *file_ids: str) -> None:
        """These files, or else all, and everything that was made from them."""
        for file in [self.files.pop(key) for key in file_ids or list(self.files) if key in self.files]:
            owners = (file.id, *(board.id for sheet in file.sheets.values() for board in sheet.every_board))
            self.drafts = {key: draft for key, draft in self.drafts.items() if not key.startswith(owners)}
        self.links, self.batch = Links(), None
        self.tasks.forget()
        pixels.cache_clear()

    def scan(self, file: OpenFile, number: int, patience: float = 0.3) -> str | None:
        """Fills in the sheet once it has been read. Returns the error, if it cannot be."""
        source, sheet = file.source, file.sheet(number)
        genre, wanted = sheet.genre, replace(file.wanted, genre=sheet.genre)
        if source.puzzles and not sheet.is_read:
            sheet.readings[genre] = [Workspace.of(Found(source.puzzles[number - 1], source, number))], ()
        if sheet.is_read:
            return None

        def work(task: Task[PageScan]) -> PageScan:
            return replace(scan_page(source, number, wanted), page=None)

        task = self.tasks.get(("scan", file.id, number, genre), work, interruptible=False, patience=patience)
        if scan := task.result:
            left_out = (f"one more grid was left out: {found.problem}" for found in scan.left_out)
            sheet.readings.setdefault(genre, ([*map(Workspace.of, scan.found)], (*scan.advice, *left_out)))
        return task.error

    def solve(self, board: Workspace, patience: float = 0.3) -> Task[Solved] | None:
        """None while there is nothing to solve, or the visitor has cancelled."""
        found, seconds = board.found, TIME_LIMIT * LONGER**board.tries
        if board.is_stopped or board.unfinished or found.problem:
            return None

        def work(task: Task[Solved]) -> Solved:
            return solve_found(found, seconds, task.note_first, task.cancel)

        key = ("solve", replace(found.puzzle, title=None), found.candidates, found.doubts, found.genre_source)
        return self.tasks.get((*key, found.suspected, seconds), work, patience=patience)

    def solved(self, board: Workspace, patience: float = 0.3) -> Solved | None:
        """Equal puzzles share one solving, so the result is tied back to this board and its work."""
        task, found = self.solve(board, patience), board.found
        if not (task and (result := task.result)):
            return None
        if found.reading and found.reading.views:
            # Solving may have chosen another way to square the silhouette up.
            found = replace(found, puzzle=result.found.puzzle, reading=result.found.reading)
        found = board.with_work(found)
        puzzle = replace(result.puzzle, title=board.found.puzzle.title, answer=found.puzzle.answer)
        return replace(result, found=found, puzzle=puzzle)
