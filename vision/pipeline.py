"""The stages of reading a page, in order: find, read the text once, orient, shortlist and read, report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf
from pathlib import Path

from solver.clues.frames import Frames
from solver.clues.graphs import Graph
from solver.clues.grids import Figure, TwinSquares
from solver.engine.budget import Budget
from solver.errors import InputError
from solver.genre import Genre
from vision import orient, problems
from vision.arrange import arranged, in_reading_order
from vision.find.grid import placed_grid
from vision.find.search import Finds, find_grids, holds_middle
from vision.find.second_search import SECOND_FINDERS
from vision.frames import names_frames, read_with_frames
from vision.infer import inferred
from vision.input.lighting import greys
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.keys import with_keys, without_strings
from vision.mesh import Mesh
from vision.no_puzzle import names_of_page, why_none
from vision.read.seen import SeenGrid
from vision.reading import PageReading, Reading
from vision.report import reading_of
from vision.shortlist import Board, choose
from vision.text.names import Names
from vision.text.naming import names_over
from vision.text.page_text import read_text
from vision.twins import halves_of, paired

UNSURE_WAY_UP = "too little text shows which way is up, so the board may be turned"
MIRRORED = "the picture is mirrored, so the board was read the other way round"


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
        return PageReading((), (str(problems.TypedOnly(genres[0].name)),))
    framed = [genre for genre in genres if genre.layout.has(Frames)]
    graphs = [genre for genre in genres if genre.layout.has(Graph)]
    of_pictures = [genre for genre in genres if genre.match]
    genres = [
        genre for genre in genres if genre not in (*framed, *graphs, *of_pictures) and not genre.typed_only
    ]

    @cache
    def pictures() -> PageReading | None:
        from vision.compare.reader import read_pictures

        return read_pictures(page, of_pictures, forced=forced) if of_pictures else None

    on_grids = [genre for genre in genres if not genre.layout.has(Figure)]
    finds = (
        find_grids(page, [genre.layout for genre in on_grids], lambda: bool(pictures())) if on_grids else None
    )
    readings = _read_grids(page, finds, on_grids, forced, debug, new_budget) if finds else []
    for kind, finder in SECOND_FINDERS.items():
        own = [genre for genre in on_grids if genre.layout.has(kind)]
        if finds and own and not finds.oversized and _is_missed(own, readings):
            grids = [SeenGrid(page, finds.pyramid, grid) for grid in finder(finds)]
            second = replace(finds, grids=grids, hexagons=[])
            again = _read_grids(page, second, own, forced, debug, new_budget) if grids else []
            readings = _with_second(readings, again)
    with_frames = read_with_frames(page, framed, readings, forced=forced) if framed else None
    # Panels in rows may pass for a board of no known genre.
    boards = with_frames.boards if with_frames else readings
    is_unknown = all(r.is_of_unknown_genre or isinstance(r.problem, problems.CutOff) for r in boards)
    if other := (is_unknown and pictures()) or with_frames:
        return other
    # The seams of a dissection may pass for a scrap of a board.
    is_bare = all(isinstance(r.problem, problems.Unnamed | problems.CutOff) for r in readings)
    figures: list[Reading] = []
    if len(on_grids) < len(genres) and is_bare and not (finds and finds.is_plain):
        from vision.find.silhouettes.reader import read_figures

        figures = read_figures(page, [genre for genre in genres if genre not in on_grids], forced=forced)
    is_unnamed = all(r.is_of_unknown_genre or r.suspected for r in readings)
    if graphs and (is_bare or is_unnamed) and all(f.genre_source == "layout" for f in figures):
        from vision.read.graphs.reader import read_graphs

        if drawn := read_graphs(page, graphs, forced=forced):
            return PageReading(in_reading_order(drawn))
        if not genres:
            return PageReading((), (str(problems.NoGraph(graphs[0].name)),))
    if straight := [f for f in figures if f.genre_source != "layout" or not f.puzzle.figure.curved]:
        return PageReading(in_reading_order(straight))
    # A scrap of a print that is never read may be too coarse to find its title by, or be a negative.
    is_untitled = bool(readings) and is_bare and not any(reading.puzzle.title for reading in readings)
    if is_untitled and (name := names_of_page(page, Pyramid(next(greys(page.picture)))).typed_only):
        return PageReading((), (str(problems.TypedOnly(name)),))
    if readings:
        return arranged(readings)
    return PageReading((), tuple(map(str, [problems.Curved()] if figures else why_none(page, finds))))


def _is_missed(genres: Sequence[Genre], readings: Sequence[Reading]) -> bool:
    """Whether the page gave no puzzle, or names one of these genres over a grid that does not fit it."""
    failed = [reading.puzzle.genre for reading in readings if reading.problem]
    return len(failed) == len(readings) or any(genre.id in failed for genre in genres)


def _with_second(first: list[Reading], second: Sequence[Reading]) -> list[Reading]:
    """A board of the second search takes the place of the failures, if it can be solved or is named."""
    sound = [reading for reading in first if not reading.problem]
    named = (r for r in second if not r.problem or (r.genre_source != "layout" and not r.is_of_unknown_genre))
    new = [r for r in named if not any(holds_middle(other.mesh, r.mesh) for other in sound)]
    return [*sound, *new] if new else first


def _read_grids(
    page: Page,
    finds: Finds,
    genres: Sequence[Genre],
    forced: bool,
    debug: Path | None,
    new_budget: Callable[[], Budget],
) -> list[Reading]:
    boards, notes, text = _upright(page, finds)
    frames = [board.frame for board in boards]
    names = [names.among(genres) if forced else names for names in names_over(frames, text)]
    choices = [
        choose(board, own, genres, [frame for frame in frames if frame is not board.frame])
        for board, own in zip(boards, names, strict=True)
    ]
    if debug is not None:
        from vision.debug import save_stages

        save_stages(debug, finds, text, [choice.read for choice in choices if choice])
    readings = []
    # Beside the board that a title names, scraps of text take that name too.
    has_named = any(choice and choice.is_named and choice.is_sound for choice in choices)
    for choice, own, note in zip(
        without_strings(with_keys(paired(choices), finds)), names, notes, strict=True
    ):
        if choice and (
            (choice.is_named and (choice.is_sound or not has_named))
            or own.other
            or choice.is_worth_a_word
            or names_frames(own)
            or own.typed_only
        ):
            report = partial(reading_of, page, finds.pyramid, names=own, text=text)
            reading = report(choice)
            if reading.is_of_unknown_genre and not own:
                reading = inferred(reading, choice, genres, report, new_budget())
            readings.append(replace(reading, advice=(*reading.advice, *note)))
    return readings


def _upright(page: Page, finds: Finds) -> tuple[list[Board], list[list[str]], Sequence[TextLine]]:
    """The boards the right way up, a note on each that may not be, and the page's text."""
    grids = list(map(orient.unmirrored, finds.grids))
    odds = orient.odds_from_print(grids, is_typeset=bool(page.text))
    ways = [hexagons.frame for hexagons in finds.hexagons[:1]]
    if grids and not ways:
        largest, own = max(zip(grids, odds, strict=True), key=lambda pair: pair[0].grid.cells.sum())
        ways = [largest.frame.turned(way) for way in orient.open_ways(own)]
    text = read_text(
        page, finds.pyramid, [seen.frame for seen in grids] + [each.frame for each in finds.hexagons], ways
    )
    boards: list[Board] = [*finds.hexagons]
    notes = [[] if hexagons.upright else [UNSURE_WAY_UP] for hexagons in finds.hexagons]
    for found, seen, own in zip(finds.grids, grids, odds, strict=True):
        if len(orient.open_ways(own)) > 1:
            own = own + orient.odds_from_text(seen.frame, text)
        boards.append(seen.turned(int(own.argmax())))
        notes.append(
            [MIRRORED] * (seen is not found) + [UNSURE_WAY_UP] * (orient.lead(own) < orient.SURE_ODDS)
        )
    return boards, notes, text


def read_board(page: Page, mesh: Mesh, genres: Sequence[Genre]) -> Reading:
    """The board inside a mesh that a person placed, with its size and its way up as given."""
    if genres[0].typed_only:
        raise InputError(str(problems.TypedOnly(genres[0].name)))
    pyramid = Pyramid(next(greys(page.picture)))
    parts = halves_of(mesh) if genres[0].layout.has(TwinSquares) else [mesh]
    text = read_text(page, pyramid, [mesh], [mesh])
    names = next(iter(names_over([mesh], text)), Names()).among(genres)
    boards = (SeenGrid(page, pyramid, placed_grid(pyramid, part)) for part in parts)
    choice = next(filter(None, paired([choose(board, names, genres, ()) for board in boards])))
    return reading_of(page, pyramid, choice, names, text)
