"""The reading pipeline: a page in, a reading of each board out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from solver.clues.layout import Layout
from solver.genre import Genre
from vision import twins
from vision.debug import save_stages
from vision.doubts import with_second_opinions
from vision.evidence import Evidence
from vision.find.hexagons.lattice import MAX_CELLS
from vision.find.ruled.lattice import MAX_SIDE
from vision.find.silhouettes.reader import read_figures
from vision.find.unruled.spots import MAX_SPOTS
from vision.input import quality
from vision.input.lighting import greys
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.looking import Look, SeenBoard, look_at
from vision.mesh import Mesh, project
from vision.naming import Naming, name_boards, other_genre_on, title_over
from vision.reading import PageReading, Reading
from vision.reporting import not_offered, reading_of
from vision.sifting import Named, holds_puzzle, is_worth_a_word, paired, without_lists, without_scraps
from vision.sighting import sight_placed

LEFT_OUT = "a grid that is cut off, or is no puzzle that is offered, was left out"
NOT_A_PUZZLE = "a grid was found, but what it holds is not a puzzle of a genre that was asked for"
UNNAMED = (
    "a grid was found, but nothing shows which puzzle it is; "
    "if it is one that is offered, choose the genre (--genre)"
)
OVERSIZED = (
    "a grid was found, but it has too many cells; a picture is read up to "
    f"{MAX_SIDE} squares a side, {MAX_CELLS} hexagons, or {MAX_SPOTS} places with no rules"
)
CURVED = "a figure was found, but its edge is curved, so no straight-sided pieces make it"
NO_FIGURE = "no silhouette stands out from the paper; take a picture that shows all of it"


def read_page(
    page: Page, genres: Sequence[Genre], *, forced: bool = False, debug: Path | None = None
) -> PageReading:
    """Every puzzle on the page that may be one of `genres`. `forced` says that the user named them."""
    celled, figured = (
        [genre for genre in genres if genre.layout.silhouette == kind] for kind in (False, True)
    )
    seen = _read_boards(page, celled, forced, debug) if celled else PageReading((), (NO_FIGURE,))
    # The seams of a dissection may pass for a scrap of a board.
    is_bare = all(board.problem and board.genre_source == "layout" for board in seen.boards)
    figures = read_figures(page, figured, forced=forced) if figured and is_bare else []
    named_or_straight = [f for f in figures if f.genre_source != "layout" or not f.puzzle.figure.curved]
    if named_or_straight:
        return PageReading(tuple(named_or_straight))
    return replace(seen, advice=(CURVED,)) if figures and not seen.boards else seen


def _read_boards(page: Page, genres: Sequence[Genre], forced: bool, debug: Path | None) -> PageReading:
    layouts = _layouts(
        [genre for genre in genres if genre.known_by_layout or genre.layout.hexagonal or forced]
    )
    tries = []
    for grey in greys(page.picture):
        look = look_at(page, Pyramid(grey), layouts or _layouts(genres))
        everything = name_boards(page, look.pyramid, look.candidates, genres, forced)
        named = [pair for pair in everything if holds_puzzle(*pair)]
        # Light print on dark boxes may pass for a board of plain numbers in the negative.
        is_told = any(
            n.source != "layout" or n.other or b.best.distinctive or b.best.layout.banks for b, n in named
        )
        tries.append(((is_told, bool(named), look.oversized), look, everything, named))
        if is_told or look.oversized:
            break
    _, look, everything, named = max(tries, key=lambda each: each[0])
    if debug is not None:
        save_stages(debug, look.pyramid, look.seeds, look.lattices, [board.best for board in look.boards])
    if not named:
        return PageReading((), tuple(_why_none(page, look, [naming for _, naming in everything], forced)))
    readings = _readings(page, look.pyramid, paired(without_lists(named), [board for board, _ in everything]))
    kept = without_scraps(readings)
    advice = (LEFT_OUT,) if any(is_worth_a_word(reading, kept) for reading in readings) else ()
    return PageReading(in_reading_order(kept), advice)


def _layouts(genres: Sequence[Genre]) -> list[Layout]:
    return list(dict.fromkeys(genre.layout for genre in genres))


def read_board(page: Page, mesh: Mesh, genres: Sequence[Genre]) -> Reading:
    """The board inside a mesh that a person placed, with its size and its way up as given."""
    pyramid = Pyramid(next(greys(page.picture)))
    first, *second = (
        SeenBoard.of(Evidence(page.picture, pyramid, sight_placed(pyramid, part)), _layouts(genres), True)
        for part in (twins.halves_of(mesh) if genres[0].layout.twin else [mesh])
    )
    ((_, naming),) = name_boards(page, pyramid, [first], genres, forced=True, may_turn=False)
    return _readings(page, pyramid, paired([(first, naming)], second))[0]


def _why_none(page: Page, look: Look, namings: Sequence[Naming], forced: bool) -> list[str]:
    if other := next((n.other for n in namings if n.other), None) or other_genre_on(page, look.pyramid):
        return [not_offered(other)]
    if look.oversized:
        return [OVERSIZED]
    if not look.boards:
        return quality.page_advice(look.pyramid)
    largest = max((board.best for board in look.boards), key=lambda fit: fit.mesh.corners.size)
    return (
        [quality.CUT_OFF]
        if largest.framing == "cut"
        else quality.board_advice(look.pyramid, largest.mesh) or [NOT_A_PUZZLE if forced else UNNAMED]
    )


def _readings(page: Page, pyramid: Pyramid, named: Sequence[Named]) -> list[Reading]:
    fits = with_second_opinions([each.fit for each in named])
    # Scraps of a list of pieces must not pass for other boards, which have lists of their own.
    whole = [fit for fit in fits if not fit.misfit]
    readings = []
    for fit, (_, naming, upright) in zip(fits, named, strict=True):
        if fit.layout.twin and not fit.apart:
            # Each of the two boards has only a part of the caption over it.
            naming = replace(naming, title=title_over(page, pyramid, fit.outer_mesh) or naming.title)
        others = [other.mesh for other in whole if other is not fit]
        readings.append(reading_of(pyramid, fit, naming, upright, others))
    return readings


def in_reading_order(readings: Sequence[Reading]) -> tuple[Reading, ...]:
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
