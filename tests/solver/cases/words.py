from dataclasses import replace

from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import typed, written

FIND = typed("word-find", ". S H|R X Y|E Z .", words="fish, fire")

# OAK turns down at its K, and KIWI goes down from there and turns right at its last letter.
CORNERS = typed("cornering-ability", "O . #|# . #|# . #|# . .", words="oak, kiwi")

CIPHER = typed("krypto", "1 2 3|5 # 4|P # 1", words="tea, top", facts="4 is R")

PAIRS = typed("at-crossword", "A . . .|. . . .", pairs="at@as, so@to, me@my, ye@ee")
BARS = (((0, 1), (0, 2)), ((1, 1), (1, 2)))

JUMPS = typed("jump-start", "N .|. .", words="noon, no, on")

WEAVE = typed("crisscross-construction", "C . .|. . .|. . .", words="cat, cow, toe, wee, ox")
SCRABBLE = typed("scrabble", ". . T|. . .|. . .", words="cat, cow")

CASES = [
    Case(
        FIND,
        Marks(paths=(((0, 0), (0, 2)), ((0, 0), (2, 0))), written=((0, 0, "FI"),)),
        [
            ("flag", FIND, Marks(written=((0, 0, "FI"), (2, 2, "FI")))),
            ("words", typed("word-find", ". S H", words="fish, fire"), Marks(written=((0, 0, "FI"),))),
            ("line", FIND, Marks(paths=(((0, 0), (2, 2)),))),
        ],
    ),
    Case(
        CORNERS,
        written(".A. .K. .I. .WI"),
        [
            ("cell", CORNERS, written("..X")),
            ("given", CORNERS, written("K")),
            ("word", CORNERS, written(".A. .K. .W. .II")),
            ("joined", typed("cornering-ability", ". .|. .", words="oak, oat"), written("OA TK")),
        ],
    ),
    Case(
        CIPHER,
        written("TEA O.R ..T"),
        [
            ("code", CIPHER, written("T.. ... ..S")),
            ("distinct", CIPHER, written("TT.")),
            ("given", CIPHER, written("... ... Q..")),
            ("words", CIPHER, written("TEN O.R ..T")),
            ("facts", CIPHER, written("... ..N")),
            ("dictionary", replace(CIPHER, options={"dictionary": "TEA\nTOP\nART"}), written("TEN")),
        ],
    ),
    Case(
        PAIRS,
        replace(written(".TME SOYE"), walls=BARS),
        [
            ("cell", PAIRS, written(".7")),
            ("given", PAIRS, written("T")),
            ("all-printed", PAIRS, written(".A")),
            ("pair", PAIRS, written(".TME OSYE")),
            ("crossings", typed("at-crossword", ". .|. .", pairs="at@as"), written("AT SO")),
            ("bars", PAIRS, replace(written(".TME SOYE"), walls=(*BARS, ((0, 0), (0, 1))))),
        ],
    ),
    Case(
        JUMPS,
        written(".O O."),
        [
            ("cell", JUMPS, written(".7")),
            ("given", JUMPS, written("O")),
            ("spell", JUMPS, written(".A BC")),
        ],
    ),
    Case(
        WEAVE,
        written(".AT O.O WEE"),
        [
            ("cell", WEAVE, written(".7")),
            ("given", WEAVE, written("O")),
            ("run", WEAVE, written(".AW")),
            ("word", WEAVE, written(".AT A.. T..")),
            ("connected", typed(WEAVE.genre, ". . .|. . .|. . .", words="cat, ox"), written("CAT ... OX.")),
        ],
    ),
    Case(
        SCRABBLE,
        written("CA. O.. W.."),
        [
            ("cell", SCRABBLE, written(".7")),
            ("given", SCRABBLE, written("..W")),
            ("run", SCRABBLE, written("CO.")),
            ("word", SCRABBLE, written("CA. A.. T..")),
            ("connected", SCRABBLE, written("CA. ... COW")),
        ],
    ),
]
