"""Frames that are filled with loose pieces, or cut into them."""

from dataclasses import replace

from tests.solver.cases import Case
from tests.solver.classics import shaded, typed, walls, written

# With the domino on the left, it would be cut off.
FRAGMENTS = typed("fragments", ". . .|. . .", pieces=[".#/.#", "#/#"])
# 17 + 25 = 42. With the 7 and 5 on the left, 71 + 52 is not 24.
DOMINETICS = typed("dominetics", ". .|. .|. .", pieces=["1/2/4", "7/5/2"])
# The square fills one frame, and the other two pieces fit together in one way only.
CROSSWORDS = typed("crossword-pieces", ". . - - . .|. . - - . .", pieces=["AT/#O", "A#/T-", "O"])
# The bar has only straight pieces, and the S has no three cells in a line.
PIECEFUL = typed("pieceful", ". . . . - . . -|- - - - - - . .", parts=2)


def crosswords(picture):
    marks = written(picture.replace("#", "."))
    return replace(marks, shaded=tuple((r, c) for r, c, text in written(picture).written if text == "#"))


CASES = [
    Case(
        FRAGMENTS,
        shaded(".xx .xx"),
        [("pieces", FRAGMENTS, shaded("xxx x..")), ("areas", FRAGMENTS, shaded("x.x x.x"))],
    ),
    Case(
        DOMINETICS,
        written("17 25 42"),
        [
            ("pieces", DOMINETICS, written("25 17 42")),
            ("sum", DOMINETICS, written("71 52 24")),
            ("zero", typed("dominetics", ". .|. .|. .", pieces=["0/2/2", "1/5/6"]), written("0.")),
        ],
    ),
    Case(
        CROSSWORDS,
        crosswords("A#..AT TO..#O"),
        [
            ("pieces", CROSSWORDS, crosswords("ZZ")),
            ("words", typed("crossword-pieces", ". . - - . .", pieces=["AT", "TO"]), crosswords("AT..TO")),
        ],
    ),
    Case(
        PIECEFUL,
        walls("aabb.cc. ......dd"),
        [
            ("parts", PIECEFUL, walls("abcd")),
            ("same", PIECEFUL, walls("aabb.cd. ......dd")),
        ],
    ),
]
