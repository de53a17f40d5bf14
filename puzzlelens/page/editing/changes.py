"""Changes to a puzzle's clues. Each gives a new `Found`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from puzzlelens.page.editing.ends import TOTALS
from puzzlelens.results.records import Found
from solver.catalogue import layout_of
from solver.clues.at_ends import Runs, Totals
from solver.clues.banks import Bank, Words
from solver.clues.layout import Layout
from solver.errors import InputError
from solver.files import typed
from solver.puzzle.letters import is_letter
from solver.puzzle.margins import SIDES, Margin, Side, line_count, locate, named
from solver.puzzle.options import Option
from solver.puzzle.places import NotCell
from solver.puzzle.puzzle import Entry, Place, Puzzle
from solver.puzzle.tokens import SIGNS


def with_tokens(found: Found, tokens: Mapping[Place, str]) -> Found:
    """The places are no longer in doubt, even if their tokens stay the same."""
    return _confirmed(found, found.puzzle.with_tokens(tokens), lambda place: place in tokens)


def with_option(found: Found, option: Option, value: object) -> Found:
    options = {**found.puzzle.options, option.key: option.text_of(value)}
    return with_puzzle(found, replace(found.puzzle, options=options))


def with_stack(found: Found, side: Side, line: int, text: str) -> Found:
    """All the clues at one end of a line, as typed."""
    puzzle, board = found.puzzle, found.puzzle.board
    (tokens,) = typed.margin([text], side, stacked=True)
    length = board.height if side in ("top", "bottom") else board.width
    if stray := [token for token in tokens if token not in layout_of(puzzle).margin_alphabet(length)]:
        raise InputError(f"{stray[0]!r} is not a clue for a line of {length} cells")
    if layout_of(puzzle).has(Totals) and len(tokens) > len(TOTALS):
        raise InputError(f"there is room only for {' and '.join(TOTALS)}")
    if layout_of(puzzle).has(Runs) and len(tokens) > length:
        raise InputError(f"{len(tokens)} clues are too many for a line of {length} cells")
    stacks = list(puzzle.margins.get(side) or ((),) * line_count(side, board))
    stacks[line] = tokens

    def is_in_stack(place: Place) -> bool:
        where = None if isinstance(place, NotCell) else locate(place, board)
        return where is not None and where[:2] == (side, line)

    return _confirmed(found, with_margins(puzzle, {**puzzle.margins, side: tuple(stacks)}), is_in_stack)


def with_bank(found: Found, bank: Bank, text: str) -> Found:
    """A whole list, as typed. Where words stand on several lines, a space is part of its word."""
    is_in_lines = isinstance(bank, Words) and len(text.strip().splitlines()) > 1
    entries = typed.bank(re.split(r"[,;\n]", text) if is_in_lines else text, bank) if text.strip() else ()
    bank.validate(replace(found.puzzle, banks={bank.key: entries}))
    banks = {key: listed for key, listed in {**found.puzzle.banks, bank.key: entries}.items() if listed}
    return _confirmed(
        found,
        replace(found.puzzle, banks=banks),
        lambda place: isinstance(place, Entry) and place.bank == bank.key,
    )


def with_rows(found: Found, text: str) -> Found:
    """The whole grid, as typed with or without spaces. A typed board takes its size from the text."""
    puzzle, layout = found.puzzle, layout_of(found.puzzle)
    grid = tuple(tuple(typed.cell_token(each, layout) for each in row) for row in _typed_rows(text, layout))
    if not grid or max(len(grid), len(grid[0])) > layout.max_size:
        raise InputError(f"type from 1 to {layout.max_size} rows, of up to {layout.max_size} cells each")
    height, width = (puzzle.board.height, puzzle.board.width) if found.reading else (len(grid), len(grid[0]))
    if len(grid) != height:
        raise InputError(f"there are {len(grid)} rows here, and {height} in the photo")
    for number, row in enumerate(grid, 1):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} cells; it needs {width}")
    changed, alphabet = replace(puzzle, grid=grid, answer=None), layout.alphabet(height, width)
    for cell, token in changed.tokens.items():
        if (
            token not in alphabet
            and not (layout.has(Words) and is_letter(token))
            and not layout.spells(token)
        ):
            raise InputError(f"{named(cell, changed.board)}: {token!r} cannot stand on this board")
    return _confirmed(found, changed, lambda place: place in changed.tokens)


def _typed_rows(text: str, layout: Layout) -> list[list[str]]:
    """In an equation, spaces may stand between some of the cells only."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if is_equations(layout):
        return [re.findall(r"\S", line) for line in lines]
    return [line.split() if re.search(r"\s", line) else list(line) for line in lines]


def is_equations(layout: Layout) -> bool:
    return not SIGNS.keys().isdisjoint(layout.symbols)


def vouched_for(found: Found) -> Found:
    """A person says that the reading is right, and so is the genre."""
    reading = found.reading and replace(
        found.reading, problem=None, suspected=None, unexplained=(), genre_source="option"
    )
    return replace(found, reading=reading)


def with_margins(puzzle: Puzzle, margins: Mapping[Side, Margin]) -> Puzzle:
    """These margins and no others, each cut or padded to fit the board."""

    def fitted(side: Side) -> Margin | None:
        lines = line_count(side, puzzle.board)
        return (*margins[side], *((),) * lines)[:lines] if side in margins else None

    top, bottom, left, right = map(fitted, SIDES)
    return replace(puzzle, top=top, bottom=bottom, left=left, right=right)


def _confirmed(found: Found, puzzle: Puzzle, is_settled: Callable[[Place], bool]) -> Found:
    doubts = tuple(doubt for doubt in found.doubts if not is_settled(doubt.cell))
    return with_puzzle(
        replace(found, reading=found.reading and replace(found.reading, doubts=doubts)), puzzle
    )


def with_puzzle(found: Found, puzzle: Puzzle) -> Found:
    return replace(found, puzzle=puzzle, reading=found.reading and replace(found.reading, puzzle=puzzle))
