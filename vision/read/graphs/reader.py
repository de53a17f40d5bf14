"""Finds the drawn graphs on a page, and reads those whose genre is named."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solver.clues.graphs import NameBoxes, Patches, Pegs
from solver.clues.validate import validate
from solver.errors import InputError
from solver.genre import Genre
from vision import problems
from vision.find.graphs.nodes import find_sketch, level_angle
from vision.find.graphs.quilts import find_quilt
from vision.input.lighting import is_print
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.read.graphs.boxes import read_boxes
from vision.read.graphs.drawn import Drawn, frame_round
from vision.read.graphs.patches import read_quilt
from vision.read.graphs.pegs import read_pegs
from vision.read.graphs.titles import Naming, named_in_print
from vision.reading import Reading

AS_SHOWN = "no caption shows which way is up, so left and right were taken to be those of the picture"
_CELLS_TO_A_PATCH = 2.5
# Patches that differ less than this in red, green and blue are the cells of some other board.
_FAINTEST_COLOURS = 0.2


Namer = Callable[[Mesh, Sequence[Genre]], Naming | None]


def read_graphs(page: Page, genres: Sequence[Genre], *, forced: bool) -> list[Reading]:
    """No graph is known by its look, so its lines are followed only once a title or the user names it."""
    pyramid = Pyramid.in_grey(page.picture)

    def named(frame: Mesh, among: Sequence[Genre]) -> Naming | None:
        naming = named_in_print(page, pyramid, frame, among)
        if forced:
            return replace(naming, source="option") if naming else Naming(among[0], "option")
        return naming

    return list(_sketches(pyramid, genres, named)) or list(_quilts(page, genres, named))


def _sketches(pyramid: Pyramid, genres: Sequence[Genre], named: Namer) -> Iterator[Reading]:
    genres = [genre for genre in genres if genre.layout.has(Pegs, NameBoxes)]
    if not genres or (sketch := find_sketch(pyramid)) is None:
        return
    level = complex(np.exp(1j * level_angle(sketch)))
    ways = [level * 1j**quarters for quarters in range(4)]
    frame = frame_round(sketch, sketch.centres if sketch.has_boxes else sketch.circles, level)
    genres = [genre for genre in genres if sketch.has_boxes or genre.layout.has(Pegs)]
    if not genres or (naming := named(frame, genres)) is None:
        return
    genre, ways = naming.genre, ways if naming.quarters is None else [ways[naming.quarters]]
    if genre.layout.has(Pegs):
        yield from (_reading(drawn, naming) for drawn in read_pegs(genre.id, sketch, ways))
    else:
        yield _reading(read_boxes(genre.id, genre.layout.banks[0].key, pyramid, sketch, ways), naming)


def _quilts(page: Page, genres: Sequence[Genre], named: Namer) -> Iterator[Reading]:
    genres = [genre for genre in genres if genre.layout.has(Patches)]
    if not genres or (quilt := find_quilt(page.picture, is_clean := is_print(page.picture))) is None:
        return
    if np.ptp(np.quantile(quilt.colours, (0.1, 0.9), axis=0), axis=0).max() < _FAINTEST_COLOURS:
        return
    frame = quilt.frame(_CELLS_TO_A_PATCH)
    if naming := named(frame, genres):
        quarters = naming.quarters or 0
        with suppress(InputError):
            drawn = read_quilt(naming.genre.id, quilt, frame.turned(quarters), quarters, is_clean)
            yield replace(_reading(drawn, naming), advice=(AS_SHOWN,) * (naming.quarters is None))


def _reading(drawn: Drawn, naming: Naming) -> Reading:
    puzzle, misfit = replace(drawn.puzzle, title=naming.title), drawn.misfit
    try:
        validate(puzzle)
    except InputError as fault:
        misfit = misfit or str(fault)
    if drawn.is_filled_in:
        misfit = "it is filled in already, and work on a graph is not read"
    unsure = {doubt.cell: doubt.confidence for doubt in drawn.doubts}
    rows, columns = range(puzzle.board.height), range(puzzle.board.width)
    confidence = tuple(tuple(unsure.get((row, column), 1.0) for column in columns) for row in rows)
    problem = problems.Misfit(naming.genre.name, misfit) if misfit else None
    return Reading(
        puzzle, drawn.mesh, (puzzle.genre,), naming.source, confidence, drawn.doubts, problem=problem
    )
