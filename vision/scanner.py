"""The reading pipeline: a page in, a reading of each board out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from solver.catalogue import genre_of
from solver.genre import Genre
from solver.layout import Layout
from solver.puzzle import Puzzle
from vision import quality
from vision.boards.finder import find_lattices
from vision.boards.lattice import Lattice
from vision.boards.seeds import Seed
from vision.debug import save_stages
from vision.doubts import DOUBT_BELOW, doubts_of, with_second_opinions
from vision.fitting import Fit, fit_layout
from vision.glyphs.model import Glyphs
from vision.lighting import greys
from vision.mesh import Mesh, project
from vision.naming import Naming, name_boards
from vision.orientation import Way, way_of_caption, ways_up
from vision.page import Page
from vision.pyramid import Pyramid
from vision.readers.strokes import is_drawn_on
from vision.reading import PageReading, Reading
from vision.sighting import Sighting, sight, sight_placed

# Layouts that score within this of the best are left for the caption, or the solver, to choose among.
CLOSE_SCORE = 2.5
# With more of its print foreign than this, a lattice is a table or some other puzzle.
MAX_FOREIGN_SHARE = 0.3
# With more of its clues in doubt than this, a solution would be a guess.
MAX_DOUBTFUL_SHARE = 0.6
MIN_SIDE = 3

UNSURE_WAY_UP = "too little text shows which way is up, so the board may be turned"
ONLY_NUMBERS = (
    "no caption names the genre, and many puzzles that are not offered have only numbers too; "
    "if it is one that is, choose the genre (--genre)"
)
LEFT_OUT = "a grid that is cut off, or is no puzzle that is offered, was left out"
NOT_A_PUZZLE = "a grid was found, but what it holds is not a puzzle of a genre that was asked for"


@dataclass(frozen=True, eq=False)
class _Board:
    fits: dict[Layout, Fit]
    """The best first."""
    upright: bool
    """The way up is sure."""

    @property
    def best(self) -> Fit:
        return next(iter(self.fits.values()))


@dataclass(frozen=True, eq=False)
class _Look:
    """What was found in the picture, or in its negative."""

    pyramid: Pyramid
    seeds: list[Seed]
    lattices: list[Lattice]
    boards: list[_Board]

    @property
    def puzzles(self) -> list[_Board]:
        return [board for board in self.boards if _is_puzzle(board.best)]


def read_page(
    page: Page, genres: Sequence[Genre], *, forced: bool = False, debug: Path | None = None
) -> PageReading:
    """Every board on the page that may be one of `genres`. `forced` says that the user named them."""
    looks = []
    for grey in greys(page.picture):
        looks.append(_look(page, Pyramid(grey), genres))
        if looks[-1].puzzles:
            break
    look = looks[-1] if looks[-1].puzzles else looks[0]
    if debug is not None:
        save_stages(debug, look.pyramid, look.seeds, look.lattices, [board.best for board in look.boards])
    if not look.puzzles:
        return PageReading((), tuple(_why_none(look)))
    readings = _readings(page, look.pyramid, look.puzzles, genres, forced)
    # Beside a board that is whole and plainly a puzzle, scraps of its neighbours are of no interest.
    whole = [reading for reading in readings if reading.problem != quality.CUT_OFF]
    families = {genre_of(r.puzzle.genre).family for r in whole if r.problem != ONLY_NUMBERS}
    kept = [reading for reading in whole if genre_of(reading.puzzle.genre).family in families] or whole
    advice = (LEFT_OUT,) if 0 < len(kept) < len(readings) else ()
    return PageReading(_in_reading_order(kept or readings), advice)


def read_board(page: Page, mesh: Mesh, genres: Sequence[Genre]) -> Reading:
    """The board inside a mesh that a person placed, with its size and its way up as given."""
    pyramid = Pyramid(next(greys(page.picture)))
    sighting = sight_placed(pyramid, mesh)
    fits = _best_fits(page, pyramid, sighting, sighting.glyphs(pyramid), genres, trim=False)
    return _readings(page, pyramid, [_Board(fits, upright=True)], genres, forced=True)[0]


def _look(page: Page, pyramid: Pyramid, genres: Sequence[Genre]) -> _Look:
    lattices, seeds = find_lattices(pyramid)
    sightings = [seen for lattice in lattices for seen in sight(pyramid, lattice)]
    sightings = [seen for seen in sightings if min(seen.cells.shape) >= MIN_SIDE]
    glyphs = [sighting.glyphs(pyramid) for sighting in sightings]

    def board(sighting: Sighting, seen: Glyphs, way: Way) -> _Board:
        turned = sighting.turned(way.quarters)
        seen = turned.glyphs(pyramid) if way.quarters else seen
        return _Board(_best_fits(page, pyramid, turned, seen, genres), way.sure)

    boards = []
    for sighting, seen, way in zip(
        sightings, glyphs, ways_up(sightings, glyphs, bool(page.text)), strict=True
    ):
        boards.append(board(sighting, seen, way))
        if not way.sure and _is_puzzle(boards[-1].best):
            boards[-1] = board(sighting, seen, way_of_caption(pyramid, sighting, way))
    return _Look(pyramid, seeds, lattices, boards)


def _why_none(look: _Look) -> list[str]:
    if not look.boards:
        return quality.page_advice(look.pyramid)
    largest = max((board.best for board in look.boards), key=lambda fit: fit.mesh.corners.size)
    return (
        [quality.CUT_OFF]
        if largest.framing == "cut"
        else quality.board_advice(look.pyramid, largest.mesh) or [NOT_A_PUZZLE]
    )


def _best_fits(
    page: Page,
    pyramid: Pyramid,
    sighting: Sighting,
    glyphs: Glyphs,
    genres: Sequence[Genre],
    trim: bool = True,
) -> dict[Layout, Fit]:
    """The layouts that explain the board about as well as any, the best first."""
    layouts = dict.fromkeys(genre.layout for genre in genres)
    fits = [fit_layout(layout, page.picture, pyramid, sighting, glyphs, trim) for layout in layouts]
    fits.sort(key=lambda fit: -fit.score)
    return {fit.layout: fit for fit in fits if fit.score > fits[0].score - CLOSE_SCORE}


def _is_puzzle(fit: Fit) -> bool:
    printed = int((fit.clues | fit.foreign).sum())
    clear = int((fit.clues & (fit.chances.max(axis=-1) > DOUBT_BELOW)).sum())
    return (
        min(fit.mesh.height, fit.mesh.width) >= MIN_SIDE
        and (clear > 0 or (fit.distinctive and printed > 0))
        and int(fit.foreign.sum()) <= MAX_FOREIGN_SHARE * printed
    )


def _readings(
    page: Page, pyramid: Pyramid, boards: Sequence[_Board], genres: Sequence[Genre], forced: bool
) -> list[Reading]:
    possible = [[genre for genre in genres if genre.layout in board.fits] for board in boards]
    namings = name_boards(page, pyramid, [board.best.mesh for board in boards], possible)
    chosen = [board.fits[naming.genres[0].layout] for board, naming in zip(boards, namings, strict=True)]
    if forced:
        namings = [
            replace(naming, source="option") if len(genres) == 1 or naming.source == "layout" else naming
            for naming in namings
        ]
    return [
        _reading(pyramid, fit, naming, board.upright)
        for fit, naming, board in zip(with_second_opinions(chosen), namings, boards, strict=True)
    ]


def _reading(pyramid: Pyramid, fit: Fit, naming: Naming, upright: bool) -> Reading:
    doubts = doubts_of(fit)
    # An answer is lines, or else it is writing, as in the solution to yesterday's puzzle.
    written = "written" in fit.layout.marks
    drawn_on = is_drawn_on(fit.strokes, expected=not written) or bool(written and fit.clues.all())
    advice = quality.board_advice(pyramid, fit.mesh) if doubts or fit.misfit else []
    unsure = sum(doubt.confidence < 0.8 for doubt in doubts)
    problem = None
    guessed = naming.source == "layout" and not fit.distinctive
    # A part of some other puzzle looks just like a board of plain numbers.
    if fit.framing == "cut" or (fit.framing == "tight" and guessed):
        problem = quality.CUT_OFF
    elif fit.misfit:
        problem = f"the board cannot be read as {naming.genres[0].name}: {fit.misfit}"
    elif guessed and not drawn_on:
        problem = ONLY_NUMBERS
    elif unsure > max(3, MAX_DOUBTFUL_SHARE * int(fit.clues.sum())) and not drawn_on:
        problem = (
            advice.pop() if advice else "too many of the clues cannot be made out; take a clearer picture"
        )
    if not upright:
        advice.append(UNSURE_WAY_UP)
    return Reading(
        puzzle=Puzzle(naming.genres[0].id, fit.grid, naming.title, fit.regions),
        mesh=fit.mesh,
        candidates=tuple(genre.id for genre in naming.genres),
        genre_source=naming.source,
        confidence=tuple(map(tuple, fit.chances.max(axis=-1).tolist())),
        doubts=doubts,
        drawn_on=drawn_on,
        problem=problem,
        advice=tuple(advice),
    )


def _in_reading_order(readings: Sequence[Reading]) -> tuple[Reading, ...]:
    """Row by row down the upright page, and left to right along a row."""
    largest = max(readings, key=lambda reading: reading.mesh.corners.size)
    to_page = np.linalg.inv(largest.mesh.homography)
    boxes = {}
    for reading in readings:
        outline = project(to_page, reading.mesh.outline)
        boxes[reading] = (*outline.min(axis=0), *outline.max(axis=0))
    rows: list[list[Reading]] = []
    for reading in sorted(readings, key=lambda reading: boxes[reading][1]):
        _, top, _, bottom = boxes[reading]
        if rows:
            _, row_top, _, row_bottom = boxes[rows[-1][0]]
            if min(bottom, row_bottom) - top > 0.5 * min(bottom - top, row_bottom - row_top):
                rows[-1].append(reading)
                continue
        rows.append([reading])
    return tuple(reading for row in rows for reading in sorted(row, key=lambda reading: boxes[reading][0]))
