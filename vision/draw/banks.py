"""The lists beside a board, as publishers print them: ships, a boxed range, dominoes, words and pieces."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from solver.catalogue import layout_of
from solver.clues.arithmetic import DigitStrings
from solver.clues.banks import Bank, Fleet, Pairs, Pieces, SymbolRange, Words
from solver.clues.graphs import NameList
from solver.clues.kind import Kind, entry_for
from solver.clues.shape_banks import StrokeShapes, ValuedShips
from solver.puzzle.loose_pieces import piece_cells
from solver.puzzle.puzzle import EMPTY, Entry, Puzzle
from solver.puzzle.stroke_shapes import extent_of, shape_of
from solver.puzzle.symbols import SHIP_PARTS
from solver.puzzle.tokens import is_grey
from vision.draw import fonts
from vision.draw.canvas import DIGIT_HEIGHT
from vision.draw.figures import Area, Box, Figure, Label, Line, Point, cell_outline, rounded, shrunk
from vision.draw.places import outlines_of
from vision.draw.silhouettes import pieces_labels
from vision.draw.stroke_shapes import stroke_figures
from vision.draw.style import INK, Style
from vision.draw.tokens import ship_part, token_figures

GAP = 0.7
"""Between the board's outermost clues and a bank, and between banks."""
NARROWEST, WIDEST_BESIDE = 5.0, 10.0
SHIP_SCALE, VALUE_HEIGHT = 0.62, 0.42
STROKE_SCALE = 0.6
HALF_DOMINO = 0.56
DIGIT_BOX = 0.75
ITEM_GAP, ROW_GAP = 0.42, 0.22
WORD_HEIGHT, WORD_PITCH, COLUMN_GAP = 0.33, 0.62, 0.8


@dataclass
class Block:
    """Figures, and where each entry stands among them."""

    figures: list[Figure] = field(default_factory=list)
    entries: dict[Entry, Box] = field(default_factory=dict)
    height: float = 0.0
    width: float = 0.0

    def add(self, other: "Block", corner: Point) -> None:
        """Puts the other's top left at `corner`."""
        self.figures += [shrunk(figure, 1, corner) for figure in other.figures]
        self.entries |= {entry: box.moved(corner) for entry, box in other.entries.items()}
        self.height = max(self.height, corner[0] + other.height)
        self.width = max(self.width, corner[1] + other.width)


class Room(NamedTuple):
    """What one bank is given."""

    width: float
    height: float | None
    """Only beside the board."""
    heading: str | None
    """Only where there are several banks."""


Printer = Callable[[Bank, Sequence[str], Style, Room], Block]


def printed_banks(puzzle: Puzzle, style: Style, clues: Box) -> Block:
    """Below or beside `clues`, which holds the board and its margins."""
    if puzzle.pieces:
        return Block(pieces_labels(puzzle, style, clues))
    banks = [bank for bank in layout_of(puzzle).banks if puzzle.banks.get(bank.key)]
    beside = style.banks == "beside"
    width = max(min(0.7 * clues.width, WIDEST_BESIDE) if beside else clues.width, NARROWEST)
    stack = Block()
    for bank in banks:
        heading = None if len(banks) == 1 else bank.key.capitalize()
        height = max(puzzle.board.height, NARROWEST) / len(banks) if beside else None
        block = entry_for(bank, BLOCKS)(bank, puzzle.banks[bank.key], style, Room(width, height, heading))
        stack.add(block, (stack.height + GAP * bool(stack.figures), 0))
    placed = Block()
    middle = (clues.left + clues.right - stack.width) / 2
    placed.add(stack, (-0.5, clues.right + GAP) if beside else (clues.bottom + GAP, middle))
    return placed


def _text_width(text: str, height: float, font: str) -> float:
    return fonts.text_width(text, font) * height / DIGIT_HEIGHT


def _ship(entry: Entry, text: str, style: Style) -> Block:
    length = int(text)
    parts = ["ship-w", *["ship-middle"] * (length - 2), "ship-e"] if length > 1 else ["ship-single"]
    ship = Area([ship_part((0, column), SHIP_PARTS[part]) for column, part in enumerate(parts)], INK)
    box = Box(0, 0, SHIP_SCALE, length * SHIP_SCALE)
    return Block([shrunk(ship, SHIP_SCALE, (SHIP_SCALE / 2,) * 2)], {entry: box}, box.height, box.width)


def _valued_ship(entry: Entry, text: str, style: Style) -> Block:
    length, _, value = text.partition("=")
    ship, label = _ship(entry, length, style), f"= {value}"
    width = _text_width(label, VALUE_HEIGHT, style.font)
    box = Box(0, 0, ship.height, ship.width + ROW_GAP + width)
    number = Label((box.height / 2, box.width - width / 2), label, INK, VALUE_HEIGHT, width, style.font)
    return Block([*ship.figures, number], {entry: box}, box.height, box.width + ITEM_GAP)


def _stroke_shape(entry: Entry, text: str, style: Style) -> Block:
    shape, margin = shape_of(text), ROW_GAP / 2
    height, width = (side * STROKE_SCALE + 2 * margin for side in extent_of(shape))
    strokes = stroke_figures(shape, INK, 1.2 * style.border_weight / STROKE_SCALE)
    figures = [shrunk(each, STROKE_SCALE, (STROKE_SCALE / 2 + margin,) * 2) for each in strokes]
    return Block(figures, {entry: Box(0, 0, height, width)}, height, width)


def _domino(entry: Entry, text: str, style: Style) -> Block:
    half = HALF_DOMINO
    box = Box(0, 0, half, 2 * half)
    figures: list[Figure] = [
        Line(rounded(box, 0.08), INK, 0.028, closed=True),
        Line([(0.08, half), (half - 0.08, half)], INK, 0.02),
    ]
    for middle, pips in zip((half / 2, half * 1.5), text.split("-"), strict=True):
        figures.append(Label((half / 2, middle), pips, INK, half * 0.54, half * 0.76, style.font))
    return Block(figures, {entry: box}, box.height, box.width)


def _digit_string(entry: Entry, text: str, style: Style) -> Block:
    side, figures = DIGIT_BOX, list[Figure]()
    pitch = 0.6 * side if style.bare_givens else side
    for place, digit in enumerate(text):
        own = Box(0, place * pitch, side, (place + 1) * pitch)
        figures.append(Label((side / 2, own.left + pitch / 2), digit, INK, 0.52 * side, pitch, style.font))
        if not style.bare_givens:
            figures.append(Line(own.outline, style.rule_colour, style.rule_weight, closed=True, sharp=True))
    box = Box(0, 0, side, len(text) * pitch)
    return Block(figures, {entry: box}, box.height, box.width)


def _digit_strings(bank: Bank, entries: Sequence[str], style: Style, room: Room) -> Block:
    """One to a row, or two might pass for one."""
    return _each(_digit_string)(bank, entries, style, room._replace(width=0))


def _piece(entry: Entry, text: str, style: Style) -> Block:
    cells = piece_cells(text)
    figures: list[Figure] = []
    for cell, token in cells.items():
        if is_grey(token):
            figures.append(Area([cell_outline(cell)], style.cell_colour))
        figures.append(
            Line(cell_outline(cell), style.rule_colour, style.rule_weight, closed=True, sharp=True)
        )
        figures += token_figures(cell, token, style) if token != EMPTY else []
    figures += [Line(ring, INK, style.border_weight, True, sharp=True) for ring in outlines_of(cells, 0)]
    span = Box.round_points(cells, 0.5)
    scale = style.piece_scale
    box = Box(0, 0, span.height * scale, span.width * scale)
    figures = [shrunk(each, scale, (-span.top * scale, -span.left * scale)) for each in figures]
    return Block(figures, {entry: box}, box.height + ITEM_GAP - ROW_GAP, box.width)


def _each(draw: Callable[[Entry, str, Style], Block]) -> Printer:
    """For a bank whose entries are separate pictures."""
    return lambda bank, entries, style, room: _in_rows(
        [draw(Entry(bank.key, number), text, style) for number, text in enumerate(entries)], room.width
    )


def _range(bank: Bank, symbols: Sequence[str], style: Style, room: Room) -> Block:
    in_order = len(symbols) > 1 and all(ord(b[0]) - ord(a[0]) == 1 for a, b in pairwise(symbols))
    text = f"{symbols[0]}-{symbols[-1]}" if in_order else ", ".join(symbols)
    box = Box(0, 0, 0.76, _text_width(text, 0.36, style.font) + 0.5)
    figures: list[Figure] = [
        Line(box.outline, INK, 0.025, closed=True, sharp=True),
        Label((box.height / 2, box.width / 2), text, INK, 0.36, box.width, style.font),
    ]
    entries = {Entry(bank.key, number): box for number in range(len(symbols))}
    return Block(figures, entries, box.height, box.width)


def _in_rows(items: Sequence[Block], width: float) -> Block:
    rows = [Block()]
    for item in items:
        if rows[-1].figures and rows[-1].width + ITEM_GAP + item.width > width:
            rows.append(Block())
        rows[-1].add(item, (0, rows[-1].width + ITEM_GAP * bool(rows[-1].figures)))
    block, widest = Block(), max(row.width for row in rows)
    for row in rows:
        block.add(row, (block.height + ROW_GAP * bool(block.figures), (widest - row.width) / 2))
    return block


def _word_list(bank: Bank, words: Sequence[str], style: Style, room: Room) -> Block:
    """In columns that fill the height if there is one, and otherwise the width."""
    width, height, heading = room

    def line(text: str, font: str, entry: Entry | None = None) -> Block:
        box = Box(0, 0, WORD_PITCH, _text_width(text, WORD_HEIGHT, font))
        label = Label((WORD_PITCH / 2, box.width / 2), text, INK, WORD_HEIGHT, box.width, font)
        return Block([label], {entry: box} if entry else {}, box.height, box.width)

    lines = [line(word, style.font, Entry(bank.key, number)) for number, word in enumerate(words)]
    pitch = max(item.width for item in lines) + COLUMN_GAP
    block = line(heading, style.bold_font) if heading else Block()
    top = block.height
    columns = (width + COLUMN_GAP) // pitch if height is None else math.ceil(len(lines) * WORD_PITCH / height)
    rows = math.ceil(len(lines) / max(columns, 1))
    for index, item in enumerate(lines):
        block.add(item, (top + index % rows * WORD_PITCH, index // rows * pitch))
    return block


BLOCKS: dict[type[Kind], Printer] = {
    Fleet: _each(_ship),
    StrokeShapes: _each(_stroke_shape),
    ValuedShips: _each(_valued_ship),
    SymbolRange: _range,
    Pairs: _each(_domino),
    Words: _word_list,
    NameList: _word_list,
    DigitStrings: _digit_strings,
    Pieces: _each(_piece),
}
