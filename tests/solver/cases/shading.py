from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import cells_in, shaded, typed


def painted(picture):
    names = {"r": "red", "g": "green", "b": "blue", "k": "black"}
    return Marks(written=tuple((*cell, names[mark]) for cell, mark in cells_in(picture).items()))


# The last row needs the last column, which rules out the second; the other rows then need the rest.
COLUMNS = typed("rows-and-columns", "o o . .|. o . o|. o o .|. . . o")
# Only 2+3=5 is true.
MATH = typed("black-out-math", "1 2 + 3 = 5 7")
# The printed house has a tree on each side, and each 1 then settles the next cell.
HOUSES = typed("houses-and-trees", "1 (2) 1 1 1")
LETTERS = typed("houses-and-trees", "(1) A A A .")
COLOURS = typed("colour-nonogram", top="1red 1green|1red|1 1green", left="2red 1|1green 1green")
# The ship of two cells at the top would touch the only ship of one.
RETROGRADE = typed("retrograde-battleships", "ship-w ship-e . ship-n|ship-single . . ship-s", fleet=[2, 1])
# The ship starts in the second column. Only a move to the right keeps it on the board.
MOVING = typed("moving-battleships", ". . . . . - - . . . . .", fleet=[1], top=". 1 . . . . . . . . . .")
FLOTILLA = typed("moving-battleships", "water . . . . - - . . . . .|. . . . . - - . . . . .", fleet=[1, 1])

CASES = [
    Case(
        COLUMNS,
        shaded("x.xx x.xx x.xx x.xx"),
        [("columns", COLUMNS, shaded("xxxx")), ("row", COLUMNS, shaded("xx.."))],
    ),
    Case(MATH, shaded("x.....x"), [("two", MATH, shaded("xx....x")), ("equation", MATH, shaded(".x....x"))]),
    Case(
        HOUSES,
        shaded("x.xx."),
        [
            ("cell", LETTERS, shaded("....x")),
            ("given", HOUSES, shaded(".x...")),
            ("count", HOUSES, shaded("x.xxx")),
            ("letter", LETTERS, shaded(".xxx")),
        ],
    ),
    Case(
        COLOURS,
        painted("rrk g.g"),
        [
            ("cell", COLOURS, painted("b.. ...")),
            ("row", COLOURS, painted("k.r ...")),
            ("column", COLOURS, painted("... .g.")),
        ],
    ),
    Case(
        RETROGRADE,
        shaded("...x x..x"),
        [
            ("fleet", RETROGRADE, shaded("xx.x ...x")),
            ("touch", RETROGRADE, shaded(".x.. x...")),
            ("given", RETROGRADE, shaded("x... x...")),
        ],
    ),
    Case(
        MOVING,
        shaded(".x.........x"),
        [
            ("fleet", MOVING, shaded(".x.x.......x")),
            ("touch", FLOTILLA, shaded(".x.......... ..x.........")),
            ("count", MOVING, shaded("x.........x.")),
            ("given", FLOTILLA, shaded("x...........")),
            ("move", MOVING, shaded(".x........x.")),
        ],
    ),
]
