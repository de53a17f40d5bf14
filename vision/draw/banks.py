"""The lists beside a board, as publishers print them: ships, a boxed range, dominoes and words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from solver.clues.banks import Bank
from solver.puzzle.puzzle import Entry, Puzzle
from solver.puzzle.symbols import SHIP_PARTS
from vision.draw import fonts
from vision.draw.board import layout_of
from vision.draw.canvas import DIGIT_HEIGHT
from vision.draw.figures import Area, Box, Figure, Label, Line, Point, rounded, shrunk
from vision.draw.silhouettes import pieces_labels
from vision.draw.style import INK, Style
from vision.draw.tokens import ship_part

GAP = 0.7
"""Between the board's outermost clues and a bank, and between banks."""
NARROWEST, WIDEST_BESIDE = 5.0, 10.0
SHIP_SCALE = 0.62
HALF_DOMINO = 0.56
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


def printed_banks(puzzle: Puzzle, style: Style, clues: Box) -> Block:
    """Below or beside `clues`, which holds the board and its margins."""
    if puzzle.pieces:
        return Block(pieces_labels(puzzle, style, clues))
    banks = [bank for bank in layout_of(puzzle).banks if puzzle.banks.get(bank.key)]
    beside = style.banks == "beside"
    width = max(min(0.7 * clues.width, WIDEST_BESIDE) if beside else clues.width, NARROWEST)
    stack = Block()
    for bank in banks:
        entries = puzzle.banks[bank.key]
        if bank.holds in ("words", "crossings"):
            heading = None if len(banks) == 1 else bank.key.capitalize()
            height = max(puzzle.board.height, NARROWEST) / len(banks) if beside else None
            block = _word_list(bank, entries, heading, style, width, height)
        elif bank.holds == "symbols":
            block = _range(bank, entries, style)
        else:
            draw = _ship if bank.holds == "lengths" else _domino
            items = [draw(Entry(bank.key, number), text, style) for number, text in enumerate(entries)]
            block = _in_rows(items, width)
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


def _range(bank: Bank, symbols: Sequence[str], style: Style) -> Block:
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


def _word_list(
    bank: Bank, words: Sequence[str], heading: str | None, style: Style, width: float, height: float | None
) -> Block:
    """In columns that fill `height` if there is one, and otherwise `width`."""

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
