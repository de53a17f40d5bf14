"""A puzzle's clues, sorted by kind and keyed by place."""

from solver.genres.shapelink.shapes import Mask, mask_of, place_of
from solver.genres.shapelink.variant import MYSTERY
from solver.puzzle.puzzle import Puzzle
from solver.puzzle.symbols import SHAPES


class Clues:
    def __init__(self, puzzle: Puzzle) -> None:
        tokens = {place_of(cell): token for cell, token in puzzle.clues.items()}
        self.board = puzzle.board
        self.cells = mask_of(puzzle.board.cells)
        self.shapes = {place: token for place, token in tokens.items() if token in SHAPES}
        self.mysteries = [place for place, token in tokens.items() if token == MYSTERY]
        self.plain = {place: int(token) for place, token in tokens.items() if token.isdecimal()}
        self.circled = {place: int(token[1:-1]) for place, token in tokens.items() if token.startswith("(")}
        self.numbers = self.plain | self.circled
        self.numbered: Mask = sum(1 << place for place in self.numbers)
        self.on_polygons: Mask = sum(1 << place for place in (*self.shapes, *self.mysteries))
