"""The stages for the grids that were found: read the text once, orient, shortlist and read, report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from solver.engine.budget import Budget
from solver.genre import Genre
from vision import orient
from vision.find.search import Finds, holds_middle
from vision.find.second_search import SECOND_FINDERS
from vision.frames import names_frames
from vision.infer import inferred
from vision.input.page import Page, TextLine
from vision.keys import with_keys, without_strings
from vision.problems import Unnamed
from vision.read.seen import SeenGrid
from vision.reading import Reading
from vision.report import reading_of, with_work
from vision.shortlist import Board, Choice, choose
from vision.text.close_look import phrases_over
from vision.text.names import names_in
from vision.text.naming import names_over
from vision.text.page_text import read_text
from vision.text.titles import MAX_TITLE_WORDS
from vision.twins import paired

UNSURE_WAY_UP = "too little text shows which way is up, so the board may be turned"
MIRRORED = "the picture is mirrored, so the board was read the other way round"


def read_boards(
    page: Page,
    finds: Finds,
    genres: Sequence[Genre],
    forced: bool,
    debug: Path | None,
    new_budget: Callable[[], Budget],
) -> list[Reading]:
    """Those of the first search, and of a second where the first has missed a genre."""
    readings = _read_grids(page, finds, genres, forced, debug, new_budget)
    for kind, finder in SECOND_FINDERS.items():
        own = [genre for genre in genres if genre.layout.has(kind)]
        if own and not finds.oversized and _is_missed(own, readings):
            grids = [SeenGrid(page, finds.pyramid, grid) for grid in finder(finds)]
            second = replace(finds, grids=grids, hexagons=[])
            again = _read_grids(page, second, own, forced, debug, new_budget) if grids else []
            readings = _with_second(readings, again)
    return readings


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
            reading = with_work(report(choice), page, choice)
            if reading.is_of_unknown_genre and not own:
                reading = inferred(reading, page, choice, genres, report, new_budget())
                if isinstance(reading.problem, Unnamed) and not page.text:
                    reading = _named_on_a_close_look(page, finds, choice, genres, text) or reading
            readings.append(replace(reading, advice=(*reading.advice, *note)))
    return readings


def _named_on_a_close_look(
    page: Page, finds: Finds, choice: Choice, genres: Sequence[Genre], text: Sequence[TextLine]
) -> Reading | None:
    """A small or curled caption may have been missed. It counts only if the print fits its genre."""
    titles = (title for title, _ in phrases_over(finds.pyramid, [choice.board.frame]))
    found = (names_in(title) for title in titles if len(title.split()) <= MAX_TITLE_WORDS)
    names = next((each for each in found if each.genres and not each.unknown), None)
    again = names and choose(choice.board, replace(names, is_caption=True), genres, choice.neighbours)
    if not (names and again and again.is_named):
        return None
    reading = reading_of(page, finds.pyramid, again, names, text)
    return None if reading.problem else with_work(reading, page, again)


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
