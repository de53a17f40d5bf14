"""Fragments: fill the frame with black and white pieces, so that each colour makes one area."""

from solver.checks.cells import cut_off
from solver.checks.loose_pieces import carried, laid, misfit, without_joints
from solver.checks.rooms import without_border
from solver.clues.banks import Pieces
from solver.clues.frames import Frames
from solver.clues.layout import Layout
from solver.engine.model import FALSE, Model
from solver.engine.results import Broken
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.puzzle.crosses import CROSS_SIGNS
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import EMPTY, VOID, Puzzle
from solver.rules import loose_pieces
from solver.rules.connected import all_connected_of_size

RULES = {
    "pieces": loose_pieces.RULE,
    "areas": "The black cells make one connected area, and so do the white cells.",
}
PIECES = Pieces("pieces", carrying=(VOID,))


def build(puzzle: Puzzle, model: Model) -> None:
    board, held = puzzle.board, loose_pieces.lay_pieces(model, puzzle, PIECES)
    black = {cell: tokens.get(VOID, FALSE) for cell, tokens in held.items()}
    white = {cell: ~literal for cell, literal in black.items()}
    for token, colour in ((VOID, black), (EMPTY, white)):
        all_connected_of_size(model.rule("areas"), board, colour, carried(puzzle, PIECES)[token])
        # In a 2x2 chequer, the way round from one black cell to the other would part the white ones.
        for a, b, c, d in board.windows:
            model.rule("areas", at=(a, b, c, d)).any_of([colour[b], colour[c]], colour[a], colour[d])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    held, broken = laid(puzzle, PIECES, marks)
    for token, name in ((VOID, "black"), (EMPTY, "white")) if held.keys() == puzzle.board.cells else ():
        if apart := cut_off(puzzle.board, (cell for cell in held if held[cell] == token)):
            broken.append(Broken("areas", apart, f"These {name} cells are cut off from the others."))
    return broken


GENRES = (
    Genre(
        id="fragments",
        name="Fragments",
        section="Dissections",
        printed_as=("fragments",),
        layout=Layout(Frames(max_size=14), PIECES, marks=("shaded", "walls")),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(noun="black cell", shaded="black", unshaded="white"),
        assumptions=(
            "Cells are connected by their sides, and not by their corners.",
            "The answer is the colours. The joints between pieces need not be drawn.",
        ),
        essence=without_joints,
        optional_marks=("wall",),
        crosses=lambda puzzle: CROSS_SIGNS,
        impossible=lambda puzzle: misfit(puzzle, PIECES),
        tidy=without_border,
    ),
)
