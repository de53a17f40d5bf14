"""Clues between cells: the borders of regions and cages, and inequalities."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from solver.errors import InputError
from solver.files.puzzlink.codes import BITS, HEXADECIMAL, Gaps
from solver.files.puzzlink.part import PLAIN, Part, Text, Unwritable, Value, size_of
from solver.puzzle.board import Cell
from solver.puzzle.places import Cage, Edge
from solver.puzzle.puzzle import EMPTY, Puzzle


def _edges(puzzle: Puzzle) -> tuple[list[Edge], list[Edge]]:
    """Those within rows, and those within columns, each in reading order."""
    height, width = size_of(puzzle)
    return (
        [Edge((r, c), (r, c + 1)) for r in range(height) for c in range(width - 1)],
        [Edge((r, c), (r + 1, c)) for r in range(height - 1) for c in range(width)],
    )


def _read_rooms(text: Text, puzzle: Puzzle) -> list[list[Cell]]:
    """In the order of their first cells."""
    joined: dict[Cell, list[Cell]] = {cell: [] for cell in puzzle.tokens}
    for edges in _edges(puzzle):
        for edge, is_border in zip(edges, BITS.read(text, len(edges)), strict=True):
            if not is_border:
                joined[edge.first].append(edge.second)
                joined[edge.second].append(edge.first)
    rooms = []
    for first in puzzle.tokens:
        room, reached = [], [first]
        while reached:
            if (cell := reached.pop()) in joined:
                room.append(cell)
                reached += joined.pop(cell)
        if room:
            rooms.append(room)
    return rooms


def _write_rooms(labels: Mapping[Cell, Hashable], puzzle: Puzzle) -> str:
    if labels.keys() != puzzle.tokens.keys():
        raise Unwritable
    written = "".join(
        BITS.write([int(labels[edge.first] != labels[edge.second]) for edge in edges])
        for edges in _edges(puzzle)
    )
    # Borders would make two regions of one that is in two pieces.
    if len(_read_rooms(Text(written), puzzle)) != len(set(labels.values())):
        raise Unwritable
    return written


class Regions(Part):
    holds = ("regions",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        height, width = size_of(puzzle)
        labels = {
            cell: str(number) for number, room in enumerate(_read_rooms(text, puzzle), 1) for cell in room
        }
        return replace(
            puzzle, regions=tuple(tuple(labels[r, c] for c in range(width)) for r in range(height))
        )

    def write(self, puzzle: Puzzle) -> str:
        rows = enumerate(puzzle.regions or ())
        return _write_rooms({(r, c): label for r, row in rows for c, label in enumerate(row)}, puzzle)


class Products(Part):
    """Cages that cover the board, and then the product of each."""

    holds = ("cages",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        rooms = _read_rooms(text, puzzle)
        numbers = PLAIN.tokens(HEXADECIMAL.read(text, len(rooms)), puzzle)
        cages = {
            Cage(room): number if number == EMPTY or len(room) == 1 else f"{number}x"
            for room, number in zip(rooms, numbers, strict=True)
        }
        return replace(puzzle, cages=cages)

    def write(self, puzzle: Puzzle) -> str:
        products: list[Value] = []
        for cage in sorted(puzzle.cages, key=lambda cage: cage.cells):
            label = puzzle.cages[cage]
            if not (label.endswith("x") or (label.isdecimal() and len(cage.cells) == 1)):
                raise Unwritable
            products.append(int(label.removesuffix("x")))
        labels = {cell: cage for cage in puzzle.cages for cell in cage.cells}
        return _write_rooms(labels, puzzle) + HEXADECIMAL.write(products)


class Inequalities(Part):
    GAPS = Gaps("i")
    SIGNS = ("<", ">")
    LETTERS = "gh"
    holds = ("edges",)

    def read(self, text: Text, puzzle: Puzzle) -> Puzzle:
        edges = [edge for edges in _edges(puzzle) for edge in edges]
        signs = zip(edges, self.GAPS.read(text, len(edges), self._clue), strict=True)
        return replace(puzzle, edges={edge: self.SIGNS[sign] for edge, sign in signs if sign is not None})

    def write(self, puzzle: Puzzle) -> str:
        letters = dict(zip(self.SIGNS, self.LETTERS, strict=True))
        if not letters.keys() >= set(puzzle.edges.values()):
            raise Unwritable
        signs = (puzzle.edges.get(edge, "") for edges in _edges(puzzle) for edge in edges)
        return self.GAPS.write([letters.get(sign, "") for sign in signs])

    def _clue(self, text: Text) -> list[Value]:
        if (letter := text.take()) in self.LETTERS:
            return [self.LETTERS.index(letter)]
        if letter in "0123456789abcdef-.":
            raise InputError("the link gives differences between cells, which Futoshiki does not have")
        raise text.fault()
