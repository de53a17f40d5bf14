"""Crossword Pieces: rebuild two crosswords from their mixed pieces, so that both hold the same words."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from string import ascii_uppercase

from solver.checks.loose_pieces import carried, laid, misfit
from solver.checks.rooms import without_border
from solver.clues.banks import Pieces
from solver.clues.frames import TwinFrames, frames_of
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.genres.crossword_pieces.same_words import same_words
from solver.genres.crossword_pieces.swapping import either_way_round, in_order
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import VOID, Puzzle
from solver.rules import loose_pieces
from solver.rules.slots import stretches

RULES = {
    "pieces": loose_pieces.RULE.replace("the frame", "one of the two frames"),
    "words": "Both crosswords hold the same words.",
}
PIECES = Pieces("pieces", carrying=(*ascii_uppercase, VOID), full=True)
MOST_CELLS = 100
"""Of one frame. The model grows with the square of this."""


def impossible(puzzle: Puzzle) -> Broken | None:
    if len(frames := frames_of(puzzle)) != 2:
        return Broken("pieces", (), f"There must be two frames with - between them, not {len(frames)}.")
    return misfit(puzzle, PIECES)


def validate(puzzle: Puzzle) -> None:
    if (cells := max(map(len, frames_of(puzzle)))) > MOST_CELLS:
        raise InputError(f"a frame has {cells} cells; the limit for Crossword Pieces is {MOST_CELLS}")


def build(puzzle: Puzzle, model: Model) -> None:
    held = loose_pieces.lay_pieces(model, puzzle, PIECES)
    same_words(model.rule("words"), held, *frames_of(puzzle))
    if not model.explaining:
        either_way_round(model, held)


def _words(puzzle: Puzzle, held: Mapping[Cell, str], frame: frozenset[Cell]) -> list[tuple[str, list[Cell]]]:
    """Those whose cells are all known, and the cells beyond their ends too."""
    board = replace(puzzle.board, cells=frozenset(cell for cell in frame if held.get(cell) != VOID))
    runs = (run for _, run in stretches(board) if len(run) > 1 and held.keys() >= set(run))
    return [("".join(held[cell] for cell in run), run) for run in runs]


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    held, broken = laid(puzzle, PIECES, marks)
    frames = frames_of(puzzle)
    for own, other in (frames, frames[::-1]) if len(frames) == 2 else ():
        words = _words(puzzle, held, own)
        spare = Counter(word for word, _ in words) - Counter(word for word, _ in _words(puzzle, held, other))
        for word, cells in words if other <= held.keys() else ():
            if word in spare:
                broken.append(
                    Broken("words", tuple(cells), f"The other crossword has no {word} to match this one.")
                )
    return broken


GENRES = (
    Genre(
        id="crossword-pieces",
        name="Crossword Pieces",
        section="Words",
        printed_as=("crossword pieces",),
        layout=Layout(TwinFrames(max_size=26), PIECES, marks=("written", "shaded", "walls")),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(noun="black cell", shaded="black", unshaded="not black"),
        assumptions=(
            "A word is any run of two or more letters, across or down. Both crosswords have it as often.",
            "Swapping the two crosswords gives the same answer. The joints between pieces need not be drawn.",
        ),
        writable=lambda puzzle: sorted(carried(puzzle, PIECES).keys() - {VOID}) or ascii_uppercase,
        essence=in_order,
        optional_marks=("wall",),
        validate=validate,
        impossible=impossible,
        tidy=without_border,
    ),
)
