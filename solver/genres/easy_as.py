"""Easy as ABC, or as 1234: a Latin square with blanks, clued by what is seen first."""

from string import ascii_uppercase, digits

from solver.checks.cells import filled_in, repeats
from solver.clues.at_ends import EndSymbols
from solver.clues.banks import SymbolRange
from solver.clues.grids import Squares
from solver.clues.in_cells import Letters, Numbers
from solver.clues.layout import Layout
from solver.engine.model import Model
from solver.engine.results import Broken
from solver.errors import InputError
from solver.genre import Genre
from solver.puzzle.crosses import CROSS_SIGNS
from solver.puzzle.margins import line_from, named
from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle
from solver.rules.first_seen import FirstSeen
from solver.rules.latin import lines_of, once_in_each
from solver.rules.writing import BLANK, fill

RULES = {
    "cell": "Write the listed symbols in some of the cells, one to a cell. If none are listed, they are "
    "taken to run from A, or from 1, to the highest one printed.",
    "given": "The printed symbols stay as they are, and a cell marked X stays empty.",
    "row": "Each row has every symbol once.",
    "column": "Each column has every symbol once.",
    "first": "A symbol outside the grid is the first one met in its row or column, coming from that end.",
}
CROSS = "X"


def symbols_of(puzzle: Puzzle) -> tuple[str, ...]:
    if listed := puzzle.banks.get("symbols"):
        return listed
    printed = [token for token in puzzle.printed.values() if token != CROSS]
    series = max(ascii_uppercase, digits[1:], key=lambda series: sum(token in series for token in printed))
    return tuple(series[: max((series.find(token) for token in printed), default=-1) + 1])


def validate(puzzle: Puzzle) -> None:
    symbols = symbols_of(puzzle)
    if not symbols:
        raise InputError('no symbol is printed; list them, as in symbols = "A-C"')
    if len(set(symbols)) < len(symbols):
        raise InputError("symbols: one is listed twice")
    if len(symbols) > puzzle.board.width:
        span = f"{symbols[0]} to {symbols[-1]}"
        raise InputError(f"the {len(symbols)} symbols, {span}, do not fit in a row of {puzzle.board.width}")
    for cell, token in puzzle.printed.items():
        if token not in symbols and not (token == CROSS and cell in puzzle.clues):
            where = named(cell, puzzle.board)
            raise InputError(f"{where}: {token!r} is not among the symbols, {' '.join(symbols)}")


def build(puzzle: Puzzle, model: Model) -> None:
    board, symbols = puzzle.board, symbols_of(puzzle)
    blank = len(symbols)
    firsts = [
        FirstSeen(model.clue("first", end), line_from(end, board), symbols.index(token), blank)
        for end, token in puzzle.outside.items()
    ]
    lines = once_in_each(model, lines_of(board), len(symbols))
    written = fill(model, puzzle, (*symbols, BLANK), [*lines, *firsts])
    for cell, token in puzzle.clues.items():
        if token not in symbols:
            model.clue("given", cell).all_of([written[cell][blank]])


def check(puzzle: Puzzle, marks: Marks) -> list[Broken]:
    symbols = symbols_of(puzzle)
    filled, broken = filled_in(puzzle, marks, symbols, "cell")
    values = {cell: symbol for cell, symbol in filled.items() if symbol in symbols}
    for name, lines in (("row", puzzle.board.rows), ("column", puzzle.board.columns)):
        for line in lines:
            broken += repeats(values, line, name, name)
            if lacking := sorted(set(symbols).difference(map(values.get, line))):
                message = f"This {name} has no {' or '.join(lacking)}."
                broken.append(Broken(name, tuple(line), message, unfinished=True))
    for end, symbol in puzzle.outside.items():
        line = line_from(end, puzzle.board)
        met = [cell for cell in line if cell in values]
        if met and values[met[0]] != symbol:
            may_come = met[0] != line[0] and symbol not in map(values.get, met)
            message = f"The first symbol from this end is {values[met[0]]}, not {symbol}."
            broken.append(Broken("first", (met[0], end), message, unfinished=may_come))
    return broken


GENRES = (
    Genre(
        id="easy-as",
        name="Easy as ABC",
        section="Classics",
        printed_as=("easy as", "easy as abc", "abc end view", "end view", "buchstabensalat"),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=20, square=True),
            Numbers(),
            Letters(),
            EndSymbols(),
            SymbolRange("symbols"),
            marks=("written",),
        ),
        build=build,
        check=check,
        rule_texts=RULES,
        validate=validate,
        crosses=lambda puzzle: CROSS_SIGNS.difference(symbols_of(puzzle)),
    ),
)
