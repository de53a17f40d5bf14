"""A board covered with the unturned pieces of a bank. The answer is what they bring to each cell."""

from collections import Counter, defaultdict

from solver.clues.banks import Pieces
from solver.engine.model import FALSE, Lit, Model
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.loose_pieces import piece_cells, places_for
from solver.puzzle.places import Entry
from solver.puzzle.puzzle import EMPTY, VOID, Puzzle
from solver.rules.tiles import Piece, walls_between

Held = dict[Cell, dict[str, Lit]]
"""For each cell, a literal for each token that a piece may bring to it."""

RULE = "Slide every piece into the frame, with no gap or overlap. Do not turn or mirror the pieces."


def lay_pieces(model: Model, puzzle: Puzzle, bank: Pieces) -> Held:
    """Under the rule `pieces`. Equal pieces share their places, so swapping them changes nothing."""
    board, entries = puzzle.board, puzzle.banks.get(bank.key, ())
    bringing: dict[Cell, dict[str, list[Lit]]] = {cell: defaultdict(list) for cell in sorted(board.cells)}
    lying: dict[Piece, list[Lit]] = defaultdict(list)
    for entry, copies in Counter(entries).items():
        places = [(place, model.new()) for place in places_for(piece_cells(entry), board.cells)]
        rule = model.clue("pieces", Entry(bank.key, entries.index(entry)))
        rule.exactly(copies, [literal for _, literal in places])
        for place, literal in places:
            lying[tuple(place)].append(literal)
            for cell, token in place.items():
                bringing[cell][token].append(literal)
    held: Held = {}
    for cell, tokens in bringing.items():
        rule = model.rule("pieces", at=[cell])
        held[cell] = {token: rule.one_of(literals) for token, literals in sorted(tokens.items())}
        rule.exactly(1, held[cell].values())
        for token, literal in held[cell].items():
            if token != EMPTY:
                model.mark(atom_of(cell, token), literal)
    # The joints are drawn, but two ways to make one picture are one answer.
    pieces = {piece: model.define.one_of(literals) for piece, literals in lying.items()}
    walls = walls_between(model, board, pieces)
    model.marks |= {Atom("wall", side): literal for side, literal in walls.items() if literal != FALSE}
    return held


def atom_of(cell: Cell, token: str) -> Atom:
    return Atom("shaded", (cell,)) if token == VOID else Atom("written", (cell,), token)
