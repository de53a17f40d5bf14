"""Dissections of squares, and the hexagon puzzles that draw no line."""

from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import cells_in, shaded, typed, walls, written


def hex_walls(picture):
    labels = cells_in(picture)
    slanting = [
        ((r, c), (r + 1, c - 1)) for (r, c), own in labels.items() if labels.get((r + 1, c - 1), own) != own
    ]
    return Marks(walls=tuple(sorted((*walls(picture).walls, *slanting))))


HEXUM = typed("hexum", "4 . 9 .|- - - -")
# Only 1 and 5 are far enough from 3, and then 4 must be beside 1.
HONEYCOMB = typed("honeycomb-numbers", "- - - - -|4 . 3 . .", difference=2)
HEX_BY_NUMBERS = typed("hex-by-numbers", "- - 1se -|2e . . .|- . . 0w|- 1nw - -")
HEX_DISSECTION = typed("hex-dissection", ". . . .|. - - -|. - - -")
FOURSOME = typed("foursome", "1 . . .|. . . .", right="7 2|13 2", bottom="2 1|5 2|5 2|8 1")
PENTAMINING = typed("pentamining", "1 2 1|3 3 2")
ALL_FOURS = typed("all-fours", left="2 2|2 2", top="2|2|2|2")
CIRCULAR = typed("circular-reasoning", "o o o|. . o")

CASES = [
    Case(
        HEXUM,
        written(".4.5"),
        [
            ("digit", HEXUM, written("1...")),
            ("sum", HEXUM, written(".4.6")),
            ("different", typed("hexum", ". 8 ."), written("4.4")),
        ],
    ),
    Case(
        HONEYCOMB,
        written("..... .1.52"),
        [
            ("number", HONEYCOMB, written("..... .1.1.")),
            ("difference", HONEYCOMB, written("..... .2...")),
            ("given", HONEYCOMB, written("..... 1....")),
        ],
    ),
    Case(HEX_BY_NUMBERS, shaded(".... .xx."), [("run", HEX_BY_NUMBERS, shaded(".... .xxx"))]),
    Case(
        HEX_DISSECTION,
        hex_walls("aabb c... c..."),
        [
            ("parts", HEX_DISSECTION, hex_walls("aaab a... a...")),
            ("identical", typed("hex-dissection", ". . .|. . .|. . ."), hex_walls("aaa bbc bcc")),
        ],
    ),
    Case(
        FOURSOME,
        written(".114 1444"),
        [
            ("block", FOURSOME, written(".111 1...")),
            ("touch", FOURSOME, written(".2.. 21..")),
            ("sum", FOURSOME, written(".113 1333")),
            ("count", FOURSOME, written(".122 1122")),
            ("given", FOURSOME, written("2...")),
        ],
    ),
    Case(
        PENTAMINING,
        walls("aab abb"),
        [("block", PENTAMINING, walls("abb abb")), ("numbers", PENTAMINING, walls("aaa bbb"))],
    ),
    Case(
        ALL_FOURS,
        walls("aabb aabb"),
        [
            ("block", ALL_FOURS, walls("abbb abbb")),
            ("row", ALL_FOURS, walls("aaab abbb")),
            ("column", ALL_FOURS, walls("aaaa bbbb")),
        ],
    ),
    Case(
        CIRCULAR,
        walls("aab abb"),
        [("shape", CIRCULAR, walls("aaa bbb")), ("circles", CIRCULAR, walls("abb aab"))],
    ),
]
