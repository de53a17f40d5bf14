"""Decides whether a page is worth searching for empty frames, and which of its other boards then stand."""

from collections.abc import Sequence
from dataclasses import replace

from solver.clues.frames import Frames
from solver.genre import Genre
from vision import problems
from vision.arrange import arranged
from vision.find.search import holds_middle
from vision.input.page import Page
from vision.reading import PageReading, Reading
from vision.text.names import Names, names_in


def names_frames(names: Names) -> bool:
    return any(genre.layout.has(Frames) for genre in names.genres)


def read_with_frames(
    page: Page, genres: Sequence[Genre], boards: Sequence[Reading], *, forced: bool
) -> PageReading | None:
    """None if no puzzle of these genres is on the page. Its frames and pieces may be among `boards`."""
    titles = {board: names_in(board.suspected or "") for board in boards}
    named = [genre for names in titles.values() for genre in names.genres if genre in genres]
    others = [
        board
        for board, names in titles.items()
        if not (
            names_frames(names) or board.is_of_unknown_genre or isinstance(board.problem, problems.CutOff)
        )
    ]
    if others and not named:
        return None
    from vision.read.frames import read_frames

    found = read_frames(page, genres, forced=forced)
    if named and not found:
        # The name was legible over the grid, though not from the plane of all the frames.
        found = [replace(each, genre_source="heading") for each in read_frames(page, named[:1], forced=True)]
    if found:
        apart = (board for board in others if not any(holds_middle(each.mesh, board.mesh) for each in found))
        return arranged([*found, *apart])
    if (named or forced) and not others:
        return PageReading((), (str(problems.NoFrame((named or genres)[0].name)),))
    return None
