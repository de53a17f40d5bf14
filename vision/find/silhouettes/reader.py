"""Turns the silhouettes on a page into readings: which are puzzles, of what genre, and with which pieces."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver.clues.validate import validate
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import SPAN, Silhouette
from solver.silhouettes.laying import in_piece_units, meant_by
from solver.silhouettes.piece_sets import pieces_in, step_in
from solver.silhouettes.pieces import piece_named
from solver.silhouettes.titles import id_in, ids_for
from vision.find.silhouettes.finder import Sighted, find_silhouettes, joined
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.input.quality import page_faults
from vision.mesh import Mesh, corner_lattice, project
from vision.reading import GenreSource, Reading
from vision.text.names import names_in
from vision.text.page_text import read_captions, read_text
from vision.text.titles import CONFIDENT, caption_of, headings_of, placed

# With no name to go by, a figure is a puzzle only if figures make up this share of all that is printed.
MIN_PROMINENCE = 0.8
MIN_PIXELS = 100
MAX_VOID_SHARE = 0.08
# Solid print differs from the paper by this share of the lighter of the two.
SOLID_CONTRAST = 0.25
# 1 when all edges are level or upright, and 0 when as many are diagonal. The blur is in cells.
SQUARE_CORNERED, MAX_BLUR = 0.75, 0.15
_CELL_PIXELS = 48
# A part that stands apart is a lone piece if it has no more corners than this, nor more of the whole area.
PIECE_CORNERS, PIECE_SHARE = 4, 0.27
MOST_PARTS = 7
MOST_CAPTIONED = 12
# Seams make a few marks inside a figure. More than this are the clues of a board.
MOST_MARKS = 8
# In cells. The lines that list the pieces lie within this of the figure's foot.
LIST_REACH = 2.1
_LINE_PITCH = 0.4
_LIST = re.compile(r"(?i)pieces\W\s*(.+?)(?:\W+step\W+(\d+(?:\.\d+)?|any))?(\W+no flips)?\W*$")


@dataclass(frozen=True, eq=False)
class _Name:
    title: str | None
    genre: str | None
    source: GenreSource
    upright: Mesh


def read_figures(page: Page, genres: Sequence[Genre], *, forced: bool) -> list[Reading]:
    """`forced` says that the user named `genres`."""
    sighted = _with_parts_joined(find_silhouettes(page.picture))
    if not sighted:
        return []
    pyramid = Pyramid.in_grey(page.picture)
    meshes = list(map(_mesh_of, sighted))
    # A figure has no way up of its own, so a caption is looked for on every side.
    ways = [max(meshes, key=lambda mesh: mesh.cell_size).turned(way) for way in range(1 if page.text else 4)]
    text = read_text(page, pyramid, meshes[:MOST_CAPTIONED], ways)
    readings = [_reading(page, pyramid, text, each, genres, forced) for each in sighted]
    # In a poor picture of a board, its black cells may be all that shows.
    covered = sum(each.silhouette.area for each in sighted) / (pyramid.height * pyramid.width)
    may_be_voids = covered < MAX_VOID_SHARE and bool(page_faults(page, pyramid))
    return [r for r in readings if r and not (may_be_voids and r.genre_source == "layout")]


def with_pieces(reading: Reading, puzzle: Puzzle) -> Reading:
    """The same figure under the genre and the pieces of `puzzle`."""
    validate(puzzle)
    candidates = meant_by(puzzle.genre, puzzle.pieces)
    puzzle = in_piece_units(replace(puzzle, genre=candidates[0]))
    return _with_arcs(replace(reading, puzzle=puzzle, candidates=candidates, genre_source="option"))


def _with_arcs(reading: Reading) -> Reading:
    """Only the pieces can say whether a blunt corner is an arc."""
    if not reading.rounded or not any(piece_named(name).radius for name in reading.puzzle.pieces):
        return reading
    (figure, mesh), *others = reading.rounded
    puzzle = in_piece_units(replace(reading.puzzle, silhouette=figure))
    return replace(reading, puzzle=puzzle, mesh=mesh, views=tuple(others))


def _with_parts_joined(sighted: list[Sighted]) -> list[Sighted]:
    """Lone pieces beside a figure belong to it, as a sun does to a house."""
    whole = sum(each.silhouette.area for each in sighted)
    lone = [
        len(each.silhouette.outlines[0]) <= PIECE_CORNERS and each.silhouette.area < PIECE_SHARE * whole
        for each in sighted
    ]
    areas = [each.silhouette.area for each in sighted]
    is_one = (
        1 < len(sighted) <= MOST_PARTS
        and sum(lone) >= max(len(sighted) - 2, 1)
        and min(areas) < 0.6 * max(areas)
    )
    return [joined(sighted)] if is_one else sighted


def _mesh_of(sighted: Sighted) -> Mesh:
    figure = sighted.silhouette
    top, left, _, _ = figure.bounds
    return Mesh(project(sighted.to_image, (corner_lattice(*figure.size) + 0.5) * figure.cell + (left, top)))


def _reading(
    page: Page,
    pyramid: Pyramid,
    text: Sequence[TextLine],
    sighted: Sighted,
    genres: Sequence[Genre],
    forced: bool,
) -> Reading | None:
    figure, mesh = sighted.silhouette, _mesh_of(sighted)
    name = _name(text, mesh)
    asked = tuple(genre.id for genre in genres)
    allowed = {meant for genre in asked for meant in (genre, *meant_by(genre, ()))}
    source = name.source
    ids: tuple[str, ...]
    if name.genre in allowed:
        ids = (name.genre,)
    elif forced:
        ids = asked
    elif name.genre or sighted.prominence < MIN_PROMINENCE or _may_be_a_board(pyramid, figure, mesh):
        return None
    else:
        ids, source = ids_for(figure, asked), "layout"
    puzzle = Puzzle(ids[0], (), name.title, silhouette=figure)
    if len(ids) == 1:
        puzzle = _with_listed_pieces(puzzle, page, pyramid, name.upright)
    candidates = tuple(dict.fromkeys(meant for genre in ids for meant in meant_by(genre, puzzle.pieces)))
    views, rounded = (
        tuple((view.silhouette, _mesh_of(view)) for view in own)
        for own in (sighted.alternatives, sighted.rounded)
    )
    puzzle = in_piece_units(replace(puzzle, genre=candidates[0]))
    source = "option" if forced else source
    return _with_arcs(Reading(puzzle, mesh, candidates, source, (), views=views, rounded=rounded))


def _may_be_a_board(pyramid: Pyramid, figure: Silhouette, mesh: Mesh) -> bool:
    """One that is too small or blurred to read is an outline too, but with square corners or print inside."""
    if mesh.cell_size * SPAN < MIN_PIXELS:
        return True
    flat = pyramid.flatten(mesh, _CELL_PIXELS, _CELL_PIXELS)
    inside = np.zeros(flat.shape, np.uint8)
    for rings, value in ((figure.outlines, 1), (figure.holes, 0)):
        for ring in rings:
            corners = (np.array(figure.in_cells(ring))[:, ::-1] + 1.5) * _CELL_PIXELS
            cv2.fillPoly(inside, [corners.astype(np.int32)], (value,))
    rim = np.ones((_CELL_PIXELS // 3,) * 2, np.uint8)
    within, around = flat[cv2.erode(inside, rim) > 0], flat[cv2.dilate(inside, rim) == 0]
    if not within.size:
        return True
    paper, (darkest, usual, lightest) = np.median(around), np.quantile(within, (0.05, 0.5, 0.95))
    contrast = abs(paper - usual)
    marks = np.abs(flat - cv2.medianBlur(flat, 11).astype(float)) > contrast / 8
    if (
        cv2.connectedComponents(np.asarray(marks & (cv2.erode(inside, rim) > 0), np.uint8))[0] > MOST_MARKS
        and _squareness(figure) > SQUARE_CORNERED
    ):
        return True
    if contrast > SOLID_CONTRAST * max(paper, usual) and lightest - darkest < contrast / 2:
        return False
    return bool(_squareness(figure) > SQUARE_CORNERED or figure.accuracy > MAX_BLUR * figure.cell)


def _squareness(figure: Silhouette) -> float:
    edges = np.concatenate([np.diff(np.array([*ring, ring[0]]) @ (1, 1j)) for ring in figure.outlines])
    return float(abs(np.abs(edges) @ np.exp(4j * np.angle(edges))) / np.abs(edges).sum())


def _name(text: Sequence[TextLine], mesh: Mesh) -> _Name:
    for way in map(mesh.turned, range(4)):
        if (caption := caption_of(text, way)) and (genre := _genre_in(caption.text)):
            return _Name(caption.text, genre, "caption", way)
    caption = caption_of(text, mesh)
    title = caption.text if caption and caption.confidence > CONFIDENT else None
    headings = (_genre_in(line.text) for line in headings_of(text, mesh))
    return _Name(title, next(filter(None, headings), None), "heading", mesh)


def _genre_in(text: str) -> str | None:
    """An id, or the name of a genre that is not offered."""
    return id_in(text, names_in(text).genres) or names_in(text).other


def _with_listed_pieces(puzzle: Puzzle, page: Page, pyramid: Pyramid, upright: Mesh) -> Puzzle:
    """From a line under the figure such as "Pieces: 5 square. Step: 45", as our own prints have."""
    below = corner_lattice(1, max(upright.width, SPAN))
    below += (min(upright.width - SPAN, 0) / 2, upright.height + LIST_REACH)
    foot = Mesh(upright.to_pixels(below[..., ::-1]))
    lines = placed(page.text or read_captions(pyramid, [foot])[0], foot)
    near = [
        line
        for line in lines
        if -0.5 - LIST_REACH < line.box[3] < 0 and line.box[0] < foot.width and line.box[2] > 0
    ]
    near.sort(key=lambda line: (round(line.box[3] / _LINE_PITCH), line.box[0]))
    if listed := _LIST.search(" ".join(line.text for line in near)):
        with suppress(InputError):
            step = step_in(listed[2]) if listed[2] else None
            changed = replace(puzzle, pieces=pieces_in(listed[1]), step=step, flips=not listed[3])
            validate(changed)
            return changed
    return puzzle
