"""What the titles of a page say of each board."""

from collections.abc import Sequence
from dataclasses import replace

from solver.catalogue import genres_named
from vision.input.page import TextLine
from vision.mesh import Mesh
from vision.text.names import Names, names_in
from vision.text.titles import CONFIDENT, caption_of, headings_of


def names_over(frames: Sequence[Mesh], text: Sequence[TextLine]) -> list[Names]:
    """For each upright board. The heading of a page may stand above some of its boards only."""
    captions = [line.text if (line := caption_of(text, frame)) else None for frame in frames]
    found = [
        _names(headings_of(text, frame), own, captions) for frame, own in zip(frames, captions, strict=True)
    ]
    on_page = next(filter(None, found), Names())
    return [names or _borrowed(on_page) for names in found]


def _names(headings: Sequence[TextLine], own: str | None, captions: Sequence[str | None]) -> Names:
    """The nearest title that names anything decides. One further up may say which variant is meant."""
    chosen = Names()
    for line in headings:
        names = replace(names_in(line.text), is_caption=line.text == own)
        if line.confidence < CONFIDENT:
            names = replace(names, unknown=None, other=names.other if names.is_variant else None)
        if line.text in captions and line.text != own:
            names = _borrowed(names)
        if not chosen:
            chosen = names
        elif len(chosen.genres) > 1 and (both := [genre for genre in names.genres if genre in chosen.genres]):
            chosen = replace(chosen, genres=tuple(both)) if line.text not in captions else chosen
    return chosen


def _borrowed(names: Names) -> Names:
    """Another board's name gives the family, and only says which variant to prefer."""
    family = (variant for genre in names.genres for variant in (genre, *genres_named(genre.family)))
    return replace(names, genres=tuple(dict.fromkeys(family)), is_caption=False, is_borrowed=True)


def names_on(page: Mesh, text: Sequence[TextLine]) -> Names:
    """With no board: what the headings of a page name, if they agree. A list of contents names many."""
    named = [
        names
        for line in headings_of(text, page)
        if line.confidence > CONFIDENT and (names := names_in(line.text))
    ]
    return named[0] if len({names.other for names in named}) == 1 else Names()
