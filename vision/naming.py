"""Narrows each board's genres by what is printed above it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from solver.genre import Genre
from vision.mesh import Mesh
from vision.page import Page, TextLine
from vision.pyramid import Pyramid
from vision.readers import captions
from vision.reading import GenreSource


@dataclass(frozen=True)
class Naming:
    title: str | None
    genres: tuple[Genre, ...]
    source: GenreSource


def name_boards(
    page: Page, pyramid: Pyramid, meshes: Sequence[Mesh], possible: Sequence[Sequence[Genre]]
) -> list[Naming]:
    """`possible` has, for each board, the genres that its cells allow."""

    def lines_above(
        read: Callable[[Pyramid, Sequence[Mesh]], list[list[TextLine]]], boards: Sequence[int]
    ) -> list[list[TextLine]]:
        layer = {board: captions.placed(page.text, meshes[board]) for board in boards}
        # A text layer may hold only a page number or a scanner's stamp, over a picture of the real text.
        unread = [board for board in boards if not any(line.box[3] < 0 for line in layer[board])]
        layer.update(zip(unread, read(pyramid, [meshes[board] for board in unread]), strict=True))
        return [layer[board] for board in boards]

    namings = []
    everything = range(len(meshes))
    for mesh, genres, lines in zip(
        meshes, possible, lines_above(captions.read_captions, everything), strict=True
    ):
        title = captions.caption_of(lines, mesh)
        named = captions.genres_in(title or "", genres)
        namings.append(Naming(title, tuple(named or genres), "caption" if named else "layout"))

    # Reading the rest of a page takes far longer than a caption, so it is done only where it can decide.
    open_boards = [board for board in everything if len(namings[board].genres) > 1]
    for board, lines in zip(open_boards, lines_above(captions.read_headings, open_boards), strict=True):
        headings = captions.headings_of(lines, meshes[board])
        named = next(filter(None, (captions.genres_in(text, namings[board].genres) for text in headings)), [])
        if named:
            namings[board] = replace(namings[board], genres=tuple(named), source="heading")

    # A half-read caption and the captions beside it prove nothing, but say which genre to prefer in a tie.
    named_here = {naming.genres[0].id for naming in namings if len(naming.genres) == 1}
    for board in open_boards:
        naming = namings[board]
        hints = {g.id: captions.likeness(naming.title or "", g.printed_as) for g in naming.genres}
        ranked = sorted(
            naming.genres, key=lambda g: -(hints[g.id] * (hints[g.id] > 0.5) + 0.6 * (g.id in named_here))
        )
        namings[board] = replace(naming, genres=tuple(ranked))
    return namings
