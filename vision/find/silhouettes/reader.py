"""Turns the silhouettes on a page into readings: which are puzzles, of what genre, and with which pieces."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np
import shapely

from solver.clues.validate import validate
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.puzzle import Puzzle
from solver.silhouettes.figure import SPAN, Silhouette
from solver.silhouettes.laying import in_piece_units, meant_by
from solver.silhouettes.piece_sets import pieces_in
from vision.find.silhouettes.finder import Sighted, find_silhouettes, joined
from vision.input.lighting import greys
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.input.quality import page_advice
from vision.mesh import Mesh, corner_lattice, project
from vision.reading import GenreSource, Reading
from vision.text import captions
from vision.text.names import names_in

# With no name to go by, a figure is a puzzle only if figures make up this share of all that is printed.
MIN_PROMINENCE = 0.8
MIN_PIXELS = 100
MAX_VOID_SHARE = 0.08
# Solid print differs from the paper by this share of the lighter of the two.
SOLID_CONTRAST = 0.25
# 1 when all edges are level or upright, and 0 when as many are diagonal. The blur is in cells.
SQUARE_CORNERED, MAX_BLUR = 0.75, 0.15
_CELL_PIXELS = 24
# A part that stands apart is a lone piece if it has no more corners than this, nor more of the whole area.
PIECE_CORNERS, PIECE_SHARE = 4, 0.27
MOST_PARTS = 7
# A hull fills this share of its own convex hull, even as read from a photo.
CONVEX = 0.97
# In cells. The lines that list the pieces lie within this of the figure's foot.
LIST_REACH = 2.1
_LINE_PITCH = 0.4
# A count is a lone digit, which a narrower gap would part from its line.
_LIST_GAP = 1.0
_VERSION = re.compile(r"(?i)grams?\W*(?:version\W*|v\.?\s*)?([123]|lite)\b")
_LIST = re.compile(r"(?i)pieces\W\s*(.+?)(?:\W+step\W+(\d+(?:\.\d+)?))?(\W+no flips)?\W*$")


@dataclass(frozen=True, eq=False)
class _Name:
    title: str | None
    genre: str | None
    source: GenreSource
    upright: Mesh


def read_figures(page: Page, genres: Sequence[Genre], *, forced: bool) -> list[Reading]:
    """In reading order. `forced` says that the user named `genres`."""
    sighted = _with_parts_joined(find_silhouettes(page.picture))
    if not sighted:
        return []
    pyramid = Pyramid(next(greys(page.picture)))
    readings = [_reading(page, pyramid, each, genres, forced) for each in sighted]
    # In a poor picture of a board, its black cells may be all that shows.
    covered = sum(each.silhouette.area for each in sighted) / (pyramid.height * pyramid.width)
    may_be_voids = covered < MAX_VOID_SHARE and bool(page_advice(pyramid))
    return [r for r in readings if r and not (may_be_voids and r.genre_source == "layout")]


def with_pieces(reading: Reading, puzzle: Puzzle) -> Reading:
    """The same figure under the genre and the pieces of `puzzle`."""
    validate(puzzle)
    candidates = meant_by(puzzle.genre, puzzle.pieces)
    puzzle = in_piece_units(replace(puzzle, genre=candidates[0]))
    return replace(reading, puzzle=puzzle, candidates=candidates, genre_source="option")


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
    page: Page, pyramid: Pyramid, sighted: Sighted, genres: Sequence[Genre], forced: bool
) -> Reading | None:
    figure, mesh = sighted.silhouette, _mesh_of(sighted)
    name = _name(page, pyramid, mesh)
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
        ids, source = tuple(genre for genre in asked if genre == "tangram" or _is_convex(figure)), "layout"
    puzzle = Puzzle(ids[0], (), name.title, silhouette=figure)
    if len(ids) == 1:
        puzzle = _with_listed_pieces(puzzle, page, pyramid, name.upright)
    candidates = tuple(dict.fromkeys(meant for genre in ids for meant in meant_by(genre, puzzle.pieces)))
    views = tuple((view.silhouette, _mesh_of(view)) for view in sighted.alternatives)
    puzzle = in_piece_units(replace(puzzle, genre=candidates[0]))
    return Reading(puzzle, mesh, candidates, "option" if forced else source, (), views=views)


def _may_be_a_board(pyramid: Pyramid, figure: Silhouette, mesh: Mesh) -> bool:
    """One that is too small or blurred to read is an outline too, but with square corners or print inside."""
    if mesh.cell_size * SPAN < MIN_PIXELS:
        return True
    flat = pyramid.flatten(mesh, _CELL_PIXELS, _CELL_PIXELS).astype(float)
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
    if contrast > SOLID_CONTRAST * max(paper, usual) and lightest - darkest < contrast / 2:
        return False
    edges = np.concatenate([np.diff(np.array([*ring, ring[0]]) @ (1, 1j)) for ring in figure.outlines])
    squareness = abs(np.abs(edges) @ np.exp(4j * np.angle(edges))) / np.abs(edges).sum()
    return bool(squareness > SQUARE_CORNERED or figure.accuracy > MAX_BLUR * figure.cell)


def _is_convex(figure: Silhouette) -> bool:
    return bool(figure.area > CONVEX * shapely.multipoints(np.vstack(figure.outlines)).convex_hull.area)


def _lines(
    page: Page,
    pyramid: Pyramid,
    meshes: Sequence[Mesh],
    read: Callable[[Pyramid, Sequence[Mesh]], list[list[TextLine]]],
) -> list[list[TextLine]]:
    return [captions.placed(page.text, mesh) for mesh in meshes] if page.text else read(pyramid, meshes)


def _name(page: Page, pyramid: Pyramid, mesh: Mesh) -> _Name:
    """A figure has no way up of its own, so a caption is looked for on every side."""
    ways = [mesh] if page.text else [mesh.turned(quarters) for quarters in range(4)]
    titles = list(map(captions.caption_of, _lines(page, pyramid, ways, captions.read_captions), ways))
    for way, title in zip(ways, titles, strict=True):
        if genre := _genre_in(title or ""):
            return _Name(title, genre, "caption", way)
    title = titles[0] if re.search(r"[A-Za-z]{4}", titles[0] or "") else None
    headings = captions.headings_of(_lines(page, pyramid, [mesh], captions.read_headings)[0], mesh)
    return _Name(title, next(filter(None, map(_genre_in, headings)), None), "heading", mesh)


def _genre_in(text: str) -> str | None:
    """An id, or the name of a genre that is not offered."""
    names = names_in(text)
    # HullGrams may be played with the tangram set.
    genre = max(names.genres, key=lambda g: (g.id == "hullgrams", g.layout.silhouette), default=None)
    if genre and genre.id == "hullgrams" and (version := _VERSION.search(text)):
        return f"hullgrams-{version[1].lower().replace('lite', '1')}"
    return genre.id if genre else names.other


def _with_listed_pieces(puzzle: Puzzle, page: Page, pyramid: Pyramid, upright: Mesh) -> Puzzle:
    """From a line under the figure such as "Pieces: 5 square. Step: 45", as our own prints have."""
    below = corner_lattice(1, max(upright.width, SPAN))
    below += (min(upright.width - SPAN, 0) / 2, upright.height + LIST_REACH)
    foot = Mesh(upright.to_pixels(below[..., ::-1]))
    lines = _lines(page, pyramid, [foot], partial(captions.read_captions, word_gap=_LIST_GAP))[0]
    near = [
        line
        for line in lines
        if -0.5 - LIST_REACH < line.box[3] < 0 and line.box[0] < foot.width and line.box[2] > 0
    ]
    near.sort(key=lambda line: (round(line.box[3] / _LINE_PITCH), line.box[0]))
    if listed := _LIST.search(" ".join(line.text for line in near)):
        with suppress(InputError):
            step = float(listed[2]) if listed[2] else None
            changed = replace(puzzle, pieces=pieces_in(listed[1]), step=step, flips=not listed[3])
            validate(changed)
            return changed
    return puzzle
