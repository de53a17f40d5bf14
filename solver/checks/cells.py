"""Checks of what is written or shaded in cells."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from solver.engine.results import Broken
from solver.puzzle.board import Board, Cell
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


def filled_in(
    puzzle: Puzzle, marks: Marks, symbols: Collection[str], rule: str
) -> tuple[dict[Cell, str], list[Broken]]:
    """What each cell holds, printed or written, and the writing that has no place."""
    broken = []
    values = {cell: token for cell, token in puzzle.clues.items() if cell in puzzle.board.cells}
    for row, column, text in marks.written:
        cell = (row, column)
        if cell not in puzzle.board.cells or text not in symbols:
            broken.append(Broken(rule, (cell,), f"{text!r} cannot be written here."))
        elif values.setdefault(cell, text) != text:
            name = "given" if cell in puzzle.clues else rule
            broken.append(Broken(name, (cell,), f"This cell already holds {values[cell]}."))
    return values, broken


def repeats(values: Mapping[Cell, str], cells: Iterable[Cell], rule: str, group: str) -> list[Broken]:
    held = [cell for cell in cells if cell in values]
    if len({values[cell] for cell in held}) == len(held):
        return []
    places = defaultdict(list)
    for cell in held:
        places[values[cell]].append(cell)
    return [
        Broken(rule, tuple(twice), f"This {group} has {symbol} more than once.")
        for symbol, twice in places.items()
        if len(twice) > 1
    ]


def still_empty(puzzle: Puzzle, values: Mapping[Cell, str], rule: str) -> list[Broken]:
    blank = tuple(sorted(puzzle.board.cells - values.keys()))
    return [Broken(rule, blank, "Some cells are still empty.", unfinished=True)] if blank else []


def shaded_off_board(puzzle: Puzzle, marks: Marks, rule: str) -> list[Broken]:
    stray = tuple(sorted(set(marks.shaded) - puzzle.board.cells))
    return [Broken(rule, stray, "This shading is off the board.")] if stray else []


def shading_only(_: Puzzle, marks: Marks) -> Marks:
    """Lines, crosses and writing are a person's notes."""
    return Marks(shaded=marks.shaded)


def shaded_among(
    marks: Marks, free: Collection[Cell], rule: str, message: str
) -> tuple[set[Cell], list[Broken]]:
    """The shaded cells that are free, and a fault for the others."""
    stray = tuple(sorted(cell for cell in set(marks.shaded) if cell not in free))
    return set(marks.shaded).difference(stray), [Broken(rule, stray, message)] if stray else []


def miscounted(
    shaded: Collection[Cell], cells: Collection[Cell], wanted: int, rule: str, what: str
) -> list[Broken]:
    """`what` begins the message, as in "Stars in this row"."""
    count = sum(cell in shaded for cell in cells)
    message = f"{what}: {count}, not {wanted}."
    return [] if count == wanted else [Broken(rule, tuple(cells), message, unfinished=count < wanted)]


def touching(
    board: Board, shaded: Collection[Cell], steps: Collection[Cell], rule: str, message: str
) -> list[Broken]:
    return [
        Broken(rule, (cell, near), message)
        for cell in sorted(shaded)
        for near in board.neighbours(cell, steps)
        if cell < near and near in shaded
    ]


def cut_off(board: Board, cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Those that are not joined to the largest group of them."""
    return tuple(sorted(cell for group in sorted(board.groups(cells), key=len)[:-1] for cell in group))
