"""Settles each board's genres by what is printed above it, and failing that by its layout."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from solver.genre import Genre
from solver.puzzle.symbols import SHAPES
from vision.input.page import Page, TextLine
from vision.input.pyramid import Pyramid
from vision.looking import SeenBoard, is_possible, is_puzzle
from vision.mesh import Mesh, corner_lattice
from vision.reading import GenreSource
from vision.text import captions
from vision.text.names import Names, likeness, names_in

# Layouts that score within this of the best are left for the solver to choose among.
CLOSE_SCORE = 2.5
# A printed name outweighs this much of the score of a layout of another family.
NAME_WORTH = 25.0
# A caption more like a name than this hints at it. The caption of another board counts for less.
HALF_READ, NEIGHBOUR_WORTH = 0.5, 0.6
# Spots and arrows may pass for ships and their counts, but not for this many.
PLAIN_TEXT = 8
SHALLOW_ROWS, DEEP_ROWS = 4, 13
# With no board to measure by, a page is taken to be this many cells wide, with its heading in these.
_CELLS_TO_A_PAGE, _HEAD_CELLS = 20, 10


@dataclass(frozen=True)
class Naming:
    title: str | None
    genres: tuple[Genre, ...]
    source: GenreSource
    other: str | None = None
    """The printed name of the board's genre, which is not offered."""
    suspect: str | None = None
    """Printed words that may name another genre than `genres`."""

    @property
    def is_settled(self) -> bool:
        return self.other is not None or (
            self.source != "layout" and len({g.layout for g in self.genres}) == 1 == len(self.genres)
        )


def name_boards(
    page: Page,
    pyramid: Pyramid,
    boards: Sequence[SeenBoard],
    genres: Sequence[Genre],
    forced: bool,
    may_turn: bool = True,
) -> list[tuple[SeenBoard, Naming]]:
    """A board comes back turned if its name was found on another side."""
    meshes = [board.caption_mesh for board in boards]

    def lines_above(
        read: Callable[[Pyramid, Sequence[Mesh]], list[list[TextLine]]], chosen: Sequence[int]
    ) -> list[list[TextLine]]:
        layer = {index: captions.placed(page.text, meshes[index]) for index in chosen}
        # A text layer may hold only a page number or a scanner's stamp, over a picture of the real text.
        unread = [index for index in chosen if not any(line.box[3] < 0 for line in layer[index])]
        layer.update(zip(unread, read(pyramid, [meshes[index] for index in unread]), strict=True))
        return [layer[index] for index in chosen]

    namings = []
    everything = range(len(boards))
    for board, mesh, lines in zip(
        boards, meshes, lines_above(captions.read_captions, everything), strict=True
    ):
        title = captions.caption_of(lines, mesh)
        by_layout = Naming(title, _likely(board, genres), "layout")
        namings.append(_named(by_layout, board, names_in(title or ""), genres, "caption"))

    # Reading the rest of a page takes far longer than a caption, so it is done only where it can decide.
    unsettled = [i for i in everything if not namings[i].is_settled and not (forced and len(genres) == 1)]
    on_page = Names()
    for index, lines in zip(unsettled, lines_above(captions.read_headings, unsettled), strict=True):
        headings = [names_in(text) for text in captions.headings_of(lines, meshes[index])]
        nearest = next((names for names in headings if _bears_on(namings[index], boards[index], names)), None)
        on_page = on_page or nearest or on_page
        unknown = next((names for names in headings if names.unknown and not names), Names())
        namings[index] = _named(namings[index], boards[index], nearest or unknown, genres, "heading")
    # A board that is no puzzle of ours may be taken to lie any way round, with no heading above it.
    if not on_page and any(page.text or not boards[index].upright for index in unsettled):
        on_page = Names(other=other_genre_on(page, pyramid))
    # The heading of a page may be legible from one board and not from the next.
    for index in unsettled:
        if on_page and namings[index].source == "layout" and not namings[index].other:
            namings[index] = _named(namings[index], boards[index], on_page, genres, "heading")

    # A board that is plainly like its named neighbours needs no name of its own.
    told = {n.genres[0].family for n in namings if n.source != "layout" and n.genres[0].known_by_layout}
    named = [
        (
            may_turn
            and _is_open(naming)
            and not (board.best.distinctive and naming.genres[0].family in told)
            and _by_any_side(pyramid, board, genres)
        )
        or (board, naming)
        for board, naming in zip(boards, namings, strict=True)
    ]
    namings = [naming for _, naming in named]
    return [(board, _ranked(_as_chosen(n, genres) if forced else n, namings)) for board, n in named]


def _is_open(naming: Naming) -> bool:
    """A heading that was read from another grid says nothing of which way up this one stands."""
    is_borrowed = naming.source == "heading" and not naming.genres[0].known_by_layout
    return not naming.other and (naming.source == "layout" or is_borrowed)


def title_over(page: Page, pyramid: Pyramid, mesh: Mesh) -> str | None:
    layer = captions.caption_of(captions.placed(page.text, mesh), mesh)
    return layer or captions.caption_of(captions.read_captions(pyramid, [mesh])[0], mesh)


def _by_any_side(
    pyramid: Pyramid, board: SeenBoard, genres: Sequence[Genre]
) -> tuple[SeenBoard, Naming] | None:
    """Circles and blank cells do not show which way is up, so the name may stand on any side."""
    rare = [genre for genre in genres if not genre.known_by_layout and not genre.layout.hexagonal]
    tokens = [token for row in (*board.best.grid, board.best.outside.values()) for token in row]
    written = sum(token.isalnum() or token in SHAPES for token in tokens)
    is_plain = board.is_beyond_doubt and board.upright and written >= PLAIN_TEXT
    if not rare or board.evidence is None or is_plain:
        return None
    # The letters of a caption may have added a row to the ragged outline.
    frames = {mesh.corners.shape: mesh for mesh in (board.evidence.rectangle, board.evidence.sighting.mesh)}
    sides = [(quarters, mesh.turned(quarters)) for mesh in frames.values() for quarters in range(4)]
    for rows in (SHALLOW_ROWS, DEEP_ROWS):
        read = captions.read_beyond_clues(pyramid, [side for _, side in sides], rows)
        for (quarters, side), lines in zip(sides, read, strict=True):
            for title in captions.headings_of(lines, side):
                names = names_in(title)
                if named := [genre for genre in names.genres if genre in rare]:
                    turned = SeenBoard.of(board.evidence.turned(quarters), [g.layout for g in named], True)
                    return turned, Naming(title, _likely(turned, named), "caption", suspect=names.unknown)
        # Several lines close to a side may be stacks of clues, with the name beyond them.
        sides = [side for side, lines in zip(sides, read, strict=True) if len(lines) > 1][-4:]
    return None


def _likely(board: SeenBoard, genres: Sequence[Genre]) -> tuple[Genre, ...]:
    best = board.best
    close = [
        layout
        for layout, fit in board.fits.items()
        if fit is best or (fit.score > best.score - CLOSE_SCORE and is_puzzle(fit) and not fit.misfit)
    ]
    # Candidates share one reading, so they must have the same things printed round them.
    alike = [
        genre
        for genre in genres
        if genre.layout in close
        and (genre.layout.margins, genre.layout.banks) == (best.layout.margins, best.layout.banks)
    ]
    return tuple([genre for genre in alike if genre.known_by_layout] or alike)


def _allowed(board: SeenBoard, named: Sequence[Genre]) -> tuple[Genre, ...]:
    """Those of the named genres that the print bears out."""
    best = board.best

    def bears_out(genre: Genre) -> bool:
        fit = board.fit(genre.layout)
        if fit is None or not is_possible(fit):
            return False
        if (genre.layout.surface, genre.layout.symbols) == (best.layout.surface, best.layout.symbols):
            return fit.score > best.score - CLOSE_SCORE
        return not best.distinctive or fit.score > best.score - NAME_WORTH

    return tuple(filter(bears_out, named))


def _bears_on(naming: Naming, board: SeenBoard, names: Names) -> bool:
    if naming.source != "layout":
        return bool(set(names.genres) & set(naming.genres))
    return bool(names.other or _is_rare(names) or _allowed(board, names.genres))


def _is_rare(names: Names) -> bool:
    return bool(names.genres) and not any(genre.known_by_layout for genre in names.genres)


def _named(
    naming: Naming, board: SeenBoard, names: Names, asked: Sequence[Genre], source: GenreSource
) -> Naming:
    if names.other:
        # A heading may be that of the puzzle next to this one, as in a newspaper.
        is_sure = names.is_variant or source == "caption" or not board.is_beyond_doubt
        return replace(naming, other=names.other) if is_sure else replace(naming, suspect=names.other)
    among = asked if naming.source == "layout" else naming.genres
    if named := _allowed(board, [genre for genre in names.genres if genre in among]):
        return replace(naming, genres=named, source=source, suspect=names.unknown)
    if _is_rare(names) and (first := names.genres[0]) in among:
        # Even where the print does not bear the name out, the board must not be solved as what it resembles.
        if source == "heading" and board.is_beyond_doubt:
            return replace(naming, suspect=first.name)
        return replace(naming, genres=(first,), source=source) if board.fit(first.layout) else naming
    if naming.source == "layout" and not names and source == "heading":
        return replace(naming, suspect=names.unknown)
    return naming


def other_genre_on(page: Page, pyramid: Pyramid) -> str | None:
    """The name of a genre that is not offered, if one heads a page that stands upright."""
    cell = pyramid.width / _CELLS_TO_A_PAGE
    foot = Mesh(
        (corner_lattice(1, _CELLS_TO_A_PAGE) + 0.5) * cell + (0, min(pyramid.height, _HEAD_CELLS * cell))
    )
    lines = captions.placed(page.text, foot) or captions.read_headings(pyramid, [foot])[0]
    named = [names for text in captions.headings_of(lines, foot) if (names := names_in(text))]
    # A list of contents names many.
    return named[0].other if len({names.other for names in named}) == 1 else None


def _as_chosen(naming: Naming, genres: Sequence[Genre]) -> Naming:
    source = "option" if len(genres) == 1 or naming.source == "layout" else naming.source
    return replace(naming, source=source, other=None, suspect=None)


def _ranked(naming: Naming, on_page: Sequence[Naming]) -> Naming:
    """A half-read caption and the captions beside it prove nothing, but say what to prefer in a tie."""

    def preference(genre: Genre) -> float:
        beside = max(_hint(other, genre) for other in on_page)
        return _hint(naming, genre) + NEIGHBOUR_WORTH * beside - bool(genre.loosens)

    return replace(naming, genres=tuple(sorted(naming.genres, key=preference, reverse=True)))


def _hint(naming: Naming, genre: Genre) -> float:
    if naming.genres == (genre,):
        return 1.0
    alike = likeness(naming.title or "", genre.printed_as)
    return alike if alike > HALF_READ else 0.0
