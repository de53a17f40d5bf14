from tests.solver.cases import Case
from tests.solver.classics import typed, written


def latin_faults(puzzle):
    return [
        ("cell", puzzle, written("A")),
        ("given", puzzle.with_tokens({(0, 0): "1"}), written("2")),
        ("row", puzzle, written("1.1")),
        ("column", puzzle, written("1 . 1")),
    ]


# The 6x cage leaves 1 for the corner. The 3/ cage cannot have its 3 under the other 3.
KENKEN = typed("kenken", cages=["a:3+ a b:3", "c:6x d:3/ d", "c e:1- e"])
# The 3 of the top row cannot be in the cage of 3. The givens settle the rest.
KILLER = typed(
    "killer-sudoku",
    ". . . 4|3 4 1 2|2 . 4 3|4 . . .",
    cages=["a:3 a . .", ". . . .", ". b:4 . .", ". b c:3 c"],
)
BENT_CAGE = typed("killer-sudoku", cages=[". a a .", ". . a .", ". . . .", ". . . ."])
# The top row rises, and the first column ends in its middle number.
FUTOSHIKI = typed("futoshiki", ". . .|. . .|. . .", edges="r1c1 < r1c2, r1c2 < r1c3, r2c1 > r3c1")
# Three are seen only where the heights rise.
SKYSCRAPERS = typed("skyscrapers", top="3 . .", left="3 . .")
# The lone cell is 1, which drives the other 1 to the far column. The givens leave it one place.
SUGURU = typed("suguru", ". 2 .|3 . 5", regions=["a b b", "b b b"])
# Three rows have two of one digit already, and the columns then give the last row.
BINAIRO = typed("binairo", "0 0 . .|spot 1 . .|circle 1 0 .|. . . .")
UNRULY = typed("unruly", "0 0 . .|0 0 . .|. . . .|. . . .")
BLANK_BINAIRO = typed("binairo", ". . . .|. . . .|. . . .|. . . .")
# Only one cell touches the 1, and only at a corner.
HIDATO = typed("hidato", "1 # 3|# . .")
NUMBRIX = typed("numbrix", "1 . .|6 . .")
# Of the two diagonal steps, hexagons have only that from the top right to the bottom left.
HEX_HIDATO = typed("hex-hidato", "1 . -|3 . -")

CASES = [
    Case(
        HEX_HIDATO,
        written(".2. .4."),
        [
            ("cell", HEX_HIDATO, written(".7")),
            ("given", HEX_HIDATO, written("2")),
            ("board", HEX_HIDATO, written(".3")),
            ("next", typed("hex-hidato", "1 . .|. . ."), written("... .2.")),
        ],
    ),
    Case(KENKEN, written("123 231 312"), [*latin_faults(KENKEN), ("cage", KENKEN, written("13"))]),
    Case(
        KILLER,
        written("123. .... .1.. .321"),
        [
            *latin_faults(BENT_CAGE),
            ("region", BENT_CAGE, written("1. .1")),
            ("sum", KILLER, written(".3")),
            ("repeat", BENT_CAGE, written(".1.. ..1.")),
        ],
    ),
    Case(FUTOSHIKI, written("123 312 231"), [*latin_faults(FUTOSHIKI), ("sign", FUTOSHIKI, written("21"))]),
    Case(
        SKYSCRAPERS,
        written("123 231 312"),
        [*latin_faults(SKYSCRAPERS), ("seen", SKYSCRAPERS, written("213"))],
    ),
    Case(
        SUGURU,
        written("1.1 .4."),
        [
            ("cell", SUGURU, written("0")),
            ("given", SUGURU, written(".4")),
            ("region", SUGURU, written("4")),
            ("touch", SUGURU, written("1.. .1.")),
        ],
    ),
    Case(
        BINAIRO,
        written("..11 ..00 ...1 1010"),
        [
            ("cell", BINAIRO, written("..2")),
            ("given", BINAIRO, written(". 0")),
            ("three", BINAIRO, written("..0")),
            ("half", BINAIRO, written("...0")),
            ("differ", BLANK_BINAIRO, written("0101 .... 0101")),
        ],
    ),
    Case(
        UNRULY,
        written("..11 ..11 1100 1100"),
        [
            ("cell", UNRULY, written("..2")),
            ("given", UNRULY, written("1")),
            ("three", UNRULY, written("..0")),
            ("half", UNRULY, written("...0")),
        ],
    ),
    Case(
        HIDATO,
        written("... .24"),
        [
            ("cell", HIDATO, written("... .5")),
            ("given", HIDATO, written("2")),
            ("board", HIDATO, written("... .3")),
            ("next", typed("hidato", "1 . .|# . ."), written("..2")),
        ],
    ),
    Case(
        NUMBRIX,
        written(".23 .54"),
        [
            ("cell", NUMBRIX, written(".7")),
            ("given", NUMBRIX, written("2")),
            ("board", NUMBRIX, written(".6")),
            ("next", NUMBRIX, written("... .2.")),
        ],
    ),
]
