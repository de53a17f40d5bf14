"""Reads a page: its grids first, and where they give no puzzle, pictures, frames, graphs and silhouettes."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from pathlib import Path

from solver.clues.frames import Frames
from solver.clues.graphs import Graph
from solver.clues.grids import Figure, TwinSquares
from solver.engine.budget import Budget
from solver.errors import InputError
from solver.genre import Genre
from vision import problems
from vision.arrange import arranged, in_reading_order
from vision.boards import read_boards
from vision.find.grid import placed_grid
from vision.find.search import find_grids
from vision.frames import read_with_frames
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.no_puzzle import names_of_page, why_none
from vision.read.seen import SeenGrid
from vision.reading import PageReading, Reading
from vision.report import reading_of, with_work
from vision.shortlist import choose
from vision.text.names import Names
from vision.text.naming import names_over
from vision.text.page_text import read_text
from vision.twins import halves_of, paired


def read_page(
    page: Page,
    genres: Sequence[Genre],
    *,
    forced: bool = False,
    debug: Path | None = None,
    new_budget: Callable[[], Budget] = lambda: Budget(inf),
) -> PageReading:
    """Every puzzle on the page that may be one of `genres`. `forced` says that the user named them.

    `new_budget` gives the time for each board whose genre must be inferred by solving.
    """
    if all(genre.typed_only for genre in genres):
        return _refusal(problems.TypedOnly(genres[0].name))
    readable = [genre for genre in genres if not genre.typed_only]
    framed, graphs, figures = (
        [g for g in readable if g.layout.has(kind)] for kind in (Frames, Graph, Figure)
    )
    of_pictures = [genre for genre in readable if genre.match]
    on_grids = [genre for genre in readable if genre not in (*framed, *graphs, *figures, *of_pictures)]
    pictures = cache(partial(_pictures, page, of_pictures, forced))
    finds = find_grids(page, [g.layout for g in on_grids], lambda: bool(pictures())) if on_grids else None
    if on_grids and finds is None and (shown := pictures()):
        return shown
    readings = read_boards(page, finds, on_grids, forced, debug, new_budget) if finds else []
    with_frames = read_with_frames(page, framed, readings, forced=forced) if framed else None
    # Panels in rows may pass for a board, and a scrap of a picture for its name.
    boards = with_frames.boards if with_frames else readings
    is_unknown = all(
        r.is_of_unknown_genre or isinstance(r.problem, problems.CutOff | problems.Misfit) for r in boards
    )
    if other := (is_unknown and pictures()) or with_frames:
        return other
    # The seams of a dissection may pass for a scrap of a board.
    is_bare = all(isinstance(r.problem, problems.Unnamed | problems.CutOff) for r in readings)
    shapes = _figures(page, figures, forced) if figures and is_bare and not (finds and finds.is_plain) else []
    is_unnamed = all(r.is_of_unknown_genre or r.suspected for r in readings)
    if graphs and (is_bare or is_unnamed) and all(shape.genre_source == "layout" for shape in shapes):
        if drawn := _graphs(page, graphs, forced):
            return PageReading(in_reading_order(drawn))
        if not on_grids and not figures:
            return _refusal(problems.NoGraph(graphs[0].name))
    if straight := [
        each for each in shapes if each.genre_source != "layout" or not each.puzzle.figure.curved
    ]:
        return PageReading(in_reading_order(straight))
    if not readings:
        return _refusal(*([problems.Curved()] if shapes else why_none(page, finds)))
    # A scrap of a print that is never read may be too coarse to find its title by, or be a negative.
    is_untitled = is_bare and not any(reading.puzzle.title for reading in readings)
    if is_untitled and (name := names_of_page(page, Pyramid.in_grey(page.picture)).typed_only):
        return _refusal(problems.TypedOnly(name))
    return arranged(readings)


def _refusal(*causes: problems.Problem) -> PageReading:
    return PageReading((), tuple(map(str, causes)))


# Most pages need none of these three readers, so each is imported when it is used.
def _pictures(page: Page, genres: Sequence[Genre], forced: bool) -> PageReading | None:
    from vision.compare.reader import read_pictures

    return read_pictures(page, genres, forced=forced) if genres else None


def _figures(page: Page, genres: Sequence[Genre], forced: bool) -> list[Reading]:
    from vision.find.silhouettes.reader import read_figures

    return read_figures(page, genres, forced=forced)


def _graphs(page: Page, genres: Sequence[Genre], forced: bool) -> list[Reading]:
    from vision.read.graphs.reader import read_graphs

    return read_graphs(page, genres, forced=forced)


def read_board(page: Page, mesh: Mesh, genres: Sequence[Genre]) -> Reading:
    """The board inside a mesh that a person placed, with its size and its way up as given."""
    if genres[0].typed_only:
        raise InputError(str(problems.TypedOnly(genres[0].name)))
    pyramid = Pyramid.in_grey(page.picture)
    parts = halves_of(mesh) if genres[0].layout.has(TwinSquares) else [mesh]
    text = read_text(page, pyramid, [mesh], [mesh])
    names = next(iter(names_over([mesh], text)), Names()).among(genres)
    boards = (SeenGrid(page, pyramid, placed_grid(pyramid, part)) for part in parts)
    choice = next(filter(None, paired([choose(board, names, genres, ()) for board in boards])))
    return with_work(reading_of(page, pyramid, choice, names, text), page, choice)
