"""Finds the genre of a board that neither a name nor its look gives away, such as one of plain numbers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.catalogue import genre_of
from solver.clues.at_ends import AtEnds
from solver.engine.budget import Budget
from solver.genre import Genre
from solver.puzzle.puzzle import Puzzle
from vision import problems
from vision.input.page import Page
from vision.read.ends.readers import STRAY_CLUES
from vision.reading import Reading
from vision.report import with_work
from vision.shortlist import Choice, guesses

# A smaller puzzle, or one with fewer clues, may have one solution by chance.
_LEAST_SIDE, _FEWEST_CLUES = 4, 3
# So many clues fit no wrong genre by chance, even with most of them below this confidence.
_MANY_CLUES, _UNSURE = 16, 0.9


def inferred(
    reading: Reading,
    page: Page,
    choice: Choice,
    genres: Sequence[Genre],
    report: Callable[[Choice], Reading],
    budget: Budget,
) -> Reading:
    """The board under the one genre that gives it one solution, or else `reading`."""
    from solver.engine.inference import try_each

    choices = {
        genre.id: replace(guess, genres=(genre,))
        for guess in guesses(choice, genres)
        if _is_full_reading(guess)
        for genre in guess.genres
    }
    readings = {name: each for name, own in choices.items() if _is_firm(each := report(own))}
    unique, unsettled = try_each([each.puzzle for each in readings.values()], budget)
    match unique:
        case []:
            return reading
        case [(only, result)]:
            found = with_work(readings[only.genre], page, choices[only.genre])
            advice = (_note(only, unsettled), *found.advice)
            return replace(found, advice=advice, proof=(found.puzzle, result))
        case several:
            names = tuple(genre_of(puzzle.genre).name for puzzle, _ in several)
            return replace(reading, problem=problems.Ambiguous(names))


def _note(puzzle: Puzzle, unsettled: Sequence[Puzzle]) -> str:
    reason = "no other genre gives it one solution"
    if unsettled:
        rivals = " or ".join(genre_of(rival.genre).name for rival in unsettled)
        reason = f"that gives it one solution, but time ran out before {rivals} was ruled out"
    return f"no name is printed, so {genre_of(puzzle.genre).name} was inferred: {reason}"


def _is_firm(reading: Reading) -> bool:
    """Among the many genres that are tried, a few garbled clues may fit one by chance."""
    unsure = sum(doubt.confidence < _UNSURE for doubt in reading.doubts)
    clues = len(reading.puzzle.clues) + len(reading.puzzle.outside)
    is_garbled = clues < _MANY_CLUES and unsure > max(_FEWEST_CLUES, clues / 2)
    return not (reading.problem or reading.drawn_on or is_garbled)


def _is_full_reading(choice: Choice) -> bool:
    read = choice.read
    has_clues = read.explained >= _FEWEST_CLUES or read.regions is not None
    has_ends = read.margins.plain > STRAY_CLUES or not read.layout.has(AtEnds)
    return choice.is_sound and min(read.clues.shape) >= _LEAST_SIDE and has_clues and has_ends
