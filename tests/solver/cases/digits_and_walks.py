import json

from solver.files.puzzle_file import loads
from tests.solver.cases import Case
from tests.solver.classics import shaded, typed, written

# The middle of the quotient has no row, so this is 714 / 7 = 102.
DIVISION = typed("digititis", "- - . . .|7 - . . 4|- - . - -|- - - 1 .|- - - . .")
TABLE = typed("number-tables", ". .", strings=["1122"])
# 1 + 1 = 2. Each 1 has just the two claims on its right false, and those of the total allow any digit.
_ONE = ". x=1 .|x<2 . x>1|. odd .|x>0 . even|. x!=7 ."
SUM = typed("digital-calculation", f"{_ONE}|{_ONE.replace('x=1', 'x=u')}|. ? .|? . ?|. ? .|? . ?|. ? .")
ONE, TWO, SEVEN = "... ..x ... ..x ...", ".x. ..x .x. x.. .x.", ".x. ..x ... ..x ..."
# 04 + 04 = 08.
OH_FOUR_TWICE = ".x.... x.xx.x ....x. x.x..x .x.... " * 2 + ".x..x. x.xx.x ....x. x.xx.x .x..x."
_FREE = ". ? . . ? .|? . ? ? . ?|. ? . . ? .|? . ? ? . ?|. ? . . ? ."
WIDE_SUM = typed("digital-calculation", "|".join([_FREE] * 3))
# The 5 and the 4 can each be a whole leg, which steps off the board. All else costs more than it gains.
CRUNCH = typed("number-crunching", "5 -9 -9|-9 -9 4", wrap="no")
# Lying, the block enters room 1. Standing, it passes the wide gap to room 2, and leaves that lying.
ROOMS = [". . . . . .", ". 1 . . 2 .", ". . . . . ."]


def maze(grid=". . . . .|. . . . .", walls=". . . . .\n. . . . ."):
    text = f'genre = "changing-block-maze"\nleft = "in ."\nright = ". out"\ncorners = {ROOMS}\n'
    return loads(f"{text}grid = {grid.split('|')}\nwalls = {json.dumps(walls)}")


MAZE = maze()

CASES = [
    Case(
        DIVISION,
        written("..102 ..71. ..7.. ....4 ...14"),
        [
            ("cell", DIVISION, written("..A")),
            ("given", DIVISION, written("..... 8")),
            ("zero", DIVISION, written("..0")),
            ("product", DIVISION, written("..1.. ..... ..8..")),
            ("skip", DIVISION, written("...1.")),
            ("subtract", DIVISION, written("..... ..8.. ..7.. ....4")),
            ("bring", DIVISION, written("..... ...1. ..... ....5")),
            ("remainder", DIVISION.with_tokens({(3, 3): "."}), written("..... ..... ..... ...84")),
        ],
    ),
    Case(
        TABLE,
        written("12"),
        [
            ("cell", TABLE, written("A.")),
            ("given", TABLE.with_tokens({(0, 0): "1"}), written("2.")),
            ("cut", typed("number-tables", ". .", strings=["1221"]), written("22")),
            ("line", TABLE, written("3.")),
        ],
    ),
    Case(
        SUM,
        shaded(f"{ONE} {ONE} {TWO}"),
        [
            ("claim", SUM, shaded(".x. x.x .x. x.x .x.")),
            ("digit", SUM, shaded("x..")),
            ("sum", SUM, shaded(f"{ONE} {ONE} {SEVEN}")),
            ("zero", WIDE_SUM, shaded(OH_FOUR_TWICE)),
        ],
    ),
    Case(
        CRUNCH,
        written("1.. ..2"),
        [
            ("order", CRUNCH, written("11.")),
            ("turn", CRUNCH, written("1.3 2..")),
            ("jump", typed("number-crunching", "1 . 1 . 1", wrap="no"), written("1.2.3")),
        ],
    ),
    Case(
        MAZE,
        written("1..2."),
        [
            ("slide", MAZE, written("...1.")),
            ("change", maze(walls=". . _ . .\n. . . . ."), written("1..2.")),
            ("side", MAZE, written("13.2.")),
            ("again", MAZE, written("12...")),
            ("arrows", maze(". . < . .|. . . . ."), written("1..2.")),
            ("order", MAZE, written("..1..")),
        ],
    ),
]
