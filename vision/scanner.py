"""The reading pipeline: a page in, a reading of each board out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from solver.genre import Genre
from solver.layout import Layout
from solver.puzzle import Puzzle
from vision import quality
from vision.boards.finder import find_lattices
from vision.debug import save_stages
from vision.doubts import doubts_of, with_second_opinions
from vision.fitting import Fit, fit_layout
from vision.glyphs.model import Glyphs
from vision.lighting import greys
from vision.mesh import Mesh, project
from vision.naming import Naming, name_boards
from vision.orientation import ways_up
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

UNSURE_WAY_UP = (
    "too little text shows which way is up, so the board may be turned; its solution holds either way"
)
ONLY_NUMBERS = "no caption names the genre and the clues are plain numbers, so the genre is a guess"
NOT_A_PUZZLE = "a grid was found, but what it holds is not a puzzle of a genre that was asked for"


def read_page(
    page: Page, genres: Sequence[Genre], *, forced: bool = False, debug: Path | None = None
) -> PageReading:
    """Every board on the page that may be one of `genres`. `forced` says that the user named them."""
    attempts = []
    for grey in greys(page.picture):
        pyramid = Pyramid(grey)
        lattices = find_lattices(pyramid)
        boards = _upright([sight(pyramid, lattice) for lattice in lattices], pyramid)
        fits = [_best_fits(page, pyramid, sighting, glyphs, genres) for sighting, glyphs, _ in boards]
        kept = [index for index, choices in enumerate(fits) if _is_puzzle(_first(choices))]
        attempts.append((pyramid, lattices, fits))
        if kept:
            break
    else:
        pyramid, lattices, fits = attempts[0]
    if debug is not None:
        save_stages(debug, pyramid, lattices, [_first(choices) for choices in fits])
    if not kept:
        causes = [cause for choices in fits for cause in quality.board_advice(pyramid, _first(choices).mesh)]
        causes += [quality.CUT_OFF for choices in fits if _first(choices).cut_off]
        return PageReading(
            (), tuple(causes[:1] or ([NOT_A_PUZZLE] if fits else quality.page_advice(pyramid)))
        )

    readings = _readings(page, pyramid, [fits[index] for index in kept], genres, forced)
    for place, index in enumerate(kept):
        if not boards[index][2]:
            readings[place] = replace(readings[place], advice=(*readings[place].advice, UNSURE_WAY_UP))
    # A neighbouring board that the frame cuts is not what the picture was taken of.
    whole = [reading for reading in readings if reading.problem != quality.CUT_OFF]
    left_out = ("a board that is cut off by the edge of the picture was left out",)
    return PageReading(
        _in_reading_order(whole or readings), left_out if 0 < len(whole) < len(readings) else ()
    )


def read_board(page: Page, mesh: Mesh, genres: Sequence[Genre]) -> Reading:
    """The board inside a mesh that a person placed, with its size and its way up as given."""
    pyramid = Pyramid(next(greys(page.picture)))
    sighting = sight_placed(pyramid, mesh)
    fits = _best_fits(page, pyramid, sighting, sighting.glyphs(pyramid), genres, trim=False)
    return _readings(page, pyramid, [fits], genres, forced=True)[0]


def _upright(sightings: Sequence[Sighting], pyramid: Pyramid) -> list[tuple[Sighting, Glyphs, bool]]:
    """Each board stood upright, its glyphs, and whether the way up is sure."""
    glyphs = [sighting.glyphs(pyramid) for sighting in sightings]
    boards = []
    for sighting, seen, way in zip(sightings, glyphs, ways_up(sightings, glyphs), strict=True):
        turned = sighting.turned(way.quarters)
        boards.append((turned, turned.glyphs(pyramid) if way.quarters else seen, way.sure))
    return boards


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


def _first(fits: dict[Layout, Fit]) -> Fit:
    return next(iter(fits.values()))


def _is_puzzle(fit: Fit) -> bool:
    printed = int((fit.clues | fit.foreign).sum())
    large_enough = min(fit.mesh.height, fit.mesh.width) >= MIN_SIDE
    return large_enough and printed > 0 and int(fit.foreign.sum()) <= MAX_FOREIGN_SHARE * printed


def _readings(
    page: Page, pyramid: Pyramid, boards: Sequence[dict[Layout, Fit]], genres: Sequence[Genre], forced: bool
) -> list[Reading]:
    possible = [[genre for genre in genres if genre.layout in fits] for fits in boards]
    namings = name_boards(page, pyramid, [_first(fits).mesh for fits in boards], possible)
    chosen = [fits[naming.genres[0].layout] for fits, naming in zip(boards, namings, strict=True)]
    if forced:
        namings = [
            replace(naming, source="option") if len(genres) == 1 or naming.source == "layout" else naming
            for naming in namings
        ]
    return [_reading(pyramid, *pair) for pair in zip(with_second_opinions(chosen), namings, strict=True)]


def _reading(pyramid: Pyramid, fit: Fit, naming: Naming) -> Reading:
    doubts = doubts_of(fit)
    # An answer is lines, or else it is writing, as in the solution to yesterday's puzzle.
    drawn_on = bool(fit.clues.all()) if fit.layout.marks == ("written",) else is_drawn_on(fit.strokes)
    advice = quality.board_advice(pyramid, fit.mesh) if doubts or fit.misfit else []
    unsure = sum(doubt.confidence < 0.8 for doubt in doubts)
    problem = None
    if fit.cut_off:
        problem = quality.CUT_OFF
    elif fit.misfit:
        problem = f"the board cannot be read as {naming.genres[0].name}: {fit.misfit}"
    elif unsure > max(3, MAX_DOUBTFUL_SHARE * int(fit.clues.sum())) and not drawn_on:
        problem = (
            advice.pop() if advice else "too many of the clues cannot be made out; take a clearer picture"
        )
    if naming.source == "layout" and not fit.distinctive:
        advice.append(ONLY_NUMBERS)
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
