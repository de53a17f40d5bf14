"""Reads a page of pictures: finds its panels, reads its title, and measures what the genre compares."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from solver.clues.kind import Kind, entry_for
from solver.clues.pictures import Cards, Details, Pictures, Repeats, Versions
from solver.genre import Genre
from solver.puzzle.panels import Comparison, Panels
from solver.puzzle.puzzle import Puzzle
from vision import problems
from vision.arrays import Floats
from vision.compare.cards import compare_cards
from vision.compare.details import compare_details
from vision.compare.outlines import Outlines, area_of, find_outlines
from vision.compare.pairs import find_pair
from vision.compare.plane import Spread, in_reading_order, mesh_over, upright
from vision.compare.repeats import compare_repeats
from vision.compare.versions import compare_versions
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh
from vision.reading import GenreSource, PageReading, Reading
from vision.text.names import names_in
from vision.text.page_text import read_text
from vision.text.titles import placed

COMPARERS: dict[type[Kind], tuple[Callable[[Spread], list[Comparison]], int]] = {
    Versions: (compare_versions, 36),
    Repeats: (compare_repeats, 300),
    Details: (compare_details, 31),
    Cards: (compare_cards, 40),
}
"""Each with the most panels that it takes."""
# Like outlines that cover less of the page than this may be only the windows in two unframed pictures.
MIN_COVER = 0.12
MAX_TITLE_WORDS = 12
# A text layer with no more lines than this may be only a scanner's stamps, over a picture of the title.
MOST_STAMPS = 3
UNSURE_WAY_UP = "no title shows which way is up, so the pictures are counted as they stand on the page"


def read_pictures(page: Page, genres: Sequence[Genre], *, forced: bool) -> PageReading | None:
    """None unless one of `genres` is named, by the page's title or, if they are `forced`, by the user."""
    is_typeset = len(page.text) > MOST_STAMPS
    if is_typeset and not forced and not any(_genre_in(line.text, genres) for line in page.text):
        return None
    found = find_outlines(page.picture)
    pair = cache(lambda: find_pair(page.picture, found.frames))
    is_scant = sum(map(area_of, found.panels)) < MIN_COVER * page.picture[..., 0].size

    def guesses() -> Iterator[Sequence[Floats]]:
        """The title is sought round the panels, so a wrong guess at them may hide it."""
        yield found.with_large if is_scant else found.panels
        yield [] if is_scant else found.with_large
        if (is_scant or len(found.panels) == 2) and any(genre.layout.has(Versions) for genre in genres):
            yield pair() or found.panels
        elif is_scant:
            yield found.panels

    titles = (_named(page, mesh_over(shown, page.picture, snug=True), genres) for shown in guesses() if shown)
    named = next(filter(None, titles), None)
    if not (named or forced):
        return None
    genre, title, way_up = named or (genres[0], None, None)
    compare, most = entry_for(genre.layout.surface, COMPARERS)
    pyramid = Pyramid(page.picture)
    for outlines in _arrangements(genre, found, pair, is_scant):
        if 2 <= len(outlines) <= most:
            spread = _spread(pyramid, outlines, way_up, has_large=genre.layout.has(Details))
            if comparisons := compare(spread):
                puzzle = Puzzle(genre.id, (), title, panels=_panels(spread, comparisons))
                advice = () if way_up or len(outlines) == 2 else (UNSURE_WAY_UP,)
                source: GenreSource = "option" if forced else "caption"
                return PageReading((Reading(puzzle, spread.mesh, (genre.id,), source, (), advice=advice),))
    return PageReading((), (str(problems.NoPanels(genre.name, genre.layout.all(Pictures)[0].needs)),))


def _arrangements(
    genre: Genre, found: Outlines, pair: Callable[[], list[Floats]], is_scant: bool
) -> Iterator[Sequence[Floats]]:
    """The sets of outlines that may be the genre's panels, likeliest first."""
    if genre.layout.has(Details):
        yield found.with_large
    elif genre.layout.has(Versions):
        is_pair = is_scant or len(found.panels) <= 2
        yield pair() if is_pair else found.panels
        yield found.panels if is_pair else pair()
    else:
        yield found.panels


def _named(page: Page, mesh: Mesh, genres: Sequence[Genre]) -> tuple[Genre, str, Mesh] | None:
    """With the title, and the mesh turned so that the title is upright."""
    ways = [mesh.turned(quarters) for quarters in range(4)]
    text = read_text(page, Pyramid.in_grey(page.picture), [mesh], ways)
    for way in ways:
        for line in placed(text, way):
            left, top, right, bottom = line.box
            if right - left > bottom - top and (genre := _genre_in(line.text, genres)):
                return genre, line.text, way
    return None


def _genre_in(text: str, genres: Sequence[Genre]) -> Genre | None:
    """The title is often a whole sentence, such as "Can you find 7 differences?"."""
    named = names_in(text.title()).genres if len(text.split()) <= MAX_TITLE_WORDS else ()
    return next((genre for genre in named if genre in genres), None)


def _spread(pyramid: Pyramid, outlines: Sequence[Floats], way_up: Mesh | None, *, has_large: bool) -> Spread:
    mesh = mesh_over(outlines, pyramid.levels[0])
    if way_up:
        rightward = way_up.corners[0, -1] - way_up.corners[0, 0]
        ways = map(mesh.turned, range(4))
        mesh = max(ways, key=lambda way: (way.corners[0, -1] - way.corners[0, 0]) @ rightward)
    standing = [upright(outline, mesh) for outline in outlines]
    count = len(standing) - has_large
    return Spread(pyramid, mesh, [*in_reading_order(standing[:count], mesh), *standing[count:]])


def _panels(spread: Spread, comparisons: Sequence[Comparison]) -> Panels:
    outlines = spread.mesh.from_pixels(np.array(spread.outlines)).round(3).tolist()
    size = spread.mesh.height, spread.mesh.width
    return Panels(size, tuple(tuple(map(tuple, outline)) for outline in outlines), tuple(comparisons))
