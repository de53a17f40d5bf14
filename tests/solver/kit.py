"""Short ways to write puzzles in tests."""

import json

from solver.puzzle.marks import Marks
from solver.puzzle.puzzle import Puzzle


def puzzle_of(genre, rows):
    """Rows are parted by slashes. A Shapelink variant needs only its last name."""
    genre = genre if genre in ("sudoku", "shapelink") else f"shapelink-{genre}"
    return Puzzle(genre, tuple(tuple(row.split()) for row in rows.split("/")))


def strokes(*texts):
    """Points as pairs of digits: "00 01 10" is a small triangle."""
    return tuple(tuple((int(point[0]), int(point[1])) for point in text.split()) for text in texts)


def marks_in(record):
    return Marks(**{k: tuple(tuple(map(tuple, s)) for s in record.get(k, ())) for k in ("polygons", "paths")})


def booklet(shared_data, name):
    for record in json.loads((shared_data / "shapelink" / f"{name}.json").read_text()):
        rows = tuple(tuple(row.split() if isinstance(row, str) else row) for row in record["grid"])
        yield Puzzle(record["genre"], rows, record["title"]), record


def solved_sudoku(box_height, box_width, symbols):
    side = box_height * box_width
    shifts = [row * box_width + row // box_height for row in range(side)]
    return Puzzle("sudoku", tuple(tuple(symbols[(s + c) % side] for c in range(side)) for s in shifts))


VARIANTS = ("basic", "tangram", "ghosts", "districts", "flow")
SMALL_SUDOKU = puzzle_of("sudoku", "1 . . 4 / . 4 1 . / 2 . . 3 / . 3 . .")
SMALL_SUDOKU_ROWS = ("1234", "3412", "2143", "4321")
