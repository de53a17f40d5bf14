"""Hiroimono: pick up every stone on a Go board, moving along its lines."""

from solver.checks.cells import repeats
from solver.clues.grids import Crossings
from solver.clues.in_cells import Symbols
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.explain.wording import Wording
from solver.genre import Genre
from solver.genres.hiroimono.next_stone import next_stone
from solver.genres.hiroimono.picking import picked_up
from solver.puzzle.atoms import Atom
from solver.puzzle.board import Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.strokes import cells_along, heading
from solver.puzzle.tokens import CIRCLE, SPOT

RULES = {
    "stones": "Pick up every stone, and number them from 1 in the order that you take them.",
    "start": "Start with the black stone.",
    "line": "Move along the lines, and turn only where you pick up a stone.",
    "skip": "Pick up each stone that you come to. Its place is empty from then on.",
    "back": "Go straight on or turn left or right, but never straight back.",
}
ASSUMPTIONS = ("The stones stand on the crossings.", "If no stone is black, you may start with any.")

# The model grows with the square of their number.
MOST_STONES = 80


def numbers_of(puzzle: Puzzle) -> list[str]:
    return [str(number) for number in range(1, len(puzzle.clues) + 1)]


def _black(puzzle: Puzzle) -> list[Cell]:
    return [cell for cell, token in puzzle.clues.items() if token == SPOT]


def validate(puzzle: Puzzle) -> None:
    if not 0 < len(puzzle.clues) <= MOST_STONES:
        raise InputError(f"the board has {len(puzzle.clues)} stones; it needs from 1 to {MOST_STONES}")
    if (count := len(_black(puzzle))) > 1:
        raise InputError(f"the board has {count} black stones; only the one to start with is black")


def build(puzzle: Puzzle, model: Model) -> None:
    stones = list(puzzle.clues)
    turns = {stone: [model.new() for _ in stones] for stone in stones}
    for stone, literals in turns.items():
        model.rule("stones", at=[stone]).exactly(1, literals)
        for number, literal in zip(numbers_of(puzzle), literals, strict=True):
            model.mark(Atom("written", (stone,), number), literal)
    for rivals in zip(*turns.values(), strict=True):
        model.rule("stones").exactly(1, rivals)
    for stone in _black(puzzle):
        model.clue("start", stone).all_of([turns[stone][0]])
    picked_up(model, turns)


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    stones, allowed, broken = puzzle.clues, numbers_of(puzzle), []
    texts: dict[Cell, str] = {}
    for row, column, text in marks.written:
        cell = (row, column)
        if cell not in stones or text not in allowed or texts.setdefault(cell, text) != text:
            broken.append(Broken("stones", (cell,), f"{text!r} cannot be written here."))
    broken += repeats(texts, texts, "stones", "board")
    taken = {int(text): cell for cell, text in texts.items()}
    for black in _black(puzzle):
        if texts.get(black, "1") != "1" or taken.get(1, black) != black:
            broken.append(Broken("start", (black,), "The black stone must be number 1."))
    for number, here in sorted(taken.items()):
        if (there := taken.get(number + 1)) is None:
            continue
        if here[0] != there[0] and here[1] != there[1]:
            broken.append(Broken("line", (here, there), f"No line leads from {number} to {number + 1}."))
            continue
        for passed in cells_along([here, there])[1:-1]:
            if int(texts.get(passed, 0)) > number:
                broken.append(Broken("skip", (passed,), f"The move from {number} passes over this stone."))
        if number - 1 in taken and heading(here, taken[number - 1]) == heading(here, there):
            broken.append(Broken("back", (here,), f"The way turns straight back at {number}."))
    if left := tuple(cell for cell in stones if cell not in texts):
        broken.append(Broken("stones", left, "Some stones have no number yet.", unfinished=True))
    return broken


def _counted_from_black(puzzle: Puzzle, marks: Marks) -> Marks:
    """Lines are notes. The black stone is hard to write on, so the white ones may count from 1 or 2."""
    numbers, black = numbers_of(puzzle), _black(puzzle)
    written = [entry for entry in marks.written if entry[:2] not in black or entry[2] != "0"]
    texts = sorted(text for *_, text in written)
    is_on_black = any(entry[:2] in black for entry in written)
    for shift, counted in ((0, numbers[1:]), (1, numbers[:-1])):
        if black and not is_on_black and texts == sorted(counted):
            return Marks(written=((*black[0], "1"), *((r, c, str(int(n) + shift)) for r, c, n in written)))
    return Marks(written=tuple(written))


GENRES = (
    Genre(
        id="hiroimono",
        name="Hiroimono",
        section="Paths and loops",
        printed_as=("hiroimono", "goishi hiroi"),
        layout=Layout(Crossings(max_size=19, written_over=True), Symbols((CIRCLE, SPOT)), marks=("written",)),
        build=build,
        check=check,
        rule_texts=RULES,
        wording=Wording(reasoning=next_stone),
        assumptions=ASSUMPTIONS,
        writable=numbers_of,
        validate=validate,
        tidy=_counted_from_black,
    ),
)
