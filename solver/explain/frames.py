"""Hints that lay or cut a whole piece, since nobody fills a frame a cell at a time."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from solver.catalogue import genre_of, layout_of
from solver.clues.banks import Pieces
from solver.engine.answers import find_answers
from solver.engine.budget import Budget
from solver.explain.phrases import capital, cell_list, counted, listed
from solver.puzzle.atoms import Atom, marks_of
from solver.puzzle.board import Board, Cell
from solver.puzzle.loose_pieces import piece_cells, piece_entry, places_for
from solver.puzzle.marks import Marks
from solver.puzzle.places import Entry, short_name
from solver.puzzle.puzzle import EMPTY, VOID, Puzzle
from solver.puzzle.strokes import step_between
from solver.rules.loose_pieces import atom_of
from solver.rules.tiles import placements

Place = dict[Cell, str]
"""A piece where it lies."""


class NextPiece(NamedTuple):
    mark: frozenset[Atom]
    cells: tuple[Cell, ...]
    explanation: str
    is_forced: bool
    clues: tuple[Entry, ...] = ()
    working: tuple[str, ...] = ()


def next_piece(puzzle: Puzzle, done: frozenset[Atom], completion: Marks, budget: Budget) -> NextPiece:
    """`completion` is a solution that holds the work so far, with all its walls."""
    if bank := layout_of(puzzle).find(Pieces):
        return _to_lay(puzzle, bank, done, completion, budget)
    return _to_cut(puzzle, done, completion, budget)


def _walls_round(board: Board, cells: Collection[Cell]) -> frozenset[Atom]:
    sides = (
        step_between(cell, near) for cell in cells for near in board.neighbours(cell) if near not in cells
    )
    return frozenset(Atom("wall", side) for side in sides)


def _contents(place: Place) -> frozenset[Atom]:
    return frozenset(atom_of(cell, token) for cell, token in place.items() if token != EMPTY)


def _to_lay(
    puzzle: Puzzle, bank: Pieces, done: frozenset[Atom], solution: Marks, budget: Budget
) -> NextPiece:
    """At the cell that the fewest pieces can still cover."""
    board, entries = puzzle.board, puzzle.banks[bank.key]
    held = dict.fromkeys(solution.shaded, VOID) | {(r, c): text for r, c, text in solution.written}
    right = [
        {cell: held.get(cell, EMPTY) for cell in room} for room in board.groups(board.cells, solution.walls)
    ]
    left = [place for place in right if not _contents(place) | _walls_round(board, place) <= done]
    spare, free = Counter(map(piece_entry, left)), frozenset().union(*left)
    known = {atom.cells[0]: held.get(atom.cells[0], EMPTY) for atom in done if atom.kind != "wall"}
    walls = [set(atom.cells) for atom in done if atom.kind == "wall"]
    options = [
        (entry, place)
        for entry in spare
        for place in places_for(piece_cells(entry), free)
        if all(known.get(cell, token) == token for cell, token in place.items())
        and not any(wall <= place.keys() for wall in walls)
    ]
    counts = Counter(cell for _, place in options for cell in place)
    wanted = ((cell, place) for place in left if _contents(place) - done for cell in place)
    cell, own = min(wanted, key=lambda each: (counts[each[0]], each[0]))

    def flaw(entry: str, place: Place) -> str | None:
        """What is wrong with laying this piece here, if anything is shown to be."""
        others = (p for e, p in options if (e != entry or spare[e] > 1) and place.keys().isdisjoint(p))
        if gaps := free.difference(place, *others):
            return f"would leave a gap at {short_name(min(gaps))} that no other piece fits"
        marks = done | _contents(place) | _walls_round(board, place)
        for fault in genre_of(puzzle.genre).check(puzzle, marks_of(marks)):
            if not fault.unfinished and fault.rule != "pieces":
                return f'would break the rule "{genre_of(puzzle.genre).rule_texts[fault.rule].rstrip(".")}"'
        bare = {Atom("crossed", (at,)) for at, token in place.items() if token == EMPTY}
        onward = find_answers(puzzle, budget, limit=1, progress=marks_of(marks | bare))
        return "leads to a dead end, however you go on" if onward.complete and not onward.found else None

    rivals = [(entry, place) for entry, place in options if cell in place and place != own]
    flaws = [(entries.index(entry) + 1, flaw(entry, place)) for entry, place in rivals]
    is_forced, at, number = all(text for _, text in flaws), short_name(cell), entries.index(piece_entry(own))
    if not flaws:
        why = f"Only one piece can still cover {at}."
    elif is_forced:
        why = f"There are {counted(len(flaws) + 1, 'way')} to cover {at}, and only one of them works."
    else:
        why = f"There may be more than one way to cover {at}, but this one leads to a solution."
    return NextPiece(
        _contents(own) | _walls_round(board, own),
        tuple(sorted(own)),
        f"{why} Lay piece {number + 1} of the list, {_described(own)}, on {cell_list(own)}.",
        is_forced,
        (Entry(bank.key, number),),
        tuple(_ruled_out(flaws, number + 1, at)),
    )


def _described(place: Place) -> str:
    tokens = [place[cell] for cell in sorted(place)]
    if texts := [token for token in tokens if token not in (EMPTY, VOID)]:
        return f"which carries {' '.join(texts)}"
    return f"which has {counted(tokens.count(VOID), 'black cell')}"


def _ruled_out(flaws: Sequence[tuple[int, str | None]], right: int, at: str) -> list[str]:
    alike: dict[str, list[str]] = {}
    for number, text in sorted(flaws, key=lambda flaw: flaw[0]):
        if text:
            alike.setdefault(text, []).append(
                f"{number} (placed otherwise)" if number == right else str(number)
            )
    return [
        f"Covering {at} with piece {listed(dict.fromkeys(numbers), 'or')} {text}."
        for text, numbers in alike.items()
    ]


def _to_cut(puzzle: Puzzle, done: frozenset[Atom], solution: Marks, budget: Budget) -> NextPiece:
    """The largest that is still to be cut, and the same shape in every figure before the next."""
    board = puzzle.board
    rooms = board.groups(board.cells, solution.walls)
    shapes = {room: sorted(map(sorted, board.tiling.images(room))) for room in rooms}
    cut = [room for room in rooms if _walls_round(board, room) <= done]
    room = min((room for room in rooms if room not in cut), key=lambda room: (-len(room), shapes[room]))
    figure = next(figure for figure in board.groups(board.cells) if room <= figure)
    answers = find_answers(puzzle, budget, limit=2, progress=marks_of(done), known=solution)
    is_forced = answers.complete and len(answers.found) == 1
    if not is_forced:
        why = "there may be more than one way to go on, but this one leads to a solution"
    elif like := next(
        (other for other in cut if shapes[other] == shapes[room] and not other <= figure), None
    ):
        ways = sum(map(figure.difference(*cut).issuperset, placements(board, room)))
        why = f"this figure needs a piece like the one at {short_name(min(like))}, and " + (
            f"of its {counted(ways, 'place')} only one leaves room for the others"
            if ways > 1
            else "it has one place"
        )
    else:
        sizes = map(str, sorted((len(each) for each in rooms if each <= figure), reverse=True))
        why = f"of all sets of shapes, just one still fits every figure, with {listed(sizes)} cells"
    mark = _walls_round(board, room)
    return NextPiece(mark, tuple(sorted(room)), f"{capital(why)}. Cut off {cell_list(room)}.", is_forced)
