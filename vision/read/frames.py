"""Reads the puzzles that are empty frames, with any loose pieces. Only a name tells their genre."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver.clues.banks import Pieces
from solver.clues.frames import Frames, ManyFrames, TwinFrames
from solver.clues.grids import TWIN_GAP
from solver.genre import Genre
from solver.puzzle.puzzle import EMPTY, OUTSIDE, VOID, Grid, Puzzle
from vision import orient, problems
from vision.arrays import Floats
from vision.find.loose.frames import find_frames, plane_of, printed_in, voids_in
from vision.find.loose.outlines import Ink, Outline, find_outlines
from vision.find.loose.patches import Patch
from vision.find.loose.pieces import find_pieces
from vision.find.loose.sets import frame_sets, pieces_for
from vision.find.ruled.finder import QUICK_PIXELS
from vision.find.ruled.seeds import find_seeds
from vision.flat import box_round
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.read.banks.pieces import glyphs_on, read_pieces
from vision.read.banks.reading import BankReading
from vision.read.banks.surroundings import reading_order
from vision.reading import GenreSource, Reading
from vision.text.names import names_in
from vision.text.naming import names_over
from vision.text.page_text import read_text
from vision.text.titles import CONFIDENT, caption_of

PRINT_LEFT_OUT = "what is printed or written inside the frame was left out"
FIGURE_LEFT_OUT = "a shape as large as the figures could not be divided into cells, and was left out"
_BEST_SEEDS = 12
# A shape within so many cells of a figure, and with such a share of its area, may be another.
_NEAR, _LIKE_AREA = 6, (0.5, 2)


@dataclass(frozen=True, eq=False)
class _Sheet:
    pyramid: Pyramid
    ink: Ink
    frames: list[Patch]
    others: list[Outline]
    text: Sequence[TextLine] = ()


def read_frames(page: Page, genres: Sequence[Genre], *, forced: bool) -> list[Reading]:
    """Nothing, unless the page has frames and one of `genres` is named."""
    sheet = _found(page)
    if sheet is None or not (sheet := _upright(page, sheet, forced)):
        return []
    named: dict[str, list[Patch]] = {}
    for frame, names in zip(
        sheet.frames, names_over([f.mesh for f in sheet.frames], sheet.text), strict=True
    ):
        if own := [genre for genre in (names.among(genres) if forced else names).genres if genre in genres]:
            named.setdefault(own[0].id, []).append(frame)
    puzzles = [
        (genre, frames)
        for genre in genres
        for surface in genre.layout.all(Frames) * (genre.id in named)
        for frames in frame_sets(surface, named[genre.id])
    ]
    banked = [frames for genre, frames in puzzles if genre.layout.has(Pieces)]
    banks = iter(pieces_for(banked, sheet.others, sheet.ink) if banked else ())
    return [
        _reading(sheet, genre, frames, next(banks) if genre.layout.has(Pieces) else [], forced)
        for genre, frames in puzzles
    ]


def _found(page: Page) -> _Sheet | None:
    pyramid = Pyramid.in_grey(page.picture)
    seeds = find_seeds(pyramid, [n for n, grey in enumerate(pyramid.levels) if grey.size <= 2 * QUICK_PIXELS])
    if not seeds:
        return None
    ink = Ink.of(pyramid, float(np.median([seed.size for seed in seeds[:_BEST_SEEDS]])))
    outlines = find_outlines(ink)
    frames = find_frames(pyramid, ink, outlines, seeds)
    # The table round a sheet has outlines too, which run off the picture.
    inside = (outline for outline in outlines if pyramid.holds(outline.points, 2 / ink.scale).all())
    others = [outline for outline in inside if all(outline is not frame.outline for frame in frames)]
    return _Sheet(pyramid, ink, frames, others) if frames else None


def _upright(page: Page, sheet: _Sheet, forced: bool) -> _Sheet | None:
    """With its text. None for a lone frame, which is not worth reading the text for."""
    plane, (pieces,) = plane_of(sheet.frames), pieces_for([sheet.frames], sheet.others, sheet.ink)
    if len(sheet.frames) + len(pieces) < 2 and not forced:
        return None
    odds = np.array([orient.SURE_ODDS + 2 if page.text else 1, 0, 0, 0], float)
    if pieces:
        odds += orient.odds_from_glyphs(glyphs_on(sheet.pyramid, pieces))
    ways = orient.open_ways(odds)
    boards = [patch.mesh for patch in (*sheet.frames, *pieces)]
    text = read_text(page, sheet.pyramid, boards, [plane.turned(way) for way in ways])
    way = int(np.argmax(odds + orient.odds_from_text(plane, text) * (len(ways) > 1)))
    return replace(sheet, frames=[frame.turned(way) for frame in sheet.frames], text=text)


def _in_rows(patches: Sequence[Patch], plane: Mesh) -> list[list[Patch]]:
    boxes = np.array([box_round(plane.from_pixels(patch.outline.points)[:, ::-1]) for patch in patches])
    return [[patches[index] for index in row] for row in reading_order(boxes)]


def _joined(sheet: _Sheet, rows: Sequence[Sequence[Patch]]) -> tuple[Grid, Mesh]:
    """The frames in one grid, evenly spaced however they are printed."""
    windows, top = {}, 0
    for row in rows:
        left = 0
        for frame in row:
            windows[frame] = slice(top, top + frame.mesh.height), slice(left, left + frame.mesh.width)
            left += frame.mesh.width + TWIN_GAP
        top += max(frame.mesh.height for frame in row) + TWIN_GAP
    height, width = (max(window[axis].stop for window in windows.values()) for axis in (0, 1))
    tokens, corners = np.full((height, width), OUTSIDE), np.full((height + 1, width + 1, 2), np.nan)
    for frame, (down, across) in windows.items():
        tokens[down, across][frame.cells] = np.where(voids_in(frame, sheet.ink), VOID, EMPTY)
        corners[down.start : down.stop + 1, across.start : across.stop + 1] = frame.mesh.corners
    return tuple(map(tuple, tokens.tolist())), Mesh(_filled_in(corners))


def _filled_in(corners: Floats) -> Floats:
    """Nothing is drawn between the frames, so a flat fit will do there."""
    lattice, known = corner_lattice(len(corners) - 1, corners.shape[1] - 1), ~np.isnan(corners[..., 0])
    places = np.dstack([lattice, np.ones(known.shape)])
    return np.where(known[..., None], corners, places @ np.linalg.lstsq(places[known], corners[known])[0])


def _reading(sheet: _Sheet, genre: Genre, frames: list[Patch], pieces: list[Patch], forced: bool) -> Reading:
    layout, plane = genre.layout, plane_of(frames)
    # Blur may hide the rules of a figure. Its outline then gives its cells, as that of a piece does.
    like = [o for o in sheet.others if layout.has(ManyFrames) and _is_like(o, frames, plane, sheet.ink)]
    more = [p for o in like for p in find_pieces(sheet.ink, [o], frames[:1]) if p.count == frames[0].count]
    frames = [*frames, *more]
    rows = _in_rows(frames, plane_of(frames))
    grid, mesh = _joined(sheet, rows if layout.has(ManyFrames) else [[f for row in rows for f in row]])
    pieces = [piece for row in _in_rows(pieces, plane) for piece in row] if pieces else []
    bank = layout.find(Pieces)
    listed = read_pieces(bank, sheet.pyramid, sheet.ink, pieces) if bank else BankReading()
    caption = caption_of(sheet.text, plane)
    is_captioned = caption is not None and genre in names_in(caption.text).genres
    source: GenreSource = "option" if forced else "caption" if is_captioned else "heading"
    title = caption.text if caption and (caption.confidence > CONFIDENT or is_captioned) else None
    puzzle = Puzzle(genre.id, grid, title, banks=listed.banks)
    has_print = sum(printed_in(frame, sheet.ink).sum() for frame in frames) > len(puzzle.board.voids)
    reason = _misfit(genre, puzzle, frames, pieces)
    return Reading(
        puzzle,
        mesh,
        (genre.id,),
        source,
        tuple((1.0,) * len(row) for row in grid),
        listed.doubts,
        problem=problems.Misfit(genre.name, reason) if reason else None,
        advice=(PRINT_LEFT_OUT,) * bool(has_print) + (FIGURE_LEFT_OUT,) * (len(more) < len(like)),
    )


def _is_like(outline: Outline, figures: Sequence[Patch], plane: Mesh, ink: Ink) -> bool:
    """A strip of the table may be as large, but is dark."""
    if min(outline.distance(figure.outline) for figure in figures) > _NEAR * plane.cell_size:
        return False
    patch = Patch.inside(outline, plane.padded(2 * _NEAR))
    if patch is None or voids_in(patch, ink).mean() > 0.5:
        return False
    return _LIKE_AREA[0] < patch.count / figures[0].count < _LIKE_AREA[1]


def _misfit(genre: Genre, puzzle: Puzzle, frames: Sequence[Patch], pieces: Sequence[Patch]) -> str | None:
    """What was found does not add up, which is likelier the fault of the picture than of the puzzle."""
    layout, board = genre.layout, puzzle.board
    if max(board.height, board.width) > layout.max_size:
        return f"it is {board.height}x{board.width}, and the limit is {layout.max_size}x{layout.max_size}"
    if len(frames) == 1 and layout.has(TwinFrames, ManyFrames):
        return "it needs more than one frame of this size, and no other was found"
    if layout.has(ManyFrames) and len(counts := {frame.count for frame in frames}) > 1:
        return f"the figures that were found have from {min(counts)} to {max(counts)} cells"
    if layout.has(Pieces) and (count := sum(piece.count for piece in pieces)) != len(board.cells):
        found = f"the pieces that were found have {count} cells" if pieces else "no pieces were found"
        return f"there are {len(board.cells)} cells to fill, but {found}"
    return None
