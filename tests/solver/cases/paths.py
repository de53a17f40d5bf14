"""Paths and loops."""

from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import typed, written
from tests.solver.kit import strokes


def loops(*corners):
    return Marks(polygons=strokes(*corners))


def paths(*bends):
    return Marks(paths=strokes(*bends))


# The only two loops through every cell of three rows of four.
ARCH, CUP = loops("00 03 23 22 12 11 21 20"), loops("00 01 11 12 02 03 23 20")

CORNERS = typed("alternate-corners", "o . . .|. . o .|. o . o")
CIRCLES = typed("take-circles", "A . o|. . .|. . B")
SQUARES = typed("pass-squares", ". . o|. g g|o g g")
RING = typed("hex-loops", ". .|. 6 .|. .")
BLANK_HEXAGONS = typed("hex-loops", ". . . .|. . . .|. . . .|. . . .")
ROUNDS = typed("one2seven", "1 . 2 .|. 3 . .|4 . . .")
STONES = typed("hiroimono", "o * o|. o o")
MAZE = typed(
    "black-spot-maze",
    ". . . . . . . . *|. . . . . . . * .|. . . . . . . . .",
    left=". in .",
    bottom=". . . . . . . out .",
    walls=[[[1, 7], [1, 8]], [[2, 6], [2, 7]]],
)

CASES = [
    Case(
        CORNERS,
        ARCH,
        [
            ("loop", CORNERS, loops("00 03 23 20")),
            ("circle", CORNERS, CUP),
            ("alternate", typed("alternate-corners", "o . .|. . ."), loops("00 02 12 10")),
            ("alternate", typed("alternate-corners", "o . o|. . o"), paths("00 02")),
        ],
    ),
    Case(
        CIRCLES,
        paths("00 02 22"),
        [
            ("path", CIRCLES, paths("00 22")),
            ("path", CIRCLES, paths("10 00 01")),
            ("circles", CIRCLES, paths("00 20 22")),
            ("touch", CIRCLES, paths("00 02 12 11 21 22")),
            ("touch", typed("take-circles", "A . .|. B .|. . ."), paths("00 02 22 21 11")),
            ("touch", typed("take-circles", "A . . .|. B . .|. . . .|. . . ."), paths("10 00", "11 12")),
        ],
    ),
    Case(
        SQUARES,
        paths("02 01 11 10 20"),
        [
            ("path", typed("pass-squares", "o # o|. . ."), paths("00 02")),
            ("grey", SQUARES, paths("02 00 20")),
            ("grey", SQUARES, paths("02 22 20")),
            ("touch", typed("pass-squares", "# o .|o . .|. . ."), paths("01 02 22 20 10")),
        ],
    ),
    Case(
        RING,
        loops("01 02 12 21 20 10"),
        [
            ("loop", BLANK_HEXAGONS, paths("00 11")),
            ("touch", BLANK_HEXAGONS, paths("00 02", "10 12")),
            ("sharp", BLANK_HEXAGONS, loops("00 01 10")),
            ("clear", RING, paths("10 12")),
            ("count", typed("hex-loops", ". .|. 5 .|. ."), loops("01 02 12 21 20 10")),
        ],
    ),
    Case(ROUNDS, ARCH, [("loop", ROUNDS, loops("00 01 21 20", "02 03 23 22")), ("order", ROUNDS, CUP)]),
    Case(
        STONES,
        written("514 .23"),
        [
            ("stones", STONES, written("514 .22")),
            ("start", STONES, written("125 .34")),
            ("line", STONES, written(".1. ..2")),
            ("skip", typed("hiroimono", "* o o"), written("132")),
            ("back", STONES, written("213 .54")),
        ],
    ),
    Case(
        MAZE,
        paths("10 17 07 08 28 27"),
        [
            ("walk", MAZE, paths("10 17 07 08 28", "17 27")),
            ("walls", MAZE, paths("10 18")),
            ("turns", MAZE, paths("10 13 03")),
            ("spots", MAZE, paths("10 17 27")),
        ],
    ),
]
