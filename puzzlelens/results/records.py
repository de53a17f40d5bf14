"""What the API returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from puzzlelens.files.sources import Source
from solver.catalogue import genre_of, genres_named
from solver.engine.results import Broken, Status
from solver.explain.difference import difference
from solver.explain.mistakes import mistake_cells
from solver.explain.work import Reread, beside, stray
from solver.puzzle.board import Cell
from solver.puzzle.doubt import Doubt, MarkDoubt
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Place, Puzzle
from solver.silhouettes.laying import meant_by

if TYPE_CHECKING:
    from vision.reading import Reading


@dataclass(frozen=True, eq=False)
class Found:
    """A puzzle and where it came from. It holds no pixels, so a booklet's worth takes little memory."""

    puzzle: Puzzle
    origin: Source | None = field(default=None, repr=False)
    page: int = 1
    reading: Reading | None = field(default=None, repr=False)
    """None for a typed puzzle."""
    units_per_pixel: float = field(default=1.0, repr=False)

    @property
    def source(self) -> str | None:
        return self.origin.name if self.origin else None

    @property
    def candidates(self) -> tuple[str, ...]:
        """The genres that the puzzle may be."""
        if self.reading:
            return self.reading.candidates
        genres = genres_named(self.puzzle.genre)
        return tuple(meant for genre in genres for meant in meant_by(genre.id, self.puzzle.pieces))

    @property
    def genre_source(self) -> str:
        """What says that it is one of `candidates`: `option`, `file`, `caption`, `heading` or `layout`."""
        if self.reading:
            return self.reading.genre_source
        typed = self.origin.puzzles[self.page - 1 : self.page] if self.origin else ()
        return "option" if typed and typed[0].genre != self.puzzle.genre else "file"

    @property
    def suspected(self) -> str | None:
        """Words printed near the board that may name a genre which is not offered."""
        return self.reading.suspected if self.reading else None

    @property
    def turned_down(self) -> bool:
        """Whether `puzzle.genre` is no more than the nearest fit, and so must not be shown."""
        return bool(self.reading and self.reading.is_of_unknown_genre)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.reading.doubts if self.reading else ()

    @property
    def work_doubts(self) -> tuple[MarkDoubt, ...]:
        """Marks of `puzzle.answer` that may be misread, and places where one may have been missed."""
        return self.reading.work_doubts if self.reading else ()

    @property
    def advice(self) -> tuple[str, ...]:
        return self.reading.advice if self.reading else ()

    @property
    def drawn_on(self) -> bool:
        work = self.puzzle.answer if self.reading else None
        return self.is_inked_over or bool(work and (work.polygons or work.paths))

    @property
    def is_inked_over(self) -> bool:
        """Its print cannot be told from the answer on it."""
        return bool(self.reading and self.reading.drawn_on)

    @property
    def problem(self) -> str | None:
        """Why the reading cannot be trusted enough to solve."""
        return str(self.reading.problem) if self.reading and self.reading.problem else None


@dataclass(frozen=True, eq=False)
class Solved:
    found: Found
    puzzle: Puzzle
    """As solved: under one variant, and with any repairs."""
    status: Status
    solution: Marks | None = None
    second: Marks | None = None
    conflict: tuple[Place, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    tried: Mapping[str, Status] = field(default_factory=dict)
    """How the puzzle fared under each genre that it may be."""
    seconds: float = 0.0
    reason: str | None = None
    """Why there is no solution, where mere counting shows it."""
    proved: bool = True
    """False where the status is `none` only because none of the ways that were tried gave a solution."""
    overlap: float | None = None
    """Intersection over union of a silhouette and the figure that the solution makes."""
    margin: float | None = None
    """Of a match of pictures over its runner-up, in the closest call: from 0 for a tie, towards 1."""

    @property
    def score(self) -> int | None:
        """Of the solution to a puzzle that is scored."""
        scoring = genre_of(self.puzzle.genre).scoring
        return scoring.score(self.puzzle, self.solution) if scoring and self.solution is not None else None

    @cached_property
    def _reread(self) -> Reread:
        work, doubts = self.found.puzzle.answer or Marks(), self.found.work_doubts
        return beside(self.puzzle, work, doubts, self.solution) if self.solution else Reread(work, doubts)

    @property
    def answer(self) -> Marks:
        """The person's own work, on the kindest reading of its doubts."""
        return self._reread.marks

    @property
    def work_doubts(self) -> tuple[MarkDoubt, ...]:
        return self._reread.doubts

    @property
    def mistakes(self) -> tuple[Cell, ...]:
        """Where that work differs from the only solution."""
        if self.status != "unique" or self.solution is None or not self.answer:
            return ()
        return mistake_cells(self.puzzle, stray(self.puzzle, self.answer, self.solution))

    @property
    def differing(self) -> frozenset[Cell]:
        """Where the two solutions of an ambiguous puzzle differ."""
        if self.solution is None or self.second is None:
            return frozenset()
        return frozenset(difference(self.puzzle, self.solution, self.second))

    @property
    def findings(self) -> Mapping[str, tuple[str, ...]]:
        """What the solution shows that its marks do not, such as the words that are `missing`."""
        if self.solution is None:
            return {}
        genre = genre_of(self.puzzle.genre)
        return (
            genre.match(self.puzzle).findings if genre.match else genre.findings(self.puzzle, self.solution)
        )


@dataclass(frozen=True, eq=False)
class Checked:
    found: Found
    puzzle: Puzzle
    answer: Marks
    verdict: Literal["correct", "incomplete", "wrong"]
    broken: tuple[Broken, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    doubtful_strokes: tuple[tuple[Cell, Cell], ...] = ()
    """Steps between two cells that may or may not be drawn. A person should settle them."""
    caveats: tuple[str, ...] = ()
    wrong_marks: Marks = field(default_factory=Marks)
    """The marks of `answer` that no solution has."""

    @property
    def mistakes(self) -> tuple[Cell, ...]:
        """The cells of `wrong_marks`."""
        return mistake_cells(self.puzzle, self.wrong_marks)

    @property
    def at_fault(self) -> tuple[Cell, ...]:
        """The mistakes, or failing those, wherever a rule is broken."""
        return self.mistakes or tuple(cell for fault in self.broken for cell in fault.cells)

    work_doubts: tuple[MarkDoubt, ...] = field(default=(), kw_only=True)
    """Marks that may be misread. Each was judged on its kindest reading."""


@dataclass(frozen=True, eq=False)
class Hint:
    found: Found
    puzzle: Puzzle
    progress: Marks
    kind: Literal["step", "choice", "mistake", "done", "stuck"]
    message: str
    """Says where to look, and gives nothing away."""
    where: tuple[Cell, ...] = ()
    mark: Marks | None = None
    clues: tuple[Place, ...] = ()
    reasons: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    doubtful_strokes: tuple[tuple[Cell, Cell], ...] = ()
    explanation: str = ""
    """The reasoning, in one or two sentences."""
    working: tuple[str, ...] = ()
    """The steps that lead up to it, where there are more than it has room for."""
    tint: tuple[Cell, ...] = ()
    rings: tuple[Place, ...] = ()
    ruled_out: tuple[Cell, ...] = ()
    work_doubts: tuple[MarkDoubt, ...] = field(default=(), kw_only=True)
    outline: tuple[str, ...] = field(default=(), kw_only=True)
    """A short form of a working that is too long to follow."""


Record = Found | Solved | Checked | Hint


def found_of(item: Record | Puzzle) -> Found:
    if isinstance(item, Puzzle):
        return Found(item)
    return item if isinstance(item, Found) else item.found
