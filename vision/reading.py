"""What the readers make of a page."""

from dataclasses import dataclass
from typing import Literal

from solver.engine.results import Result
from solver.puzzle.doubt import Doubt, MarkDoubt
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import Silhouette
from vision.mesh import Mesh
from vision.problems import Problem, UnknownGenre

GenreSource = Literal["option", "caption", "heading", "layout"]


@dataclass(frozen=True, eq=False)
class Reading:
    puzzle: Puzzle
    """The likeliest reading, turned upright, under the first of `candidates`. Its `answer` is the work."""
    mesh: Mesh
    candidates: tuple[str, ...]
    """The genres that the print allows. With more than one, solving must tell them apart."""
    genre_source: GenreSource
    confidence: tuple[tuple[float, ...], ...]
    """For each cell, the probability that its token is right."""
    doubts: tuple[Doubt, ...] = ()
    drawn_on: bool = False
    """Lines cross the cells, or every cell is filled in, so this is an answer and not a blank puzzle."""
    problem: Problem | None = None
    """Why this reading must not be solved as it stands."""
    advice: tuple[str, ...] = ()
    """What made the reading harder, with what to do about it."""
    suspected: str | None = None
    """Printed words that may name another genre. Unless it has one solution, it is taken to be that."""
    unexplained: tuple[str, ...] = ()
    """Print that may be decoration. Unless the puzzle has one solution, it is taken to be a further rule."""
    views: tuple[tuple[Silhouette, Mesh], ...] = ()
    """Other ways to square up a silhouette, likeliest first, for when this one has no solution."""
    rounded: tuple[tuple[Silhouette, Mesh], ...] = ()
    """Likewise all the ways with its arcs kept, which replace those if some pieces are circles."""
    matched: bool = False
    """The clues are those of a blank puzzle that the sheet was found to be a copy of."""
    work_doubts: tuple[MarkDoubt, ...] = ()
    reads_work: bool = False
    """Work of the genre's kind was sought, so with no `answer` the board is blank."""
    proof: tuple[Puzzle, Result] | None = None
    """What inferring the genre showed of the puzzle as it was then, so that it need not be solved again."""

    @property
    def is_of_unknown_genre(self) -> bool:
        return isinstance(self.problem, UnknownGenre) or bool(self.problem and self.genre_source == "layout")


@dataclass(frozen=True)
class PageReading:
    boards: tuple[Reading, ...]
    """In reading order."""
    advice: tuple[str, ...] = ()
    """About the page as a whole, such as why no board was found."""
    left_out: tuple[Reading, ...] = ()
    """Grids beside the boards that are cut off, or of no genre that could be told."""
