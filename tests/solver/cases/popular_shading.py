from solver.puzzle.marks import Marks
from tests.solver.cases import Case
from tests.solver.classics import shaded, typed, walls, written
from tests.solver.kit import strokes


def loops(*texts):
    return Marks(polygons=strokes(*texts))


def paths(*texts):
    return Marks(paths=strokes(*texts))


# Four stars fit on this board in two ways, and the region of one cell chooses between them.
STARS = typed("star-battle", "|".join([". . . ."] * 4), regions=["c a b b", "c c b b", "c c d d", "c d d d"])
# The 2 has just two white neighbours, which light the rest.
AKARI = typed("akari", "2 . .|. . #")
# An island of two that ran down from the corner would leave a pool on the right.
NURIKABE = typed("nurikabe", "2 . .|. . .")
STRAIT = typed("nurikabe", ". 1 .")
# The middle of three equal numbers stays. Nothing else can then be shaded without cutting a cell off.
HITORI = typed("hitori", "1 1 1|1 2 3")
TENTS = typed("tents", "tree . .|. . .|. . tree", top="0 2 0")
# Black circles in opposite corners each send two arms along the border.
MASYU = typed("masyu", "spot circle .|. . .|. . spot")
PEARLS = typed("masyu", ". . . . .|. . . . .|. . circle . .")
SHIKAKU = typed("shikaku", "4 . .|. . 2")
# The 1 leaves the 3 one way to grow.
FILLOMINO = typed("fillomino", "3 1 .|. . 2")
LINKS = typed("numberlink", "1 . 1|A . A")
DETOUR = typed("numberlink", "1 1|. .")

CASES = [
    Case(
        STARS,
        shaded(".x.. ...x x... ..x."),
        [
            ("line", STARS, shaded(".x.x")),
            ("region", STARS, shaded(".... .x.. .... x...")),
            ("apart", STARS, shaded(".x.. ..x.")),
        ],
    ),
    Case(
        AKARI,
        shaded(".x. x.."),
        [
            ("lit", AKARI, shaded("x")),
            ("apart", AKARI, shaded(".xx")),
            ("count", typed("akari", ". 1 ."), shaded("x.x")),
        ],
    ),
    Case(
        NURIKABE,
        shaded("..x xxx"),
        [
            ("island", NURIKABE, shaded("x")),
            ("size", NURIKABE, shaded(".x. x..")),
            ("sea", STRAIT, shaded("x.x")),
            ("pool", NURIKABE, shaded(".xx .xx")),
        ],
    ),
    Case(
        HITORI,
        shaded("x.x"),
        [
            ("once", HITORI, shaded("...x")),
            ("apart", HITORI, shaded("xx.")),
            ("joined", HITORI, shaded(".x. x..")),
        ],
    ),
    Case(
        TENTS,
        shaded(".x. ... .x."),
        [
            ("pair", TENTS, shaded("... .x.")),
            ("apart", TENTS, shaded(".x. ..x")),
            ("count", TENTS, shaded("... x..")),
        ],
    ),
    Case(
        MASYU,
        loops("00 02 22 20"),
        [
            ("loop", MASYU, loops("10 11 21 20")),
            ("white", PEARLS, loops("10 14 24 20")),
            ("black", MASYU, loops("00 02 12 10")),
        ],
    ),
    Case(
        SHIKAKU,
        walls("aab aab"),
        [("rectangle", SHIKAKU, walls("aaa abb")), ("area", SHIKAKU, walls("aaa bbb"))],
    ),
    Case(
        FILLOMINO,
        written("..2 33."),
        [
            ("fill", FILLOMINO, written("..A")),
            ("given", FILLOMINO, written("2")),
            ("size", FILLOMINO, written("..1")),
        ],
    ),
    Case(
        LINKS,
        paths("00 02", "10 12"),
        [
            ("pair", LINKS, paths("00 10")),
            ("path", LINKS, paths("00 02", "01 11")),
            ("fill", DETOUR, paths("00 01")),
        ],
    ),
]
