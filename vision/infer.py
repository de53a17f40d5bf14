"""Finds the genre of a board that neither a name nor its look gives away, such as one of plain numbers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.catalogue import genre_of
from solver.clues.at_ends import AtEnds
from solver.genre import Genre
from vision import problems
from vision.read.ends.readers import STRAY_CLUES
from vision.reading import Reading
from vision.shortlist import Choice, guesses

# A smaller puzzle, or one with fewer clues, may have one solution by chance.
_LEAST_SIDE, _FEWEST_CLUES = 4, 3


def inferred(
    reading: Reading, choice: Choice, genres: Sequence[Genre], report: Callable[[Choice], Reading]
) -> Reading:
    """The board under the one genre that gives it one solution, or else `reading`."""
    from solver.engine.inference import with_one_solution

    readings = {
        genre.id: each
        for guess in guesses(choice, genres)
        if _is_full_reading(guess)
        for genre in guess.genres
        if not (each := report(replace(guess, genres=(genre,)))).problem and not each.drawn_on
    }
    match with_one_solution([each.puzzle for each in readings.values()]):
        case []:
            return reading
        case [only]:
            found, name = readings[only.genre], genre_of(only.genre).name
            note = f"no name is printed, so {name} was inferred: no other genre gives it one solution"
            return replace(found, advice=(note, *found.advice))
        case several:
            return replace(
                reading, problem=problems.Ambiguous(tuple(genre_of(p.genre).name for p in several))
            )


def _is_full_reading(choice: Choice) -> bool:
    read = choice.read
    has_clues = read.explained >= _FEWEST_CLUES or read.regions is not None
    has_ends = read.margins.plain > STRAY_CLUES or not read.layout.has(AtEnds)
    return choice.is_sound and min(read.clues.shape) >= _LEAST_SIDE and has_clues and has_ends
